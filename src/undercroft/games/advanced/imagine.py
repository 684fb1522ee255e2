"""A whole state from what one seat knows. Little is hidden: the dungeon is not yet rolled."""

from random import Random

import msgspec

from undercroft.games.advanced.scenario.schema import VERSION, Scenario
from undercroft.games.advanced.state import Armed, Hidden, Known, State, View


def imagine(view: View, rng: Random) -> State:
    hidden = view.hidden or _invent(view.known, rng)
    return msgspec.json.decode(msgspec.json.encode(State(view.known, hidden)), type=State)


def _invent(known: Known, rng: Random) -> Hidden:
    """The printed tables, and a random hand of as many counters as the game master has."""
    scenario = Scenario(version=VERSION, game="advanced", name=known.name, levels=known.depth)
    hidden = Hidden(scenario=scenario, characters=list(scenario.characters))
    rng.shuffle(hidden.pool)
    hidden.hand = [hidden.pool.pop() for _ in range(known.counters)]
    if "trap" in hidden.hand:
        hidden.hand.remove("trap")
        hidden.armed.append(Armed(rng.choice(("new-square", "chest"))))
    return hidden
