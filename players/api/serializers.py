from rest_framework import serializers

from players.models import NAME_LENGTH


class PlayerSerializer(serializers.Serializer):
    username = serializers.CharField(allow_null=True, help_text="Null for a guest.")
    is_guest = serializers.BooleanField()
    is_bot = serializers.BooleanField()


class SignInSerializer(serializers.Serializer):
    username = serializers.CharField(max_length=NAME_LENGTH)
    password = serializers.CharField(max_length=256, trim_whitespace=False)


class SignUpSerializer(SignInSerializer):
    is_bot = serializers.BooleanField(default=False, help_text="Bots have boards of their own.")


class SignedInSerializer(serializers.Serializer):
    token = serializers.CharField(help_text="Shown only this once.")
    player = PlayerSerializer()


class TokenSerializer(serializers.Serializer):
    key = serializers.CharField(source="token_key", help_text="The token's first 15 characters.")
    created_at = serializers.DateTimeField(source="created")
