"""What a Chaos spell is worth against one hero, in the unit of `worth`."""

from undercroft.games.heroquest.bots.heroes.chances import of_holding
from undercroft.games.heroquest.bots.master import danger, worth
from undercroft.games.heroquest.bots.master.battle import Battle
from undercroft.games.heroquest.catalogue import Item, Spell
from undercroft.games.heroquest.rules import figures, spells
from undercroft.games.heroquest.state import Hero, Monster

_FIGHT = 3  # the turns that a fight is taken to last
_PER_DIE = 0.45  # one of a hero's attack dice, for one turn
_PER_SPELL = 0.1  # and each spell that he holds
_UNDEFENDED = 0.6  # what a blow gains when the hero cannot defend
_FOR_GOOD = 4  # the turns that a rusted thing is taken to be missed


def on_hero(battle: Battle, caster: Monster, spell: Spell, hero: Hero) -> tuple[float, str]:
    """With the item to name, if it is Rust."""
    if hero not in battle.prey:
        return 0, ""
    if spell.damage:
        return battle.harm(worth.blast(spell.damage, spell.save), hero), ""
    if spell.rusts:
        losses = [(_FOR_GOOD * _missed(hero, item), item.id) for item in spells.rusting(hero)]
        loss, item = max(losses, default=(0, ""))
        return battle.style.rust * loss, item
    if spell.gives in hero.conditions or not danger.is_active(hero):
        return 0, ""
    dice = 1 if "afraid" in hero.conditions else figures.weapons(hero)[0].attack
    turn = _PER_DIE * dice + _PER_SPELL * len(hero.spells)
    holds = of_holding(figures.mind(hero))
    turns = sum(holds**count for count in range(1, _FIGHT + 1))
    match spell.gives:
        case "delayed":
            return turn, ""
        case "afraid":
            return turns * _PER_DIE * (dice - 1), ""
        case "commanded":
            blows = (1 + turns) * _PER_DIE * dice * (len(battle.party) > 1)
            return battle.style.command * holds * (turns * turn + blows), ""
        case _:
            return holds * (turns * turn + _UNDEFENDED * _assailants(battle, caster, hero)), ""


def _missed(hero: Hero, item: Item) -> float:
    """In each turn without it; nothing if he has another as good."""
    others = [each for each in hero.items if figures.can_use(hero, each)]
    if item not in others:
        return 0
    others.remove(item)
    attack = max([1, *(each.attack for each in others)])
    defend = max([0, *(each.defend for each in others if each.slot == item.slot)])
    return _PER_DIE * max(0, item.attack - attack) + _PER_DIE / 2 * max(0, item.defend - defend)


def _assailants(battle: Battle, caster: Monster, hero: Hero) -> int:
    """How many monsters could still strike him this turn."""
    sides = battle.beside(1 << hero.at) & battle.front
    others = [each for each in battle.ready if each is not caster and each.attack]
    able = sum(bool(sides & (battle.reach(each) | 1 << each.at)) for each in others)
    return min(able, sides.bit_count())
