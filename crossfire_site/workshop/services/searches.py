"""Searches: asking for one, and the worker's turns at them.

A turn works outside any transaction, then stores what it found under the box's lock, unless the
search has changed meanwhile. So a worker that is killed loses one turn at most.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from time import monotonic

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from crossfire_site.accounts.models import Player
from crossfire_site.core.http import Refusal
from crossfire_site.hosting.background import enqueue_once
from puzzles.engine import notation
from puzzles.engine.challenge import Level, Mode
from puzzles.engine.making.generator import Graded

from ..limits import SEARCH_SECONDS
from ..models import Box, Origin, OwnChallenge, Search, Verdict
from ..selectors import BoxSet, box_set_at, running
from .boxes import check_room, opened, room_in, take_number
from .challenges import SEARCH_TASK, Draft, add_challenge, doubts_tiles
from .checking import Findings, check
from .generating import Finder

Status = Search.Status


def start_search(*, player: Player, box_set: BoxSet, mode: str, level: str, wanted: int) -> Search:
    """An empty mode or level stands for a mix of all."""
    with opened(player) as box:
        if going := running().filter(box=box, challenge=None).first():
            asked = going.set_key, going.mode, going.level, going.wanted
            if asked == (box_set.key, mode, level, wanted):
                return going
            message = _(
                "You have a search under way already, on “%(name)s”. Wait for it, or stop it."
            )
            busy = box_set_at(going.set_key, player) or box_set
            raise Refusal(message % {"name": busy.name}, 409, "search_running")
        check_room(box, wanted)
        box.searches.filter(set_key=box_set.key).delete()
        enqueue_once(SEARCH_TASK)
        return box.searches.create(
            set_key=box_set.key,
            definition=notation.write_tileset(box_set.tiles),
            mode=mode,
            level=level,
            wanted=wanted,
        )


def stop_search(*, player: Player, box_set: BoxSet) -> None:
    """What it has found stays."""
    with opened(player) as box:
        running().filter(box=box, set_key=box_set.key).update(status=Status.STOPPED)


def take_turn(*, seconds: float) -> bool:
    """Work for about this long, for whoever has waited longest. Say whether more is waiting."""
    search = running().select_related("box", "challenge").order_by("box__served_at", "pk").first()
    if search is None:
        return False
    # First, so that a search on which the worker fails does not keep the others waiting.
    Box.objects.filter(pk=search.box_id).update(served_at=timezone.now())
    seconds = min(seconds, SEARCH_SECONDS - search.seconds)
    if search.challenge:
        _check(search, search.challenge, seconds)
    else:
        _find(search, seconds)
    return running().exists()


@contextmanager
def _ending_turn(search: Search, start: float) -> Iterator[bool]:
    """Gives whether the turn still counts."""
    took = monotonic() - start
    with transaction.atomic():
        Player.objects.filter(pk=search.box.player_id).select_for_update(no_key=True).first()
        same = running().filter(pk=search.pk, box=search.box_id, seconds=search.seconds)
        counts = same.exists()
        yield counts
        search.seconds += took
        if search.status == Status.RUNNING and search.seconds >= SEARCH_SECONDS:
            search.status = Status.OUT_OF_TIME
        same.update(status=search.status, seconds=search.seconds, found=search.found)


def _check(search: Search, row: OwnChallenge, seconds: float) -> None:
    start = monotonic()
    doubts = doubts_tiles(row.origin, search.box.sets.filter(key=row.set_key).exists())
    findings = check(row.puzzle, Findings.of(row), doubts, lambda: monotonic() - start > seconds)
    with _ending_turn(search, start) as counts:
        if counts:
            OwnChallenge.objects.filter(pk=row.pk).update(**findings.as_fields())
        if findings.is_complete:
            search.status = Status.DONE


@lru_cache(maxsize=32)
def _finder(search: int, definition: str, mode: str, level: str, wanted: int) -> Finder:
    return Finder(notation.read_tileset(json.loads(definition)), mode, level, wanted)


def _find(search: Search, seconds: float) -> None:
    start = monotonic()
    rows = search.box.challenges.filter(set_key=search.set_key, verdict=Verdict.SOUND)
    held = [(row.puzzle, row.answer) for row in rows]
    found = [
        (Mode(row.content["mode"]), Level(row.level)) for row in rows if row.key in search.found
    ]
    asked = json.dumps(search.definition), search.mode, search.level, search.wanted
    made = list(_finder(search.pk, *asked).find(held, found, search.seconds, seconds))
    with _ending_turn(search, start) as counts:
        if counts:
            _store(search, made[: search.wanted - len(search.found)])


def _store(search: Search, made: list[Graded]) -> None:
    box, room = search.box, room_in(search.box)
    for one in made[:room]:
        number = take_number(box, search.set_key)
        findings = Findings(Verdict.SOUND, one.solution, one.grade.level.value)
        draft = Draft(one.challenge, "", Origin.FOUND)
        row = add_challenge(box, draft, findings, set_key=search.set_key, number=number)
        search.found.append(row.key)
    if len(search.found) >= search.wanted:
        search.status = Status.DONE
    elif len(made) >= room:
        search.status = Status.BOX_FULL
