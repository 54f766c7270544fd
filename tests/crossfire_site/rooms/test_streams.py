import asyncio
import re
from types import SimpleNamespace

from crossfire_site.live import streams
from crossfire_site.live.hub import Hub


def test_gathered_changes_come_as_one_event_and_an_urgent_one_does_not_wait(monkeypatch):
    hub, heard = Hub(), []
    monkeypatch.setattr(hub, "_run", asyncio.Event().wait)  # it would read the database
    monkeypatch.setattr(streams, "hub", hub)

    async def view(scope, receive, send):
        response = streams.gathering_stream(urgent=("start", 2), gathered=("moves", 10))
        headers = [(name.encode(), value.encode()) for name, value in response.items()]
        await send({"type": "http.response.start", "headers": headers})
        await send({"type": "http.response.body", "body": response.content})

    async def send(message):
        heard.extend(map(int, re.findall(rb'"version": (\d+)', message.get("body", b""))))

    async def settle():
        for _ in range(10):
            await asyncio.sleep(0)

    async def listen():
        waited = asyncio.Event()
        patched = SimpleNamespace(**vars(asyncio) | {"sleep": lambda seconds: waited.wait()})
        monkeypatch.setattr(streams, "asyncio", patched)
        stream = asyncio.create_task(streams.Streams(view)({}, asyncio.Event().wait, send))
        await settle()
        for version in range(11, 41):
            hub.announce("moves", version)
            await settle()
        assert heard == [12]
        waited.set()
        await settle()
        assert heard == [12, 42]
        waited.clear()
        hub.announce("start", 3)
        await settle()
        assert heard == [12, 42, 43]
        stream.cancel()

    asyncio.run(listen())
