"""Where the heroes start and leave, and what they are there for."""

from msgspec.structs import replace

from undercroft.core.content.effects import SetFlag
from undercroft.core.content.story import Win
from undercroft.formats.heroscribe import pieces, ways
from undercroft.formats.heroscribe.doors import Gate
from undercroft.formats.hquestbuilder.document import key_of
from undercroft.formats.hquestbuilder.events import Script
from undercroft.formats.hquestbuilder.notes import Prose
from undercroft.formats.hquestbuilder.variables import OBJECTIVE
from undercroft.formats.links import with_arch
from undercroft.formats.printed import BASE, BOARD
from undercroft.formats.report import Report
from undercroft.games.heroquest.scenario.checks.instant import Opening
from undercroft.games.heroquest.scenario.checks.placing import room_for_heroes
from undercroft.games.heroquest.scenario.checks.reachability import Reachability
from undercroft.games.heroquest.scenario.schema import XY, Goal, Quest, Start, Trigger
from undercroft.games.heroquest.scenario.script import effects
from undercroft.games.heroquest.scenario.survey import Survey
from undercroft.games.heroquest.vocabulary.quest_figures import (
    Teleport,
)
from undercroft.space.grid import Mask, union


def scripted(quest: Quest, script: Script, gates: list[Gate], report: Report) -> Quest:
    if script.starts and (start := _start(quest, script.starts[min(script.starts)], report)):
        apart = tuple(
            Teleport(to=script.starts[number], on=hero.name)
            for number, hero in enumerate(BASE.heroes.values(), 1)
            if number in script.starts and number != min(script.starts)
        )
        triggers = (Trigger(when="start", effects=apart),) * bool(apart) + quest.triggers
        quest = replace(quest, starts=(Start(squares=BOARD.points(start)),), triggers=triggers)
        out = union(pieces.stairs(quest.pieces))
    else:
        quest = ways.place(quest, [], gates, report)
        out = BOARD.mask(*quest.exit)
    for at in BOARD.points(script.exit):
        quest = with_arch(quest, at)
    return _with_goal(_leaving(quest, script.exit or out, report), report)


def _start(quest: Quest, at: XY, report: Report) -> Mask:
    """The stairs there, or two by two from the marker; if cramped, the nearest place with room."""
    survey = Survey(quest)
    flight = union(stairs for stairs in pieces.stairs(quest.pieces) if stairs & BOARD.mask(at))
    block = BOARD.mask(*((at[0] + dx, at[1] + dy) for dx in (0, 1) for dy in (0, 1)))
    squares = (flight or quest.board.walls.flood(BOARD.mask(at), block)) & survey.free
    if squares and room_for_heroes(survey, squares):
        return squares
    report.warn(key_of(at), "The start has no room for the party, so another place is chosen.")
    for ring in survey.edges.rings(BOARD.mask(at), survey.floor):
        for square in BOARD.points(ring & survey.free):
            if room_for_heroes(survey, BOARD.mask(square)):
                return BOARD.mask(square)
    return 0


def _outlooks(quest: Quest) -> list[Reachability]:
    return [Reachability(quest, BOARD.mask(*start.squares)) for start in quest.starts]


def _leaving(quest: Quest, out: Mask, report: Report) -> Quest:
    """Nobody may be shut in: a start from which no way out can be reached is one itself."""
    out &= Survey(quest).floor
    stranded = [each for each in _outlooks(quest) if not each.grounds[0].reach & out]
    if out and stranded:
        report.warn("map", "No way out can be reached, so the heroes leave where they came in.")
    if len(stranded) == len(quest.starts):
        return replace(quest, exit=())
    return replace(quest, exit=BOARD.points(out | union(each.start for each in stranded)))


def _with_goal(quest: Quest, report: Report) -> Quest:
    steps = list(effects(quest.triggers))
    goal = Goal(kind="flag", target=OBJECTIVE, text="Do what the story asks")
    openings = [Opening(quest, BOARD.mask(*start.squares)) for start in quest.starts]
    if all(each.meets(goal) for each in openings):
        if not all(each.has_the_exit for each in openings):  # all that is left is to get out
            return replace(quest, goals=(Goal(kind="escape"),))
        report.warn("notes", "The script's own goal is met from the start, so pick one.")
    elif all(each.may_be_set(OBJECTIVE) for each in _outlooks(quest)):
        return replace(quest, goals=(goal,))
    elif any(isinstance(each, Win) or each == SetFlag(flag=OBJECTIVE) for each in steps):
        report.warn("notes", "The script's own victory cannot come about, so pick a goal.")
    return quest


def unscripted(
    quest: Quest, marks: dict[str, list[XY]], notes: Prose, gates: list[Gate], report: Report
) -> Quest:
    """An arrow out of a door marks the exit, as do stairs that a note calls so."""
    quest = ways.place(quest, [], gates, report)
    starts = BOARD.mask(*(at for start in quest.starts for at in start.squares))
    arrows = BOARD.mask(*(gate.at for gate in gates if gate.way == "out"))
    out = arrows or BOARD.mask(*quest.exit) & ~starts
    if not out and (far := _far_end(quest, marks, notes)):
        report.warn(key_of(far), "The file shows no way out, so one is put at the journey's end.")
        quest, out = with_arch(quest, far), BOARD.mask(far)
    return _leaving(quest, out, report) if out else quest


def _far_end(quest: Quest, marks: dict[str, list[XY]], notes: Prose) -> XY | None:
    """The last note's place, if only ladders and the like lead there."""
    if not notes.lettered:
        return None
    survey, at = Survey(quest), marks[max(notes.lettered).lower()][0]
    for outlook in _outlooks(quest):
        beyond = outlook.grounds[0].reach & ~survey.reach(outlook.start)
        if not BOARD.mask(at) & beyond & survey.floor:
            return None
    return at
