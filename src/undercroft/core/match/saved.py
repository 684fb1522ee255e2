"""The records that a match writes to its journal, and their format version."""

import zlib
from functools import cache
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Raw, Struct

from undercroft.core.engine.game import Setup
from undercroft.core.engine.table import Seat
from undercroft.core.files import versions
from undercroft.core.files.problems import BadInput
from undercroft.core.match.attempt import Answered
from undercroft.core.match.real_dice import DiceWanted, RollKind
from undercroft.core.screen.message import Text, say

VERSION = 2
CONTENT, LOG, SNAPSHOTS, MARKS, UNDONE = "content", "log", "snapshots", "marks", "undone"
BOT = "bot"  # as `Mark.by`

Habit = Literal["always", "never"]
Count = Annotated[int, Meta(ge=0)]
T = TypeVar("T")


class Content(Struct, frozen=True):
    """What the game began from."""

    scenario: Raw
    setup: Setup


class Snapshot(Struct, frozen=True):
    """The game between two actions."""

    state: Raw
    rolled: dict[str, int]
    logged: Count  # how long the log was
    entered: dict[str, list[int]] = {}  # the real dice of the action that led here, by key


class Pending(Struct, frozen=True):
    """An action under way. It runs from the last snapshot each time that it gets an answer."""

    seat: Seat | None  # None for the host, whose action is a correction
    action: Raw
    why: Text = ""
    answers: tuple[Answered, ...] = ()
    told: int = 0  # how many of its events are already in the log
    rolls: int = 0  # and how many of its rolls have been made


class Queued(Struct, frozen=True):
    """A command that came while an action was paused."""

    seats: tuple[Seat, ...]  # none for the host
    order: Raw
    by: str = ""


class Mark(Struct, frozen=True):
    """Where the match stood before a person's input or, with nobody seated, a bot's turn."""

    step: Count
    logged: Count
    pending: Pending | None
    seat: Seat | None  # whose input it was; None for the host's
    secret: bool = False  # only a seat that keeps secrets knows of the input
    by: str = ""  # the person who made it, by the server's id; blank if that is not known
    begun: Raw = Raw(b"null")  # the action; none for an answer
    queued: Queued | None = None  # the input, if it had to wait
    rolls: tuple["Typed", ...] = ()  # `Head.rolls`, as it was


class Typed(Struct, frozen=True):
    """A roll of real dice, and where the match stood before it."""

    mark: Mark
    key: str
    marks: Count = 0  # how many there were
    orders: dict[Seat, Raw] = {}
    wanted: DiceWanted | None = None
    faces: tuple[int, ...] = ()
    title: Text = say("The last roll")  # as called for; the figures may be gone when it is read
    shown: Text = ""  # the faces, in words


class Undone(Struct, frozen=True):
    """What an undo cut off, for redo to put back."""

    mark: Mark
    pending: Pending | None
    snapshots: list[bytes]
    log: list[bytes]
    rolls: tuple[Typed, ...] = ()


class Head(Struct, kw_only=True):
    version: int
    seed: int
    players: dict[Seat, str]
    catalogue: tuple[str, ...] = ()  # its keys, as the states have them
    habits: dict[str, Habit] = {}  # standing answers, by kind of question
    real_dice: dict[Seat, tuple[RollKind, ...]] = {}
    entered: dict[str, list[int]] = {}  # real dice that no snapshot holds; undo brings them here
    rolls: list[Typed] = []  # those since the last move, which may be entered again
    mistyped: str = ""  # the key of the last that was asked for again
    spare: list[Typed] = []  # those that followed it; they stand if they are called for again
    step: Count = 0  # completed actions, and so the index of the current snapshot
    logged: Count = 0
    marks: Count = 0
    undone: Count = 0
    pending: Pending | None = None
    orders: dict[Seat, Raw] = {}
    queue: list[Queued] = []


def encode(value: object) -> Raw:
    return Raw(msgspec.json.encode(value))


@cache
def _decoder(kind: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind)


def decode(data: bytes | Raw, kind: Any) -> Any:
    try:
        return _decoder(kind).decode(data)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise damaged(error) from error


def pack(value: object) -> bytes:
    return zlib.compress(msgspec.json.encode(value), 1)


def unpack(records: list[bytes], kind: type[T]) -> T:
    """The one record that a read should have found."""
    try:
        (record,) = records
        value: T = decode(zlib.decompress(record), kind)
    except (ValueError, zlib.error) as error:
        raise damaged(error) from error
    return value


def read_head(data: bytes) -> Head:
    return versions.read(data, Head, VERSION, say("saved game"))


def counts(head: Head) -> dict[str, int]:
    """How many records each list has."""
    return {
        CONTENT: 1,
        SNAPSHOTS: head.step + 1,
        LOG: head.logged,
        MARKS: head.marks,
        UNDONE: head.undone,
    }


def damaged(cause: Exception | str) -> BadInput:
    return BadInput(
        "saved game", versions.DAMAGED.given(file=say("the saved game"), cause=str(cause))
    )
