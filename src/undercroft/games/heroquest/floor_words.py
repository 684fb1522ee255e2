"""What the keys of a kind of terrain, trap, door or furniture come to, in sentences."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from undercroft.core.screen.message import Message, Text, listed, say, say_count
from undercroft.games.heroquest.floor_entries import (
    DoorKind,
    Fixture,
    PieceKind,
    TerrainKind,
    TrapKind,
)
from undercroft.games.heroquest.vocabulary.conditions import Condition
from undercroft.games.heroquest.vocabulary.quest_trigger import clause
from undercroft.games.heroquest.vocabulary.terms import TRAITS

if TYPE_CHECKING:
    from undercroft.games.heroquest.catalogue import Catalogue

_AFFECTS = {"heroes": say("Monsters ignore it."), "monsters": say("Heroes ignore it.")}
_COURSES = {
    "straight": say("Each round it moves {distance} ahead."),
    "drifts": say("Each round it drifts {distance}, the way that a die says."),
    "hunts": say("Each round it moves {distance} after the nearest figure."),
}
_AT_A_WALL = {"turns": say("At a wall it turns back."), "goes": say("At a wall it is gone.")}
_FOUND = {"sight": say("It is in plain sight."), "never": say("No search finds it.")}
_DISARMED = {
    "anyone": say("Any hero may try to disarm it."),
    "nobody": say("It cannot be disarmed."),
}


def features(catalogue: "Catalogue", kind: Fixture) -> Iterator[Text]:
    """But for its abilities. Some may be blank."""

    def only_if(sentence: Message, tests: Sequence[Condition]) -> Text:
        return sentence.given(clause=clause(tests, catalogue)) if tests else ""

    match kind:
        case TerrainKind():
            yield from _terrain(kind)
        case TrapKind():
            yield _FOUND.get(kind.find, "")
            yield only_if(say("A search finds it only if {clause}."), kind.find_if)
            yield "" if kind.jump else say("It cannot be jumped.")
            yield only_if(say("A jump clears it if {clause}."), kind.jump_if)
            yield _DISARMED.get(kind.disarm, "")
            yield only_if(say("It is disarmed if {clause}."), kind.disarm_if)
            yield say("It strikes all who stand on it.") if kind.hits_all else ""
            yield say("It stays armed.") if kind.stays else ""
            yield "" if kind.ends_turn else say("It does not end the turn.")
        case DoorKind():
            if kind.strength:
                yield say_count(
                    "To force it takes a skull on the hero's attack dice.",
                    "To force it takes {count} skulls on the hero's attack dice.",
                    kind.strength,
                )
            yield only_if(say("It opens only if {clause}."), kind.opens_if)
            is_free = kind.cost == "free"
            yield say("Each hero may try once a turn.") if is_free else say("A try is an action.")
        case PieceKind() if kind.body:
            yield say(
                "It can be broken: Body {body}, Defend {defend}.",
                body=kind.body,
                defend=kind.defend,
            )


def _terrain(kind: TerrainKind) -> Iterator[Text]:
    yield say("It cannot be crossed.") if kind.blocks else ""
    yield say("A step onto it uses up the move.") if kind.stops else ""
    yield say("A step onto it costs {count} squares.", count=kind.cost) if kind.cost > 1 else ""
    yield say("Whoever steps on it slides to its far side.") if kind.slides else ""
    yield say("Whoever steps on it comes out elsewhere.") if kind.leads else ""
    if kind.sight:
        yield say_count(
            "One sees only {count} square in it.",
            "One sees only {count} squares in it.",
            kind.sight,
        )
        yield say("A lamp drives it back.") if kind.lamps_help else ""
    if kind.is_moving:
        squares = say_count("{count} square", "{count} squares", kind.moves) if kind.moves else ""
        dice = say_count("a red die", "{count} red dice", kind.move_dice) if kind.move_dice else ""
        yield _COURSES[kind.course].given(distance=listed([squares, dice]))
        yield _AT_A_WALL.get(kind.at_wall, "")
    yield _AFFECTS.get(kind.affects, "")
    if kind.spares:
        traits = listed((TRAITS[each] for each in kind.spares), "or")
        yield say("One who {trait} ignores it.", trait=traits)
