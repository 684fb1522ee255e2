"""A checked quest, laid out as the Dark Master's secrets. The quest itself is never changed."""

from msgspec.structs import replace

from undercroft.core.screen.english import definite
from undercroft.games.heroquest import state
from undercroft.games.heroquest.board import EVERYWHERE, GRID, WALLS, room_at
from undercroft.games.heroquest.catalogue import Item
from undercroft.games.heroquest.scenario import layout, script, spawning, teleports
from undercroft.games.heroquest.scenario.schema import (
    XY,
    Door,
    Goal,
    Note,
    Quest,
    Treasure,
    Trigger,
)
from undercroft.games.heroquest.scenario.survey import Survey, area, footprint, mask, set_out, union
from undercroft.space.grid import Mask, Square


def _square(xy: XY) -> Square:
    return GRID.square(*xy)


def hidden(quest: Quest, entrance: Mask) -> state.Hidden:
    """The first board, with any others off the table."""
    quest = spawning.called(spawning.bred(quest))
    items, boards = layout.items(quest), layout.boards(quest)
    first, *others = (_board(quest, n, board, items) for n, board in enumerate(boards, 1))
    if not any(board.exit for board in boards):
        first.exit = entrance
    given = script.items_given(trigger for board in boards for trigger in board.triggers)
    return replace(
        first,
        away=dict(enumerate(others, 2)),
        items={name: items[name] for name in given},
        reward=quest.reward,
        ending=quest.ending,
    )


def _board(whole: Quest, number: int, quest: Quest, items: dict[str, Item]) -> state.Hidden:
    """Lists are in reading order, so that the file's own order tells the heroes nothing."""
    survey = Survey(quest)
    wandering = layout.wanderer(quest)
    doors = [
        state.Door(min(sides), max(sides), door.secret or door.hidden, door.open)
        for door in quest.doors
        for sides in [(_square(door.a), _square(door.b))]
    ]
    pieces = [set_out(piece) for piece in quest.pieces]
    traps = [state.Trap(trap.kind, _square(trap.at)) for trap in quest.traps]
    lurkers = [spawning.lurker(monster, _square(monster.at), items) for monster in quest.monsters]
    prisoners = [spawning.captive(captive, _square(captive.at)) for captive in quest.captives]
    passages = [
        state.Passage(_square(at), far.board, layout.board_name(whole, far.board), _square(far.at))
        for at, far in layout.landings(whole, number)
    ]
    return state.Hidden(
        rock=survey.rock,
        blocks=survey.blocks,
        furniture=survey.furniture & ~survey.sliding,
        ways=survey.edges,
        teleports=teleports.with_a_way_back(quest),
        exit=mask(*quest.exit),
        places=[place(goal) if goal.board == number else 0 for goal in whole.goals],
        doors=sorted(doors, key=lambda door: (door.a, door.b)),
        pieces=sorted(pieces, key=lambda piece: piece.at),
        traps=sorted(traps, key=lambda trap: trap.at),
        harms={
            _square(trap.at): state.Harm(trap.damage, trap.dice, trap.text)
            for trap in quest.traps
            if trap.kind == "furniture"
        },
        lurkers=sorted(lurkers, key=lambda lurker: lurker.monster.at),
        prisoners=sorted(prisoners, key=lambda prisoner: prisoner.at),
        speeches={captive.name: captive.text for captive in quest.captives if captive.text},
        treasure=[_treasure(treasure, items) for treasure in quest.treasure],
        notes=[_note(note) for note in quest.notes if note.text and note.when != "never"],
        locks=[_lock(d) for d in quest.doors if d.key or d.locked or d.false or d.hidden],
        triggers=[_armed(number, n, each, survey) for n, each in enumerate(quest.triggers, 1)],
        passages=sorted(passages, key=lambda passage: passage.at),
        wandering=spawning.lurker(wandering, None, items),
    )


def _lock(door: Door) -> state.Lock:
    locked = door.locked or bool(door.key)
    return state.Lock(mask(door.a, door.b), locked, door.key, door.false, door.hidden)


def _armed(board: int, number: int, trigger: Trigger, survey: Survey) -> state.Armed:
    squares = mask(*trigger.at)
    if trigger.when == "enter":
        squares = union(map(vicinity, trigger.at))
    elif trigger.when == "trap":  # any square of trapped furniture stands for all of it
        squares |= union(footprint(p) for at in trigger.at if (p := survey.furnishing(at)))
    travels = board == 1 and not script.names_a_square(trigger)
    return state.Armed(number, trigger, board, travels, squares)


def _treasure(treasure: Treasure, items: dict[str, Item]) -> state.Treasure:
    at = treasure.at or treasure.area
    assert at
    found = [items[name] for name in treasure.items]
    pile = state.Pile(at=_square(at), gold=treasure.gold, items=found)
    return state.Treasure(pile, placed=treasure.at is not None, text=treasure.text)


def vicinity(at: XY) -> Mask:
    """Its room or, in a corridor, the square and those beside it."""
    return room_at(_square(at)) or mask(at) | WALLS.beside(mask(at))


def _note(note: Note) -> state.Note:
    assert note.when != "never"
    if note.at is None:
        return state.Note("start", EVERYWHERE, note.text, note.letter, note.manual)
    squares = vicinity(note.at) if note.when == "enter" else mask(note.at)
    return state.Note(note.when, squares, note.text, note.letter, note.manual)


def place(goal: Goal) -> Mask:
    return mask(goal.at) if goal.at else area(goal.area) if goal.area else 0


def goals(quest: Quest) -> list[state.Goal]:
    items = layout.items(quest)
    return [state.Goal(g.kind, g.text or _wording(g, items), g.target) for g in quest.goals]


def _wording(goal: Goal, items: dict[str, Item]) -> str:
    match goal.kind:
        case "slay":
            return f"Slay {goal.target}"
        case "fetch":
            return f"Bring back {definite(items[goal.target].name)}"
        case "rescue":
            return f"Free {goal.target}, and lead the way out"
        case "reach":
            return "Reach the marked place"
        case "escape":
            return "Find the way out"
        case "clear":
            return "Slay every monster"
        case "explore":
            return "Find every room that can be reached"
        case "flag":
            return "Do what the quest asks"
