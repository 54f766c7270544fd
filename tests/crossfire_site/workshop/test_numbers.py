"""A number in a box never comes to mean another challenge."""

from django.test import Client

from crossfire_site.workshop.models import OwnChallenge
from tests.boxes import HARDER, campaign, entered, run_searches
from tests.support import PASSWORD

CLASSIC = "/box/sets/classic/"


def enter_on_classic(client, *boards):
    for board in boards:
        client.post(CLASSIC + "editor/", entered(campaign(board), title=str(board)))


def numbers():
    return dict(OwnChallenge.objects.exclude(box=None).values_list("title", "number"))


def delete(client, title):
    row = OwnChallenge.objects.get(title=title)
    client.post(f"{CLASSIC}clear/?challenges={row.key}", {"newest": row.pk})


def sign_in(client):
    client.post("/account/sign-in/", {"username": "Morgan", "password": PASSWORD})


def test_the_highest_number_is_not_given_again(owner):
    owner.delete(owner.enter())
    second = owner.enter(HARDER)
    assert second.number == 2
    owner.delete(second)
    owner.do("search/", count=2, level="starter")
    run_searches()
    assert [row.number for row in OwnChallenge.objects.all()] == [3, 4]


def test_nor_is_one_that_an_admin_deleted(owner, admin_client):
    admin_client.post(f"/admin/workshop/ownchallenge/{owner.enter().pk}/delete/", {"post": "yes"})
    assert owner.enter(HARDER).number == 2


def test_a_guests_own_set_keeps_its_numbers_through_a_sign_in(owner, member):
    owner.enter(title="kept")
    owner.delete(owner.enter(HARDER))
    sign_in(owner.client)
    owner.enter(HARDER, title="new")
    assert numbers() == {"kept": 1, "new": 3}


def test_a_merge_renumbers_only_what_clashes_and_to_numbers_that_neither_has_used(
    site, member_client
):
    guest = Client()
    enter_on_classic(member_client, 1, 2)
    enter_on_classic(guest, 11, 12, 13, 14)
    delete(member_client, "2")
    delete(guest, "14")
    sign_in(guest)
    enter_on_classic(guest, 20)
    assert numbers() == {"1": 1, "13": 3, "11": 5, "12": 6, "20": 7}
