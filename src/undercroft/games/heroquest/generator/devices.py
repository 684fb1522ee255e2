"""Keys, levers and back doors. Only the lair is ever locked, so no key is behind its door."""

from msgspec.structs import replace

from undercroft.core.files.text import slug
from undercroft.games.heroquest.generator.draft import Draft, Room
from undercroft.games.heroquest.generator.lore import lore
from undercroft.games.heroquest.scenario.schema import Condition, Step, Thing, Trigger

_LEVER = "lair-unbarred"


def bar_the_lair(draft: Draft) -> None:
    """Sometimes; and what opens it is off the straight way there."""
    floor = draft.floor

    def detour(room: Room) -> int:
        there, on = floor.steps(floor.start, room.squares), floor.steps(room.squares, floor.lair)
        return 3 * there + 2 * on

    room = draft.lot.best((each for each in draft.between if each.monsters), detour)
    if device := draft.lot.pick((_key, _key, _lever, None, None)):
        device(draft, room)


def _hint(draft: Draft, while_shut: Condition, words: str) -> None:
    door = draft.doors[0]
    say = Step(say=draft.tale.say(words))
    draft.triggers.append(Trigger(when="open", at=(door.a, door.b), if_=(while_shut,), then=(say,)))


def _key(draft: Draft, room: Room) -> None:
    lock = draft.lot.pick(lore().locks)
    key = Thing(id=slug(lock.name.removeprefix("the ")), name=lock.name)
    draft.things.append(key)
    draft.doors[0] = replace(draft.doors[0], key=key.id)
    room.monsters[0] = replace(room.monsters[0], name=draft.tale.slots["warden"], items=(key.id,))
    room.lines.append(draft.tale.say(lock.sight))
    _hint(draft, Condition(party_carries=key.id, is_=0), lock.door)


def _lever(draft: Draft, room: Room) -> None:
    lever = draft.lot.pick(lore().levers)
    draft.doors[0] = door = replace(draft.doors[0], locked=True)
    barred = Condition(flag=_LEVER, is_=0)
    pulled = (Step(set=_LEVER), Step(unlock=(door.a, door.b)), Step(say=lever.done))
    ask = Step(ask=lever.ask, yes=pulled)
    draft.triggers.append(
        Trigger(when="enter", at=(draft.spot(room),), repeat=True, if_=(barred,), then=(ask,))
    )
    _hint(draft, barred, lever.door)


def open_the_way_home(draft: Draft) -> None:
    for door in draft.doors:
        if door.hidden:
            then = (Step(say=draft.tale.one_of(lore().ways_home)), Step(reveal=(door.a, door.b)))
            draft.triggers.append(Trigger(when="death", name=draft.tale.slots["styled"], then=then))
