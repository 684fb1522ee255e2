"""Every quest, whether built in, imported, drawn or in a pack, under one kind of reference."""

import dataclasses
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import Any

from msgspec.structs import replace

from undercroft import games
from undercroft.core.content.pack import Source, sources_of
from undercroft.core.content.readiness import Readiness, Verdict
from undercroft.core.files.problems import BadInput, Problem, errors_in
from undercroft.core.files.text import digest, slug
from undercroft.core.ruleset import Cover, Ruleset
from undercroft.core.screen.message import Text, listed, say, written
from undercroft.formats import stand_ins
from undercroft.formats.built_in import of_expansions
from undercroft.formats.opening import AnyOpened, Opened
from undercroft.server.data.book import Book
from undercroft.server.data.books import Books
from undercroft.server.data.pack_library import KeptPack, PackLibrary
from undercroft.server.data.store import LibraryQuest, Missing, Store, Summary

WORKSHOP = "workshop/"  # before the page of the entry that a trial fight was made for
_LIBRARY = "library/"


@dataclass(frozen=True)
class Quest:
    """A scenario of any ruleset, be it a quest or a battlefield, and where it is kept."""

    ref: str  # "RULESET/ID", "RULESET/PACK:ID", or "library/ID"
    ruleset: Ruleset
    held: Any  # its scenario, or in a list the row that has not been read yet
    warnings: tuple[Problem, ...] = ()
    errors: tuple[Problem, ...] = ()  # only a draft from the editor has any
    infos: tuple[Problem, ...] = ()
    source: str = ""  # the name of the file that it came from
    added: float = 0  # seconds since the epoch, if that is known
    lacks_pack: Text = ""  # why its packs cannot be on, which is then its one error
    summary: Summary | None = None
    books: tuple[Book, ...] = ()  # those that it is in; only a list knows them
    claimants: tuple[Source, ...] = ()  # the player's packs, if any claims one of its icons
    unclaimed: tuple[str, ...] = ()  # the keys of its stand-ins

    @cached_property
    def scenario(self) -> Any:
        held = self.held
        found = _read(held.ruleset, held.text) if isinstance(held, LibraryQuest) else held
        return stand_ins.claimed(found, self.claimants) if self.claimants else found

    @property
    def id(self) -> str:
        return self.ref.partition("/")[2]

    @property
    def is_imported(self) -> bool:
        return is_own(self.ref)

    @property
    def collection(self) -> str:
        return collection_of(self.ref)

    @property
    def sources(self) -> tuple[Source, ...]:
        return sources_of(self.scenario)

    @property
    def editor(self) -> str:
        return editor_of(self.ref, self.ruleset)

    @property
    def cover(self) -> Cover:
        return self.summary.cover if self.summary else self.ruleset.scenarios.cover(self.scenario)

    @property
    def readiness(self) -> Readiness:
        summary = self.summary
        return summary.readiness if summary else self.ruleset.scenarios.readiness(self.scenario)

    @property
    def verdict(self) -> Verdict:
        return Verdict.of(self.readiness, (*self.errors, *self.warnings))

    def answers_to(self, name: str) -> bool:
        """Whether it is the one that another quest names as `next`."""
        names = self.id, self.id.rpartition(":")[2], slug(self.cover.name)
        file = slug(self.source.rpartition(".")[0]) if self.books else ""
        return bool(name) and slug(name) in (*names, file)


@dataclass(frozen=True)
class Unreadable:
    ref: str
    name: str
    cause: str


def own_ref(kept: str) -> str:
    """The reference of the player's own quest, or force, that has this id."""
    return _LIBRARY + kept


def is_own(ref: str) -> bool:
    return ref.startswith(_LIBRARY)


def collection_of(ref: str) -> str:
    """Where it is kept: in the library, in its game, or in a pack of that, as "RULESET/PACK"."""
    return ref.partition(":" if ":" in ref else "/")[0]


def editor_of(ref: str, ruleset: Ruleset) -> str:
    """The address at which it is edited in place, if it can be."""
    if ref.startswith(WORKSHOP):
        return f"/{ref}"
    return f"/editor/{ref.removeprefix(_LIBRARY)}" if is_own(ref) and ruleset.palette else ""


def admits(opened: AnyOpened) -> bool:
    """One of ours with errors is taken in as a draft, if there is an editor to mend it in."""
    if opened.playable or not isinstance(opened, Opened):
        return opened.playable
    palette = opened.ruleset.palette
    return opened.is_ours and palette is not None and not any(palette.excess(opened.scenario))


def built_in() -> list[Quest]:
    """The games' own, and then their expansions'."""
    return [Quest(*each) for each in (*games.scenarios(), *of_expansions())]


def imported(store: Store) -> list[Quest | Unreadable]:
    packs = cache(lambda game: tuple(PackLibrary(store.folder).sources(games.ruleset(game))))
    summaries, books = store.summaries(), defaultdict[str, tuple[Book, ...]](tuple)
    for book in Books(store).all():
        for quest in book.entries:
            books[quest] += (book,)
    return [_open(each, packs, summaries.get(each.id), books[each.id]) for each in store.quests()]


def of_packs(packs: Sequence[KeptPack]) -> list[Quest]:
    """They were checked with their pack, and are checked again only when one is wanted."""
    sources = [(each.ruleset, each.pack.source) for each in packs if each.pack]
    quests = []
    for kept in packs:
        for id_, scenario in kept.quests.items():
            ruleset = games.ruleset(kept.ruleset)
            quest = Quest(f"{ruleset.id}/{id_}", ruleset, scenario, source=kept.name)
            quests.append(_with_needs(quest, [s for game, s in sources if game == ruleset.id]))
    return quests


def playable(store: Store, ruleset: Ruleset) -> list[Quest]:
    """The built-in first. With the library damaged they are all, and the front page says why."""
    quests = built_in()
    with suppress(BadInput):
        quests += of_packs(PackLibrary(store.folder).kept())
    with suppress(BadInput):
        quests += [each for each in imported(store) if isinstance(each, Quest)]
    return [each for each in quests if each.ruleset.id == ruleset.id and not each.errors]


def edited_as(packs: Sequence[KeptPack], quests: Sequence[Quest]) -> dict[str, str]:
    """By the reference of a pack's quest: that of the library's, in which it is edited."""
    linked = {
        f"{each.ruleset}/{each.pack.id_of(path)}": own_ref(id_)
        for each in packs
        if each.pack
        for path, id_ in each.links
    }
    return {each.ref: linked[each.ref] for each in quests if each.ref in linked}


def once_each(store: Store, quests: list[Quest]) -> list[Quest]:
    """Without the library's copies of the packs' quests."""
    with suppress(BadInput):
        copies = set(edited_as(PackLibrary(store.folder).kept(), quests).values())
        return [each for each in quests if each.ref not in copies]
    return quests


def find(store: Store, ref: str, *, unfinished: bool = False) -> Quest:
    """With the packs that it needs."""
    quest = _checked(_listed(store, ref))
    if quest.errors and not unfinished:
        raise BadInput(written(quest.cover.name), quest.lacks_pack or _unplayable(quest))
    return quest


def _unplayable(quest: Quest) -> Text:
    cause = quest.errors[0].message
    if quest.editor:
        return say("it cannot be played yet ({cause}); open it in the editor.", cause=cause)
    return say("it cannot be played yet ({cause}).", cause=cause)


def _listed(store: Store, ref: str) -> Quest:
    packs = PackLibrary(store.folder)
    if is_own(ref):
        kept = store.quest(ref.removeprefix(_LIBRARY))
        own = _open(kept, lambda game: packs.sources(games.ruleset(game)))
        if isinstance(own, Unreadable):
            raise BadInput(own.name, own.cause)
        return own
    for each in of_expansions() if ":" in ref else games.scenarios():
        if each[0] == ref:
            return Quest(*each)
    for quest in of_packs(packs.kept()) if ":" in ref else ():
        if quest.ref == ref:
            return quest
    raise Missing("quest", say("There is no such quest."))


def _with_needs(quest: Quest, packs: Sequence[Source]) -> Quest:
    try:
        return dataclasses.replace(quest, held=quest.ruleset.with_packs(quest.scenario, packs))
    except BadInput as error:
        return dataclasses.replace(quest, errors=(error.problem,), lacks_pack=error.message)


def _checked(quest: Quest) -> Quest:
    """Its packs may have changed since its errors were stored."""
    if not quest.sources:
        return quest
    opened = Opened.among(quest.ruleset, quest.scenario, ())
    errors = tuple(errors_in(opened.problems))
    lack = f"{errors[0].where}: {errors[0].message}" if opened.lacks_pack else ""
    return dataclasses.replace(quest, errors=errors, lacks_pack=lack)


def labels(quests: Sequence[Quest]) -> dict[str, Text]:
    """By reference, for a list in which each must be told from its namesakes."""
    names: dict[str, Text] = {quest.ref: written(quest.cover.name) for quest in quests}
    marked = marks(quests).items()
    return names | {ref: say("{name} ({mark})", name=names[ref], mark=each) for ref, each in marked}


def marks(quests: Sequence[Quest]) -> dict[str, Text]:
    """What tells each apart, of those that have namesakes."""
    namesakes: dict[str, list[Quest]] = defaultdict(list)
    for quest in quests:
        namesakes[quest.cover.name].append(quest)
    return {q.ref: _mark(q, group) for group in namesakes.values() if group[1:] for q in group}


def _mark(quest: Quest, namesakes: list[Quest]) -> Text:
    if not quest.is_imported:
        return quest.source or say("built in")
    places = [_place(each) for each in namesakes]
    if quest.books and places.count(_place(quest)) == 1:
        return _place(quest)
    alike = [each.ref for each in namesakes if each.is_imported and each.source == quest.source]
    if not alike[1:]:
        return quest.source or say("yours")
    number = len(alike) - alike.index(quest.ref)  # the library has the newest first
    return listed([quest.source, say("version {number}", number=number)], ", ")


def _place(quest: Quest) -> Text:
    return listed([m for b in quest.books[:1] for m in (written(b.name), b.mark(quest.id))], ", ")


def as_stored(store: Store, ref: str) -> Any:
    """One of the library's, with its stand-ins."""
    kept = store.quest(ref.removeprefix(_LIBRARY))
    return _read(kept.ruleset, kept.text)


def rename(store: Store, kept: str, name: str) -> None:
    old, quest = store.quest(kept), find(store, own_ref(kept), unfinished=True)
    scenarios = quest.ruleset.scenarios
    text = scenarios.write(replace(as_stored(store, quest.ref), name=name))
    renamed = scenarios.read(text)
    if not quest.errors:
        quest.ruleset.expect_playable(quest.ruleset.with_packs(renamed, quest.sources))
    is_swapped = store.swap_quest(old, replace(old, name=name, text=text))
    if not is_swapped and store.quest(kept).text != text:  # else it was sent twice at once
        raise BadInput(
            "quest", say("The quest was changed just now in the editor; rename it again.")
        )


def _open(
    kept: LibraryQuest,
    packs: Callable[[str], Sequence[Source]],
    summary: Summary | None = None,
    books: tuple[Book, ...] = (),
) -> Quest | Unreadable:
    ref = own_ref(kept.id)
    try:
        if not summary or summary.revision != digest(kept.text):
            summary = _summary(kept.ruleset, kept.text)
    except BadInput as error:
        return Unreadable(ref, kept.name, str(error))
    warnings, errors, infos = (
        tuple(each for each in kept.problems if each.level == level)
        for level in ("warning", "error", "info")
    )
    ruleset, origin = games.ruleset(kept.ruleset), (kept.source, kept.added)
    quest = Quest(ref, ruleset, kept, warnings, errors, infos, *origin, "", summary, books)
    if summary.needs_packs:
        quest = _with_needs(quest, packs(kept.ruleset))
    if summary.icons:
        quest = _with_claims(quest, summary.icons, tuple(packs(kept.ruleset)))
    return _checked(quest) if errors else quest


def _with_claims(quest: Quest, icons: tuple[str, ...], packs: tuple[Source, ...]) -> Quest:
    left = tuple(each for each in icons if each not in stand_ins.claims(packs))
    if left == icons:
        return dataclasses.replace(quest, unclaimed=left)
    breeds = [stand_ins.wanted(quest.scenario)[each] for each in left]
    warnings = tuple(stand_ins.warning_of(breeds, quest.warnings))
    return dataclasses.replace(quest, claimants=packs, unclaimed=left, warnings=warnings)


@lru_cache(maxsize=4096)
def _summary(ruleset: str, text: str) -> Summary:
    return Summary.of(games.ruleset(ruleset), _read(ruleset, text), text)


@lru_cache(maxsize=128)
def _read(ruleset: str, text: str) -> Any:
    return games.ruleset(ruleset).scenarios.read(text)
