"""How a fight stands, as one number: the heroes' strength less the monsters', in Body Points."""

from undercroft.games.heroquest.bots.heroes import chances, magic
from undercroft.games.heroquest.bots.master import worth
from undercroft.games.heroquest.catalogue import Condition
from undercroft.games.heroquest.rules import wounds
from undercroft.games.heroquest.state import Figure, Hero, Monster, State
from undercroft.space.grid import Mask

_SPELL_IN_HAND = 0.6  # of a hero's price for it
_CHAOS_SPELL = 2.0
_CONDITIONS: dict[Condition, float] = {  # on a hero
    "courage": 0.8,
    "strength": 0.8,
    "rock-skin": 0.6,
    "delayed": -1,
    "afraid": -1.5,
    "asleep": -3,
    "clouded": -3,
    "commanded": -4,
}


def of_figure(figure: Figure, body: int) -> float:
    """Were it left with so much Body."""
    if isinstance(figure, Hero):
        potions = sum(map(wounds.is_healing, figure.items))
        return worth.life(max(0, body) + worth.PER_POTION * potions)
    assert isinstance(figure, Monster)
    return -chances.worth(figure, body) if body > 0 else 0


def of_fight(state: State, floor: Mask) -> float:
    """Monsters newly met beyond this floor are left out, or opening a door would count as loss."""
    known, hidden, total = state.known, state.hidden, 0.0
    for hero in known.heroes:
        if hero.status != "dead":
            total += of_figure(hero, hero.body)
            total += sum(_CONDITIONS.get(condition, 0) for condition in hero.conditions)
            total += _SPELL_IN_HAND * sum(magic.PRICES.get(s, magic.PRICE) for s in hero.spells)
    foes = [(m, hidden.secrets[m.id]) for m in known.monsters if floor >> m.at & 1]
    # One that has escaped out of sight has kept its id.
    foes += [(each.monster, each.secrets) for each in hidden.lurkers if each.monster.id]
    for monster, secrets in foes:
        total += of_figure(monster, monster.body) - _CHAOS_SPELL * len(secrets.spells)
    return total
