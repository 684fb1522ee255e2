"""Notes that say where the heroes start and leave, and that they start without their gear."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from undercroft.core.content.effects import SetFlag
from undercroft.formats.notes import foes, orders
from undercroft.formats.notes.foe_meanings import Exits, Gear, Starts
from undercroft.formats.notes.meanings import Meaning
from undercroft.formats.notes.spots import Spot
from undercroft.formats.notes.wording import Sentence, sentences
from undercroft.formats.printed import BASE
from undercroft.games.heroquest.scenario.schema import XY, Note, Trigger
from undercroft.games.heroquest.vocabulary.conditions import Condition
from undercroft.games.heroquest.vocabulary.quest_gear import ReturnGear, TakeGear

_FOUND = "gear-found"


class Told(NamedTuple):
    party: list[Note]  # each is at a place where they may all start
    apart: list[XY]  # or they start on these, a hero to each
    alone: list[Note]  # where one of them starts
    exits: list[XY]
    near_exits: list[XY]  # their notes speak of one, which counts only beside stairs or a gateway
    is_elsewhere: bool = False  # they start in a place that has no letter


def told(notes: Sequence[Note]) -> Told:
    """Of a board's notes, once they are placed."""
    found, heroes = Told([], [], [], [], []), dict[str, XY]()
    for note in notes:
        said = sentences(note.text)
        if note.at and any(each.has("EXIT") and not each.has("NOT", "NO") for each in said):
            found.near_exits.append(note.at)
        for fact in _facts(said):
            if isinstance(fact, Exits) and note.at:
                found.exits.append(note.at)
            elif isinstance(fact, Starts) and fact.spot:
                letter = fact.spot.letter
                if not (letter or note.at or fact.hero):
                    found = found._replace(is_elsewhere=True)
                for at, each in {
                    it.at: it
                    for it in notes
                    if it.at and (it.letter == letter if letter else it is note)
                }.items():
                    if fact.hero:
                        heroes[fact.hero] = at
                    (found.alone if fact.hero else found.party).append(each)
                    found.apart.extend([at] * (fact.is_apart and at not in found.apart))
    if found.alone and _is_for_one(notes):
        found.party.extend(found.alone)
    if heroes.keys() >= BASE.heroes.keys():
        found.apart[:] = [heroes[each] for each in BASE.heroes]
    return found if len({*found.apart}) > 1 else found._replace(apart=[])


def is_a_flight(story: str) -> bool:
    """All that it asks of the heroes is to get out."""
    given = orders.read(sentences(story))
    return bool(given) and all(each.is_to_leave for each in given)


def _is_for_one(notes: Sequence[Note]) -> bool:
    """They keep naming one kind of hero, and never a party."""
    words = [word for note in notes for each in sentences(note.text) for word in each.words]
    named = [word.senses["CLASS"] for word in words if "CLASS" in word.senses]
    is_a_party = any(word.senses.keys() & {"HERO", "HEROES"} for word in words)
    return len(named) > 1 and len({*named}) == 1 and not is_a_party


def _facts(note: Sequence[Sentence]) -> Iterator[Meaning]:
    return (fact for each in note for fact in foes.of_ways(each).meanings)


def letters(notes: Sequence[tuple[str, Sequence[Sentence]]]) -> set[str]:
    """Those that mark a start."""
    starts = ((letter, fact) for letter, note in notes for fact in _facts(note))
    return {it.spot.letter or own for own, it in starts if isinstance(it, Starts) and it.spot} - {
        ""
    }


def play(notes: Sequence[tuple[str, Sequence[Sentence]]], places: Sequence[Spot]) -> list[Sentence]:
    """Takes the heroes' gear if it can be found again. Returns the sentences that are now play."""
    facts = [(letter, it) for letter, note in notes for it in _facts(note)]
    stores = {letter for letter, it in facts if it == Gear(is_here=True)}
    kept = [each for each in places if each.letter in stores]
    is_stripped = len(kept) == 1 and any(it == Gear(is_here=False) for _, it in facts)
    if is_stripped:
        is_searched = any(
            it.has("CUE_SEARCH") for letter, note in notes if letter in stores for it in note
        )
        _strip(kept[0], places[0], is_searched)
    heroes = {it.hero for _, it in facts if isinstance(it, Starts)}
    drawn = {each.letter for each in places}

    def is_played(fact: Meaning, letter: str) -> bool:
        if isinstance(fact, Starts):
            is_whole = not fact.hero or heroes >= BASE.heroes.keys()
            return is_whole and (not fact.spot or (fact.spot.letter or letter) in drawn)
        return is_stripped if isinstance(fact, Gear) else letter in drawn

    said = ((letter, each, foes.of_ways(each)) for letter, note in notes for each in note)
    return [
        sentence
        for letter, sentence, (meanings, rest) in said
        if meanings and not rest and all(is_played(each, letter) for each in meanings)
    ]


def _strip(store: Spot, first: Spot, is_searched: bool) -> None:
    at, letter = (store.at,), store.letter
    back = [Trigger(when="enter", at=at, repeat=True, effects=(ReturnGear(),), letter=letter)]
    if is_searched:
        found = (SetFlag(flag=_FOUND), ReturnGear(on="room"))
        back = [
            Trigger(when="search", at=at, effects=found, letter=letter),
            replace(back[0], if_=(Condition(flag=_FOUND),)),
        ]
    taken = Trigger(when="start", effects=(TakeGear(on="party"),))
    for site, triggers in ((first.site, [taken]), (store.site, back)):
        site.quest = replace(site.quest, triggers=(*site.quest.triggers, *triggers))
