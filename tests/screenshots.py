"""Run by `scripts/screenshots`. It plays on a throwaway site, and photographs it."""

import json
import tempfile
from io import BytesIO
from random import Random

from PIL import Image
from playwright.sync_api import sync_playwright
from resvg_py import svg_to_bytes

from tests import chromium
from tests.support import TOP, manage, running_site

ART, IMAGES = TOP / "static" / "art", TOP / "docs" / "images"
CHALLENGE = 29


def post(page, url, **form):
    token = next(one["value"] for one in page.context.cookies() if one["name"] == "csrftoken")
    return page.request.post(url, form={**form, "csrfmiddlewaretoken": token})


def lay_tiles(page, count):
    page.goto(url := f"/puzzles/{CHALLENGE}/")
    solved = manage("solve", "-", "--json", stdin=page.request.get(url + "challenge.json").body())
    for laid in json.loads(solved.stdout)["solutions"][0][:count]:
        post(page, url + "lay/", **laid)
    return url


def play_match(host, friend):
    """Until the host is to move in a busy sky."""
    for page in (host, friend):
        page.goto("/cards/")
    url, random = post(host, "/cards/new/", opponent="friend", time="10+20").url, Random(1)
    post(friend, url + "join/")
    while True:
        for page in (host, friend):
            view = page.request.get(url + "view.json").json()
            if page is host and view["legal"] and view["pile"] < 16 and len(view["hand"]) > 2:
                return url
            if view["result"]:
                return play_match(host, friend)
            if view["legal"]:
                fleet = view["fleets"][view["seat"] == "north"]
                ranked = sorted(
                    view["legal"], key=lambda step: (-merit(step, fleet), random.random())
                )
                post(page, url + "step/", number=view["number"], step=ranked[0])


def merit(step, fleet):
    verb, *words = step.split()
    if verb == "move":
        return 2 * (words[1] not in ("b1", "c1", "d1")) * (words[0] in ("b1", "c1", "d1"))
    return (words[1] not in fleet) * 2 - 1 if verb == "build" else verb in ("draw", "end")


def photograph(page, url, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.goto(url)
    page.wait_for_timeout(500)
    return Image.open(BytesIO(page.screenshot())).convert("RGB")


def side_by_side(images):
    sheet = Image.new(
        "RGB", (sum(one.width + 16 for one in images) - 16, images[0].height), "white"
    )
    left = 0
    for image in images:
        sheet.paste(image, (left, 0))
        left += image.width + 16
    return sheet


def main():
    IMAGES.mkdir(exist_ok=True)
    for side in (192, 512):
        icon = svg_to_bytes(svg_path=str(ART / "logo.svg"), width=side)
        (ART / f"icon-{side}.png").write_bytes(bytes(icon))
    with (
        tempfile.TemporaryDirectory() as data,
        running_site("--no-worker", CROSSFIRE_DATA=data, DATABASE_URL="") as site,
        sync_playwright() as playwright,
    ):
        browser = chromium.launch(playwright)
        page, friend = (
            browser.new_context(base_url=site.url, reduced_motion="reduce").new_page()
            for _ in range(2)
        )
        puzzle, match = lay_tiles(page, 3), play_match(page, friend)
        post(page, puzzle + "hint/")
        post(page, puzzle + "hint/")
        photograph(page, "/", 1200, 630).quantize().save(ART / "preview.png")
        photograph(page, match, 1200, 700).resize((1080, 630)).quantize().save(
            ART / "preview-armada.png"
        )
        wide = [photograph(page, url, 1180, 740) for url in (puzzle, match)]
        side_by_side(wide).save(IMAGES / "games.webp", quality=88)
        post(page, puzzle + "dismiss/")
        phones = [photograph(page, url, 360, 700) for url in (puzzle, match)]
        page.emulate_media(color_scheme="dark")
        post(page, "/account/language/", language="fr")
        phones += [photograph(page, url, 360, 700) for url in (lay_tiles(page, 6), match)]
        side_by_side(phones).save(IMAGES / "phones.webp", quality=88)


if __name__ == "__main__":
    main()
