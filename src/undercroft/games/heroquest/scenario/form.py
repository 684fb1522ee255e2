"""What the players settle before a quest, without seeing its map."""

from collections.abc import Mapping
from functools import lru_cache

from msgspec.structs import replace

from undercroft.core.files.problems import BadInput
from undercroft.core.ruleset import Field, listed_names
from undercroft.core.screen.message import Text, listed, say, say_as, written
from undercroft.games.heroquest.card_words import tags_of
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.scenario import goal_choices, layout
from undercroft.games.heroquest.scenario.checks import equipment
from undercroft.games.heroquest.scenario.checks.instant import Opening
from undercroft.games.heroquest.scenario.goal_choices import Choice
from undercroft.games.heroquest.scenario.schema import Quest, Trigger
from undercroft.games.heroquest.vocabulary.ability import If
from undercroft.games.heroquest.vocabulary.conditions import Condition
from undercroft.games.heroquest.vocabulary.quest_figures import Give
from undercroft.space.grid import Mask

_PLAYERS = Field(
    "players",
    say("Players"),
    say(
        "For two or more people at one screen: their names, with commas between, in seating order. "
        "They roll to pick characters, and keep them from quest to quest."
    ),
)
_NEEDED: dict[str, Text] = {
    "given": say("Give it to the party, if no hero has it"),
    "own": say("The party brings its own, or goes without"),
}


def fields(quest: Quest) -> list[Field]:
    found, offers, starts = [], _offers(quest), layout.starts(quest)
    if not quest.goals:
        labels = {name: each.label for goals in offers.values() for name, each in goals.items()}
        found.append(Field("goal", say("Goal"), say("This quest sets none of its own."), labels))
    if len(starts) > 1:
        names = {
            n: written(starts[int(n) - 1].name) or say("Entrance {number}", number=n)
            for n in offers
        }
        found.append(Field("start", say_as("place", "Start"), choices=names))
    if items := _ever_needed(quest):
        about = say(
            "This quest may not be won without {things}, which is not to be found in it.",
            things=listed(quest.catalogue.noun(item, "the") for item in items),
        )
        found.append(Field("needed", say("Needed item"), about, _NEEDED))
    return [*found, _spells(quest.catalogue), _PLAYERS]


def _spells(catalogue: Catalogue) -> Field:
    casters = sorted(
        (h for h in catalogue.heroes.values() if h.groups), key=lambda h: len(h.groups)
    )
    shares = [
        say(
            "{groups} to {hero}",
            groups=listed(catalogue.groups[group].noun() for group in hero.groups),
            hero=hero.noun("the"),
        )
        for hero in casters
    ]
    if casters[1:]:
        shares[-1] = say("the rest to {hero}", hero=casters[-1].noun("the"))
    choices: dict[str, Text] = {
        "suggested": say("As suggested: {shares}", shares=listed(shares, ", ")),
        "draft": say("Pick the groups in turn"),
    }
    if catalogue.needs_a_draft:  # the first is the usual one
        choices = dict(reversed(choices.items()))
    return Field("spells", say("Spells"), choices=choices)


@lru_cache(maxsize=16)
def _offers(quest: Quest) -> dict[str, dict[str, Choice]]:
    """The goals from each start, by its number. One with nothing to do is a last resort."""
    starts = {
        str(n): quest.board.mask(*each.squares) for n, each in enumerate(layout.starts(quest), 1)
    }
    if quest.goals:
        fair = [n for n, start in starts.items() if not Opening(quest, start).is_won]
        return {n: {"": Choice("", quest)} for n in fair or starts}
    offers = {n: goals for n, at in starts.items() if (goals := goal_choices.offered(quest, at))}
    return offers or {n: goal_choices.last_resort(quest, at) for n, at in starts.items()}


def _entrance(quest: Quest, start: str) -> Mask:
    return quest.board.mask(*layout.starts(quest)[int(start) - 1].squares)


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


def players(catalogue: Catalogue, answers: Mapping[str, str]) -> list[str]:
    return listed_names(answers, "players", len(catalogue.heroes))


def settled(quest: Quest, answers: Mapping[str, str]) -> tuple[Quest, Mask, Text]:
    """The quest with a goal, the squares of its start, and any special words for that goal."""
    goal = "" if quest.goals else answers.get("goal", "")
    return _settled(quest, goal, answers.get("start", ""), answers.get("needed") != "own")


@lru_cache(maxsize=16)
def _settled(quest: Quest, goal: str, start: str, is_given: bool) -> tuple[Quest, Mask, Text]:
    for number, goals in _offers(quest).items():
        if start in ("", number) and (choice := goals.get(goal or next(iter(goals)))):
            entrance = _entrance(quest, number)
            played = _provided(choice.quest, entrance) if is_given else choice.quest
            return played, entrance, choice.words
    cause = "from that start it cannot be met, or is met at once; pick another goal or start"
    raise BadInput("goal", cause)


def _provided(quest: Quest, entrance: Mask) -> Quest:
    """With what it cannot be won without, for a party that lacks it (HQ-END-7)."""
    if not (items := equipment.needed(quest, entrance)):
        return quest
    gifts = tuple(
        If(
            if_=(Condition(party_carries=item, is_=0),),
            then=(Give(item=item, on=_taker(quest.catalogue, item)),),
        )
        for item in items
    )
    return replace(
        quest,
        needs=tuple(item for item in quest.needs if item not in items),
        triggers=(Trigger(when="start", effects=gifts), *quest.triggers),
    )


def _taker(catalogue: Catalogue, item: str) -> str:
    """The first hero who may use it, if only some may."""
    tag = catalogue.items[item].only_for
    return next((it.name for it in catalogue.heroes.values() if tag in tags_of(it)), "target")
