from rest_framework import serializers

from players import names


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


class SignedInSerializer(serializers.Serializer):
    token = serializers.CharField(help_text="Shown only this once.")
    player = PlayerSerializer()


class TokenSerializer(serializers.Serializer):
    key = serializers.CharField(source="token_key", help_text="The token's first 15 characters.")
    created_at = serializers.DateTimeField(source="created")
