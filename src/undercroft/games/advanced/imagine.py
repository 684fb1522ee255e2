"""A whole state from what one seat knows. Little is hidden: the dungeon is not yet rolled."""

from random import Random

import msgspec

from undercroft.games.advanced.scenario.schema import VERSION, Scenario
from undercroft.games.advanced.script import Script
from undercroft.games.advanced.state import Armed, Hidden, Known, State, View

_KNOWN = msgspec.json.Decoder(Known)
_SCRIPT = msgspec.json.Decoder(Script)


def imagine(view: View, rng: Random) -> State:
    known = _KNOWN.decode(msgspec.json.encode(view.known))
    return State(known, _copy(view.hidden) if view.hidden else _invent(known, rng))


def _copy(hidden: Hidden) -> Hidden:
    """The scenario is shared, since play never changes it."""
    return Hidden(
        content=hidden.content,
        scenario=hidden.scenario,
        characters=list(hidden.characters),
        pool=list(hidden.pool),
        hand=list(hidden.hand),
        armed=list(hidden.armed),
        script=hidden.script and _SCRIPT.decode(msgspec.json.encode(hidden.script)),
    )


def _invent(known: Known, rng: Random) -> Hidden:
    """The printed tables, and a random hand of as many counters as the game master has."""
    scenario = Scenario(version=VERSION, game="advanced", name=known.name, levels=known.depth)
    hidden = Hidden(
        content=known.content, scenario=scenario, characters=list(known.catalogue.characters)
    )
    rng.shuffle(hidden.pool)
    hidden.hand = [hidden.pool.pop() for _ in range(known.counters)]
    if "trap" in hidden.hand:
        hidden.hand.remove("trap")
        hidden.armed.append(Armed(rng.choice(("new-square", "chest"))))
    return hidden
