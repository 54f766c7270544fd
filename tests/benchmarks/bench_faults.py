"""Clients play while processes are killed, and the database stalls and restarts.

Then all is checked: no step may be lost, no transaction deadlock, and nobody lose to the server.
Last, rooms and classes are crowded, and have two things done to them at once.
"""

import asyncio
import os
import sys
from collections import Counter
from functools import partial
from itertools import cycle

from tests.benchmarks.faults import tables
from tests.benchmarks.faults.clients import Run
from tests.benchmarks.faults.room_pairs import try_pairs
from tests.benchmarks.faults.room_rush import rush
from tests.benchmarks.faults.stalls import Brink
from tests.benchmarks.rig import on_both_databases, rig
from tests.support import PASSWORD

SIZES = {"--short": (400, 5, 40, 30), "--rooms": (400, 5, 200, 400), "": (10_000, 50, 200, 400)}
"""By flag: steps, faults, people in a full room, and pairs of things done at once."""

TABLES = (
    tables.rated,
    tables.with_a_sign_in,
    tables.with_a_sign_in,
    tables.with_a_deletion,
    tables.against_a_bot,
)


def kill(process):
    return partial(asyncio.to_thread, lambda: (process.kill(), process.start()))


def restart(cluster, mode):
    return partial(asyncio.to_thread, lambda: (cluster.stop(mode), cluster.start()))


def make_members(count):
    from django.contrib.auth.hashers import MD5PasswordHasher

    from crossfire_site.accounts.models import User

    hasher = MD5PasswordHasher()
    password = hasher.encode(PASSWORD, hasher.salt())
    made = [User.objects.create(username=f"member{n}", password=password) for n in range(count)]
    return (user.username for user in made)


async def disturb(run, faults):
    """Spread over the steps, so that each fault meets requests in flight."""
    for name, fault in cycle(faults):
        due = run.least_steps * (run.faults.total() + 1) / (run.least_faults + 1)
        await asyncio.sleep(0.5 + run.random.random())
        while run.steps < due and not run.is_enough:
            await asyncio.sleep(0.05)
        if run.problems or run.faults.total() >= run.least_faults:
            return
        await fault()
        run.faults[name] += 1


async def everything(run, names, servers, worker, cluster):
    brink = await Brink.of(run, names)
    await brink.show_that_both_can_be_lost()
    faults = [
        ("stall of 6 s", partial(brink.stall, 6)),
        ("web process killed", kill(servers[0])),
        ("stall of 14 s", partial(brink.stall, 14)),
        ("worker killed", kill(worker)),
    ]
    if cluster:
        faults += [
            ("PostgreSQL crashed", restart(cluster, "immediate")),
            ("web process killed", kill(servers[1])),
            ("PostgreSQL restarted", restart(cluster, "fast")),
        ]
    try:
        await asyncio.gather(disturb(run, faults), *(table(run, names) for table in TABLES))
    except TimeoutError:
        run.problems.append("a client waited for an event that never came")


def measure(database, least_steps, least_faults, racers, pairs):
    with rig(database) as site:
        from tests.benchmarks.faults.audit import problems_of

        os.environ["DJANGO_SETTINGS_MODULE"] = "tests.benchmarks.faults.settings"
        os.environ["CROSSFIRE_LIMITS"] += ",sign_in=999999/60,guests=off,rooms=off"
        servers = [site.serve("--no-worker") for _ in range(2 if site.cluster else 1)]
        worker = site.run("work", "bots")
        names = make_members(100 + least_steps // 30 + pairs)
        run = Run([server.port for server in servers], least_steps, least_faults)
        asyncio.run(everything(run, names, servers, worker, site.cluster))
        problems = Counter([*run.problems, *problems_of(run)])
        problems.update(rush(servers[0].port, racers))
        problems.update(try_pairs(servers[0].port, names, pairs, run.random))
        print(f"{pairs} pairs of things were done at once to rooms and classes.")
        print(f"On the way: {dict(run.events)}")
        print(f"{run.faults.total()} faults: {dict(run.faults)}")
        print(f"Requests that failed, and were sent again: {dict(run.failures)}")
        print(f"Problems: {dict(problems) or 'none'}", flush=True)
    sys.exit(bool(problems))


if __name__ == "__main__":
    on_both_databases(measure, *SIZES["".join(sys.argv[1:])])
