"""Tile sets, challenges and laid tiles, to and from their JSON values."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from .cells import Cell, Side
from .challenge import Challenge, Clue, Mode
from .errors import InvalidInput, quoted
from .tiles import MAX_TILES, TURNS, Laid, Tile, TileSet

USUAL_RANGE = 4


@contextmanager
def _within(where: str) -> Iterator[None]:
    try:
        yield
    except InvalidInput as error:
        raise InvalidInput("%(where)s: %(cause)s", where=where, cause=error) from None


def _object(value: object, *required: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InvalidInput("expected an object, not %(value)s", value=quoted(value))
    for key in required:
        if key not in value:
            raise InvalidInput('"%(name)s" is missing', name=key)
    return value


def _list(value: object) -> list[Any]:
    if not isinstance(value, list):
        raise InvalidInput("expected a list, not %(value)s", value=quoted(value))
    return value


def _known(name: str, names: Iterable[str]) -> str:
    """The one name that this is in any letter case, or else itself."""
    alike = [known for known in names if known.lower() == name.lower()]
    return alike[0] if len(alike) == 1 else name


def read_tileset(value: object) -> TileSet:
    data = {"range": USUAL_RANGE} | _object(value, "width", "height", "tiles")
    for key in ("width", "height", "range"):
        if type(data[key]) is not int:
            raise InvalidInput(
                '"%(name)s" must be a whole number, not %(value)s',
                name=key,
                value=quoted(data[key]),
            )
    with _within("tiles"):
        drawings = _object(data["tiles"])
        if len(drawings) > MAX_TILES:
            raise InvalidInput(
                "there are %(count)s, and at most %(most)s are allowed",
                count=len(drawings),
                most=MAX_TILES,
            )
    tiles = tuple(_read_tile(tile_id, rows) for tile_id, rows in drawings.items())
    return TileSet(str(data.get("name", "")), data["width"], data["height"], data["range"], tiles)


def _read_tile(tile_id: str, rows: object) -> Tile:
    if not tile_id:
        raise InvalidInput("a tile has an empty id")
    if not isinstance(rows, list) or not all(isinstance(row, str) for row in rows):
        raise InvalidInput("tile %(tile)s must be drawn as a list of strings", tile=quoted(tile_id))
    return Tile(tile_id, tuple(rows))


def read_laid(value: object) -> Laid:
    data = _object(value, "tile", "at", "turn")
    if not isinstance(data["tile"], str):
        raise InvalidInput('"tile" must be a tile\'s id, not %(value)s', value=quoted(data["tile"]))
    if type(data["turn"]) is not int or data["turn"] not in TURNS:
        raise InvalidInput('"turn" must be 0, 1, 2 or 3, not %(value)s', value=quoted(data["turn"]))
    return Laid(data["tile"], Cell.parse(data["at"]), data["turn"])


def read_placement(
    value: object, where: str = "placement", tileset: TileSet | None = None
) -> tuple[Laid, ...]:
    """With a tile set, its ids are known in any letter case."""
    with _within(where):
        items = _list(value)
    placement = []
    for index, item in enumerate(items):
        with _within(f"{where}[{index}]"):
            laid = read_laid(item)
        placement.append(laid._replace(tile=_known(laid.tile, tileset.by_id)) if tileset else laid)
    return tuple(placement)


def read_clues(value: object) -> Iterator[Clue]:
    with _within("clues"):
        for side, cells in _object({} if value is None else value).items():
            if side not in tuple(Side):
                raise InvalidInput(
                    '%(value)s is not a side: use "navy" or "pirate"', value=quoted(side)
                )
            with _within(side):
                yield from [Clue(Cell.parse(cell), Side(side)) for cell in _list(cells)]


def read_tileset_or_name(value: object, built_in: Mapping[str, TileSet]) -> TileSet:
    with _within("tileset"):
        if not isinstance(value, str):
            return read_tileset(value)
        if (name := _known(value, built_in)) not in built_in:
            raise InvalidInput(
                "%(value)s is not a built-in set (%(choices)s)",
                value=quoted(name),
                choices=", ".join(built_in),
            )
        return built_in[name]


def read_mode(value: object) -> Mode:
    if not isinstance(value, str) or value.lower() not in tuple(Mode):
        raise InvalidInput(
            "mode: %(value)s is not one of %(choices)s",
            value=quoted(value),
            choices=", ".join(Mode),
        )
    return Mode(value.lower())


def read_challenge(value: object, built_in: Mapping[str, TileSet]) -> Challenge:
    """Read a challenge that holds its tile set inline, or names one of `built_in`."""
    data = _object(value, "tileset", "mode")
    tileset = read_tileset_or_name(data["tileset"], built_in)
    mode = read_mode(data["mode"])
    islands = read_placement(data.get("islands", []), "islands", tileset)
    return Challenge(tileset, mode, islands, tuple(read_clues(data.get("clues"))))


def write_tileset(tileset: TileSet) -> dict[str, Any]:
    return {
        "name": tileset.name,
        "width": tileset.width,
        "height": tileset.height,
        "range": tileset.range,
        "tiles": {tile.id: list(tile.rows) for tile in tileset.tiles},
    }


def write_placement(placement: Iterable[Laid]) -> list[dict[str, Any]]:
    return [
        {"tile": laid.tile, "at": laid.at.name, "turn": laid.turn} for laid in sorted(placement)
    ]


def write_challenge(challenge: Challenge, built_in: Mapping[str, TileSet]) -> dict[str, Any]:
    """Write a challenge, with its tile set by name if it is one of `built_in`."""
    tileset = challenge.tileset
    return {
        "tileset": tileset.name
        if built_in.get(tileset.name) == tileset
        else write_tileset(tileset),
        "mode": challenge.mode.value,
        "islands": write_placement(challenge.islands),
        "clues": {
            side.value: [clue.cell.name for clue in challenge.clues if clue.side is side]
            for side in Side
        },
    }


def fingerprint(challenge: Challenge) -> str:
    """Names a challenge by its content alone. Stored progress is keyed by it: never change it."""
    data = write_challenge(challenge, {})
    del data["tileset"]["name"]
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:32]
