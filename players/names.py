"""What makes a name acceptable: an account's, a guest's nickname, or any other name that users choose and others read.

To keep names apart, store `skeleton(name)` beside each, and refuse a new one if any of `skeletons(name)` is stored.
"""

import unicodedata
from functools import cache

import regex
from django.core.exceptions import ValidationError

# It reads a large file, which few commands need.
lazy from confusable_homoglyphs.confusables import confusables_data

from common.problems import Problem

MAX_LENGTH = 30
RESERVED = ("admin", "administrator", "guest", "moderator", "samesuit", "staff", "support", "system", "you")
"""Names that would pass for the site's own words, or for the people who run it."""

_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
# Many scripts write vowels as marks on a letter. A taller pile of marks would only spill over the lines around it.
_USERNAME = regex.compile(r"(?=.*[\p{L}\p{N}])([\p{L}\p{N}]\p{M}{0,4}|[.@+_-])+")
_PHRASE = regex.compile(r"(?=.*[\p{L}\p{N}])([\p{L}\p{N}]\p{M}{0,4}|[ .,:!&#'’@+_-])+")

_ADJECTIVES = (
    "Amber Bold Brave Bright Brisk Calm Cheery Clever Cosy Daring Eager Fair Gentle Golden Happy Jolly "
    "Keen Kind Lively Lucky Mellow Merry Nimble Patient Plucky Quick Quiet Silver Steady Sunny Witty"
)
_ANIMALS = (
    "Badger Beaver Bison Crane Dolphin Falcon Finch Fox Gecko Hare Hedgehog Heron Ibis Koala Lark Lemur "
    "Lynx Marten Moose Newt Otter Owl Panda Penguin Puffin Raven Robin Seal Swan Tiger Walrus Wren"
)


def name_key(name: str) -> str:
    """Equal for names that differ only in letter case or in how a letter is encoded. Accounts are found by it."""
    return unicodedata.normalize("NFKC", name).casefold()


def skeleton(name: str) -> str:
    """Equal for names that look alike, by Unicode's table of confusable characters (UTS 39)."""
    text = _INVISIBLE.sub("", unicodedata.normalize("NFKD", name))
    # Cyrillic В looks like B only as a capital, and m looks like rn only as a small letter, so both cases are mapped.
    return _to_prototypes(_to_prototypes(text).casefold()).casefold()


def skeletons(name: str) -> set[str]:
    """The skeletons that this name could be taken for. Its capital I may be read as an l, or as an i."""
    return {skeleton(name), skeleton(name_key(name))}


def validate_username(name: str) -> None:
    if not _USERNAME.fullmatch(name):
        raise ValidationError("A name has letters or digits, and may have . @ + - _")


def clean(text: str, *, field: str, spaces: bool = False, max_length: int = MAX_LENGTH) -> str:
    """The name as it is to be stored, or a `Problem` about `field`. `spaces` allows a phrase, with some punctuation."""
    name = " ".join(unicodedata.normalize("NFKC", text).split())
    if len(name) > max_length:
        raise Problem("malformed", f"A name has at most {max_length} characters.", field=field)
    if _INVISIBLE.search(name):
        raise Problem("malformed", "That name has an invisible character in it. Please type it afresh.", field=field)
    if not (_PHRASE if spaces else _USERNAME).fullmatch(name):
        others = "spaces and . , : ! & # ' @ + - _" if spaces else ". @ + - _"
        raise Problem("malformed", f"A name has letters or digits, and may have {others}", field=field)
    if not skeletons(name.strip(" .,:!&#'’@+_-")).isdisjoint(_reserved_skeletons()):
        raise Problem("name_taken", f"The name {name} is reserved. Please choose another.", field=field)
    return name


def default_nickname(number: int) -> str:
    """The lists have 31 and 32 words, so any 992 numbers in a row get different pairs."""
    adjectives, animals = _ADJECTIVES.split(), _ANIMALS.split()
    return f"{adjectives[number % len(adjectives)]} {animals[number % len(animals)]}"


def _to_prototypes(text: str) -> str:
    return unicodedata.normalize("NFD", text.translate(_prototypes()))


@cache
def _reserved_skeletons() -> set[str]:
    return {found for name in RESERVED for found in skeletons(name.upper())}


@cache
def _prototypes() -> dict[int, str]:
    """For each confusable character, the text that stands for everything that looks like it."""

    # The library lists each pair both ways, so a prototype is the side with more look-alikes or, of equals, the one
    # that is several characters or comes first in Unicode. It wraps right-to-left letters in direction marks.
    def precedence(text: str) -> tuple[int, bool, str]:
        bare = text.strip("\u200e")
        return -len(confusables_data[text]), len(bare) == 1, bare

    return {
        ord(bare): min([text, *(other["c"] for other in others)], key=precedence).strip("\u200e")
        for text, others in confusables_data.items()
        if len(bare := text.strip("\u200e")) == 1
    }
