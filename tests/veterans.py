"""Players with long histories, stored in bulk."""

from datetime import timedelta

from django.utils import timezone

from cardgame.models import Match, PlayedStep, TacticProgress, new_code
from cardgame.services.match.starting import create_match
from puzzles.models import Attempt, Challenge, Outcome, Progress

STEPS_A_MATCH = 60


def give_solves(player, count, outcome=Outcome.UNAIDED):
    """Two players get the same boards, and the same tactics."""
    now, time = timezone.now(), timedelta(seconds=40)
    solution = Challenge.objects.get(number=1).solution
    history = [solution[:laid] for laid in range(len(solution))]
    solved = {"player": player, "outcome": outcome, "solved_at": now, "shown_for": time}
    boards = [f"{number:032x}" for number in range(count)]
    Progress.objects.bulk_create(
        Progress(fingerprint=board, placement=solution, history=history, best_time=time, **solved)
        for board in boards
    )
    Attempt.objects.bulk_create(
        Attempt(fingerprint=board, time=time, updated_at=now, **solved) for board in boards
    )
    TacticProgress.objects.bulk_create(
        TacticProgress(player=player, key=board[-16:]) for board in boards[:120]
    )


def give_matches(player, count, opponent=None, is_over=True, steps=STEPS_A_MATCH):
    """Against the cadet, unless an opponent is given."""
    model = create_match(host=player, bot="cadet")
    north = opponent or next(one for one in model.players if one != player)
    fields = Match.objects.values().get(pk=model.pk) | {"id": None, "bot_due": None, "turns": 9}
    fields |= {"south_id": player.pk, "north_id": north.pk}
    if is_over:
        fields |= {"status": "over", "result": "south", "stop": "resigned", "to_move": ""}
    Match.objects.bulk_create(Match(**fields | {"code": new_code()}) for _ in range(count))
    added = Match.objects.filter(pk__gt=model.pk, south=player).values_list("pk", flat=True)
    PlayedStep.objects.bulk_create(
        PlayedStep(match_id=pk, number=number, seat=0, text="draw")
        for pk in added
        for number in range(steps)
    )
    model.delete()
