"""One error for text that cannot be read, and another for a move that breaks a rule."""


class MalformedError(ValueError):
    """Text that is not a move, a seed or a layout."""


class IllegalMoveError(ValueError):
    """A well-formed move that the rules forbid here. The message names the rule and gives away no hidden card."""
