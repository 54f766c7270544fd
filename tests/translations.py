"""Run by `scripts/translations`. It finds the marked strings, and writes the catalogues."""

import csv
from io import BytesIO

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.conf import settings
from django.utils.translation import templatize

from tests.support import TOP

KEYWORDS = DEFAULT_KEYWORDS | {
    "InvalidInput": None,
    "gettext_lazy": None,
    "gettext_noop": None,
    "ngettext_lazy": (1, 2),
    "pgettext_lazy": ((1, "c"), 2),
}


def catalogues():
    return sorted(TOP.glob("locale/*/LC_MESSAGES/django.po"))


def _sources():
    for package in ("crossfire_site", "puzzles", "cardgame"):
        for file in sorted((TOP / package).rglob("*.py")):
            if "migrations" not in file.parts:
                yield file, file.read_text()
    for file in sorted(path for path in (TOP / "templates").rglob("*") if path.is_file()):
        lines = templatize(file.read_text()).splitlines()
        yield file, "\n".join(line.strip() for line in lines)


def marked():
    found = Catalog()
    for file, text in _sources():
        for _, message, _, context in extract("python", BytesIO(text.encode()), KEYWORDS):
            found.add(message, locations=[(str(file.relative_to(TOP)), None)], context=context)
    with (TOP / "cardgame" / "data" / "deck.csv").open() as deck:
        for row in csv.DictReader(deck):
            found.add(row["name"], context="card")
    return found


def read(file):
    return read_po(BytesIO(file.read_bytes()))


def compiled(catalogue):
    write_mo(content := BytesIO(), catalogue)
    return content.getvalue()


def main():
    settings.configure(USE_I18N=True)
    for file in catalogues():
        catalogue = read(file)
        catalogue.update(marked(), no_fuzzy_matching=True, update_creation_date=False)
        with file.open("wb") as out:
            write_po(out, catalogue, width=0, no_location=True, ignore_obsolete=True)
        file.with_suffix(".mo").write_bytes(compiled(read(file)))
        left = [one for one in catalogue if one.id and not all(strings_of(one))]
        print(f"{file.relative_to(TOP)}: {len(left)} left to translate")


def strings_of(message):
    return message.string if message.pluralizable else (message.string,)


if __name__ == "__main__":
    main()
