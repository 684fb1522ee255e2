"""A campaign that branches and remembers: what a scenario says of it, and what follows."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, field
from msgspec.structs import replace

from undercroft.core.content.conditions import Condition
from undercroft.core.content.entry import Data, Name
from undercroft.core.content.pack import Packed
from undercroft.core.engine.game import Setup
from undercroft.core.files.problems import Problem
from undercroft.core.files.text import quoted, slug

MAX_BRANCHES = 10

K = TypeVar("K")
L = TypeVar("L", bound="Linked")


class Branch(Data, frozen=True, kw_only=True):
    quest: Annotated[Name, Meta(description="The id or title of the quest that it leads to.")]
    after: Annotated[
        Literal["victory", "defeat"], Meta(description="How this quest must have ended.")
    ] = "victory"
    if_: Annotated[
        tuple[Condition, ...],
        Meta(max_length=10, title="Only if", description="Tests of flags, as the quest ends."),
    ] = field(default=(), name="if")
    text: Annotated[
        Name, Meta(title="Offered as", description="What players read when they choose a way.")
    ] = ""


class Linked(Packed, frozen=True, kw_only=True):
    """A scenario whose party goes on to others."""

    remembers: Annotated[
        tuple[Name, ...],
        Meta(
            max_length=50,
            title="Flags that the campaign remembers",
            description="They start as the party last left them, and go on with it.",
        ),
    ] = ()
    branches: Annotated[
        tuple[Branch, ...],
        Meta(
            max_length=MAX_BRANCHES,
            description="Ways on to other quests. The players choose among those that fit.",
        ),
    ] = ()


def respelt(scenario: L) -> L:
    """For a reader: with its flags and quests spelt as everything else spells them."""
    branches = tuple(
        replace(
            each,
            quest=slug(each.quest),
            if_=tuple(replace(test, flag=slug(test.flag)) for test in each.if_),
        )
        for each in scenario.branches
    )
    return replace(scenario, remembers=tuple(map(slug, scenario.remembers)), branches=branches)


def branches_of(scenario: object) -> tuple[Branch, ...]:
    return scenario.branches if isinstance(scenario, Linked) else ()


def recalled(scenario: Linked, setup: Setup) -> dict[str, int]:
    """The flags that a game starts with."""
    return {flag: setup.flags[flag] for flag in scenario.remembers if flag in setup.flags}


def open_after(scenario: Linked, flags: Mapping[str, int], is_won: bool) -> tuple[Branch, ...]:
    return tuple(
        each
        for each in scenario.branches
        if (each.after == "victory") == is_won
        if all(test.passes(flags.get(test.flag, 0)) for test in each.if_)
    )


def remembered(scenario: Linked, setup: Setup, flags: Mapping[str, int]) -> dict[str, int]:
    """The party's flags, once it goes on from a game that ended with these."""
    merged = setup.flags | {flag: flags.get(flag, 0) for flag in scenario.remembers}
    return {flag: value for flag, value in merged.items() if value}


def problems(scenario: Linked) -> Iterator[Problem]:
    if not all(scenario.remembers):
        yield Problem("error", "remembers", "a flag needs a name")
    for number, branch in enumerate(scenario.branches, 1):
        where = f"branches #{number}"
        if not branch.quest:
            yield Problem("error", f"{where}, quest", "a branch needs a quest")
        elif branch in scenario.branches[: number - 1]:
            yield Problem("warning", where, f"The way to {quoted(branch.quest)} is given twice.")
        for place, test in enumerate(branch.if_, 1):
            if test.subjects != ["flag"]:
                yield Problem("error", f"{where}, if #{place}", "a branch can test only a flag")


def in_playing_order(leads: Mapping[K, Sequence[K]]) -> list[K]:
    """Each after all that lead to it, where a circle does not prevent that."""
    before: dict[K, set[K]] = {each: set() for each in leads}
    for each, later in leads.items():
        for other in later:
            before[other].add(each)
    waiting, ordered = sorted(leads, key=lambda each: bool(before[each])), list[K]()
    while waiting:
        chosen = next((each for each in waiting if before[each] <= {*ordered}), waiting[0])
        ordered.append(chosen)
        waiting = [it for it in dict.fromkeys([*leads[chosen], *waiting]) if it not in ordered]
    return ordered
