"""The right next board: one that the player will solve unaided about three times in four."""

from itertools import product
from random import choice

from django.db.models import Exists, OuterRef, Q, QuerySet

from crossfire_site.accounts.models import Player
from crossfire_site.hosting.background import enqueue_once

from .. import builtin
from ..engine.challenge import Level, Mode
from ..engine.skill import USUAL_TILES, difficulty_of
from ..kinds import FIRST_STEPS, LISTED_KINDS
from ..lessons import WAY_IN
from ..models import Challenge
from ..selectors import replaced
from ..selectors.challenges import FIRST_STEP, published
from ..selectors.progress import progress_of
from ..selectors.skill import BEGUN, Board, Record, boards_in, record_of
from ..techniques import Idea
from . import fresh
from .difficulty import techniques_of

FIT = 0.5
"""How far, in levels, a board may be from the one that is wanted."""
CAUTION = 0.15
"""An estimate that is too high costs more solves than one as much too low gains."""
MAX_CANDIDATES = 60
BEGINNER, OLD_HAND = -2.0, 1.2
"""The levels at which those with no results start."""
FLUENT_SECONDS_A_TILE = 3
OUTGROWN = 1.5
"""How far above the next of the first steps a beginner must be to leave their order."""
STEP = 1
"""What Easier and Harder change."""


def suggested(*, player: Player | None, skips_lesson: bool = False) -> Challenge:
    record = record_of(player)
    current = record.current
    way_in = _way_in(record, player, skips_lesson) if record.is_beginner else None
    is_lost = way_in and current and current.tiles >= USUAL_TILES and record.is_current_helped
    if current and not is_lost and (row := published().filter(pk=current.pk).first()):
        return replaced.as_played(row, player) if row.edition_of_id else row
    if way_in:
        return way_in
    level = OLD_HAND if record.level is None else record.level
    idea = record.to_learn if level > -FIT else None  # a child in the first steps reads too little
    if idea and (small := _unplayed(player).filter(number=idea.number).first()):
        return small
    return _near(level - CAUTION, player, idea)


def beside(*, fingerprint: str, is_harder: bool, player: Player | None) -> Challenge:
    """One that is easier or harder than this board, or else than what would be suggested."""
    boards = boards_in(Challenge.objects.filter(fingerprint=fingerprint), 1)
    step = STEP if is_harder else -STEP
    if boards and not boards[0].is_teaching:
        return _near(boards[0].difficulty + step, player, but=fingerprint)
    if (level := record_of(player).level) is None:
        return _near(OLD_HAND if is_harder else BEGINNER, player)
    return _near(level + step, player)


def ahead(player: Player | None, count: int, skips_lesson: bool = False) -> list[Challenge]:
    """The next boards, if the player's level stays as it is. None is made, or taken from stock."""
    record, unplayed = record_of(player), _unplayed(player)
    level = OLD_HAND if record.level is None else record.level
    found = []
    is_on_a_full_board = record.current is not None and record.current.tiles >= USUAL_TILES
    needs_way_in = record.is_beginner and (record.is_current_helped or not is_on_a_full_board)
    if needs_way_in and (first := _way_in(record, player, skips_lesson)):
        way_in = unplayed.filter(number__in=WAY_IN, number__gte=first.number)
        found = list(way_in[: count * 3 // 4])  # they may outgrow those before the network is back
        level = 0
    elif level > -FIT and (idea := record.to_learn):
        found = list(unplayed.filter(number=idea.number))
    boards = _existing(unplayed.exclude(pk__in=[row.pk for row in found]), level - CAUTION)
    wanted = [board.pk for board in boards[: count - len(found)]]
    rows = published().in_bulk(wanted)
    return [*found, *(rows[pk] for pk in wanted if pk in rows)]


def _existing(unplayed: QuerySet[Challenge], level: float) -> list[Board]:
    """Those that fit, numbered ones first, and then the nearest of the rest."""
    near = unplayed.filter(level__in=[one for one in Level if abs(one.rank - max(level, 0)) <= 2])
    numbered = near.filter(Q(number__gt=0, kind__in=LISTED_KINDS) | FIRST_STEP)
    made = near.filter(kind=Challenge.Kind.FRESH).order_by("in_stock", "-pk")
    boards = [*boards_in(numbered, 5 * MAX_CANDIDATES), *boards_in(made, 3 * MAX_CANDIDATES)]
    return sorted(boards, key=lambda board: max(abs(board.difficulty - level), FIT))


def _way_in(record: Record, player: Player | None, skips_lesson: bool) -> Challenge | None:
    """A beginner's next board of the lesson or the first steps, unless they have outgrown those."""
    steps = [one.board.number for one in record.attempts if one.board.number in FIRST_STEPS]
    if not steps and (skips_lesson or _is_fluent(record)):
        return None
    unplayed = _unplayed(player).filter(number__in=WAY_IN, number__gt=steps[-1] if steps else 0)
    if (following := unplayed.first()) is None:
        return None
    difficulty = difficulty_of(Level.STARTER, len(following.answer))
    return None if steps and record.trail[-1] - difficulty > OUTGROWN else following


def _is_fluent(record: Record) -> bool:
    """The last thing that they did was to race through a lesson's board, as an old hand would."""
    if not record.lessons or record.is_current_helped:
        return False
    *_earlier, last = record.lessons
    result, is_latest = last.result, all(one.at <= last.at for one in record.attempts)
    is_quick = result.seconds is not None and result.seconds < FLUENT_SECONDS_A_TILE * result.tiles
    return is_latest and is_quick and all(one.result.is_unaided for one in record.lessons)


def _unplayed(player: Player | None) -> QuerySet[Challenge]:
    begun = progress_of(player).filter(BEGUN, fingerprint=OuterRef("fingerprint"))
    return published().exclude(Exists(begun)) if player else published()


def _near(
    level: float, player: Player | None, idea: Idea | None = None, but: str = ""
) -> Challenge:
    """A numbered board if one fits, and else a fresh one."""
    unplayed = _unplayed(player).exclude(fingerprint=but)
    if level < -FIT / 2:
        return _small(level, unplayed, player)
    levels = [one for one in Level if -1.5 <= one.rank - level <= 1]
    numbered = unplayed.filter(number__gt=0, kind__in=LISTED_KINDS, level__in=levels)
    if player:
        numbered = numbered.exclude(replaced.was_played_before_upgrade(player))
    fitting = [one for one in boards_in(numbered, 3 * MAX_CANDIDATES) if _fits(one, level)]
    if board := _best(fitting, idea):
        return published().get(pk=board.pk)
    kinds = product(builtin.SIZES.values(), Level)
    tileset, grade = min(kinds, key=lambda kind: max(_gap(kind, level), FIT))  # the smallest to fit
    return _fresh(fresh.Kind(tileset, choice(list(Mode)), grade), unplayed, player, idea)


def _small(level: float, unplayed: QuerySet[Challenge], player: Player | None) -> Challenge:
    """The next of the first steps that has the right number of tiles, or else a fresh one."""
    sets = {len(tiles.ship_tiles): (tiles, mode) for tiles, mode in builtin.small_sets().values()}
    count = min(sets, key=lambda count: abs(difficulty_of(Level.STARTER, count) - level))
    for board in boards_in(unplayed.filter(FIRST_STEP)):
        if board.tiles == count:
            return published().get(pk=board.pk)
    tiles, mode = sets[count]
    return _fresh(fresh.Kind(tiles.name, mode, Level.STARTER), unplayed, player)


def _fits(board: Board, level: float) -> bool:
    return abs(board.difficulty - level) <= FIT


def _best(boards: list[Board], idea: Idea | None) -> Board | None:
    """The first, or the first that needs the technique."""
    if idea:
        for board, techniques in techniques_of(boards):
            if idea.technique in techniques:
                return board
    return boards[0] if boards else None


def _fresh(
    kind: fresh.Kind, unplayed: QuerySet[Challenge], player: Player | None, idea: Idea | None = None
) -> Challenge:
    """One that others have had will do, so asking twice uses up no more of the stock than once."""
    rows = unplayed.filter(kind=Challenge.Kind.FRESH, tileset__name=kind.tileset, level=kind.level)
    boards = boards_in(rows.order_by("in_stock", "-pk"), MAX_CANDIDATES // 3)
    if board := _best([one for one in boards if abs(one.correction) <= FIT], idea):
        challenge = published().get(pk=board.pk)
        if not challenge.in_stock:
            return challenge
        Challenge.objects.filter(pk=board.pk).update(in_stock=False)
    else:
        challenge = fresh.take(kind=kind, player=player)
    enqueue_once("puzzles.tasks.refill_stock")
    return challenge


def _gap(kind: tuple[str, Level], level: float) -> float:
    tileset, grade = kind
    return abs(difficulty_of(grade, len(builtin.tilesets()[tileset].ship_tiles)) - level)
