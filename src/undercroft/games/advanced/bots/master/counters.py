"""When to arm and play dungeon counters. No reason speaks of any but the one being played."""

from collections.abc import Iterator

from undercroft.core.engine.game import Decision
from undercroft.core.screen.message import Text, say
from undercroft.games.advanced.actions import Arm, PlayCounter, Unarm
from undercroft.games.advanced.bots.master import valuation
from undercroft.games.advanced.bots.master.valuation import Intent
from undercroft.games.advanced.rules import goals, models
from undercroft.games.advanced.state import Armed, Hidden, Known

STRONG = 4  # points value: of a monster worth Fate, or a group worth adding to
WEAKENED = 0.6  # of the Heroes' Wounds left


def is_last_chance(known: Known) -> bool:
    """Counters are lost when the expedition ends, and such a party is on its way out."""
    return goals.is_leaving(known) or is_weakened(known)


def is_weakened(known: Known) -> bool:
    heroes = known.heroes
    return sum(h.wounds for h in heroes) < WEAKENED * sum(h.stats["w"] for h in heroes)


def arming(known: Known, hidden: Hidden) -> Iterator[Intent]:
    """In silence. The first trap waits for a chest, whose traps are the worse."""
    chest = Armed("chest")
    if goals.is_leaving(known) and chest in hidden.armed:
        yield Decision(Unarm(chest))
    if "trap" in hidden.hand:
        if not goals.is_leaving(known):
            yield Decision(Arm(chest))
        yield Decision(Arm(Armed("new-square")))
    if "fate" in hidden.hand:
        for monster in valuation.dearest(known):
            if monster.wanted or models.points_value(monster) >= STRONG or is_last_chance(known):
                yield Decision(Arm(Armed("death", monster=monster.id)))


def summoning(known: Known, hidden: Hidden) -> Iterator[Intent]:
    """More monsters count for most where there are many already."""
    present = [*known.monsters, *(monster for band in known.met for monster in band.monsters)]
    if any(m.wanted for m in present) or sum(map(models.points_value, present)) >= STRONG:
        why = say("The Heroes have their hands full already.")
    elif goals.is_leaving(known):
        why = say("The Heroes must not get out with the treasure.")
        why = say("The Heroes must not get away.") if known.goals else why
    elif is_weakened(known):
        why = say("The Heroes are badly hurt.")
    else:
        return
    yield from reinforcements(known, hidden, why)


def reinforcements(known: Known, hidden: Hidden, why: Text) -> Iterator[Intent]:
    # Playing a counter for wanderers ends the phase, and thralls have yet to move.
    is_quiet = not any(m.is_thrall and not (m.go.done or m.go.moved) for m in known.able)
    for counter in dict.fromkeys(hidden.hand):
        if counter in ("character", "ambush") or (counter == "wandering" and is_quiet):
            yield Decision(PlayCounter(counter), why)


def escaping(known: Known, hidden: Hidden) -> Iterator[Intent]:
    """Once it has had its go. It comes back whole, and with its spells."""
    for monster in known.monsters if "escape" in hidden.hand else ():
        is_spent = bool(known.catalogue.monsters[monster.kind].spells) and not monster.spells
        is_lost = 2 * monster.wounds <= monster.stats["w"] or len(known.monsters) == 1
        if monster.character and (is_spent or is_lost):
            yield Decision(PlayCounter("escape", monster.id), say("It can do little more here."))
