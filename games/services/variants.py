"""Finding the variant that a client names in an address."""

from common.problems import Problem
from games.engine import VARIANTS, Variant


def variant_named(key: str) -> Variant:
    if key not in VARIANTS:
        raise Problem("not_found", "There is no such game.", for_programs=f"Choose among {', '.join(VARIANTS)}.")
    return VARIANTS[key]
