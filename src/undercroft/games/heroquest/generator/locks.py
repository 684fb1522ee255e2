"""Keys, levers and back doors. Only the lair is ever locked, so no key is behind its door."""

from msgspec.structs import replace

from undercroft.core.content.effects import SetFlag
from undercroft.core.content.story import Say
from undercroft.core.files.text import slug
from undercroft.games.heroquest.generator.builder import Builder, Room
from undercroft.games.heroquest.generator.tables import tables
from undercroft.games.heroquest.scenario.schema import Thing, Trigger
from undercroft.games.heroquest.vocabulary.ability import Ask
from undercroft.games.heroquest.vocabulary.conditions import Condition
from undercroft.games.heroquest.vocabulary.quest_map import Reveal, Unlock

_LEVER = "lair-unbarred"


def bar_the_lair(builder: Builder) -> None:
    """Sometimes; and what opens it is off the straight way there."""
    floor = builder.floor

    def detour(room: Room) -> int:
        there, on = floor.steps(floor.start, room.squares), floor.steps(room.squares, floor.lair)
        return 3 * there + 2 * on

    room = builder.picker.best((each for each in builder.between if each.monsters), detour)
    if device := builder.picker.pick((_key, _key, _lever, None, None)):
        device(builder, room)


def _hint(builder: Builder, while_shut: Condition, words: str) -> None:
    door = builder.doors[0]
    say = Say(text=builder.story.say(words))
    builder.triggers.append(
        Trigger(when="open", at=(door.a, door.b), if_=(while_shut,), effects=(say,))
    )


def _key(builder: Builder, room: Room) -> None:
    lock = builder.picker.pick(tables().locks)
    key = Thing(id=slug(lock.name.removeprefix("the ")), name=lock.name)
    builder.things.append(key)
    builder.doors[0] = replace(builder.doors[0], key=key.id)
    room.monsters[0] = replace(
        room.monsters[0], name=builder.story.slots["warden"], items=(key.id,)
    )
    room.lines.append(builder.story.say(lock.sight))
    _hint(builder, Condition(party_carries=key.id, is_=0), lock.door)


def _lever(builder: Builder, room: Room) -> None:
    lever = builder.picker.pick(tables().levers)
    builder.doors[0] = door = replace(builder.doors[0], locked=True)
    barred = Condition(flag=_LEVER, is_=0)
    pulled = (SetFlag(flag=_LEVER), Unlock(at=(door.a, door.b)), Say(text=lever.done))
    ask = Ask(text=lever.ask, yes=pulled)
    builder.triggers.append(
        Trigger(when="enter", at=(builder.spot(room),), repeat=True, if_=(barred,), effects=(ask,))
    )
    _hint(builder, barred, lever.door)


def open_the_way_home(builder: Builder) -> None:
    for door in builder.doors:
        if door.hidden:
            then = (
                Say(text=builder.story.one_of(tables().ways_home)),
                Reveal(at=(door.a, door.b)),
            )
            builder.triggers.append(
                Trigger(when="death", figure=builder.story.slots["styled"], effects=then)
            )
