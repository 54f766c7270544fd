"""A member's routes."""

from tests.promise.legs.armada import Match
from tests.support import PASSWORD

PASSWORDS = {"password1": PASSWORD, "password2": PASSWORD}


def first_admin(site):
    member = site.member
    member.go(site.admin_link, {"username": "Admin", "email": "admin@example.org"} | PASSWORDS)
    for page in ("/", "/admin/", "/account/", "/players/Admin/"):
        member.get(page)
    guest = site.visitor()
    for language in ("fr", "en"):
        guest.post("/account/language/", {"language": language})
        is_spoken = f'lang="{language}"' in guest.get("/").text[:200]
        site.facts.note(f"the language {language}", is_spoken)
    guest.get("/account/export.json", when="a guest")
    guest.go("/account/delete/", {"password": PASSWORD}, when="a guest")
    guest.post("/cards/new/", when="a wrong token", headers={"X-CSRFToken": "wrong"})
    guest.get("/nowhere/")


def held_form(site):
    browser = {"Accept": "text/html"}
    site.visitor().post("/account/delete/", when="a guest's browser", headers=browser)


def rated_match_and_deletion(site):
    rival = site.visitor()
    rival.send("POST", "/account/sign-up/", {"username": "Rival"} | PASSWORDS)
    rival.get("/account/export.json", when="a new member")
    table = site.member.go("/cards/new/", {"opponent": "friend", "time": "3d", "rated": "on"})
    site.visitor().post(table + "join/", when="a guest, in a rated match")
    match = Match(table, site.member, rival).open()
    rival.post(match.url + "resign/")
    rival.post("/account/delete/", {"password": PASSWORD})
    site.member.get("/players/Rival/", when="deleted")


def export(site):
    site.member.get("/account/export.json")
