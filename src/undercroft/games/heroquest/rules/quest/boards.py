"""The boards of a quest that has several, on the table and off it (HQ-QUEST-8)."""

from collections.abc import Iterator

from undercroft.games.heroquest.rules.floor import footing
from undercroft.games.heroquest.scenario import teleports
from undercroft.games.heroquest.state import Away, Hidden, Known, State
from undercroft.space.grid import Mask

# What belongs to a board, and leaves the table with it.
_KNOWN = (
    "board_number", "board_name", "passages", "start", "exit", "floor", "rock", "blocks",
    "furniture", "edges", "doors", "pieces", "traps", "piles", "monsters", "prisoners", "trodden",
    "searched_for_traps", "searched_for_doors", "surprises", "charted", "patches", "barred",
    "catalogue_key",
)  # fmt: skip
_STAYING = ("away", "flags", "noted", "is_watchful", "wandering", "reward", "reward_each", "ending")
_HIDDEN = tuple(name for name in Hidden.__struct_fields__ if name not in _STAYING)


def known_of(known: Known, number: int) -> Known:
    """Blank, if the heroes have never been there."""
    if number == known.board_number:
        return known
    if number in known.away:
        return known.away[number].known
    key = known.catalogue.on_board(number).key
    return Known(name="", heroes=[], board_number=number, catalogue_key=key)


def every(state: State) -> Iterator[tuple[Known, Hidden]]:
    """The one on the table first."""
    yield state.known, state.hidden
    for number, hidden in state.hidden.away.items():
        yield known_of(state.known, number), hidden


def lay(known: Known, number: int) -> None:
    """Swap what the heroes know of the board on the table for what they know of another."""
    other, left = known_of(known, number), known.board_number
    away = known.away.pop(number, None) or Away(other, [0] * len(known.goals), {})
    _swap(known, other, _KNOWN)
    for each in (known, other):  # what was worked out once was of the other board
        vars(each).clear()
    places = [goal.place for goal in known.goals]
    known.away[left] = Away(other, places, {hero.id: hero.searched for hero in known.heroes})
    for goal, place in zip(known.goals, away.places, strict=True):
        goal.place = place
    for hero in known.heroes:
        hero.searched = away.searched.get(hero.id, {})


def change(state: State, number: int) -> None:
    """Put another board on the table, with its secrets."""
    hidden = state.hidden
    hidden.away[state.known.board_number] = other = hidden.away.pop(number)
    _swap(hidden, other, _HIDDEN)
    hidden.triggers += [armed for armed in other.triggers if armed.travels]
    hidden.triggers.sort(key=lambda armed: (armed.board, armed.number))
    other.triggers = [armed for armed in other.triggers if not armed.travels]
    lay(state.known, number)


def _swap(one: object, other: object, fields: tuple[str, ...]) -> None:
    for name in fields:
        mine = getattr(one, name)
        setattr(one, name, getattr(other, name))
        setattr(other, name, mine)


def ground(known: Known, hidden: Hidden, over_terrain: bool = False) -> Mask:
    """All of a board that could be walked on, seen or not."""
    solid = hidden.rock | hidden.blocks | hidden.furniture | known.blocks
    if hidden.patches and not over_terrain:
        solid |= footing.among(tuple(hidden.patches), True).walled
    return known.board.everywhere & ~solid


def spread(hidden: Hidden, floor: Mask, start: Mask) -> Mask:
    if hidden.teleports:
        return teleports.spread(hidden.ways, floor, hidden.teleports, start)
    return hidden.ways.region(start & floor, floor)


def onward(state: State, reach: Mask) -> list[tuple[Known, Hidden, Mask]]:
    """Each board, with as much of it as can be walked to from these squares of the present one."""
    boards = {known.board_number: (known, hidden) for known, hidden in every(state)}
    reached, fresh = {state.known.board_number: reach}, [state.known.board_number]
    for number in fresh:
        for passage in boards[number][1].passages:
            (known, hidden), so_far = boards[passage.board], reached.get(passage.board, 0)
            spot = 1 << (passage.to or 0)
            if reached[number] >> passage.at & 1 and not so_far & spot:
                reached[passage.board] = so_far | spread(hidden, ground(known, hidden), spot)
                fresh.append(passage.board)
    return [(*boards[number], squares) for number, squares in reached.items()]
