from html.parser import HTMLParser

from django.core.files.uploadedfile import SimpleUploadedFile

DECKS = "/admin/cardgame/deck/"


class _Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found, self.select = {}, None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name, kind = given.get("name"), given.get("type")
        is_unchecked = kind in ("checkbox", "radio") and "checked" not in given
        if tag == "select":
            self.select = name
        elif tag == "option" and "selected" in given:
            self.found[self.select] = [given["value"]]
        elif tag == "input" and name and kind != "submit" and not is_unchecked:
            self.found.setdefault(name, []).append(given.get("value", ""))


def fields_on(page):
    """What a browser would send from this page, untouched."""
    parser = _Fields()
    parser.feed(page.text)
    return parser.found


def preview(client, admin, text, name="file.txt", **options):
    return client.post(
        admin + "import/", {"file": SimpleUploadedFile(name, text.encode()), **options}
    )
