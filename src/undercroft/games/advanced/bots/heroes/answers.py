"""Answers to the rules' questions; above all, when Fate is worth spending."""

from undercroft.core.engine.table import Question
from undercroft.games.advanced import questions as ask
from undercroft.games.advanced import strength
from undercroft.games.advanced.bots.estimate import best_blow, best_option
from undercroft.games.advanced.bots.heroes import spells, valuation
from undercroft.games.advanced.rules import models
from undercroft.games.advanced.state import Known, Model
from undercroft.space.window import distance

# Fate can wait for the Wounds of any other trap; these strike the whole party, or past its help.
_DIRE_TRAPS = ("fireball", "magic", "mindstealer")
_DEADLY = ("chasm", "hold-rope", "revive")


def answer(known: Known, question: Question) -> str:
    answers = question.answers
    if question.kind in (ask.FATE_WOUND, ask.FATE_PERIL, ask.FATE_SETBACK):
        hero = known.model(question.about[0])
        return ask.YES if hero and _is_worth_fate(hero, question) else ask.NO
    if question.kind == ask.MODEL and "stray-shot" in question.about:
        return max(filter(None, map(known.model, answers)), key=valuation.menace).id
    if question.kind == ask.SQUARE and "drive" in question.about:
        here = models.leader(known).at
        return max(answers, key=lambda square: distance(int(square), here))
    if question.kind == ask.MODEL:
        allies = filter(None, map(known.model, answers))
        return max(allies, key=lambda ally: (ally.go.is_fresh, strength.might(ally))).id
    if question.kind == ask.BLOW:
        return best_blow(
            known, question, lambda own, foe: valuation.harm(foe, valuation.blow(own, foe))
        )
    if question.kind == ask.OPTION:
        return best_option(spells.PartyEstimate, known, question)
    return answers[0]  # Fate for life or limb, a potion for poison, and the same Leader


def _is_worth_fate(hero: Model, question: Question) -> bool:
    has_spare = models.fate(hero) > 1
    if question.kind == ask.FATE_WOUND:
        return question.amount >= 3 - has_spare
    _, purpose, thing = question.about
    if purpose in ("spot", "disarm"):
        trap = hero.catalogue.traps[thing]
        is_wide = any(each.target == "template" for each in trap.abilities.values())
        return is_wide or trap.works in _DIRE_TRAPS
    return purpose in _DEADLY or (has_spare and purpose in ("gas", "hack", "test"))
