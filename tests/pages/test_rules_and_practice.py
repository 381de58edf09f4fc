import json
import re
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest

from frontend import rulebook
from frontend.rulebook import pictures
from frontend.rulebook.entries import entry
from games.engine import VARIANTS, deal, parse_move, replay
from games.engine.variants import Gap
from tests.support.html import link, words
from tests.vectors import DATA

SAYS = {
    "russian": ["in the same suit", "Any face-up card can move", "Only a King", "There is no stock", "stays there"],
    "yukon": ["in alternating colours", "Any face-up card can move"],
    "purple": ["in either colour", "Only an Ace", "seven foundations, one for each colour", "are our assumption"],
    "purple-hard": ["exactly its colour", "Nothing can be built on an Eight", "What we assumed"],
    "klondike-1": ["turn one card onto the waste", "may come back", "A built run"],
    "klondike-3": ["turn three cards onto the waste", "The other 24 are the stock"],
    "scorpion": ["each of the first three columns", "at any time", "Clear all four such runs"],
    "freecell": ["four cells", "Any card can fill", "eight columns, face up", "those of Microsoft FreeCell"],
    "spider-1": ["onto every column", "cannot deal while a column is empty", "Clear all eight"],
    "spider-2": ["in any suit", "run down in one suit"],
    "spider-4": ["54 of the 104 cards"],
}


@pytest.mark.parametrize("key", SAYS)
def test_a_rules_page_states_its_variants_rules_with_pictures_and_strategy(client, key):
    response = client.get(f"/rules/{key}")
    text = words(response)
    assert [phrase for phrase in [*SAYS[key], "Strategy"] if phrase not in text] == []
    assert response.text.count('class="diagram') == 5
    assert link(client.get("/rules"), VARIANTS[key].title) == f"/rules/{key}"


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_the_pictures_of_moves_show_three_cards_moving_together(variant):
    for example in (pictures.lifting(variant), pictures.filling(variant)):
        assert example.move == "t1-t2:3"
        assert example.after["columns"][1]["cards"][-3:] == example.before["columns"][0]["cards"][-3:]


def test_every_deal_that_a_page_links_can_be_won(client):
    """The lines are the solver's. A new variant needs its own, from `samesuit solve`."""
    lines = json.loads((DATA / "sample_deal_wins.json").read_text())
    pages = "".join(client.get(page).text for page in ("/practice", *(f"/rules/{key}" for key in VARIANTS)))
    linked = set(re.findall(r'href="/practice/([\w-]+)/([\w-]+)"', pages))
    assert {key for key, _ in linked} == set(VARIANTS)
    for key, seed in linked:
        variant = VARIANTS[key]
        assert replay(variant, deal(variant, seed), list(map(parse_move, lines[key].split()))).won, key


def test_notes_name_real_variants_and_their_own_cards():
    notes = tomllib.loads(Path(rulebook.__file__).with_name("notes.toml").read_text(encoding="utf-8"))
    for key, note in notes.items():
        assert set(note["hand"].split()) <= set(VARIANTS[key].pack.cards)


def test_a_variant_with_no_notes_gets_its_pages_from_the_declaration(client, monkeypatch):
    monkeypatch.setitem(VARIANTS, "open", replace(VARIANTS["yukon"], key="open", title="Open Yukon", gap=Gap.ANY))
    text = words(client.get("/rules/open"))
    assert "Open Yukon Build down in alternating colours, on 7 columns." in text
    assert "Any card can fill an empty column" in text
    assert "Strategy" not in text
    assert link(client.get("/practice/russian/7"), "Play it as Open Yukon") == "/play/open?seed=7"


def test_twins_are_the_variants_that_share_every_layout():
    pairs = [{"russian", "yukon"}, {"purple", "purple-hard"}, {"klondike-1", "klondike-3"}]
    for key, variant in VARIANTS.items():
        assert {twin.key for twin in entry(variant).twins} == next(
            (pair - {key} for pair in pairs if key in pair), set()
        )


@pytest.mark.parametrize(
    ("form", "address"),
    [
        ({"start": "winnable", "difficulty": "", "seed": ""}, "/play/yukon"),
        ({"start": "winnable", "difficulty": "hard", "seed": "7"}, "/play/yukon?difficulty=hard"),
        ({"start": "seed", "difficulty": "hard", "seed": " Lucky-7\u00a0"}, "/practice/yukon/Lucky-7"),
    ],
)
def test_the_practice_form_leads_to_an_address_that_can_be_shared(client, form, address):
    assert client.get("/practice", {"variant": "yukon"} | form).url == address


@pytest.mark.parametrize("seed", ["", "two words", "x" * 65, '"><b>'])
def test_a_bad_seed_comes_back_with_the_rule_for_seeds(client, seed):
    response = client.get("/practice", {"variant": "yukon", "start": "seed", "seed": seed})
    assert "A deal number is 1 to 64 letters" in words(response, 400)
    assert 'value="yukon" checked' in response.text
    assert '"><b>' not in response.text
