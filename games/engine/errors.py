"""Errors for text that cannot be read, for a move that breaks a rule, and for a request that is refused."""

from typing import Any


class MalformedError(ValueError):
    """Text that is not a move, a seed or a layout."""


class IllegalMoveError(ValueError):
    """A well-formed move that the rules forbid here. The message names the rule and gives away no hidden card."""


class RefusedError(Exception):
    """A refusal in the API's terms: a stable `code`, a `detail` for people, and more `fields` for some codes."""

    def __init__(self, code: str, detail: str, /, **fields: Any) -> None:
        super().__init__(code, detail)
        self.code, self.detail, self.fields = code, detail, fields

    def __str__(self) -> str:
        return f"{self.detail} ({self.code})"
