"""The keys that make a monster unusual, which a pack's kind and a quest's own have alike."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta

from undercroft.core.content.entry import names
from undercroft.core.screen.message import Text, listed, say
from undercroft.games.heroquest.vocabulary.conditions import Condition
from undercroft.games.heroquest.vocabulary.terms import TRAITS

if TYPE_CHECKING:
    from undercroft.games.heroquest.catalogue import Catalogue
    from undercroft.games.heroquest.entries import MonsterKind
    from undercroft.games.heroquest.vocabulary.quest_figures import Stats

InbornTrait = Literal["shoots", "strikes-diagonally", "passes-walls", "passes-heroes", "bound"]
Traits = Annotated[
    tuple[InbornTrait, ...], Meta(max_length=10, description="How it moves and strikes.")
]
Attacks = Annotated[
    int, Meta(ge=1, le=6, title="Attacks a turn", description="Each is rolled by itself.")
]
Large = Annotated[bool, Meta(title="Fills two squares", description="It moves head first.")]
Becomes = Annotated[
    str,
    names("monsters"),
    Meta(title="At 0 Body it becomes", description="It rises as that kind, whole."),
]
NEVER = (Condition(flag="never"),)  # what a statue waits for: nothing is meant to set it

DormantUntil = Annotated[
    tuple[Condition, ...],
    Meta(
        max_length=20,
        title="Lies dormant until",
        description="All of these hold, or it is attacked. The heroes are not told what they are.",
    ),
]
UnharmedUntil = Annotated[
    tuple[Condition, ...],
    Meta(
        max_length=20,
        title="Cannot be harmed until",
        description="All of these hold. The heroes are not told what they are.",
    ),
]


def facts(it: "Stats | MonsterKind", catalogue: "Catalogue") -> Iterator[Text]:
    """Each follows the monster's name. They include its secrets."""
    if it.large:
        yield say("fills two squares")
    if it.attacks and it.attacks > 1:
        yield say("attacks {count} times a turn", count=it.attacks)
    yield from (TRAITS[trait] for trait in it.traits)
    yield from secrets(it.dormant_until, it.unharmed_until, it.becomes, catalogue)


def secrets(
    dormant_until: tuple[Condition, ...],
    unharmed_until: tuple[Condition, ...],
    becomes: str,
    catalogue: "Catalogue",
) -> Iterator[Text]:
    for fact, for_good, conditions in (
        (say("lies dormant until {clause}"), say("lies dormant"), dormant_until),
        (say("cannot be harmed until {clause}"), say("can never be harmed"), unharmed_until),
    ):
        if conditions == NEVER:
            yield for_good
        elif conditions:
            yield fact.given(clause=listed(each.describe(catalogue) for each in conditions))
    if becomes:
        yield say("becomes {kind} at 0 Body", kind=catalogue.noun(becomes, "a"))


def faults(it: "Stats | MonsterKind", kinds: Mapping[str, "MonsterKind"]) -> Iterator[str]:
    for condition in (*it.dormant_until, *it.unharmed_until):
        if cause := condition.check():
            yield cause
        elif condition.is_rolled:
            yield "what a monster waits for cannot be a roll: have a trigger roll, and set a flag"
    later = list(forms(it, kinds))
    if later and later[-1].becomes in kinds:
        yield "this is an endless loop: it becomes a kind that it has been, and can never die"


def forms(it: "Stats | MonsterKind", kinds: Mapping[str, "MonsterKind"]) -> Iterator["MonsterKind"]:
    """All that it becomes, one after another, each once."""
    seen = set()
    while it.becomes in kinds and it.becomes not in seen:
        seen.add(it.becomes)
        yield (it := kinds[it.becomes])
