"""What merging or deleting a player with a long history does to a bystander's Armada match."""

import sys
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from tests.benchmarks.bench_crowd import IDLE_STEPS, step_times
from tests.benchmarks.bench_site import Report, Visitor
from tests.benchmarks.rig import TOKEN, member_headers, on_both_databases, rig
from tests.support import PASSWORD

SOLVES = 2500
MAX_IDLE_STEPS = 20


def give_history(player):
    """1,000 matches: most are against a bot, some against a person, and some are still in play."""
    from crossfire_site.accounts.models import Player
    from tests.veterans import give_matches, give_solves

    give_solves(player, SOLVES)
    give_matches(player, 600)
    give_matches(player, 300, opponent=Player.objects.create())
    give_matches(player, 100, is_over=False)


def measure(database):
    report = Report()
    with rig(database) as site, ThreadPoolExecutor(1) as pool:
        from crossfire_site.accounts.models import Player, User

        port = site.serve().port
        times = step_times([Visitor(port, member_headers(name)) for name in ("Ann", "Bob")])
        member = User.objects.create_user("Kit", password=PASSWORD)
        give_history(Player.objects.create(user=member))
        guest = Player.objects.create()
        give_history(guest)
        veteran = Visitor(port, {"Cookie": f"csrftoken={TOKEN}", "X-CSRFToken": TOKEN})

        def post(url, **data):
            answer = veteran.ask(url, data)
            assert answer.status == 302, url
            cookies = [one.split(";")[0] for one in answer.headers.get_all("Set-Cookie")]
            session = [one for one in cookies if one.startswith("crossfire_session")]
            veteran.headers["Cookie"] = "; ".join([*session, f"csrftoken={TOKEN}"])
            return answer.seconds

        post(f"/account/resume/{guest.resume_key}/", go=1)
        for name, url in [("Merging", "/account/sign-in/"), ("Deleting", "/account/delete/")]:
            idle, busy = [next(times) for _ in range(IDLE_STEPS)], []
            asked = pool.submit(post, url, username="Kit", password=PASSWORD)
            while not asked.done():
                busy.append(next(times))
            print(f"{name} took {asked.result():.1f} s.")
            print(f"Before it, the worst step was {max(idle) / median(idle):.1f} idle ones.")
            worst = max(busy) / median(idle)
            report.figure(f"The worst of {len(busy)} steps", worst, "idle ones", MAX_IDLE_STEPS)
            assert not Player.objects.filter(pk=guest.pk).exists()
        assert not User.objects.filter(pk=member.pk).exists()
    sys.exit(not report.is_met)


if __name__ == "__main__":
    on_both_databases(measure)
