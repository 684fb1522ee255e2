"""How a fight stands, as one number: the heroes' strength less the monsters', in Body Points."""

from undercroft.core.content.statuses import Lasting
from undercroft.games.heroquest.bots.heroes import chances, magic
from undercroft.games.heroquest.bots.master import worth
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.state import Figure, Hero, Monster, State
from undercroft.space.grid import Mask

_SPELL_IN_HAND = 0.6  # of a hero's price for it
_CHAOS_SPELL = 2.0
_TRAITS = {"misses-turn": -1.0, "rooted": -0.5, "helpless": -3.0, "obeys-master": -4.0}  # on a hero


def _of_lasting(catalogue: Catalogue, lasting: Lasting) -> float:
    effect = catalogue.effect_of(lasting)
    attack, defend = effect.stat("attack", 3) - 3, effect.stat("defend", 2) - 2
    dice = (0.4 if attack > 0 else 0.75) * attack + 0.6 * defend * (
        catalogue.until(lasting) != "defends"
    )
    return dice + sum(_TRAITS.get(trait, 0) for trait in effect.traits)


def of_figure(figure: Figure, body: int) -> float:
    """Were it left with so much Body."""
    if isinstance(figure, Hero):
        potions = figure.loadout.cures
        return worth.life(max(0, body) + worth.PER_POTION * potions)
    assert isinstance(figure, Monster)
    return -chances.worth(figure, body) if body > 0 else 0


def of_fight(state: State, floor: Mask) -> float:
    """Monsters newly met beyond this floor are left out, or opening a door would count as loss."""
    known, hidden, total = state.known, state.hidden, 0.0
    for hero in known.heroes:
        if hero.status != "dead":
            total += of_figure(hero, hero.body)
            total += sum(_of_lasting(known.catalogue, each) for each in hero.lastings)
            total += _SPELL_IN_HAND * sum(
                magic.price(known.catalogue.spells[s]) for s in hero.spells
            )
    foes = [(m, hidden.secrets[m.id]) for m in known.monsters if floor >> m.at & 1]
    # One that has escaped out of sight has kept its id.
    foes += [(each.monster, each.secrets) for each in hidden.lurkers if each.monster.id]
    for monster, secrets in foes:
        total += of_figure(monster, monster.body) - _CHAOS_SPELL * len(secrets.spells)
    return total
