"""Settings, URLs, and the wiring of ASGI and Celery."""
