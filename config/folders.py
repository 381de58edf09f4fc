"""What the settings read from disk."""

import secrets
import tempfile
from contextlib import suppress
from hashlib import sha256
from pathlib import Path


def secret_key(data_dir: Path) -> str:
    """The data folder's key, made on first use."""
    path = data_dir / "secret-key"
    if not path.exists():
        # Linking a finished file means that two first starts agree on one key and neither reads half of it.
        with tempfile.NamedTemporaryFile("w", dir=data_dir) as draft, suppress(FileExistsError):
            print(secrets.token_urlsafe(50), file=draft, flush=True)
            path.hardlink_to(draft.name)
    return path.read_text().strip()


def fingerprint(folder: Path) -> str:
    """Changes whenever a file in the folder does, so that browsers may keep static files for ever."""
    digest = sha256()
    for path in sorted(folder.rglob("*.*")):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:10]
