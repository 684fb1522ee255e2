"""What figures and items are called in a sentence: for rules, bots and scenes alike."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence

from msgspec.structs import replace

from undercroft.core.screen.message import Term, Text, listed, say
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.entries import Item, ItemRef
from undercroft.games.heroquest.state import Who


def the(who: Who) -> Text:
    return Term(who.name, "bare" if who.named else "the")


def company(catalogue: Catalogue, figures: Sequence[Who]) -> Text:
    """Grask, two Orcs and a Goblin."""
    rank_and_file = Counter(who.name for who in figures if not who.named)
    kinds = (*catalogue.monsters.values(), *catalogue.hirelings.values())
    plurals = {kind.name: kind.plural for kind in kinds if kind.plural}
    counted = (Term(name, "counted", n, plurals.get(name, "")) for name, n in rank_and_file.items())
    return listed([*(Term(who.name) for who in figures if who.named), *counted])


def some(item: Item, count: int = 1) -> Text:
    """With the article that it takes. A quest's own item is left as its author wrote it."""
    if item.origin == "pack" and not item.artifact and not item.uncounted:
        return item.noun("counted", count)
    if count > 1:
        return say("{item} ({count})", item=item.noun(), count=count)
    return the_item(item) if item.artifact else item.noun()


def the_item(item: Item) -> Text:
    return item.noun("the" if item.origin == "pack" else "bare")


def suggestion(catalogue: Catalogue, party: Container[str]) -> Text:
    """Who has which spells if there is no draft (HQ-SET-5)."""
    shares = (
        say(
            "{groups} to {hero}",
            groups=listed(catalogue.groups[g].noun() for g in hero.groups),
            hero=hero.noun("the"),
        )
        for hero in catalogue.heroes.values()
        if hero.groups and hero.id in party
    )
    return listed(shares, "; ")


def goods(catalogue: Catalogue, gold: int, items: Iterable[ItemRef]) -> Text:
    """25 gold and a Dagger. Blank if there is nothing."""
    alike = Counter(replace(ref, goal=False) for ref in items)
    things = (some(catalogue.item(ref), count) for ref, count in alike.items())
    return listed([say("{gold} gold", gold=gold) if gold > 0 else "", *things])
