"""What a card says, where its author has given it no words of its own."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from undercroft.core.content.ability import CHOSEN
from undercroft.core.content.effects import walk
from undercroft.core.screen.message import Term, Text, listed, rewritten, say, say_count, sentences
from undercroft.games.heroquest.entries import (
    Card,
    HeroKind,
    Hireling,
    Holder,
    Item,
    MonsterKind,
    Status,
)
from undercroft.games.heroquest.floor_entries import Fixture
from undercroft.games.heroquest.floor_words import features
from undercroft.games.heroquest.vocabulary.ability import Ability
from undercroft.games.heroquest.vocabulary.floor_abilities import FloorAbility
from undercroft.games.heroquest.vocabulary.lasting import GiveStatus
from undercroft.games.heroquest.vocabulary.verbs import whom

if TYPE_CHECKING:
    from undercroft.games.heroquest.catalogue import Catalogue

_USERS: dict[type, Text] = {
    HeroKind: say("the hero"),
    MonsterKind: say("the monster"),
    Hireling: say("the hireling"),
    Item: say("the bearer"),
    Status: say("the bearer"),
}
_COSTS = {
    "action": say("As an action: {then}"),
    "free": say("Once a turn, for no action: {then}"),
}


def whole(catalogue: "Catalogue", entry: Holder | Ability) -> Text:
    if entry.text and isinstance(entry, Item) and entry.used:
        return sentences(entry.own_text, _charges(entry))
    if entry.text:
        return entry.own_text
    if isinstance(entry, Ability):
        return sentences(of_ability(catalogue, entry), *meanings(catalogue, [entry]))
    held = entry.abilities.values()
    told = (of_ability(catalogue, each, entry) for each in held)
    facts, is_first = terms(catalogue, entry), isinstance(entry, Fixture | Status)
    parts = (*facts, *told) if is_first else (*told, *facts)
    return sentences(*parts, *meanings(catalogue, held, entry))


def of_ability(catalogue: "Catalogue", ability: Ability, holder: object = None) -> Text:
    """With what it costs, and with its user called what he is."""
    if ability.text:
        return ability.own_text
    owner = ability.id.rpartition("/")[0]
    sections = (catalogue.items, catalogue.heroes, catalogue.monsters, catalogue.hirelings)
    holder = holder or next(
        (it[owner] for it in (*sections, catalogue.statuses) if owner in it), None
    )
    is_potion = isinstance(holder, Item) and holder.potion
    if ability.is_spell:
        user: Text = say("the caster")
    elif isinstance(ability, Card) or is_potion:
        user = say("the drinker") if is_potion else say("the finder")
    else:
        user = _USERS.get(type(holder), say("the user"))
    is_paid = not (ability.is_spell or is_potion or isinstance(ability, Card | FloorAbility))
    text = ability.describe(catalogue, is_it=not holder or isinstance(holder, MonsterKind))
    text = _COSTS[ability.cost].given(then=text) if is_paid and ability.when == CHOSEN else text
    return rewritten(text, lambda each: user if each == whom("self") else each)


def meanings(
    catalogue: "Catalogue", held: Iterable[Ability], holder: Holder | None = None
) -> Iterator[Text]:
    """Of the statuses that these give."""
    done = (effect for each in held if not each.text for effect in walk(each.effects))
    for id_ in dict.fromkeys(each.id for each in done if isinstance(each, GiveStatus)):
        if (status := catalogue.statuses.get(id_)) and status is not holder:
            told = (of_ability(catalogue, each, status) for each in status.abilities.values())
            if text := status.own_text or sentences(*terms(catalogue, status), *told):
                yield say("{name}: {text}", name=status.noun(), text=text)


def terms(catalogue: "Catalogue", entry: Holder) -> Iterator[Text]:
    """What its keys other than its abilities come to. Some may be blank."""
    match entry:
        case Fixture():
            yield from features(catalogue, entry)
        case Status() if entry.shape:
            yield entry.shape.describe()
        case HeroKind() if entry.barred_items or entry.barred_tags:
            tags = (_sort(each) for each in entry.barred_tags)
            barred = listed(
                [*(catalogue.noun(it, "the") for it in entry.barred_items), *tags], "or"
            )
            yield say("May not use {items}.", items=barred)
        case Item():
            yield from _of_item(catalogue, entry)


def _sort(tag: str) -> Text:
    return say("body armour") if tag == "body" else say("{tag} items", tag=Term(tag))


def _of_item(catalogue: "Catalogue", item: Item) -> Iterator[Text]:
    if spell := catalogue.spells.get(item.casts):
        yield say("Any hero can cast {spell} from it.", spell=spell.noun())
        yield whole(catalogue, spell)
    yield _charges(item)
    if item.consumed or item.casts:
        yield say("It goes with the last.") if item.charges else say("It is then used up.")
    if item.cursed:
        yield say("It is cursed: its bearer must use it, and cannot part with it.")


def _charges(item: Item) -> Text:
    if item.used:
        left = item.charges - item.used
        return say_count("It has {count} charge left.", "It has {count} charges left.", left)
    full = say_count("It has {count} charge.", "It has {count} charges.", item.charges)
    return full if item.charges else ""


def users(catalogue: "Catalogue", item: Item) -> Iterator[Text]:
    for tag, sentence in (
        (item.only_for, say("Only for {heroes}.")),
        (item.not_for, say("Not for {heroes}.")),
    ):
        if kinds := [kind for kind in catalogue.heroes.values() if tag in tags_of(kind)]:
            yield sentence.given(heroes=listed((kind.noun("the") for kind in kinds), "or"))


def tags_of(hero: HeroKind) -> tuple[str, ...]:
    """By which an item is only for him, or not for him. His own key is one."""
    return *hero.tags, hero.id.rpartition(":")[2]
