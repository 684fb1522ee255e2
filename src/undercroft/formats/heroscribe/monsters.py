"""The monsters on the map, and the one that wanders."""

import re

from msgspec.structs import replace

from undercroft.formats import bestiary
from undercroft.formats.bestiary import BESTIARY, OTHER_NAMES, WANDERING
from undercroft.formats.maps import furniture, walls
from undercroft.formats.maps.icons import Icon, Meaning, identified
from undercroft.formats.notes import Passage
from undercroft.formats.report import LOST, Report
from undercroft.games.heroquest.board import Facing
from undercroft.games.heroquest.scenario.checks.limits import MAX_ENTRIES
from undercroft.games.heroquest.scenario.schema import Breed, Monster, Quest
from undercroft.games.heroquest.scenario.survey import Survey
from undercroft.space.grid import union

_NAMES = {name: name for name in BESTIARY} | OTHER_NAMES
# The longest first, so that an Orc Shaman is not taken for an Orc.
_NAME = re.compile(
    r"\b({})(?:e?[sn]|e)?\b".format(
        "|".join("[ _-]?".join(name) for name in sorted(_NAMES, key=len, reverse=True))
    )
)
_MIXED = re.compile(r"\b(and|und)\b")
_LONGEST_NAME = 3  # words


class Bestiary(bestiary.Breeds):
    def __init__(self, profiled: dict[str, str]) -> None:
        super().__init__()
        self._profiled = profiled  # the names of monsters whose numbers the notes give

    def recognised(self, icon: Icon) -> Icon:
        """One that would be scenery is a monster if the notes give its numbers."""
        if not (icon.meaning.scenery and icon.id in self._profiled):
            return icon
        return icon._replace(
            meaning=Meaning(monster=bestiary.unknown(icon.id, self._profiled[icon.id]))
        )

    def place(self, quest: Quest, icons: list[Icon], report: Report) -> Quest:
        survey, board = Survey(quest), quest.board
        figures = [icon for icon in icons if icon.meaning.monster]
        wanted = union(walls.squares(quest, icon) for icon in figures)
        free = survey.floor
        monsters: list[Monster] = []
        for icon in figures:
            square = board.mask(icon.at) & free
            if not square:
                drawn = walls.squares(quest, icon)
                square = drawn & free or furniture.nearest(
                    quest, drawn, free & ~wanted & ~survey.traps
                )
                report.warn(icon.where, "A figure's square is taken, so it stands next to it.")
            if not square or len(monsters) == MAX_ENTRIES:
                report.warn(icon.where, LOST)
                continue
            free &= ~square
            kind = self.kind_of(icon.meaning.monster, icon.where)
            monsters.append(Monster(kind=kind, at=board.points(square)[0], facing=_facing(icon)))
        return replace(quest, monsters=tuple(monsters))

    def wandering(self, note: Passage | None, report: Report) -> str:
        """An orc unless the file says otherwise, as in HeroScribe itself."""
        if note is None or not note.text.strip(" ."):
            return WANDERING
        text = " ".join(note.text.casefold().split())
        where = f"{note.where}, the wandering monster"
        own, found = re.sub("[^a-z]", "", text), _NAME.search(text)
        is_a_name = (
            len(text.split()) <= _LONGEST_NAME and text.strip(" .").replace(" ", "").isalpha()
        )
        guess = identified(text.title())[2].monster if is_a_name else ""
        if isinstance(guess, Breed) and (guess.id in self.breeds or not found):
            return self.kind_of(guess, where)
        if own in self._profiled and own not in BESTIARY:
            return self.kind_of(guess or bestiary.unknown(own, self._profiled[own]), where)
        if not found:
            report.warn(note.where, "The wandering monster is not understood, so it is an orc.")
            return WANDERING
        if _MIXED.search(text.partition("(")[0]):
            report.warn(note.where, "Wandering monsters are of one kind, whatever the file says.")
        return self.kind_of(
            bestiary.listed(_NAMES[re.sub("[ _-]", "", found[1])]) or WANDERING, where
        )


def _facing(icon: Icon) -> Facing | None:
    """A large one's head is on the icon's first square."""
    monster = icon.meaning.monster
    is_large = isinstance(monster, Breed) and monster.large
    return ("north" if icon.is_turned else "west") if is_large else None
