"""Terrain and scenery, and the marks that are for the master alone."""

from msgspec.structs import replace

from undercroft.formats.maps import furniture, kinds, walls
from undercroft.formats.maps.icons import Icon
from undercroft.formats.report import LOST, Report
from undercroft.games.heroquest.board import FACINGS, XY, Facing
from undercroft.games.heroquest.scenario import checker
from undercroft.games.heroquest.scenario.checks.limits import MAX_ENTRIES
from undercroft.games.heroquest.scenario.schema import Note, Patch, Quest
from undercroft.games.heroquest.scenario.script import rewritten
from undercroft.games.heroquest.scenario.survey import Survey
from undercroft.games.heroquest.scenario.tally import MARKED
from undercroft.space.grid import Mask, union

AS_SCENERY = "A piece has no rules in Undercroft, and is shown as scenery under its name."

ARROW = "arrow"
_MOST = MAX_ENTRIES - 100  # patches or notes, which leaves room for what the notes add


def place(quest: Quest, icons: list[Icon], report: Report) -> Quest:
    """A room's floor goes under all else."""
    survey, board = Survey(quest), quest.board
    terrain, pieces = list(quest.terrain), union(map(survey.footprint, quest.pieces))
    for icon in sorted(icons, key=lambda each: not each.meaning.room):
        if not icon.meaning.terrain or icon.meaning.way:
            continue
        kind, squares = survey.catalogue.terrain[icon.meaning.terrain], walls.squares(quest, icon)
        facing = icon.facing if kind.slides or icon.meaning.points else None
        if kind.is_moving:
            squares = furniture.nearest(quest, squares, survey.free & ~pieces)
            facing = _course(survey, icon, squares, icons)
        if squares and len(terrain) < _MOST:
            terrain.append(Patch(kind=kind.id, at=board.points(squares), facing=facing))
        else:
            report.warn(icon.where, LOST)
    quest = replace(quest, terrain=tuple(terrain))
    for icon in (each for each in icons if each.meaning.scenery):
        quest = as_scenery(quest, icon, walls.squares(quest, icon), report)
    return quest


def as_scenery(quest: Quest, icon: Icon, squares: Mask, report: Report) -> Quest:
    if len(quest.terrain) >= _MOST:
        report.warn(icon.where, LOST)
        return quest
    report.warn(icon.where, AS_SCENERY)
    usual = quest.catalogue.terrain.get(icon.meaning.terrain)
    quest, kind = kinds.with_label(quest, icon, *([usual.art] if usual else []))
    patch = Patch(kind=kind, at=quest.board.points(squares))
    return replace(walls.cleared(quest, squares), terrain=(*quest.terrain, patch))


def _course(survey: Survey, icon: Icon, start: Mask, icons: list[Icon]) -> Facing:
    """Along a run with a mark on it, or else the longest. How it is turned says little."""
    board = survey.board
    marks = board.mask(*(it.at for it in icons if it.meaning.arrow or it.meaning.crash))

    def worth(facing: Facing) -> tuple[bool, int, bool]:
        (dx, dy), run, here = FACINGS[facing], 0, start
        while here:
            x, y = board.points(here)[0]
            here = board.mask((x + dx, y + dy)) & board.walls.beside(here) & survey.floor
            run |= here
        return bool(run & marks), run.bit_count(), facing == icon.rotation

    return max(FACINGS, key=worth)


def marks(quest: Quest, icons: list[Icon], report: Report) -> Quest:
    """An arrow is painted on the floor, unless it would point out a secret. That one, and a
    number that leads nowhere, are for the master's chart."""
    survey, board = Survey(quest), quest.board
    hidden = (door for door in quest.doors if door.secret or door.hidden)
    secrets = survey.traps | board.mask(*(at for door in hidden for at in (door.a, door.b)))
    plain = survey.floor & ~secrets & ~board.no_walls.beside(secrets)
    terrain, notes = list(quest.terrain), list(quest.notes)
    for icon in icons:
        if icon.meaning.arrow and board.mask(icon.at) & plain and len(terrain) < _MOST:
            terrain.append(Patch(kind=ARROW, at=(icon.at,), facing=icon.rotation))
        elif len(notes) < _MOST:
            pointing = f", pointing {icon.rotation}" * icon.meaning.arrow
            text = f"{MARKED}{icon.name}{pointing}."
            notes.append(Note(text=text, at=_beside(survey, icon.at), when="never"))
        else:
            report.warn(icon.where, LOST)
    return replace(quest, terrain=tuple(terrain), notes=tuple(notes))


def _beside(survey: Survey, at: XY) -> XY | None:
    quest, board = survey.quest, survey.board
    here = board.mask(walls.on_the_board(quest, at))
    found = here & ~survey.rock or board.no_walls.nearest(here, board.everywhere, survey.floor)
    return board.points(found)[0] if found else None


def passable(quest: Quest, report: Report) -> Quest:
    """A slide that would shut the heroes in, or out, runs both ways."""
    slides = {each.id for each in quest.terrain_kinds if each.slides}
    if not slides:
        return quest
    faults = [
        it for it in checker.check(quest) if it.level == "error" or "no way home" in it.message
    ]
    if not faults:
        return quest
    report.warn(faults[0].where, "A slide runs both ways, since the quest could not end otherwise.")
    return rewritten(
        quest,
        lambda it: replace(it, facing=None) if isinstance(it, Patch) and it.kind in slides else it,
    )
