"""The host's small corrections to a figure: Mind, statuses, uses, charges and side (HQ-HOST-1)."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal, NamedTuple

from msgspec.structs import replace

from undercroft.core.content.auras import IN_REACH
from undercroft.core.content.statuses import Lasting
from undercroft.core.engine.table import Table
from undercroft.core.match.corrections import Choice
from undercroft.core.screen.message import say
from undercroft.games.heroquest.entries import Item
from undercroft.games.heroquest.rules import (
    figures,
    sides,
    statuses,
    stealing,
    uses,
)
from undercroft.games.heroquest.scene import names
from undercroft.games.heroquest.state import Figure, Hero, Known, Monster, State
from undercroft.games.heroquest.vocabulary.ability import Ability, AnyEffect
from undercroft.games.heroquest.vocabulary.lasting import GiveStatus
from undercroft.games.heroquest.vocabulary.powers import ChangeSides
from undercroft.games.heroquest.vocabulary.skills import MindDamage, MindHeal
from undercroft.games.heroquest.vocabulary.terms import SHOCK

RULE = "HQ-HOST-1"


class Adjustment(NamedTuple):
    choice: Choice
    make: AnyEffect | Callable[[State, Table], object]  # a verb, where there is one for it


def open_to(known: Known, figure: Figure) -> Iterator[Adjustment]:
    if known.phase != "play" or not known.figure(figure.id):
        return
    if figure.mind_lost:
        yield Adjustment(Choice("mind+", say("1 more Mind")), MindHeal())
    if figures.mind(figure):
        yield Adjustment(Choice("mind-", say("1 less Mind")), MindDamage())
    yield from _of_uses(known, figure)
    for item in dict.fromkeys(figure.loadout.items):
        yield from _of_charges(figure, item) if isinstance(figure, Hero) else ()
    yield from _of_statuses(known, figure)
    if isinstance(figure, Monster) and figure.has_stolen:
        choice = Choice("drop", say("Drops what it stole"))
        yield Adjustment(choice, lambda state, table: stealing.drop(state.known, table, figure))
    if isinstance(figure, Monster) or sides.may_join(figure, "master"):
        choice = Choice("sides", say("Changes sides"))
        to: Literal["heroes", "master"] = "heroes" if isinstance(figure, Monster) else "master"
        yield Adjustment(choice, ChangeSides(to=to))


def _of_uses(known: Known, figure: Figure) -> Iterator[Adjustment]:
    held: list[tuple[Ability, Item | None]] = [(each, None) for each in figure.loadout.skills]
    items = {item.id: item for item in figure.loadout.items}.values()
    held += [(each, item) for item in items for each in item.abilities.values()]
    for ability, item in held:
        tally, left = uses.tally(figure, ability, item), uses.left(known, figure, ability, item)
        name = (item or ability).noun()
        if left < ability.uses:
            label = say("1 more use of {means}", means=name)
            yield Adjustment(Choice(f"use+{ability.id}", label), partial(_count, tally, False))
        if left > 0:
            label = say("1 less use of {means}", means=name)
            yield Adjustment(Choice(f"use-{ability.id}", label), partial(_count, tally, True))


def _count(tally: str, is_spent: bool, state: State, table: Table) -> None:
    (state.known.spent.append if is_spent else state.known.spent.remove)(tally)


def _of_charges(hero: Hero, item: Item) -> Iterator[Adjustment]:
    def refill(state: State, table: Table) -> None:
        held, place = [*hero.held], hero.items.index(item)
        held[place] = replace(held[place], used=item.used - 1)
        hero.held = tuple(held)

    key = f"{item.id}/{item.used}"
    if item.used:
        label = say("1 more charge of {means}", means=item.noun("the"))
        yield Adjustment(Choice(f"charge+{key}", label), refill)
    if item.used < item.charges:
        label = say("1 less charge of {means}", means=item.noun("the"))
        yield Adjustment(Choice(f"charge-{key}", label), lambda *_: uses.drain(hero, item))


def _of_statuses(known: Known, figure: Figure) -> Iterator[Adjustment]:
    def lose(lasting: Lasting, state: State, table: Table) -> None:
        statuses.lose(state.known, table, figure, lasting, RULE)

    for place, lasting in enumerate(dict.fromkeys(figure.lastings)):
        if lasting.until != IN_REACH and not (lasting == SHOCK and figure.mind_lost):
            label = say("End: {status}", status=names.lasting(known.catalogue, lasting)[0])
            key = f"end:{lasting.status or lasting.source}:{place}"
            yield Adjustment(Choice(key, label), partial(lose, lasting))
    is_a_hero = isinstance(figure, Hero) and not figure.is_captive
    for status in known.catalogue.shared.statuses.values():
        may_take_it = is_a_hero or "obeys-master" not in status.derived.traits
        if may_take_it and status.id not in figure.loadout.statuses:
            label = say("Begin: {status}", status=status.noun())
            yield Adjustment(Choice(f"begin:{status.id}", label), GiveStatus(id=status.id))
