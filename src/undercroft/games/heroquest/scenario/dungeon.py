"""A checked quest, laid out as the Dark Master's secrets. The quest itself is never changed."""

from functools import lru_cache

from msgspec.structs import replace

from undercroft.core.screen.message import Message, Text, say, written
from undercroft.games.heroquest import state
from undercroft.games.heroquest.board import Board
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.kinds import names_in
from undercroft.games.heroquest.scenario import large, layout, patches, script, spawning, teleports
from undercroft.games.heroquest.scenario.schema import (
    Door,
    Goal,
    GoalKind,
    Note,
    Quest,
    Treasure,
    Trigger,
)
from undercroft.games.heroquest.scenario.survey import Survey, laid, set_out
from undercroft.games.heroquest.vocabulary.quest_trigger import OF_MOMENTS
from undercroft.space.grid import Mask, union

_GOALS: dict[GoalKind, Message] = {
    "slay": say("Slay {target}"),
    "fetch": say("Bring back {target}"),
    "rescue": say("Free {target}, and lead the way out"),
    "reach": say("Reach the marked place"),
    "escape": say("Find the way out"),
    "clear": say("Slay every monster"),
    "explore": say("Find every room that can be reached"),
    "flag": say("Do what the quest asks"),
}


def hidden(quest: Quest, entrance: Mask) -> state.Hidden:
    """The first board, with any others off the table."""
    boards = _surveyed(quest)
    first, *others = (_board(quest, n, *board) for n, board in enumerate(boards, 1))
    if not any(survey.quest.exit for survey, _ in boards):
        first.exit = entrance
    return replace(
        first,
        away=dict(enumerate(others, 2)),
        reward=quest.reward,
        reward_each=quest.reward_each,
        ending=quest.ending,
    )


@lru_cache(maxsize=16)
def _surveyed(quest: Quest) -> list[tuple[Survey, list[teleports.Link]]]:
    """Each board, with its monsters spelt out: slow, and the same in every game of a playtest."""
    quest = spawning.called(spawning.spelt_out(quest), names_in(quest))
    return [(Survey(board), teleports.with_a_way_back(board)) for board in layout.boards(quest)]


def _board(whole: Quest, number: int, survey: Survey, links: list[teleports.Link]) -> state.Hidden:
    """Lists are in reading order, so that the file's own order tells the heroes nothing."""
    quest, catalogue = survey.quest, whole.catalogue.on_board(number)
    board, square = catalogue.board, catalogue.board.grid.square
    doors = [
        state.Door(min(sides), max(sides), door.secret or door.hidden, door.open, kind=door.kind)
        for door in quest.doors
        for sides in [(square(*door.a), square(*door.b))]
    ]
    pieces = [set_out(catalogue, piece) for piece in quest.pieces]
    traps = [each for trap in quest.traps for each in laid(catalogue, trap)]
    lurkers = [
        spawning.lurker(catalogue, monster, square(*monster.at), whole.goals)
        for monster in quest.monsters
    ]
    for place_, tail in large.tails(quest, quest).items():
        lurkers[place_].monster.tail = square(*tail) if tail else None
    prisoners = [
        spawning.captive(catalogue, captive, square(*captive.at)) for captive in quest.captives
    ]
    passages = [
        state.Passage(square(*at), far.board, layout.board_name(whole, far.board), square(*far.at))
        for at, far in layout.landings(whole, number)
    ]
    return state.Hidden(
        rock=survey.rock,
        blocks=survey.blocks,
        furniture=survey.furniture & ~survey.sliding,
        ways=survey.edges,
        teleports=[*links],
        exit=board.mask(*quest.exit),
        places=[place(board, goal) if goal.board == number else 0 for goal in whole.goals],
        doors=sorted(doors, key=lambda door: (door.a, door.b)),
        pieces=sorted(pieces, key=lambda piece: piece.at),
        traps=sorted(traps, key=lambda trap: trap.at),
        patches=[replace(each, catalogue_key=catalogue.key) for each in survey.patches],
        harms={
            square(*trap.at): state.Harm(trap.damage, trap.dice, trap.text)
            for trap in quest.traps
            if catalogue.traps[trap.kind].is_in_furniture
        },
        lurkers=sorted(lurkers, key=lambda lurker: lurker.monster.at),
        prisoners=sorted(prisoners, key=lambda prisoner: prisoner.at),
        speeches={captive.name: captive.text for captive in quest.captives if captive.text},
        treasure=[_treasure(whole, treasure) for treasure in quest.treasure],
        is_watchful=any(each.when in OF_MOMENTS for each in layout.triggers(quest)),
        notes=[
            _note(survey, number, note)
            for number, note in enumerate(quest.notes, 1)
            if (note.text or note.manual) and note.when != "never"
        ],
        locks=[
            _lock(board, d) for d in quest.doors if any((d.key, d.locked, d.false, d.hidden, d.to))
        ],
        triggers=[_armed(number, n, each, survey) for n, each in enumerate(quest.triggers, 1)],
        passages=sorted(passages, key=lambda passage: passage.at),
        wandering=spawning.lurker(catalogue, layout.wanderer(quest), None, whole.goals),
    )


def _lock(board: Board, door: Door) -> state.Lock:
    locked = door.locked or bool(door.key)
    sides, to = board.mask(door.a, door.b), patches.exits(board, door.to)
    return state.Lock(sides, locked, door.key, door.false, door.hidden, to)


def _armed(board: int, number: int, trigger: Trigger, survey: Survey) -> state.Armed:
    squares = survey.board.mask(*trigger.at)
    if trigger.when == "enter":
        squares = union(map(survey.board.vicinity, trigger.at))
    elif trigger.when == "trap":  # any square of trapped furniture stands for all of it
        squares |= union(survey.footprint(p) for at in trigger.at if (p := survey.piece_at(at)))
    travels = board == 1 and not script.names_a_square(trigger)
    return state.Armed(number, trigger, board, travels, squares)


def _treasure(quest: Quest, treasure: Treasure) -> state.Treasure:
    at = treasure.at or treasure.area
    assert at
    found = spawning.items(treasure.items, quest.goals)
    pile = state.Pile(at=quest.board.grid.square(*at), gold=treasure.gold, items=found)
    return state.Treasure(pile, placed=treasure.at is not None, text=treasure.text)


def _note(survey: Survey, number: int, note: Note) -> state.Note:
    board, at = survey.board, note.at
    squares = board.everywhere
    if at and note.when != "wandering":
        squares = board.vicinity(at) if note.when == "enter" else board.mask(at)
    if at and note.when == "trap" and (piece := survey.piece_at(at)):
        squares |= survey.footprint(piece)
    return state.Note(
        "start" if not at and note.when == "reveal" else note.when,
        squares,
        note.text,
        note.letter,
        note.manual,
        note.secret,
        bool(note.answer),
        number if note.manual else 0,
    )


def place(board: Board, goal: Goal) -> Mask:
    return board.mask(goal.at) if goal.at else board.area(goal.area) if goal.area else 0


def goals(quest: Quest, picked: Text = "") -> list[state.Goal]:
    """`picked` is the wording of a goal that the players chose."""
    return [
        state.Goal(g.kind, picked or _wording(g, quest.catalogue), g.target) for g in quest.goals
    ]


def _wording(goal: Goal, catalogue: Catalogue) -> Text:
    target = catalogue.noun(goal.target, "the") if goal.kind == "fetch" else written(goal.target)
    return written(goal.text) or _GOALS[goal.kind].given(target=target)
