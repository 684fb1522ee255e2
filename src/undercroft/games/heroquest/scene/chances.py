"""Odds in words."""

from fractions import Fraction
from math import comb, prod

from undercroft.core.content.effects import Effect
from undercroft.core.engine.dice import D6
from undercroft.core.engine.odds import Chances, at_least
from undercroft.core.screen.message import Message, Text, listed, percent, say
from undercroft.games.heroquest import odds
from undercroft.games.heroquest.dice import COMBAT_DIE, WHITE_SHIELD
from undercroft.games.heroquest.rules import figures, measures, mind, shoving
from undercroft.games.heroquest.scene import power_previews
from undercroft.games.heroquest.state import Figure, Hero, Known, Monster
from undercroft.games.heroquest.vocabulary import skills, verbs
from undercroft.games.heroquest.vocabulary.ability import Ability
from undercroft.games.heroquest.vocabulary.conditions import Condition
from undercroft.games.heroquest.vocabulary.lasting import GiveStatus
from undercroft.games.heroquest.vocabulary.powers import Shove


def _showing(face: int) -> Fraction:
    return Fraction(COMBAT_DIE.faces.count(face), len(COMBAT_DIE.faces))


def worded(chance: Fraction | None, words: Message) -> Text:
    """Blank where it hangs on a secret."""
    return "" if chance is None else words.given(odds=percent(chance))


def breaking(damage: Chances, left: int) -> Text:
    breaks, cracks = at_least(damage, left), at_least(damage, 1)
    cracking = say("{odds} crack", odds=percent(cracks)) if cracks > breaks else ""
    return listed([cracking, say("{odds} break", odds=percent(breaks)) if breaks else ""], ", ")


def blow(known: Known, attacker: Figure, dice: int, target: Figure) -> Chances:
    defence = figures.defend_dice(known, target, attacker)
    return odds.damage(dice, defence, isinstance(target, Hero), "one_damage" in known.options)


def harm(damage: Chances, target: Figure) -> Text:
    """75% kill; or 61% wound, 12% kill."""
    kill, wound = at_least(damage, target.body), at_least(damage, 1)
    wounding = say("{odds} wound", odds=percent(wound)) if wound > kill else ""
    return listed([wounding, say("{odds} kill", odds=percent(kill)) if kill else ""], ", ")


def vain(means: str, target: Figure) -> Text:
    """In place of the odds, once it has been seen to do no harm (HQ-QUEST-7)."""
    if isinstance(target, Monster) and target.has("unharmable"):
        return say("It cannot be harmed yet")
    is_vain = isinstance(target, Monster) and means in target.shrugged
    return say("No effect last time") if is_vain else ""


def of_ability(known: Known, user: Figure, ability: Ability, target: Figure, means: str) -> Text:
    """Blank where they hang on more than one thing, or on a secret."""
    if no_use := vain(means, target):
        return no_use
    numbers = [(each, measures.as_known(known, user, target, each)) for each in ability.if_]
    if any(number is not None and not each.passes(number) for each, number in numbers):
        return ""
    if unknown := [each for each, number in numbers if number is None]:
        if any(each.is_secret or each.skulls for each in unknown):
            return ""
        chance = prod((_passing(each, user, target) for each in unknown), start=Fraction(1))
        return say("{odds} to work", odds=percent(chance))
    aimed = [each for each in ability.effects if getattr(each, "on", "") == "target" or each.inner]
    if aimed and isinstance(last := aimed[-1], Shove):  # onto bare floor, it adds no harm
        path = shoving.course(known, last, user, target)
        aimed = aimed if power_previews.landing(known, target, path) else aimed[:-1]
    if sum(each.runs_out or bool(each.inner) for each in aimed) > 1:
        return ""
    return listed((_of_effect(known, user, effect, target) for effect in aimed), ", ")


def _passing(condition: Condition, user: Figure, target: Figure) -> Fraction:
    if sides := condition.roll:
        return Fraction(sum(map(condition.passes, range(1, sides + 1))), sides)
    if condition.beats:
        return mind.chance_to_beat(user, condition)
    stat = condition.test or condition.target_test
    assert stat
    most = mind.needed(user if condition.test else target, stat)
    return Fraction(sum(condition.passes(face <= most) for face in D6.faces), len(D6.faces))


def _of_effect(known: Known, user: Figure, effect: Effect, target: Figure) -> Text:
    match effect:
        case verbs.Strike():
            return harm(
                blow(known, user, effect.dice or figures.own_dice(known, user, target), target),
                target,
            )
        case verbs.Damage() if effect.dice:
            return harm(odds.damage(effect.dice, 0, False), target)
        case verbs.Damage():
            return harm(odds.spell_damage(effect.amount, effect.save), target)
        case verbs.Slay() if isinstance(target, Monster):
            return harm({target.body: Fraction(1)}, target)
        case verbs.Heal() if not effect.dice:
            return say(
                "+{points} Body", points=min(effect.amount, figures.full_body(target) - target.body)
            )
        case skills.MindDamage() if left := figures.mind(target):
            is_all = effect.amount >= left
            return say("Shocks") if is_all else say("Costs {points} Mind", points=effect.amount)
        case GiveStatus(resist=True):  # that the first roll to break it fails
            return say("{odds} holds", odds=percent(odds.holding(figures.mind(target))))
    return ""


def blocking(dice: int, skulls: int) -> Fraction:
    """That a hero's defence shows at least so many shields."""
    shield = _showing(WHITE_SHIELD)
    ways = (comb(dice, n) * shield**n * (1 - shield) ** (dice - n) for n in range(skulls, dice + 1))
    return sum(ways, Fraction())
