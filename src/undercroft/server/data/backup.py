"""The whole data folder as one zip file, and back into any folder. docs/saves.md has the layout."""

import io
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator, Sized
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from functools import cache
from typing import IO, Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from undercroft import games
from undercroft.core.content.pack import Source
from undercroft.core.files import versions
from undercroft.core.files.problems import BadInput, Problem
from undercroft.core.files.text import quoted
from undercroft.core.match.saved import Habit
from undercroft.core.screen.language import ENGLISH, Language
from undercroft.core.screen.message import Text, listed, say, say_count
from undercroft.formats import saved_game
from undercroft.formats.pack import images
from undercroft.formats.pack.reader import Pack
from undercroft.server.data import transfer
from undercroft.server.data.book import Book
from undercroft.server.data.books import Books
from undercroft.server.data.folder import locked
from undercroft.server.data.pack_drafts import PackDrafts
from undercroft.server.data.pack_library import Draft, PackLibrary
from undercroft.server.data.parties import Parties
from undercroft.server.data.party import Outing, PackCopy, Party
from undercroft.server.data.save import Label
from undercroft.server.data.store import LibraryQuest, Store, fit_name, marked_name, new_id
from undercroft.server.data.warbands import Warbands

T = TypeVar("T")

VERSION = 2
MAX_BYTES = 500 << 20
MAX_MEMBER = 100 << 20  # unpacked

_CONTENTS = "undercroft-backup.json"  # the first in the file, so that its name is near the start
_NAME_AT = 30
_Id = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{1,64}\Z")]


class _Force(Struct):
    ruleset: str
    name: str
    text: str
    versions: list[_Id]


class _Career(Struct):
    party: Party
    states: list[Party]


class _Contents(Struct):
    """Each list has the oldest first."""

    version: int
    quests: dict[_Id, LibraryQuest] = {}
    habits: dict[str, dict[str, Habit | None]] = {}
    forces: dict[_Id, _Force] = {}
    parties: dict[_Id, _Career] = {}
    outings: dict[_Id, Outing] = {}
    games: list[_Id] = []
    packs: list[_Id] = []
    drafts: list[_Id] = []  # those of the packs that have been in the workshop
    books: dict[_Id, Book] = {}


@dataclass
class Report:
    counts: Counter[str] = field(default_factory=Counter)  # by noun
    left_out: list[tuple[Text, BadInput]] = field(default_factory=list)  # each thing, and why

    @property
    def problems(self) -> list[Problem]:
        return [Problem("error", str(what), error.problem.message) for what, error in self.left_out]

    @property
    def summary(self) -> Text:
        counted = (_counted(noun, count) for noun, count in self.counts.items())
        return listed(counted, ", ") or say("nothing")

    @contextmanager
    def trying(self, what: Text) -> Iterator[None]:
        """One fault keeps nothing else out."""
        try:
            yield
        except BadInput as error:
            self.left_out.append((what, error))


def _counted(noun: str, count: int) -> Text:
    return {
        "game": say_count("{count} game", "{count} games", count),
        "party": say_count("{count} party", "{count} parties", count),
        "quest": say_count("{count} quest", "{count} quests", count),
        "book": say_count("{count} book", "{count} books", count),
        "warband": say_count("{count} warband", "{count} warbands", count),
        "pack": say_count("{count} pack", "{count} packs", count),
    }[noun]


def is_one(start: bytes) -> bool:
    return start.startswith(b"PK") and start[_NAME_AT:].startswith(_CONTENTS.encode())


def write(store: Store) -> tuple[bytes, Report]:
    """In memory, since the disk may be full. It has no tokens, and nothing from the bin."""
    report, file = Report(), io.BytesIO()
    contents = _gathered(store, report)
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        members: dict[str, tuple[Label, bytes]] = {}
        for game in contents.games:
            with report.trying(say("the game {name}", name=game)):
                members[game] = transfer.written(store, game)
                report.counts["game"] += 1
        packs, copies = _packs(store, report), dict[str, PackCopy]()
        drafts = {id_: d for id_ in packs if (d := PackDrafts(store.folder).draft(id_))}
        contents = replace(contents, games=[*members], packs=[*packs], drafts=[*drafts])
        listing = msgspec.json.encode(contents, enc_hook=lambda c: copies.setdefault(c.id, c).id)
        archive.writestr(_CONTENTS, listing)
        for id_, pack in packs.items():
            archive.writestr(f"packs/{id_}.json", msgspec.json.encode(pack))
        for id_, draft in drafts.items():
            archive.writestr(f"drafts/{id_}.json", msgspec.json.encode(draft))
        for id_, copy in copies.items():
            archive.writestr(f"parties/{id_}.json", copy.record)
        for game, (label, data) in members.items():
            archive.writestr(f"games/{game}.json", msgspec.json.encode(label))
            archive.writestr(f"games/{game}{saved_game.SUFFIX}", data, zipfile.ZIP_STORED)
        largest = max(member.file_size for member in archive.infolist())
    if file.tell() > MAX_BYTES or largest > MAX_MEMBER:  # or it could not be brought back
        raise too_large()
    return file.getvalue(), report


def _packs(store: Store, report: Report) -> dict[str, Pack]:
    packs = {}
    with report.trying(say("the packs")):
        for kept in reversed(PackLibrary(store.folder).kept()):
            if kept.pack:
                packs[kept.id] = kept.pack
                report.counts["pack"] += 1
            else:
                report.left_out.append((say("a pack"), BadInput(kept.name, kept.cause)))
    return packs


def too_large() -> BadInput:
    cause = say("The backup is too large; the limit is {all} MB, and {part} MB for any part.")
    return BadInput("backup", cause.given(all=MAX_BYTES >> 20, part=MAX_MEMBER >> 20))


def _gathered(store: Store, report: Report) -> _Contents:
    """The games are listed before their outings are read, and written after, so none is missed."""
    contents = _Contents(VERSION, games=sorted(store.game_ids()))
    parties, warbands = Parties(store), Warbands(store.folder)
    with report.trying(say("the library")):
        contents.quests = {quest.id: quest for quest in reversed(store.quests())}
        own = {id_: id_ for id_ in contents.quests}
        contents.books = {each.id: each.among(own) for each in reversed(Books(store).all())}
        contents.habits = {game: store.habits(game) for game in games.GAMES}
    with report.trying(say("the warbands")):
        owners = warbands.versions().items()
        for kept in reversed(warbands.kept()):
            its = [version for version, force in owners if force == kept.id]
            contents.forces[kept.id] = _Force(kept.ruleset, kept.name, kept.text, its)
    with report.trying(say("the parties")):
        contents.outings = {g: o for g, o in parties.outings().items() if g in contents.games}
        for id_, party in reversed(parties.all().items()):
            if isinstance(party, Party):
                contents.parties[id_] = _Career(party, parties.states(id_))
            else:
                report.left_out.append((say("a party"), party))
    held: dict[str, Sized] = {
        "quest": contents.quests,
        "book": contents.books,
        "warband": contents.forces,
        "party": contents.parties,
    }
    report.counts += Counter({noun: len(things) for noun, things in held.items()})
    return contents


def read(file: IO[bytes], store: Store | None, language: Language = ENGLISH) -> Report:
    """Into the store, where nothing is overwritten; or, with none, only to check it."""
    if file.seek(0, io.SEEK_END) > MAX_BYTES:
        raise too_large()
    with _unzipping():
        archive = zipfile.ZipFile(file)
    with archive:
        copy = cache(lambda _, id_: PackCopy(_member(archive, f"parties/{id_}.json")))
        contents = versions.read(
            _member(archive, _CONTENTS), _Contents, VERSION, say("backup"), copy
        )
        report = Report()
        for id_ in contents.packs:
            with report.trying(say("a pack")):
                pack = _decoded(_member(archive, f"packs/{id_}.json"), Pack)
                _ = pack.ruleset
                images.expect_shrunk([pack.source])
                draft = _draft(archive, id_) if id_ in contents.drafts else None
                if store:
                    PackLibrary(store.folder).add(pack, yielding=True, draft=draft, id_=id_)
                report.counts["pack"] += 1
        _read_library(contents, store, report)
        for id_, career in contents.parties.items():
            party, states = career.party, career.states
            with report.trying(say("the party {name}", name=quoted(party.name))):
                _ = [each.members for each in (party, *states)]  # to see that they can be read
                images.expect_shrunk({s for each in (party, *states) for s in each.sources})
                if store:
                    name = fit_name(party.name, "A party")
                    Parties(store).merge(replace(party, id=id_, name=name), states)
                report.counts["party"] += 1
        for game in contents.games:
            with report.trying(say("the game {name}", name=game)):
                label = _decoded(_member(archive, f"games/{game}.json"), Label)
                opened = saved_game.read(_member(archive, f"games/{game}{saved_game.SUFFIX}"))
                if store:
                    _keep_game(store, game, label, opened, contents.outings.get(game), language)
                report.counts["game"] += 1
    return report


def _draft(archive: zipfile.ZipFile, id_: str) -> Draft:
    draft = _decoded(_member(archive, f"drafts/{id_}.json"), Draft)
    pictures = tuple(each for each in draft.files.items() if images.is_webp(each[1]))
    images.expect_shrunk([Source((), pictures)])
    return draft


def _read_library(contents: _Contents, store: Store | None, report: Report) -> None:
    ids = {}
    for id_, quest in contents.quests.items():
        with report.trying(say("the quest {name}", name=quoted(quest.name))):
            games.ruleset(quest.ruleset)
            if store:
                ids[id_] = store.admit_quest(replace(quest, id=id_), contents.quests)
            report.counts["quest"] += 1
    for id_, book in contents.books.items():
        with report.trying(say("the book {name}", name=quoted(book.name))):
            if store:
                Books(store).admit(replace(book, id=id_).among(ids))
            report.counts["book"] += 1
    for id_, force in contents.forces.items():
        with report.trying(say("the warband {name}", name=quoted(force.name))):
            games.ruleset(force.ruleset)
            if store:
                Warbands(store.folder).admit(id_, *msgspec.structs.astuple(force))
            report.counts["warband"] += 1
    if not store:
        return
    with report.trying(say("the standing answers")):
        for game, habits in contents.habits.items():
            for kind in habits.keys() - store.habits(game).keys():
                store.keep_habit(game, kind, habits[kind])


def _keep_game(
    store: Store,
    game: str,
    label: Label,
    opened: saved_game.OpenedGame,
    outing: Outing | None,
    language: Language,
) -> None:
    """Under its own id, so that bookmarks and its party find it, unless that has been played on."""
    title, parties = opened.title, Parties(store)
    name = fit_name(title.name, "A game")
    with locked(store.folder):
        if twin := transfer.twin(store, opened):
            store.restore_game(twin)
            return
        if store.holds_game(game):
            game, name = new_id(), marked_name(name, say("{name} (from backup)"), language)
        if outing:  # as not yet looked at, so that it is tidied away if a kill keeps the game out
            parties.note(game, replace(outing, commits=-1))
        label = replace(label, ruleset=title.game, quest=title.quest, name=name)
        store.keep_game(label.of(opened.match), opened.journal, game)


def _decoded(data: bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise BadInput("backup", f"it is damaged ({error})") from error


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    with _unzipping():
        if archive.getinfo(name).file_size > MAX_MEMBER:
            raise too_large()
        with closing(archive.open(name)) as member:
            return member.read(MAX_MEMBER)


@contextmanager
def _unzipping() -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError, ValueError) as error:
        raise BadInput("backup", "it is damaged or cut short; copy it again") from error
