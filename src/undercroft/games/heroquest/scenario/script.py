"""Ways through a quest's triggers, whose steps nest."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from undercroft.core.files.reading import entry, inside
from undercroft.games.heroquest.scenario.schema import Condition, Step, Trigger

T = TypeVar("T")

# Each verb, and the keys that may go with it. `if` and `else` go with any.
VERBS: dict[str, tuple[str, ...]] = {
    "say": (),
    "ask": ("yes", "no"),
    "menu": ("options",),
    "set": ("to", "roll"),
    "count": ("by",),
    **dict.fromkeys(("gold", "give", "take", "damage", "dice", "heal", "charm"), ("who",)),
    **dict.fromkeys(("teleport", "leave"), ("who",)),
    **dict.fromkeys(("reveal", "open", "lock", "unlock", "shut"), ()),
    **dict.fromkeys(("monster", "ally", "piece", "trap", "block", "remove"), ()),
    **dict.fromkeys(("card", "wander", "end_turn", "end", "then"), ()),
}
# What a condition can be about. Only the numbers are worth comparing with `is`, `above` or `below`.
NUMBERS = ("flag", "tally", "roll", "skulls")
SUBJECTS = (*NUMBERS, "carries", "party_carries", "hero", "alive", "near")
# Each `when` that needs `at`, has no use for it, or takes other keys.
NEED_SQUARES = ("reveal", "enter", "step")
TAKE_NO_SQUARES = ("start", "round", "wandering", "hero-death")
TAKE = {
    "name": ("death", "enter", "step", "exit"),
    "last": ("step", "exit", "hero-death"),
    "instead": ("search-traps", "search-doors"),
}


def verbs(step: Step) -> list[str]:
    """A sound step has one; or none, if all that it does is in its `else`."""
    return [verb for verb in VERBS if getattr(step, verb)]


def within(step: Step) -> tuple[Step, ...]:
    chosen = (each for option in step.options for each in option.then)
    return (*step.yes, *step.no, *chosen, *step.then, *step.else_)


def keyed(table: Struct) -> Iterator[tuple[str, Any]]:
    """Its values that are not blank, by their keys in the file."""
    for key, name in zip(table.__struct_encode_fields__, table.__struct_fields__, strict=True):
        if value := getattr(table, name):
            yield key, value


def parts(where: str, value: Any) -> Iterator[tuple[str, Struct]]:
    """Every table in it, with its place in the file."""
    if isinstance(value, Struct):
        yield where, value
        for key, part in keyed(value):
            yield from parts(inside(where, key), part)
    elif isinstance(value, tuple):
        for index, each in enumerate(value):
            yield from parts(entry(where, index), each)


def steps_in(steps: Iterable[Step]) -> Iterator[Step]:
    """These, and all within them, in the order written."""
    for step in steps:
        yield step
        yield from steps_in(within(step))


def all_steps(triggers: Iterable[Trigger]) -> Iterator[Step]:
    return steps_in(step for trigger in triggers for step in trigger.then)


def tests(trigger: Trigger) -> Iterator[Condition]:
    yield from trigger.if_
    for step in steps_in(trigger.then):
        yield from step.if_
        yield from (test for option in step.options for test in option.if_)


def items_given(triggers: Iterable[Trigger]) -> list[str]:
    """With those that the monsters which they add would drop."""
    steps = list(all_steps(triggers))
    loot = (item for step in steps if step.monster for item in step.monster.items)
    return list(dict.fromkeys([*(step.give for step in steps if step.give), *loot]))


def names_a_square(trigger: Trigger) -> bool:
    for step in steps_in(trigger.then):
        newcomers = (
            step.monster and (step.monster.at or step.monster.escape),
            step.ally and step.ally.at,
        )
        doors = (step.open, step.lock, step.unlock)
        works = (step.teleport, step.reveal, step.piece, step.trap, step.block, step.remove)
        if any((*newcomers, *doors, *works)):
            return True
    return bool(trigger.at)


def rewritten(value: T, change: Callable[[Struct], Struct]) -> T:
    """With `change` made to every table in it, the innermost first."""
    new: Any = value
    if isinstance(value, tuple):
        new = tuple(rewritten(each, change) for each in value)
    elif isinstance(value, Struct):
        parts = {key: rewritten(getattr(value, key), change) for key in value.__struct_fields__}
        new = change(replace(value, **parts))
    result: T = new
    return result
