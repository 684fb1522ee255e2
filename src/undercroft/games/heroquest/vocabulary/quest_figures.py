"""The verbs that pay, move and bring figures, and the figures that they or a quest bring."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any, Literal

from msgspec import Meta

from undercroft.core.content.conditions import Number
from undercroft.core.content.effects import Effect
from undercroft.core.content.entry import Data, names
from undercroft.core.files.text import slug
from undercroft.core.screen.message import Term, Text, listed, say, say_count, written
from undercroft.games.heroquest.board import XY
from undercroft.games.heroquest.vocabulary import nature
from undercroft.games.heroquest.vocabulary.quest_map import places
from undercroft.games.heroquest.vocabulary.terms import Dice, Gold, Points
from undercroft.games.heroquest.vocabulary.verbs import OnFigures

if TYPE_CHECKING:
    from undercroft.games.heroquest.bots.estimate import Estimate
    from undercroft.games.heroquest.catalogue import Catalogue
    from undercroft.games.heroquest.rules.abilities import Use

ItemId = Annotated[str, names("items")]
MonsterId = Annotated[str, names("monsters")]
Temper = Literal["passive", "fugitive"]

ANY_SPELL = "spells"  # in `harmed_by`
Bane = Annotated[
    str,
    names(
        "items",
        "spells",
        "chaos_spells",
        within=lambda id_, full: ANY_SPELL if slug(id_) == ANY_SPELL else full(id_),
    ),
]

_GOLD_FOR_A_POINT = 100  # of Body, as bots weigh it
_NUMBERS = {
    "move": say("Move {number}"),
    "attack": say("Attack {number}"),
    "defend": say("Defend {number}"),
    "body": say("Body {number}"),
    "mind": say("Mind {number}"),
}
_TEMPERS = {"passive": say("passive"), "fugitive": say("fugitive")}


class Stats(Data, frozen=True, kw_only=True):
    """A monster; what is left out is as usual for its kind."""

    kind: MonsterId
    name: str = ""  # makes it a character: "Grask"
    species: str = ""  # renames the rank and file: "Ice Bear"
    move: Annotated[int, Meta(ge=0, le=30)] | None = None
    attack: Dice | None = None
    defend: Dice | None = None
    body: Points | None = None
    mind: Dice | None = None
    spells: tuple[Annotated[str, names("chaos_spells", "spells")], ...] = ()
    escape: XY | None = None  # where the Escape spell takes it
    gold: Gold = 0  # dropped when it dies
    items: tuple[ItemId, ...] = ()
    undead: bool | None = None
    harmed_by: tuple[Bane, ...] = ()  # if any, only these
    immune_to: tuple[Bane, ...] = ()  # these do nothing to it
    temper: Temper | None = None  # passive: idle until hurt; fugitive: never attacks
    attacks: nature.Attacks | None = None
    large: nature.Large | None = None
    traits: nature.Traits = ()
    becomes: nature.Becomes = ""
    dormant_until: nature.DormantUntil = ()
    unharmed_until: nature.UnharmedUntil = ()

    def in_words(self, catalogue: "Catalogue", form: Literal["a", "bare"] = "a") -> Text:
        """With whatever is not as usual for its kind."""
        form = "a" if self.name else form
        kind = Term(self.species, form) if self.species else catalogue.noun(self.kind, form)
        name = say("{name}, {kind}", name=written(self.name), kind=kind) if self.name else kind
        return with_facts(name, *numbers_of(self, *_NUMBERS), *self._facts(catalogue))

    def _facts(self, catalogue: "Catalogue") -> Iterator[Text]:
        for fact, ids in (
            (say("casts {things}"), self.spells),
            (say("is harmed only by {things}"), self.harmed_by),
            (say("is immune to {things}"), self.immune_to),
            (say("drops {things}"), self.items),
        ):
            if ids:
                yield fact.given(things=listed(card_name(catalogue, each) for each in ids))
        if self.gold:
            yield say("drops {gold} gold", gold=self.gold)
        if self.escape:
            yield say("escapes to {place}", place=places([self.escape]))
        if self.temper:
            yield _TEMPERS[self.temper]
        if self.undead is not None:
            yield say("undead") if self.undead else say("not undead")
        yield from nature.facts(self, catalogue)


class Ally(Data, frozen=True, kw_only=True):
    name: str
    at: XY | None = None  # else as near the hero as can be
    move: Annotated[int, Meta(ge=1, le=4)] = 2  # red dice
    attack: Dice = 0
    defend: Dice = 2
    body: Points = 2
    mind: Annotated[int, Meta(ge=1, le=20)] = 2
    hireling: Annotated[
        str,
        names("hirelings"),
        Meta(description="He has this kind's numbers and skills, and stays with the party."),
    ] = ""

    def in_words(self) -> Text:
        if self.hireling:
            return with_facts(written(self.name), say("a follower"))
        move = say_count("Move {count} die", "Move {count} dice", self.move)
        numbers = numbers_of(self, "attack", "defend", "body", "mind")
        return with_facts(written(self.name), move, *numbers)


def card_name(catalogue: "Catalogue", id_: str) -> Text:
    """Of an item or a spell."""
    if id_ == ANY_SPELL:
        return say("spells")
    spell = catalogue.chaos_spells.get(id_) or catalogue.spells.get(id_)
    return spell.noun() if spell and id_ not in catalogue.items else catalogue.noun(id_)


def with_facts(name: Text, *facts: Text) -> Text:
    return say("{name} ({facts})", name=name, facts=listed(facts, ", ")) if facts else name


def numbers_of(figure: Data, *keys: str) -> list[Text]:
    return [_NUMBERS[k].given(number=n) for k in keys if (n := getattr(figure, k)) is not None]


class Pay(OnFigures, frozen=True, kw_only=True, tag="gold"):
    amount: Number  # below 0, it takes as much of that as he has

    def apply(self, use: "Use") -> None:
        for figure in use.figures(self.on):
            use.on_figures.pay(figure, self.amount)

    def describe(self, catalogue: "Catalogue") -> Text:
        if self.amount < 0:
            return self._said(say("Take {gold} gold from {who}.", gold=-self.amount))
        return self._said(say("Give {who} {gold} gold.", gold=self.amount))

    def value(self, estimate: "Estimate") -> float:
        return _to_each_hero(estimate, self.on, self.amount / _GOLD_FOR_A_POINT)


class OfAnItem(OnFigures, frozen=True, kw_only=True):
    item: ItemId
    count: Annotated[int, Meta(ge=1, le=20, title="How many")] = 1

    def _noun(self, catalogue: "Catalogue") -> Term:
        return catalogue.noun(self.item, "the" if self.count == 1 else "counted", self.count)

    def check(self, ability: Any) -> str:
        return super().check(ability) if self.item else "it needs an item"


class Give(OfAnItem, frozen=True, kw_only=True, tag="give"):
    def apply(self, use: "Use") -> None:
        for figure in use.figures(self.on):
            use.on_figures.give(figure, self.item, self.count)

    def describe(self, catalogue: "Catalogue") -> Text:
        return self._said(say("Give {who} {item}.", item=self._noun(catalogue)))

    def value(self, estimate: "Estimate") -> float:
        return _to_each_hero(estimate, self.on, 1)


class Take(OfAnItem, frozen=True, kw_only=True, tag="take"):
    def apply(self, use: "Use") -> None:
        for figure in use.figures(self.on):
            use.on_figures.take(figure, self.item, self.count)

    def describe(self, catalogue: "Catalogue") -> Text:
        return self._said(say("Take {item} from {who}.", item=self._noun(catalogue)))

    def value(self, estimate: "Estimate") -> float:
        return _to_each_hero(estimate, self.on, -1)


def _to_each_hero(estimate: "Estimate", on: str, worth: float) -> float:
    return estimate.for_the_heroes(worth) * sum(each.who.is_hero for each in estimate.figures(on))


class Teleport(OnFigures, frozen=True, kw_only=True, tag="teleport"):
    to: XY
    followers: Annotated[
        bool,
        Meta(title="Followers come too", description="Hirelings, allies and freed captives."),
    ] = False

    def apply(self, use: "Use") -> None:
        seats = set()
        for figure in use.each(self.on):
            use.on_figures.teleport(figure, self.to)
            seats.add(figure.seat)
        for other in use.known.party if self.followers else ():
            if other.is_captive and (self.on == "party" or other.seat in seats):
                use.on_figures.teleport(other, self.to)

    def describe(self, catalogue: "Catalogue") -> Text:
        said = say("Teleport {who} to {place}.")
        if self.followers:
            said = say("Teleport {who} to {place}, with any followers.")
        return self._said(said.given(place=places([self.to])))

    def value(self, estimate: "Estimate") -> float:
        return 0  # what it is good for hangs on the unseen map


class Leave(OnFigures, frozen=True, kw_only=True, tag="leave"):
    """A hero leaves the dungeon, and a monster vanishes unslain."""

    def apply(self, use: "Use") -> None:
        for figure in use.each(self.on):
            use.on_figures.leave(figure)

    def describe(self, catalogue: "Catalogue") -> Text:
        return self._said(say("Take {who} off the board."))

    def value(self, estimate: "Estimate") -> float:
        return sum(map(estimate.death, estimate.figures(self.on)))


class AddMonster(Stats, Effect, frozen=True, kw_only=True, tag_field="do", tag="monster"):
    at: XY | None = None  # else as near the hero as can be

    def apply(self, use: "Use") -> None:
        use.on_figures.add_monster(self)

    def describe(self, catalogue: "Catalogue") -> Text:
        return _added(self.in_words(catalogue) if self.kind else say("a monster"), self.at)

    def value(self, estimate: "Estimate") -> float:
        return estimate.summons(1)


class AddAlly(Ally, Effect, frozen=True, kw_only=True, tag_field="do", tag="ally"):
    def apply(self, use: "Use") -> None:
        use.on_figures.add_ally(self)

    def check(self, ability: Any) -> str:
        return "" if self.name.strip() else "an ally needs a name"

    def describe(self, catalogue: "Catalogue") -> Text:
        return _added(say("the ally {name}", name=self.in_words()), self.at)

    def value(self, estimate: "Estimate") -> float:
        return estimate.for_the_heroes(self.body + self.attack)


def _added(figure: Text, at: XY | None) -> Text:
    if at:
        return say("Add {figure} at {place}.", figure=figure, place=places([at]))
    return say("Add {figure} beside the hero.", figure=figure)


FigureEffect = Pay | Give | Take | Teleport | Leave | AddMonster | AddAlly
