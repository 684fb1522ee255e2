"""The goals that the players may pick for a quest that sets none (HQ-QUEST-2)."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from undercroft.core.screen.message import Text, say, written
from undercroft.games.heroquest.scenario import layout, teleports
from undercroft.games.heroquest.scenario.checks import equipment
from undercroft.games.heroquest.scenario.checks.instant import Opening
from undercroft.games.heroquest.scenario.checks.reachability import BoardReach, Reachability
from undercroft.games.heroquest.scenario.schema import Goal, Monster, Note, Quest
from undercroft.space.grid import Mask, first_in

OVERLORD = "Overlord"  # the mightiest monster's name, if it has none


class Choice(NamedTuple):
    label: Text
    quest: Quest  # with that goal
    words: Text = ""  # for the goal in play, if not the usual ones


def offered(quest: Quest, start: Mask) -> dict[str, Choice]:
    """Those that can be met from this start, and are not met at once."""
    opening = Opening(quest, start)
    found: dict[str, Choice] = {}
    for name, choice in _possible(quest, equipment.outlook(quest, start)):
        if not opening.meets(choice.quest.goals[0]):
            found.setdefault(name, choice)
    return found


def last_resort(quest: Quest, start: Mask) -> dict[str, Choice]:
    """For a map with nothing on it, such as one that an author has only begun."""
    ground = Reachability(quest, start).grounds[0]
    *_, farthest = ground.edges.rings(start, ground.reach | start)
    goal = Goal(kind="reach", at=quest.board.grid.xy(first_in(farthest)))
    label, words = say("Reach the farthest place, then leave"), say("Reach the farthest place")
    return {"far": Choice(label, replace(quest, goals=(goal,)), words)}


def _possible(quest: Quest, outlook: Reachability) -> Iterator[tuple[str, Choice]]:
    def choice(label: Text, goal: Goal, words: Text = "") -> Choice:
        return Choice(label, replace(quest, goals=(goal,)), words)

    counted = teleports.reach_on_each_board(quest, outlook.start)
    boards = list(zip(outlook.grounds, counted, strict=True))
    if all(
        room & g.reach for g, reach in boards for room in g.board.rooms.values() if room & reach
    ):
        label = say("Explore every room that can be reached, then leave")
        yield "explore", choice(label, Goal(kind="explore"))
    prey = [
        (place, monster)
        for place, ground in enumerate(outlook.grounds)
        for monster in ground.quest.monsters
        if quest.board.mask(monster.at) & ground.reach and outlook.can_slay(monster)
    ]
    if prey:
        hunt = _hunting(quest, *max(prey, key=lambda each: _might(quest, each[1])))
        words = say("Slay {name}, the mightiest monster here", name=written(hunt.goals[0].target))
        yield "slay", Choice(say("Slay the mightiest monster, then leave"), hunt, words)
    foes = {
        (n, m)
        for n, (g, to) in enumerate(boards)
        for m in g.quest.monsters
        if quest.board.mask(m.at) & to
    }
    if foes <= {*prey}:
        yield "clear", choice(say("Slay every monster, then leave"), Goal(kind="clear"))
    if any(quest.board.mask(*ground.quest.exit) & ground.reach for ground in outlook.grounds):
        yield "escape", choice(say("Find the way out"), Goal(kind="escape"))
    for note in sorted(quest.notes, key=lambda note: note.letter):
        if goal := _reaching(note, outlook.grounds[0]):
            label = say(
                "Find the place that the author marked {letter}, then leave", letter=note.letter
            )
            words = say("Find the place that the author marked {letter}", letter=note.letter)
            yield f"reach-{note.letter.lower()}", choice(label, goal, words)


def _might(quest: Quest, monster: Monster) -> tuple[int, int]:
    usual = quest.catalogue.monsters[monster.kind]
    dice = (monster.attack or usual.attack) + (monster.defend or usual.defend)
    return (monster.body or usual.body) * dice, len(monster.spells)


def _hunting(quest: Quest, place: int, prey: Monster) -> Quest:
    boards = layout.boards(quest)
    names = [monster.name for board in boards for monster in board.monsters]
    name = prey.name if prey.name and names.count(prey.name) == 1 else OVERLORD
    monsters = tuple(
        replace(m, name=name) if m.at == prey.at else m for m in boards[place].monsters
    )
    goal = Goal(kind="slay", target=name)
    if not place:
        return replace(quest, monsters=monsters, goals=(goal,))
    further = list(quest.boards)
    further[place - 1] = replace(further[place - 1], monsters=monsters)
    return replace(quest, boards=tuple(further), goals=(goal,))


def _reaching(note: Note, ground: BoardReach) -> Goal | None:
    if not (
        note.letter and note.at and (near := ground.quest.board.vicinity(note.at) & ground.reach)
    ):
        return None
    if ground.quest.board.room_at(ground.quest.board.grid.square(*note.at)):
        return Goal(kind="reach", area=note.at)
    return Goal(
        kind="reach",
        at=ground.quest.board.grid.xy(first_in(ground.quest.board.mask(note.at) & near or near)),
    )
