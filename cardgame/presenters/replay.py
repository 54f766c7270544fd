"""A finished match, one moment at a time, with both hands open."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from crossfire_site.accounts.models import Player

from ..bots.coach.lines import cell_of
from ..engine.table import Seat
from ..engine.view import View
from ..models import Match
from ..selectors.positions import log_of
from ..selectors.reviews import Story
from .cards import Face
from .motion import square_name
from .names import display_names, names_for, reader_of
from .reasons import Scene
from .review import Note, ReviewPage
from .table import MAX_MOTIONS, TablePage
from .verdicts import ending

FRAMES_AT_ONCE = 10
WIDTH, HEIGHT = 600, 120


class Graph(NamedTuple):
    """The near side's chances over the match. Up is good for them."""

    line: str
    area: str
    now: int
    marks: list[tuple[int, int, int]]  # the step, x and y of each turn that the review faults


def graph(south_chances: Sequence[float], near: Seat, at: int, noted: Sequence[int]) -> Graph:
    points = [
        (
            round(index * WIDTH / max(len(south_chances) - 1, 1)),
            round(HEIGHT * (chance if near else 1 - chance)),
        )
        for index, chance in enumerate(south_chances)
    ]
    line = "M" + "L".join(f"{x} {y}" for x, y in points)
    marks = [(step, *points[step]) for step in noted]
    return Graph(line, f"{line}V{HEIGHT // 2}H0Z", points[at][0], marks)


class Replay:
    """What all frames share is worked out once, however many are then drawn."""

    def __init__(self, match: Match, player: Player | None) -> None:
        self.match = match
        self.reader = reader = reader_of(match, player)
        self.near = reader or Seat.SOUTH
        self.names = display_names(names_for(match, player), reader)
        self.log = log_of(match)
        self.story = Story(match)
        self.south_chances = self.story.south_chances
        self.review = ReviewPage(match, self.story, self.names, reader, player)

    def frame(self, at: int, scene_name: str = "") -> dict[str, Any]:
        """After `at` steps, or in that scene of the note on the turn that starts there."""
        match, views, note = self.match, self.story.views(at), self.review.notes.get(at)
        is_last = at == match.number
        can_retry = not (views[0].table.ending or views[0].table.turn_markers)
        scenes = note.scenes if note else []
        scene = next((one for one in scenes if one.name == scene_name), None)
        if note and scene:
            page = self._scene_page(note, scene)
            # The coach knew only the mover's cards, so a scene shows no others.
            hands = [self._hand(page, note.seat, scene.line.kept)]
        else:
            played = [one for one in self.log if one.number < at][:MAX_MOTIONS]
            page = TablePage(views[self.near], self.names, played, is_replay=True)
            seats = self.near.other, self.near
            hands = [self._hand(page, seat, views[seat].hand) for seat in seats]
        noted = [one.at for one in self.review.listed]
        return {
            "url": match.get_absolute_url(),
            "code": match.code,
            "event_url": "" if self.reader is None else match.event_url,
            "at": at,
            "last": match.number,
            "frames_at_once": FRAMES_AT_ONCE,
            "stopped": bool(match.stop),
            "ending": ending(match, page.view.table, self.names, self.reader) if is_last else "",
            "page": page,
            "hands": hands,
            "graph": graph(self.south_chances, self.near, at, noted),
            "review": self.review,
            "note": note,
            "scene": scene,
            "next_scene": next(iter(scenes[scenes.index(scene) + 1 :] if scene else scenes), None),
            "can_retry": can_retry,
        }

    def _scene_page(self, note: Note, scene: Scene) -> TablePage:
        table = scene.line.table.copy()
        table.ending = None  # its battle never came
        view = View(table, None, (), scene.line.view.hand_sizes, scene.line.view.pile)
        log = [one._replace(number=note.at + one.number) for one in reversed(scene.line.log)]
        cells = {seat: cell_of(table, seat, note.card) for seat in Seat}
        marks = [square_name(cell, seat, self.near) for seat, cell in cells.items() if cell]
        return TablePage(view, self.names, log, is_replay=True, facing=self.near, marks=marks)

    def _hand(self, page: TablePage, seat: Seat, cards: Sequence[str]) -> tuple[str, list[Face]]:
        name = _("Your hand") if seat is self.reader else self.names[seat]
        return name, [page.faces[card] for card in cards]
