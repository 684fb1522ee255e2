"""A book: quests of the library in the order of their story, and the road through them."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from undercroft.core.engine.lazy import once
from undercroft.core.files.text import digest
from undercroft.core.screen.message import Text, listed, say


class Entry(Struct, frozen=True, omit_defaults=True):
    quest: str  # its id in the library
    origin: str  # a digest of it as it was imported, whatever has been done to it since
    path: str  # of its file in the book, with its title if that held several
    edition: str = ""  # such as "EU"; one that has none goes with any


Chapter = tuple[Entry, ...]  # the editions and copies of one quest


class Series(Struct, frozen=True):
    name: str
    chapters: tuple[Chapter, ...]

    @property
    def editions(self) -> list[str]:
        """The commonest first. A series that has no quest in two of them has none to keep to."""
        if not any(len({each.edition for each in chapter} - {""}) > 1 for chapter in self.chapters):
            return []
        counts = Counter(
            e for chapter in self.chapters for e in sorted({x.edition for x in chapter})
        )
        return [edition for edition, _ in counts.most_common() if edition]


class Book(Struct, frozen=True, dict=True):
    id: str
    name: str
    source: str  # the name that it came with
    series: tuple[Series, ...]

    @once
    def chapters(self) -> list[Chapter]:
        return [chapter for each in self.series for chapter in each.chapters]

    @once
    def places(self) -> dict[str, int]:
        """Of each quest's chapter, from 0."""
        return {each.quest: n for n, chapter in enumerate(self.chapters) for each in chapter}

    @once
    def entries(self) -> dict[str, Entry]:
        return {each.quest: each for chapter in self.chapters for each in chapter}

    def mark(self, quest: str) -> Text:
        """What tells it from the other editions and copies."""
        number = self._copy(quest)
        copy = say("copy {number}", number=number + 1) if number else ""
        return listed([self.entries[quest].edition, copy], ", ")

    def _copy(self, quest: str) -> int:
        entry = self.entries[quest]
        return [e for e in self.chapters[self.places[quest]] if e.edition == entry.edition].index(
            entry
        )

    def road(self, played: Sequence[str] = ()) -> list[str]:
        """One quest of each chapter, for a party that has played these, the last last.

        It keeps to their edition in each series that has it, and passes over what that lacks.
        """
        own = [self.entries[each] for each in played if each in self.entries]
        taken = {self.places[each.quest]: each.quest for each in own}
        edition = next((each.edition for each in reversed(own) if each.edition), "")
        copy = self._copy(own[-1].quest) if own else 0
        road = []
        for series in self.series:
            editions = series.editions
            kept = next((each for each in (edition, *editions) if each in editions), "")
            for chapter in series.chapters:
                fit = [e for e in chapter if e.edition == (kept or edition)]
                fit = fit or [e for e in chapter if not (kept and e.edition)]
                if quest := taken.get(self.places[chapter[0].quest]):
                    road.append(quest)
                elif fit:
                    road.append(fit[copy if copy < len(fit) else 0].quest)
        return road

    def among(self, ids: Mapping[str, str]) -> "Book":
        """With only these quests, each under the id that it is given, and once."""
        unseen = set(ids.values())

        def kept(chapter: Chapter) -> Iterator[Entry]:
            for each in chapter:
                if (quest := ids.get(each.quest, "")) in unseen:
                    unseen.remove(quest)
                    yield each if quest == each.quest else replace(each, quest=quest)

        return self._with((it.name, [(*kept(each),) for each in it.chapters]) for it in self.series)

    def joined(self, other: "Book") -> "Book":
        """With what that has besides, each after what it follows there. Its own order stands."""
        series = [(it.name, [list(each) for each in it.chapters]) for it in self.series]
        homes = {
            key: (chapters, chapter)
            for _, chapters in series
            for chapter in chapters
            for each in chapter
            for key in (each.quest, each.path)
        }

        def home_of(chapter: Chapter) -> tuple[list[list[Entry]], list[Entry]] | None:
            keys = (*(each.quest for each in chapter), *(each.path for each in chapter))
            return next((homes[key] for key in keys if key in homes), None)

        for theirs in other.series:
            known = next(filter(None, map(home_of, theirs.chapters)), None)
            chapters, place = (known[0], known[0].index(known[1])) if known else ([], 0)
            series += [(theirs.name, chapters)] * (not known)
            for chapter in theirs.chapters:
                chapters, own = home_of(chapter) or (chapters, [])
                if not own:
                    chapters.insert(place, own)
                for each in (each for each in chapter if each.quest not in self.entries):
                    paths = [it.path for it in own]  # a file's new version comes before its old
                    own.insert(paths.index(each.path) if each.path in paths else len(own), each)
                place = chapters.index(own) + 1
        return self._with(series)

    def reordered(self, order: Sequence[tuple[str, Sequence[str]]]) -> "Book":
        """Each series by its name, with a quest of each chapter. What it lacks stays as it was."""
        left = dict(enumerate(self.chapters))
        series = [
            (name, [left.pop(n) for id_ in ids if (n := self.places.get(id_, -1)) in left])
            for name, ids in order
            if name in [each.name for each in self.series]
        ]
        return self._with(series).joined(self)

    def _with(self, series: Iterable[tuple[str, Sequence[Sequence[Entry]]]]) -> "Book":
        made = (Series(name, tuple(map(tuple, filter(None, own)))) for name, own in series)
        return replace(self, series=tuple(each for each in made if each.chapters))

    def is_like(self, other: "Book") -> bool:
        """Whether that is this one imported again, perhaps with changes or under another name."""
        mine, theirs = ({e.origin for e in each.entries.values()} for each in (self, other))
        return mine == theirs or (
            self.source.casefold() == other.source.casefold() and bool(mine & theirs)
        )

    def won(self, quests: Container[str]) -> int:
        """Chapters, in any edition."""
        return sum(any(each.quest in quests for each in chapter) for chapter in self.chapters)


def new_book(name: str, series: Iterable[Series]) -> Book:
    book = Book("", name, name, tuple(series))
    return replace(book, id=digest(" ".join([name, *book.entries])))
