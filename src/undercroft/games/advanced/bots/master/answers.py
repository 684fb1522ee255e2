"""The game master's choices in mid-action."""

from undercroft.core.engine.table import Question
from undercroft.games.advanced.bots.estimate import best_blow, best_option
from undercroft.games.advanced.bots.master import valuation
from undercroft.games.advanced.questions import BLOW, LAYOUT, MODEL, OPTION, SQUARE
from undercroft.games.advanced.rules import zones
from undercroft.games.advanced.state import Known
from undercroft.space.window import span

ARROW_DICE = 3


def answer(known: Known, question: Question) -> str:
    """Otherwise the first: the layout with the most open space, or the referee's square."""
    answers, subject = question.answers, question.about[0] if question.about else ""
    if question.kind == SQUARE and subject == "fireball":
        return max(answers, key=lambda square: _burning(known, int(square)))
    if (question.kind, subject) in ((SQUARE, "drive"), (LAYOUT, "chest")):
        return max(answers, key=lambda square: valuation.gap(known, int(square)))
    if question.kind == MODEL and subject == "stray-shot":
        victims = [model for name in answers if (model := known.model(name))]
        return max(victims, key=lambda victim: valuation.harm(ARROW_DICE, victim)).id
    if question.kind == BLOW:
        return best_blow(known, question, valuation.blow)
    if question.kind == OPTION:
        return best_option(valuation.MasterEstimate, known, question)
    return answers[0]


def _burning(known: Known, square: int) -> tuple[float, int]:
    is_near = any(span(square, model.at) <= 1 for model in known.standing)
    caught = zones.under(known, zones.template(known, square)) if is_near else []
    loose = (known.dungeon.features[number] for number in known.timed)
    dice = max(
        (known.catalogue.traps[f.entry].dice for f in loose if f.kind == "fireball"), default=1
    )
    return valuation.blast(dice, caught), -valuation.gap(known, square)
