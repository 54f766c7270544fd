"""A class's list, its teachers, its cards and its tablets."""

from datetime import timedelta

import pytest
from django.apps import apps
from django.test import Client
from django.utils import timezone

from cardgame.models import Match
from crossfire_site.accounts.models import Player
from crossfire_site.core.http import Refusal
from crossfire_site.profiles.tasks import tidy
from crossfire_site.rooms.models import Classroom, Place, Room, Tablet
from puzzles.models import Attempt, Challenge, Progress
from puzzles.selectors.challenges import playable_challenge
from puzzles.services.changing import act
from puzzles.services.progress import restart
from tests import members
from tests.armada import JSON
from tests.classes import School, with_work
from tests.rooms import Class
from tests.support import PASSWORD, has_word

pytestmark = pytest.mark.usefixtures("site")


def greeted(client):
    """The pupil whom this device is, or nothing."""
    pupil = client.get("/classes/").context.get("pupil")
    return pupil.name if pupil else ""


def test_a_list_makes_a_class_once_and_only_its_teachers_read_it():
    school = School("Zoë", "Éva", "Ann")
    assert School("Zoë", "Éva", "Ann", teacher=school.teacher).url == school.url
    pupils = school.json()["pupils"]
    assert [one["name"] for one in pupils] == ["Ann", "Éva", "Zoë"]
    assert len({one["code"] for one in pupils}) == 3
    for other in (Client(), school["Ann"], school.tablet()):
        for page in ("", "class.json", "report.csv", "cards/", "export.json"):
            answer = other.get(school.url + page)
            assert (answer.status_code, "Zoë" in answer.text) == (403, False)


def test_two_pupils_with_one_name_get_a_question_and_nothing_is_lost(client):
    answer = client.post("/classes/new/", {"title": "4B", "names": "Léa\nBob\nléa"})
    assert answer.status_code == 409
    assert "Are there two pupils called léa?" in answer.text
    assert "Léa\nBob\nléa" in answer.text
    assert not Player.objects.exists()


def test_a_guest_keeps_their_class_on_signing_up():
    school = School("Ann")
    work = school.set().start()
    assert "Create an account" in school.teacher.get(school.url).text
    members.sign_up(school.teacher, guest="mine")
    elsewhere = Client()
    members.sign_in(elsewhere, "Kit")
    assert elsewhere.get(school.url + "class.json").json()["rooms"] == [work.url]
    assert work.do("finish/", elsewhere).status_code == 302


def test_a_card_makes_the_device_that_pupil_whoever_it_was(member_client):
    school = School("Ann", "Bob", teacher=member_client)
    code = school.pupil("Ann").code
    member_client.post("/classes/enter/", {"code": f" {code[:4].lower()}-{code[4:]}"})
    assert greeted(member_client) == "Ann"
    assert member_client.get(school.url + "class.json").status_code == 403
    members.lay(member_client, 1, 2)
    assert greeted(school.enter("Bob", member_client)) == "Bob"
    assert members.progress(member_client, 1)["placement"] == []
    assert len(members.progress(school["Ann"], 1)["placement"]) == 2
    member_client.post("/classes/leave/")
    assert greeted(member_client) == ""
    assert member_client.get(school.url + "class.json").status_code == 403


def test_a_guest_teacher_who_tries_a_card_neither_loses_the_class_nor_leaves_it_to_the_pupil():
    school = School("Ann")
    card = {"code": school.pupil("Ann").code}
    answer = school.teacher.post("/classes/enter/", card, headers={"Accept": "text/html"})
    assert (answer.status_code, school.json()["title"]) == (409, "4B")
    school.enter("Ann", school.teacher).post("/classes/leave/")  # as a program may
    assert not school.teacher.get("/classes/").context["earlier_guests"]


def test_a_guest_whose_device_a_pupil_takes_finds_the_way_back(client):
    members.lay(client, 1, 2)
    School("Ann").enter("Ann", client).post("/classes/leave/")
    [guest] = client.get("/classes/").context["earlier_guests"]
    assert Client().post(f"/account/earlier/{guest.pk}/").status_code == 404
    client.post(f"/account/earlier/{guest.pk}/")
    assert len(members.progress(client, 1)["placement"]) == 2


def test_a_cards_link_or_its_code_in_any_box_asks_first(client):
    school = School("Ann")
    page = client.get("/rooms/", {"code": school.pupil("Ann").code}, follow=True)
    assert "That is me" in page.text
    assert greeted(client) == ""


def test_a_replaced_card_stops_working_wherever_it_was_used():
    school = School("Ann")
    old, finder = school.pupil("Ann").code, school["Ann"]
    members.lay(finder, 1, 2)
    school.do(school.page_of("Ann") + "new-card/")
    assert greeted(finder) == ""
    assert members.progress(finder, 1)["placement"] == []
    assert finder.post("/classes/enter/", {"code": old}).status_code == 404
    assert len(members.progress(school.enter("Ann", Client()), 1)["placement"]) == 2


def test_guessing_cards_is_throttled_but_does_not_lock_the_school_out(settings):
    settings.LIMITS = {"codes": (2, 600)}
    school = School("Ann")
    right = {"code": school.pupil("Ann").code}
    for address, status in [("10.0.0.9", 429), ("127.0.0.1", 302)]:
        client = Client(REMOTE_ADDR=address)
        guesses = [client.post("/classes/enter/", {"code": "X"}).status_code for _ in range(3)]
        assert guesses == [404, 404, 429]
        assert client.post("/classes/enter/", right).status_code == status


def test_no_sign_in_or_link_takes_a_pupils_work(member):
    school, guest = School("Ann"), Client()
    members.lay(school["Ann"], 1, 2)
    members.lay(guest, 2, 1)
    key = school.pupil("Ann").player.resume_key
    assert key not in school["Ann"].get("/account/").text
    assert guest.post(f"/account/resume/{key}/").status_code == 404
    school["Ann"].post(guest.get("/account/").context["resume_link"])
    assert members.progress(school["Ann"], 1)["placement"] == []
    device = school.enter("Ann", Client())
    members.sign_in(device)
    assert members.progress(device, 1)["placement"] == []
    device.post("/account/sign-out/")
    assert greeted(device) == ""
    assert len(school.pupil("Ann").player.progress_set.get().placement) == 2


def test_a_pupil_plays_classmates_and_bots_but_no_stranger():
    school, stranger = School("Ann", "Bob"), Client()
    ann, elsewhere = school["Ann"], School("Cy")["Cy"]
    seat = stranger.post("/cards/new/", {"opponent": "anyone"}).url
    invitation = ann.post("/cards/new/", {"opponent": "friend"}).url
    refused = [
        ann.post("/cards/new/", {"opponent": "anyone"}, headers=JSON),
        ann.post(seat + "join/", headers=JSON),
        stranger.post(invitation + "join/", headers=JSON),
        elsewhere.post(invitation + "join/", headers=JSON),
        Class("swiss").do("join/", ann, name="Ann"),
    ]
    assert {answer.json()["code"] for answer in refused} == {"classmates_only"}
    assert school["Bob"].post(invitation + "join/").status_code == 302
    assert ann.post("/cards/new/", {"opponent": "cadet"}).status_code == 302
    Class("swiss", organiser=school.teacher).join("Ann", ann)
    assert not has_word(stranger.get(invitation).text + stranger.get("/cards/").text, "Ann")


def test_only_a_marked_tablet_shows_the_names_and_takes_a_tap(client):
    school, other = School("Ann", "Bob"), School("Cy")
    tablet = school.tablet()
    assert "Bob" in tablet.get("/", follow=True).text
    for device in (client, school["Ann"]):
        assert not has_word(device.get("/classes/names/", follow=True).text, "Bob")
        assert school.tap("Bob", device).status_code == 403
    other.tap("Cy", tablet)
    assert greeted(tablet) == ""
    school.tap("Bob", tablet)
    assert greeted(tablet) == "Bob"
    assert "Next pupil" in tablet.get("/puzzles/1/").text


def test_marking_a_device_signs_its_teacher_out_but_loses_no_guests_class(member_client):
    school = School("Ann", teacher=member_client)
    member_client.post(school.tablet_link())
    assert member_client.get(school.url).status_code == 403
    guests = School("Bob")
    assert guests.teacher.post(guests.tablet_link()).status_code == 409
    assert guests.json()["pupils"]


def test_an_unmarked_tablet_is_nobody_and_its_code_is_spent():
    school = School("Ann", "Bob")
    link, tablet = school.tablet_link(), school.tablet()
    school.tap("Ann", tablet)
    school.do(f"tablets/{Tablet.objects.get().pk}/unmark/")
    page = tablet.get("/classes/").text
    assert not has_word(page, "Ann")
    assert not has_word(page, "Bob")
    assert tablet.post(link).status_code == 404


@pytest.mark.parametrize(("minutes", "who"), [(4, "Ann"), (7, "")])
def test_a_tablet_that_was_left_asleep_wakes_as_nobody(wait, minutes, who):
    school = School("Ann")
    school.tap("Ann", tablet := school.tablet())
    wait(60 * minutes)
    assert tablet.get("/classes/call.json").json()["is_pupil"] == bool(who)


def test_a_tablet_code_runs_out(wait):
    link = School("Ann").tablet_link()
    wait(31 * 60)
    assert Client().post(link).status_code == 404


def test_a_second_teacher_runs_it_all_and_keeps_it_when_the_first_goes(member_client):
    school, second = School("Ann", teacher=member_client), Client()
    work = school.set().start()
    link = f"{school.url}teach/{school.row.teacher_key}/"
    assert second.get(link).status_code == 200
    assert [second.post(link).status_code for _ in range(2)] == [302, 302]
    assert Client().post(link).status_code == 404
    member_client.post("/account/delete/", {"password": PASSWORD})
    assert work.do("finish/", second).status_code == 302
    last = school.row.teachers.get()
    assert school.do(f"teachers/{last.pk}/remove/", second).json()["code"] == "last_teacher"


def test_a_removed_teacher_runs_nothing_that_they_set():
    school, second = School("Ann"), Client()
    work, first = school.set(), school.row.teachers.get()
    second.post(f"{school.url}teach/{school.row.teacher_key}/")
    school.do(f"teachers/{first.pk}/remove/", second)
    assert work.do("start/").status_code == 403
    assert work.do(f"organise/{work.room.organiser_key}/").status_code == 404


def test_a_new_pupil_gets_the_open_work_that_was_set_for_all():
    school = School("Ann", "Bob")
    for_all, for_ann = school.set().start(), school.set(pupils=school.pupil("Ann").pk).start()
    (closed := school.set().start()).do("finish/")
    assert school.do("pupils/", names="Cy\nbob").status_code == 409
    school.do("pupils/", names="Cy")
    assert [list(work.points()) for work in (for_all, for_ann, closed)] == [
        *(["Ann", "Bob", "Cy"], ["Ann"], ["Ann", "Bob"])
    ]


def test_a_new_name_reaches_the_rooms_and_their_tables():
    school = School("Ann", "Bob")
    work = school.set("swiss").start()
    assert school.do(school.page_of("Ann") + "rename/", name="BOB").status_code == 409
    school.do(school.page_of("Ann") + "rename/", name="Anna")
    assert sorted(work.points()) == sorted(Match.objects.get().seat_names) == ["Anna", "Bob"]


def stored_text():
    return " ".join(str(list(model.objects.values())) for model in apps.get_models())


def test_removing_a_pupil_erases_their_name_and_work():
    school = School("Wilhelmina", "Bob")
    school.set().start().lay("Wilhelmina")
    members.lay(school["Wilhelmina"], 2, 1)
    tournament = school.set("swiss").start()
    device = school["Wilhelmina"]
    school.do(school.page_of("Wilhelmina") + "remove/")
    assert "Wilhelmina" not in stored_text()
    assert not Progress.objects.exists()
    assert not Attempt.objects.exists()
    assert greeted(device) == ""
    assert tournament.points() == {"Bob": 1}


@pytest.mark.parametrize("how", ["class", "account"])
def test_deleting_leaves_nothing_of_a_class(member_client, how):
    school = with_work(member_client)
    school.tablet()
    if how == "class":
        school.do("delete/")
    else:
        member_client.post("/account/delete/", {"password": PASSWORD})
    for model in (Classroom, Room, Place, Tablet, Progress, Attempt, Match):
        assert not model.objects.exists()
    assert not Player.objects.filter(user=None).exists()


@pytest.mark.parametrize("page", ["class", "room", "pupil"])
def test_a_class_stays_whole_until_400_days_after_anyone_opened_it(wait, page):
    school = School("Ann", "Bob")
    work, ann = school.set().start(), school["Ann"]
    wait(timedelta(300).total_seconds())
    visits = {
        "class": lambda: school.teacher.get(school.url),
        "room": lambda: school.teacher.get(work.url + "results.csv"),
        "pupil": lambda: ann.get("/classes/"),
    }
    visits[page]()
    assert school.row.kept_until == timezone.now() + timedelta(400)
    players = Player.objects.count()
    wait(timedelta(399).total_seconds())
    tidy.call()
    assert (Room.objects.count(), Player.objects.count()) == (1, players)
    wait(timedelta(2).total_seconds())
    tidy.call()
    assert not Classroom.objects.exists()
    assert not Place.objects.exists()


def test_a_move_of_a_pupil_who_has_just_been_removed_is_refused():
    school = School("Ann")
    player, board = school.pupil("Ann").player, playable_challenge(Challenge.objects.get(number=1))
    school.do(school.page_of("Ann") + "remove/")
    with pytest.raises(Refusal, match="been removed"):
        act(player, board, restart)
