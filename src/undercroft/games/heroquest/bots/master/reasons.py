"""The line in the log for each move. Every seat reads it, so it tells only what all can see."""

from undercroft.core.screen.english import listed
from undercroft.games.heroquest.bots.master import worth
from undercroft.games.heroquest.bots.master.battle import Battle, Minion, steps
from undercroft.games.heroquest.catalogue import Spell
from undercroft.games.heroquest.rules import figures
from undercroft.games.heroquest.scene.names import the
from undercroft.games.heroquest.state import Figure, Hero, Monster
from undercroft.space.grid import Square

_WORTH_TELLING = 0.05  # a chance of felling a hero


def _name(figure: Figure) -> str:
    return the(figure.who)


def _subject(figure: Figure) -> str:
    return the(figure.who, capital=True)


def _percent(chance: float) -> str:
    return f"{min(99, max(1, round(100 * chance)))}%"


def _nearest(battle: Battle, square: Square) -> Hero:
    way = battle.rings_from(1 << square)

    def count(hero: Hero) -> int:
        found = steps(way, battle.beside(1 << hero.at))
        return len(way) if found is None else found

    return min(battle.party, key=count)


def _weakness(battle: Battle, hero: Hero) -> str:
    """A clause on why he is easy prey, if he is."""
    if hero.is_helpless:
        return ", who cannot defend"
    if hero.body < figures.full_body(hero) and hero.body <= 3:
        return f", who is down to {hero.body} Body"
    if battle.pits >> hero.at & 1:
        return ", who is caught in a pit"
    if len(battle.party) > 1 and all(h.body > hero.body for h in battle.party if h is not hero):
        return ", the weakest of the party"
    return ""


def closing(battle: Battle, monster: Monster, hero: Hero, gang: int) -> str:
    prey = _name(hero) + _weakness(battle, hero)
    if battle.beside(1 << hero.at) & battle.monsters & ~(1 << monster.at):
        return f"{_subject(monster)} joins the attack on {prey}."
    return f"{_subject(monster)} {'leads the rush on' if gang > 1 else 'goes for'} {prey}."


def striking(battle: Battle, figure: Minion, hero: Hero, blow: worth.Spread, to_come: int) -> str:
    felling = worth.felling(blow, hero.body)
    if felling >= _WORTH_TELLING:
        chance = f"{_percent(felling)} to bring {_name(hero)} down"
    else:
        chance = f"{_percent(1 - blow[0])} to wound {_name(hero)}"
    if isinstance(figure, Hero):
        return f"{_subject(figure)} must obey: {chance}."
    if to_come:
        return f"{chance}, with {'another blow' if to_come == 1 else 'more blows'} to follow."
    return f"{chance}{_weakness(battle, hero) if felling < _WORTH_TELLING else ''}."


def making_way(monster: Monster, heir: Monster, hero: Hero) -> str:
    other = f"another {heir.name}" if heir.name == monster.name else _name(heir)
    return f"{_subject(monster)} steps aside so that {other} can get at {_name(hero)}."


def withdrawing(battle: Battle, monster: Monster) -> str:
    hero = _name(_nearest(battle, monster.at))
    return f"{_subject(monster)} backs off, hoping to be out of reach of {hero}."


def going_round(monster: Monster) -> str:
    return f"{_subject(monster)} will not queue, and goes round by another way."


def lurking(monster: Monster) -> str:
    return f"{_subject(monster)} draws back from the door, to fall on whoever comes through."


def standing_by(battle: Battle, monster: Monster, to: Square, is_nearing: bool) -> str:
    hero = _name(_nearest(battle, to))
    if is_nearing:
        return f"{_subject(monster)} creeps to within a rush of {hero}."
    return f"{_subject(monster)} has no way in at {hero} yet, and waits somewhere safer."


def hunting(battle: Battle, monster: Monster) -> str:
    return f"{_subject(monster)} hurries after {_name(_nearest(battle, monster.at))}."


def ending(battle: Battle, in_ambush: bool) -> str:
    if in_ambush:
        return "The monsters lie in wait: let the heroes come through the door."
    if len(battle.known.monsters) == 1:
        return f"{_subject(battle.known.monsters[0])} stands firm."
    return "The monsters hold their ground."


def turning_on(thrall: Hero, hero: Hero) -> str:
    return f"{_subject(thrall)} is made to turn on {_name(hero)}."


def straying(thrall: Hero, to_monsters: bool) -> str:
    where = "into the monsters' reach" if to_monsters else "away from all help"
    return f"{_subject(thrall)} is marched {where}."


def taking_aim(caster: Monster, heroes: list[Hero]) -> str:
    """Not a word of the spell, which has not been cast yet."""
    return f"{_subject(caster)} moves to face {listed([_name(hero) for hero in heroes])}."


def casting(caster: Monster, spell: Spell, heroes: list[Hero]) -> str:
    who, prey = _subject(caster), listed([_name(hero) for hero in heroes])
    if spell.escapes:
        return f"{who} will not stay to be cut down."
    if spell.summons:
        return f"The heroes are too close: {_name(caster)} calls for help."
    if len(heroes) > 1:
        return f"{who} catches {prey} {'in one line' if spell.target == 'ray' else 'together'}."
    if spell.damage:
        felling = worth.felling(worth.blast(spell.damage, spell.save), heroes[0].body)
        if felling > 0.999:
            return f"{who} finishes off {prey}."
        if felling:
            return f"{_percent(felling)} to bring {prey} down, and armour is no help."
        return f"{who} picks on {prey}, whose armour is no help against this."
    if spell.rusts:
        return f"{who} ruins the steel that {prey} relies on."
    if spell.gives == "delayed":
        return f"{who} keeps {prey} out of the fight for a turn."
    aim = {"afraid": "blunt the blows of", "commanded": "take hold of"}.get(spell.gives or "")
    mind = figures.mind(heroes[0])
    return f"{who} means to {aim or 'lay low'} {prey}, who has {mind} Mind to resist with."
