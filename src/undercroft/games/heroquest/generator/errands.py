"""The goal, and what it puts in the lair."""

from undercroft.core.files.text import slug
from undercroft.games.heroquest.board import GRID, WALLS
from undercroft.games.heroquest.generator.draft import Draft
from undercroft.games.heroquest.generator.lore import lore
from undercroft.games.heroquest.scenario.schema import (
    Captive,
    Condition,
    Goal,
    Step,
    Thing,
    Treasure,
    Trigger,
)
from undercroft.games.heroquest.scenario.survey import footprint, listed
from undercroft.space.grid import squares_in

_RITE = "rite-broken"


def set_goal(draft: Draft) -> None:
    tale, lair = draft.tale, draft.lair
    errand, slots = tale.errand, tale.slots
    goal, deed = tale.say(errand.goal), tale.say(errand.deed)
    if errand.sight:
        lair.lines.append(tale.say(errand.sight))
    lair.lines.append(tale.one_of(tale.faction.taunts))
    if errand.kind in ("slay", "flag", "escape"):
        draft.goals.append(Goal(kind="slay", target=slots["styled"]))
    match errand.kind:
        case "fetch":
            relic = Thing(id=slug(slots["title"]), name=slots["relic"], text=slots["looks"])
            draft.things.append(relic)
            draft.goals.append(Goal(kind="fetch", target=relic.id, text=goal))
            draft.treasure.append(
                Treasure(at=lair.chest, gold=draft.gold(40, 80), items=(relic.id,), text=deed)
            )
        case "rescue":
            _captive(draft, deed)
            draft.goals.append(Goal(kind="rescue", target=slots["captive"], text=goal))
        case "flag":
            _rite(draft, deed)
            draft.goals.append(Goal(kind="flag", target=_RITE, text=goal))
        case "escape":
            draft.exit.append(lair.pieces[0].at)
            draft.goals.append(Goal(kind="escape", text=goal))
        case "clear":
            draft.goals.append(Goal(kind="clear", text=goal))
    if lair.chest and errand.kind != "fetch":
        hoard = tale.one_of(lore().hoards)
        draft.treasure.append(Treasure(at=lair.chest, gold=draft.gold(80, 140), text=hoard))


def _captive(draft: Draft, words: str) -> None:
    """Far from the door, and in nobody's way."""
    floor = draft.lair.squares & ~draft.solid
    door = 1 << draft.floor.ways[0].near

    def merit(square: int) -> int:
        left = floor & ~(1 << square)
        return draft.floor.steps(door, 1 << square) * (WALLS.flood(door, left) == left)

    square = draft.lot.best(squares_in(draft.free(floor)), merit)
    draft.taken |= 1 << square
    name = draft.tale.slots["captive"]
    draft.captives.append(Captive(name=name, at=GRID.xy(square), defend=3, body=4, text=words))


def _rite(draft: Draft, words: str) -> None:
    """Whether a hero walks up to the table or searches the room, he has found it."""
    beside = WALLS.beside(footprint(draft.lair.pieces[0])) & ~draft.solid
    unbroken = Condition(flag=_RITE, is_=0)
    unguarded = Condition(alive=draft.tale.slots["styled"], is_=0)
    then = (Step(say=words), Step(set=_RITE))
    draft.triggers += [
        Trigger(when="step", at=listed(beside), if_=(unbroken, unguarded), then=then),
        Trigger(when="search", at=(draft.spot(draft.lair),), if_=(unbroken,), then=then),
    ]
