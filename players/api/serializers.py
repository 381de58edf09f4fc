from datetime import datetime

from django.utils import timezone
from rest_framework import serializers

from players import names
from players.models import TOKEN_NAME_LENGTH


class PlayerSerializer(serializers.Serializer):
    username = serializers.CharField(allow_null=True, help_text="Null for a guest.")
    nickname = serializers.CharField(allow_null=True, help_text="A guest's. Null for an account.")
    name = serializers.CharField(help_text="The name to show: the username, or the nickname marked as a guest's.")
    is_guest = serializers.BooleanField()
    is_bot = serializers.BooleanField()


class NicknameSerializer(serializers.Serializer):
    nickname = serializers.CharField(max_length=names.MAX_LENGTH, allow_blank=True, help_text="Empty for the default.")


class SignInSerializer(serializers.Serializer):
    username = serializers.CharField(max_length=names.MAX_LENGTH)
    password = serializers.CharField(max_length=256, trim_whitespace=False)


class SignUpSerializer(SignInSerializer):
    is_bot = serializers.BooleanField(default=False, help_text="Bots have boards of their own.")
    invite = serializers.CharField(
        max_length=64, required=False, help_text="A club's. Only an invite-only server needs it. It joins no club."
    )


class NewTokenSerializer(SignInSerializer):
    name = serializers.CharField(
        max_length=TOKEN_NAME_LENGTH, allow_blank=True, default="", help_text="What it is for."
    )
    read_only = serializers.BooleanField(default=False)  # type: ignore[assignment]
    expires_at = serializers.DateTimeField(allow_null=True, default=None, help_text="Null for never.")

    def validate_expires_at(self, moment: datetime | None) -> datetime | None:
        if moment and moment <= timezone.now():
            raise serializers.ValidationError("That time has passed.")
        return moment


class SignedInSerializer(serializers.Serializer):
    token = serializers.CharField(help_text="Shown only this once.")
    player = PlayerSerializer()


class TokenSerializer(serializers.Serializer):
    key = serializers.CharField(source="token_key", help_text="The token's first 15 characters.")
    created_at = serializers.DateTimeField(source="created")
    name = serializers.CharField(allow_blank=True)
    read_only = serializers.BooleanField()  # type: ignore[assignment]
    expires_at = serializers.DateTimeField(source="expiry", allow_null=True)
