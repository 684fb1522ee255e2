"""What the players settle before a quest, without seeing its map."""

from collections.abc import Mapping
from functools import lru_cache

from msgspec.structs import replace

from undercroft.core.files.problems import BadInput
from undercroft.core.ruleset import Field, listed_names
from undercroft.core.screen.english import definite, listed
from undercroft.games.heroquest.catalogue import HEROES, ITEMS
from undercroft.games.heroquest.scenario import goal_choices, layout
from undercroft.games.heroquest.scenario.checks import equipment
from undercroft.games.heroquest.scenario.checks.instant import Opening
from undercroft.games.heroquest.scenario.goal_choices import Choice
from undercroft.games.heroquest.scenario.schema import Condition, Quest, Step, Trigger
from undercroft.games.heroquest.scenario.survey import mask
from undercroft.space.grid import Mask

_PLAYERS = Field(
    "players",
    "Players",
    "For two or more people at one screen: their names, with commas between, in seating order. "
    "They roll to pick characters, and keep them from quest to quest.",
)
_SPELLS = Field(
    "spells",
    "Spells",
    choices={
        "suggested": "As suggested: Earth to the Elf, the rest to the Wizard",
        "draft": "Pick the groups in turn",
    },
)


def fields(quest: Quest) -> list[Field]:
    found, offers, starts = [], _offers(quest), layout.starts(quest)
    if not quest.goals:
        labels = {name: each.label for goals in offers.values() for name, each in goals.items()}
        found.append(Field("goal", "Goal", "This quest sets none of its own.", labels))
    if len(starts) > 1:
        names = {n: starts[int(n) - 1].name or f"Entrance {n}" for n in offers}
        found.append(Field("start", "Start", choices=names))
    if items := _ever_needed(quest):
        things = listed([definite(ITEMS[item].name) for item in items])
        about = f"This quest may not be won without {things}, which is not to be found in it."
        choices = {
            "given": "Give it to the party, if no hero has it",
            "own": "The party brings its own, or goes without",
        }
        found.append(Field("needed", "Needed item", about, choices))
    return [*found, _SPELLS, _PLAYERS]


@lru_cache(maxsize=16)
def _offers(quest: Quest) -> dict[str, dict[str, Choice]]:
    """The goals from each start, by its number. One with nothing to do is a last resort."""
    starts = {str(n): mask(*each.squares) for n, each in enumerate(layout.starts(quest), 1)}
    if quest.goals:
        fair = [n for n, start in starts.items() if not Opening(quest, start).is_won]
        return {n: {"": Choice("", quest)} for n in fair or starts}
    offers = {n: goals for n, at in starts.items() if (goals := goal_choices.offered(quest, at))}
    return offers or {n: goal_choices.last_resort(quest, at) for n, at in starts.items()}


def _entrance(quest: Quest, start: str) -> Mask:
    return mask(*layout.starts(quest)[int(start) - 1].squares)


@lru_cache(maxsize=16)
def _ever_needed(quest: Quest) -> list[str]:
    """From the first start, to be quick. A note's place needs no more than exploring does."""
    found = (
        item
        for start, goals in list(_offers(quest).items())[:1]
        for name, choice in goals.items()
        if not name.startswith("reach-")
        for item in equipment.needed(choice.quest, _entrance(quest, start))
    )
    return list(dict.fromkeys(found))


def players(answers: Mapping[str, str]) -> list[str]:
    return listed_names(answers, "players", len(HEROES))


def settled(quest: Quest, answers: Mapping[str, str]) -> tuple[Quest, Mask]:
    """The quest with a goal, and the squares of its start."""
    goal = "" if quest.goals else answers.get("goal", "")
    return _settled(quest, goal, answers.get("start", ""), answers.get("needed") != "own")


@lru_cache(maxsize=16)
def _settled(quest: Quest, goal: str, start: str, is_given: bool) -> tuple[Quest, Mask]:
    for number, goals in _offers(quest).items():
        if start in ("", number) and (choice := goals.get(goal or next(iter(goals)))):
            entrance = _entrance(quest, number)
            return _provided(choice.quest, entrance) if is_given else choice.quest, entrance
    cause = "from that start it cannot be met, or is met at once; pick another goal or start"
    raise BadInput("goal", cause)


def _provided(quest: Quest, entrance: Mask) -> Quest:
    """With what it cannot be won without, for a party that lacks it (HQ-END-7)."""
    if not (items := equipment.needed(quest, entrance)):
        return quest
    gifts = tuple(
        Step(
            if_=(Condition(party_carries=item, is_=0),),
            give=item,
            who="wizard" if ITEMS[item].users == "wizard" else "",
        )
        for item in items
    )
    return replace(
        quest,
        needs=tuple(item for item in quest.needs if item not in items),
        triggers=(Trigger(when="start", then=gifts), *quest.triggers),
    )
