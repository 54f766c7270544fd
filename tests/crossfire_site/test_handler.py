"""How requests get from the event loop to threads."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from django.db import connection, transaction
from django.utils import translation

from crossfire_site.hosting import threads
from crossfire_site.hosting.models import Tally
from tests.support import eventually, post


def on_a_loop(coroutine):
    """In a thread of its own, since the browser tests hold this one's loop."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()


@pytest.mark.once
def test_no_job_waits_for_a_thread_and_spare_threads_end(monkeypatch):
    monkeypatch.setattr(threads, "IDLE_SECONDS", 0.05)
    pool, barrier = threads.ThreadPool(), threading.Barrier(100, timeout=30)

    def meet():
        barrier.wait()
        return threading.current_thread()

    async def rush():
        return await asyncio.gather(*(pool.run(meet) for _ in range(100)))

    used = on_a_loop(rush())
    eventually(lambda: not any(thread.is_alive() for thread in used))
    assert len(set(on_a_loop(rush()))) == 100


@pytest.mark.once
def test_a_thread_is_used_again_with_nothing_left_of_the_last_job():
    pool = threads.ThreadPool()

    def fail_in_french():
        translation.activate("fr")
        raise LookupError(threading.current_thread())

    async def two_jobs():
        with pytest.raises(LookupError) as failure:
            await pool.run(fail_in_french)
        assert await pool.run(threading.current_thread) is failure.value.args[0]
        assert await pool.run(translation.get_language) == "en"

    on_a_loop(two_jobs())


def test_requests_that_wait_for_a_lock_hold_up_no_reader(server):
    # On PostgreSQL each waiting request holds one of the process's ten connections.
    count = 50 if connection.vendor == "sqlite" else 8
    with httpx.Client(base_url=server, timeout=30) as client, ThreadPoolExecutor(count) as pool:
        client.get("/cards/")
        with transaction.atomic(), connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                cursor.execute(f"LOCK TABLE {Tally._meta.db_table} IN EXCLUSIVE MODE")
            writes = [pool.submit(post, client, "/cards/new/") for _ in range(count)]
            for url in ("/healthz", "/puzzles/1/", "/cards/", "/static/css/site.css") * 3:
                assert client.get(url).status_code == 200
            assert not any(write.done() for write in writes)
        assert {write.result().status_code for write in writes} == {302}
