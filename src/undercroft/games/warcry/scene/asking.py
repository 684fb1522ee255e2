"""The rules' questions, put to a person."""

from math import dist

from msgspec.structs import replace

from undercroft.core.engine.odds import at_least
from undercroft.core.engine.table import Question
from undercroft.core.screen.buttons import keyed
from undercroft.core.screen.message import Text, listed, percent, say, sentences
from undercroft.core.screen.scene import Button, Prompt
from undercroft.games.warcry import odds
from undercroft.games.warcry import questions as ask
from undercroft.games.warcry.rules import reactions
from undercroft.games.warcry.rules.measures import Incoming
from undercroft.games.warcry.scene import chances, journeys, shapes
from undercroft.games.warcry.state import Fighter, State
from undercroft.games.warcry.vocabulary.ability import Ability
from undercroft.games.warcry.vocabulary.verbs import Counter, Deflect
from undercroft.space.plane import Point

_POINTS = {
    "treasure": say("Where does the treasure of {fighter} land?"),
    "fall": say("Where does {fighter} fall?"),
    "raise": say("Where does {fighter} rise?"),
}
_DECLINE = Button(say("No reaction"), say("It keeps its actions."), "N", answer=ask.NO)


def prompt(state: State, question: Question) -> Prompt:
    about = [fighter for name in question.about if (fighter := state.fighter(name))]
    match question.kind:
        case ask.MELEE | ask.MISSILE:
            put = _attacked(state, question, about[0], about[1])
        case ask.PARTING:
            put = _parting(state, about[0])
        case ask.POINT:
            title = _POINTS[question.about[0]].given(fighter=about[0].title)
            put = Prompt(title, say("Choose a marked point."), _points(question))
        case ask.ORDER:
            text = say("Who goes down next? It decides where treasure can land.")
            put = Prompt(say("The bridge collapses"), text, _fighters(state, question.answers))
        case _:
            raise ValueError(f"{question} has no words")
    return replace(put, rule=question.rule)


def _marked(state: State, fighter: Fighter) -> tuple[Point, ...]:
    """Its base hides a mark at its centre, so more go round it, off the other bases."""
    others = [each for each in state.in_play if each.id != fighter.id]
    ring = journeys.ring(fighter.at, fighter.radius + 0.25, fighter.at, 10)
    clear = (at for at in ring if all(dist(at, o.at) > o.radius + 0.25 for o in others))
    return tuple(map(shapes.to_screen, (fighter.at, *clear)))


def _is_last(fighter: Fighter) -> bool:
    return bool(fighter.waiting or fighter.reactions)


def _outlook(state: State, target: Fighter, attack: Incoming, reaction: Ability) -> Text:
    blow = chances.blow(state, attack.attacker, target, attack.weapon)
    match reaction.effects:
        case (Counter() as verb,):
            back = odds.counter(blow.weapon.attacks, blow.hits_on, verb)
            if fatal := at_least(back, attack.attacker.wounds_left):
                return say(
                    "{average} damage back on average; {chance} take-down.",
                    average=chances.average(back),
                    chance=percent(fatal),
                )
            return say("{average} damage back on average.", average=chances.average(back))
        case (Deflect(needs=needs),):
            ducked = chances.blow(state, attack.attacker, target, attack.weapon, needs)
            return chances.summary(ducked, target)
    return state.content.text(reaction)


def _attacked(state: State, question: Question, target: Fighter, attacker: Fighter) -> Prompt:
    attack, buttons = reactions.incoming(state, attacker, target, question.amount), []
    for n, answer in enumerate(question.answers[:-1], 1):
        reaction = target.abilities[answer]
        detail, rule = _outlook(state, target, attack, reaction), reaction.rule or "WC-REA-1"
        key = "Y" if n == 1 else str(n)
        buttons.append(Button(reaction.noun(), detail, key, rule=rule, answer=answer))
    buttons[0] = replace(buttons[0], points=_marked(state, target))
    blow = chances.summary(chances.blow(state, attacker, target, question.amount), target)
    offers = (say("{reaction}: {outlook}", reaction=b.label, outlook=b.detail) for b in buttons)
    price = (
        say("Reacting costs {target} its last action this round.", target=target.name)
        if _is_last(target)
        else say("Reacting costs {target} one action this round.", target=target.name)
    )
    return Prompt(
        say("{attacker} attacks {target}. React?", attacker=attacker.title, target=target.name),
        sentences(say("The attack: {blow}", blow=blow), *offers, price),
        (*buttons, _DECLINE),
    )


def _parting(state: State, leaver: Fighter) -> Prompt:
    offered = reactions.partings(state, leaver)
    kinds = list({reaction.id: reaction for _, reaction in offered.values()}.values())
    outlooks = [chances.of_parting(state, each, leaver) for each in kinds]
    buttons = []
    for answer, (fighter, reaction) in offered.items():
        label = say("{reaction}: {fighter}", reaction=reaction.noun(), fighter=fighter.title)
        detail = (
            say("It costs {fighter} its last action this round.", fighter=fighter.name)
            if _is_last(fighter)
            else say("It costs {fighter} one action this round.", fighter=fighter.name)
        )
        label = label if kinds[1:] else say("Strike: {fighter}", fighter=fighter.title)
        buttons.append(_choosing(state, fighter, label, detail, answer))
    if kinds[1:]:
        pairs = zip(kinds, outlooks, strict=True)
        outlooks = [say("{reaction}: {outlook}", reaction=r.noun(), outlook=o) for r, o in pairs]
    reaction_names = listed((each.noun() for each in kinds), "or")
    return Prompt(
        say("{leaver} disengages. {reaction}?", leaver=leaver.title, reaction=reaction_names),
        sentences(*outlooks, say("It costs the striker one action this round.")),
        (*keyed(buttons), _DECLINE),
    )


def _choosing(state: State, fighter: Fighter, label: Text, detail: Text, answer: str) -> Button:
    art, points = fighter.profile.art, _marked(state, fighter)
    return Button(label, detail, art=art, answer=answer, points=points)


def _fighters(state: State, ids: tuple[str, ...]) -> tuple[Button, ...]:
    return keyed(
        _choosing(
            state, each, each.title, say("It carries treasure.") if each.carrying else "", each.id
        )
        for each in filter(None, map(state.fighter, ids))
    )


def _points(question: Question) -> tuple[Button, ...]:
    buttons = []
    for n, answer in enumerate(question.answers):
        x, y = map(float, answer.split(","))
        buttons.append(
            Button(
                say("At {x}, {y}", x=x, y=y) if n else say("As suggested"),
                key="" if n else "Space",
                primary=not n,
                answer=answer,
                points=(shapes.to_screen((x, y)),),
            )
        )
    return tuple(buttons)
