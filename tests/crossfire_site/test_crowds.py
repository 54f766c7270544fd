import asyncio

from crossfire_site.hosting import crowds


def started_after(requests, seconds=0.0):
    """The places in the list of those that have begun, while none has finished."""

    async def run():
        lines, started = crowds.Crowds(), []

        def start(number):
            started.append(number)
            return asyncio.get_running_loop().create_future()

        waiting = [
            asyncio.create_task(lines.in_turn(request, lambda number=number: start(number)))
            for number, request in enumerate(requests)
        ]
        await asyncio.sleep(0)
        while seconds and len(started) < len(waiting):
            await asyncio.sleep(seconds)
        return started

    return asyncio.run(run())


def test_a_rooms_crowd_takes_turns_and_holds_up_no_other_room_or_match():
    requests = ["POST /rooms/full/boards/1/lay/"] * 6 + ["GET /rooms/other/"]
    assert started_after(requests + ["POST /cards/abc/step/"] * 5) == [0, 1, 2, 3, *range(6, 12)]


def test_slow_requests_let_the_next_begin_in_order(monkeypatch):
    monkeypatch.setattr(crowds, "TURN_SECONDS", 0.01)
    assert started_after(["GET /cards/abc/"] * 10, seconds=0.01) == list(range(10))
