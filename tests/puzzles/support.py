from tests.support import HTMX

URL = "/puzzles/1/"


def post(client, action, data=None, url=URL):
    return client.post(f"{url}{action}/", data, headers=HTMX)


def progress(client, url=URL):
    return client.get(url + "progress.json").json()


def lay_all(client, placement, url=URL):
    return [post(client, "lay", laid, url) for laid in placement][-1]
