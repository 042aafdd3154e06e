"""Writing a file whole or not at all."""

import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from coclust.errors import InputError

# One name a folder, so that the next file written there clears what a kill left behind.
_DRAFT, _LOCK = "coclust-unfinished", ".coclust-lock"


def write_whole(
    file: str | os.PathLike, data: bytes, check: Callable[[Path], None] = lambda _: None
) -> None:
    """`check` gets the file that is about to be replaced, if there is one, and may refuse.

    No other program of ours writes in that folder between the check and the replacement.
    """
    target = Path(os.path.realpath(file))
    draft, lock = target.with_name(_DRAFT), target.with_name(_LOCK)
    try:
        target.parent.stat()  # the lock would make the folder
        with FileLock(lock):
            try:
                draft.unlink(missing_ok=True)
                draft.touch(exist_ok=False)
                if target.exists():
                    check(target)
                    shutil.copymode(target, draft)
                draft.write_bytes(data)
                draft.replace(target)
            finally:
                draft.unlink(missing_ok=True)
                with suppress(OSError):  # Windows keeps a file that is open, and removes it later
                    lock.unlink()
    except OSError as error:
        raise InputError(f"Cannot write {file}: {error.strerror}.") from error
