"""How a combat ends (AHQ-COM-5, AHQ-COM-10, AHQ-HAZ-2)."""

from undercroft.core.engine.table import Question, Table
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.questions import LEADER
from undercroft.games.advanced.rules import (
    encounters,
    followers,
    gear,
    models,
    shooting,
    statuses,
    wounds,
    zones,
)
from undercroft.games.advanced.state import Known, Model

UNSEEN_PHASES = 2
_FOR_ONE_COMBAT = ("combat-ends", "phase-ends")


def is_seen(known: Known) -> bool:
    """Whether any monster has in sight one of the party who is on his feet."""
    able = known.able
    return any(zones.in_sight(known, m.at, model.at) for m in known.monsters for model in able)


def has_escaped(known: Known) -> bool:
    """To be asked once after each GM phase."""
    assert known.fight
    known.fight.unseen = 0 if is_seen(known) or not known.able else known.fight.unseen + 1
    return known.fight.unseen >= UNSEEN_PHASES


def see_to_thieves(known: Known, table: Table) -> None:
    """As a combat turn ends: each goes once the Heroes have had one phase against it."""
    for thief in [m for m in known.monsters if m.confronted and "thief" in m.derived.traits]:
        known.monsters.remove(thief)
        statuses.end_those_from(known, table, thief, "AHQ-HAZ-2")
        if _is_shut_in(known, thief):
            table.tell("AHQ-HAZ-2", ev.Did(thief.who, "shut-in"))
        else:
            gear.steal_half(known, table, thief, "AHQ-HAZ-2")


def _is_shut_in(known: Known, thief: Model) -> bool:
    room = known.dungeon.section(thief.at)
    is_alone = not any(room.box.holds(model.at) for model in known.party if model.is_standing)
    return is_alone and not any(way.is_open for way in known.dungeon.exits_of(room))


def end_combat(known: Known, table: Table, escaped: bool) -> None:
    """The End phase."""
    fight = known.fight
    assert fight
    if escaped:
        encounters.send_home(known)
    table.tell("AHQ-COM-10" if escaped else "AHQ-COM-5", ev.CombatEnded(escaped))
    if escaped:
        _leave_the_fallen(known, table)
    if not (escaped and "recover_on_victory" in known.options):
        shooting.recover(known, table)
    known.fight = None
    for model in known.party:
        model.focus = ""
        statuses.lose(table, model, "AHQ-COM-5", lambda each: each.until in _FOR_ONE_COMBAT)
    if not escaped:
        followers.free_captives(known, table)
        if fight.gold or fight.loot:
            table.tell("AHQ-COM-5", ev.Found("bodies", fight.gold, tuple(fight.loot.items())))
            gear.share_out(known, table, models.leader(known), fight.gold, fight.loot)
    _choose_leader(known, table)


def _is_left(known: Known, square: int) -> bool:
    return not any(zones.in_sight(known, model.at, square) for model in known.able)


def left_lying(known: Known) -> list[Model]:
    """The fallen who lie out of the party's sight."""
    fallen = (m for m in known.party if m.at and not m.is_conscious and not m.carried_by)
    return [model for model in fallen if _is_left(known, model.at)]


def _leave_the_fallen(known: Known, table: Table) -> None:
    """Those who lie out of the party's sight are abandoned, and bodies there vanish."""
    for model in left_lying(known):
        abandon(known, table, model)
    for pile in [pile for pile in known.piles if pile.owner and _is_left(known, pile.at)]:
        known.piles.remove(pile)
        gear.lose(known, pile.gear)


def abandon(known: Known, table: Table, model: Model) -> None:
    wounds.lose_for_good(known, table, model, "abandoned", "AHQ-KO-4")


def _choose_leader(known: Known, table: Table) -> None:
    present = models.leader(known)
    others = [hero.id for hero in known.heroes if hero.is_conscious and hero is not present]
    chosen = table.ask(present.seat, Question(LEADER, "AHQ-COM-5", (present.id, *others)))
    if chosen != known.leader and (hero := known.model(chosen)):
        known.leader = chosen
        table.tell("AHQ-COM-5", ev.Did(hero.who, "leads"))
