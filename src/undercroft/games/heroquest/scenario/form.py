"""What the players settle before a quest, without seeing its map."""

from collections.abc import Mapping

from msgspec.structs import replace

from undercroft.core.problems import BadInput
from undercroft.core.ruleset import Field, listed_names
from undercroft.games.heroquest.board import GRID, room_at
from undercroft.games.heroquest.catalogue import HEROES, MONSTERS
from undercroft.games.heroquest.scenario import layout, muster
from undercroft.games.heroquest.scenario.dungeon import vicinity
from undercroft.games.heroquest.scenario.schema import Goal, Monster, Quest
from undercroft.games.heroquest.scenario.survey import Survey, mask, union
from undercroft.space.grid import Mask, first_in

OVERLORD = "Overlord"  # the mightiest monster's name, if it has none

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
    found = []
    if not quest.goals:
        choices = _goal_choices(quest)
        found.append(Field("goal", "Goal", "This quest sets none of its own.", choices))
    if len(starts := layout.starts(quest)) > 1:
        names = {str(n): start.name or f"Entrance {n}" for n, start in enumerate(starts, 1)}
        found.append(Field("start", "Start", choices=names))
    return [*found, _SPELLS, _PLAYERS]


def _goal_choices(quest: Quest) -> dict[str, str]:
    survey = Survey(quest)
    reach = union(survey.reach(mask(*start.squares)) for start in layout.starts(quest))
    choices = {"explore": "Explore every room that can be reached, then leave"}
    if _mightiest(quest, reach):
        choices["slay"] = "Slay the mightiest monster, then leave"
        choices["clear"] = "Slay every monster, then leave"
    if any(_is_one_way(quest, mask(*start.squares)) for start in layout.starts(quest)):
        choices["escape"] = "Find the way out"
    for letter in sorted({note.letter for note in quest.notes}):
        if _marked(quest, letter, reach):
            choices[f"reach-{letter.lower()}"] = f"Reach the place of note {letter}, then leave"
    return choices


def _is_one_way(quest: Quest, entrance: Mask) -> bool:
    return bool(quest.exit) and not mask(*quest.exit) & entrance


def players(answers: Mapping[str, str]) -> list[str]:
    return listed_names(answers, "players", len(HEROES))


def settled(quest: Quest, answers: Mapping[str, str]) -> tuple[Quest, Mask]:
    """The quest with a goal, and the squares of its start."""
    entrance = mask(*layout.starts(quest)[int(answers.get("start", "1")) - 1].squares)
    if quest.goals:
        return quest, entrance
    choice, reach = answers.get("goal", "explore"), Survey(quest).reach(entrance)
    if choice == "explore":
        goal = Goal(kind="explore")
    elif choice == "escape" and _is_one_way(quest, entrance):
        goal = Goal(kind="escape")
    elif choice == "clear":
        goal = Goal(kind="clear")
    elif choice == "slay" and (monster := _mightiest(quest, reach)):
        is_unique = monster.name and [m.name for m in quest.monsters].count(monster.name) == 1
        chief = monster if is_unique else replace(monster, name=OVERLORD)
        quest = replace(quest, monsters=tuple(chief if m is monster else m for m in quest.monsters))
        text = f"Slay {chief.name}, the mightiest monster here"
        goal = Goal(kind="slay", target=chief.name, text=text)
    elif marked := _marked(quest, choice.removeprefix("reach-"), reach):
        goal = marked
    else:
        raise BadInput("goal", "it cannot be met from that start; pick another goal or start")
    return replace(quest, goals=(goal,)), entrance


def _mightiest(quest: Quest, reach: Mask) -> Monster | None:
    spelt_out = {monster.at: monster for monster in muster.bred(quest).monsters}

    def might(monster: Monster) -> tuple[int, int]:
        monster = spelt_out[monster.at]
        usual = MONSTERS[monster.kind]
        dice = (monster.attack or usual.attack) + (monster.defend or usual.defend)
        return (monster.body or usual.body) * dice, len(monster.spells)

    return max((m for m in quest.monsters if mask(m.at) & reach), key=might, default=None)


def _marked(quest: Quest, letter: str, reach: Mask) -> Goal | None:
    for note in quest.notes:
        if letter and note.letter.lower() == letter.lower() and note.at:
            if not (near := vicinity(note.at) & reach):
                continue
            text = f"Reach the place of note {note.letter}"
            if room_at(GRID.square(*note.at)):
                return Goal(kind="reach", area=note.at, text=text)
            return Goal(kind="reach", at=GRID.xy(first_in(mask(note.at) & near or near)), text=text)
    return None
