"""A database backend: Django's own for PostgreSQL, made to give up on a server that has stopped answering."""
