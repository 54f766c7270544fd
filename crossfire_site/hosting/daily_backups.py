"""A backup each day, with no set-up."""

import fcntl
import logging
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from . import backups
from .heartbeats import Part, beat, last_beat, note_fault
from .private_files import remove_drafts

KEPT = 7
NAMES = "crossfire-????-??-??.jsonl.gz"
SPARE_BYTES = 16_000_000
"""What a backup leaves free, so that the database beside it can go on writing."""

logger = logging.getLogger("crossfire_site.upkeep")


def back_up_if_due(folder: Path) -> None:
    path = folder / f"crossfire-{timezone.localdate()}.jsonl.gz"
    if _may_have_lost_its_data(folder):
        fault = f"{folder} has backups, and nobody has used this site. Should one be restored?"
        logger.warning("Today's backup is skipped for now. %s", fault)
        note_fault(Part.BACKUP, fault)
        return
    try:
        if not path.exists():
            _back_up(path)
        beat(Part.BACKUP, datetime.fromtimestamp(path.stat().st_mtime, UTC))
    except OSError as error:
        fault = f"{folder}: {error.strerror}"
        logger.warning("Today's backup is skipped for now. %s", fault)
        note_fault(Part.BACKUP, fault)


def _may_have_lost_its_data(folder: Path) -> bool:
    """Its own empty backups would then push out those that can bring the site back."""
    is_new = not last_beat(Part.BACKUP) and not backups.is_used()
    return is_new and any(folder.glob(NAMES))


def _back_up(path: Path) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with (settings.DATA_DIR / "backup.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # there may be several workers
        if path.exists():
            return
        remove_drafts(path.parent, NAMES)
        rows = backups.save(path, SPARE_BYTES)
        logger.info("Backed up %d rows to %s", rows, path)
        if left_out := backups.foreign_tables():
            logger.warning("It lacks tables that are not Crossfire's: %s", ", ".join(left_out))
        for old in sorted(set(path.parent.glob(NAMES)) - {path})[: 1 - KEPT]:
            old.unlink()
