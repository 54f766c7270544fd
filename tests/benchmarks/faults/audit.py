"""What the database holds in the end, against what the clients were told."""

from itertools import pairwise

from django.conf import settings
from django.db import connection

from cardgame.engine.positions import write_snapshot
from cardgame.models import Match, PlayedStep, Rating, RatingChange
from cardgame.selectors.positions import record_from
from tests.benchmarks.faults.clients import code_of


def problems_of(run):
    connection.close()
    # A request for a match whose answer was lost leaves one that nobody has sat down to.
    known = {code_of(url) for url, _ in run.last_views} | {code for code, _ in run.acknowledged}
    played = {match.code: match for match in Match.objects.filter(code__in=known)}
    print(f"{run.steps} steps acknowledged, in {len(played)} matches")
    yield from _steps(run)
    for match in played.values():
        yield from _match(match, run.endings[match.code])
    yield from _ratings()
    for url, view in run.last_views:
        match = played[code_of(url)]
        if (view["number"], view["result"] or "") != (match.number, match.result):
            yield "a client did not see the end"
    if "deadlock" in (settings.DATA_DIR / "log").read_text():
        yield "a deadlock"


def _steps(run):
    rows = PlayedStep.objects.values_list("match__code", "number", "text")
    stored = {(code, number): text for code, number, text in rows}
    for place, texts in run.acknowledged.items():
        standing = len(texts) - run.taken_back[place]
        if standing > 1:
            yield "a step was acknowledged twice"
        if standing == 1 and stored.get(place) != texts[-1]:
            yield "a step was lost"


def _match(match, endings):
    record = record_from(match)
    if write_snapshot(record.replay()) != match.snapshot or len(record.steps) != match.number:
        yield "a match does not replay to its position"
    if match.status != "over":
        yield "a match did not end"
    if match.stop and match.stop not in endings:
        yield f"a match ended as {match.stop}, which its players did not bring about"
    is_rated = match.is_rated and match.have_both_played
    seated = sum(player is not None for player in match.players)
    if RatingChange.objects.filter(match=match).count() != seated * is_rated:
        yield "a match was not rated once"


def _ratings():
    if Rating.objects.filter(player__user=None).exists():
        yield "a deleted member's rating was left"
    for rating in Rating.objects.all():
        changes = list(RatingChange.objects.filter(player=rating.player).order_by("pk"))
        is_chain = all(one.after == later.before for one, later in pairwise(changes))
        ends = changes[0].before, changes[-1].after, len(changes)
        if not is_chain or ends != (1000, rating.points, rating.matches):
            yield "a rating is not the sum of its changes"
