from django.db import models


class KeyDigest(models.Model):
    """One row, which tells whether a process has the secret key that signed this database's sessions."""

    ONLY = 1

    id = models.PositiveSmallIntegerField(primary_key=True, default=ONLY)
    value = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.value


class WriteCheck(models.Model):
    """One row, which /readyz rewrites to learn whether the database still takes writes."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.at)
