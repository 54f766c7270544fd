"""Saving and deleting a person's own challenges."""

from dataclasses import replace
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from crossfire_site.accounts.models import Player
from crossfire_site.core.digests import digest
from crossfire_site.core.http import Refusal
from crossfire_site.hosting.background import enqueue_once
from crossfire_site.hosting.side_processes import OutOfTime
from puzzles.engine import notation
from puzzles.engine.challenge import Challenge as Puzzle

from ..models import HOMEMADE_NAME, Box, Origin, OwnChallenge, Search
from ..selectors import BoxSet, box_set_at
from .boxes import changed_meanwhile, check_room, opened, take_number
from .checking import Findings, check, quickly
from .removal import withdraw

SEARCH_TASK = "crossfire_site.workshop.tasks.run_searches"


class Draft(NamedTuple):
    puzzle: Puzzle
    title: str
    origin: Origin


def content_of(puzzle: Puzzle) -> dict[str, Any]:
    """Without the set's name, which is for its owner alone."""
    unnamed = replace(puzzle, tileset=replace(puzzle.tileset, name=HOMEMADE_NAME))
    return notation.write_challenge(unnamed, {})


def state_of(row: OwnChallenge) -> str:
    """A form carries this, so that it cannot save over a change that it has not seen."""
    return digest([row.fingerprint, row.title])


def doubts_tiles(origin: str, is_own_set: bool) -> bool:
    return is_own_set and origin == Origin.BOOKLET


def save_challenge(
    *, player: Player, box_set: BoxSet, draft: Draft, replaces: str = "", seen: str = ""
) -> OwnChallenge:
    """`replaces` is the key of the one that was edited. If that has gone, this is a new one."""
    doubts = doubts_tiles(draft.origin, bool(box_set.own))
    try:
        findings = quickly(check, draft.puzzle, Findings(), doubts)
    except OutOfTime:
        findings = Findings()
    with opened(player) as box:
        _check_tiles(player, box_set)
        held = box.challenges.filter(set_key=box_set.key)
        before = held.filter(key=replaces).first()
        alike = [before] if before else held.filter(title=draft.title, origin=draft.origin)
        for row in alike:
            if (row.title, row.content) == (draft.title, content_of(draft.puzzle)):
                return _checked_again(box, row)  # the same form has come twice
        if before and seen != state_of(before):
            raise changed_meanwhile()
        if before:
            return replace_challenge(box, before, draft, findings)
        check_room(box)
        number = take_number(box, box_set.key)
        return add_challenge(box, draft, findings, set_key=box_set.key, number=number)


def _check_tiles(player: Player, box_set: BoxSet) -> None:
    now = box_set_at(box_set.key, player)
    if not now or now.tiles != box_set.tiles:
        message = _("Someone has just changed the tile set. Look at the board again.")
        raise Refusal(message, 409, "tiles_changed")


def _checked_again(box: Box, row: OwnChallenge) -> OwnChallenge:
    """A check that never had its turn gets another chance."""
    search = Search.objects.filter(challenge=row).first()
    if search and search.state == Search.Status.TOO_BUSY:
        search.delete()
        _start_check(box, row)
    return row


def add_challenge(box: Box, draft: Draft, findings: Findings, **fields: Any) -> OwnChallenge:
    row = box.challenges.create(
        title=draft.title,
        origin=draft.origin,
        content=content_of(draft.puzzle),
        **findings.as_fields(),
        **fields,
    )
    if not findings.is_complete:
        _start_check(box, row)
    return row


def _start_check(box: Box, row: OwnChallenge) -> None:
    box.searches.create(challenge=row)
    enqueue_once(SEARCH_TASK)


def replace_challenge(
    box: Box, before: OwnChallenge, draft: Draft, findings: Findings
) -> OwnChallenge:
    """It keeps its link and number, and if the board is the same, everyone's progress too."""
    if before.content == content_of(draft.puzzle):
        before.title = draft.title
        before.save(update_fields=["title"])
        return before
    withdraw(box, box.challenges.filter(pk=before.pk))
    kept = {name: getattr(before, name) for name in ("key", "set_key", "number")}
    return add_challenge(box, draft, findings, **kept)


def delete_challenges(*, player: Player, rows: QuerySet[OwnChallenge]) -> None:
    with opened(player) as box:
        withdraw(box, rows.filter(box=box))
