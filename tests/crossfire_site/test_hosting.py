"""Real servers: on a network, behind nginx, through outages, and from one database to another."""

import gzip
import json
import os
import re
import resource
import socket
import ssl
import subprocess
import sys
from contextlib import ExitStack

import httpx
import psycopg
import pytest

from tests.postgres import private_postgres
from tests.support import (
    TOP,
    certify,
    database_url,
    eventually,
    free_port,
    manage,
    own_site,
    post,
    running_site,
    versions,
)

NOTED = b'["restore"'
"""The one row that a restore adds."""
DEBIANS_LIMITS = "worker_processes 1;\nevents {\n\tworker_connections 768;\n}\n"


def start_match(url):
    """The mover's client, and the match's path."""
    clients = [httpx.Client(base_url=url, timeout=30, trust_env=False) for _ in range(2)]
    for client in clients:
        client.get("/cards/")
    path = post(clients[0], "/cards/new/").headers["location"]
    post(clients[1], path + "join/")
    return next(one for one in clients if one.get(path + "view.json").json()["legal"]), path


@pytest.mark.once
def test_with_host_an_invitation_made_on_loopback_has_the_networks_address(tmp_path):
    with running_site("--no-worker", "--host", **own_site(tmp_path)) as site:
        host = httpx.Client(
            base_url=f"http://localhost:{site.url.split(':')[2]}", follow_redirects=True
        )
        host.get("/cards/")
        link = re.search(
            r'id="invite-link" readonly value="([^"]+)', post(host, "/cards/new/").text
        )[1]
        assert link.startswith(site.url)
        friend = httpx.Client(trust_env=False)
        friend.get(link)
        assert post(friend, link + "join/").status_code == 302


@pytest.mark.once
def test_a_full_disk_gives_503_and_writes_nothing(tmp_path):
    with running_site("--no-worker", **own_site(tmp_path)) as site:
        mover, path = start_match(site.url)
        view = mover.get(path + "view.json").json()
        usual = resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (1, usual[1]))
        refused = post(mover, path + "step/", number=0, step=view["legal"][0])
        assert (refused.status_code, refused.headers["retry-after"]) == (503, "5")
        assert "disk is full" in refused.text
        resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, usual)
        assert mover.get(path + "view.json").json() == view
        assert post(mover, path + "step/", number=0, step=view["legal"][0]).status_code == 302


def test_a_site_moves_whole_while_it_runs(tmp_path, transactional_db):
    """From SQLite to this run's database, and back again."""

    def dump(name, env):
        assert manage("backup", tmp_path / name, env=env).returncode == 0
        lines = gzip.decompress((tmp_path / name).read_bytes()).splitlines()
        return sorted(sorted_keys(line) for line in lines[:-1] if not line.startswith(NOTED))

    def sorted_keys(line):
        return json.dumps(json.loads(re.sub(rb', "last_id": \d+', b"", line)), sort_keys=True)

    old, new = own_site(tmp_path / "old"), own_site(tmp_path / "new", DATABASE_URL=database_url())
    with running_site("--no-worker", **old) as site:
        mover, path = start_match(site.url)
        post(mover, "/puzzles/1/hint/")
        view, before = mover.get(path + "view.json").json(), dump("first", old)
        post(mover, path + "resign/")
        assert b"--replace" in manage("restore", tmp_path / "first", env=old).stderr
        (tmp_path / "cut").write_bytes((tmp_path / "first").read_bytes()[:-900])
        assert (
            b"Nothing was restored"
            in manage("restore", tmp_path / "cut", "--replace", env=old).stderr
        )
        assert mover.get(path + "view.json").json()["stop"] == "resigned"
        with mover.stream("GET", path + "events") as stream:
            seen = next(events := versions(stream))
            assert manage("restore", tmp_path / "first", "--replace", env=old).returncode == 0
            assert next(events) > seen
        assert mover.get(path + "view.json").json() | {"version": 1} == view
    assert manage("restore", tmp_path / "first", env=new).returncode == 0
    assert dump("second", new) == before
    with running_site("--no-worker", **new) as site:
        mover.base_url = site.url  # the guest's cookie still holds, with another data folder
        assert post(mover, path + "step/", number=0, step=view["legal"][0]).status_code == 302
        assert post(mover, "/cards/new/").status_code == 302


@pytest.mark.postgres
@pytest.mark.once
def test_two_hosts_share_only_postgresql_and_outlast_its_absence(tmp_path):
    with private_postgres(is_durable=False) as cluster, ExitStack() as stack:
        one, other = (
            stack.enter_context(
                running_site("--no-worker", **own_site(tmp_path / name, DATABASE_URL=cluster.url))
            )
            for name in "ab"
        )
        mover, path = start_match(one.url)
        step = {"number": 0, "step": mover.get(other.url + path + "view.json").json()["legal"][0]}
        events = versions(stack.enter_context(mover.stream("GET", other.url + path + "events")))
        assert next(events) == 1
        cluster.stop()
        assert post(mover, path + "step/", **step).status_code == 503
        cluster.start()
        eventually(lambda: post(mover, path + "step/", **step).status_code == 302)
        assert next(events) == 2
        with cluster.frozen():
            assert mover.get("/healthz", timeout=90).status_code == 503
        eventually(lambda: mover.get("/healthz").status_code == 200)


@pytest.mark.postgres
@pytest.mark.once
def test_a_database_that_cannot_be_used_is_explained_with_no_traceback(tmp_path):
    with private_postgres(is_durable=False) as cluster:
        with psycopg.connect(cluster.url, autocommit=True) as owner:
            owner.execute("CREATE ROLE lodger LOGIN; REVOKE CREATE ON SCHEMA public FROM PUBLIC")
        for url, cause in {
            cluster.url + "_typo": 'database "postgres_typo" does not exist',
            cluster.url.replace("crossfire@", "lodger@"): "permission denied for schema public",
        }.items():
            said = manage("serve", "--port", 0, env=own_site(tmp_path, DATABASE_URL=url)).stderr
            assert (cause in said.decode(), b"Traceback" in said) == (True, False)


@pytest.mark.once
@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://user:secret@host/name"),
        ("CROSSFIRE_HOSTS", "https://games.example.org"),
        ("CROSSFIRE_LOG", "debug"),
        ("CROSSFIRE_SMTP_PORT", "99999"),
    ],
)
def test_a_wrong_setting_is_named_in_one_line(name, value):
    [line] = manage("check", env={name: value}).stderr.decode().splitlines()
    assert line.startswith(f"{name} must be like")
    assert value not in line


@pytest.mark.nginx
def test_the_nginx_configuration(tmp_path, shared_site):
    secure, plain, ports = free_port(), free_port(), [free_port(), free_port()]
    url = f"https://localhost:{secure}"
    env = {
        "DATABASE_URL": database_url(),
        "CROSSFIRE_URL": url,
        "CROSSFIRE_LIMITS": "matches=1/600",
    }
    assert b"no issues" in manage("check", "--deploy", env=env).stdout
    certify(tmp_path)
    site = (TOP / "deploy" / "nginx.conf").read_text()
    for old, new in {
        "/etc/letsencrypt/live/play.example.org": tmp_path,
        "/var/log/nginx": tmp_path,
        "https://play.example.org": url,
        "listen 443": f"listen 127.0.0.1:{secure}",
        "listen [::]:443": f"listen [::1]:{secure}",
        "listen [::]:80;": f"listen [::1]:{plain};",
        "listen 80;": f"listen 127.0.0.1:{plain};",
        ":8001": f":{ports[0]}",
        ":8002": f":{ports[1]}",
    }.items():
        site = site.replace(old, str(new))
    folders = "".join(
        f"{kind}_temp_path {tmp_path};"
        for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    user = "user root;" * (os.geteuid() == 0)
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; {user} pid {tmp_path}/pid;\n{DEBIANS_LIMITS}http {{ {folders}\n{site} }}"
    )
    for _ in range(2):  # a second run must do no harm
        subprocess.run([TOP / "deploy" / "raise-nginx-limits", tmp_path / "nginx.conf"], check=True)
    with ExitStack() as stack:
        for port in ports:
            stack.enter_context(running_site("--no-worker", "--port", str(port), **env))
        nginx = stack.enter_context(
            subprocess.Popen(["nginx", "-e", "stderr", "-c", tmp_path / "nginx.conf"])
        )
        stack.callback(nginx.terminate)
        eventually((tmp_path / "pid").exists)
        trust = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")

        def visitor(address):
            transport = httpx.HTTPTransport(verify=trust, local_address=address)
            client = httpx.Client(
                base_url=url, transport=transport, headers={"Origin": url}, timeout=30
            )
            assert "Secure" in client.get("/cards/").headers["set-cookie"]
            return client

        host, friend = visitor("127.0.0.5"), visitor("127.0.0.6")
        assert host.get(f"http://localhost:{plain}/cards/").headers["location"] == url + "/cards/"
        over_ipv6 = httpx.get(f"http://[::1]:{plain}/cards/", trust_env=False)
        assert over_ipv6.headers["location"] == url + "/cards/"
        policy = host.get("/").headers["strict-transport-security"]
        assert policy == "max-age=31536000; includeSubDomains"
        path = post(host, "/cards/new/").headers["location"]
        assert f'value="{url}{path}"' in host.get(path).text
        with host.stream("GET", path + "events") as stream:
            assert next(events := versions(stream)) == 0
            post(friend, path + "join/")
            assert next(events) == 1
        links = []
        for _ in range(400):  # more than Debian's limits allow
            link = socket.create_connection(("127.0.0.1", secure), timeout=30)
            link = stack.enter_context(trust.wrap_socket(link, server_hostname="localhost"))
            link.sendall(f"GET {path}events HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
            links.append(link)
        assert {link.recv(12) for link in links} == {b"HTTP/1.1 200"}
        host.headers["X-Forwarded-For"] = "198.51.100.1"
        assert [post(one, "/cards/new/").status_code for one in (host, host, friend)] == [
            429,
            429,
            302,
        ]


def test_the_manuals_bot_client_plays_a_match_out(server, client):
    [script] = re.findall(r"```python\n(.*?)```", (TOP / "docs" / "formats.md").read_text(), re.S)
    path = client.post("/cards/new/").url
    with subprocess.Popen(
        [sys.executable, "-c", script, server + path], stdout=subprocess.PIPE
    ) as bot:
        assert bot.stdout.readline().decode().strip() == server + path
        while (view := client.get(path + "view.json").json())["status"] != "over":
            assert bot.poll() in (None, 0)
            if view["legal"]:
                client.post(path + "step/", {"number": view["number"], "step": view["legal"][0]})
        assert bot.stdout.read().decode().endswith(f"the result is {view['result']}\n")
