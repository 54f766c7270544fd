from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from crossfire_site.accounts.models import Player
from puzzles import builtin
from puzzles.engine import tiles
from puzzles.models import Progress, TileSet
from puzzles.playable import Playable
from puzzles.selectors.challenges import listed

from .limits import MAX_WAIT
from .models import Box, OwnChallenge, OwnSet, Search, Verdict


@dataclass(frozen=True)
class BoxSet:
    """A tile set as one person sees it, with their challenges on it."""

    key: str
    name: str
    tiles: tiles.TileSet
    own: OwnSet | None = None

    @classmethod
    def of(cls, row: OwnSet | TileSet) -> "BoxSet":
        if isinstance(row, OwnSet):
            return cls(row.key, row.name, row.tiles, row)
        name = str(row)
        if row.name in builtin.SIZES.values():  # players know these by their size
            name = _("The site’s %(side)s × %(side)s tiles") % {"side": row.tiles.width}
        return cls(row.name, name, row.tiles)

    @property
    def url(self) -> str:
        return reverse("workshop:set", args=[self.key])


def sets_of(player: Player | None) -> QuerySet[OwnSet]:
    return OwnSet.objects.filter(box__player=player) if player else OwnSet.objects.none()


def challenges_of(player: Player | None) -> QuerySet[OwnChallenge]:
    rows = OwnChallenge.objects
    return rows.filter(box__player=player) if player else rows.none()


def sound_challenges_of(player: Player | None) -> QuerySet[OwnChallenge]:
    return challenges_of(player).filter(verdict=Verdict.SOUND)


def playable_own(row: OwnChallenge) -> Playable:
    return Playable.of(row, url=row.get_absolute_url(), own_title=str(row), is_homemade=True)


def site_sets() -> QuerySet[TileSet]:
    """Those that the public can see. An author's other sets are drafts."""
    has_listed = Exists(listed().filter(tileset=OuterRef("pk")))
    return TileSet.objects.filter(Q(name__in=builtin.SIZES.values()) | has_listed).order_by("pk")


def box_set_at(key: str, player: Player | None) -> BoxSet | None:
    if row := sets_of(player).filter(key=key).first() or site_sets().filter(name=key).first():
        return BoxSet.of(row)
    last = challenges_of(player).filter(set_key=key).last()  # the site has withdrawn the set
    if not last:
        return None
    withdrawn = TileSet.objects.filter(name=key).first() or TileSet(name=key)
    return BoxSet(key, str(withdrawn), last.puzzle.tileset)


def box_sets_of(player: Player | None) -> list[tuple[BoxSet, int]]:
    """Each with its number of challenges."""
    counts = dict(challenges_of(player).order_by().values_list("set_key").annotate(Count("pk")))
    box_sets = [*map(BoxSet.of, sets_of(player)), *map(BoxSet.of, site_sets())]
    withdrawn = sorted(counts.keys() - {box_set.key for box_set in box_sets})
    box_sets += filter(None, (box_set_at(key, player) for key in withdrawn))
    return [(box_set, counts.get(box_set.key, 0)) for box_set in box_sets]


def begun() -> QuerySet[Progress]:
    """Turning a tile in the tray is no beginning."""
    return Progress.objects.exclude(
        history=[], future=[], placement=[], hints=0, saw_solution=False, outcome=0
    )


def _begun_by(player: Player) -> Q:
    return Q(fingerprint__in=begun().filter(player=player).values("fingerprint"))


def challenge_at(key: str, player: Player | None) -> OwnChallenge | None:
    """What this person finds at a link: the board that they have begun, or else the newest."""
    rows = OwnChallenge.objects.filter(key=key).select_related("box")
    current = rows.exclude(box=None).first()
    if player is None or (current and is_owner(current, player)):
        return current
    return rows.filter(_begun_by(player), box=None).last() or current


def keys_in(text: str) -> list[str]:
    """Of links to challenges, or of their keys alone, in order and each once."""
    words = text.replace(",", " ").split()
    keys = (word.rpartition("/challenges/")[2].partition("/")[0] for word in words)
    return list(dict.fromkeys(keys))


def is_owner(row: OwnChallenge, player: Player | None) -> bool:
    return bool(player and row.box and row.box.player_id == player.pk)


def has_successor(row: OwnChallenge) -> bool:
    current = OwnChallenge.objects.filter(key=row.key, verdict=Verdict.SOUND).exclude(box=None)
    return not row.box_id and current.exists()


def shared_with(player: Player | None) -> QuerySet[OwnChallenge]:
    """Other people's challenges that they have begun."""
    if player is None:
        return OwnChallenge.objects.none()
    rows = OwnChallenge.objects.filter(_begun_by(player))
    return rows.exclude(key__in=challenges_of(player).values("key")).order_by("-pk")


def running() -> QuerySet[Search]:
    in_time = timezone.now() - MAX_WAIT
    return Search.objects.filter(status=Search.Status.RUNNING, created_at__gte=in_time)


def last_search(player: Player | None, set_key: str) -> Search | None:
    return Search.objects.filter(box__player=player, set_key=set_key).last() if player else None


def found_by(search: Search) -> QuerySet[OwnChallenge]:
    """Those that are still in the box."""
    return OwnChallenge.objects.filter(box=search.box_id, key__in=search.found)


def has_a_box(seen_since: datetime) -> Exists:
    """For a query of players: they have something in their box, and have opened it lately."""
    is_filled = Q(sets__isnull=False) | Q(challenges__isnull=False)
    return Exists(Box.objects.filter(is_filled, player=OuterRef("pk"), seen_at__gte=seen_since))
