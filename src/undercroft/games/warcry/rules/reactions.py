"""Reactions (WC-REA-1 to WC-REA-5)."""

from undercroft.core.engine.table import Question, Table
from undercroft.games.warcry import events as ev
from undercroft.games.warcry.questions import MELEE, MISSILE, NO, PARTING
from undercroft.games.warcry.rules import abilities, dice, effects, fighters, measuring, wounds
from undercroft.games.warcry.state import Fighter, State, rival

COUNTER, TAKE_COVER = "counter", "take-cover"
SUCCEEDS_ON = 4
REACTION_VALUE = 3  # for a warband's own reaction that speaks of a value, having no dice


def can_react(fighter: Fighter) -> bool:
    return fighter.is_ready and not fighters.forbidden(fighter, "reaction")


def _pay(table: Table, fighter: Fighter, name: str, rule: str) -> None:
    fighter.reactions += 1
    fighter.waiting = False
    table.tell(rule, ev.Reacted(fighter.who, name))


def choices(state: State, target: Fighter, melee: bool, cover: bool) -> list[str]:
    if not can_react(target):
        return []
    common = [COUNTER] if melee else [TAKE_COVER] * (cover and "mount" not in target.runemarks)
    return common + [
        name
        for name, own in fighters.abilities(state, target).items()
        if own.cost == "reaction"
        and (own.against == "melee") == melee
        and all(abilities.is_met(state, target, need) for need in own.needs)
    ]


def to_attack(state: State, table: Table, attacker: Fighter, target: Fighter, weapon: int) -> str:
    """The one chosen, before the roll. A warband's own takes effect at once."""
    melee = attacker.profile.weapons[weapon].is_melee
    answers = (*choices(state, target, melee, measuring.has_cover(state, attacker, target)), NO)
    question = Question(
        MELEE if melee else MISSILE, "WC-REA-1", answers, (target.id, attacker.id), weapon
    )
    chosen = table.ask(target.seat, question)
    if chosen != NO:
        table.tell("WC-REA-1", ev.Declared(attacker.who, target.who))
    if chosen == COUNTER:
        _pay(table, target, "Counter", "WC-REA-3")
    elif chosen == TAKE_COVER:
        _pay(table, target, "Take Cover", "WC-REA-4")
    elif chosen != NO:
        own = state.sides[target.seat].abilities[chosen]
        _pay(table, target, own.name, "WC-REA-1")
        touched = target if own.target == "self" else attacker
        effects.carry_out(state, table, target, own, [touched], REACTION_VALUE)
    return chosen


def counter_damage(ones: int, misses: int, before_2025: bool) -> int:
    """The ones are among the misses."""
    return misses + ones if before_2025 else 2 * (ones > 0) + (misses >= 2)


def strike_them_down(state: State, table: Table, leaver: Fighter) -> None:
    near = measuring.engaged_with(state, leaver)
    able = {e.id: e for e in near if can_react(e) and measuring.is_visible(state, e, leaver)}
    question = Question(PARTING, "WC-REA-5", (*able, NO), (leaver.id,))
    if striker := able.get(table.ask(rival(leaver.seat), question)):
        table.tell("WC-REA-5", ev.Declared(leaver.who))
        _pay(table, striker, "Strike Them Down", "WC-REA-5")
        face = dice.d6(table, striker, "parting")
        table.tell("WC-REA-5", ev.Rolled(striker.who, "parting", (face,), face >= SUCCEEDS_ON))
        if face >= SUCCEEDS_ON:
            wounds.d6_damage(state, table, leaver, "WC-REA-5")
