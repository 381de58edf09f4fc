from rest_framework.fields import CharField

from games.kinds import Kind, register

from .models import KIND

register(Kind(KIND, CharField))
