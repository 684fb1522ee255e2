"""What a pack for Advanced HeroQuest may hold, but for spells and dice tables."""

import builtins
from typing import Annotated, Literal

from msgspec import Meta, field

from undercroft.core.content.entry import Entry, Name, Prose, about, names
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
    called: Annotated[Name, about("In mid-sentence", "If not its name with a small letter.")] = ""

    def thing(self, form: Form = "bare", count: int = 1) -> Text:
        """In mid-sentence: "a long bow"."""
        return Term(self.called or self.name[:1].lower() + self.name[1:], form, count, self.plural)

    def stuff(self) -> Text:
        """With no measure: "fire dust", where `thing` gives "a pinch of fire dust"."""
        return Term(self.name.lower())


class Holder(Card, frozen=True, kw_only=True):
    """`traits` and `changes` are short for an ability that is always on."""

    traits: tuple[Trait, ...] = ()
    changes: Annotated[dict[Stat, Change], about("Changes to numbers")] = field(default={})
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
    sold: Annotated[bool, about("Sold in town")] = False
    price: Gold = 0
    bundle: Annotated[Points, about(help="How many the price buys.")] = 1
    low: Annotated[Small, about("Dice at Strength 3 or 4")] = 1
    less: Annotated[
        Small, about("Dice below Strength", "From Strength 5 up, its dice are Strength less this.")
    ] = 0
    bonus: Annotated[Small, about("Extra damage dice")] = 0  # damage dice
    needs_strength: Small = 0
    range: Annotated[
        int, Meta(ge=0, le=60), about(help="Of a bow, or of a weapon when thrown.")
    ] = 0
    dice: Annotated[Small, about("Damage dice at range")] = 0  # likewise
    missile: Annotated[ItemId, about(help="What a bow shoots, or what a missile counts as.")] = ""
    critical: Annotated[Die, about("Critical on")] = 12
    found_on: Annotated[
        int, Meta(ge=0, le=12, description="The D12 that finds it after a fight; 0 for never.")
    ] = 7
    charges: Annotated[
        int, Meta(ge=0, le=12, description="Each use of its spell or of a power takes one.")
    ] = 0
    spell: Annotated[SpellId, about("Casts", "It is used up in doing so.")] = ""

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
    serves: Annotated[Literal["fear", "reloading"] | None, about("The rules give it for")] = None
    until: Annotated[Until, about("How long")] = ""
    bane: Annotated[bool, about("Harmful")] = False
    tone: Annotated[Tone | None, about("Tone in the log")] = None
    begins: Annotated[Prose, about("In the log, when it begins", "Write {Who} for the model.")] = ""
    timed: Annotated[
        Prose, about("The same, if it lasts some turns", "Write {turns} for how many.")
    ] = ""
    ends: Annotated[Prose, about("In the log, when it ends")] = ""
    refusal: Annotated[Prose, about("Why its bearer cannot move or act")] = ""
    threat: Annotated[Prose, about("As Fate is offered against it")] = ""
    cure: Annotated[Gold, about("The healer's price", "With none, he cannot help.")] = 0
    remedy: Annotated[Prose, about("What the healer offers")] = ""  # what he offers


class Profile(Holder, frozen=True, kw_only=True):
    """A kind of monster or follower."""

    ws: Annotated[Die, about("Weapon Skill")]
    bs: Annotated[Die, about("Bow Skill")]
    s: Annotated[Die, about("Strength")]
    t: Annotated[builtins.int, Meta(ge=1, le=20), about("Toughness")]
    sp: Annotated[Die, about("Speed")]
    br: Annotated[Die, about("Bravery")]
    w: Annotated[Points, about("Wounds")]
    dice: Annotated[Small, about("Damage dice")]
    family: Annotated[FamilyId, Meta(description="It has all that its family has.")] = ""
    piece: Annotated[
        Name, about("Its miniature", "The figure from your box that stands for it.")
    ] = ""
    int: Annotated[Die, about("Intelligence")]  # last, since it hides the type of that name

    @property
    def is_named(self) -> bool:
        """As "Grask the Red" is, and so takes no article."""
        return " the " in f" {self.name.lower()}"


class Monster(Profile, frozen=True, kw_only=True):
    serves: Annotated[
        Literal["character"] | None, about("Comes as", "A character is brought by a counter.")
    ] = None
    pv: Annotated[float, Meta(ge=0, le=100), about("Points value")] = 1
    gold: Annotated[Gold | None, about(help="If not 10 for each point.")] = None
    bow: ItemId = ""
    spells: Annotated[Spells, about(help="Each is cast once.")] = ()
    items: Annotated[Items, about("On its body")] = ()  # on its body


class Follower(Profile, frozen=True, kw_only=True):
    serves: Annotated[
        Literal["attracted"] | None, about("Comes as", "An attracted one is brought by fame.")
    ] = None
    armour: Annotated[Small, about(help="How much of his Toughness is armour.")] = 0
    hire: Annotated[Gold, about(help="With no price, he is not for hire.")] = 0
    upkeep: Gold = 0
    promotion: Annotated[FollowerId, about(help="What two of them are swapped for.")] = ""
    reward: Annotated[Gold, about(help="With one, he goes home when he is led out.")] = 0
    stays_as: Annotated[
        FollowerId, about(help="With this, he may prove false as the expedition ends.")
    ] = ""

    @property
    def is_guest(self) -> bool:
        """For one expedition only."""
        return bool(self.reward or self.stays_as)


class Race(Holder, frozen=True, kw_only=True):
    rolls: dict[Score, tuple[Annotated[int, Meta(ge=2, le=20)], Small]]  # sides, and what is added
    names: Annotated[
        tuple[Name, ...], Meta(min_length=1, max_length=100), about("Names for its Heroes")
    ]


class Calling(Holder, frozen=True, kw_only=True):
    bars: Annotated[tuple[ItemKind, ...], about("May not use")] = ()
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
    spells: Annotated[Spells, about("First spells")] = ()  # that he starts with
    components: Annotated[Small, about("Free components")] = 0
    kit: Annotated[Items, about("Suggested kit")] = ()


class Hero(Holder, frozen=True, kw_only=True):
    """One who is ready to play."""

    seat: Annotated[
        int,
        Meta(ge=0, le=4),
        about(help="From 1 to 4, he takes that seat unless another is chosen."),
    ] = 0
    race: Annotated[str, names("races")]
    calling: Annotated[str, names("callings")]
    stats: Annotated[dict[Score, Small], about("Scores", "Without armour.")]
    gear: dict[ItemId, Points] = field(default={})
    spells: Annotated[Spells, about("Further spells", "Beside his calling's.")] = ()


class Trap(Card, frozen=True, kw_only=True):
    works: Annotated[TrapWorks, about("Works as")] = "abilities"
    spot: Annotated[Die, about("Spotted on")]
    disarm: Annotated[int, Meta(ge=0, le=12), about("Disarmed on")]  # 0 for never
    told: Annotated[Prose, about("In the log, as it springs", "Write {Who} for the model.")] = ""
    dice: Annotated[Small, about("Damage dice")] = 0
    worst_dice: Annotated[
        Small, about("Dice at worst", "With no dodge, in metal armour, or from poison.")
    ] = 0
    status: StatusId = ""
    chest_status: Annotated[StatusId, about("Status at a chest")] = ""
    turns: Turns = 0
    abilities: Annotated[dict[str, Ability], Meta(max_length=20)] = field(default={})


class Hazard(Card, frozen=True, kw_only=True):
    works: Annotated[HazardWorks, about("Works as")]
    told: Annotated[Prose, about("In the log, as it is found")] = ""
    tone: Annotated[Tone, about("Tone in the log")] = "plain"
    label: Annotated[Name, Meta(description="The button that tries it: “Read the board”.")] = ""
    tried: Annotated[Prose, Meta(description="The log's line as {who} tries it.")] = ""
    table: Annotated[str, names("tables")] = ""
    ways: Annotated[dict[ItemId, Points], about("Dealt with by any one of")] = field(default={})
    also: Annotated[dict[ItemId, Points], about("And all of")] = field(default={})
    count: Annotated[int, Meta(ge=0, le=999), about("Number of rats")] = 0
    monster: MonsterId = ""
    changeling: Annotated[MonsterId, about("A statue changes into")] = ""
    follower: FollowerId = ""
    item: ItemId = ""
    status: StatusId = ""
