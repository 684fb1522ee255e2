"""The goal, and what it puts in the lair."""

from undercroft.core.content.effects import SetFlag
from undercroft.core.content.story import Say
from undercroft.core.files.text import slug
from undercroft.games.heroquest.generator.builder import Builder
from undercroft.games.heroquest.generator.tables import tables
from undercroft.games.heroquest.scenario.schema import (
    Captive,
    Goal,
    Thing,
    Treasure,
    Trigger,
)
from undercroft.games.heroquest.scenario.survey import footprint
from undercroft.games.heroquest.vocabulary.conditions import Condition
from undercroft.space.grid import squares_in

_RITE = "rite-broken"


def set_goal(builder: Builder) -> None:
    story, lair = builder.story, builder.lair
    errand, slots = story.errand, story.slots
    goal, deed = story.say(errand.goal), story.say(errand.deed)
    if errand.sight:
        lair.lines.append(story.say(errand.sight))
    lair.lines.append(story.one_of(story.faction.taunts))
    if errand.kind in ("slay", "flag", "escape"):
        builder.goals.append(Goal(kind="slay", target=slots["styled"]))
    match errand.kind:
        case "fetch":
            relic = Thing(id=slug(slots["title"]), name=slots["relic"], text=slots["looks"])
            builder.things.append(relic)
            builder.goals.append(Goal(kind="fetch", target=relic.id, text=goal))
            builder.treasure.append(
                Treasure(at=lair.chest, gold=builder.gold(40, 80), items=(relic.id,), text=deed)
            )
        case "rescue":
            _captive(builder, deed)
            builder.goals.append(Goal(kind="rescue", target=slots["captive"], text=goal))
        case "flag":
            _rite(builder, deed)
            builder.goals.append(Goal(kind="flag", target=_RITE, text=goal))
        case "escape":
            builder.exit.append(lair.pieces[0].at)
            builder.goals.append(Goal(kind="escape", text=goal))
        case "clear":
            builder.goals.append(Goal(kind="clear", text=goal))
    if lair.chest and errand.kind != "fetch":
        hoard = story.one_of(tables().hoards)
        builder.treasure.append(Treasure(at=lair.chest, gold=builder.gold(80, 140), text=hoard))


def _captive(builder: Builder, words: str) -> None:
    """Far from the door, and in nobody's way."""
    floor = builder.lair.squares & ~builder.solid
    door = 1 << builder.floor.ways[0].near

    def merit(square: int) -> int:
        left = floor & ~(1 << square)
        return builder.floor.steps(door, 1 << square) * (
            builder.board.walls.flood(door, left) == left
        )

    square = builder.picker.best(squares_in(builder.free(floor)), merit)
    builder.taken |= 1 << square
    name = builder.story.slots["captive"]
    builder.captives.append(
        Captive(name=name, at=builder.board.grid.xy(square), defend=3, body=4, text=words)
    )


def _rite(builder: Builder, words: str) -> None:
    """Whether a hero walks up to the table or searches the room, he has found it."""
    beside = (
        builder.board.walls.beside(footprint(builder.catalogue, builder.lair.pieces[0]))
        & ~builder.solid
    )
    unbroken = Condition(flag=_RITE, is_=0)
    unguarded = Condition(alive=builder.story.slots["styled"], is_=0)
    then = (Say(text=words), SetFlag(flag=_RITE))
    builder.triggers += [
        Trigger(
            when="step", at=builder.board.points(beside), if_=(unbroken, unguarded), effects=then
        ),
        Trigger(when="search", at=(builder.spot(builder.lair),), if_=(unbroken,), effects=then),
    ]
