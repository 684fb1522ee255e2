"""Making Heroes (AHQ-HERO-3 to AHQ-HERO-14, AHQ-MAG-1)."""

from typing import Literal

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Seat, Table
from undercroft.core.screen.message import listed, say
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.actions import Choose
from undercroft.games.advanced.catalogue import Catalogue
from undercroft.games.advanced.dice import die
from undercroft.games.advanced.entries import Calling, Hero
from undercroft.games.advanced.rules import models, rolls
from undercroft.games.advanced.state import Known, Model, State
from undercroft.games.advanced.vocabulary.terms import NAMES, SCORES, Score

FIRST_FATE = 2
_BY_RACE = 5  # the characteristics whose dice depend on his race


def unchosen(catalogue: Catalogue) -> Refusal:
    callings = listed((each.noun() for each in catalogue.callings.values()), "or")
    return Refusal("AHQ-HERO-8", say("First choose {callings}.", callings=callings))


def calling_for(known: Known, hero: Model, is_caster: bool) -> Calling:
    """The first that casts spells, or that does not; but a rarer one, if nobody has it yet."""
    taken = [each.calling for each in known.heroes]

    def merit(calling: Calling) -> tuple[bool, bool]:
        is_rare = bool(calling.races or calling.needs) and calling.id not in taken
        return ("caster" in calling.traits) == is_caster, is_rare

    callings = known.catalogue.callings.values()
    return max((each for each in callings if not _unfit(hero, each)), key=merit)


def _unfit(hero: Model, calling: Calling) -> Refusal | None:
    if calling.races and hero.kind not in calling.races:
        races = listed((hero.catalogue.races[each].noun("a") for each in calling.races), "or")
        reason = say("Only {races} can be {calling}.", races=races, calling=calling.noun("a"))
        return Refusal("AHQ-X-4", reason)
    for stat, least in calling.needs.items():
        if hero.stats[stat] < least:
            reason = say("{Calling} needs {stat} {least}.", stat=NAMES[stat], least=least)
            return Refusal("AHQ-X-4", reason.given(calling=calling.noun("a")))
    return None


def first_components(hero: Model) -> list[str]:
    """Those of his calling's first spells."""
    calling, spells = hero.derived.calling, hero.catalogue.spells
    return [
        item for spell in (calling.spells if calling else ()) for item in spells[spell].components
    ]


def ready_hero(catalogue: Catalogue, seat: Seat, sheet: Hero) -> Model:
    hero = Model(
        id=seat,
        seat=seat,
        role="hero",
        kind=sheet.race,
        content=catalogue.key,
        name=sheet.name,
        stats=dict(sheet.stats),
        wounds=sheet.stats["w"],
        fate=sheet.stats["fate"],
        gear=dict(sheet.gear),
        sheet=sheet.id,
        calling=sheet.calling,
        spells=list(dict.fromkeys((*catalogue.callings[sheet.calling].spells, *sheet.spells))),
    )
    models.rearm(hero)
    return hero


def roll_up(state: State, table: Table, seat: Seat, name: str = "") -> Model:
    """He has still to choose his calling and buy his gear."""
    known = state.known
    race = known.catalogue.races[rolls.consult(state, table, "race")]
    hero = Model(
        id=seat, seat=seat, role="hero", kind=race.id, content=known.content, stats={}, wounds=0
    )
    throws = []
    for stat in SCORES[:-1]:
        throws.append(_throw(table, hero, stat, *race.rolls[stat]))
        hero.stats[stat] = throws[-1].total
    hero.stats["fate"] = hero.fate = FIRST_FATE
    hero.wounds = hero.stats["w"]
    purse = _throw(table, hero, "gold", 4, 4, times=10)
    hero.gold = purse.total
    taken = [other.name for other in known.party]
    unused = [each for each in race.names if each not in taken]
    hero.name = name or rolls.at_random(table, unused or race.names, "name")
    table.tell(race.rule, ev.RolledUp(hero.who, tuple(throws[:_BY_RACE])))
    table.tell("AHQ-HERO-7", ev.RolledUp(hero.who, (*throws[_BY_RACE:], purse)))
    return hero


def _throw(
    table: Table, hero: Model, what: Score | Literal["gold"], sides: int, added: int, times: int = 1
) -> ev.Throw:
    (face,) = table.roll(hero, die(sides), 1, what)
    return ev.Throw(what, sides, face, added, (face + added) * times)


def choose_refusal(hero: Model, action: Choose) -> Refusal | None:
    if hero.calling:
        return Refusal("AHQ-HERO-8", say("{Who} has chosen already.", who=hero.noun()))
    calling = hero.catalogue.callings.get(action.calling)
    return _unfit(hero, calling) if calling else unchosen(hero.catalogue)


def choose(table: Table, hero: Model, action: Choose) -> None:
    calling = hero.catalogue.callings[action.calling]
    hero.calling, hero.spells = calling.id, list(calling.spells)
    hero.changed()
    hero.free_components = calling.components if first_components(hero) else 0
    models.rearm(hero)
    table.tell("AHQ-HERO-8", ev.Did(hero.who, "chooses", action.calling))
