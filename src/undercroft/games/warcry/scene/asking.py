"""The rules' questions, put to a person."""

from math import dist

from msgspec.structs import replace

from undercroft.core.engine.odds import at_least, mean
from undercroft.core.engine.table import Question
from undercroft.core.screen.buttons import keyed
from undercroft.core.screen.english import percent
from undercroft.core.screen.scene import Button, Prompt
from undercroft.games.warcry import odds
from undercroft.games.warcry import questions as ask
from undercroft.games.warcry.rules import reactions
from undercroft.games.warcry.scene import chances, journeys, moves, names, shapes
from undercroft.games.warcry.state import Fighter, State
from undercroft.space.plane import Point

_POINTS = {
    "treasure": "Where does the treasure of {} land?",
    "fall": "Where does {} fall?",
    "raise": "Where does {} rise?",
}
_DECLINE = Button("No reaction", "It keeps its actions.", "N", answer=ask.NO)


def prompt(state: State, question: Question) -> Prompt:
    about = [fighter for name in question.about if (fighter := state.fighter(name))]
    match question.kind:
        case ask.MELEE | ask.MISSILE:
            put = _attacked(state, question, about[0], about[1])
        case ask.PARTING:
            put = _parting(state, question, about[0])
        case ask.POINT:
            title = _POINTS[question.about[0]].format(names.the(about[0]))
            put = Prompt(title, "Choose a marked point.", _points(question))
        case ask.ORDER:
            text = "Who goes down next? It decides where treasure can land."
            put = Prompt("The bridge collapses", text, _fighters(state, question))
        case _:
            raise ValueError(f"{question} has no words")
    return replace(put, rule=question.rule)


def _marked(state: State, fighter: Fighter) -> tuple[Point, ...]:
    """Its base hides a mark at its centre, so more go round it, off the other bases."""
    others = [each for each in state.in_play if each.id != fighter.id]
    ring = journeys.ring(fighter.at, fighter.radius + 0.25, fighter.at, 10)
    clear = (at for at in ring if all(dist(at, o.at) > o.radius + 0.25 for o in others))
    return tuple(map(shapes.to_screen, (fighter.at, *clear)))


def _price(fighter: Fighter) -> str:
    is_last = fighter.waiting or fighter.reactions
    return f"costs {fighter.name} {'its last action' if is_last else 'one action'} this round"


def _attacked(state: State, question: Question, target: Fighter, attacker: Fighter) -> Prompt:
    blow, buttons, offers = chances.blow(state, attacker, target, question.amount), [], []
    for n, answer in enumerate(question.answers[:-1], 1):
        if answer == reactions.COUNTER:
            back = odds.counter(blow.weapon.attacks, blow.hits_on, "before_2025" in state.options)
            fatal = at_least(back, attacker.wounds_left)
            label, rule = "Counter", "WC-REA-3"
            detail = f"{float(mean(back)):.1f} damage back on average"
            detail += f"; {percent(fatal)} take-down." if fatal else "."
        elif answer == reactions.TAKE_COVER:
            ducked = chances.blow(state, attacker, target, question.amount, take_cover=True)
            label, rule, detail = "Take Cover", "WC-REA-4", chances.summary(ducked, target)
        else:
            own = state.sides[target.seat].abilities[answer]
            label, rule, detail = own.name, "WC-REA-1", own.text
        buttons.append(Button(label, detail, "Y" if n == 1 else str(n), rule=rule, answer=answer))
        offers.append(f"{label}: {detail}")
    buttons[0] = replace(buttons[0], points=_marked(state, target))
    return Prompt(
        f"{names.the(attacker)} attacks {target.name}. React?",
        f"The attack: {chances.summary(blow, target)} {' '.join(offers)} "
        f"Reacting {_price(target)}.",
        (*buttons, _DECLINE),
    )


def _parting(state: State, question: Question, leaver: Fighter) -> Prompt:
    able = [fighter for name in question.answers if (fighter := state.fighter(name))]
    fatal = moves.STRIKES * max(0, 7 - leaver.wounds_left) / 6
    buttons = (
        replace(each, label=f"Strike: {each.label}", detail=f"It {_price(fighter)}.")
        for each, fighter in zip(_fighters(state, question), able, strict=True)
    )
    return Prompt(
        f"{names.the(leaver)} disengages. Strike Them Down?",
        f"{percent(moves.STRIKES)} to deal D6 damage; {percent(fatal)} take-down. "
        "It costs the striker one action this round.",
        (*buttons, _DECLINE),
    )


def _fighters(state: State, question: Question) -> tuple[Button, ...]:
    return keyed(
        Button(
            names.the(fighter),
            "It carries treasure." * fighter.carrying,
            art=shapes.art(fighter),
            answer=fighter.id,
            points=_marked(state, fighter),
        )
        for fighter in filter(None, map(state.fighter, question.answers))
    )


def _points(question: Question) -> tuple[Button, ...]:
    buttons = []
    for n, answer in enumerate(question.answers):
        x, y = map(float, answer.split(","))
        buttons.append(
            Button(
                f"At {x:g}, {y:g}" if n else "As suggested",
                key="" if n else "Space",
                primary=not n,
                answer=answer,
                points=(shapes.to_screen((x, y)),),
            )
        )
    return tuple(buttons)
