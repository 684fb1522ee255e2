"""The rules' questions, put to a person."""

from msgspec.structs import replace

from undercroft.core.engine.table import Question
from undercroft.core.files.text import amount
from undercroft.core.screen.buttons import keyed
from undercroft.core.screen.scene import Button, Prompt
from undercroft.games.advanced import questions as ask
from undercroft.games.advanced.questions import NO, YES
from undercroft.games.advanced.rules import models
from undercroft.games.advanced.scene import glossary, names, shapes
from undercroft.games.advanced.state import Known, Model
from undercroft.space.grid import Square
from undercroft.space.window import Box

_HARMS = {
    "dead": "would die",
    "knocked-out": "would be knocked out",
    "lost-hand": "would lose a hand",
    "lost-leg": "would lose a leg",
    "wounded": "is wounded",
}
_STAKES = {
    "knocked-out": "Helpless until healed, and dead at one more Wound.",
    "lost-hand": names.CONDITIONS["lost-hand"][1],
    "lost-leg": names.CONDITIONS["lost-leg"][1],
}
# By the roll's purpose: what went wrong, and what Fate would make of it.
_FAILURES = {
    "hit": ("misses", "the blow hits"),
    "shoot": ("misses", "the shot hits"),
    "spot": ("does not see the trap", "it is spotted, and does not go off"),
    "disarm": ("fails to disarm the trap", "it is disarmed, and does not go off"),
    "leap": ("falls short", "the leap clears the pit"),
    "chasm": ("falls short", "the leap clears the chasm, where a fall can kill"),
    "hold-rope": ("loses the rope", "the rope holds, and saves a life"),
    "climb": ("slips back", "the climb succeeds"),
    "dodge": ("is under the blocks", "3 damage dice, and not 12"),
    "gas": ("breathes the gas", "it does no harm"),
    "lift": ("cannot lift it", "the portcullis goes up"),
    "hack": ("makes no mark", "the portcullis breaks"),
    "bravery": ("is too afraid to act", "the Bravery test is passed"),
    "cast": ("falters", "the spell rolls 7 damage dice, and not 5"),
    "revive": ("falters", "the dead Hero lives; without it, there is no second try"),
    "ward": ("is not warded", "the spell does no harm"),
    "secret-door": ("finds nothing", "there is a door"),
}
_PLACES = {
    "flight": "Where does it run?",
    "fireball": "Where does the fireball go?",
    "arrival": "Where does it arrive?",
}


def prompt(known: Known, question: Question) -> Prompt:
    return replace(_put(known, question), rule=question.rule)


def _put(known: Known, question: Question) -> Prompt:
    subject = question.about[0] if question.about else ""
    hero = known.model(subject)
    match question.kind:
        case ask.FATE_LIFE | ask.FATE_WOUND if hero:
            left = min(hero.wounds + hero.go.hurt, hero.stats["w"])
            harm = question.about[1]
            change = f"{amount(question.amount, 'Wound')} cancelled, leaving {left}"
            confirm = f"{hero.name} will be dead." * (harm == "dead")
            title, is_grave = f"{hero.name} {_HARMS[harm]}", question.kind == ask.FATE_LIFE
            return _fate(hero, title, _STAKES.get(harm, ""), change, is_grave, confirm)
        case ask.FATE_PERIL | ask.FATE_SETBACK if hero:
            _, purpose, thing = question.about
            failure, change = _FAILURES.get(purpose, ("fails the roll", "it succeeds"))
            stake = ""
            if thing in glossary.TRAPS and purpose in ("spot", "disarm"):
                failure = failure.replace("trap", names.trap(thing))
                stake = f"It will go off: {glossary.TRAPS[thing]}."
            return _fate(hero, f"{hero.name} {failure}", stake, change)
        case ask.POISON if hero:
            return _poison(hero, question)
        case ask.LEADER:
            return Prompt(
                "Who leads now?", "The Leader rolls for surprise.", _models(known, question)
            )
        case ask.MODEL if subject == "stray-shot":
            return Prompt("The shot goes astray", "Whom does it hit?", _models(known, question))
        case ask.MODEL:
            text = f"Choose {question.amount} more."
            return Prompt("Whom does the wind speed?", text, _models(known, question))
        case ask.SQUARE | ask.LAYOUT:
            title = _PLACES.get(subject, f"Where does the {subject.replace('-', ' ')} go?")
            return Prompt(title, "Choose on the board.", _places(question, subject))
    raise ValueError(f"{question} has no words")


def _fate(
    hero: Model, title: str, stake: str, change: str, is_advised: bool = False, confirm: str = ""
) -> Prompt:
    left = f"{hero.name} has {amount(models.fate(hero), 'Fate Point')} until town."
    spend = Button("Spend Fate", key="Y", primary=is_advised, answer=YES)
    keep = Button("Keep Fate", key="N", confirm=confirm, answer=NO)
    # One who is clicking on in the bar's last place must not lose a life by it.
    buttons = (keep, spend) if is_advised else (spend, keep)
    return Prompt(title, f"{stake} With Fate: {change}. {left}".strip(), buttons)


def _poison(victim: Model, question: Question) -> Prompt:
    buttons = {
        "potion": Button("Use a healing potion", key="V"),
        "fate": Button("Spend Fate", f"{models.fate(victim)} left.", "Y"),
        NO: Button("Die", key="N", confirm=f"{victim.name} will be dead."),
    }
    offered = (replace(buttons[a], answer=a, primary=not n) for n, a in enumerate(question.answers))
    return Prompt(
        f"{victim.name} is poisoned", "It kills unless it is stopped now.", tuple(offered)
    )


def _models(known: Known, question: Question) -> tuple[Button, ...]:
    return keyed(
        Button(
            model.name,
            art=shapes.art(model),
            answer=model.id,
            cells=shapes.cells([model.at] if model.at else []),
        )
        for model in filter(None, map(known.model, question.answers))
    )


def _squares(subject: str, answer: str) -> list[Square]:
    if subject == "tile":
        return Box(*map(int, answer.split(","))).all_squares()
    return [int(part) for part in answer.partition(":")[0].replace("|", ",").split(",")]


def _places(question: Question, subject: str) -> tuple[Button, ...]:
    """The first is the referee's own choice."""
    return tuple(
        Button(
            f"Place {n}" if n > 1 else "As suggested",
            key="" if n > 1 else "Space",
            primary=n == 1,
            answer=answer,
            cells=shapes.cells(_squares(subject, answer)),
        )
        for n, answer in enumerate(question.answers, 1)
    )
