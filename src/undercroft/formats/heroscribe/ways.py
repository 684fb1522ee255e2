"""Where the heroes may start, and where they leave."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from undercroft.core.files.problems import BadInput
from undercroft.formats.heroscribe import pieces
from undercroft.formats.heroscribe.doors import Gate
from undercroft.formats.links import with_arch
from undercroft.formats.maps.icons import Icon
from undercroft.formats.notes import starts as noted
from undercroft.formats.notes.spots import steps
from undercroft.formats.printed import BASE, BOARD
from undercroft.formats.report import Report
from undercroft.games.heroquest.scenario import teleports
from undercroft.games.heroquest.scenario.checks.limits import MAX_ENTRIES_OF
from undercroft.games.heroquest.scenario.checks.placing import room_for_heroes
from undercroft.games.heroquest.scenario.schema import XY, Note, Quest, Start
from undercroft.games.heroquest.scenario.survey import Survey
from undercroft.space.grid import Mask, squares_in, union

OFFERED = 3  # starts, where the file has none


@dataclass(frozen=True)
class _Way:
    name: str
    squares: Mask
    where: str = ""


def place(quest: Quest, icons: list[Icon], gates: list[Gate], report: Report) -> Quest:
    survey = Survey(quest)
    stairs = pieces.stairs(quest.pieces)
    ways, told = list[_Way](), noted.told(quest.notes)
    down, arches = _exits(survey, told, [*stairs, *(BOARD.mask(gate.at) for gate in gates)])
    for group in _given(survey, icons, gates, stairs, told):
        for way in sorted(group, key=lambda way: _rank(survey, way.squares)):
            squares = _standing_room(survey, way.squares)
            if not squares or len(ways) == MAX_ENTRIES_OF["starts"]:
                report.warn(way.where, "A start in the file cannot be used, and is not offered.")
            elif not any(squares & other.squares for other in ways):
                ways.append(_Way(way.name, squares))
    ways = [way for way in ways if not way.squares & down] or ways * (not told.is_elsewhere)
    if not ways:
        report.warn("board", "The file does not say where the heroes start, so a place is chosen.")
        ways = _invented(survey, told.is_elsewhere)
    out = union(stairs) | BOARD.mask(*(gate.at for gate in gates if gate.way != "in"))
    if down | arches:
        out = down | arches | BOARD.mask(*(gate.at for gate in gates if gate.way == "out"))
    out &= teleports.reach(survey, union(way.squares for way in ways))
    # Nobody may be shut in: a start from which no way out can be reached is one itself.
    stranded = union(way.squares for way in ways if not teleports.reach(survey, way.squares) & out)
    by_the_start = not out or (len(ways) == 1 and out == ways[0].squares)
    for at in BOARD.points(arches & out):
        quest = with_arch(quest, at)
    starts = _named(ways)
    if apart := _spread(survey, told.apart):
        is_joined = all(teleports.reach(survey, BOARD.mask(at)) & out for at in apart)
        starts = (Start(squares=apart, apart=True),) if is_joined else starts
    return replace(quest, starts=starts, exit=() if by_the_start else BOARD.points(out | stranded))


def _spread(survey: Survey, places: list[XY]) -> tuple[XY, ...]:
    """A square for each hero, where some share a letter; none if they do not all fit."""
    found: list[XY] = []
    for at in places:
        free = survey.free & survey.board.area(at) & ~BOARD.mask(*found)
        if not free or not BOARD.mask(at) & survey.free:
            return ()
        found.append(min(BOARD.points(free), key=partial(steps, at)))
    return tuple(found)


def _exits(survey: Survey, told: noted.Told, drawn: list[Mask]) -> tuple[Mask, Mask]:
    """The stairs and gateways that the notes call the way out; and the squares, where none is."""
    down = arches = 0
    for at in (*told.exits, *told.near_exits):
        square = BOARD.mask(at)
        near = union(each for each in drawn if each & (square | survey.board.walls.beside(square)))
        if at in told.exits:
            near = near or union(each for each in drawn if each & survey.board.area(at))
            arches |= 0 if near else square & survey.floor
        down |= near
    return down, arches


def _given(
    survey: Survey, icons: list[Icon], gates: list[Gate], stairs: list[Mask], told: noted.Told
) -> Iterator[list[_Way]]:
    """The likeliest kind first."""
    yield [_Way("Entrance", BOARD.mask(gate.at), gate.where) for gate in gates if gate.way == "in"]
    drawn = BOARD.mask(*(gate.at for gate in gates if gate.way != "out")) | union(stairs)
    doorsteps = BOARD.no_walls.beside(drawn) | union(
        room for room in survey.board.rooms.values() if room & drawn
    )
    yield _told(told.party, doorsteps)
    yield [
        _Way("Stairway", squares, f"stairs at {list(BOARD.points(squares)[0])}")
        for squares in stairs
    ]
    doors = [gate for gate in gates if gate.way == "both"]
    yield [_Way("Gateway", BOARD.mask(gate.at), gate.where) for gate in doors]
    if heroes := [icon for icon in icons if icon.meaning.hero]:
        # The party starts together, so heroes who are drawn apart are a start each.
        drawn = BOARD.mask(*(icon.at for icon in heroes))
        yield [
            _Way("Where a hero is drawn", drawn & survey.near(BOARD.mask(icon.at)), icon.where)
            for icon in heroes[: MAX_ENTRIES_OF["starts"]]
        ]
    # Where only some begin is not the party's start, unless the way in is the one to flee by.
    if not (drawn or told.party) or told.apart or noted.is_a_flight(survey.quest.story):
        yield _told(told.alone, doorsteps)


def _told(notes: list[Note], doorsteps: Mask) -> list[_Way]:
    """A note by a way in that is drawn speaks of that one."""
    return [
        _Way("Where the notes say", BOARD.mask(note.at), f"note {note.letter}")
        for note in notes
        if note.at and not BOARD.mask(note.at) & doorsteps
    ]


def _standing_room(survey: Survey, squares: Mask) -> Mask:
    """Those that are free, or else the nearest that is; 0 if the party does not fit."""
    nearest = survey.edges.nearest(squares & survey.floor, survey.near(squares), survey.free)
    found = squares & survey.free or nearest & -nearest
    return found if room_for_heroes(survey, found) else 0


def _rank(survey: Survey, squares: Mask) -> tuple[int, int]:
    """The start that opens most of the map; then, as letters run in order of play, the nearest."""
    notes = survey.quest.notes
    letter = min((note.letter for note in notes if note.at), default="")
    first = BOARD.mask(*(note.at for note in notes if note.at and note.letter == letter))
    rings = survey.edges.rings(squares, survey.floor)
    far = next((n for n, ring in enumerate(rings) if ring & first), BOARD.everywhere.bit_count())
    return -teleports.reach(survey, squares).bit_count(), far


def _invented(survey: Survey, is_a_room: bool) -> list[_Way]:
    """Quiet places in the largest part of the dungeon, far from monsters and from each other."""
    places = [
        1 << square for square in squares_in(survey.free) if room_for_heroes(survey, 1 << square)
    ]
    if not places:
        raise BadInput("board", f"there is no room anywhere for {len(BASE.heroes)} heroes to start")
    largest = max(map(survey.reach, places), key=int.bit_count)
    places = [square for square in places if square & largest]
    watched = union(area for area in survey.board.areas.values() if area & survey.monsters)
    left = union(square for square in places if not square & watched) or union(places)
    stairs = union(pieces.stairs(survey.quest.pieces)) if is_a_room else 0
    if is_a_room:  # the notes name one, which has no letter
        left = left & union(it for it in survey.board.rooms.values() if not it & stairs) or left
    ways: list[_Way] = []
    avoided = (survey.monsters | stairs) & largest
    while left and len(ways) < OFFERED:
        rings = [ring & left for ring in survey.edges.rings(avoided, largest) if ring & left]
        farthest = rings[-1] if rings else left
        square = farthest & -farthest
        ways.append(
            _Way("In a room" if square & survey.board.all_rooms else "In a corridor", square)
        )
        avoided |= square
        left &= ~union(area for area in survey.board.areas.values() if area & square)
    return ways


def _named(ways: list[_Way]) -> tuple[Start, ...]:
    """Numbered where they are alike: a direction would give the map away."""
    alike = Counter(way.name for way in ways)
    seen: Counter[str] = Counter()
    starts = []
    for way in ways:
        seen[way.name] += 1
        number = f" ({seen[way.name]} of {alike[way.name]})" if alike[way.name] > 1 else ""
        starts.append(Start(name=way.name + number, squares=BOARD.points(way.squares)))
    return tuple(starts)
