"""Heroes who come to a fight well prepared, and look ahead in it."""

from collections.abc import Iterator

from undercroft.core.engine.dice import Luck
from undercroft.core.engine.game import Decision
from undercroft.core.engine.table import Question, Seat
from undercroft.core.screen.message import say
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import questions as ask
from undercroft.games.advanced.actions import Action
from undercroft.games.advanced.bots import lookahead
from undercroft.games.advanced.bots.heroes import budget, fighting, fleeing, marching, valuation
from undercroft.games.advanced.bots.heroes.battlefield import Battlefield
from undercroft.games.advanced.bots.heroes.bot import HeroBot
from undercroft.games.advanced.bots.heroes.turn import Habits, Pick, Turn
from undercroft.games.advanced.bots.master.bot import MasterBot
from undercroft.games.advanced.rules import zones
from undercroft.games.advanced.state import MASTER, Known, View
from undercroft.space.window import distance

TRIES = 4  # choices looked into at one decision
MARGIN = 0.01  # by which another must beat the standard choice
_OPEN_TO_DOUBT = (do.Attack, do.Move, do.EndTurn)


class _Veteran(HeroBot):
    """The hard level's habits, without looking ahead. It plays the imagined rounds."""

    # Falling back to a doorway gives up the first blow, which playtests show to be worth more.
    habits = Habits(budget.is_spent, holds_doorways=False)

    def answer(self, view: View, seat: Seat, question: Question, luck: Luck) -> str:
        """A potion mends a lesser wound; only Fate undoes a mortal one."""
        if question.kind == ask.FATE_WOUND:
            return ask.NO
        return super().answer(view, seat, question, luck)


class HardHero(_Veteran):
    def in_town(self, known: Known, seat: Seat) -> Decision[Action]:
        return budget.choose(known, seat)

    def exploring(self, turn: Turn) -> Pick:
        return budget.trade_up(turn) or marching.choose(turn)

    def in_combat(self, turn: Turn, luck: Luck) -> Pick:
        if choice := fleeing.choose(turn):
            return choice
        first = fighting.choose(turn) or turn.stay(say("Nothing more to do this turn."))
        known, model = turn.known, turn.model
        if not model.go.acted and type(first.action) in _OPEN_TO_DOUBT and lookahead.is_due(known):
            tries = _distinct([first, *_others(turn)])[:TRIES]
            first = lookahead.best(known, model.seat, tries, _imagined, luck, MARGIN)
        return (_throw(turn) if type(first.action) is do.EndTurn else None) or first


_HEROES, _MASTER = _Veteran(), MasterBot()


def _imagined(seat: Seat) -> HeroBot | MasterBot:
    return _MASTER if seat == MASTER else _HEROES


def _distinct(choices: list[Pick]) -> list[Decision[Action]]:
    found: dict[Action, Decision[Action]] = {}
    for choice in filter(None, choices):
        found.setdefault(choice.action, choice)
    return list(found.values())


def _others(turn: Turn) -> Iterator[Pick]:
    """The best blow from here, then the squares with the best blows for the fewest in return."""
    known, model, field = turn.known, turn.model, Battlefield(turn)
    near = [foe for foe in known.monsters if zones.in_zone(known, model, foe.at)]
    if near:
        foe = max(near, key=lambda each: lookahead.blow(model, each))
        yield turn.attempt(
            do.Attack(model.id, foe.id), say("The worst of them is {foe}.", foe=foe.noun("the"))
        )
    if model.go.moved or not field.is_fighter(model):
        return
    stands = [
        (lookahead.blow(model, foe) / (2 + field.exposure(square)), square, foe)
        for foe in known.monsters
        for square in turn.window.squares(field.stands(foe) & field.reach)
    ]
    stands.sort(key=lambda stand: (-stand[0], distance(stand[1], model.at)))
    for _, square, foe in stands[: 2 * TRIES]:
        yield turn.attempt(
            do.Move(model.id, square), say("A better place to face {foe}.", foe=foe.noun("the"))
        )


def _throw(turn: Turn) -> Pick:
    """A spare weapon, with an attack that would otherwise go unused."""
    model, best = turn.model, valuation.best_weapon(turn.model)
    for item in model.derived.carried:
        if item.kind == "weapon" and item.range and (item.id != best or model.gear[best] > 1):
            for foe in sorted(turn.known.monsters, key=lambda foe: -lookahead.harm(item.dice, foe)):
                why = say("A weapon to spare: throwing it at {foe}.", foe=foe.noun("the"))
                if choice := turn.attempt(do.Shoot(model.id, foe.id, item.id), why):
                    return choice
    return None
