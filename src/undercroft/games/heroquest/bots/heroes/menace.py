"""What the heroes make of an unusual monster: where it can strike, and how soon it should die."""

from undercroft.games.heroquest.rules import figures, reach
from undercroft.games.heroquest.rules.gaits import monster_walker
from undercroft.games.heroquest.state import Known, Monster
from undercroft.games.heroquest.vocabulary import powers, verbs
from undercroft.space.grid import Mask

# In Body Points a round, on top of its blows
_NEST, _AURA, _THIEF, _HOLDER, _SHOOTER = 1.2, 0.5, 1.0, 0.4, 0.3


def threatened(known: Known, monster: Monster) -> Mask:
    """The squares that it could strike at in its next turn."""
    if monster.has("dormant") or monster.temper == "fugitive" or not monster.attack:
        return 0
    squares = monster_walker(known, monster, figures.move_squares(monster)).reach()
    return reach.threatened(known, monster, squares | monster.squares)


def beyond_its_blows(monster: Monster) -> float:
    loadout = monster.loadout
    held = (each for listeners in loadout.listeners.values() for each in listeners)
    return (
        _NEST * any(each.does(powers.Breed, verbs.Summon) for each in held)
        + _AURA * bool(loadout.auras)
        + _THIEF * monster.has_stolen
        + _HOLDER * bool(monster.holding)
        + _SHOOTER * monster.has("shoots")
    )
