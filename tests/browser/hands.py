"""What a player's hands do on the pages."""

from playwright.sync_api import expect

from cardgame.engine.pointing import card_name, path_of
from cardgame.engine.steps import Step
from puzzles.engine.notation import read_laid
from tests.browser.looking import ARE_BOARDS_KEPT
from tests.support import eventually


def loaded(page):
    """After a link is followed, a page shows before its styles, font and scripts have come."""
    page.wait_for_load_state()


def on_screen(page, x, y):
    """A point of the board, in cells, as a point of the screen."""
    script = """([x, y]) => {
        const point = new DOMPoint(x * 100, y * 100).matrixTransform(board.getScreenCTM());
        return [point.x, point.y];
    }"""
    loaded(page)
    return page.evaluate(script, [x, y])


def middle_of(locator):
    locator.wait_for(state="attached")  # so that the page which loads is the one that has it
    loaded(locator.page)
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def slot(page, tile):
    return page.locator(f'.slot[data-tile="{tile}"]')


def piece(page, tile):
    return page.locator(f'.piece[data-tile="{tile}"]')


def drag(page, start, end, finger=False):
    if not finger:
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(*end, steps=4)
        page.mouse.up()
        return
    device = page.context.new_cdp_session(page)
    for step in range(6):
        x, y = (a + (b - a) * step / 5 for a, b in zip(start, end, strict=True))
        kind = "touchMove" if step else "touchStart"
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    page.wait_for_timeout(120)  # the finger rests, so that this is no fling
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def landing_point(page, tileset, data):
    laid = read_laid(data)
    shape = tileset.by_id[laid.tile].shapes[laid.turn]
    return on_screen(page, laid.at.column + shape.width / 2, laid.at.row + shape.height / 2)


def turn_to(page, data, finger=False):
    piece(page, data["tile"]).wait_for(state="attached")
    loaded(page)
    button = page.get_by_role("button", name=f"Turn tile {data['tile']}")
    for _ in range((data["turn"] - int(piece(page, data["tile"]).get_attribute("data-turn"))) % 4):
        button.tap() if finger else button.click()


def lay(page, tileset, data, finger=False):
    """Turn a tile in the tray, and drag it to its place."""
    turn_to(page, data, finger)
    drag(page, middle_of(slot(page, data["tile"])), landing_point(page, tileset, data), finger)


def settled(page):
    loaded(page)
    expect(page.locator("#game.unsettled")).to_have_count(0)


def boards_kept(page):
    eventually(lambda: page.evaluate(ARE_BOARDS_KEPT))


def hold(page, pattern, times=None):
    """Keep matching requests from the server. Returns a function that waits for the next one."""
    held = []
    page.route(pattern, lambda route: held.append(route), times=times)

    def next_held():
        for _ in range(300):  # a request reaches its route some time after the click that made it
            if held:
                return held.pop(0)
            page.wait_for_timeout(50)
        raise AssertionError(f"No request matched {pattern}")

    return next_held


def start_match(host, friend):
    """Returns the pages of south and north, and the match's address."""
    host.goto("/")
    host.get_by_role("button", name="Play a friend").click()
    link = host.get_by_label("The link for your friend").input_value()
    friend.goto(link)
    friend.get_by_role("button", name="Take the seat").click()
    for page in (host, friend):
        expect(page.locator("#sky")).to_be_visible()
    is_south = host.request.get(link + "view.json").json()["seat"] == "south"
    return (host, friend, link) if is_south else (friend, host, link)


def point(page, name, first=False):
    """Click something once it is offered."""
    look = "" if first else ":is(.lit, .primary)"
    loaded(page)
    page.locator(f'button[data-point="{name}"]{look}').click()


def play_step(page, text, scraps=False):
    step = Step.parse(text)
    number = int(page.locator("#table").get_attribute("data-number"))
    for index, name in enumerate([*path_of(step), *map(card_name, step.payment)]):
        point(page, name, first=not index)
        if name.startswith("card:") and name[5:] in step.payment:
            expect(page.locator(f'[data-point="{name}"].chosen')).to_be_visible()
    if step.payment or scraps:
        point(page, "confirm")
    expect(page.locator("#table")).to_have_attribute("data-number", str(number + 1))
