"""Answers to what the rules ask in mid-action."""

from undercroft.core.engine.dice import Luck
from undercroft.core.engine.table import Question
from undercroft.games.heroquest import questions as ask
from undercroft.games.heroquest.bots.heroes import magic
from undercroft.games.heroquest.rules import moments
from undercroft.games.heroquest.state import Known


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
            ability, target = moments.offered(known, question), known.monster(question.about[1])
            is_hard = not target or target.body > 1 or target.base_defend > 2
            is_miss = ability.when == "rolls-attack" and not question.amount
            return ask.YES if is_hard or is_miss or not ability.uses else ask.NO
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


def _homeward_side(known: Known, question: Question) -> str:
    """The block may seal the passage for good."""
    hero = known.figure(question.about[0])
    ground = known.open_floor & ~(1 << hero.at if hero else 0)
    home = known.ways.flood(known.exit & ground, ground)
    return next((each for each in question.answers if home >> int(each) & 1), question.answers[0])
