"""Doors that a note calls false, locked or stiff."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from undercroft.formats.notes import happenings as h
from undercroft.formats.notes import outcomes
from undercroft.formats.notes.episodes import Says
from undercroft.formats.notes.meanings import Meaning, Unplayable
from undercroft.formats.notes.spots import Spot
from undercroft.games.heroquest.scenario import layout, script
from undercroft.games.heroquest.scenario.checks.reachability import Reachability
from undercroft.games.heroquest.scenario.own_fixtures import OwnDoor
from undercroft.games.heroquest.scenario.schema import Door, Quest
from undercroft.games.heroquest.vocabulary.floor_abilities import DoorAbility
from undercroft.games.heroquest.vocabulary.quest_map import Open, Reveal, Unlock


def bar(given: Sequence[Meaning], spot: Spot, may_lock: bool) -> None:
    facts = [each for each in given if isinstance(each, h.Barred)]
    rest = [each for each in given if not isinstance(each, h.Barred | Says)]
    named = [each.door for each in facts if each.door]
    if not named or len({each.letter for each in named}) > 1:
        raise Unplayable
    doors, hows = spot.doors(named[0]), {each.how for each in facts}
    changes: dict[str, Any]
    if rest:
        changes = {"kind": _stiff(rest, spot)} if hows <= {"tried", "locked", "shut"} else {}
    elif "false" in hows:
        changes = {"false": True} if hows <= {"false", "shut"} else {}
    elif "key" in hows and "tried" in hows:
        changes = {}  # there is another way, which we were not told
    elif "key" in hows:
        found = spot.site.found
        keys = {
            found(it.key.name, it.letter) or found(it.key.name, it.letter or spot.letter)
            for it in facts
            if it.key
        }
        changes = {"key": keys.pop()} if len(keys) == 1 and all(keys) and may_lock else {}
    elif hows == {"hidden"}:
        is_shown = all(each.secret and _is_worked(each, spot, Reveal, Open) for each in doors)
        changes = {"hidden": True} if is_shown and may_lock else {}
    else:
        is_worked = all(_is_worked(each, spot, Open, Unlock) for each in doors)
        changes = {"locked": True} if may_lock and (is_worked or "shut" in hows) else {}
    if not changes or any(each.open or (each.secret and "false" in hows) for each in doors):
        raise Unplayable
    quest = spot.site.quest
    barred = (
        replace(it, letter=spot.letter, **changes) if it in doors else it for it in quest.doors
    )
    spot.site.quest = replace(quest, doors=tuple(barred))


def are_sound(quest: Quest) -> bool:
    """Else a lock was misread, or the way round it is in a note that is left as text."""
    doors = [door for board in layout.boards(quest) for door in board.doors]
    if not any(door.key or door.locked or door.hidden for door in doors):
        return True
    for start in quest.starts:
        reach = Reachability(quest, quest.board.mask(*start.squares))
        if not {door.key for door in doors if door.key} <= reach.found:
            return False
        for ground in reach.grounds:
            worked = ground.opened | ground.unlocked | ground.found
            shut = (
                it for it in ground.quest.doors if (it.locked or it.hidden) and it not in worked
            )
            if any(ground.board.mask(it.a, it.b) & ground.floor & ~ground.reach for it in shut):
                return False
    return True


def _is_worked(door: Door, spot: Spot, *verbs: type[Open | Unlock | Reveal]) -> bool:
    effects = script.effects(spot.site.quest.triggers)
    return any(isinstance(each, verbs) and each.at == (door.a, door.b) for each in effects)


def _stiff(steps: Sequence[Meaning], spot: Spot) -> str:
    """The id of a kind of door that opens on this roll."""
    if not isinstance(roll := steps[0], h.Rolls) or not (arms := outcomes.branches(steps[1:])):
        raise Unplayable
    test, failing = outcomes.condition(roll.dice, arms[0][0]), list[Meaning]()
    for index, (check, deeds) in enumerate(arms):
        if isinstance(check, h.Otherwise):
            failing += (it for it in deeds if not (isinstance(it, h.Swings) and it.how == "stay"))
        elif (index and not isinstance(check, h.Succeeds)) or not all(
            isinstance(it, h.Swings) and it.how in ("open", "unlock") for it in deeds
        ):
            raise Unplayable
    if not test or roll.who.hero not in ("", spot.solo):
        raise Unplayable
    effects = outcomes.carried_out(failing, spot)
    abilities = (DoorAbility(when="resists", effects=effects),) if effects else ()
    id_ = f"stiff-door-{spot.letter.lower()}"
    spot.site.define(
        "door_kinds", OwnDoor(id=id_, name="Stiff door", opens_if=(test,), abilities=abilities)
    )
    return id_
