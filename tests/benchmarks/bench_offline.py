"""How soon the ships fire on a slow link, and how much a board and all that is kept weigh."""

import sys
import tempfile
from statistics import median

from playwright.sync_api import sync_playwright

from puzzles import builtin
from puzzles.engine import notation
from puzzles.engine.solver import solve
from tests import chromium
from tests.benchmarks.bench_site import Report
from tests.benchmarks.bench_table import SLOW_LINK, weight
from tests.browser import hands
from tests.support import running_site

BOARDS = range(1, 10)

# From letting go of the last tile: to the first frame of the broadside, and to the server's answer.
WATCH = """() => {
    const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    window.times = new Promise((done) => addEventListener("pointerup", async ({ timeStamp }) => {
        const answer = new Promise((go) => game.addEventListener("htmx:afterSwap", go));
        do await frame(); while (!game.matches(".firing"));
        const fired = performance.now() - timeStamp;
        await answer;
        done([fired, performance.now() - timeStamp]);
    }, { once: true, capture: true }));
}"""
KEPT_FILES = """async () => {
    const cache = await caches.open((await caches.keys())[0]);
    return (await cache.keys()).map(({ url }) => url);
}"""


def last_tile(page, number):
    page.goto(f"/puzzles/{number}/")
    data = page.request.get(f"/puzzles/{number}/challenge.json").json()
    puzzle = notation.read_challenge(data, builtin.tilesets())
    *others, last = notation.write_placement(solve(puzzle)[0])
    for laid in others:
        hands.lay(page, puzzle.tileset, laid)
    hands.turn_to(page, last)
    hands.settled(page)
    page.evaluate(WATCH)
    hands.lay(page, puzzle.tileset, last)
    return page.evaluate("times")


def kept_weight(page):
    hands.boards_kept(page)
    urls = [*page.evaluate(KEPT_FILES), "/puzzles/kept.json", "/service-worker.js"]
    return sum(int(page.request.get(url).headers["content-length"]) for url in urls)


def main():
    report = Report()
    with (
        tempfile.TemporaryDirectory() as data,
        running_site("--no-worker", CROSSFIRE_DATA=data, DATABASE_URL="") as site,
        sync_playwright() as playwright,
    ):
        page = chromium.launch(playwright).new_page(base_url=site.url)
        first_visit = weight(page, "/puzzles/30/")
        page.context.new_cdp_session(page).send("Network.emulateNetworkConditions", SLOW_LINK)
        fired, trips = zip(*(last_tile(page, number) for number in BOARDS), strict=True)
        kept = kept_weight(page)
    print(f"{len(trips)} solves, each answered in {median(trips):.0f} ms")
    report.figure("The ships fire", median(fired) / median(trips), "of a round trip", 0.25)
    report.figure("A first visit's board with all that it loads", first_visit / 1000, "KB", 150)
    report.figure("All that is kept, compressed", kept / 1000, "KB", 1000)
    sys.exit(not report.is_met)


if __name__ == "__main__":
    main()
