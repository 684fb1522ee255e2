"""A whole game as one file: lines of JSON, compressed with xz. docs/saves.md has the layout.

Records travel unpacked, so that nothing compressed hides inside, and alike snapshots cost little.
"""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Raw, Struct

from undercroft import games
from undercroft.core.content.branching import MAX_BRANCHES, Branch
from undercroft.core.content.pack import sources_of
from undercroft.core.files.problems import BadInput, Problem
from undercroft.core.files.text import quoted
from undercroft.core.match import saved, version1
from undercroft.core.match.journal import Journal, MemoryJournal
from undercroft.core.match.match import Match
from undercroft.core.match.saved import Head, Mark, Snapshot, Undone
from undercroft.core.ruleset import Ruleset
from undercroft.core.screen.message import Text
from undercroft.core.screen.scene import Viewer
from undercroft.draw import svg
from undercroft.formats import packing
from undercroft.formats.pack import images

FORMAT, VERSION = "undercroft-game", 2
SUFFIX = ".undercroft"
MAX_UNPACKED = 256 << 20
MAX_RECORD = 8 << 20
MAX_RECORDS = 200_000
MAX_DEEDS = 1_000
MAX_TEXT = 200

_Text = Annotated[str, Meta(max_length=MAX_TEXT)]
_Kind = Literal["head", "content", "snapshot", "entry", "mark", "undone"]
_NOT_A_GAME = (
    "it is an archive, but not an exported game, or its beginning is damaged; "
    "if it holds a quest, unpack it first"
)


class Deed(Struct, frozen=True):
    """A quest that a party has played."""

    quest: _Text  # its reference in the library
    name: _Text
    won: bool
    next: _Text  # the id of the quest that follows it, if it names one
    digest: _Text  # of the party that came out, to tell one playing from another
    ways: Annotated[tuple[Branch, ...], Meta(max_length=MAX_BRANCHES)] = ()  # that it left open


class Banner(Struct, frozen=True):
    """The party that plays a game, as it set out. Its heroes are in the game's set-up."""

    id: Annotated[str, Meta(pattern=r"\A[0-9a-f]{16}\Z")]
    name: _Text
    deeds: Annotated[tuple[Deed, ...], Meta(max_length=MAX_DEEDS)] = ()


class _Stamp(Struct, frozen=True):
    format: str
    version: Annotated[int, Meta(ge=1)]


class Title(Struct, frozen=True):
    game: _Text
    quest: _Text  # its reference in the library of the machine that began it
    name: _Text
    party: Banner | None = None


@dataclass(frozen=True)
class OpenedGame:
    title: Title
    match: Match
    journal: Journal
    problems: list[Problem]
    playable = True  # one that is not is never opened


def records(journal: Journal) -> dict[str, list[bytes]]:
    """Every list of a match's journal, whole."""
    head = saved.read_head(journal.head())
    lists = {name: journal.read(name, 0, count) for name, count in saved.counts(head).items()}
    _expect_whole(head, lists)
    return lists


def stage(match: Match) -> Text:
    """Where it stands, in a few words that anyone may read."""
    ruleset, seat = match.ruleset, match.ruleset.open_seat(match.players)
    view, outcome = ruleset.game.view(match.state, seat), match.outcome
    if outcome:
        return ruleset.screen.verdict(view, outcome).title
    return ruleset.screen.scene(view, Viewer(seat, ())).stage


def write(title: Title, journal: Journal) -> bytes:
    """One that would be too large to read back is refused."""
    first = msgspec.to_builtins(_Stamp(FORMAT, VERSION)) | msgspec.to_builtins(title)
    journal = version1.upgraded(games.ruleset(title.game), journal)
    rest = (b'["%s",%s]' % (kind.encode(), record) for kind, record in _flattened(journal))
    try:
        return packing.packed(chain([msgspec.json.encode(first)], rest), _limits())
    except zlib.error as error:
        raise saved.damaged(error) from error


def _flattened(journal: Journal) -> Iterator[tuple[_Kind, bytes]]:
    lists = records(journal)
    yield "head", journal.head()
    yield "content", zlib.decompress(lists[saved.CONTENT][0])
    yield from (("mark", zlib.decompress(each)) for each in lists[saved.MARKS])
    yield from _stretch(lists[saved.SNAPSHOTS], lists[saved.LOG])
    for undone in (saved.unpack([each], Undone) for each in lists[saved.UNDONE]):
        yield "undone", msgspec.json.encode(msgspec.structs.replace(undone, snapshots=[], log=[]))
        yield from _stretch(undone.snapshots, undone.log)


def _stretch(snapshots: list[bytes], log: list[bytes]) -> Iterator[tuple[_Kind, bytes]]:
    yield from (("snapshot", zlib.decompress(each)) for each in snapshots)
    yield from (("entry", each) for each in log)


def read(data: bytes) -> OpenedGame:
    """Whatever this returns opens and can be drawn. Nothing in the file is run."""
    title = _title(next(packing.unpacked(data, _limits()), b""))
    if title.game not in games.GAMES:
        raise BadInput("saved game", f"it is of {quoted(title.game)}, a game that is unknown here")
    for _ in packing.unpacked(data, _limits()):  # the limits first: they are far quicker to check
        pass
    ruleset, lines = games.ruleset(title.game), packing.unpacked(data, _limits())
    next(lines)
    try:
        journal = _copy(version1.upgraded(ruleset, _journal(lines)))
        match = Match(ruleset, journal)
        _try_history(ruleset, journal)
        return OpenedGame(title, match, journal, _try_out(match))
    except BadInput:
        raise
    except Exception as error:  # the rules trust a state, and may fail on a false one in any way
        raise saved.damaged("it holds a position that the rules cannot make sense of") from error


def _limits() -> packing.Limits:
    return packing.Limits(MAX_UNPACKED, MAX_RECORDS, MAX_RECORD)


def _title(line: bytes) -> Title:
    try:
        stamp = msgspec.json.decode(line, type=_Stamp)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        stamp = None
    if not stamp or stamp.format != FORMAT:
        raise BadInput("file", _NOT_A_GAME)
    if stamp.version > VERSION:
        raise BadInput("saved game", f"it is in format {stamp.version}, from a newer Undercroft")
    title: Title = saved.decode(line, Title)
    return title


def _journal(lines: Iterator[bytes]) -> Journal:
    head = b""
    lists: dict[str, list[bytes]] = {saved.CONTENT: [], saved.SNAPSHOTS: [], saved.LOG: []}
    snapshots, log = lists[saved.SNAPSHOTS], lists[saved.LOG]  # or, later, an undo's
    undone: list[Undone] = []
    lengths: list[int] = []  # of the log, at each snapshot of the game as it stands
    marks: list[Mark] = []
    for line in lines:
        kind, record = saved.decode(line, tuple[_Kind, Raw])
        if kind == "head":
            head = bytes(record)
        elif kind == "content":
            lists[saved.CONTENT].append(saved.pack(record))
        elif kind == "mark":
            marks.append(saved.decode(record, Mark))
        elif kind == "undone":
            snapshots, log, each = [], [], saved.decode(record, Undone)
            undone.append(msgspec.structs.replace(each, snapshots=snapshots, log=log))
        elif kind == "entry":
            log.append(bytes(record))
        else:
            snapshot: Snapshot = saved.decode(record, Snapshot)
            snapshots.append(saved.pack(snapshot))
            lengths += [] if undone else [snapshot.logged]
    if not head:
        raise saved.damaged("it has no head")
    lists[saved.MARKS] = [saved.pack(each) for each in marks]
    lists[saved.UNDONE] = [saved.pack(each) for each in undone]
    now = saved.read_head(head)
    _expect_whole(now, lists)
    for places in (
        [*lengths, now.logged],
        [*(mark.step for mark in marks), now.step],
        [*(mark.logged for mark in marks), now.logged],
    ):
        if places != sorted(places):
            raise saved.damaged("its history is out of order")
    return MemoryJournal(head, lists)


def _copy(journal: Journal) -> Journal:
    return MemoryJournal(journal.head(), records(journal))


def _expect_whole(head: Head, lists: dict[str, list[bytes]]) -> None:
    for name, count in saved.counts(head).items():
        if len(lists[name]) != count:
            raise saved.damaged(f"it has {len(lists[name])} records of {name}, and needs {count}")


def _try_history(ruleset: Ruleset, journal: Journal) -> None:
    """On a copy, read every state, put back all that was undone, and put the log into words."""
    match = Match(ruleset, copy := _copy(journal))
    lists = records(journal)
    undone = [saved.unpack([each], Undone).snapshots for each in lists[saved.UNDONE]]
    for record in chain(lists[saved.SNAPSHOTS], *undone):
        saved.decode(saved.unpack([record], Snapshot).state, ruleset.types.state)
    while match.can_redo:
        match.redo()
    records(copy)
    for entry in match.log():
        if isinstance(entry.event, ruleset.types.event):
            match.ruleset.screen.words(entry.event)


def _try_out(match: Match) -> list[Problem]:
    """Do what the table and the front page will do with it."""
    ruleset, screen = match.ruleset, match.ruleset.screen
    scenario, setup = match.content()
    ruleset.scenarios.cover(scenario)
    images.expect_shrunk(sources_of(scenario))
    match.log()
    if not (match.outcome or match.to_act) or not set(match.to_act) <= set(match.players):
        raise saved.damaged("play waits for nobody who has a seat")
    stage(match)
    for seat in {ruleset.open_seat(match.players), *match.to_act}:
        view = ruleset.game.view(match.state, seat)
        if seat in match.to_act and not match.wanted:
            len(ruleset.game.actions(view, seat))
        for shape in screen.scene(view, Viewer(seat, (seat,))).shapes:
            svg.fragment(shape)
    if ruleset.campaign:
        ruleset.campaign.members(setup.party)
        ruleset.campaign.members(ruleset.campaign.carry(match.state) if match.outcome else "")
    # What is wrong is left unsaid, since that could give the map away.
    is_odd = ruleset.invariants(match.replay(match.step)[0])
    odd = Problem("warning", "saved game", "its position is one that the rules do not lead to")
    return [odd] if is_odd else []
