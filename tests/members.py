"""Signing up and in, and a member's first moves, by Django's test client."""

from django.contrib.auth import get_user
from django.test import Client

from puzzles.models import Challenge
from tests.support import PASSWORD

NEW_PASSWORD = "nine red lanterns"


def sign_in(client, name="Morgan", password=PASSWORD, **options):
    return client.post("/account/sign-in/", {"username": name, "password": password}, **options)


def sign_up(client, url="/account/sign-up/", name="Kit", **more):
    return client.post(url, {"username": name, "password1": PASSWORD, "password2": PASSWORD} | more)


def lay(client, number, count):
    for laid in Challenge.objects.get(number=number).solution[:count]:
        client.post(f"/puzzles/{number}/lay/", laid)


def progress(client, number):
    return client.get(f"/puzzles/{number}/progress.json").json()


def signs_in_as(name, password=PASSWORD):
    sign_in(client := Client(), name, password)
    return get_user(client).get_username()


def change(admin_client, user, **fields):
    joined = {"date_joined_0": "2026-01-01", "date_joined_1": "00:00"}
    data = {"username": user.username, "is_active": "on", **joined, **fields}
    answer = admin_client.post(f"/admin/accounts/user/{user.pk}/change/", data)
    user.refresh_from_db()
    return answer
