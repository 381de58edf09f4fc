from django.contrib.auth.hashers import Argon2PasswordHasher


class Argon2Hasher(Argon2PasswordHasher):
    """OWASP's Argon2id parameters. Django's own take 100 MB a hash, which a classroom signing up at once would feel."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1
