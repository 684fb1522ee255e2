"""Those who join the party: prisoners who are freed, and a trigger's allies (HQ-QUEST-3)."""

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Table
from undercroft.core.screen.message import say
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.actions import Free
from undercroft.games.heroquest.rules import looking, placing, sight
from undercroft.games.heroquest.scenario import spawning
from undercroft.games.heroquest.scenario.schema import Ally
from undercroft.games.heroquest.state import Hero, Known, State
from undercroft.space.grid import first_in

MOST_ALLIES = 10  # past this, a trigger that repeats adds no more


def _prisoner(known: Known, action: Free) -> Hero | None:
    return next((each for each in known.prisoners if each.id == action.prisoner), None)


def free_refusal(known: Known, hero: Hero, action: Free) -> Refusal | None:
    prisoner = _prisoner(known, action)
    if not prisoner or not sight.is_adjacent(known, hero.at, prisoner.at):
        return Refusal("HQ-QUEST-3", say("A hero must stand next to a prisoner to free him."))
    return None


def free(state: State, table: Table, hero: Hero, action: Free) -> None:
    known, prisoner = state.known, _prisoner(state.known, action)
    assert prisoner
    known.prisoners.remove(prisoner)
    _follow(known, prisoner, hero)
    table.tell("HQ-QUEST-3", ev.Freed(hero.who, prisoner.who))
    if speech := state.hidden.speeches.pop(prisoner.name, ""):
        table.tell("HQ-QUEST-3", ev.Told(speech))
    looking.look(state, table, prisoner)


def add_ally(state: State, table: Table, hero: Hero, ally: Ally) -> None:
    known = state.known
    at = first_in((known.board.mask(ally.at) if ally.at else 0) or 1 << hero.at)
    if sum(each.is_captive for each in known.party) >= MOST_ALLIES:
        return
    looking.uncover(state, table, 1 << at)
    if not (squares := placing.nearest_free(known, 1 << at, ~known.trap_squares)):
        table.tell("HQ-FAQ-8", ev.NoRoom())
        return
    figure = spawning.captive(known.catalogue, ally, first_in(squares))
    figure.id = f"captive-{known.number()}"
    _follow(known, figure, hero)
    table.tell("HQ-QUEST-3", ev.Joined(figure.who))
    looking.look(state, table, figure)


def _follow(known: Known, captive: Hero, hero: Hero) -> None:
    """He plays next after the hero, from the same seat."""
    captive.seat = hero.seat
    known.heroes.insert(known.heroes.index(hero) + 1, captive)
