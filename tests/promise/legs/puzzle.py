"""The puzzle's routes."""

import json

from tests.support import HTMX


def solution_of(site, player, board):
    challenge = json.dumps(player.read(board + "challenge.json"))
    return json.loads(site.run_unnoted("solve - --json", challenge)["out"])["solutions"][0]


def lay(player, board, tiles):
    for laid in tiles:
        player.post(board + "lay/", laid)


def pages(site):
    guest = site.visitor()
    for page in ("", "collections/", "collections/1/", "progress/", "fresh/", "booklet/"):
        guest.get("/puzzles/" + page)
    guest.get("/rules/puzzle/")
    for size in ("5", "6", "7", "other"):
        guest.get(f"/puzzles/?size={size}&mode=war&level=starter", when=size)
    guest.get("/puzzles/daily/archive/?month=2026-03")
    guest.go("/puzzles/next/?after=1", method="GET")
    guest.get("/puzzles/booklet.pdf?size=5&mode=&level=&numbers=1-2,5&paper=letter")
    guest.get("/puzzles/booklet.pdf?numbers=many", when="a bad choice")
    for number in (80, 101, 201, 901, 1001):
        guest.get(f"/puzzles/{number}/challenge.json", when=f"number {number}")
    guest.get("/puzzles/1002/", when="a draft")


def later_pages(site):
    guest = site.visitor()
    guest.get("/help/")
    guest.get("/puzzles/techniques/")
    guest.get("/puzzles/951/challenge.json", when="number 951")
    guest.go("/puzzles/next/", method="GET")
    guest.post("/puzzles/1/new-board/")


def _every_kind_of_board(player):
    fresh = player.go("/puzzles/fresh/", {"size": 5, "mode": "war", "level": "starter"})
    return fresh, "/puzzles/daily/", "/puzzles/daily/2026-03-02/"


def boards(site):
    for board in ("/puzzles/1/", *_every_kind_of_board(site.member)):
        site.member.get(board + "preview.png")
        play(site, site.member, board)
    outcomes(site)


def boards_with_a_pencil(site):
    guest = site.visitor()
    for board in _every_kind_of_board(guest):
        pencil(site, guest, board)
    pencil(site, site.member, "/puzzles/2/")
    for mark in ("pirate", "no_ship", "north_south"):
        guest.post("/puzzles/3/mark/", {"at": "c3", "mark": mark}, when=mark)
    proven_marks(site.member, "/puzzles/62/")


def play(site, player, board):
    """What every kind of board has had from the start. It ends solved."""
    first, *others = solution_of(site, player, board)
    player.get(board)
    player.get(board + "challenge.json")
    player.get(board + "progress.json", when="untouched")
    player.post(board + "lay/", first | {"at": "h8"}, when="off the board")
    player.post(board + "lay/", first | {"request": "once"})
    player.post(board + "turn/", {"tile": first["tile"]})
    player.post(board + "undo/")
    player.post(board + "check/")
    player.post(board + "lift/", {"tile": first["tile"], "turn": 1})
    player.post(board + "hint/")
    player.post(board + "dismiss/")
    player.post(board + "restart/")
    lay(player, board, [first, *others])
    player.get(board + "progress.json", when="solved with a hint")
    player.post(board + "solution/")
    player.get(board + "solution/?step=1")


def outcomes(site):
    player, board = site.member, "/puzzles/901/"
    first, *others = solution_of(site, player, board)
    player.post(board + "lay/", first, when="htmx", headers=HTMX)
    lay(player, board, others)
    player.get(board + "progress.json", when="solved alone")
    board = "/puzzles/902/"
    player.post(board + "solution/")
    lay(player, board, solution_of(site, player, board))
    player.get(board + "progress.json", when="solved with the solution")


def pencil(site, player, board):
    """The marks, the trial and the timer. It ends on trial."""
    first, second, *_others = solution_of(site, player, board)
    here, there = _open_cells(player, board)
    player.post(board + "clock.json", {"sign": "shown"}, when="shown")
    player.post(board + "redo/", when="nothing to redo")
    player.post(board + "mark/", {"at": f"{here} {there}", "mark": "navy"})
    player.post(board + "mark/", {"at": here, "mark": "east_west"})
    player.post(board + "unmark/", {"at": there, "mark": "navy"})
    player.post(board + "undo/")
    player.post(board + "redo/")
    player.post(board + "try/")
    player.post(board + "unmark/", {"at": here})
    player.post(board + "back/")
    player.post(board + "try/")
    player.post(board + "lay/", first | {"pencil": "outline"})
    player.post(board + "keep/")
    player.get(board + "progress.json", when="marked")
    player.post(board + "lay/", second)
    player.post(board + "try/")
    site.facts.note("a board on trial", player.read(board + "progress.json")["is_on_trial"])
    player.post(board + "timer/", {"hide": 1})
    player.post(board + "timer/")
    player.post(board + "clock.json", {"sign": "still"}, when="still")
    player.post(board + "clock.json", {"sign": "hidden"}, when="hidden")


def _open_cells(player, board):
    """Two on which there is neither an island nor a clue."""
    clues = player.read(board + "challenge.json")["clues"]
    found = []
    for cell in (column + row for row in "12345" for column in "abcde"):
        if cell in clues["navy"] + clues["pirate"]:
            continue
        if player.send("POST", board + "mark/", {"at": cell, "mark": "no_ship"}).is_redirect:
            found.append(cell)
        if len(found) == 2:
            return found
    raise AssertionError("no cell takes a mark")


def proven_marks(player, board):
    for _press in range(20):
        player.post(board + "hint/")
        if player.read(board + "progress.json")["marks"]:
            break
    player.get(board + "progress.json", when="marked by a hint")
