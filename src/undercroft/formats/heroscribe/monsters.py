"""The monsters on the map, and the one that wanders."""

import re

from msgspec.structs import asdict, replace

from undercroft.core.files.text import slug
from undercroft.formats.bestiary import BESTIARY, OTHER_NAMES, RANGES
from undercroft.formats.heroscribe.document import Icon
from undercroft.formats.heroscribe.icons import KNOWN
from undercroft.formats.heroscribe.pieces import MISPLACED
from undercroft.formats.notes import Passage
from undercroft.formats.printed import BASE, BOARD
from undercroft.formats.report import Report
from undercroft.games.heroquest.scenario.schema import Breed, Monster, Quest, Stats
from undercroft.games.heroquest.scenario.survey import Survey
from undercroft.space.grid import first_in

_STAND_IN = "A figure from an expansion is played by a stand-in, without its special rules."
_FROM_THE_NOTES = "A figure that we lack is played by a stand-in, with the numbers in the notes."
_NAMES = {name: name for name in BESTIARY} | OTHER_NAMES
# The longest first, so that an Orc Shaman is not taken for an Orc.
_NAME = re.compile(
    r"\b({})(?:e?[sn]|e)?\b".format(
        "|".join("[ _-]?".join(name) for name in sorted(_NAMES, key=len, reverse=True))
    )
)
_SEVERAL = re.compile(r"\b([2-9]|two|three|four|zwei|drei|vier|and|und)\b")


class Bestiary:
    """The printed kinds, and as breeds those that we lack."""

    def __init__(self, profiled: dict[str, str]) -> None:
        self.breeds: dict[str, Breed] = {}
        self._profiled = profiled  # the names of monsters whose numbers the notes give
        self._places: dict[str, list[str]] = {}

    def has(self, icon: str) -> bool:
        return icon in BESTIARY or (icon in self._profiled and icon not in KNOWN)

    def place(self, quest: Quest, icons: list[Icon], report: Report) -> Quest:
        survey = Survey(quest)
        figures = [icon for icon in icons if self.has(icon.id)]
        wanted = BOARD.mask(*(icon.at for icon in figures))
        free = survey.floor
        monsters = []
        for icon in figures:
            square = BOARD.mask(icon.at)
            if square & ~free & ~survey.rock:
                spare = free & ~wanted & ~survey.traps
                square = BOARD.walls.nearest(square, survey.floor | survey.furniture, spare)
                if square:
                    report.warn(icon.where, "A figure's square is taken, so it stands next to it.")
            if not square & free:
                report.warn(icon.where, MISPLACED)
                continue
            at = BOARD.grid.xy(first_in(square))
            free &= ~BOARD.mask(at)
            monsters.append(Monster(kind=self._kind(icon.id, icon.where), at=at))
        return replace(quest, monsters=tuple(monsters))

    def _kind(self, name: str, where: str) -> str:
        stats = BESTIARY.get(name) or Stats(kind="fimir", species=self._profiled[name])
        if not stats.species:
            return stats.kind
        kind = slug(stats.species)
        self.breeds.setdefault(kind, Breed(id=kind, **asdict(stats)))
        self._places.setdefault(kind, []).append(where)
        return kind

    def wandering(self, note: Passage | None, report: Report) -> str:
        """An orc unless the file says otherwise, as in HeroScribe itself."""
        if note is None or not note.text.strip(" ."):
            return "orc"
        text = " ".join(note.text.casefold().split())
        where = f"{note.where}, the wandering monster"
        if (own := re.sub("[^a-z]", "", text)) in self._profiled and self.has(own):
            return self._kind(own, where)
        found = _NAME.search(text)
        if not found:
            report.warn(note.where, "The wandering monster is not understood, so it is an orc.")
            return "orc"
        if _SEVERAL.search(text.partition("(")[0]):
            report.warn(
                note.where, "Wandering monsters come one at a time, whatever the file says."
            )
        return self._kind(_NAMES[re.sub("[ _-]", "", found[1])], where)

    def confess(self, played: tuple[Breed, ...], report: Report) -> None:
        """Says what stands in for each kind, once the notes have had their say."""
        for breed in played:
            numbers = ((key, getattr(breed, key)) for key in RANGES)
            given = ", ".join(f"{key.title()} {n}" for key, n in numbers if n is not None)
            stand_in = f"{breed.species} as {BASE.monsters[breed.kind].noun('a')} with {given}"
            message = _STAND_IN if breed == self.breeds[breed.id] else _FROM_THE_NOTES
            report.warn(f"{self._places[breed.id][0]}: {stand_in}", message)
