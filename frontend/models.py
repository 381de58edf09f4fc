from django.db import models
from django.utils import timezone


class FormSubmission(models.Model):
    """A form that was sent in the last few minutes, so that `double_submit` can answer it again."""

    digest = models.CharField(primary_key=True, max_length=64)
    browser = models.CharField(max_length=64, db_index=True, help_text="A hash of the cookies that it came with.")
    browser_after = models.CharField(max_length=64, db_index=True, help_text="The same, once the answer has set them.")
    answer = models.BinaryField(null=True, help_text="Encrypted. Null while the view is running.")
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.digest
