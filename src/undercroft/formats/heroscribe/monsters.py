"""The monsters on the map, and the one that wanders."""

import re

from msgspec.structs import asdict, replace

from undercroft.formats.bestiary import BESTIARY, OTHER_NAMES
from undercroft.formats.heroscribe.document import Icon, Passage
from undercroft.formats.heroscribe.pieces import MISPLACED
from undercroft.formats.report import Report
from undercroft.games.heroquest.board import GRID, WALLS
from undercroft.games.heroquest.quest.schema import Monster, Quest, Stats
from undercroft.games.heroquest.quest.survey import Survey, mask
from undercroft.space.grid import first_in

_STAND_IN = "A figure from an expansion is played by a stand-in, without its special rules."
_NAMES = {name: name for name in BESTIARY} | OTHER_NAMES
# The longest first, so that an Orc Shaman is not taken for an Orc.
_NAME = re.compile(
    r"\b({})(?:e?[sn]|e)?\b".format(
        "|".join("[ _-]?".join(name) for name in sorted(_NAMES, key=len, reverse=True))
    )
)
_SEVERAL = re.compile(r"\b([2-9]|two|three|four|zwei|drei|vier|and|und)\b")


def place(quest: Quest, icons: list[Icon], wandering: Passage | None, report: Report) -> Quest:
    survey = Survey(quest)
    figures = [icon for icon in icons if icon.id in BESTIARY]
    wanted = mask(*(icon.at for icon in figures))
    free = survey.floor
    monsters = []
    for icon in figures:
        square = mask(icon.at)
        if square & ~free & ~survey.rock:
            spare = free & ~wanted & ~survey.traps
            square = WALLS.nearest(square, survey.floor | survey.furniture, spare)
            if square:
                report.warn(icon.where, "A figure's square is taken, so it stands next to it.")
        if not square & free:
            report.warn(icon.where, MISPLACED)
            continue
        at = GRID.xy(first_in(square))
        free &= ~mask(at)
        monsters.append(Monster(at=at, **asdict(_stats(icon.id, icon.where, report))))
    return replace(quest, monsters=tuple(monsters), wandering=_wandering(wandering, report))


def _stats(name: str, where: str, report: Report) -> Stats:
    if BESTIARY[name].species:
        report.warn(where, _STAND_IN)
    return BESTIARY[name]


def _wandering(note: Passage | None, report: Report) -> str | Stats:
    """An orc unless the file says otherwise, as in HeroScribe itself."""
    if note is None or not note.text.strip(" ."):
        return "orc"
    text = " ".join(note.text.casefold().split())
    found = _NAME.search(text)
    if not found:
        report.warn(note.where, "The wandering monster is not understood, so it is an orc.")
        return "orc"
    if _SEVERAL.search(text):
        report.warn(note.where, "Wandering monsters come one at a time, whatever the file says.")
    where = f"{note.where}, the wandering monster"
    stats = _stats(_NAMES[re.sub("[ _-]", "", found[1])], where, report)
    return stats if stats.species else stats.kind
