"""A trigger: an ability of the quest itself. Its user and target is the hero who sets it off."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple, Self

from undercroft.core.content.effects import described
from undercroft.core.content.entry import Name, names
from undercroft.core.engine.lazy import once
from undercroft.core.screen.message import Message, Text, listed, rewritten, say, sentences, written
from undercroft.games.heroquest.board import XY, Board
from undercroft.games.heroquest.vocabulary.ability import Ability
from undercroft.games.heroquest.vocabulary.conditions import Condition
from undercroft.games.heroquest.vocabulary.quest_map import places
from undercroft.games.heroquest.vocabulary.verbs import whom

if TYPE_CHECKING:
    from undercroft.games.heroquest.catalogue import Catalogue

When = Literal[
    "start", "round", "reveal", "enter", "step", "open", "search", "search-traps", "search-doors",
    "trap", "wandering", "death", "hero-death", "exit", "attack", "attacked", "wound", "spell",
    "turn-start", "turn-end",
]  # fmt: skip

# The moment of a figure's for which each of these waits (HQ-X-26).
OF_MOMENTS: dict[str, str] = {
    "attack": "attacks",
    "attacked": "attacked",
    "wound": "wounded",
    "spell": "casts",
    "turn-start": "turn-start",
    "turn-end": "turn-end",
}
THE_HERO = ("target", "self")  # as an effect's `on`, which else is a figure's name
GROUPS = ("party", "room")
# Each `when` that needs `at`, has no use for it, or takes other keys.
NEED_SQUARES = ("reveal", "enter", "step")
TAKE_NO_SQUARES = ("start", "round", "wandering", "hero-death")
TAKE = {
    "figure": ("death", "enter", "step", "exit", *OF_MOMENTS),
    "spell": ("spell",),
    "last": ("step", "exit", "hero-death"),
    "instead": ("search-traps", "search-doors"),
}
OF_CARDS = tuple(key for key in Ability.__struct_fields__ if key not in ("when", "if_", "effects"))

_PLACES_NAMED = 8
_OCCASIONS: dict[When, tuple[Message, str]] = {  # and what its squares stand for
    "start": (say("the quest starts"), "square"),
    "round": (say("a round begins"), "square"),
    "reveal": (say("{place} is first seen"), "square"),
    "enter": (say("{who} enters {place}"), "room"),
    "step": (say("{who} steps on {place}"), "square"),
    "open": (say("{who} tries {place}"), "door"),
    "search": (say("{who} searches {place} for treasure"), "room"),
    "search-traps": (say("{who} searches {place} for traps"), "room"),
    "search-doors": (say("{who} searches {place} for secret doors"), "room"),
    "trap": (say("{place} springs"), "trap"),
    "wandering": (say("the wandering monster is drawn"), "square"),
    "death": (say("{place} dies"), "monster"),
    "hero-death": (say("{who} dies"), "square"),
    "exit": (say("{who} leaves"), "square"),
    "attack": (say("{who} has attacked"), "square"),
    "attacked": (say("{who} has been attacked"), "square"),
    "wound": (say("{who} is wounded"), "square"),
    "spell": (say("{who} has cast a spell"), "square"),
    "turn-start": (say("{who} starts a turn"), "square"),
    "turn-end": (say("{who} ends a turn"), "square"),
}
_ANY = {
    "square": say("a square"),
    "room": say("a room"),
    "door": say("a door"),
    "trap": say("a trap"),
    "monster": say("a monster"),
}
_PLACES = {  # one on the map, several on the map, and away from the map
    "square": (say("this square"), say("one of these squares"), say("{at}")),
    "room": (say("this room"), say("this room"), say("the room at {at}")),
    "corridor": (say("this corridor"), say("one of these corridors"), say("the corridor at {at}")),
    "door": (say("this door"), say("one of these doors"), say("the door at {at}")),
    "trap": (say("this trap"), say("one of these traps"), say("the trap at {at}")),
}
_IN_PLACE_OF = {
    "search": say("{occasion} (in place of the card)"),
    "wandering": say("{occasion} (in its place)"),
}
_A_HERO, _THE_HERO = say("a hero"), say("the hero")
_A_ROLL, _A_SECRET_ROLL = say("a roll of a D{sides}"), say("a secret d{sides}")


def occasion(when: When) -> Text:
    words, noun = _OCCASIONS[when]
    return words.given(who=_A_HERO, place=_ANY[noun])


def of_the_hero(text: Text, hero: Text = _THE_HERO) -> Text:
    """With the hero in place of a card's user and target, and its die behind the screen."""

    def change(part: Text) -> Text:
        if isinstance(part, Message) and part.id == _A_ROLL.id:
            return Message(_A_SECRET_ROLL.id, part.args)
        return hero if part in map(whom, THE_HERO) else part

    return rewritten(text, change)


class Origin(NamedTuple):
    """How a trigger was written, if that was in an older format. Places are within it."""

    places: dict[str, str]  # what each is called there
    faults: list[tuple[str, str]]  # that only that format could have: the place, and the cause


class Trigger(Ability, frozen=True, kw_only=True):
    names_figures = True

    when: When  # type: ignore[assignment]
    rule: Name = "HQ-QUEST-5"
    at: tuple[XY, ...] = ()
    figure: str = ""  # the monster, captive, ally or hero that it waits for, by name
    spell: Annotated[str, names("spells", "chaos_spells")] = ""  # else any
    last: bool = False  # step, exit and hero-death: only for the last of the heroes
    instead: bool = False  # search-traps and search-doors: the search itself finds nothing
    repeat: bool = False
    letter: str = ""
    answers: str = ""  # the `answer` of the note that it carries out

    @once
    def origin(self) -> Origin:
        """It is no part of the trigger's value, and is never stored."""
        return Origin({}, [])

    def with_origin(self, origin: Origin) -> Self:
        vars(self)["origin"] = origin
        return self

    def faults(self) -> Iterator[tuple[str, str]]:
        """What is wrong with its own keys: each key, if one is to blame, and the cause."""
        when, usual = f'when = "{self.when}"', Trigger(when=self.when)
        if self.when in NEED_SQUARES and not self.at:
            yield "", f"{when} needs a square: add at = [x, y]"
        if self.when in TAKE_NO_SQUARES and self.at:
            yield "at", f"{when} takes no square"
        for key, whens in TAKE.items():
            if getattr(self, key) and self.when not in whens:
                yield key, f"{when} takes no {self.origin.places.get(key, key)}"
        if self.instead and self.if_:
            yield "if", "with instead, put the if on its steps"
        for key in (key for key in OF_CARDS if getattr(self, key) != getattr(usual, key)):
            hint = ": whom it waits for is its figure, and its label is its letter" * (
                key == "name"
            )
            yield key, f"a trigger takes no {key}{hint}"

    def describe(self, catalogue: "Catalogue", is_it: bool = True) -> Text:
        opening = say("{opening}:", opening=self.opening(catalogue, on_map=False))
        return sentences(opening, of_the_hero(described(self.effects, catalogue)))

    def opening(self, catalogue: "Catalogue", on_map: bool) -> Text:
        """`on_map` if the words stand at its squares, and so need not name them."""
        text = self._occasion(catalogue.board, on_map)
        if self.spell:
            spell = catalogue.spells.get(self.spell) or catalogue.chaos_spells.get(self.spell)
            named = spell.noun() if spell else written(self.spell)
            text = say("{occasion} ({spell})", occasion=text, spell=named)
        if self.when in OF_MOMENTS and self.at:
            place = self._place("square", on_map)
            text = say("{occasion} on {place}", occasion=text, place=place)
        if self.instead:
            text = say("{occasion} (in place of the search)", occasion=text)
        elif self.when in _IN_PLACE_OF:
            text = _IN_PLACE_OF[self.when].given(occasion=text)
        if self.if_:
            text = say("{occasion}, if {clause}", occasion=text, clause=clause(self.if_, catalogue))
        return (say("Whenever {occasion}") if self.repeat else say("When {occasion}")).given(
            occasion=text
        )

    def _occasion(self, board: Board, on_map: bool) -> Text:
        words, noun = _OCCASIONS[self.when]
        squares = board.mask(*self.at)
        if noun == "room" and squares and not squares & board.all_rooms:
            noun = "corridor"
        if self.when == "enter" and noun == "corridor":
            words, noun = say("{who} comes on or beside {place}"), "square"
        elif self.when == "exit" and self.at:
            words = say("{who} leaves from {place}")
        who = written(self.figure) or (say("the last hero") if self.last else _A_HERO)
        return words.given(who=who, place=self._place(noun, on_map))

    def _place(self, noun: str, on_map: bool) -> Text:
        if noun == "monster" and self.figure:
            return written(self.figure)
        if not self.at:
            return say("anywhere") if self.when.startswith("search") else _ANY[noun]
        if noun == "monster":
            one = say("the monster that began {where}")
            words = say("the last monster that began {where}") if self.at[1:] else one
            there = say("at {place}", place=places(self.at[:_PLACES_NAMED]))
            return words.given(where=say("here") if on_map else there)
        this, these, named = _PLACES[noun]
        others = len(self.at) - (2 if noun == "door" else 1)
        if on_map:
            return these if others > 0 else this
        at = places(self.at[:1])
        return named.given(
            at=say("{at} or {count} more", at=at, count=others) if others > 0 else at
        )


def clause(conditions: Sequence[Condition], catalogue: "Catalogue") -> Text:
    """They may be half-made."""
    parts = (each.describe(catalogue) if each.subjects else "…" for each in conditions)
    return of_the_hero(listed(parts) or "…")
