"""Before the quest: claiming a hero, shopping, and drafting spells."""

from collections.abc import Sequence

from undercroft.core.engine.game import Decision
from undercroft.core.engine.table import Seat
from undercroft.games.heroquest.actions import Action, Buy, Claim, Draft, Give, Ready
from undercroft.games.heroquest.bots.heroes.belongings import is_better_with, use_to
from undercroft.games.heroquest.bots.heroes.outlook import Choice
from undercroft.games.heroquest.catalogue import ITEMS
from undercroft.games.heroquest.rules import figures
from undercroft.games.heroquest.state import Hero, Known

GROUPS = {
    "fire": "Fire kills from a safe distance.",
    "earth": "Earth heals and shields.",
    "water": "Water heals, and puts foes to sleep.",
    "air": "Air brings the Genie.",
}  # best first


def choose(known: Known, seat: Seat, actions: Sequence[Action]) -> Choice:
    if known.phase == "threshold":
        return Decision(Ready(), "The party sets out.")
    for action in actions:
        if isinstance(action, Claim):
            return Decision(action, f"It is {action.player}'s pick.")
    for group, why in GROUPS.items():
        if Draft(group) in actions:
            return Decision(Draft(group), why)
    hero = known.hero(seat)
    assert hero
    return _shop(known, hero, actions)


def _shop(known: Known, hero: Hero, actions: Sequence[Action]) -> Choice:
    for gift in actions:
        if isinstance(gift, Give) and (item := figures.carried(hero, gift.item)):
            other = known.hero(gift.to)
            if other and is_better_with(other, hero, item):
                return Decision(gift, f"The {other.name} has more use for the {item.name}.")
    wares = [ITEMS[action.item] for action in actions if isinstance(action, Buy)]
    least = 0.25 if hero.kind == "wizard" else 0.5  # there is little else for him to save up for
    wanted = [item for item in wares if use_to(hero, item) >= least]
    if not wanted:
        return Decision(Ready(), "Nothing affordable is worth buying.")
    best = max(wanted, key=lambda item: use_to(hero, item) / item.price)
    return Decision(Buy(best.id), f"The {best.name} adds the most for its price.")
