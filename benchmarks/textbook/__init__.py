"""One durable move as the Django, DRF and Channels manuals would have it, for `benchmarks.moves` to measure against.

It shares the engine, the answer's fields and the token check with the real service, so only the plumbing differs.
"""
