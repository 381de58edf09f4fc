"""Text that is no move and a move that breaks a rule are different mistakes, so they are different errors."""


class MalformedError(ValueError):
    """Text that is not a move, a seed or a layout."""


class IllegalMoveError(ValueError):
    """A well-formed move that the rules forbid here. The message names the rule and gives away no hidden card."""
