"""A quest's notes onto its boards: as play where they are understood, and else as text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from msgspec.structs import replace

from undercroft.formats import quest_text
from undercroft.formats.notes import foes, general, playing
from undercroft.formats.notes.goods import Goods
from undercroft.formats.notes.reading import Profile, Reading
from undercroft.formats.notes.siting import Site
from undercroft.formats.notes.spots import Spot
from undercroft.formats.notes.starts import ALL_START_HERE
from undercroft.formats.notes.wording import Sentence, form, key
from undercroft.formats.printed import BOARD
from undercroft.formats.report import Report
from undercroft.games.heroquest.scenario.checks.limits import MAX_TEXT
from undercroft.games.heroquest.scenario.schema import XY, Note, Quest, Thing
from undercroft.games.heroquest.scenario.survey import Survey

MAX_PLACES = 100  # of letters on a board; each may need four of its notes
MAX_OPEN = 50  # general notes that are read at the start

_ON_SIGHT = form(
    r"(?:when|once|as soon as|as you)\b[^.]{0,60}\b(?:open(?:s|ed)?|sees?|seen|revealed)\b"
)
_NO_FIGURE = (
    "The map has an X, which often stands for a quest's villain. No note says plainly what it is, "
    "so a foe that the story names may be missing."
)
_WITHHELD = "Notes for the master that might spoil the quest are shown only after a victory."

When = Literal["reveal", "enter", "search", "search-doors", "never"]


class Passage(NamedTuple):
    text: str
    where: str


class Mark(NamedTuple):
    letter: str
    at: XY  # which may be off the board
    where: str


@dataclass
class Script:
    lettered: dict[str, Passage] = field(default_factory=dict)
    general: list[Passage] = field(default_factory=list)


@dataclass
class _Place:
    """A letter counts once in a room."""

    letter: str
    site: Site
    marks: list[XY]
    where: str
    done: list[Sentence] = field(default_factory=list)
    guests: list[Sentence] = field(default_factory=list)  # of a profile under another letter

    @property
    def at(self) -> XY:
        return self.marks[0]


class Placing:
    def __init__(
        self,
        boards: Sequence[Quest],
        marks: Sequence[Sequence[Mark]],
        script: Script,
        report: Report,
    ) -> None:
        self._report, self._script = report, script
        self._things: dict[str, Thing] = {each.id: each for each in boards[0].things}
        self._breeds = {key(each.id): each for each in boards[0].breeds}
        self._sites = [Site(board, self._things) for board in boards]
        self._places = [
            place
            for site, its_marks in zip(self._sites, marks, strict=True)
            for place in self._found(site, its_marks)
        ]
        self._lettered = {letter: self._read(note) for letter, note in script.lettered.items()}
        self._general = [self._read(note) for note in script.general]
        self._played: set[int] = set()  # the identities of sentences: two may read alike
        self._moved: set[int] = set()

    def _read(self, note: Passage) -> Reading:
        return Reading(quest_text.fitted(note.text, note.where, self._report))

    def _found(self, site: Site, marks: Sequence[Mark]) -> list[_Place]:
        places: dict[tuple[str, int], _Place] = {}
        for mark in sorted(marks, key=lambda mark: mark.letter):
            at = _foothold(site.survey, mark.at)
            if at is None or len(places) >= MAX_PLACES:
                message = "A letter lies where play cannot reach it, and is left out."
                self._report.warn(mark.where, message)
                continue
            spot = mark.letter, BOARD.room_at(BOARD.grid.square(*at)) or BOARD.mask(at)
            places.setdefault(spot, _Place(mark.letter, site, [], mark.where)).marks.append(at)
        return list(places.values())

    def boards(self, keys: bool) -> list[Quest]:
        self._cast()
        noted = [(p, self._lettered[p.letter]) for p in self._places if p.letter in self._lettered]
        taken = self._played | self._moved
        untaken = [
            (
                Spot(p.site, p.letter, p.marks),
                [s for s in r.own if id(s) not in {*taken, *map(id, p.done)}],
            )
            for p, r in noted
        ]
        for (place, _), done in zip(noted, playing.play(untaken, keys), strict=True):
            place.done += done
        boards = [
            replace(site.quest, notes=(*site.quest.notes, *self._notes_on(site)))
            for site in self._sites
        ]
        opening, ending = self._unplaced()
        self._tally()
        first = replace(
            boards[0],
            notes=(*boards[0].notes, *opening),
            ending=ending,
            **playing.kinds(boards),
            things=tuple(self._things.values()),
            breeds=tuple(self._breeds.values()),
        )
        return [first, *boards[1:]]

    def _cast(self) -> None:
        noted = self._script.lettered.get("X", Passage("", "")).text
        is_start = ALL_START_HERE.search(" ".join(noted.split()))  # and so it marks no villain
        crosses = [place for place in self._places if place.letter == "X" and not is_start]
        lone = [place for place in crosses if len(place.marks) == 1]
        pairs = [place for place in crosses if len(place.marks) == 2]  # XX: where it escapes to
        cross = lone[0] if len(lone) == 1 else None
        strays: list[Profile] = []
        for letter, reading in (*self._lettered.items(), *(("", each) for each in self._general)):
            places = [place for place in self._places if place.letter == letter]
            profiles = [each for each in reading.profiles if not self._breed(each)]
            own = [each for each in profiles if places and reading.speaks_of(each)]
            strays += (each for each in profiles if not any(each is it for it in own))
            told = reading.met + [sentence for each in own for sentence in each.told]
            if not (foe := foes.understand(told)):
                continue
            if not places:
                strays += [Profile(told, foe)] * bool(foe.name and not letter)
                continue
            if cross and own and cross.site is places[0].site and _share_a_room(cross, places[0]):
                places[0].done += self._figure(foe, cross, pairs)
                continue
            places = lone if letter == "X" else places
            for place in places if len(places) == 1 or not foe.name else ():
                place.done += self._figure(foe, place, pairs)
        if cross and len(strays) == 1 and not self._stands_on(cross):
            (profile,) = strays
            done = self._figure(profile.foe, cross, pairs) if profile.foe else []
            if done or "X" not in self._lettered:
                cross.done, cross.guests = cross.done + done, profile.told
                self._moved.update(map(id, profile.told))
        if crosses and not any(map(self._stands_on, crosses)):
            for place in crosses:
                self._report.warn(place.where, _NO_FIGURE)

    def _stands_on(self, place: _Place) -> bool:
        return any(each.at == place.at for each in place.site.quest.monsters)

    def _figure(self, foe: foes.Foe, place: _Place, pairs: list[_Place]) -> list[Sentence]:
        refuge = pairs[0].at if len(pairs) == 1 and pairs[0].site is place.site else None
        done = place.site.cast(foe, place.letter, place.at, refuge)
        if done and foe.kind in ("", foes.SORCERER) and place.letter == "X":
            message = "A figure that we lack is shown as a Knell Knight, with its note's numbers."
            self._report.warn(place.where, message)
        return done

    def _breed(self, profile: Profile) -> bool:
        """A profile under the name of a kind that we lack is for all of that kind."""
        name = key(profile.told[0].said.partition(":")[0])
        name = name if name in self._breeds else name.removesuffix("s")
        if not profile.foe or name not in self._breeds:
            return False
        changes = profile.foe.changes
        if "escape" in changes.get("spells", ()) or profile.foe.loot != Goods():
            return False
        self._breeds[name] = replace(self._breeds[name], **changes)
        self._played.update(map(id, profile.foe.told))
        return True

    def _notes_on(self, site: Site) -> Iterator[Note]:
        for place in (each for each in self._places if each.site is site):
            reading = self._lettered.get(place.letter) or Reading("")
            gone = {*map(id, place.done), *self._played}
            own = [s for s in reading.sentences if id(s) not in self._moved]
            later = {*map(id, reading.searched), *map(id, reading.sounded)}
            met = [*(each for each in own if id(each) not in later), *place.guests]
            on_sight = met and (place.letter == "X" or _ON_SIGHT.match(met[0].said))
            parts: dict[When, list[Sentence]] = {
                "reveal" if on_sight else "enter": met,
                "search-doors": reading.sounded,
                "search": reading.searched,
            }
            notes = [
                Note(text=text, at=place.at, when=when, letter=place.letter, manual=True)
                for when, told in parts.items()
                if (text := _text([each for each in told if id(each) not in gone]))
            ]
            if source := _text([each for each in (*own, *place.guests) if id(each) in gone]):
                notes.append(Note(text=source, at=place.at, when="never", letter=place.letter))
            yield from notes or [Note(text="", at=place.at, when="enter", letter=place.letter)]

    def _unplaced(self) -> tuple[list[Note], str]:
        placed = {place.letter for place in self._places}
        lost = [(self._script.lettered[n], r) for n, r in self._lettered.items() if n not in placed]
        opening: list[Note] = []
        withheld = []
        for note, reading in (*zip(self._script.general, self._general, strict=True), *lost):
            gone = self._played | self._moved
            text = _text([each for each in reading.sentences if id(each) not in gone])
            is_general = any(reading is each for each in self._general) and text[1:3] != ": "
            if text and is_general and general.is_open(text) and len(opening) < MAX_OPEN:
                opening.append(Note(text=text, manual=True))
            elif text:
                withheld.append(text)
                self._report.warn(note.where, _WITHHELD)
        ending = "\n\n".join(["From the Dark Master's notes:", *withheld]) if withheld else ""
        return opening, quest_text.fitted(ending, "notes", self._report)

    def _tally(self) -> None:
        played = self._played | {id(each) for place in self._places for each in place.done}
        notes = (*self._lettered.values(), *self._general)
        shares = [{id(s) in played for s in each.sentences} for each in notes if each.sentences]
        if not shares:
            return
        automated, in_part = sum(True in each for each in shares), shares.count({True, False})
        message = f"Notes automated: {automated} of {len(shares)}"
        message += f", {in_part} of them in part." if in_part else "."
        if any(False in each for each in shares):
            message += " The rest is shown as text, for the table to carry out."
        self._report.inform(message)


def _text(told: list[Sentence]) -> str:
    parts = (each.text if each.text[-1].isspace() else f"{each.text}\n\n" for each in told)
    return "".join(parts).strip()[:MAX_TEXT]


def _share_a_room(a: _Place, b: _Place) -> bool:
    return bool(BOARD.room_at(BOARD.grid.square(*a.at)) & BOARD.mask(b.at))


def _foothold(survey: Survey, at: XY) -> XY | None:
    """A letter in rock or past the rim is about the door or the square next to it."""
    if BOARD.mask(at) & ~survey.rock:
        return at
    x, y = at
    nearest = BOARD.mask(
        (min(max(x, 0), BOARD.grid.width - 1), min(max(y, 0), BOARD.grid.height - 1))
    )
    if not BOARD.grid.holds(x, y) and not (
        -1 <= x <= BOARD.grid.width and -1 <= y <= BOARD.grid.height
    ):
        return None
    for squares in (nearest, survey.edges.beside(nearest), BOARD.no_walls.beside(nearest)):
        if squares & survey.floor:
            return BOARD.points(squares & survey.floor)[0]
    return None
