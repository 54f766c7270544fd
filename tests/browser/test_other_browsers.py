"""Both games and every page in Firefox and in WebKit, which is every browser on an iPhone."""

from random import Random

import pytest
from selenium.webdriver import ActionChains
from selenium.webdriver.support.wait import WebDriverWait

from cardgame.engine.cards import BATTLE
from cardgame.engine.pointing import card_name, path_of
from cardgame.engine.steps import Step
from puzzles.engine.notation import read_laid
from puzzles.models import Attempt, Challenge
from tests import pages, webdrivers
from tests.armada import CARDS, Game, dealt
from tests.browser.looking import ARE_BOARDS_KEPT, FIND_FAULTS, MEASURE_TABLE, session_cookie
from tests.browser.network import CUT, UP, network_to
from tests.support import eventually

pytestmark = [pytest.mark.other_browsers, pytest.mark.once]

PHONE, DESK = (390, 844), (1280, 800)


class Window:
    def __init__(self, driver, server):
        self.driver, self.server = driver, server

    def become(self, client):
        self.go("/healthz")  # a cookie is set for the site that is open
        self.driver.delete_all_cookies()
        self.driver.add_cookie(session_cookie(client))

    def go(self, url):
        """WebKit's driver may return before the page has loaded, so this sees to it."""
        self.run("window.isLeft = true")
        self.driver.get(self.server + url)
        self.wait_for("return !window.isLeft && document.readyState === 'complete'")

    def run(self, script, *args):
        return self.driver.execute_script(script, *args)

    def wait_for(self, script, *args):
        wait = WebDriverWait(self.driver, 15, poll_frequency=0.03)
        return wait.until(lambda _: self.run(script, *args), f"{script} {args}")

    def find(self, selector):
        return self.wait_for("return document.querySelector(arguments[0])", selector)

    def settle(self):
        self.find("#game:not(.unsettled)")

    def resize(self, size):
        webdrivers.set_viewport(self.driver, *size)
        self.wait_for("return innerWidth === arguments[0]", size[0])

    def faults(self):
        return self.run(f"return document.fonts.ready.then(\n{FIND_FAULTS})")

    def drag(self, element, x, y):
        """To a point of the board, in cells."""
        script = """const [x, y] = arguments;
            const point = new DOMPoint(x * 100, y * 100).matrixTransform(board.getScreenCTM());
            return [point.x, point.y].map(Math.round);"""
        actions = ActionChains(self.driver, duration=0).click_and_hold(element)
        actions.move_by_offset(0, -20)
        actions.w3c_actions.pointer_action.move_to_location(*self.run(script, x, y))
        actions.release().perform()


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def driver(request):
    with getattr(webdrivers, request.param)() as started:
        yield started


@pytest.fixture
def window(driver, server):
    yield Window(driver, server)
    driver.get("about:blank")  # or the page would go on asking, while the database is emptied


def lay(window, challenge, placement):
    for laid in map(read_laid, placement):
        for _ in range(laid.turn):
            window.find(f'.turn-tile[data-tile="{laid.tile}"]').click()
        shape = challenge.puzzle.tileset.by_id[laid.tile].shapes[laid.turn]
        x, y = laid.at.column + shape.width / 2, laid.at.row + shape.height / 2
        window.drag(window.find(f'.slot[data-tile="{laid.tile}"]'), x, y)


def test_a_challenge_is_begun_online_and_opened_and_solved_with_no_network(window, member_client):
    challenge = Challenge.objects.get(number=30)
    with network_to(window.server) as network:
        window.server = network.url  # whose service worker no other test meets
        window.become(member_client)
        window.resize(PHONE)
        window.go(challenge.get_absolute_url())
        lay(window, challenge, challenge.solution[:2])
        window.settle()
        eventually(lambda: window.run(f"return (\n{ARE_BOARDS_KEPT})()"))
        network.state = CUT
        window.go(challenge.get_absolute_url())
        window.find("html[data-kept] .piece.laid")
        lay(window, challenge, challenge.solution[2:])
        assert "Solved!" in window.find("#news .success").text
        assert window.faults() == []
        network.state = UP
        window.run("dispatchEvent(new Event('online'))")
        window.find("#next")
        assert window.faults() == []
    assert Attempt.objects.get().outcome_name == "unaided"


def test_the_largest_board_and_its_tiles_fit_a_phone_either_way_up(window):
    window.go("/puzzles/201/")
    for size in (PHONE, PHONE[::-1]):
        window.resize(size)
        table = window.run(f"return (\n{MEASURE_TABLE})()")
        assert table["faults"] == []
        assert table["scale"] >= 0.5


def test_a_match_is_played_to_the_battle(window):
    ids, random = list(CARDS), Random(3)
    game = Game(dealt(south=ids[:4], north=ids[4:8], pile=[*ids[8:20], BATTLE]))
    window.become(game.south)
    window.resize(PHONE)
    window.go(game.url)
    window.run("window.neverReloaded = true")
    while to_move := game.match.to_move:
        view = game.view(getattr(game, to_move))
        step = Step.parse(random.choice(view["legal"]))
        if to_move == "north":
            game.step(game.north, str(step))
            continue
        window.find(f'#table[data-number="{view["number"]}"]')
        confirms = step.payment or (step.card and step.target in view["fleets"][0])
        for name in [*path_of(step), *map(card_name, step.payment), *["confirm"] * bool(confirms)]:
            window.find(f'[data-point="{name}"]').click()
            window.settle()
        assert game.match.steps.last().text == str(step)
        assert window.faults() == []
    assert window.find("#battle #result").get_property("textContent")
    assert window.run("return window.neverReloaded")


def test_every_page_is_laid_out_soundly_on_a_phone_and_a_desk(
    window, client, member, member_client
):
    found, sizes = [], [PHONE, DESK]
    window.resize(sizes[0])
    for who, urls in [(client, pages.visit_all(client)), (member_client, pages.of_member(member))]:
        window.become(who)
        for url in urls:
            window.go(url)
            window.find("html.js")  # its scripts have run
            found += [f"{url} at {sizes[0]}: {fault}" for fault in window.faults()]
            sizes.reverse()  # the next page opens at the size at which this one is left
            window.resize(sizes[0])
            found += [f"{url} at {sizes[0]}: {fault}" for fault in window.faults()]
    assert not found, "\n".join(found)
