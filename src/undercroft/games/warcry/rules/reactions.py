"""Reactions (WC-REA-1, WC-REA-2)."""

from undercroft.core.engine.table import Question, Table
from undercroft.games.warcry import events as ev
from undercroft.games.warcry.questions import MELEE, MISSILE, NO, PARTING
from undercroft.games.warcry.rules import effects, fighters, measures, measuring
from undercroft.games.warcry.rules.measures import Incoming
from undercroft.games.warcry.state import Fighter, State, rival
from undercroft.games.warcry.vocabulary.ability import Ability
from undercroft.games.warcry.vocabulary.terms import Moment

REACTION_VALUE = 3  # for a reaction that speaks of a value, having no dice


def can_react(fighter: Fighter) -> bool:
    return fighter.is_ready and not fighters.has(fighter, "cannot-react")


def choices(
    state: State, fighter: Fighter, moment: Moment, attack: Incoming | None = None
) -> dict[str, Ability]:
    """The common ones first, since a standing answer takes the first."""
    if not can_react(fighter):
        return {}
    found = (
        (name, each)
        for name, each in fighter.abilities.items()
        if each.when == moment
        and fighters.has_uses(fighter, each)
        and all(measures.holds(state, fighter, condition, attack) for condition in each.if_)
    )
    own = state.content.own["abilities"]
    return dict(sorted(found, key=lambda pair: pair[1].id in own))


def targets(fighter: Fighter, reaction: Ability, enemy: Fighter) -> list[Fighter]:
    return [fighter if reaction.target.side == "self" else enemy]


def _react(
    state: State,
    table: Table,
    fighter: Fighter,
    reaction: Ability,
    enemy: Fighter,
    attack: Incoming | None = None,
) -> None:
    fighter.reactions += 1
    fighter.waiting = False
    fighters.count_use(fighter, reaction)
    table.tell(reaction.rule or "WC-REA-1", ev.Reacted(fighter.id, reaction.id))
    touched = targets(fighter, reaction, enemy)
    effects.Resolution(
        state, table, fighter, reaction, touched, REACTION_VALUE, attack=attack
    ).carry_out()


def incoming(state: State, attacker: Fighter, target: Fighter, weapon: int) -> Incoming:
    return Incoming(attacker, weapon, measuring.has_cover(state, attacker, target))


def to_attack(
    state: State, table: Table, attacker: Fighter, target: Fighter, weapon: int
) -> Incoming:
    """Before the roll."""
    attack = incoming(state, attacker, target, weapon)
    offered = choices(state, target, "targeted", attack)
    kind = MELEE if attacker.profile.weapons[weapon].is_melee else MISSILE
    question = Question(kind, "WC-REA-1", (*offered, NO), (target.id, attacker.id), weapon)
    if reaction := offered.get(table.ask(target.seat, question)):
        table.tell("WC-REA-1", ev.Declared(attacker.id, target.id))
        _react(state, table, target, reaction, attacker, attack)
    return attack


def partings(state: State, leaver: Fighter) -> dict[str, tuple[Fighter, Ability]]:
    """By answer: a fighter's id for its first reaction, and "id/name" for any other."""
    return {
        f"{enemy.id}/{name}" if place else enemy.id: (enemy, reaction)
        for enemy in measuring.engaged_with(state, leaver)
        for place, (name, reaction) in enumerate(choices(state, enemy, "foe-disengages").items())
        if measuring.is_visible(state, enemy, leaver)
    }


def to_disengage(state: State, table: Table, leaver: Fighter) -> None:
    """Before it moves (WC-REA-5)."""
    offered = partings(state, leaver)
    question = Question(PARTING, "WC-REA-5", (*offered, NO), (leaver.id,))
    if chosen := offered.get(table.ask(rival(leaver.seat), question)):
        table.tell("WC-REA-5", ev.Declared(leaver.id))
        _react(state, table, *chosen, leaver)
