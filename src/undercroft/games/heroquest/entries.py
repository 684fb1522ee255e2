"""What a HeroQuest pack holds, beside boards: a type for each of its sections."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

import msgspec
from msgspec import Meta, Struct, field

from undercroft.core.content.ability import ALWAYS, CHOSEN
from undercroft.core.content.entry import Data, Entry, Name, about, names
from undercroft.core.content.statuses import Derived, Lasting
from undercroft.core.engine.lazy import once
from undercroft.core.screen.message import Form, Term, Text, listed, say, sentences
from undercroft.games.heroquest.vocabulary import nature, skills, verbs
from undercroft.games.heroquest.vocabulary.ability import Ability
from undercroft.games.heroquest.vocabulary.quest_figures import Bane, ItemId, Temper
from undercroft.games.heroquest.vocabulary.terms import STATS, Dice, Gold, Points, Until

SpellId = Annotated[str, names("spells")]
Tags = Annotated[tuple[Name, ...], Meta(max_length=20)]
Slot = Literal["head", "shield", "body", "cloak"]
# A sentence of the log. Nothing but the figure's name can be put into it.
Sentence = Annotated[str, Meta(max_length=200, pattern=r"^([^{}]|\{[Ww]ho\})*$")]


class Holder(Entry, frozen=True, kw_only=True, dict=True):
    """An entry with abilities."""

    abilities: dict[str, Ability] = field(default_factory=dict)

    def __hash__(self) -> int:
        return hash(self.id)

    @once
    def derived(self) -> Derived:
        return Derived(self.abilities.values())


class Profile(Holder, frozen=True, kw_only=True):
    is_figure = True

    defend: Dice = 2
    body: Points = 1
    mind: Dice = 1


class HeroKind(Profile, frozen=True, kw_only=True):
    """His dice to attack come from his weapon."""

    items: Annotated[tuple[ItemId, ...], Meta(max_length=20), about("Starts with")] = ()
    gold: Annotated[Gold, about("Starting gold")] = 0
    tags: Annotated[
        Tags, about(help="Words by which an item can be only for him, or not for him.")
    ] = ()
    spells: Annotated[
        tuple[SpellId, ...],
        Meta(max_length=30),
        about("Own spells", "He has these outside the draft."),
    ] = ()
    # He has as many picks in the draft; with no draft, he has these.
    groups: Annotated[
        tuple[Annotated[str, names("groups")], ...],
        Meta(max_length=10),
        about("Spell groups", "He has a pick in the draft for each; with no draft, he has these."),
    ] = ()
    barred_items: Annotated[
        tuple[ItemId, ...], Meta(max_length=50, title="Items that he may not use")
    ] = ()
    barred_tags: Annotated[
        Tags, Meta(title="Sorts of item that he may not use", description="Tags, slots, or ranged.")
    ] = ()
    followers: Annotated[
        tuple[Annotated[str, names("hirelings")], ...],
        Meta(max_length=2, description="A hireling or an animal that a new one brings."),
    ] = ()
    stays_home: Annotated[bool, Meta(description="He goes only if he is chosen at set-up.")] = False
    named: Annotated[bool, about("A name of his own", "Brann, and not the Brann.")] = False

    def noun(self, form: Form = "bare", count: int = 1) -> Term:
        return super().noun("bare" if self.named and form in ("the", "a") else form, count)


class MonsterKind(Profile, frozen=True, kw_only=True):
    is_named_by_id: ClassVar[bool] = True
    uninherited: ClassVar[tuple[str, ...]] = ("icons",)

    move: Annotated[int, Meta(ge=0, le=30)] = 6
    attack: Dice = 2
    undead: bool = False
    spells: Annotated[
        tuple[Annotated[str, names("chaos_spells", "spells")], ...], Meta(max_length=30)
    ] = ()
    harmed_by: Annotated[tuple[Bane, ...], Meta(max_length=20), about("Harmed only by")] = ()
    immune_to: Annotated[tuple[Bane, ...], Meta(max_length=20), about("Immune to")] = ()
    temper: Annotated[
        Temper | None, about(help="A passive one waits to be attacked, and a fugitive runs.")
    ] = None
    gold: Annotated[Gold, about("Drops gold")] = 0
    items: Annotated[tuple[ItemId, ...], Meta(max_length=20), about("Drops items")] = ()
    attacks: nature.Attacks = 1
    large: nature.Large = False
    traits: nature.Traits = ()
    becomes: nature.Becomes = ""
    dormant_until: nature.DormantUntil = ()
    unharmed_until: nature.UnharmedUntil = ()
    piece: Annotated[
        Name, about("Its miniature", "The figure from your box that stands for it.")
    ] = ""
    piece_2021: Annotated[Name, about("Its miniature in the 2021 box")] = ""
    icons: Annotated[
        Tags, about("Plays these icons", "In every imported quest, in place of a stand-in.")
    ] = ()


class Hireling(Profile, frozen=True, kw_only=True):
    price: Annotated[Gold, Meta(description="For his first quest.")] = 0
    wage: Annotated[Gold, Meta(description="For each later quest. Else his price.")] | None = None
    animal: Annotated[
        bool, Meta(description="It asks no wage, and a hero may have one beside a hireling.")
    ] = False
    move: Annotated[int, Meta(ge=1, le=4), about("Move dice")] = 2  # red dice
    attack: Annotated[int, Meta(ge=1, le=20)] = 2

    @property
    def upkeep(self) -> int:
        return 0 if self.animal else self.price if self.wage is None else self.wage


class ItemRef(Struct, frozen=True, array_like=True, omit_defaults=True, cache_hash=True):
    """An item, as a state, an event or a party holds it. `Catalogue.item` looks it up."""

    id: str
    goal: bool = False  # it is the one that the quest says to bring back
    definition: str = ""  # as JSON, for a thing of an earlier quest, which no catalogue has
    used: int = 0  # of its charges


class Item(Holder, frozen=True, kw_only=True):
    """A weapon's abilities count while it is wielded, and armour's while it is worn."""

    price: Annotated[Gold, about(help="With none, the armory does not sell it.")] = 0
    artifact: Annotated[bool, about("Artifact")] = False
    cards_2021: Annotated[bool, about("Only with the 2021 cards")] = False
    uncounted: Annotated[bool, about("Its name takes no “a”", "As with Chain Mail.")] = False
    tags: Annotated[Tags, about(help="Such as metal, which rust destroys.")] = ()
    only_for: Name = ""  # a tag of heroes
    not_for: Name = ""
    attack: Annotated[Dice, about("Attack dice")] = 0
    diagonal: Annotated[bool, about("Strikes diagonally")] = False
    throwable: Annotated[bool, about("Can be thrown")] = False
    ranged: Annotated[bool, about("Shoots")] = False
    bars_shield: Annotated[bool, about("No shield with it")] = False
    defend: Annotated[Dice, about("Defend dice")] = 0
    slot: Annotated[Slot | None, about("Worn as")] = None
    body: Annotated[Dice, about("Extra Body")] = 0
    mind: Annotated[Dice, about("Extra Mind")] = 0
    potion: Annotated[bool, about("Potion", "Its ability is drunk, at any time.")] = False
    consumed: Annotated[bool, about("Gone once used")] = False
    charges: Annotated[
        int, Meta(ge=0, le=99, description="Each use takes one, and no new quest restores it.")
    ] = 0
    casts: Annotated[
        SpellId, Meta(title="A scroll of", description="Any hero can cast this spell from it.")
    ] = ""
    cursed: Annotated[
        bool, Meta(description="Its bearer must use it, and cannot part with it.")
    ] = False
    # These are the referee's, and no pack sets them.
    used: int = 0  # of its charges
    goal: bool = False
    key: bool = False  # it opens a door of this quest, and does nothing else
    origin: Literal["pack", "quest", "party"] = "pack"  # a party's came from an earlier quest

    @once
    def ref(self) -> ItemRef:
        if self.origin != "party":
            return ItemRef(self.id, self.goal, used=self.used)
        definition = msgspec.json.encode(msgspec.structs.replace(self, goal=False, used=0))
        return ItemRef(self.id, self.goal, definition.decode(), self.used)

    @once
    def sorts(self) -> frozenset[str]:
        """Those that a hero may be barred from."""
        return frozenset({*self.tags, self.slot or "", "ranged" * self.ranged}) - {""}

    @once
    def is_empty(self) -> bool:
        return 0 < self.charges <= self.used

    @property
    def is_used_up(self) -> bool:
        """By its use."""
        return self.consumed or self.potion or bool(self.casts)

    @once
    def power(self) -> Ability | None:
        """What it does when it is drunk or used."""
        return next((each for each in self.abilities.values() if each.when == CHOSEN), None)

    @once
    def heals(self) -> int:
        """The Body Points that drinking it usually gives back."""
        return self.power.heals if self.potion and self.power else 0

    @once
    def slows(self) -> bool:
        return self.derived.stat("move", 2) < 2

    @property
    def is_of_the_quest(self) -> bool:
        """Its goal, or a thing of a quest's own making: without it, it might not be won."""
        return self.goal or self.origin != "pack"

    def check(self) -> Iterator[str]:
        chosen = [each for each in self.abilities.values() if each.when == CHOSEN]
        if chosen[1:]:
            yield "an item has at most one ability that is chosen"
        if self.potion and not chosen:
            yield "a potion needs an ability that is chosen"
        is_used = self.casts or any(each.when != ALWAYS for each in self.abilities.values())
        if (self.consumed or self.charges) and not is_used:
            yield "what is consumed or has charges needs an ability that is used, or a spell"
        if self.potion and chosen and chosen[0].target.side != "self":
            yield "a potion has no target but its drinker"
        if chosen and chosen[0].target.or_door:
            yield "an item cannot be aimed at a door"
        if self.defend and not self.slot:
            yield "armour needs a slot: head, shield, body or cloak"


UNARMED = Item(name="Bare hands", rule="HQ-FIGHT-7", attack=1)


class Spell(Ability, frozen=True, kw_only=True):
    is_spell = True

    def check(self) -> Iterator[str]:
        yield from super().check()
        if self.when != CHOSEN or self.uses:
            yield "a spell is chosen, and cast once: it has no when and no uses"


class Group(Entry, frozen=True, kw_only=True):
    """Spells that are drafted together."""

    spells: Annotated[tuple[SpellId, ...], Meta(min_length=1, max_length=30)]
    hint: Annotated[
        float, Meta(ge=-100, le=100), about("Hint for bots", "They draft the highest first.")
    ] = 0


class Card(Ability, frozen=True, kw_only=True):
    """Of the treasure deck. Its finder gets the gold and the item, and is its effects' user."""

    copies: Annotated[int, Meta(ge=0, le=50), about("Copies in the deck")] = 1
    gold: Gold = 0
    item: Annotated[ItemId, about("Item found")] = ""

    @property
    def goes_back(self) -> bool:
        """With nothing to keep, it goes back into the deck (HQ-DECK-8)."""
        return not self.gold and not self.item

    @property
    def is_harmful(self) -> bool:
        return self.harms or self.does(verbs.Wander, verbs.Summon, skills.MindDamage)

    def check(self) -> Iterator[str]:
        if self.effects or self.goes_back:
            yield from super().check()
        if self.when != CHOSEN or self.target.is_one or self.target.is_line or self.uses:
            yield "a card has no when and no uses, and nobody is picked as its target"


class Shape(Data, frozen=True, kw_only=True):
    """Numbers in place of a figure's own."""

    attack: Dice | None = None
    defend: Dice | None = None
    move: (
        Annotated[int, Meta(ge=1, le=30, description="Red dice for a hero, squares for a monster.")]
        | None
    ) = None
    keeps_gear: Annotated[
        bool, Meta(title="Keeps its items", description="Else it can use none but potions.")
    ] = False

    @property
    def numbers(self) -> tuple[Lasting, ...]:
        given = {"attack": self.attack, "defend": self.defend, "move": self.move}
        return tuple(
            Lasting(stat=stat, to=to, is_base=True) for stat, to in given.items() if to is not None
        )

    def describe(self) -> Text:
        numbers = listed(
            say("{Stat} {number}", stat=STATS[each.stat], number=each.to or 0)
            for each in self.numbers
        )
        return sentences(
            numbers and say("In this shape it has {numbers}.", numbers=numbers),
            "" if self.keeps_gear else say("It can use no item but a potion."),
        )


class Status(Holder, frozen=True, kw_only=True):
    until: Annotated[Until, about("How long")] = ""
    shape: Annotated[
        Shape | None,
        Meta(title="A change of shape", description="Its picture is then the figure's."),
    ] = None
    gained: Annotated[
        Sentence, about("In the log, when it begins", "Write {Who} for the figure.")
    ] = ""
    ended: Annotated[Sentence, about("In the log, when it ends")] = ""
    freed: Annotated[Sentence, about("In the log, on breaking free")] = ""
    not_freed: Annotated[Sentence, about("In the log, on failing to")] = ""
    missed: Annotated[Sentence, about("In the log, when it costs a turn")] = ""

    @once
    def derived(self) -> Derived:
        return Derived(self.abilities.values(), self.shape.numbers if self.shape else ())

    def check(self) -> Iterator[str]:
        if not self.shape and any(each.when == CHOSEN for each in self.abilities.values()):
            yield f'each ability of a status needs a when, such as "{ALWAYS}", unless it is a shape'
