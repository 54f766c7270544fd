"""The board's script against the engine and the services, which it must never contradict."""

import json
from contextlib import suppress
from random import Random

import pytest
from django.http import QueryDict
from django.utils.http import urlencode

from crossfire_site.accounts.models import Player
from crossfire_site.core.http import Refusal
from puzzles import builtin
from puzzles.engine import notation
from puzzles.engine.rules import judge, misfit
from puzzles.engine.sheet import read_sheet
from puzzles.engine.tiles import Laid
from puzzles.forms import NOTES
from puzzles.models import Attempt, Challenge, Progress
from puzzles.presenters.play import with_fire
from puzzles.selectors.boards import progress_on
from puzzles.selectors.challenges import playable_challenge
from puzzles.services import progress as moves
from puzzles.services.changing import act
from puzzles.views.queue_format import MOVES
from tests.browser import hands
from tests.puzzles.drawn import drawn_challenge, with_a_goal
from tests.support import vectors

pytestmark = [pytest.mark.browser, pytest.mark.once]

MODULE = """(name) => import(performance.getEntriesByType("resource")
    .find((file) => file.name.includes(`/js/${name}.`)).name)"""


def judged(visitor, cases):
    page = visitor()
    page.goto("/puzzles/1/")
    script = f"""async (cases) => {{
        const {{ judge }} = await ({MODULE})("puzzle/judge");
        return JSON.stringify(JSON.parse(cases).map((one) => judge(...one)));
    }}"""
    written = [
        (notation.write_challenge(puzzle, {}), notation.write_placement(placement))
        for puzzle, placement in cases
    ]
    return json.loads(page.evaluate(script, json.dumps(written)))


def test_the_script_judges_every_vector(visitor):
    cases = [case for case in vectors("judge") if "verdict" in case["expected"]]
    puzzles = [notation.read_challenge(case, builtin.tilesets()) for case in cases]
    placements = [notation.read_placement(case["placement"]) for case in cases]
    read = zip(puzzles, placements, strict=True)
    for case, found in zip(cases, judged(visitor, read), strict=True):
        assert found["verdict"] == case["expected"]["verdict"], case
        fired = found["shots"] if found["verdict"] != "incomplete" else []
        hits = sorted([shot["ship"], shot["end"]] for shot in fired if shot["hits"])
        assert hits == sorted(case["expected"]["shots"]), case


def test_the_script_judges_drawn_tile_sets_as_the_engine_does(visitor):
    random, cases = Random(27), []
    for _ in range(300):
        puzzle, full = with_a_goal(random, *drawn_challenge(random, largest=(8, 6)))
        astray = Laid(full[0].tile, random.choice(puzzle.tileset.cells), random.randrange(4))
        some = random.sample(full, random.randrange(len(full)))
        cases += [(puzzle, one) for one in (full, some, [astray, *full[1:]])]
    verdicts = set()
    for (puzzle, placement), found in zip(cases, judged(visitor, cases), strict=True):
        right = judge(puzzle, placement)
        shots = () if misfit(puzzle, placement) else with_fire(puzzle, placement, right).broadsides
        assert found["verdict"] == right.verdict
        assert found["shots"] == [
            {"ship": shot.ship.name, "end": shot.end.name, "hits": shot.hits} for shot in shots
        ]
        assert [fault[:2] for fault in found["faults"]] == [
            *(["missed", clue.cell.name] for clue in right.missed_clues),
            *(["hit", cell.name] for cell in right.wrongly_hit),
            *(["spared", cell.name] for cell in right.wrongly_spared),
        ]
        verdicts.add(right.verdict)
    assert len(verdicts) == 6  # all but a bad tile, which the vectors have


# Each request in turn gets the next of `fates`, and the last of them lasts.
UNRELIABLE = """{
    const real = window.fetch;
    window.fates = JSON.parse(sessionStorage.getItem("fates")) ?? ["arrives"];
    window.fetch = async (url, options) => {
        if (!url.endsWith("/moves/")) return real(url, options);
        const fate = fates.length > 1 ? fates.shift() : fates[0];
        const answer = fate !== "lost" && (await real(url, options));
        if (fate === "arrives") return answer;
        if (answer) await answer.text();
        throw new TypeError("The network is cut.");
    };
}"""
PLAY = f"""async ([moves, given]) => {{
    const {{ send }} = await ({MODULE})("puzzle/moves");
    const outbox = await ({MODULE})("offline/outbox");
    window.fates = given;
    sessionStorage.setItem("fates", '["lost"]');
    for (const [action, values, waits] of moves) {{
        send(action, values);
        if (waits) await outbox.inTurn(() => {{}});
    }}
}}"""
MEND = f"""async () => {{
    const outbox = await ({MODULE})("offline/outbox");
    await outbox.inTurn(() => {{}});
    window.fates = ["arrives"];
    while (game.matches(".unsettled")) await outbox.sendAll();
}}"""
DRAWING = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const shape = (element) => [
        element.tagName,
        ...[...element.attributes].filter(({ name }) => name !== "style")
            .map(({ name, value }) => `${name}=${value}`).sort(),
    ].join(" ");
    return {
        tiles: all(".piece.laid").map(({ dataset }) => [dataset.tile, dataset.at, dataset.turn]),
        fire: all("#picture > g.overlay *").map(shape),
        marks: all("#marks > use, #marks text, #marks .somewhere *").map(shape),
        frames: all("#marks .frame").map((one) => [one.dataset.cells, one.textContent]),
        tried: all(".tried-tiles path").length,
        tools: all("#undo, #redo, #pencil, #try, #keep, #back, #restart")
            .map(({ id, hidden, disabled }) => [id, hidden, disabled]),
        faults: all("#news li").map((one) => one.textContent),
        verdict: puzzle.dataset.verdict,
    };
}"""


def some_move(random, row, sheet):
    """Mostly ones that can be made, and often enough those of the solution."""
    tileset = row.puzzle.tileset
    tile = random.choice(tileset.ship_tiles)
    anywhere = notation.write_placement([random.choice(list(tileset.positions(tile)))])[0]
    missing = [one for one in row.solution if notation.read_laid(one) not in sheet.placement]
    cells = " ".join(cell.name for cell in random.sample(tileset.cells, random.choice([1, 1, 2])))
    noted = {"at": cells, "mark": random.choice(list(NOTES))}
    is_laid = any(laid.tile == tile.id for laid in sheet.placement)
    choices = [
        *[("lay", random.choice(missing or row.solution))] * 8,
        ("lay", anywhere),
        ("lay", random.choice([anywhere, *row.solution]) | {"pencil": "outline"}),
        ("lift", {"tile": tile.id, "turn": random.randrange(4)}),
        *[("turn", {"tile": tile.id})] * 2 * is_laid,
        *[("mark", noted)] * 3,
        ("unmark", noted),
        ("unmark", noted | {"mark": ""}),
        *((name, {}) for name in ["undo", "undo", "redo", "try", "keep", "back", "restart"]),
    ]
    return random.choice(choices)


def board_of(player, row):
    progress = Progress.objects.get(player=player, fingerprint=row.fingerprint)
    solves = Attempt.objects.filter(player=player, fingerprint=row.fingerprint, outcome__gt=0)
    sheets = [[read_sheet(one) for one in part] for part in (progress.history, progress.future)]
    return progress.sheet, sheets, bool(progress.started_at), solves.count()


def take_hints(row, players, presses):
    """So that the script also meets the marks that only hints make."""
    playable = playable_challenge(row)
    for player in players:
        for _ in range(presses):
            act(player, playable, moves.hint(playable, player))


def test_wherever_the_network_is_cut_the_server_ends_with_the_players_board(
    page_of, member, member_client
):
    """A twin makes each move by the route that a page with no script uses."""
    random, page = Random(27), page_of(member_client)
    player, twin = Player.objects.get_or_create(user=member)[0], Player.objects.create()
    page.add_init_script(UNRELIABLE)
    for number in (1, 30, 75, 80, 120):
        row = Challenge.objects.get(number=number)
        playable = playable_challenge(row)
        take_hints(row, [player, twin], 16 * (number > 30))
        page.goto(playable.url)
        for run in range(40):
            made = []
            for _ in range(random.randint(1, 6)):
                action, values = some_move(random, row, progress_on(playable, twin).sheet)
                made.append([action, values, random.random() < 0.4])
                with suppress(Refusal):
                    act(twin, playable, MOVES[action](QueryDict(urlencode(values))))
            fates = random.choices(["arrives", "lost", "unanswered"], k=random.randint(0, 3))
            page.evaluate(PLAY, [made, [*fates, "lost"]])
            if random.random() < 0.1:
                page.reload()
                hands.loaded(page)
            left = page.evaluate(DRAWING)
            page.evaluate(MEND)
            assert page.evaluate(DRAWING) == left, (number, run, made)
            assert board_of(player, row) == board_of(twin, row), (number, run, made)
    assert Attempt.objects.filter(player=player, outcome__gt=0).count() >= 3
