"""The game master's seat, for a person: his hand of counters, and his monsters."""

from collections.abc import Iterator

from msgspec.structs import replace

from undercroft.core.engine.game import Refusal
from undercroft.core.screen.buttons import menu
from undercroft.core.screen.message import say, say_count
from undercroft.core.screen.scene import Button, Cell, Preview, Prompt, Sheet, Tag, Viewer
from undercroft.games.advanced import actions as do
from undercroft.games.advanced.dice import Counter
from undercroft.games.advanced.orders.actor import Actor, at_large
from undercroft.games.advanced.rules import counters
from undercroft.games.advanced.scene import descriptions, labels, names
from undercroft.games.advanced.scene.shapes import cells
from undercroft.games.advanced.state import MASTER, Armed, Model, View
from undercroft.space.grid import Square

ARM, PLAY = "arm", "play"  # tools; the second is followed by ":" and a model's id
_NO_WOUNDS = 0, 0


def hand(actor: Actor) -> Button:
    hidden = actor.view.hidden
    assert hidden
    buttons = [
        button for counter in dict.fromkeys(hidden.hand) for button in _plays(actor, counter)
    ]
    buttons += [descriptions.button(actor, do.Unarm(armed)) for armed in hidden.armed]
    if not buttons:
        none = Refusal(
            "AHQ-EXP-6", say("You hold none. One is drawn on a 1 or 12 while they explore.")
        )
        return Button(say("Counters"), key="K", refusal=none)
    return Button(
        say("Counters ({count})", count=actor.known.counters), key="K", menu=tuple(buttons)
    )


def _plays(actor: Actor, counter: Counter) -> Iterator[Button]:
    known, said = actor.known, labels.COUNTERS[counter]
    if counter == "trap":
        if known.phase == "master":
            yield Button(
                say("Arm a trap on a square"),
                said.text,
                rule=said.rule,
                tool=ARM,
                cells=_untrodden(actor),
            )
        yield from (
            descriptions.button(actor, do.Arm(Armed(when))) for when in ("new-square", "chest")
        )
    elif counter == "fate" and known.monsters:
        arming = [
            descriptions.button(actor, do.Arm(Armed("death", monster=m.id))) for m in known.monsters
        ]
        yield replace(menu(say("Arm Fate"), arming), detail=said.text)
    elif counter == "fate":
        yield Button(said.label, said.text, refusal=Refusal(said.rule, say("No monster is about.")))
    else:
        fleeing = [m.id for m in known.monsters if m.character and counter == "escape"]
        yield from (
            descriptions.button(actor, do.PlayCounter(counter, name)) for name in fleeing or [""]
        )


def _untrodden(actor: Actor) -> tuple[Cell, ...]:
    dungeon = actor.known.dungeon
    tiles = (dungeon.tiles[number] for number in dungeon.levels[actor.known.level].tiles)
    squares = (square for tile in tiles for square in tile.box.all_squares())
    return cells(square for square in squares if not counters.is_trodden(actor.known, square))


def newly_seated(actor: Actor) -> Prompt:
    """For a person who has taken the seat in a game under the solo rules."""
    text = say(
        "The referee has run the dungeon so far, so you hold no counters. You take over at the"
        " monsters' next phase, or now."
    )
    button = replace(descriptions.button(actor, do.TakeOver(), key="Space"), primary=True)
    return Prompt(say("The solo rules are in play"), text, (button,), "AHQ-DC-1")


def trap_on(view: View, viewer: Viewer, square: Square) -> Preview:
    if MASTER not in viewer.held:
        return Preview()
    arming = do.Arm(Armed("square", square))
    return descriptions.preview(at_large(view, MASTER, viewer.held), arming)


def picking(actor: Actor, model: Model) -> tuple[Button, ...]:
    """His monsters go in any order: one is picked up like a tool."""
    other = actor.playing(model)
    if other.refusal(do.EndTurn(model.id)):
        return ()
    done = descriptions.button(
        other, do.EndTurn(model.id), say("Finish with {who}", who=model.noun("the"))
    )
    if model is actor.model:
        return (menu(say("{who}…", who=model.noun()), [done]),)
    reach = cells(other.way.ground.window.squares(other.way.reach()))
    detail = say("A square to move to, or a Hero to attack.")
    return Button(
        say("Play {who}", who=model.noun("the")), detail, tool=f"{PLAY}:{model.id}", cells=reach
    ), done


def sheet(view: View) -> Sheet:
    """Others see only how many counters he has."""
    known, hidden, tags = view.known, view.hidden, []
    for counter in dict.fromkeys(hidden.hand if hidden else ()):
        label, text, rule, _ = labels.COUNTERS[counter]
        count = hidden.hand.count(counter) if hidden else 0
        tags.append(Tag(names.times(label, count), text, rule, "spell"))
    for armed in hidden.armed if hidden else ():
        tags.append(
            Tag(
                say("Armed: {counter}", counter=labels.armed_for(known, armed)),
                "",
                "AHQ-DC-1",
                "bane",
            )
        )
    line = (
        say_count("Holds {count} counter", "Holds {count} counters", known.counters)
        if known.counters
        else say("Holds no counters")
    )
    is_active = known.phase == "master" and not known.outcome
    return Sheet(
        MASTER, MASTER, say("Game master"), "master", _NO_WOUNDS, line, tuple(tags), "", is_active
    )
