"""What an ability's uses and an item's charges allow (HQ-PACK-1, HQ-X-2, HQ-X-6)."""

from msgspec.structs import replace

from undercroft.core.content.ability import CHOSEN
from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Table
from undercroft.core.screen.message import say, say_count
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.entries import Item
from undercroft.games.heroquest.rules import figures
from undercroft.games.heroquest.state import Figure, Hero, Known
from undercroft.games.heroquest.vocabulary.ability import Ability


def tally(user: Figure, ability: Ability, item: Item | None = None) -> str:
    """An item's uses are the same whoever holds it."""
    return ability.id if item else f"{user.id}/{ability.id}"


def left(known: Known, user: Figure, ability: Ability, item: Item | None = None) -> int:
    """Of one that has so many."""
    return ability.uses - known.spent.count(tally(user, ability, item))


def is_spent(known: Known, user: Figure, ability: Ability, item: Item | None = None) -> bool:
    return bool(ability.uses) and left(known, user, ability, item) <= 0


def refusal(
    known: Known, user: Figure, ability: Ability, item: Item | None = None
) -> Refusal | None:
    rule = ability.rule or "HQ-PACK-1"
    if item and item.is_empty:
        return Refusal("HQ-X-6", say("It has no charges left."))
    if is_spent(known, user, ability, item):
        if ability.recharges:
            return Refusal("HQ-X-2", say("It is spent until it recharges."))
        return Refusal(
            rule,
            say_count(
                "It works once a quest, and has been used.",
                "It works {count} times a quest, and has been used up.",
                ability.uses,
            ),
        )
    if ability.id in known.turn.used and known.turn.figure == user.id:
        return Refusal(rule, say("It works once a turn."))
    return None


def count(known: Known, user: Figure, ability: Ability, item: Item | None = None) -> None:
    if ability.uses:
        known.spent.append(tally(user, ability, item))
    is_gone = item and item.consumed and not item.charges
    if ability.when == CHOSEN and ability.cost == "free" and not is_gone:
        known.turn.used.append(ability.id)
    if item and isinstance(user, Hero) and item in user.items:  # it may have been thrown
        drain(user, item)


def drain(hero: Hero, item: Item) -> None:
    """One charge. What is used up by its use goes with the last."""
    if item.is_used_up and item.used + 1 >= item.charges and not item.goal:
        figures.part_with(hero, item)
    elif item.charges:
        held, place = [*hero.held], hero.items.index(item)
        held[place] = replace(held[place], used=item.used + 1)
        hero.held = tuple(held)


def spent_skills(known: Known, figure: Figure) -> list[Ability]:
    """His own, of which he has lost a use."""
    return [each for each in figure.loadout.skills if left(known, figure, each) < each.uses]


def recharge(
    known: Known, table: Table, user: Figure, ability: Ability, item: Item | None = None
) -> None:
    known.spent.remove(tally(user, ability, item))
    table.tell("HQ-X-2", ev.Recharged(user.who, item.name if item else ability.name))
