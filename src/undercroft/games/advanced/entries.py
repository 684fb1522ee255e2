"""What a pack for Advanced HeroQuest may hold, but for spells and dice tables."""

import builtins
from typing import Annotated, Literal

from msgspec import Meta, field

from undercroft.core.content.entry import Entry, Name, Prose, names
from undercroft.core.content.statuses import Change
from undercroft.core.screen.message import (
    AUTHORED,
    Argument,
    Form,
    Message,
    Term,
    Text,
    say,
    say_count,
)
from undercroft.games.advanced.lists import item_id
from undercroft.games.advanced.vocabulary.ability import PACK_RULE, Ability, Gold
from undercroft.games.advanced.vocabulary.lasting import Turns
from undercroft.games.advanced.vocabulary.terms import Score, Stat, Tone, Trait, Until

ItemKind = Literal[
    "weapon", "bow", "missile", "armour", "shield", "helm", "ring", "amulet", "supply",
    "component", "potion", "wand", "scroll", "charm", "valuable", "prize",
]  # fmt: skip
TrapWorks = Literal[
    "pit", "crossfire", "portcullis", "dart", "blocks", "gas", "mantrap", "spike", "shock",
    "magic", "fireball", "mindstealer", "alarm", "abilities",
]  # fmt: skip
HazardWorks = Literal[
    "table", "wanderers", "monster", "captive", "stranger", "chasm", "statue", "rats", "bats",
    "mould", "mushrooms", "grate", "pool", "magic-circle", "trapdoor", "throne",
    "device", "scenery",
]  # fmt: skip

TRIED: tuple[HazardWorks, ...] = ("mushrooms", "pool", "magic-circle")  # for a roll on its table
Die = Annotated[int, Meta(ge=1, le=12)]
Small = Annotated[int, Meta(ge=0, le=20)]
Points = Annotated[int, Meta(ge=1, le=99)]
ItemId = Annotated[str, names("items", within=item_id)]
SpellId = Annotated[str, names("spells")]
StatusId = Annotated[str, names("statuses")]
MonsterId = Annotated[str, names("monsters")]
FollowerId = Annotated[str, names("followers")]
FamilyId = Annotated[str, names("families")]
Items = Annotated[tuple[ItemId, ...], Meta(max_length=20)]
Spells = Annotated[tuple[SpellId, ...], Meta(max_length=20)]


_NUMBERS = {2: say("two"), 3: say("three"), 4: say("four"), 5: say("five"), 6: say("six")}


def in_words(count: int) -> Argument:
    return _NUMBERS.get(count, count)


def told(text: str, who: Text, turns: Text = "") -> Text:
    """A pack's own sentence, in which {who} or {Who} stands for a model."""
    return Message(text, (("who", who), ("turns", turns)), context=AUTHORED) if text else ""


class Card(Entry, frozen=True, kw_only=True):
    uninherited = ("text", "called", "serves", "sold", "seat")

    rule: Name = PACK_RULE
    called: Name = ""  # in mid-sentence, if not by its name with a small letter

    def thing(self, form: Form = "bare", count: int = 1) -> Text:
        """In mid-sentence: "a long bow"."""
        return Term(self.called or self.name[:1].lower() + self.name[1:], form, count, self.plural)

    def stuff(self) -> Text:
        """With no measure: "fire dust", where `thing` gives "a pinch of fire dust"."""
        return Term(self.name.lower())


class Holder(Card, frozen=True, kw_only=True):
    """`traits` and `changes` are short for an ability that is always on."""

    traits: tuple[Trait, ...] = ()
    changes: dict[Stat, Change] = field(default={})
    against: Annotated[
        dict[FamilyId, Small], Meta(description="More damage dice against each of these families.")
    ] = field(default={})
    abilities: Annotated[dict[str, Ability], Meta(max_length=20)] = field(default={})


class Family(Holder, frozen=True, kw_only=True):
    """Each of its monsters has what it holds. Its name is of them all: "Undead"."""


class School(Card, frozen=True, kw_only=True):
    """Of magic."""


class Item(Holder, frozen=True, kw_only=True):
    kind: ItemKind
    sold: bool = False
    price: Gold = 0
    bundle: Points = 1  # how many the price buys
    low: Small = 1  # a hand weapon's damage dice at Strength 3 or 4
    less: Small = 0  # from Strength 5 up, its dice are Strength less this
    bonus: Small = 0  # damage dice
    needs_strength: Small = 0
    range: Annotated[int, Meta(ge=0, le=60)] = 0  # of a bow, or of a weapon when thrown
    dice: Small = 0  # likewise
    missile: ItemId = ""  # what a bow shoots, or what a missile counts as
    critical: Die = 12
    found_on: Annotated[
        int, Meta(ge=0, le=12, description="The D12 that finds it after a fight; 0 for never.")
    ] = 7
    charges: Annotated[
        int, Meta(ge=0, le=12, description="Each use of its spell or of a power takes one.")
    ] = 0
    spell: SpellId = ""  # it is cast by using one up

    def noun(self, form: Form = "bare", count: int = 1) -> Text:  # type: ignore[override]
        name = Card.noun(self, form, count)
        if not self.charges:
            return name
        return say_count(
            "{item} ({count} charge)", "{item} ({count} charges)", self.charges, item=name
        )

    def thing(self, form: Form = "bare", count: int = 1) -> Text:
        if self.kind == "armour" and form in ("a", "counted") and not self.called:
            return say_count(
                "a suit of {armour}",
                "{number} suits of {armour}",
                count,
                number=in_words(count),
                armour=Card.thing(self),
            )
        return Card.thing(self, form, count)

    def change(self, stat: Stat) -> int:
        return self.changes.get(stat, 0)


class SpellHolder(Item, frozen=True, kw_only=True):
    """The wand or the scroll that every spell has. `called` is the spell's name."""

    def noun(self, form: Form = "bare", count: int = 1) -> Text:  # type: ignore[override]
        label = say("Wand of {spell}") if self.kind == "wand" else say("Scroll of {spell}")
        return label.given(spell=Term(self.called))

    def stuff(self) -> Text:
        label = say("wand of {spell}") if self.kind == "wand" else say("scroll of {spell}")
        return label.given(spell=Term(self.called.lower()))

    def thing(self, form: Form = "bare", count: int = 1) -> Text:
        if self.kind == "wand":
            label = say("the wand of {spell}") if form == "the" else say("a wand of {spell}")
        elif form == "the":
            label = say("the scroll of {spell}")
        else:
            label = say_count(
                "a scroll of {spell}", "{number} scrolls of {spell}", count, number=in_words(count)
            )
        return label.given(spell=Term(self.called))


class Status(Holder, frozen=True, kw_only=True):
    serves: Literal["fear", "reloading"] | None = None
    until: Until = ""
    bane: bool = False
    tone: Tone | None = None  # of `begins`, if not as `bane` has it
    begins: Prose = ""
    timed: Prose = ""  # in its place, for one that lasts some {turns}
    ends: Prose = ""
    refusal: Prose = ""  # why one who has it cannot move or act
    threat: Prose = ""  # as Fate is offered against it
    cure: Gold = 0  # what the town's healer asks; 0 if he cannot help
    remedy: Prose = ""  # what he offers


class Profile(Holder, frozen=True, kw_only=True):
    """A kind of monster or follower."""

    ws: Die
    bs: Die
    s: Die
    t: Annotated[builtins.int, Meta(ge=1, le=20)]
    sp: Die
    br: Die
    w: Points
    dice: Small
    family: Annotated[FamilyId, Meta(description="It has all that its family has.")] = ""
    piece: Name = ""  # the figure of a player's box that stands for it, if that has another name
    int: Die  # last, since it hides the type of that name

    @property
    def is_named(self) -> bool:
        """As "Grask the Red" is, and so takes no article."""
        return " the " in f" {self.name.lower()}"


class Monster(Profile, frozen=True, kw_only=True):
    serves: Literal["character"] | None = None
    pv: Annotated[float, Meta(ge=0, le=100)] = 1
    gold: Gold | None = None  # if not 10 for each point of `pv`
    bow: ItemId = ""
    spells: Spells = ()  # each is cast once
    items: Items = ()  # on its body


class Follower(Profile, frozen=True, kw_only=True):
    serves: Literal["attracted"] | None = None
    armour: Small = 0  # how much of `t` is armour
    hire: Gold = 0  # 0 if he is not for hire
    upkeep: Gold = 0
    promotion: FollowerId = ""  # what two of them are swapped for
    reward: Gold = 0  # set if he goes home when he is led out
    stays_as: FollowerId = ""  # set if he may prove false as the expedition ends

    @property
    def is_guest(self) -> bool:
        """For one expedition only."""
        return bool(self.reward or self.stays_as)


class Race(Holder, frozen=True, kw_only=True):
    rolls: dict[Score, tuple[Annotated[int, Meta(ge=2, le=20)], Small]]  # sides, and what is added
    names: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=100)]


class Calling(Holder, frozen=True, kw_only=True):
    bars: tuple[ItemKind, ...] = ()
    shuns: Annotated[
        tuple[Trait, ...], Meta(description="He uses no item that has one of these traits.")
    ] = ()
    races: Annotated[
        tuple[Annotated[str, names("races")], ...],
        Meta(max_length=20, description="Only these may take it up. With none, any race may."),
    ] = ()
    needs: Annotated[
        dict[Score, Small], Meta(description="The least scores with which a new Hero takes it up.")
    ] = field(default={})
    schools: Annotated[
        tuple[Annotated[str, names("schools")], ...],
        Meta(max_length=20, description="Those whose spells he may learn in town."),
    ] = ()
    spells: Spells = ()  # that he starts with
    components: Small = 0  # how many of theirs he may take free
    kit: Items = ()  # suggested to a newcomer: the first that he can have of each kind


class Hero(Holder, frozen=True, kw_only=True):
    """One who is ready to play."""

    seat: Annotated[int, Meta(ge=0, le=4)] = 0  # that he takes unless another is chosen
    race: Annotated[str, names("races")]
    calling: Annotated[str, names("callings")]
    stats: dict[Score, Small]
    gear: dict[ItemId, Points] = field(default={})
    spells: Spells = ()  # beside his calling's


class Trap(Card, frozen=True, kw_only=True):
    works: TrapWorks = "abilities"
    spot: Die
    disarm: Annotated[int, Meta(ge=0, le=12)]  # 0 for never
    told: Prose = ""  # as it springs
    dice: Small = 0
    worst_dice: Small = 0  # if it goes badly: no dodge, metal armour or poison
    status: StatusId = ""
    chest_status: StatusId = ""  # in its place, at a chest
    turns: Turns = 0
    abilities: Annotated[dict[str, Ability], Meta(max_length=20)] = field(default={})


class Hazard(Card, frozen=True, kw_only=True):
    works: HazardWorks
    told: Prose = ""  # as it is found
    tone: Tone = "plain"
    label: Annotated[Name, Meta(description="The button that tries it: “Read the board”.")] = ""
    tried: Annotated[Prose, Meta(description="The log's line as {who} tries it.")] = ""
    table: Annotated[str, names("tables")] = ""
    ways: dict[ItemId, Points] = field(default={})  # so many of any one of these deal with it
    also: dict[ItemId, Points] = field(default={})  # and all of these as well
    count: Annotated[int, Meta(ge=0, le=999)] = 0
    monster: MonsterId = ""
    changeling: MonsterId = ""
    follower: FollowerId = ""
    item: ItemId = ""
    status: StatusId = ""
