"""Which triggers have been set off. They only fall due here, and run where play can stop."""

from functools import lru_cache

from undercroft.games.heroquest.board import BIT
from undercroft.games.heroquest.kinds import name_key
from undercroft.games.heroquest.rules.quest import boards
from undercroft.games.heroquest.scenario.schema import Trigger, When
from undercroft.games.heroquest.state import (
    Armed,
    Door,
    Figure,
    Hero,
    Known,
    Monster,
    Secrets,
    State,
)
from undercroft.games.heroquest.vocabulary.quest_trigger import OF_MOMENTS
from undercroft.space.grid import Mask

_SEEN = "seen"
_GOING = {"exit": "left", "hero-death": "dead", "death": "dead"}  # a hero's status afterwards


def note(state: State, when: When, hero: Hero | None = None, squares: Mask = 0) -> bool:
    """Whether any trigger waits for this. One with no squares waits for it anywhere."""
    is_awaited = False
    for armed in state.hidden.triggers:
        if armed.trigger.when == when and (not armed.squares or armed.squares & squares):
            armed.due.append(hero.id if hero else "")
            is_awaited = True
    return is_awaited


def note_moment(
    state: State, moment: str, figure: Figure, other: Figure | None = None, spell: str = ""
) -> bool:
    """Whether any trigger waits for it. It runs for the hero of the two figures (HQ-X-26)."""
    catalogue, is_awaited = state.known.catalogue, False
    hero = next((each.id for each in (figure, other) if isinstance(each, Hero)), "")
    for armed in state.hidden.triggers:
        trigger = armed.trigger
        if OF_MOMENTS.get(trigger.when) != moment or trigger.spell not in ("", spell):
            continue
        if trigger.figure:
            is_meant = name_key(catalogue, figure.name) == name_key(catalogue, trigger.figure)
        else:
            is_meant = isinstance(figure, Hero) and not figure.is_captive
        if is_meant and (not armed.squares or armed.squares >> figure.at & 1):
            armed.due.append(hero)
            is_awaited = True
    return is_awaited


def in_place_of(state: State, when: When, squares: Mask) -> list[Trigger]:
    """Those that take the place of such a search."""
    return [
        armed.trigger
        for armed in state.hidden.triggers
        if armed.trigger.instead and armed.trigger.when == when
        if not armed.squares or armed.squares & squares
    ]


def doors_at(state: State, squares: Mask) -> list[Door]:
    """Those with both sides among the squares or, if there is none, those with either."""
    doors = [*state.known.doors, *state.hidden.doors]
    whole = [door for door in doors if not door.sides & ~squares]
    return whole or [door for door in doors if door.sides & squares]


def note_door(state: State, hero: Hero, door: Door) -> None:
    for armed in state.hidden.triggers:
        if armed.trigger.when == "open" and (
            not armed.squares or door in doors_at(state, armed.squares)
        ):
            armed.due.append(hero.id)


def note_step(state: State, hero: Hero) -> None:
    for armed in state.hidden.triggers:
        if armed.trigger.when != "step" or not armed.squares >> hero.at & 1:
            continue
        if not _waits_for(armed, hero):
            continue
        if hero.id not in armed.marked:
            armed.marked.append(hero.id)
        party = (each.id for each in state.known.party if _waits_for(armed, each))
        if not armed.trigger.last or all(name in armed.marked for name in party):
            armed.due.append(hero.id)


def note_death(state: State, monster: Monster, secrets: Secrets) -> None:
    """Call once it is off the board. A trigger that means several waits for the last."""
    away = (a for board in state.hidden.away.values() for a in board.triggers if a.trigger.figure)
    for armed in (*state.hidden.triggers, *away):
        if armed.trigger.when != "death" or not _means(state.known, armed, monster, secrets):
            continue
        living: list[tuple[Monster, Secrets]] = []
        for known, hidden in boards.every(state):
            if armed.trigger.figure or known is state.known:
                living += [(each, hidden.secrets[each.id]) for each in known.monsters]
                living += [(lurker.monster, lurker.secrets) for lurker in hidden.lurkers]
        is_for_any = not armed.squares and not armed.trigger.figure
        if is_for_any or not any(_means(state.known, armed, *each) for each in living):
            armed.due.append("")


def _means(known: Known, armed: Armed, monster: Monster, secrets: Secrets) -> bool:
    if wanted := armed.trigger.figure:
        return name_key(known.catalogue, monster.name) == name_key(known.catalogue, wanted)
    began_there = secrets.origin is not None and armed.squares >> secrets.origin & 1
    return bool(began_there or not armed.squares)


def _waits_for(armed: Armed, hero: Hero) -> bool:
    return _is_awaited(armed.trigger.figure, hero.name, hero.kind)


@lru_cache(maxsize=256)
def _is_awaited(wanted: str, name: str, kind: str) -> bool:
    return name.strip().casefold() == wanted.strip().casefold() if wanted else kind != "captive"


def next_due(state: State) -> Armed | None:
    """The first that is due.

    Entering, revealing, leaving and dying show on the board, so no rule tells of them: they are
    noted here, however they came about. This runs on every step, hence the early tests.
    """
    known, first = state.known, None
    standing, gone = 0, []
    for hero in known.heroes:
        if hero.status == "in":
            standing |= BIT[hero.at]
        else:
            gone.append(hero)
    for armed in state.hidden.triggers:
        when = armed.trigger.when
        if when == "enter":
            if armed.marked or armed.squares & standing:
                _note_inside(known, armed)
        elif when == "reveal":
            if not armed.marked and armed.squares & (known.floor | known.rock):
                armed.marked, armed.due = [_SEEN], [""]
        elif (
            (gone or armed.marked) and when in _GOING and (when != "death" or armed.trigger.figure)
        ):
            wanted, is_affected = armed.trigger.figure, bool(armed.marked)
            for hero in gone:
                is_affected |= _is_awaited(wanted, hero.name, hero.kind)
            if is_affected:
                _note_gone(state, armed, _GOING[when])
        if armed.due and not first:
            first = armed
    return first


def _note_inside(known: Known, armed: Armed) -> None:
    inside, wanted = [], armed.trigger.figure
    for hero in known.heroes:
        is_there = hero.status == "in" and armed.squares & BIT[hero.at]
        if is_there and _is_awaited(wanted, hero.name, hero.kind):
            inside.append(hero.id)
    if inside != armed.marked:
        _admit(armed, inside)


def arrive(state: State, hero: Hero, is_new: bool) -> None:
    """A board's triggers take no notice of who has left or died while it was off the table."""
    for armed in state.hidden.triggers:
        if armed.travels:
            continue
        if armed.trigger.when == "start" and is_new:
            armed.due.append(hero.id)
        elif armed.trigger.when == "enter":
            armed.marked = []
        elif armed.trigger.when in ("exit", "hero-death"):
            _note_gone(state, armed, _GOING[armed.trigger.when])
            armed.due = []


def _admit(armed: Armed, heroes: list[str]) -> None:
    armed.due += [name for name in heroes if name not in armed.marked]
    armed.marked = heroes


def _note_gone(state: State, armed: Armed, status: str) -> None:
    heroes = [hero for hero in state.known.heroes if _waits_for(armed, hero)]
    if armed.trigger.last and any(hero.status == "in" for hero in heroes):
        return
    is_anywhere = status == "dead" or not armed.squares
    gone = [h for h in heroes if h.status == status and (is_anywhere or armed.squares >> h.at & 1)]
    if armed.trigger.last:
        is_all = status == "left" or len(gone) == len(heroes)
        gone = gone[-1:] if is_all else []
    _admit(armed, [hero.id for hero in gone])
