import re
from smtplib import SMTPRecipientsRefused, SMTPServerDisconnected

import pytest
from django.core.mail import EmailMessage
from django.test import Client

from cardgame.engine.cards import BATTLE
from cardgame.services.clocks.sweep import sweep
from crossfire_site.accounts.presenters import reset_path
from crossfire_site.hosting.mail import RETRY_SECONDS, send_due
from crossfire_site.hosting.models import QueuedMail
from tests.armada import Game, dealt, set_position
from tests.members import NEW_PASSWORD
from tests.support import PASSWORD


@pytest.fixture
def game(wait, member_client, mailoutbox):
    """It is the turn of a member who wants mail, and none has been sent yet."""
    member_client.post("/account/turn-mail/", {"wanted": "yes"})
    return Game(host=member_client, time="1d").seat_south(member_client).open()


@pytest.fixture
def refuse(monkeypatch):
    """Has the next tries fail with these errors, and gives the list of those still to come."""
    errors, send = [], EmailMessage.send

    def send_or_fail(mail):
        if errors:
            raise errors.pop(0)
        return send(mail)

    monkeypatch.setattr(EmailMessage, "send", send_or_fail)
    return lambda *more: errors.extend(more) or errors


@pytest.mark.parametrize(
    ("ending", "words"),
    [
        ("resignation", "Opponent resigned, so you win."),
        ("flag", "You ran out of time."),
        ("battle", "You win, 1–0."),
    ],
)
def test_the_end_of_a_match_of_days_is_mailed_once(game, wait, mailoutbox, ending, words):
    if ending == "resignation":
        game.north.post(game.url + "resign/")
    elif ending == "flag":
        wait(86_401)
        sweep()
    else:
        set_position(game.code, dealt(fleets=({"c1": "S02"}, {}), pile=[BATTLE]))
        game.step(game.south, "draw")
    send_due()
    send_due()
    [mail] = mailoutbox
    assert mail.subject == "Your Armada match against a guest is over"
    assert mail.body.startswith(words)


def test_no_mail_tells_of_a_live_match_or_a_withdrawn_invitation(site, member_client, mailoutbox):
    member_client.post("/account/turn-mail/", {"wanted": "yes"})
    member_client.post(Game(host=member_client, time="5+10").open().url + "resign/")
    member_client.post(member_client.post("/cards/new/", {"time": "1d"}).url + "abort/")
    send_due()
    assert mailoutbox == []


@pytest.mark.parametrize(
    "error",
    [
        ConnectionRefusedError(),
        SMTPServerDisconnected(),
        SMTPRecipientsRefused({"morgan@example.com": (450, b"Greylisted")}),
    ],
)
def test_a_mail_is_tried_again_ever_less_often(game, wait, refuse, mailoutbox, error):
    to_come = refuse(error, error, error)
    for _ in range(5):
        send_due()
    assert len(to_come) == 1
    for pause in RETRY_SECONDS[1:3]:
        wait(pause)
        send_due()
    assert len(mailoutbox) == 1


def test_a_mail_is_dropped_after_three_days_of_tries(member, client, wait, refuse):
    client.post("/account/reset/", {"email": member.email})
    refuse(*[ConnectionRefusedError()] * 12)
    wait(30 * 86_400, up=False)
    for hours, left in [(0, 1), (71, 1), (2, 0)]:
        sweep()
        wait(hours * 3600)
        send_due()
        assert QueuedMail.objects.count() == left


def test_a_turn_that_has_been_played_is_not_mailed_late(game, refuse, mailoutbox):
    refuse(ConnectionRefusedError())
    send_due()
    game.step(game.south, "build S02 c1 S03")
    send_due()
    assert (mailoutbox, QueuedMail.objects.count()) == ([], 0)


@pytest.mark.parametrize("is_over", [False, True])
def test_a_mails_link_offers_to_sign_in_and_come_back(game, is_over):
    if is_over:
        game.north.post(game.url + "resign/")
    page = (browser := Client()).get(game.url).text
    link = re.search(r'href="([^"]*)">Sign in and come back', page)[1]
    assert browser.post(link, {"username": "Morgan", "password": PASSWORD}).url == game.url
    assert "come back" not in browser.get(game.url).text


def test_a_reminder_comes_once_a_turn_when_a_quarter_of_it_is_left(game, wait, mailoutbox):
    def reminders_after(hours):
        wait(hours * 3600)
        sweep()
        send_due()
        return sum("running out" in mail.subject for mail in mailoutbox)

    assert [reminders_after(hours) for hours in (17, 2, 1)] == [0, 1, 1]
    assert "Time left: 4\xa0hours" in game.south.get("/cards/").text
    game.step(game.south, "move b1 b2")
    assert reminders_after(1) == 1
    game.step(game.south, "end")
    assert reminders_after(23) == 1  # the guest's turn
    game.step(game.north, game.view(game.north)["legal"][0])
    assert reminders_after(19) == 2


@pytest.mark.parametrize(
    ("kind", "tag"), [("draw", "Draw offered"), ("rematch", "Rematch offered")]
)
@pytest.mark.parametrize("is_withdrawn", [False, True])
def test_an_offer_is_mailed_and_tagged_while_it_stands(game, mailoutbox, kind, tag, is_withdrawn):
    if kind == "rematch":
        game.north.post(game.url + "resign/")
    game.north.post(f"{game.url}{kind}/")
    if is_withdrawn:
        game.north.post(game.url + "decline/")
    send_due()
    subjects = [mail.subject for mail in mailoutbox]
    assert subjects.count(f"An offer of a {kind} in Armada, from a guest") == (not is_withdrawn)
    assert (tag in game.south.get("/cards/").text) is not is_withdrawn
    assert tag not in game.north.get("/cards/").text


def test_a_reset_that_began_at_a_match_ends_there(game, mailoutbox):
    asker = Client()
    sign_in = re.search(r'href="([^"]*)">Sign in and come back', asker.get(game.url).text)[1]
    reset = re.search(r'href="([^"]*)">Forgot', asker.get(sign_in).text)[1]
    asker.post(reset, {"email": "morgan@example.com"})
    send_due()
    assert choose_password(Client(), re.search(r"http://\S+", mailoutbox[-1].body)[0]) == game.url


@pytest.mark.parametrize(
    ("began", "ends"), [("/cards/", "/cards/"), ("//example.com/", "/"), ("/a\nb", "/")]
)
def test_so_does_one_whose_link_came_from_the_host(member, client, began, ends):
    client.get("/account/reset/", {"next": began})
    assert choose_password(client, reset_path(member)) == ends
    assert not client.cookies["after_reset"].value


def choose_password(client, link):
    chosen = dict.fromkeys(("new_password1", "new_password2"), NEW_PASSWORD)
    return client.post(client.get(link).url, chosen).url
