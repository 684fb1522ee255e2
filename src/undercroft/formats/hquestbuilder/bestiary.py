"""Monsters and allies, by their ids on the map and their attributes in a script."""

import re
import unicodedata
from typing import Any, TypeVar

from msgspec.structs import replace

from undercroft.formats import bestiary, prose
from undercroft.formats.bestiary import OTHER_NAMES, RANGES, SPELLS
from undercroft.formats.hquestbuilder.document import MAX_ID, square
from undercroft.formats.maps.icons import identified
from undercroft.formats.printed import BASE, BOARD
from undercroft.formats.prose import without_html
from undercroft.formats.report import Report
from undercroft.games.heroquest.scenario.schema import XY, Breed, Stats
from undercroft.games.heroquest.vocabulary.quest_figures import AddAlly
from undercroft.games.heroquest.vocabulary.quest_trigger import GROUPS, THE_HERO
from undercroft.games.heroquest.vocabulary.verbs import Escape
from undercroft.space.grid import Mask

S = TypeVar("S", bound=Stats)

PICTURES = "The author's own pictures are not shown: nothing is fetched from the web."

_BAD_ATTRIBUTE = "A figure's attribute is not understood, and is left as usual."
_NO_SPELL = "A monster's spell cannot be carried over, and is not cast."
_FIGURES = dict(zip(("MOV", "ATK", "DEF", "BODY", "MIND"), RANGES, strict=True))
_KEYS = {*_FIGURES, "NAME", "KIND", "TYPE", "SPELLS", "ON_DEATH", "ICON"}


def _letters(word: str) -> str:
    return re.sub(r"[\W\d_]", "", unicodedata.normalize("NFKC", word).casefold())


def known(word: str) -> Breed | str | None:
    """Other artwork for a monster has `Alt` or a number after its id."""
    id_ = _letters(word)
    spellings = (OTHER_NAMES.get(each, each) for each in (id_, id_.removesuffix("alt"), id_[:-1]))
    return next(filter(None, map(bestiary.listed, spellings)), None)


def name_in(text: str) -> str:
    """An effect takes some words for heroes, so no figure has those names."""
    name = prose.one_line(without_html(text))[:MAX_ID].strip()
    return f"The {name}" if name.casefold() in (*GROUPS, *THE_HERO) else name


class Bestiary(bestiary.Breeds):
    def __init__(self, report: Report) -> None:
        super().__init__()
        self._report = report

    def kind(self, word: str, where: str) -> str:
        """A printed kind, or a breed that stands in for it."""
        is_plain = re.fullmatch(r"[\w' -]+", word) and _letters(word)
        name = name_in(word).title() if is_plain else "Stranger"
        monster = known(word) or (identified(word)[2].monster if is_plain else "")
        return self.kind_of(monster or bestiary.unknown(_letters(name), name), where)

    def species(self, stats: Stats) -> str:
        breed = self.breeds.get(stats.kind)
        usual = BASE.monsters[breed.kind if breed else stats.kind]
        return stats.species or (breed.species if breed else usual.piece or usual.name)

    def altered(self, stats: S, attributes: dict[str, str], floor: Mask, where: str) -> S:
        changes = self._figures(attributes, where)
        if attributes.get("KIND"):
            changes["kind"] = self.kind(attributes["KIND"], where)
        if name := name_in(attributes.get("NAME", "")):
            changes["name"] = name
        if (temper := attributes.get("TYPE", "").lower()) in ("passive", "fugitive"):
            changes["temper"] = temper
        elif temper:
            self._report.warn(where, _BAD_ATTRIBUTE)
        if "SPELLS" in attributes:
            changes["spells"], changes["escape"] = self._spells(attributes["SPELLS"], floor, where)
        return replace(stats, **changes)

    def ally(self, at: XY | None, attributes: dict[str, str], where: str) -> AddAlly:
        figures = self._figures(attributes, where)
        if "move" in figures:  # 1 or 2 are red dice; more are squares, at 3.5 to a die
            move = figures["move"]
            figures["move"] = min(max(move if move <= 2 else round(move / 3.5), 1), 4)
        if "mind" in figures:
            figures["mind"] = max(figures["mind"], 1)
        if attributes.get("SPELLS") or attributes.get("TYPE"):
            self._report.warn(where, _BAD_ATTRIBUTE)
        name = name_in(attributes.get("NAME") or attributes.get("KIND", "")) or "Companion"
        return AddAlly(name=name, at=at, **figures)

    def _figures(self, attributes: dict[str, str], where: str) -> dict[str, Any]:
        found = {}
        for key, value in attributes.items():
            if key in _FIGURES and re.fullmatch("[0-9]{1,9}", value):
                field = _FIGURES[key]
                least, most = RANGES[field]
                found[field] = min(max(int(value), least), most)
                if found[field] != int(value):
                    self._report.warn(where, "A figure's number is brought within our limits.")
            elif key in _FIGURES or key not in _KEYS:
                self._report.warn(where, _BAD_ATTRIBUTE)
            elif key == "ICON":
                self._report.warn(where, PICTURES)
        return found

    def _spells(self, text: str, floor: Mask, where: str) -> tuple[tuple[str, ...], XY | None]:
        spells: dict[str, None] = {}
        refuge = None
        for word in filter(str.strip, re.split("[;,]", text)):
            name, _, place = word.partition("[")
            spell = SPELLS.get(_letters(name))
            if spell and BASE.chaos_spells[spell].verb(Escape):
                at = square(place.strip("] \t\n"))
                spell, refuge = (spell, at) if at and BOARD.mask(at) & floor else (None, refuge)
            if spell:
                spells[spell] = None
            else:
                self._report.warn(where, _NO_SPELL)
        return tuple(spells), refuge
