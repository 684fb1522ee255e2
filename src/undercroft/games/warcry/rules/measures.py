"""The number that each subject of an `if` comes to."""

from dataclasses import dataclass

from undercroft.games.warcry.rules import measuring, wounds
from undercroft.games.warcry.state import Fighter, State
from undercroft.games.warcry.vocabulary.conditions import Condition
from undercroft.games.warcry.vocabulary.verbs import Counter


@dataclass
class Incoming:
    """An attack that has been aimed and not yet rolled, with what a reaction has made of it."""

    attacker: Fighter
    weapon: int
    cover: bool
    deflected_on: int = 0
    counter: Counter | None = None
    rule: str = ""  # of that counter


def measure(state: State, fighter: Fighter, condition: Condition, attack: Incoming | None) -> int:
    match condition.about:
        case "engaged":
            return len(measuring.engaged_with(state, fighter))
        case "wounded":
            return fighter.damage
        case "half_down":
            return wounds.is_half_down(state, fighter.seat)
        case "has_killed":
            return bool(state.activation and state.activation.has_killed)
        case "by_wall":
            return measuring.is_by_wall(state, fighter)
        case "near":
            areas = state.ground.areas(condition.near)
            return any(measuring.near_area(state, fighter, area, 1) for area in areas)
        case "under":
            return any(each.status == condition.under for each in fighter.lastings)
    assert attack
    if condition.in_cover:
        return attack.cover
    return attack.attacker.profile.weapons[attack.weapon].is_melee == (condition.attack == "melee")


def holds(
    state: State, fighter: Fighter, condition: Condition, attack: Incoming | None = None
) -> bool:
    return condition.passes(measure(state, fighter, condition, attack))
