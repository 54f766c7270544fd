"""A class in real browsers: a teacher at a desk, a shared tablet, and a pupil at home."""

from time import sleep

import pytest
from playwright.sync_api import expect

from crossfire_site.rooms.models import Pupil, Tablet
from puzzles.models import Challenge
from tests.browser import hands
from tests.classes import School

pytestmark = [pytest.mark.browser, pytest.mark.once]


def solve(page, number):
    challenge = Challenge.objects.get(number=number)
    for laid in challenge.solution:
        hands.lay(page, challenge.puzzle.tileset, laid, finger=True)
    expect(page.locator("#puzzle")).to_have_attribute("data-verdict", "solved")


def open_work(page, title):
    page.locator("#to-do").get_by_role("link", name=title).tap()
    page.wait_for_url("**/boards/*/")


def tap(tablet, name):
    tablet.get_by_role("button", name=name).tap()
    expect(tablet.get_by_role("heading", name=f"Hello, {name}")).to_be_visible()


def next_pupil(tablet, name):
    tablet.get_by_role("button", name="Next pupil").tap()
    tap(tablet, name)


def test_three_pupils_share_a_tablet_and_one_goes_on_at_home(visitor):
    desk, tablet, home = visitor(), visitor(phone=True), visitor(phone=True)
    desk.goto("/")
    desk.get_by_role("link", name="Make a class").click()
    desk.get_by_label("Name of the class").fill("4B")
    desk.get_by_label("The pupils’ names").fill("Ann\nBob\nZoë")
    desk.get_by_role("button", name="Make the class").click()
    for title, numbers in [("Week 1", "901"), ("Week 2", "902-903")]:
        desk.get_by_role("link", name="Set homework").click()
        desk.get_by_label("Or these numbers").fill(numbers)
        desk.get_by_label("Name of the room").fill(title)
        desk.get_by_role("button", name="Set the homework").click()
        desk.get_by_role("link", name="Back to the class").click()
    desk.get_by_text("Classroom tablets").click()
    desk.get_by_role("button", name="Add tablets").click()

    tablet.goto("/")
    tablet.get_by_label("Type the code").fill(desk.locator("#tablet-code").inner_text())
    tablet.keyboard.press("Enter")
    tablet.get_by_role("button", name="Make this a class tablet").tap()
    tap(tablet, "Ann")
    open_work(tablet, "Week 1")
    solve(tablet, 901)
    next_pupil(tablet, "Bob")
    open_work(tablet, "Week 1")
    tablet.get_by_role("button", name="Hint", exact=True).tap()
    hands.settled(tablet)
    next_pupil(tablet, "Zoë")
    open_work(tablet, "Week 2")
    solve(tablet, 902)

    home.goto("/classes/")
    home.get_by_label("Type the code on your card").fill(Pupil.objects.get(name="Zoë").code.lower())
    home.keyboard.press("Enter")
    open_work(home, "Week 2")
    solve(home, 903)

    desk.get_by_role("link", name="Report").click()
    expect(desk.locator(".pieces tbody td")).to_contain_text(
        ["1/1", "Not opened", "1 hint", "Not opened", "Not opened", "2/2"]
    )


@pytest.fixture
def tablet_of(visitor):
    def marked(school, name):
        page = visitor(phone=True)
        page.clock.install()
        page.goto(school.tablet_link())
        page.get_by_role("button", name="Make this a class tablet").tap()
        tap(page, name)
        return page

    return marked


def test_a_tablet_goes_back_to_the_names_when_it_is_left_alone(tablet_of):
    tablet = tablet_of(School("Ann"), "Ann")
    tablet.goto("/puzzles/1/")
    tablet.mouse.wheel(0, 2000)
    expect(tablet.get_by_role("button", name="Next pupil")).to_be_in_viewport()
    tablet.clock.fast_forward("04:40")
    expect(tablet.get_by_text("Still there?")).to_be_visible()
    tablet.clock.fast_forward("00:30")
    expect(tablet.get_by_role("heading", name="Tap your name")).to_be_visible()


def test_a_tablet_that_is_unmarked_from_afar_shows_no_name(tablet_of):
    school = School("Ann")
    tablet = tablet_of(school, "Ann")
    school.do(f"tablets/{Tablet.objects.get().pk}/unmark/")
    expect(tablet.get_by_label("Type the code on your card")).to_be_visible()
    expect(tablet.get_by_text("Ann")).to_have_count(0)


def test_so_does_one_that_is_unmarked_before_its_stream_opens(tablet_of):
    school = School("Ann")
    tablet = tablet_of(school, "Ann")
    tablet.route("**/classes/events", lambda route: None)  # held until it is unrouted
    with tablet.expect_request("**/classes/events"):
        tablet.reload()
    school.do(f"tablets/{Tablet.objects.get().pk}/unmark/")
    tablet.unroute_all()
    expect(tablet.get_by_label("Type the code on your card")).to_be_visible()


def test_news_that_comes_during_a_tap_does_not_cut_it_short(tablet_of):
    tablet = tablet_of(School("Ann", "Bob"), "Ann")
    calls = []
    tablet.route("**/classes/call.json", lambda route: calls.append(route))
    with tablet.expect_request("**/classes/call.json"):
        tablet.get_by_role("button", name="Next pupil").tap()

    def answer_the_call_first(tapped):
        for call in calls:
            call.fulfill(json={"sitting": "", "is_pupil": False, "is_tablet": True, "go": ""})
        sleep(0.5)
        tablet.unroute("**/classes/call.json")
        tapped.continue_()

    tablet.route("**/classes/tap/", answer_the_call_first)
    tap(tablet, "Bob")


def test_pupils_are_taken_to_a_round_and_to_a_race_from_wherever_they_are(page_of):
    school = School("Ann", "Bob")
    ann, bob = page_of(school["Ann"], phone=True), page_of(school["Bob"])
    ann.goto("/classes/")
    bob.goto("/puzzles/1/")
    tournament = school.set("tournament")
    expect(ann.locator("#live")).to_contain_text("Tournament")
    table = tournament.start().match_of("Ann").get_absolute_url()
    for page in (ann, bob):
        page.wait_for_url("**" + table)
    race = school.set("race")
    race.do("start/")
    for page in (ann, bob):
        page.wait_for_url(f"**{race.url}boards/1/")
