"""The monsters: a budget of threat, shared out so that each room is worse than the last."""

from collections import Counter

from undercroft.games.heroquest.board import GRID, WALLS
from undercroft.games.heroquest.generator.draft import Draft, Room
from undercroft.games.heroquest.generator.furnishing import front
from undercroft.games.heroquest.generator.lore import Lines, lore
from undercroft.games.heroquest.scenario.schema import XY, Monster, Newcomer, Step, Trigger
from undercroft.space.grid import Mask, first_in, squares_in

_FIRST_SHARE, _LAST_SHARE, _LAIR_SHARE = 10, 24, 28
_USUAL, _CROWD = 3, 5  # monsters in a room
_LONELY = 7  # a corridor of so many squares gets a sentry
_ROOMS_TO_A_REST = 6


def man(draft: Draft, threat: int) -> None:
    faction = draft.tale.faction
    budget = threat * faction.threat * draft.tale.errand.threat // 10_000
    _villain(draft)
    budget -= _sentries(draft)
    rooms = list(draft.between)
    if len(rooms) >= _ROOMS_TO_A_REST:
        rooms.remove(draft.lot.pick(rooms[2:-2]))
    rise = _LAST_SHARE - _FIRST_SHARE
    shares = [_FIRST_SHARE + rise * n // (len(rooms) - 1) for n in range(len(rooms))]
    shares.append(_LAIR_SHARE)
    for place, room in enumerate((*rooms, draft.lair)):
        budget -= _fill(draft, room, budget * shares[place] // sum(shares[place:]))
    if draft.tale.errand.kind != "clear" and draft.lot.chance(45):
        _ambush(draft, draft.lot.pick(rooms[1:-1]))


def _villain(draft: Draft) -> None:
    villain, level = draft.tale.villain, draft.level
    throne = next(piece for piece in draft.lair.pieces if piece.kind == "throne")
    draft.lair.monsters.append(
        Monster(
            kind=villain.kind,
            name=draft.tale.slots["styled"],
            at=GRID.xy(first_in(front(throne))),
            attack=level.attack - bool(villain.spells),
            defend=level.defend,
            body=level.body,
            mind=4,
            spells=villain.spells[: level.spells],
            gold=draft.gold(30, 60),
        )
    )


def _sentries(draft: Draft) -> int:
    """Returns their threat."""
    floor, kind = draft.floor, draft.tale.faction.ranks[0]
    left = floor.corridor
    while left:
        corridor = WALLS.flood(left & -left, left)
        left &= ~corridor
        posts = draft.free(corridor) & ~floor.edges.within(floor.start, floor.ground, 4)
        if corridor.bit_count() >= _LONELY and posts:
            post = draft.lot.best(squares_in(posts), lambda s: -floor.steps(floor.lair, 1 << s))
            draft.taken |= 1 << post
            draft.sentries.append(Monster(kind=kind, at=GRID.xy(post)))
    return len(draft.sentries) * lore().threats[kind]


def _fill(draft: Draft, room: Room, budget: int) -> int:
    """Returns the threat that it placed."""
    places = min(_CROWD, (room.squares & ~draft.solid).bit_count() // 2 - len(room.monsters))
    places = min(places, draft.free(room.squares).bit_count())
    band = _band(draft, budget, places, room.purpose.keepers if room.purpose else ())
    room.monsters += (Monster(kind=kind, at=_post(draft, room.squares)) for kind in band)
    return sum(lore().threats[kind] for kind in band)


def _band(draft: Draft, budget: int, places: int, keepers: Lines) -> list[str]:
    """Of one or two kinds, the stronger first, as near the budget as may be."""
    threats = lore().threats
    ranks = sorted(draft.tale.faction.ranks, key=lambda kind: -threats[kind])
    bands = [
        [leader] * leaders + [follower] * followers
        for place, leader in enumerate(ranks)
        for leaders in range(1, places + 1)
        for follower in ranks[place + 1 :] or ranks[-1:]
        for followers in range(places - leaders + 1)
    ]

    placed = Counter(each.kind for room in draft.rooms for each in room.monsters)

    def merit(band: list[str]) -> int:
        stale = max(placed[kind] for kind in band)
        at_home = any(kind in keepers for kind in band)
        return (
            6 * at_home
            - stale
            - 4 * abs(len(band) - _USUAL)
            - abs(sum(threats[kind] for kind in band) - budget)
        )

    return draft.lot.best(bands, merit, 3)


def _post(draft: Draft, room: Mask) -> XY:
    """Back from the doors, and not in a huddle."""
    near_doors = WALLS.beside(draft.floor.doorsteps)
    crowded = WALLS.beside(draft.taken & ~draft.solid)
    square = draft.lot.best(
        squares_in(draft.free(room)), lambda s: -(near_doors >> s & 1) - (crowded >> s & 1)
    )
    draft.taken |= 1 << square
    return GRID.xy(square)


def _ambush(draft: Draft, room: Room) -> None:
    """Its monsters show themselves only when a hero is inside."""
    spring = [Step(monster=Newcomer(kind=each.kind, at=each.at)) for each in room.monsters]
    words = Step(say=draft.tale.one_of(draft.tale.faction.ambushes))
    draft.triggers.append(Trigger(when="enter", at=(draft.spot(room),), then=(words, *spring)))
    room.monsters.clear()
