"""What a quest's printed sheet says of its place in a campaign."""

from collections.abc import Iterable, Iterator

from undercroft.core.content.conditions import Condition
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.rules import shop
from undercroft.games.heroquest.scenario.schema import Quest
from undercroft.games.heroquest.shop_entries import Shop, Stall


def lines(quest: Quest) -> Iterator[str]:
    catalogue = quest.catalogue
    if quest.shop:
        yield from _shop(catalogue, quest.shop)
    for start in (each for each in quest.starts if each.apart):
        squares = ", ".join(str(list(at)) for at in start.squares)
        yield f"The heroes start apart, on these squares in turn: {squares}."
    if quest.remembers:
        yield f"Keep these flags from quest to quest: {', '.join(quest.remembers)}."
    for branch in quest.branches:
        way = f"After a {branch.after}{_if(catalogue, branch.if_)}, the party may go on to"
        yield f"{way} {branch.quest}." + f" Read “{branch.text}”" * bool(branch.text)


def _shop(catalogue: Catalogue, own: Stall) -> Iterator[str]:
    like, whole = catalogue.shops.get(own.like) or Shop(), shop.opened(catalogue, own, {})
    wares = (
        f"{catalogue.noun(each.item)} for "
        f"{shop.amount(each.price, catalogue.items.get(whole.currency))}"
        + f" ({each.stock} in stock)" * bool(each.stock)
        + _if(catalogue, each.if_)
        for each in (*like.wares, *own.wares)
    )
    if listed := "; ".join(wares):
        yield f"Before the quest, {whole.name or 'a shop'} sells: {listed}."
    if not whole.armory:
        yield "The armory is shut before this quest."


def _if(catalogue: Catalogue, tests: Iterable[Condition]) -> str:
    clauses = " and ".join(str(each.describe(catalogue)) for each in tests)
    return f" if {clauses}" * bool(clauses)
