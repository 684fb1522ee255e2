"""What passes over a table's socket. static/shared/wire.js has the same types."""

from typing import Annotated

from msgspec import Meta, Raw, Struct

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Seat
from undercroft.core.match.corrections import Correctable, Correction
from undercroft.core.match.history import RewindKind
from undercroft.core.match.notes import Offer
from undercroft.core.match.real_dice import Call, RollKind
from undercroft.core.match.saved import Habit
from undercroft.core.screen.message import Text
from undercroft.core.screen.scene import Aim, Button, Line, Page, Point, Preview, Prompt, Sheet
from undercroft.server.play.miniatures import Errand

MAX_BYTES = 16_384

_Length = Annotated[float, Meta(ge=-10_000, le=10_000)]
_Key = Annotated[str, Meta(max_length=64)]


class _Input(Struct, frozen=True, tag=str.lower, forbid_unknown_fields=True):
    pass


class Deed(_Input, frozen=True, kw_only=True):
    """It changes something that is kept, and is answered by `Done` or `Denied`."""

    id: _Key = ""  # random; sent again, even after a restart, it counts once. "" gets no `Done`


class Move(Deed, frozen=True):
    revision: int  # of the update that the player saw


class Give(Move, frozen=True):
    seats: Annotated[tuple[Seat, ...], Meta(max_length=32)]
    order: Raw


class Answer(Move, frozen=True):
    answer: str


class Roll(Move, frozen=True):
    """The values of the faces that `Update.call` asks for. With None, the referee rolls them."""

    faces: Annotated[tuple[int, ...], Meta(max_length=200)] | None


class Rewind(Deed, frozen=True):
    """If others must agree first, it is done once `Company.request` has been granted."""

    revision: int
    step: RewindKind
    roll: Annotated[str, Meta(max_length=400)] = ""  # a key of `Update.rolls`; "" for the last


class Consent(Deed, frozen=True):
    """To `Company.request`. Whoever made the request withdraws it by refusing."""

    granted: bool


class Hand(Deed, frozen=True):
    """Give a seat to a bot of that `level`, or to the person `to`, or with neither leave it free.

    A guest may take a seat that is `free`, and may give up his own, or hand it to a bot.
    """

    seat: Seat
    to: _Key = ""
    level: _Key = ""


class UseDice(Deed, frozen=True):
    """Which rolls are made by hand, for those seats. A guest may set only his own."""

    kinds: dict[Seat, tuple[RollKind, ...]]


class Halt(Deed, frozen=True):
    """Call off the orders of this device's seats."""


class SetHabit(Deed, frozen=True):
    kind: str
    habit: Habit | None


class UseMiniatures(Deed, frozen=True):
    on: bool


class Correct(Deed, frozen=True):
    correction: Correction


class Tap(Deed, frozen=True):
    """Press one of `Note.offers`. `figure` is a key of its `whom`, if it has any."""

    note: int
    offer: Annotated[int, Meta(ge=0)]
    figure: _Key = ""


class Close(Deed, frozen=True):
    """Have done with a note. With `keep`, what was done for it becomes its trigger."""

    note: int
    keep: bool = False


class Dismiss(Deed, frozen=True):
    """Send a guest away, and free his seats."""

    person: _Key


class Admit(Deed, frozen=True):
    """The host's answer to one of `Company.claims`."""

    device: _Key
    granted: bool


class Pause(_Input, frozen=True):
    paused: bool


class Shown(_Input, frozen=True):
    """The client has finished animating this update."""

    serial: int


class Look(_Input, frozen=True):
    at: tuple[_Length, _Length]
    via: Annotated[tuple[tuple[_Length, _Length], ...], Meta(max_length=32)] = ()
    tool: str = ""
    origin: tuple[_Length, _Length] | None = None


class Hint(_Input, frozen=True):
    pass


class Browse(_Input, frozen=True):
    """Show another of the scene's pages, until the next move."""

    page: Annotated[str, Meta(max_length=64)]


class Cover(_Input, frozen=True):
    """Hide the secrets on this device, so that it can be passed on."""


class Uncover(_Input, frozen=True):
    """The screen has been passed to the seat that keeps secrets."""


class Unfold(_Input, frozen=True):
    """Show this device a secret note that is its own to carry out."""

    note: int


class Invite(_Input, frozen=True):
    """Answered by `Invitation`. With `renew` the old links stop working; guests stay."""

    renew: bool = False


class Post(_Input, frozen=True):
    """Put the invitation's code on the table's televisions, or take it down."""

    on: bool


class Bring(_Input, frozen=True):
    """The host's answer to `Company.left_behind`."""

    wanted: bool


class Inspect(_Input, frozen=True):
    """Answered by `Corrections`."""


class Tick(_Input, frozen=True):
    """This errand is done. The table's other screens are sent `Ticked`."""

    key: _Key


class Ping(_Input, frozen=True):
    """Answered by `Pong`. A browser has no other way to notice a dead line."""


HostsOwn = SetHabit | UseMiniatures | Correct | Dismiss | Admit | Invite | Post | Bring | Inspect
Input = (
    Give | Answer | Roll | Rewind | Consent | Hand | UseDice | Halt | Tap | Close
    | Pause | Shown | Look | Hint | Browse | Cover | Uncover | Unfold | Tick | Ping | HostsOwn
)  # fmt: skip


class Piece(Struct, frozen=True):
    id: str
    layer: str
    svg: str
    before: str = ""  # the piece that follows it in its layer


class Change(Struct, frozen=True):
    """What differs on the board, and beside it, from what this client was last sent."""

    put: list[Piece]
    drop: list[str]
    bounds: tuple[float, float, float, float]
    focus: Point | None
    sheets: tuple[Sheet, ...] | None
    stage: Text
    pages: tuple[Page, ...]
    gridless: bool


class Frame(Struct, frozen=True):
    line: Line
    rule: str = ""
    why: Text = ""
    change: Change | None = None
    errand: Errand | None = None  # with miniatures


class Onward(Struct, frozen=True):
    ref: str
    name: Text
    text: Text = ""  # of a campaign's branch


class Surprise(Struct, frozen=True, omit_defaults=True):
    """What Surprise me would be asked for."""

    game: str
    length: str
    difficulty: str
    again: bool  # the quest just played was a surprise
    packs: str = ""  # their ids, with spaces between
    board: str = ""  # "new" for one of its own


class Ending(Struct, frozen=True):
    won: bool
    drawn: bool
    carries: bool  # the party has won, and goes on as it is; after a defeat there may be none
    fate: Text  # what becomes of the party
    kept: list[Text]  # what each of them takes home
    next: Onward | None
    others: list[Onward]
    surprise: Surprise | None = None
    begun: Onward | None = None  # the game that follows it already, by its id
    fork: list[Onward] = []  # in place of `next`, if the players have a choice


class Person(Struct, frozen=True):
    id: str  # "host" for the host
    name: Text
    here: bool  # connected just now


class Place(Struct, frozen=True, kw_only=True):
    seat: Seat
    name: Text
    art: str
    about: Text  # its hero's figures, or what has become of him
    is_down: bool
    level: str  # the bot's that plays it; "" for a person
    levels: dict[str, Text]  # with their names
    keeps_secrets: bool
    holder: str  # the id of the person who plays it; "" for a bot
    free: bool  # this device may take it
    roll_kinds: dict[RollKind, Text]  # what could be rolled by hand for it, with the labels
    real_dice: tuple[RollKind, ...]


class Request(Struct, frozen=True):
    """Somebody wants to go back or forward, and waits for another's consent."""

    text: Text  # for this device: the question, or whom it waits for
    may_grant: bool
    may_refuse: bool


class Claim(Struct, frozen=True):
    """A new device says that it is a guest's."""

    device: str
    text: Text


class Rolled(Struct, frozen=True):
    """Real dice that can be entered again."""

    key: str
    title: Text
    shown: Text  # the faces, in words


class Note(Struct, frozen=True, kw_only=True):
    """The first of those that are left to the table, as far as this device may see it."""

    number: int
    title: Text
    text: Text
    is_secret: bool
    is_folded: bool  # its words and its buttons have not been sent
    more: int
    attendants: list[str]  # the people who may carry it out
    hero: str
    offers: tuple[Offer, ...]
    done: tuple[Text, ...]
    can_keep: bool


class Link(Struct, frozen=True):
    url: str
    qr: str  # an <svg> with a viewBox, black on white; "" for a link to this computer alone


class _Output(Struct, frozen=True, tag=str.lower):
    pass


class Company(_Output, frozen=True, kw_only=True):
    """Who is at the table, and how it is set. Sent first, and then whenever it changes."""

    you: str  # a person's id; "" for a television
    people: list[Person]
    places: list[Place]
    miniatures: bool
    shared: bool  # other devices can reach the server
    request: Request | None
    claims: list[Claim]  # for the host
    televisions: int
    poster: Link | None  # for a television: the invitation, while the host has it shown
    left_behind: Text  # for the host: a question about those who are still at his last game


class Update(_Output, frozen=True, kw_only=True):
    serial: int  # counts this socket's updates
    revision: int
    log: list[Frame] | None  # the whole log, when the client must start afresh
    frames: list[Frame]
    change: Change
    title: Text
    aims: tuple[Aim, ...]
    prompt: Prompt
    menu: tuple[Button, ...]
    habits: dict[str, Habit]
    busy: bool  # more follows unasked
    paused: bool
    under_orders: bool
    pass_to: Text  # who must be handed the screen before play goes on
    can_cover: bool
    steps: list[RewindKind]  # what this device may `Rewind`
    rolls: list[Rolled]  # those that it may retype, oldest first
    asked: Seat  # this device's seat, if a paused action waits for its answer or its dice
    call: Call | None  # real dice that this device is to enter; the prompt then has no buttons
    waiting: Text  # "Waiting for Anna (Dwarf)", when play waits for another device alone
    awaited: list[Seat]  # the seats that `waiting` names
    queued: list[Text]  # in words, the inputs that wait for the paused action to end
    news: Text  # "Anna has undone the last move."
    note: Note | None
    ending: Ending | None


class Seen(_Output, frozen=True):
    """The reply to `Look`. The preview's shapes come drawn, as `pieces`."""

    preview: Preview
    pieces: list[Piece]


class Advice(_Output, frozen=True):
    preview: Preview
    pieces: list[Piece]
    why: Text


class Invitation(_Output, frozen=True):
    join: Link | None  # None while sharing is off
    watch: Link
    note: Text  # why sharing is off and how to turn it on, or what friends need


class Corrections(_Output, frozen=True):
    choices: Correctable


class Done(_Output, frozen=True):
    """The deed is on the disk. An update follows, even if it had been done before."""

    id: str


class Denied(_Output, frozen=True):
    refusal: Refusal
    to: str = ""  # the type of the input
    id: str = ""  # and its id, if it was a deed


class Ticked(_Output, frozen=True):
    key: str


class Pong(_Output, frozen=True):
    pass


class Moved(_Output, frozen=True):
    """The host has gone on to another game; guests and televisions follow."""

    path: str


class Closed(_Output, frozen=True):
    """The game cannot be opened, or not by this device, so trying again is no use."""

    reason: Text


Output = (
    Company | Update | Seen | Advice | Invitation | Corrections
    | Done | Denied | Ticked | Pong | Moved | Closed
)  # fmt: skip
