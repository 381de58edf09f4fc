"""The site runs in the oldest browsers that docs/playing.md names.

`npm run check` does most of this: Biome refuses CSS properties and at-rules newer than 2022, and tsc refuses newer
JavaScript. These are the features that neither of them sees.
"""

import re
from pathlib import Path

import pytest

import frontend

TOO_NEW = {
    "css": {
        "colour functions": r"\b(light-dark|color-mix|contrast-color|oklch|oklab|lch|lab|color)\(|\(from ",
        "maths functions": r"\b(round|mod|rem|abs|sign|pow|sqrt|sin|cos|tan|linear)\(",
        "nesting": r"&|^[^@}\s][^@{}]*\{[^{}]*\{",
        "range media queries": r"@media[^{]*[<>]",
        "line-height units": r"\dr?lh\b",
        "style queries": r"@container[^{]*style\(",
        "subgrid": r"\bsubgrid\b",
    },
    "js": {
        "lookbehind": r"\(\?<[=!]",
        "static blocks": r"\bstatic \{",
        "import attributes": r"\bwith \{ type\b",
        "new web APIs": r"AbortSignal\.any|URL\.(canParse|parse)|Response\.json|requestIdleCallback|adoptedStyleSheets"
        r"|\.(checkVisibility|startViewTransition|(show|hide|toggle)Popover|attachInternals|moveBefore)\(|scrollend",
    },
    "html": {"new markup": r"<search\b|\b(popover(target)?|commandfor|closedby|shadowrootmode)[= >]|importmap"},
}


@pytest.mark.parametrize("kind", TOO_NEW)
def test_nothing_is_newer_than_the_oldest_supported_browser(kind):
    files = list(Path(frontend.__file__).parent.rglob(f"*.{kind}"))
    assert files
    for file in files:
        code = re.sub(r"/\*.*?\*/", "", file.read_text(encoding="utf-8"), flags=re.DOTALL)
        assert [name for name, sign in TOO_NEW[kind].items() if re.search(sign, code, re.MULTILINE)] == [], file.name
