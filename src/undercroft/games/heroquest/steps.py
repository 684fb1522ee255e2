"""A trigger's effects in the host's hands: reading, checking and doing them (HQ-HOST-1)."""

from collections.abc import Iterator, Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from undercroft.core.content import references
from undercroft.core.content.effects import Effect, walk
from undercroft.core.content.entry import Data
from undercroft.core.engine.table import Table
from undercroft.core.files import reading
from undercroft.core.files.document import document_of
from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import digest, quoted
from undercroft.core.match.corrections import Steps
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.entries import ItemRef
from undercroft.games.heroquest.rules.quest.figure_effects import FigureEffects
from undercroft.games.heroquest.rules.quest.trigger_use import TriggerUse
from undercroft.games.heroquest.scenario import content, script
from undercroft.games.heroquest.scenario.answers import MADE
from undercroft.games.heroquest.scenario.checks import limits, names, triggers
from undercroft.games.heroquest.scenario.schema import Stats, Thing, Trigger
from undercroft.games.heroquest.state import Figure, Hero, State
from undercroft.games.heroquest.vocabulary.ability import AnyEffect
from undercroft.games.heroquest.vocabulary.conditions import Condition
from undercroft.games.heroquest.vocabulary.quest_figures import ANY_SPELL, Give
from undercroft.games.heroquest.vocabulary.quest_trigger import THE_HERO

RULE = "HQ-HOST-1"
PARTY = "party"


class Script(Data, frozen=True, kw_only=True):
    effects: tuple[AnyEffect, ...] = ()
    things: tuple[Thing, ...] = ()

    @property
    def steps(self) -> Steps:
        return Steps(tuple(map(document_of, self.effects)), tuple(map(document_of, self.things)))


def drafted(steps: Steps) -> Script:
    """They may be half-made."""
    given = reading.build({"effects": list(steps.effects), "things": list(steps.things)}, Script)
    ids = {each.item for each in script.only(Give, walk(given.effects))}
    return replace(given, things=tuple(each for each in given.things if each.id in ids))


def read(steps: Steps) -> Script:
    """An item's id is made from all that it is, so two of one id are alike in any game."""
    given = drafted(steps)
    marks = (digest(msgspec.json.encode(replace(each, id="")).decode()) for each in given.things)
    ids = {each.id: MADE + mark[:8] for each, mark in zip(given.things, marks, strict=True)}
    things = {ids[each.id]: replace(each, id=ids[each.id]) for each in given.things}
    renamed = references.renamed(given, lambda id_, *_: ids.get(id_, id_))
    return replace(renamed, things=tuple(things.values()))


def check(catalogue: Catalogue, given: Script) -> None:
    if cause := next(faults(catalogue, given), ""):
        raise BadInput("", f"{cause[0].upper()}{cause[1:].rstrip('.')}.")


def faults(catalogue: Catalogue, given: Script) -> Iterator[str]:
    """Only what can be told without the map's secrets."""
    yield from (each.message for each in limits.of_part(catalogue.board.grid, given))
    yield from _strangers(catalogue, given)
    trigger = Trigger(when="start", effects=given.effects)
    for _, part in script.parts("", trigger):
        if isinstance(part, Condition) and len(part.subjects) != 1:
            yield part.check()
        elif isinstance(part, Effect):
            yield from (each.message for each in triggers.of_effect("", part, trigger))
        if getattr(part, "kind", None) == "" and "kind" in _required(part):
            yield "it needs a kind"
        if isinstance(part, Stats) and not part.escape and names.may_escape(catalogue, part):
            yield "the Escape spell needs a square to go to"
    for thing in given.things:
        if not thing.name.strip():
            yield "the item needs a name"
        item = content.item(catalogue.shared, thing, False)
        yield from item.check()
        yield from (cause for each in item.abilities.values() for cause in each.check())


def _required(part: Struct) -> list[str]:
    return [each.name for each in msgspec.structs.fields(part) if each.required]


def _strangers(catalogue: Catalogue, given: Script) -> list[str]:
    """An item that is made up can only be given, since no catalogue holds it."""
    made, found = {each.id for each in given.things}, []

    def bare(part: Struct) -> Struct:
        return replace(part, item="") if isinstance(part, Give) and part.item in made else part

    def note(id_: str, sections: tuple[str, ...], _: str) -> str:
        is_word = id_ == ANY_SPELL and "spells" in sections
        if not is_word and not any(id_ in getattr(catalogue, each) for each in sections):
            found.append(f"there is no {quoted(id_)} in this game")
        return id_

    references.renamed(script.rewritten(given, bare), note)
    return found


def aimed(effects: tuple[AnyEffect, ...], on: str) -> tuple[AnyEffect, ...]:
    """At that group or name, in place of the hero."""

    def one(part: Struct) -> Struct:
        is_his = isinstance(part, Effect) and getattr(part, "on", "") in THE_HERO
        return replace(part, on=on) if is_his else part

    return script.rewritten(effects, one)


class _Giving(FigureEffects):
    made: dict[str, ItemRef]

    def refs(self, item: str, count: int) -> list[ItemRef]:
        return [self.made[item]] * count if item in self.made else super().refs(item, count)


class _HostUse(TriggerUse):
    made: dict[str, ItemRef]

    @property
    def on_figures(self) -> FigureEffects:
        effects = _Giving(self.state, self.table, self.rule, self.user)
        effects.made = self.made
        return effects


def carry_out(
    state: State, table: Table, given: Script, hero: Hero, targets: Sequence[Figure]
) -> None:
    """As a trigger would that `hero` had set off, but with `targets` as "the hero"."""
    trigger = Trigger(when="start", rule=RULE, effects=given.effects)
    use, packs = _HostUse(state, table, trigger, hero, lambda: None), state.known.catalogue.shared
    items = (content.item(packs, each, False) for each in given.things)
    use.made = {each.id: replace(each, origin="party").ref for each in items}
    use.targets = targets
    use.carry_out()
    vars(state.known).pop("is_watchful", None)  # a new item may make it so
