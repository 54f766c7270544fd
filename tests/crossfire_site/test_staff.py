"""Being staff comes and goes with the reasons for it."""

import pytest
from django.contrib.auth.hashers import MD5PasswordHasher
from django.contrib.auth.models import Group, Permission
from django.db import connection

from crossfire_site.accounts.models import User
from tests.members import change, sign_up, signs_in_as
from tests.support import PASSWORD


def test_an_author_whom_the_admin_takes_out_is_no_longer_staff(admin_client, author, author_client):
    change(admin_client, author, is_staff="on")
    assert not author.is_staff
    assert "/admin/" not in author_client.get("/account/").text
    assert author_client.get("/admin/").url.startswith("/admin/login/")


@pytest.mark.parametrize(
    "take_out",
    [
        lambda user, group: user.groups.remove(group),
        lambda user, group: user.groups.clear(),
        lambda user, group: group.user_set.remove(user),
        lambda user, group: group.user_set.clear(),
        lambda user, group: group.delete(),
    ],
)
def test_every_other_way_out_of_the_authors_does_the_same(author, admin_user, take_out):
    group = Group.objects.get()
    admin_user.groups.add(group)
    author.groups.add(Group.objects.create(name="Without permissions"))
    take_out(author, group)
    assert list(User.objects.filter(is_staff=True)) == [admin_user]


def test_another_reason_to_be_staff_keeps_them_so_until_it_goes(admin_client, author):
    permission = Permission.objects.get(codename="view_user")
    wardens = Group.objects.create(name="Wardens")
    wardens.permissions.add(permission)
    authors = Group.objects.get(name="Authors")
    for reason in (
        {"groups": wardens.pk},
        {"user_permissions": permission.pk},
        {"is_superuser": 1},
    ):
        change(admin_client, author, groups=authors.pk)
        change(admin_client, author, is_staff="on", **reason)
        assert author.is_staff
        change(admin_client, author, is_staff="on")
        assert not author.is_staff


def test_one_author_leaving_dismisses_no_other(author, member):
    member.groups.add(group := Group.objects.get())
    group.user_set.remove(member)
    assert list(group.user_set.filter(is_staff=True)) == [author]


def test_the_admin_hashes_a_new_members_password_outside_its_transaction(admin_client, monkeypatch):
    depths, encode = [], MD5PasswordHasher.encode

    def watched(*args):
        depths.append(len(connection.atomic_blocks))
        return encode(*args)

    monkeypatch.setattr(MD5PasswordHasher, "encode", watched)
    sign_up(admin_client, "/admin/accounts/user/add/")
    assert depths == [len(connection.atomic_blocks)]
    assert signs_in_as("Kit") == "Kit"


def test_the_only_admin_is_warned_and_stays_until_there_is_another(member, member_client, author):
    User.objects.filter(pk=member.pk).update(is_superuser=True, is_staff=True)
    page = member_client.get("/account/delete/").text
    assert "only admin" in page
    assert "Delete it for good" not in page
    refused = member_client.post("/account/delete/", {"password": PASSWORD})
    assert (refused.status_code, "only admin" in refused.text) == (409, True)
    User.objects.filter(pk=author.pk).update(is_superuser=True)
    member_client.post("/account/delete/", {"password": PASSWORD})
    assert list(User.objects.all()) == [author]
