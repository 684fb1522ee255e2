"""Answers to what the rules ask in mid-action."""

from undercroft.core.engine.dice import Luck
from undercroft.core.engine.table import Question
from undercroft.games.heroquest import questions as ask
from undercroft.games.heroquest.actions import Cast
from undercroft.games.heroquest.bots.heroes import magic
from undercroft.games.heroquest.bots.heroes.estimate import Estimate
from undercroft.games.heroquest.bots.heroes.outlook import Outlook
from undercroft.games.heroquest.rules import aiming, moments
from undercroft.games.heroquest.state import Known, Monster, View
from undercroft.games.heroquest.vocabulary import verbs

_CHEAP = 0.3  # a price, in Body Points


def answer(known: Known, question: Question, luck: Luck) -> str:
    """Unless there is cause to think, the first answer: let him pass, drink, stand there."""
    answers = question.answers
    match question.kind:
        case ask.DEFEND:
            hero = known.figure(question.about[0])
            is_grave = question.amount >= min(3, hero.body if hero else 0)
            return answers[0] if is_grave else ask.NO
        case ask.RESCUE:
            # A potion would save him on any turn, the spell only on this one.
            return next((each for each in answers if each.startswith("cast:")), answers[0])
        case ask.OFFER:
            return ask.YES if _is_worth_it(known, question) else ask.NO
        case ask.DODGE:
            return _homeward_side(known, question)
        case ask.STORE:
            held = (known.catalogue.spells[spell] for spell in answers)
            return max(held, key=lambda spell: magic.price(spell) + 1.5 * bool(spell.heals)).id
        case ask.CHOICE if answers == (ask.YES, ask.NO):
            return ask.YES if luck.below(4) else ask.NO  # a quest mostly goes on by a yes
        case ask.CHOICE:
            return answers[luck.below(len(answers))]
    return answers[0]


def _is_worth_it(known: Known, question: Question) -> bool:
    ability = moments.offered(known, question)
    user, target = known.hero(question.about[0]), known.figure(question.about[1])
    if ability.does(verbs.Reroll, verbs.Pierce):
        is_hard = not isinstance(target, Monster) or target.body > 1 or target.base_defend > 2
        is_miss = ability.when == "rolls-attack" and not question.amount
        return is_hard or is_miss or not ability.uses
    if not user or not target or user.status != "in" or ability.when == "dies":
        return True
    item = next((each for each in user.items if ability in each.abilities.values()), None)
    price = magic.price(ability, item)
    if ability.when == "defends" and not ability.harms:
        struck = target if ability.whose else user
        return question.amount >= min(1 if price < _CHEAP else 2, struck.body)
    estimate = Estimate(Outlook(View(known), user))
    estimate.is_free, estimate.threat = True, question.amount
    estimate.other = known.figure(question.about[-1]) if question.about[3:] else target
    many = aiming.victims(known, user, ability, Cast("")) if ability.target.is_many else []
    estimate.targets = many or [target]
    worth = estimate.total(ability.effects)  # its `if` has been met
    # What saves a Body Point can save one later, or a life.
    return worth >= price * (3 if ability.when == "would-be-wounded" else 1) or not worth


def _homeward_side(known: Known, question: Question) -> str:
    """The block may seal the passage for good."""
    hero = known.figure(question.about[0])
    ground = known.open_floor & ~(1 << hero.at if hero else 0)
    home = known.ways.flood(known.exit & ground, ground)
    return next((each for each in question.answers if home >> int(each) & 1), question.answers[0])
