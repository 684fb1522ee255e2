"""The monsters: a budget of threat, shared out so that each room is worse than the last."""

from collections import Counter
from itertools import product

from msgspec.structs import replace

from undercroft.core.content.story import Say
from undercroft.games.heroquest import strength
from undercroft.games.heroquest.board import FACINGS, Facing
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.entries import MonsterKind
from undercroft.games.heroquest.generator.builder import Builder, Room
from undercroft.games.heroquest.generator.furnishing import front
from undercroft.games.heroquest.generator.tables import Lines, tables
from undercroft.games.heroquest.scenario.schema import XY, Monster, Trigger
from undercroft.games.heroquest.vocabulary.quest_figures import AddMonster
from undercroft.space.grid import Mask, first_in, squares_in

_FIRST_SHARE, _LAST_SHARE, _LAIR_SHARE = 10, 24, 28
_USUAL, _CROWD = 3, 5  # monsters in a room
_LONELY = 7  # a corridor of so many squares gets a sentry
_ROOMS_TO_A_REST = 6


def place(builder: Builder, threat: int) -> None:
    faction = builder.story.faction
    budget = threat * faction.threat * builder.story.errand.threat // 10_000
    if faction.id == tables().strangers.id:  # their villains gain no spells with the difficulty
        budget = budget * builder.level.strangers // 100
    _villain(builder)
    budget -= _sentries(builder)
    rooms = list(builder.between)
    if len(rooms) >= _ROOMS_TO_A_REST:
        rooms.remove(builder.picker.pick(rooms[2:-2]))
    rise = _LAST_SHARE - _FIRST_SHARE
    shares = [_FIRST_SHARE + rise * n // (len(rooms) - 1) for n in range(len(rooms))]
    shares.append(_LAIR_SHARE)
    for place, room in enumerate((*rooms, builder.lair)):
        budget -= _fill(builder, room, budget * shares[place] // sum(shares[place:]))
    if builder.story.errand.kind != "clear" and builder.picker.chance(45):
        _ambush(builder, builder.picker.pick(rooms[1:-1]))


def _villain(builder: Builder) -> None:
    villain, level = builder.story.villain, builder.level
    throne = next(piece for piece in builder.lair.pieces if piece.kind == tables().props.throne)
    at, (attack, body) = builder.board.grid.xy(first_in(front(builder, throne))), _might(builder)
    builder.lair.monsters.append(
        Monster(
            kind=villain.kind,
            name=builder.story.slots["styled"],
            at=at,
            facing=_facing(builder, villain.kind, at),
            attack=attack - bool(villain.spells),
            defend=level.defend,
            body=body,
            mind=4,
            spells=villain.spells[: level.spells],
            gold=builder.gold(30, 60),
        )
    )


def _might(builder: Builder) -> tuple[int, int]:
    """The villain's Attack and Body, which are lower for whatever powers its kind has."""
    level, catalogue = builder.level, builder.catalogue
    plain = MonsterKind(attack=level.attack, defend=level.defend, body=level.body)
    own = catalogue.monsters.get(builder.story.villain.kind)
    if not own or own == Catalogue.of().monsters.get(own.id):
        return level.attack, level.body

    def gap(numbers: tuple[int, int]) -> int:
        tried = replace(own, attack=numbers[0], defend=level.defend, body=numbers[1])
        return abs(strength.threat(catalogue, tried) - strength.threat(catalogue, plain))

    return min(product(range(level.attack, 1, -1), range(level.body, 2, -1)), key=gap)


def _facing(builder: Builder, kind: str, at: XY) -> Facing | None:
    """For a large one, whose second square is then taken."""
    board, entry = builder.board, builder.catalogue.monsters.get(kind)
    if not (entry and entry.large):
        return None
    free = builder.free(board.walls.beside(board.mask(at)))
    behind = {way: board.mask((at[0] - dx, at[1] - dy)) & free for way, (dx, dy) in FACINGS.items()}
    facing = builder.picker.pick(way for way, square in behind.items() if square)
    builder.taken |= behind[facing]
    return facing


def _sentries(builder: Builder) -> int:
    """Returns their threat."""
    floor, kind = builder.floor, builder.story.faction.ranks[0]
    left = floor.corridor
    while left:
        corridor = builder.board.walls.flood(left & -left, left)
        left &= ~corridor
        posts = builder.free(corridor) & ~floor.edges.within(floor.start, floor.ground, 4)
        if corridor.bit_count() >= _LONELY and posts:
            post = builder.picker.best(
                squares_in(posts), lambda s: -floor.steps(floor.lair, 1 << s)
            )
            builder.taken |= 1 << post
            builder.sentries.append(Monster(kind=kind, at=builder.board.grid.xy(post)))
    return len(builder.sentries) * builder.stock.threat(kind)


def _fill(builder: Builder, room: Room, budget: int) -> int:
    """Returns the threat that it placed."""
    places = min(_CROWD, (room.squares & ~builder.solid).bit_count() // 2 - len(room.monsters))
    places = min(places, builder.free(room.squares).bit_count())
    band = _band(builder, budget, places, room.purpose.keepers if room.purpose else ())
    for kind in band:
        at = _post(builder, room.squares, builder.catalogue.monsters.get(kind))
        room.monsters.append(Monster(kind=kind, at=at, facing=_facing(builder, kind, at)))
    return sum(builder.stock.threat(kind) for kind in band)


def _band(builder: Builder, budget: int, places: int, keepers: Lines) -> list[str]:
    """Of one or two kinds, the stronger first, as near the budget as may be."""
    threats = {kind: builder.stock.threat(kind) for kind in builder.story.faction.ranks}
    ranks = sorted(builder.story.faction.ranks, key=lambda kind: -threats[kind])
    bands = [
        [leader] * leaders + [follower] * followers
        for place, leader in enumerate(ranks)
        for leaders in range(1, places + 1)
        for follower in ranks[place + 1 :] or ranks[-1:]
        for followers in range(places - leaders + 1)
    ]

    placed = Counter(each.kind for room in builder.rooms for each in room.monsters)

    def merit(band: list[str]) -> int:
        stale = max(placed[kind] for kind in band)
        at_home = any(kind in keepers for kind in band)
        return (
            6 * at_home
            - stale
            - 4 * abs(len(band) - _USUAL)
            - abs(sum(threats[kind] for kind in band) - budget)
        )

    return builder.picker.best(bands, merit, 3)


def _post(builder: Builder, room: Mask, kind: MonsterKind | None) -> XY:
    """Back from the doors, and not in a huddle."""
    near_doors = builder.board.walls.beside(builder.floor.doorsteps)
    crowded = builder.board.walls.beside(builder.taken & ~builder.solid)
    free = builder.free(room)
    if kind and kind.large:
        free &= builder.board.walls.beside(free)
    square = builder.picker.best(
        squares_in(free), lambda s: -(near_doors >> s & 1) - (crowded >> s & 1)
    )
    builder.taken |= 1 << square
    return builder.board.grid.xy(square)


def _ambush(builder: Builder, room: Room) -> None:
    """Its monsters show themselves only when a hero is inside."""
    spring = [AddMonster(kind=each.kind, at=each.at) for each in room.monsters]
    words = Say(text=builder.story.one_of(builder.story.faction.ambushes))
    builder.triggers.append(
        Trigger(when="enter", at=(builder.spot(room),), effects=(words, *spring))
    )
    room.monsters.clear()
