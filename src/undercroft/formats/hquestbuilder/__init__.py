"""Private: hQuestBuilder's files, which hold several quests, with notes in prose or QuestDown."""

from typing import Any

from msgspec.structs import replace

from undercroft.core.files.problems import BadInput, Problem
from undercroft.formats import quest_text
from undercroft.formats.bestiary import WANDERING
from undercroft.formats.hquestbuilder import bestiary, document, notes, numbers, questdown, ways
from undercroft.formats.hquestbuilder.document import entries, is_one
from undercroft.formats.hquestbuilder.events import EventTranslator
from undercroft.formats.hquestbuilder.layers import Layers
from undercroft.formats.maps import figures, floors
from undercroft.formats.maps.icons import Icon
from undercroft.formats.maps.kinds import without_unused
from undercroft.formats.notes import settle, with_wandering
from undercroft.formats.parsing import effort
from undercroft.formats.prose import without_html
from undercroft.formats.report import Report
from undercroft.games.heroquest.scenario.checks import limits
from undercroft.games.heroquest.scenario.schema import VERSION, Quest

__all__ = ["entries", "is_one", "read", "titled"]

_LONGEST_KIND = 3  # words; more are a text to read in place of the wandering monster


def titled(entry: dict[str, Any], fallback_name: str) -> Quest:
    """With nothing but its name, which even a quest that cannot be read has."""
    try:
        title = without_html(document.text_at(entry, "title"))
    except BadInput:
        title = ""
    return Quest(version=VERSION, game="heroquest", name=quest_text.title(title, fallback_name))


@effort.bounded
def read(entry: dict[str, Any], fallback_name: str) -> tuple[Quest, list[Problem]]:
    """One of a file's `entries`, and what was changed or left out."""
    report = Report()
    sheet, kinds = document.sheet(entry, report), bestiary.Bestiary(report)
    is_scripted = questdown.has_script(sheet.notes)
    layers = Layers(titled(entry, fallback_name), sheet, kinds, report, is_scripted)
    wanderer, wandering = _wandering(sheet.wandering, kinds, report)
    script = EventTranslator(layers, kinds, report).translate(
        questdown.blocks(sheet.notes, report), wandering
    )
    quest = replace(
        layers.quest(kinds),
        story=quest_text.fitted(without_html(sheet.narrative), "narrative", report),
        wandering=wanderer,
        triggers=tuple(script.triggers),
    )
    for problem in limits.sizes(quest):
        raise BadInput(problem.where, problem.message)
    if is_scripted:
        quest = ways.scripted(quest, script, layers.gates, report)
        return _finished(quest, layers.idle, kinds, report)
    given = notes.sort(sheet.notes, layers.marks)
    quest, idle = numbers.place(quest, layers.marks, given, report)
    quest = notes.place(quest, given, layers.marks, report)
    quest = with_wandering(quest, "" if wandering else sheet.wandering)
    quest = ways.unscripted(quest, layers.marks, given, layers.gates, report)
    quest = settle(quest)
    ending = quest_text.fitted(f"{given.ending}\n\n{quest.ending}", "notes", report)
    return _finished(
        replace(quest, ending=ending), [*layers.idle, *layers.arrows, *idle], kinds, report
    )


def _finished(
    quest: Quest, marks: list[Icon], kinds: bestiary.Bestiary, report: Report
) -> tuple[Quest, list[Problem]]:
    quest = figures.settled(floors.marks(quest, marks, report), kinds, report)
    return floors.passable(without_unused(quest), report), report.warnings()


def _wandering(
    text: str, kinds: bestiary.Bestiary, report: Report
) -> tuple[str, list[questdown.Action]]:
    """Its kind, or a script to run in its place."""
    text, where = text.strip(), "wanderingMonster"
    if "[[" in text or len(text.split()) > _LONGEST_KIND:
        return WANDERING, questdown.body(text.removeprefix("{").removesuffix("}"), where, report)
    return kinds.kind(bestiary.name_in(text).rstrip(".!"), where) if text else WANDERING, []
