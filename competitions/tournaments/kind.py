from rest_framework.fields import UUIDField

from games.kinds import Kind, register

from .models import KIND

register(Kind(KIND, UUIDField, announces_games=True))
