"""The hard game master's counters: traps at once, and all else for the quest room."""

from collections.abc import Iterator

from undercroft.core.engine.game import Decision
from undercroft.core.screen.message import say
from undercroft.games.advanced.actions import Arm
from undercroft.games.advanced.bots.master import counters, valuation
from undercroft.games.advanced.bots.master.valuation import Intent
from undercroft.games.advanced.rules import models
from undercroft.games.advanced.state import Armed, Hidden, Known

GREAT = 12  # points value: of a group as good as a quest room's


def plans(known: Known, hidden: Hidden) -> Iterator[Intent]:
    """The Fate that a trap costs the Heroes is missed in the last fight; after it, it is not."""
    if "trap" in hidden.hand:
        yield Decision(Arm(Armed("new-square")))
        yield Decision(Arm(Armed("chest")))
    present = [*known.monsters, *(monster for band in known.met for monster in band.monsters)]
    if any(m.wanted for m in present) or sum(map(models.points_value, present)) >= GREAT:
        why = say("This is the fight that counts.")
    elif counters.is_last_chance(known):
        why = say("The Heroes must not get away.")
    else:
        return
    for monster in valuation.dearest(known):
        if "fate" in hidden.hand:
            yield Decision(Arm(Armed("death", monster=monster.id)))
    yield from counters.reinforcements(known, hidden, why)
