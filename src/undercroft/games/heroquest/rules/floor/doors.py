"""Doors that need strength or a roll (HQ-X-22)."""

from fractions import Fraction

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Table
from undercroft.core.screen.message import say
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.dice import COMBAT_DIE, SKULL
from undercroft.games.heroquest.rules import figures, phases
from undercroft.games.heroquest.rules.floor import using
from undercroft.games.heroquest.state import Door, Hero, Known, State

RULE = "HQ-X-22"


def _tally(door: Door) -> str:
    return f"door {door.a} {door.b}"


def strength(known: Known, hero: Hero) -> int:
    return figures.attack_dice(known, hero, figures.hand_weapon(hero))


def chance(known: Known, hero: Hero, door: Door) -> Fraction | None:
    """That one try opens it, if it is not locked. None if that hangs on a secret."""
    kind = known.catalogue.doors[door.kind]
    odds = using.chance(known, hero, kind.opens_if)
    forcing = using.chance_of_skulls(strength(known, hero), kind.strength)
    return forcing and odds and forcing * odds


def refusal(known: Known, hero: Hero, door: Door) -> Refusal | None:
    if known.catalogue.doors[door.kind].cost == "action":
        return phases.ACTED if known.turn.acted else None
    if _tally(door) in known.turn.used:
        return Refusal(RULE, say("A hero tries such a door once a turn."))
    return None


def pay(known: Known, table: Table, hero: Hero, door: Door) -> None:
    known.turn.used.append(_tally(door))
    if known.catalogue.doors[door.kind].cost == "action":
        phases.start_action(known, table, hero)


def yields(state: State, table: Table, hero: Hero, door: Door) -> bool:
    known, kind = state.known, state.known.catalogue.doors[door.kind]
    dice = []
    if kind.strength:
        table.announce(door.kind, kind.strength)
        dice = table.roll(hero, COMBAT_DIE, strength(known, hero), "force")
    gives = dice.count(SKULL) >= kind.strength
    gives = gives and using.holds(state, table, kind, "opens_if", hero)
    if dice or not gives:
        table.tell(RULE, ev.DoorTried(hero.who, door.kind, tuple(dice), gives))
    if not gives:
        using.set_off(state, table, kind, "resists", hero)
    return gives


def is_beyond_them(known: Known, door: Door) -> bool:
    """No hero is known to have a chance, so it is as good as locked."""
    return not any(chance(known, hero, door) for hero in known.party if not hero.is_captive)
