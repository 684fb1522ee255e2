"""The line in the log for each move. Every seat reads it, so it tells only what all can see."""

from undercroft.core.content.statuses import Lasting
from undercroft.core.screen.message import Message, Text, listed, percent, say, say_count, written
from undercroft.games.heroquest.bots.master import worth
from undercroft.games.heroquest.bots.master.battle import Battle, Minion, steps
from undercroft.games.heroquest.nouns import the
from undercroft.games.heroquest.rules import figures
from undercroft.games.heroquest.state import Figure, Hero, Monster
from undercroft.games.heroquest.vocabulary import verbs
from undercroft.games.heroquest.vocabulary.ability import Ability
from undercroft.space.grid import Square

_WORTH_TELLING = 0.05  # a chance of felling a hero


def _of(sentence: Message, monster: Figure, hero: Figure | None = None) -> Message:
    return sentence.given(monster=the(monster.who), hero=the(hero.who) if hero else "")


def _percent(chance: float) -> Text:
    return percent(min(0.99, max(0.01, chance)))


def _nearest(battle: Battle, square: Square) -> Hero:
    way = battle.rings_from(1 << square)

    def count(hero: Hero) -> int:
        found = steps(way, battle.beside(1 << hero.at))
        return len(way) if found is None else found

    return min(battle.party, key=count)


def _as_prey(battle: Battle, hero: Hero) -> Text:
    """His name, with why he is easy prey if he is."""
    name = the(hero.who)
    if hero.is_helpless:
        return say("{hero}, who cannot defend", hero=name)
    if hero.body <= 3 and hero.body < figures.full_body(hero):
        return say("{hero}, who is down to {body} Body", hero=name, body=hero.body)
    if battle.pits >> hero.at & 1:
        return say("{hero}, who is caught in a pit", hero=name)
    if len(battle.party) > 1 and all(h.body > hero.body for h in battle.party if h is not hero):
        return say("{hero}, the weakest of the party", hero=name)
    return name


def closing(battle: Battle, monster: Monster, hero: Hero, gang: int) -> Text:
    if not battle.explains:
        return ""
    if battle.beside(1 << hero.at) & battle.monsters & ~(1 << monster.at):
        why = say("{Monster} joins the attack on {prey}.")
    elif gang > 1:
        why = say("{Monster} leads the rush on {prey}.")
    else:
        why = say("{Monster} goes for {prey}.")
    return why.given(monster=the(monster.who), prey=_as_prey(battle, hero))


def striking(battle: Battle, figure: Minion, hero: Hero, blow: worth.Spread, to_come: int) -> Text:
    felling, is_plain = worth.felling(blow, hero.body), to_come or isinstance(figure, Hero)
    if felling >= _WORTH_TELLING:
        chance = say("{odds} to bring {hero} down", odds=_percent(felling), hero=the(hero.who))
    else:
        prey = the(hero.who) if is_plain else _as_prey(battle, hero)
        chance = say("{odds} to wound {hero}", odds=_percent(1 - blow[0]), hero=prey)
    if isinstance(figure, Hero):
        return say("{Thrall} must obey: {chance}.", thrall=the(figure.who), chance=chance)
    if not to_come:
        return say("{chance}.", chance=chance)
    return say_count(
        "{chance}, with another blow to follow.",
        "{chance}, with more blows to follow.",
        to_come,
        chance=chance,
    )


def making_way(monster: Monster, heir: Monster, hero: Hero) -> Text:
    is_alike = heir.name == monster.name
    other = say("another {kind}", kind=written(heir.name)) if is_alike else the(heir.who)
    why = say("{Monster} steps aside so that {other} can get at {hero}.", other=other)
    return _of(why, monster, hero)


def withdrawing(battle: Battle, monster: Monster) -> Text:
    if not battle.explains:
        return ""
    why = say("{Monster} backs off, hoping to be out of reach of {hero}.")
    return _of(why, monster, _nearest(battle, monster.at))


def going_round(monster: Monster) -> Text:
    return _of(say("{Monster} will not queue, and goes round by another way."), monster)


def lurking(monster: Monster) -> Text:
    return _of(
        say("{Monster} draws back from the door, to fall on whoever comes through."), monster
    )


def standing_by(battle: Battle, monster: Monster, to: Square, is_nearing: bool) -> Text:
    if not battle.explains:
        return ""
    if is_nearing:
        why = say("{Monster} creeps to within a rush of {hero}.")
    else:
        why = say("{Monster} has no way in at {hero} yet, and waits somewhere safer.")
    return _of(why, monster, _nearest(battle, to))


def hunting(battle: Battle, monster: Monster) -> Text:
    if not battle.explains:
        return ""
    return _of(say("{Monster} hurries after {hero}."), monster, _nearest(battle, monster.at))


def ending(battle: Battle, in_ambush: bool) -> Text:
    if in_ambush:
        return say("The monsters lie in wait: let the heroes come through the door.")
    if len(battle.known.monsters) == 1:
        return _of(say("{Monster} stands firm."), battle.known.monsters[0])
    return say("The monsters hold their ground.")


def turning_on(thrall: Hero, hero: Hero) -> Text:
    return _of(say("{Monster} is made to turn on {hero}."), thrall, hero)


def straying(thrall: Hero, to_monsters: bool) -> Text:
    if to_monsters:
        return say("{Thrall} is marched into the monsters' reach.", thrall=the(thrall.who))
    return say("{Thrall} is marched away from all help.", thrall=the(thrall.who))


def taking_aim(caster: Monster, heroes: list[Hero]) -> Text:
    """Not a word of the spell, which has not been cast yet."""
    why = (
        say("{Monster} moves to face {prey}.") if heroes else say("{Monster} seeks a better place.")
    )
    return _of(why.given(prey=listed(the(hero.who) for hero in heroes)), caster)


def casting(battle: Battle, caster: Monster, spell: Ability, heroes: list[Hero]) -> Text:
    if spell.verb(verbs.Escape):
        why = say("{Monster} will not stay to be cut down.")
    elif spell.verb(verbs.Summon):
        why = say("The heroes are too close: {monster} calls for help.")
    elif not heroes:
        why = say("{Monster} looks to its own side.")
    elif heroes[1:] and spell.target.is_line:
        why = say("{Monster} catches {prey} in one line.")
    elif heroes[1:]:
        why = say("{Monster} catches {prey} together.")
    else:
        why = _on_one(battle, spell, heroes[0])
    return _of(why.given(prey=listed(the(hero.who) for hero in heroes)), caster)


def _on_one(battle: Battle, spell: Ability, hero: Hero) -> Message:
    if (damage := spell.verb(verbs.Damage)) and damage.amount:
        felling = worth.felling(worth.blast(damage.amount, damage.save), hero.body)
        if felling > 0.999:
            return say("{Monster} finishes off {prey}.")
        if felling:
            return say(
                "{odds} to bring {prey} down, and armour is no help.", odds=_percent(felling)
            )
        return say("{Monster} picks on {prey}, whose armour is no help against this.")
    if spell.verb(verbs.Destroy):
        return say("{Monster} ruins the steel that {prey} relies on.")
    catalogue, lasting = battle.known.catalogue, next(iter(spell.lastings), Lasting())
    effect = catalogue.effect_of(lasting)
    if "misses-turn" in effect.traits:
        return say("{Monster} keeps {prey} out of the fight for a turn.")
    if catalogue.until(lasting) != "broken":
        return say("{Monster} picks on {prey}.")
    if "obeys-master" in effect.traits:
        why = say("{Monster} means to take hold of {prey}, who has {mind} Mind to resist with.")
    elif "helpless" in effect.traits:
        why = say("{Monster} means to lay low {prey}, who has {mind} Mind to resist with.")
    else:
        why = say(
            "{Monster} means to blunt the blows of {prey}, who has {mind} Mind to resist with."
        )
    return why.given(mind=figures.mind(hero))
