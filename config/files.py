"""The folders and files that the settings create or read."""

import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

from common import disk


def data_folder(name: str) -> Path:
    folder = Path(name).expanduser().resolve()
    with _naming_the_folder(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def private_file(path: Path) -> Path:
    """Create the file for its owner alone. Left to SQLite, it would be readable by anyone who can enter the folder."""
    with _naming_the_folder(path.parent), suppress(FileExistsError):
        path.touch(0o600, exist_ok=False)
    return path


def secret_key(path: Path) -> str:
    """The data folder's key, made on first use."""
    with _naming_the_folder(path.parent):
        if not path.exists():
            # Linking a finished file means that two first starts agree on one key and neither reads half of it.
            with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
                print(secrets.token_urlsafe(50), file=draft, flush=True)
                disk.sync(Path(draft.name))
                path.hardlink_to(draft.name)
                disk.sync(path.parent)
        if key := path.read_text().strip():
            return key
    raise ImproperlyConfigured(
        f"{path} is empty. Put the key back from a backup, or delete it and run `samesuit rekey`."
    )


def static_fingerprint(apps: list[str]) -> str:
    """Changes whenever a static file of any app does, so that browsers may keep those files for ever."""
    digest = sha256()
    for app in apps:
        spec = find_spec(app)
        assert spec and spec.origin, app  # noqa: PT018
        for path in sorted(Path(spec.origin).with_name("static").rglob("*.*")):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:10]


@contextmanager
def _naming_the_folder(folder: Path) -> Iterator[None]:
    """Turn a failure to use the data folder into a message that names it."""
    try:
        yield
    except OSError as error:
        message = f"Cannot use {folder} as the data folder: {error.strerror}. Name another with --data-dir."
        raise ImproperlyConfigured(message) from error
