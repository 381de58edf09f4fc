"""Games in which any face-up card moves with all that lies on it, and there is no waste."""

from games.engine import Position, Variant


def fits(variant: Variant, position: Position) -> bool:
    return False
