"""The rules' questions, put to a person."""

from msgspec.structs import replace

from undercroft.core.engine.table import Question
from undercroft.core.screen.buttons import keyed
from undercroft.core.screen.message import Message, Text, say, sentences, written
from undercroft.core.screen.scene import Button, Prompt
from undercroft.games.advanced import portraits
from undercroft.games.advanced import questions as ask
from undercroft.games.advanced.entries import told
from undercroft.games.advanced.questions import NO, YES
from undercroft.games.advanced.rules import models, wounds
from undercroft.games.advanced.scene import glossary, names, shapes
from undercroft.games.advanced.state import Known, Model
from undercroft.games.advanced.vocabulary.trigger import UNTOLD
from undercroft.games.advanced.vocabulary.verbs import Damage
from undercroft.space.grid import Square
from undercroft.space.window import Box

_HARMS: dict[str, tuple[Message, Text]] = {
    "dead": (say("{Who} would die"), ""),
    "knocked-out": (
        say("{Who} would be knocked out"),
        say("Helpless until healed, and dead at one more Wound."),
    ),
    "wounded": (say("{Who} is wounded"), ""),
}
# By the roll's purpose: what went wrong, and what Fate would make of it.
_FAILURES = {
    "hit": (say("{Who} misses"), say("the blow hits")),
    "shoot": (say("{Who} misses"), say("the shot hits")),
    "spot": (say("{Who} does not see {trap}"), say("it is spotted, and does not go off")),
    "disarm": (say("{Who} fails to disarm {trap}"), say("it is disarmed, and does not go off")),
    "leap": (say("{Who} falls short"), say("the leap clears the pit")),
    "chasm": (say("{Who} falls short"), say("the leap clears the chasm, where a fall can kill")),
    "hold-rope": (say("{Who} loses the rope"), say("the rope holds, and saves a life")),
    "climb": (say("{Who} slips back"), say("the climb succeeds")),
    "dodge": (say("{Who} is under the blocks"), say("{better}, and not {worse}")),
    "gas": (say("{Who} breathes the gas"), say("it does no harm")),
    "lift": (say("{Who} cannot lift it"), say("the portcullis goes up")),
    "hack": (say("{Who} makes no mark"), say("the portcullis breaks")),
    "bravery": (say("{Who} is too afraid to act"), say("the Bravery test is passed")),
    "cast": (say("{Who} falters"), say("the spell has its full force")),
    "revive": (
        say("{Who} falters"),
        say("the dead Hero lives; without it, there is no second try"),
    ),
    "ward": (say("{Who} is not warded"), say("the spell does no harm")),
    "test": (say("{Who} fails the roll"), say("it succeeds")),
    "secret-door": (say("{Who} finds nothing"), say("there is a door")),
}
_PLACES = {
    "drive": say("Where does it run?"),
    "fireball": say("Where does the fireball go?"),
    "arrival": say("Where does it arrive?"),
    "tile": say("Where does the tile go?"),
    "door": say("Where does the door go?"),
    "chest": say("Where does the chest go?"),
    "stairs-down": say("Where do the stairs down go?"),
    "portcullis": say("Where does the portcullis go?"),
}


def prompt(known: Known, question: Question) -> Prompt:
    return replace(_put(known, question), rule=question.rule)


def _put(known: Known, question: Question) -> Prompt:
    subject = question.about[0] if question.about else ""
    hero = known.model(subject)
    match question.kind:
        case ask.FATE_LIFE | ask.FATE_WOUND if hero:
            return _fate_for_wounds(hero, question)
        case ask.FATE_PERIL | ask.FATE_SETBACK if hero:
            return _fate_for_roll(hero, *question.about[1:])
        case ask.POISON if hero:
            return _poison(known, hero, question)
        case ask.LEADER:
            return Prompt(
                say("Who leads now?"),
                say("The Leader rolls for surprise."),
                _models(known, question),
            )
        case ask.MODEL if subject == "stray-shot":
            return Prompt(
                say("The shot goes astray"), say("Whom does it hit?"), _models(known, question)
            )
        case ask.MODEL:
            title = say("Who is {spell} for?", spell=known.catalogue.abilities[subject].noun())
            text = say("Choose {count} more.", count=question.amount)
            return Prompt(title, text, _models(known, question))
        case ask.BLOW if hero:
            hold = [Button(say("Hold the blow"), key="N", answer=NO)] * (NO in question.answers)
            title = say("{Who} strikes again", who=hero.noun("the"))
            return Prompt(title, say("At whom?"), (*_models(known, question), *hold))
        case ask.OPTION:
            options = keyed(Button(written(each), answer=each) for each in question.answers)
            asker = known.catalogue.abilities[subject]
            return Prompt(
                say("A choice") if asker is UNTOLD else asker.noun(), question.text, options
            )
        case ask.SQUARE | ask.LAYOUT:
            return Prompt(_PLACES[subject], say("Choose on the board."), _places(question, subject))
    raise ValueError(f"{question} has no words")


def _fate_for_wounds(hero: Model, question: Question) -> Prompt:
    harm, left = question.about[1], min(hero.wounds + hero.go.hurt, hero.stats["w"])
    title: Text
    if harm in _HARMS:
        title, stake = _HARMS[harm][0].given(who=hero.noun()), _HARMS[harm][1]
    else:
        status = hero.catalogue.statuses[harm]
        title = told(status.threat, hero.noun()) or say(
            "{Who} would be left {status}", who=hero.noun(), status=status.noun()
        )
        stake = glossary.text(hero.catalogue, status)
    change = say(
        "{wounds} cancelled, leaving {left}", wounds=names.wounds(question.amount), left=left
    )
    confirm = say("{Who} will be dead.", who=hero.noun()) if harm == "dead" else ""
    return _fate(hero, title, stake, change, question.kind == ask.FATE_LIFE, confirm)


def _fate_for_roll(hero: Model, purpose: str, thing: str) -> Prompt:
    catalogue, (failure, change) = hero.catalogue, _FAILURES[purpose]
    stake: Text = ""
    if purpose in ("spot", "disarm"):
        failure = failure.given(trap=catalogue.traps[thing].thing("the"))
        stake = glossary.trap(catalogue, catalogue.traps[thing], say("It will go off: {effect}."))
    elif purpose == "dodge":
        trap = catalogue.traps[thing]
        change = change.given(better=names.damage_dice(trap.dice), worse=trap.worst_dice)
    elif purpose == "cast" and len(rolled := catalogue.abilities[thing].verbs(Damage)) == 2:
        worse, better = sorted(each.dice for each in rolled)
        change = say(
            "the spell rolls {better}, and not {worse}",
            better=names.damage_dice(better),
            worse=worse,
        )
    return _fate(hero, failure.given(who=hero.noun()), stake, change)


def _fate(
    hero: Model,
    title: Text,
    stake: Text,
    change: Text,
    is_advised: bool = False,
    confirm: Text = "",
) -> Prompt:
    left = say("{Who} has {fate} until town.", who=hero.noun(), fate=names.fate(models.fate(hero)))
    spend = Button(say("Spend Fate"), key="Y", primary=is_advised, answer=YES)
    keep = Button(say("Keep Fate"), key="N", confirm=confirm, answer=NO)
    # One who is clicking on in the bar's last place must not lose a life by it.
    buttons = (keep, spend) if is_advised else (spend, keep)
    return Prompt(
        title, sentences(stake, say("With Fate: {change}.", change=change), left), buttons
    )


def _poison(known: Known, victim: Model, question: Question) -> Prompt:
    potion = wounds.antidote(known, victim)
    buttons = {
        "potion": Button(say("Use {potion}", potion=potion.thing("a") if potion else ""), key="V"),
        "fate": Button(say("Spend Fate"), say("{count} left.", count=models.fate(victim)), "Y"),
        NO: Button(
            say("Die"), key="N", confirm=say("{Victim} will be dead.", victim=victim.noun())
        ),
    }
    offered = (replace(buttons[a], answer=a, primary=not n) for n, a in enumerate(question.answers))
    return Prompt(
        say("{Victim} is poisoned", victim=victim.noun()),
        say("It kills unless it is stopped now."),
        tuple(offered),
    )


def _models(known: Known, question: Question) -> tuple[Button, ...]:
    return keyed(
        Button(
            model.noun(),
            art=portraits.of(model),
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
            say("Place {number}", number=n) if n > 1 else say("As suggested"),
            key="" if n > 1 else "Space",
            primary=n == 1,
            answer=answer,
            cells=shapes.cells(_squares(subject, answer)),
        )
        for n, answer in enumerate(question.answers, 1)
    )
