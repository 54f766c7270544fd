"""What each player has done on each board."""

from datetime import datetime, timedelta
from datetime import timezone as fixed_zone

from django.db import models
from django.db.models import Q
from django.utils import timezone

from crossfire_site.accounts.models import Player

from ..engine import notation, tiles
from ..engine.sheet import Sheet, read_marks, read_sheet, write_marks, write_sheet
from ..stopwatch import State, Stopwatch


class Outcome(models.IntegerChoices):
    """Higher is better."""

    UNSOLVED = 0
    AIDED = 1  # after seeing the solution
    HINTED = 2
    UNAIDED = 3

    @property
    def word(self) -> str:
        return self.name.lower()


class Attempt(models.Model):
    """One run at a board, through any restart, up to its solve.

    It is added with the run's first help, or else with its solve. A solved one never changes,
    but that a merge changes whose it is, and `note_same_solve` when it was.
    """

    player = models.ForeignKey(Player, models.CASCADE, db_index=False)
    fingerprint = models.CharField(max_length=32)
    hints = models.PositiveIntegerField(default=0)
    """For how many arrangements of tiles and marks help was asked."""
    carried_hints = models.PositiveIntegerField(default=0)
    """Those of unfinished attempts that a merge brought in, which helped this solve too."""
    techniques = models.JSONField(default=list)
    """That of each of its hints which showed a step of reasoning."""
    saw_solution = models.BooleanField(default=False)
    outcome = models.PositiveSmallIntegerField(choices=Outcome, default=Outcome.UNSOLVED)
    is_replay = models.BooleanField(default=False)
    """The player had solved the board before, so this solve does not set its mark."""
    time = models.DurationField(null=True)
    """How long the solve took, if it had no help. Only a first solve's stands."""
    shown_for = models.DurationField(null=True)
    """How long the board was shown up to the solve, helped or not.

    A run from before boards had a stopwatch has none. Its `time` is an old one, which ran from the
    first tile to the solve, shown or not, and is never compared with a new one.
    """
    own_time = models.DurationField(null=True)
    """In place of those two, for a run that only the player's device timed. Nothing ranks it."""
    day = models.DateField(null=True)
    """Whose daily the board was. An author may have replaced that while a device was offline."""
    solved_at = models.DateTimeField(null=True)
    updated_at = models.DateTimeField()
    """When it was solved, or else last helped."""
    utc_offset = models.DurationField(null=True)
    """The player's, at that time. With none, the site's stands in."""

    class Meta:
        indexes = [
            models.Index(fields=["player", "fingerprint"], name="attempts_at_a_board"),
            models.Index(fields=["fingerprint", "solved_at"], name="solves_of_a_board"),
        ]

    def __str__(self) -> str:
        return f"{self.player} at {self.fingerprint}"

    @property
    def local_time(self) -> datetime:
        """`updated_at`, as the player's own clock had it."""
        zone = None if self.utc_offset is None else fixed_zone(self.utc_offset)
        return timezone.localtime(self.updated_at, zone)

    @property
    def all_hints(self) -> int:
        return self.hints + self.carried_hints

    @property
    def outcome_name(self) -> str:
        return Outcome(self.outcome).word


class Progress(models.Model):
    """One player's board as it lies now, whatever number its content goes by.

    `outcome`, `hints`, `saw_solution`, `best_time`, `solved_at` and `is_time_old` are a copy of
    what the attempts add up to (`history.past_of`), so that a list or a move need not read those.
    """

    CHECKED, CLOSED = "checked", "closed"

    player = models.ForeignKey(Player, models.CASCADE)
    fingerprint = models.CharField(max_length=32, db_index=True)
    placement = models.JSONField(default=list)
    tray_turns = models.JSONField(default=dict)
    marks = models.JSONField(default=list)
    trial_start = models.JSONField(null=True)
    """The sheet that "go back" returns to, during a trial."""
    history = models.JSONField(default=list)
    """Earlier sheets, oldest first, for undo."""
    future = models.JSONField(default=list)
    """Sheets that were undone, the next last, for redo."""
    outcome = models.PositiveSmallIntegerField(choices=Outcome, default=Outcome.UNSOLVED)
    saw_solution = models.BooleanField(default=False)
    aid = models.CharField(max_length=8, blank=True)
    """The help given for this placement, if any: a hint's stage, CHECKED, or CLOSED."""
    hints = models.PositiveIntegerField(default=0)
    started_at = models.DateTimeField(null=True)
    """When the first tile of the run in progress was laid."""
    shown_for = models.DurationField(default=timedelta)
    last_sign = models.DateTimeField(null=True)
    watch_state = models.CharField(max_length=16, blank=True)
    """These three are the `stopwatch` of the run in progress."""
    is_self_timed = models.BooleanField(default=False)
    """Some of that time is known only from the player's device."""
    best_time = models.DurationField(null=True)
    is_time_old = models.BooleanField(default=False)
    solved_at = models.DateTimeField(null=True)
    last_request = models.CharField(max_length=16, blank=True)
    """The `request` key of the last change, so that a repeat of it does nothing."""
    earlier_requests = models.JSONField(default=list)
    """Some keys before that, for a repeat that comes late."""
    received = models.JSONField(default=dict)
    """For each device's run of queued moves, the number of the last that has arrived."""
    updated_at = models.DateTimeField(auto_now=True)
    is_weighed = models.BooleanField(default=False)
    surprise = models.FloatField(null=True)
    """The first attempt's result less its chance, once it is weighed, if it tells of the board."""

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "fingerprint"], name="one_progress_each")
        ]
        indexes = [
            models.Index(fields=["player", "updated_at"], name="latest_boards"),
            models.Index(fields=["player"], condition=Q(is_weighed=False), name="unweighed"),
        ]

    def __str__(self) -> str:
        return f"{self.player} on {self.fingerprint}"

    @property
    def outcome_name(self) -> str:
        return Outcome(self.outcome).word

    @property
    def attempts(self) -> models.QuerySet[Attempt]:
        own = Attempt.objects.filter(player=self.player_id, fingerprint=self.fingerprint)
        return own.order_by("pk")

    @property
    def laid(self) -> tuple[tiles.Laid, ...]:
        return notation.read_placement(self.placement)

    @property
    def sheet(self) -> Sheet:
        start = None if self.trial_start is None else read_sheet(self.trial_start)
        return Sheet(self.laid, read_marks(self.marks), start)

    @sheet.setter
    def sheet(self, sheet: Sheet) -> None:
        self.placement = notation.write_placement(sheet.placement)
        self.marks = write_marks(sheet.marks)
        self.trial_start = write_sheet(sheet.trial_start) if sheet.trial_start else None

    @property
    def stopwatch(self) -> Stopwatch:
        return Stopwatch(self.shown_for, self.last_sign, State(self.watch_state))

    @stopwatch.setter
    def stopwatch(self, stopwatch: Stopwatch) -> None:
        self.shown_for = stopwatch.elapsed
        self.last_sign = stopwatch.last_sign
        self.watch_state = stopwatch.state.value

    def reset_stopwatch(self) -> None:
        self.stopwatch = Stopwatch(last_sign=timezone.now(), state=State.UNWATCHED)
        self.is_self_timed = False

    @property
    def is_timed(self) -> bool:
        """Whether a run is on the stopwatch. After a solve, the next begins on an empty board."""
        if self.started_at:
            return self.last_sign is not None  # or it began before there was a stopwatch
        return not self.outcome or not self.placement

    def clear(self) -> None:
        """Empty the board, with nothing to undo."""
        self.sheet = Sheet()
        self.history = []
        self.future = []
        self.aid = ""
