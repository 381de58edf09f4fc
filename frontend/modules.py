"""Which ES modules a page needs. Named in the page, they are fetched together and not import by import."""

import re
from functools import cache
from pathlib import Path

STATIC = Path(__file__).resolve().parent / "static"
_IMPORT = re.compile(r'^import (?:[^;"]+ from )?"(\.[^"]+)";', re.MULTILINE)


@cache
def needed_by(*names: str) -> list[str]:
    """The static paths of these files of js/ and of all that they import, but for what they load by `import()`."""
    found: dict[Path, None] = {}

    def add(path: Path) -> None:
        if path not in found:
            found[path] = None
            for name in _IMPORT.findall(path.read_text(encoding="utf-8")):
                add((path.parent / name).resolve())

    for name in names:
        add(STATIC / "frontend" / "js" / name)
    return [path.relative_to(STATIC).as_posix() for path in found]
