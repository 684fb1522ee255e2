"""A whole state from what one seat knows, with the rest of the dungeon made up."""

from random import Random

import msgspec

from undercroft.games.heroquest.entries import ItemRef
from undercroft.games.heroquest.rules.quest import boards
from undercroft.games.heroquest.scenario.schema import Ally
from undercroft.games.heroquest.scenario.spawning import captive, ordinary
from undercroft.games.heroquest.state import (
    Door,
    Goal,
    Hidden,
    Known,
    Lurker,
    Passage,
    Patch,
    Pile,
    Secrets,
    State,
    Trap,
    Treasure,
    View,
)
from undercroft.games.heroquest.vocabulary import verbs
from undercroft.space.grid import Mask, Square, squares_in


def imagine(view: View, rng: Random) -> State:
    hidden = view.hidden or _with_other_boards(view.known, rng)
    return msgspec.json.decode(msgspec.json.encode(State(view.known, hidden)), type=State)


def _with_other_boards(known: Known, rng: Random) -> Hidden:
    """Only those that a passage is known to lead to."""
    hidden = _invent(known, rng)
    if known.visited:
        seen = [boards.known_of(known, number) for number in known.visited]
        numbers = {*known.visited, *(each.board for board in seen for each in board.passages)}
        for number in sorted(numbers - {known.board_number}):
            hidden.away[number] = other = _invent(boards.known_of(known, number), rng)
            away = known.away.get(number)
            other.places = [*away.places] if away else [0] * len(known.goals)
    return hidden


def _invent(known: Known, rng: Random) -> Hidden:
    board, chaos = known.board, known.catalogue.shared.chaos_spells.values()
    spells = [spell.id for spell in chaos if not spell.verb(verbs.Escape)]
    unseen = board.everywhere & ~(known.floor | known.rock | known.furniture)
    spare = list(squares_in(unseen))
    rng.shuffle(spare)
    hidden = Hidden(
        rock=known.rock,
        ways=board.walls,
        furniture=known.furniture,
        patches=[_with_exits(known, each, rng) for each in known.patches],
        exit=known.exit or (1 << spare.pop() if spare else 0),
        wandering=_lurker(known, rng, 0),
        secrets={m.id: Secrets(rng.sample(spells, 2 * m.named)) for m in known.monsters},
    )
    for each in known.passages:
        to = rng.choice(list(squares_in(board.everywhere))) if each.to is None else each.to
        hidden.passages.append(Passage(each.at, each.board, each.name, to))
    hidden.places = [_serve(known, hidden, goal, spare, rng) for goal in known.goals]
    hidden.lurkers += [_lurker(known, rng, square) for square in spare[: len(spare) // 25]]
    unproven = known.open_floor | unseen
    unproven &= ~(known.checked | known.trap_squares | known.start)
    usual = [it.id for it in known.catalogue.shared.traps.values() if it.role in ("pit", "spear")]
    hidden.traps = [
        Trap(rng.choice(usual), square, catalogue_key=known.catalogue_key)
        for square in squares_in(unproven)
        if usual and rng.random() < 0.02
    ]
    hidden.doors = _doors(known, unseen, rng)
    for door in (*known.doors, *hidden.doors):
        hidden.ways = hidden.ways.opened(door.a, door.b)
    return hidden


def _with_exits(known: Known, patch: Patch, rng: Random) -> Patch:
    squares = list(squares_in(known.open_floor)) if None in patch.to else []
    to = tuple(rng.choice(squares) if each is None else each for each in patch.to)
    return msgspec.structs.replace(patch, to=to)


def _lurker(known: Known, rng: Random, at: Square) -> Lurker:
    return Lurker(
        ordinary(known.catalogue, rng.choice(list(known.catalogue.shared.monsters)), at), Secrets()
    )


def _serve(known: Known, hidden: Hidden, goal: Goal, spare: list[Square], rng: Random) -> Mask:
    """Hide what an open goal still needs, and give its place."""
    seen = [figure.name for figure in (*known.monsters, *known.prisoners, *known.heroes)]
    seen += [item.id for pile in known.piles for item in pile.items]
    if goal.status != "open" or goal.place or goal.target in seen or not spare:
        return goal.place
    at = spare.pop()
    if goal.kind in ("slay", "clear"):
        lurker = _lurker(known, rng, at)
        if goal.target:
            lurker.monster.name, lurker.monster.named = goal.target, True
        hidden.lurkers.append(lurker)
    elif goal.kind == "fetch":
        item = ItemRef(goal.target, goal=True)
        hidden.treasure.append(Treasure(Pile(at=at, items=[item]), placed=False))
    elif goal.kind == "rescue":
        hidden.prisoners.append(captive(known.catalogue, Ally(name=goal.target), at))
    return 1 << at if goal.kind == "reach" else 0


def _doors(known: Known, unseen: Mask, rng: Random) -> list[Door]:
    """One for each unseen room. In a wall that has been seen, it can only be a secret one."""
    doors: list[Door] = []
    board = known.board
    for room in board.rooms.values():
        outside = board.no_walls.beside(room) & ~room & ~known.searched_for_doors & ~known.rock
        if room & ~unseen or not outside:
            continue
        out = rng.choice(list(squares_in(outside)))
        inside = next(
            squares_in(board.no_walls.beside(1 << out) & ~board.walls.beside(1 << out) & room)
        )
        door = Door(min(out, inside), max(out, inside), secret=bool(known.floor >> out & 1))
        if not known.door(out, inside) and all(door.sides != each.sides for each in doors):
            doors.append(door)
    return doors
