"""The manual says what the product does."""

import re
import shutil
import subprocess

import pytest
from django.conf import settings

from tests.support.server import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@pytest.mark.skipif(not (shutil.which("curl") and shutil.which("jq")), reason="the example needs curl and jq")
def test_the_api_example_prints_what_the_page_shows(server):
    script, shown = re.search(r"```sh\n(.*?)```\s+```text\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.S).groups()
    assert (
        subprocess.check_output(["bash", "-ec", script.replace("http://127.0.0.1:8000", server.url)], text=True)
        == shown
    )


def test_every_setting_and_rate_is_described():
    page = (ROOT / "docs/running.md").read_text()
    for name in re.findall(r'env\.\w+\("(\w+)"', (ROOT / "config/settings.py").read_text()):
        assert f"`{name}`" in page
    for name, default in settings.RATES.items():
        assert re.search(rf"`{name.upper()}`.*\b{default}\b", page), name


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
