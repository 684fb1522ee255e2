"""Making Heroes (AHQ-HERO-3 to AHQ-HERO-14, AHQ-MAG-1)."""

from typing import Literal

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Seat, Table
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.actions import Choose
from undercroft.games.advanced.catalogue import RACES, READY_PARTY, SPELLS, STATS, Stat, die
from undercroft.games.advanced.rules import models, rolls
from undercroft.games.advanced.state import Model, State

FIRST_FATE, FREE_COMPONENTS = 2, 4
FIRST_SPELLS = [spell.id for spell in SPELLS.values() if spell.first]
FIRST_COMPONENTS = [each for spell in FIRST_SPELLS for each in SPELLS[spell].components]
_BY_RACE = 5  # the characteristics whose dice depend on his race
UNCHOSEN = Refusal("AHQ-HERO-8", "First choose Warrior or Wizard.")


def ready_hero(seat: Seat) -> Model:
    sheet = READY_PARTY[seat]
    hero = Model(
        id=seat,
        seat=seat,
        role="hero",
        kind=sheet.race,
        name=sheet.name,
        stats=dict(sheet.stats),
        wounds=sheet.stats["w"],
        fate=sheet.stats["fate"],
        gear=dict(sheet.gear),
        calling="wizard" if sheet.wizard else "warrior",
        spells=list(FIRST_SPELLS) if sheet.wizard else [],
    )
    models.rearm(hero)
    return hero


def roll_up(state: State, table: Table, seat: Seat, name: str = "") -> Model:
    """He has still to choose his calling and buy his gear."""
    hero = Model(id=seat, seat=seat, role="hero", kind="", name=name, stats={}, wounds=0)
    race = RACES[rolls.consult(state, table, "race")]
    throws = []
    for stat in STATS[:-1]:
        throws.append(_throw(table, hero, stat, *race.rolls[stat]))
        hero.stats[stat] = throws[-1].total
    hero.stats["fate"] = hero.fate = FIRST_FATE
    hero.kind, hero.wounds = race.id, hero.stats["w"]
    purse = _throw(table, hero, "gold", 4, 4, times=10)
    hero.gold = purse.total
    taken = [other.name for other in state.known.party]
    hero.name = name or rolls.at_random(table, [n for n in race.names if n not in taken], "name")
    table.tell(race.rule, ev.RolledUp(hero.who, tuple(throws[:_BY_RACE])))
    table.tell("AHQ-HERO-7", ev.RolledUp(hero.who, (*throws[_BY_RACE:], purse)))
    return hero


def _throw(
    table: Table, hero: Model, what: Stat | Literal["gold"], sides: int, added: int, times: int = 1
) -> ev.Throw:
    (face,) = table.roll(hero, die(sides), 1, what)
    return ev.Throw(what, sides, face, added, (face + added) * times)


def choose_refusal(hero: Model) -> Refusal | None:
    return Refusal("AHQ-HERO-8", f"{hero.name} has chosen already.") if hero.calling else None


def choose(table: Table, hero: Model, action: Choose) -> None:
    hero.calling = action.calling
    if action.calling == "wizard":
        hero.spells, hero.free_components = list(FIRST_SPELLS), FREE_COMPONENTS
    models.rearm(hero)
    table.tell("AHQ-HERO-8", ev.Did(hero.who, "chooses", action.calling))
