"""Searching what a player received for anything that they may not know yet."""

import itertools
import json
import re
from functools import cache
from hashlib import sha256

from frontend.rulebook.entries import entries
from frontend.templatetags.pages import as_cards
from games.engine import VARIANTS, deal, legal_moves, parse_move, replay, safe_moves, visible
from games.solver.search import solve

CARD = re.compile(r"(?<![\w-])[2-9TJQKA][CDHS](?![\w-])")
MOVE = re.compile(r"(?<![\w-])(?:[tcf]\d+|w)-(?:[tc]\d+|f|c)(?::\d+)?(?![\w-])")
# These name a card by the rules alone, and say nothing of where it lies.
RULE = re.compile(r"goes only on \w\w( or \w\w)?|needs \w\w next")
DETAIL = re.compile(r'"detail": ?"[^"]*"')
# Ornaments, the card that the table shows while it loads, and the list of which card may lie on which.
HAND = re.compile(r'<span class="hand" aria-hidden="true">.*?</span>')
ORNAMENTS = {entry.hand for entry in entries()} | {as_cards(status) for status in range(400, 504)}
FIXED = re.compile(r'<playing-card name="AS"></playing-card></div>|&quot;followers&quot;:\{[^}]*\}')


def without_artwork(text):
    ornaments = [list(filter(None, cards)) for cards in ORNAMENTS]
    return FIXED.sub("", HAND.sub(lambda hand: "" if CARD.findall(hand[0]) in ornaments else hand[0], text))


@cache
def secret_deal(variant, number=0):
    """A winnable seed that is too long to turn up by chance, and its winning line."""
    rules = VARIANTS[variant]
    seeds = (sha256(f"secret {number} {attempt}".encode()).hexdigest()[:32] for attempt in itertools.count())
    return next((seed, line) for seed in seeds if (line := solve(rules, deal(rules, seed), budget=10).line))


def compact(value):
    return json.dumps(value, separators=(",", ":"))


class Secrets:
    """What a player may know after the first few moves of a deal's winning line, and so what they may not."""

    def __init__(self, variant, seed_and_line=None):
        rules = VARIANTS[variant]
        self.seed, moves = seed_and_line or secret_deal(variant)
        self.line = line = list(map(str, moves))
        moves = list(map(parse_move, line))
        # The next move must be one that could be told from those already played, if a hint gave it away.
        count = next(count for count in itertools.count(4) if line[count] not in [*line[:count], "draw"])
        self.played, self.next_move = line[:count], line[count]
        positions = replay(rules, deal(rules, self.seed), moves[:count]).positions
        self.legal = list(map(str, legal_moves(rules, positions[-1])))
        self.seen = set(CARD.findall(str([visible(rules, position) for position in positions])))
        self.allowed = []
        for position in positions:
            legal = legal_moves(rules, position)
            self.allowed += [
                f'"position":{compact(visible(rules, position))}',
                f'"legal_moves":{compact(list(map(str, legal)))}',
                f'"safe_moves":{compact(list(map(str, safe_moves(rules, position, legal))))}',
            ]

    def found_in(self, text):
        """A card or a move may stand only exactly where the rules put it, so even a reordered list is a leak."""
        found = ["the seed"] * (self.seed in text)
        for detail in DETAIL.findall(text):
            found += set(CARD.findall(RULE.sub("", detail))) - self.seen
        text = re.sub(r"([,:]) ", r"\1", text)
        for part in self.allowed:
            text = text.replace(part, "")
        found += CARD.findall(without_artwork(DETAIL.sub("", text)))
        return found + sorted(set(MOVE.findall(text)) - set(self.played))
