from rest_framework import serializers as fields
from rest_framework.serializers import Serializer

from common.api import Flag, Query


class NoticeFilter(Query):
    is_read = Flag("Whether it has been marked as read.")


class NoticeSerializer(Serializer):
    id = fields.IntegerField()
    text = fields.CharField(help_text="Plain text, for a person to read.")
    link = fields.CharField(help_text="The page that it is about, from the site's root.")
    created_at = fields.DateTimeField()
    is_read = fields.BooleanField()


class ReadNoticesSerializer(Serializer):
    up_to = fields.IntegerField(
        min_value=0, max_value=2**63 - 1, help_text="The id of the newest notice that was read."
    )
