"""Writing files so that a power cut cannot undo it."""

import fcntl
import os
from contextlib import suppress
from pathlib import Path


def sync(path: Path) -> None:
    """Wait until a file's contents, or a folder's list of names, are on the disk."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
        # On macOS, fsync leaves the data in the drive's own cache. Network drives refuse this stronger call.
        if hasattr(fcntl, "F_FULLFSYNC"):
            with suppress(OSError):
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)


def replace(draft: Path, path: Path) -> None:
    """Rename a finished file, so that `path` is always either the old file or the whole new one."""
    sync(draft)
    draft.replace(path)
    sync(path.parent)
