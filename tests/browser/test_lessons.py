import pytest
from playwright.sync_api import expect

from frontend.rulebook.lessons import lesson
from games.engine import VARIANTS

from .support import PHONE, drawn, parse


def drag(page, move):
    def point(pile, count=1):
        box = page.locator(f"[data-pile={pile}] > *").all()[-count].bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + 8

    if move == "draw":
        return page.mouse.click(*point("s"))
    source, target, count = parse(move)
    page.mouse.move(*point(source, count))
    page.mouse.down()
    page.mouse.move(*point("f1" if target == "f" else target))
    return page.mouse.up()


@pytest.mark.parametrize("key", ["russian", "purple", "freecell", "spider-2"])
def test_a_lesson_is_played_to_its_win_on_a_phone(visit, table_server, key):
    page, words = visit(f"{table_server.url}/learn/{key}", **PHONE), ".lesson-words"
    for number, step in enumerate(lesson(VARIANTS[key]), 1):
        expect(page.locator(words)).to_contain_text(step["title"])
        expect(page.get_by_role("button", name="Show me")).to_be_in_viewport(ratio=1)
        drag(page, step["move"])
        expect(page.get_by_role("progressbar")).to_have_js_property("value", number)
        if step["praise"] and step["title"] != "Win":
            page.get_by_role("button", name="Next").press("Enter")

    expect(page.locator(words)).to_contain_text("You’re ready")
    expect(page.get_by_role("link", name="Play an easy deal")).to_have_attribute("href", f"/play/{key}?difficulty=easy")


def test_a_wrong_move_is_explained_and_the_right_one_is_then_pointed_out(visit, table_server):
    page = visit(f"{table_server.url}/learn/russian", **PHONE)
    expect(page.get_by_text("the card that goes on the J♥")).to_be_visible()
    before = drawn(page.get_by_role("application"))

    drag(page, "t1-t2")

    expect(page.locator("[data-part=aside]")).to_contain_text("10 of clubs")
    expect(page.locator(".arrow")).to_have_attribute("data-move", "t3-t2")
    assert {pile: cards for pile, cards in drawn(page.get_by_role("application")).items() if cards} == before
