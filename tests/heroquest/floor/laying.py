"""Positions with terrain. A drawing lies as in `position`, and `~` in `under` is the terrain."""

from tests.heroquest.position import position

HURTS = {"effects": [{"do": "damage", "amount": 1}]}


def marked(under, at=None, mark="~"):
    rows = under.split()
    left, top = at or ((10, 7) if rows[1:] else (0, 0))
    cells = ((x, y, each) for y, row in enumerate(rows) for x, each in enumerate(row))
    return [(left + x, top + y) for x, y, each in cells if each == mark]


def laid(drawing, under, kind, patch=None, **fields):
    """With one patch of the quest's own kind, which is called "stuff"."""
    patches = [{"kind": "stuff", "at": marked(under, fields.get("at"))} | (patch or {})]
    kinds = [{"id": "stuff"} | kind, *fields.pop("terrain_kinds", ())]
    patches += fields.pop("terrain", ())
    return position(drawing, version=2, terrain=patches, terrain_kinds=kinds, **fields)


def trapped(drawing, kind, at=(1, 0), also=(), **fields):
    traps, kinds = [{"kind": "snare", "at": at, "also": also}], [{"id": "snare"} | kind]
    return position(drawing, version=2, traps=traps, trap_kinds=kinds, **fields)


def behind_a_door(drawing, kind=None, door=None, **fields):
    """The first figure stands on (3, 9), at a door to the room in the north."""
    doors = [{"a": (3, 9), "b": (3, 8)} | ({"kind": "slab"} if kind else {}) | (door or {})]
    kinds = [{"id": "slab"} | kind] if kind else []
    return position(drawing, (3, 9), version=2, doors=doors, door_kinds=kinds, **fields)


def furnished(drawing, kind, at=(11, 7), **fields):
    pieces = [{"kind": "idol", "at": at}, *fields.pop("pieces", ())]
    kinds = [{"id": "idol"} | kind]
    return position(
        drawing, fields.pop("origin", None), version=2, pieces=pieces, piece_kinds=kinds, **fields
    )


def covered(game, kind="stuff"):
    """As the heroes know it."""
    seen = (each.squares for each in game.known.patches if each.kind == kind)
    return [at for squares in seen for at in game.known.board.points(squares)]
