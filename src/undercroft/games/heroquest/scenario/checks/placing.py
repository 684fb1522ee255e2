"""Everything must stand where it can."""

from collections.abc import Iterator, Sequence

from undercroft.core.files.problems import Problem
from undercroft.games.heroquest.scenario import layout, script
from undercroft.games.heroquest.scenario.checks.problems import error, numbered, warning
from undercroft.games.heroquest.scenario.schema import XY, Passage, Quest, Stats
from undercroft.games.heroquest.scenario.survey import Survey, is_whole, size
from undercroft.games.heroquest.vocabulary.floor_verbs import OnTerrain
from undercroft.games.heroquest.vocabulary.quest_map import Remove
from undercroft.space.grid import Mask

PARTY = 4  # heroes that a start must have room for
_SHUT = ("secret", "hidden", "false", "locked", "key")


def check(quest: Quest) -> Iterator[Problem]:
    survey = Survey(quest)
    for examine in (_doors, _pieces, _figures, _traps, _treasure, _notes, _exit):
        yield from examine(quest, survey)


def room_for_heroes(survey: Survey, start: Mask) -> bool:
    """Without opening a door, and clear of figures and traps."""
    return (survey.near(start) & survey.free).bit_count() >= PARTY


def _shown(square: XY) -> str:
    return str(list(square))


def _doors(quest: Quest, survey: Survey) -> Iterator[Problem]:
    seen: dict[Mask, str] = {}
    removals = script.only(Remove, script.effects(quest.triggers))
    cleared = survey.board.mask(*(at for each in removals for at in each.at))
    is_lifted = any(isinstance(each, OnTerrain) for each in script.effects(quest.triggers))
    passable = (survey.floor | survey.sliding) & (-1 if is_lifted else ~survey.barred)
    for where, door in numbered("doors", quest.doors):
        sides, pair = survey.board.mask(door.a, door.b), f"{_shown(door.a)} and {_shown(door.b)}"
        if not survey.board.no_walls.beside(survey.board.mask(door.a)) & survey.board.mask(door.b):
            yield error(where, f"{pair} are not side by side")
        elif not survey.board.has_wall(door.a, door.b):
            yield error(where, f"the door is in no wall: there is none between {pair}")
        elif seen.setdefault(sides, where) != where:
            yield error(where, f"{seen[sides]} is already between {pair}")
        elif door.open and (odd := [key for key in _SHUT if getattr(door, key)]):
            yield error(where, f"a door cannot be both {odd[0].replace('key', 'locked')} and open")
        elif sides & ~(passable | cleared) and not (door.false or door.to):
            yield warning(f"the door between {pair}", "A door leads nowhere.", (door.a, door.b))


def _pieces(quest: Quest, survey: Survey) -> Iterator[Problem]:
    placed: list[tuple[str, Mask]] = []
    for where, piece in numbered("pieces", quest.pieces):
        squares = survey.footprint(piece)
        name = f"the {survey.catalogue.furniture[piece.kind].name.lower()} at {_shown(piece.at)}"
        if not is_whole(survey.catalogue, piece):
            width, depth = size(survey.catalogue, piece)
            yield error(where, f"{name} is {width} by {depth}, and crosses a wall or the edge")
        elif squares & (survey.rock | survey.blocks):
            yield error(where, f"{name} is {survey.obstacle(squares)}")
        elif other := next((other for other, taken in placed if taken & squares), None):
            yield error(where, f"{name} overlaps {other}")
        placed.append((where, squares))


def _figures(quest: Quest, survey: Survey) -> Iterator[Problem]:
    standing: dict[XY, str] = {}
    for where, at in (
        *numbered("monsters", (monster.at for monster in quest.monsters)),
        *numbered("captives", (captive.at for captive in quest.captives)),
    ):
        yield from _on_floor(survey, where, at)
        if standing.setdefault(at, where) != where:
            yield error(where, f"{standing[at]} already stands on {_shown(at)}")
    for where, stats in (("wandering", quest.wandering), *numbered("monsters", quest.monsters)):
        if isinstance(stats, Stats) and stats.escape:
            yield from _on_floor(survey, f"{where}, escape", stats.escape)


def _on_floor(survey: Survey, where: str, at: XY) -> Iterator[Problem]:
    if obstacle := survey.obstacle(survey.board.mask(at)):
        yield error(where, f"{_shown(at)} is {obstacle}")


def _traps(quest: Quest, survey: Survey) -> Iterator[Problem]:
    seen: dict[Mask, str] = {}
    for where, trap in numbered("traps", quest.traps):
        squares = survey.board.mask(trap.at)
        if not survey.catalogue.traps[trap.kind].is_in_furniture:
            squares |= survey.board.mask(*trap.also)
            for at in (trap.at, *trap.also):
                yield from _on_floor(survey, where, at)
        elif trap.also:
            yield error(
                f"{where}, also", "a furniture trap is in one piece, and has no other squares"
            )
        elif piece := survey.piece_at(trap.at):
            squares = survey.footprint(piece)
        else:
            yield error(where, f"a furniture trap needs furniture, and {_shown(trap.at)} has none")
        if other := next((other for taken, other in seen.items() if taken & squares), None):
            yield error(where, f"{other} is already at {_shown(trap.at)}")
        seen.setdefault(squares, where)


def _treasure(quest: Quest, survey: Survey) -> Iterator[Problem]:
    for where, treasure in numbered("treasure", quest.treasure):
        at = treasure.at or treasure.area
        if at is None or (treasure.at and treasure.area):
            yield error(where, "give either at (it lies there) or area (the searcher finds it)")
        elif survey.board.mask(at) & (survey.rock | survey.blocks):
            yield from _on_floor(survey, where, at)
        elif treasure.at and not survey.approach(at):
            yield error(where, f"no hero can stand in front of {_shown(at)} to take this")


def _notes(quest: Quest, survey: Survey) -> Iterator[Problem]:
    for where, note in numbered("notes", quest.notes):
        if note.at is None and note.when not in ("reveal", "wandering", "never"):
            yield error(where, f'when = "{note.when}" needs a square: add at = [x, y]')
        elif note.at and survey.board.mask(note.at) & survey.rock:
            yield from _on_floor(survey, where, note.at)


def starts(quest: Quest) -> Iterator[Problem]:
    survey, ways_in = Survey(quest), layout.starts(quest)
    if not ways_in:
        yield error(
            "starts", "the heroes have no start: put stairs in a room, or give squares to start on"
        )
    for where, start in numbered("starts" if quest.starts else "stairs", ways_in):
        squares = quest.board.mask(*start.squares)
        if not squares:
            yield error(where, "a start needs at least one square")
        elif squares & (~survey.floor | survey.barred):
            for square in start.squares:
                yield from _on_floor(survey, where, square)
        elif squares & ~survey.free:
            yield error(
                where, f"a {'trap' if squares & survey.traps else 'figure'} is on the start"
            )
        elif start.apart and len({*start.squares}) < len(start.squares):
            yield error(where, "heroes who start apart need different squares")
        elif not room_for_heroes(survey, squares):
            yield error(where, f"there is no room for {PARTY} heroes at this start")


def landings(passages: Sequence[Passage], boards: Sequence[Quest]) -> Iterator[Problem]:
    surveys = [Survey(board) for board in boards]
    for where, passage in numbered("passages", passages):
        for end in (passage.a, passage.b):
            survey = surveys[end.board - 1]
            if obstacle := survey.obstacle(survey.board.mask(end.at)):
                yield error(where, f"{_shown(end.at)} is {obstacle}", [end.at], end.board)


def _exit(quest: Quest, survey: Survey) -> Iterator[Problem]:
    for where, square in numbered("exit", quest.exit):
        yield from _on_floor(survey, where, square)
