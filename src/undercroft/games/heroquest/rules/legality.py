"""Whether a seat may take an action. Only this decides; `proposals` merely suggests."""

from collections.abc import Callable
from typing import Any

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Seat
from undercroft.core.screen.message import say
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest.actions import Action
from undercroft.games.heroquest.rules import (
    combat,
    equipment,
    goals,
    movement,
    preparing,
    searching,
    sight,
    spells,
    traps,
    treasure,
)
from undercroft.games.heroquest.rules.floor import pieces
from undercroft.games.heroquest.rules.quest import captives, crossing, locks
from undercroft.games.heroquest.state import MASTER, Hero, Known, View

_Rule = Callable[[Known, Hero, Any], Refusal | None]

_NOT_NOW = Refusal("HQ-TURN-1", say("It is not your turn."))
_OF_A_HERO: dict[type, _Rule] = {
    do.EndTurn: lambda known, hero, action: None,
    do.RollMove: lambda known, hero, action: movement.roll_refusal(known),
    do.Move: movement.move_refusal,
    do.Open: locks.refusal,
    do.Attack: combat.attack_refusal,
    do.Cast: lambda known, hero, action: spells.cast_refusal(View(known), hero, action),
    do.SearchTreasure: searching.treasure_refusal,
    do.SearchTraps: lambda known, hero, action: searching.find_refusal(known, hero),
    do.SearchDoors: lambda known, hero, action: searching.find_refusal(known, hero),
    do.Disarm: traps.disarm_refusal,
    do.UsePiece: pieces.use_refusal,
    do.Smash: pieces.smash_refusal,
    do.Use: equipment.use_refusal,
    do.Give: equipment.give_refusal,
    do.PickUp: treasure.pick_up_refusal,
    do.Free: captives.free_refusal,
    do.Leave: lambda known, hero, action: goals.leave_refusal(known, hero),
    do.Cross: lambda known, hero, action: crossing.refusal(known, hero),
    do.Abandon: lambda known, hero, action: goals.abandon_refusal(known, hero),
}
_OF_A_CAPTIVE: dict[type, _Rule] = {
    k: _OF_A_HERO[k] for k in (do.RollMove, do.Move, do.Leave, do.Abandon, do.EndTurn)
} | {do.Cross: crossing.captive_refusal}
_OF_AN_ALLY = _OF_A_CAPTIVE | {k: _OF_A_HERO[k] for k in (do.Attack, do.Cast)}
_IN_THE_ROCK: dict[type, _Rule] = {k: _OF_A_HERO[k] for k in (do.Move, do.EndTurn)}


def refusal(view: View, seat: Seat, action: Action) -> Refusal | None:
    known, kind = view.known, type(action)
    if known.outcome:
        return Refusal("HQ-END-9", say("The quest is over."))
    own = None if seat == MASTER else known.hero(seat)
    if seat != MASTER and (not own or own.is_captive):
        return Refusal("HQ-SET-1", say("That seat takes no part in this quest."))
    if kind is do.Concede:
        return None
    if not own:
        return master_refusal(view, action) if known.playing == MASTER else _NOT_NOW
    if known.phase != "play":
        return preparing.refusal(known, own, action)
    if type(action) is do.Drink:
        return equipment.drink_refusal(own, action)
    hero = own if known.playing == seat else known.hero_playing
    if not hero or hero.seat != seat or getattr(action, "figure", "") not in ("", hero.id):
        return _NOT_NOW
    if rule := rules_for(known, hero).get(kind):
        return rule(known, hero, action)
    if hero.is_captive and kind not in _OF_A_CAPTIVE:
        return Refusal("HQ-QUEST-3", say("A freed captive can only move, defend and leave."))
    if sight.is_in_rock(known, hero):
        return Refusal("HQ-FAQ-6", say("Inside the rock a hero can only move on."))
    return Refusal("HQ-END-6", say("That is done only before the quest begins."))


def rules_for(known: Known, hero: Hero) -> dict[type, _Rule]:
    """The kinds of action that are open to the hero whose turn it is, and what may forbid each."""
    if sight.is_in_rock(known, hero):
        return _IN_THE_ROCK
    if hero.kind == "captive":
        return _OF_AN_ALLY if hero.ally_attack else _OF_A_CAPTIVE
    return _OF_A_HERO


def master_refusal(view: View, action: Action) -> Refusal | None:
    known = view.known
    if type(action) is do.EndTurn:
        return None
    if not isinstance(action, (do.Move, do.Attack, do.Cast)):
        return Refusal("HQ-MON-2", say("Monsters only move, attack and cast."))
    figure = known.figure(action.figure)
    if not figure or (figure.id != known.turn.figure and figure.id not in known.waiting):
        return Refusal("HQ-MON-4", say("That figure has finished, or cannot play this turn."))
    if isinstance(action, do.Move):
        return movement.move_refusal(known, figure, action)
    if isinstance(action, do.Attack):
        return combat.monster_attack_refusal(known, figure, action)
    if isinstance(figure, Hero):
        return Refusal("HQ-CHAOS-3", say("A commanded hero only moves and attacks."))
    return spells.cast_refusal(view, figure, action)
