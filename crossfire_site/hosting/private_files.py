import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

PREFIX = ".draft-"


@contextmanager
def private_draft(path: Path) -> Iterator[Path]:
    """A file that only its owner can read. It replaces `path` once it is whole and on the disk."""
    with TemporaryDirectory(prefix=f"{PREFIX}{path.name}-", dir=path.parent) as folder:
        draft = Path(folder, "draft")
        draft.touch(0o600)
        yield draft
        with draft.open("rb") as file:
            os.fsync(file.fileno())
        draft.replace(path)


def remove_drafts(folder: Path, pattern: str) -> None:
    """Those that a killed process left, of files with such names."""
    for left in folder.glob(f"{PREFIX}{pattern}-*"):
        shutil.rmtree(left)
