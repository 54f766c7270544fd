"""How long a player waits at Armada's table on a slow link, and how much the table weighs."""

import sys
import tempfile
from random import Random
from statistics import median

from playwright.sync_api import sync_playwright

from cardgame.engine.pointing import card_name, path_of
from cardgame.engine.steps import Step
from tests import chromium
from tests.benchmarks.bench_site import Report
from tests.screenshots import post
from tests.support import running_site

LATENCY = 200
SLOW_LINK = {"offline": False, "latency": LATENCY, "downloadThroughput": -1, "uploadThroughput": -1}

# Two times from the press: to the frame that shows it, and to the end of any request that it made.
PRESS = """async (name) => {
    const start = performance.now();
    document.querySelector(`[data-point="${name}"]`).click();
    const isSent = game.matches(".unsettled");
    const settled = new Promise((done) => game.addEventListener("settled", done, { once: true }));
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const shown = performance.now() - start;
    if (isSent) await settled;
    return [shown, isSent ? performance.now() - start : null];
}"""


def weight(page, url):
    done = []
    page.on("requestfinished", lambda request: done.append(request))
    page.goto(url)
    page.wait_for_function("() => document.fonts.status === 'loaded'")
    sizes = [request.sizes() for request in done]
    return sum(one["responseBodySize"] + one["responseHeadersSize"] for one in sizes)


def presses(page, friend, url, random):
    """Play a match, and give the times of each of the page's presses."""
    while True:
        view, theirs = (one.request.get(url + "view.json").json() for one in (page, friend))
        if view["result"]:
            return
        if theirs["legal"]:
            post(friend, url + "step/", number=view["number"], step=random.choice(theirs["legal"]))
            continue
        page.locator(f'#game:not(.unsettled) #table[data-number="{view["number"]}"]').wait_for()
        step = Step.parse(random.choice(view["legal"]))
        for name in [*path_of(step), *map(card_name, step.payment)]:
            yield page.evaluate(PRESS, name)
        if page.locator("#button-confirm").count():
            yield page.evaluate(PRESS, "confirm")


def main():
    report = Report()
    with (
        tempfile.TemporaryDirectory() as data,
        running_site("--no-worker", CROSSFIRE_DATA=data, DATABASE_URL="") as site,
        sync_playwright() as playwright,
    ):
        browser = chromium.launch(playwright)
        page, friend, watcher = (browser.new_page(base_url=site.url) for _ in range(3))
        for one in (page, friend):
            one.goto("/cards/")
        url = post(page, "/cards/new/", opponent="friend").url
        post(friend, url + "join/")
        page.goto(url)
        page.context.new_cdp_session(page).send("Network.emulateNetworkConditions", SLOW_LINK)
        times = list(presses(page, friend, url, Random(1)))
        loaded = weight(watcher, url)
    choices = [shown for shown, answered in times if answered is None]
    steps = [(shown, answered) for shown, answered in times if answered is not None]
    trip = median(answered for _, answered in steps)
    print(f"{len(choices)} choices with no request, and {len(steps)} steps, each {trip:.0f} ms")
    report.figure("A choice is shown", median(choices) / trip, "of a step's round trip", 0.25)
    shown = median(shown for shown, _ in steps)
    report.figure("A step is shown", shown / trip, "of its round trip", 0.25)
    report.figure("A finished table with all that it loads", loaded / 1000, "KB", 150)
    sys.exit(not report.is_met)


if __name__ == "__main__":
    main()
