from rest_framework.fields import DateField

from games.kinds import Kind, register

from .lookup import find_daily
from .models import KIND

DAILY = Kind(
    KIND,
    DateField,
    find=lambda player, variant, day, now: find_daily(variant, day, now).contest,
    key_help='Send "today", or a date such as "2027-01-02".',
    runs_by_the_clock=True,
)
register(DAILY)
