"""Every trigger must make sense, and speak of something that is there."""

from collections.abc import Iterator

from undercroft.core.content.effects import Effect
from undercroft.core.content.story import Say
from undercroft.core.files.problems import Problem
from undercroft.core.files.reading import inside
from undercroft.core.files.text import quoted
from undercroft.games.heroquest.scenario import layout, script
from undercroft.games.heroquest.scenario.checks.problems import error, numbered, warning
from undercroft.games.heroquest.scenario.schema import Quest, Trigger
from undercroft.games.heroquest.scenario.survey import Survey, is_whole
from undercroft.games.heroquest.vocabulary.ability import Choose, If
from undercroft.games.heroquest.vocabulary.conditions import Condition
from undercroft.games.heroquest.vocabulary.floor_verbs import Lay, OnTerrain
from undercroft.games.heroquest.vocabulary.quest_figures import Teleport
from undercroft.games.heroquest.vocabulary.quest_map import AddPiece, OnDoors, Remove, Reveal
from undercroft.games.heroquest.vocabulary.quest_trigger import THE_HERO
from undercroft.games.heroquest.vocabulary.verbs import Damage, Heal


def check(quest: Quest) -> Iterator[Problem]:
    """Of one board."""
    survey = Survey(quest)
    for where, trigger in numbered("triggers", quest.triggers):
        yield from (
            error(inside(where, key) if key else where, cause) for key, cause in trigger.faults()
        )
        if trigger.origin.faults:  # its effects are then only a guess at what was meant
            yield from (error(inside(where, key), cause) for key, cause in trigger.origin.faults)
            continue
        if not trigger.effects:
            yield warning(where, "A trigger does nothing.")
        for place, part in script.parts(where, trigger):
            if isinstance(part, Condition) and len(part.subjects) != 1:
                found = f"it has {' and '.join(part.subjects)}" if part.subjects else "it has none"
                yield error(place, f"{part.check()}; {found}")
            elif isinstance(part, Effect):
                yield from of_effect(place, part, trigger)
                yield from _things_meant(place, part, survey)
    yield from _loops(quest)


def of_effect(where: str, effect: Effect, trigger: Trigger) -> Iterator[Problem]:
    if isinstance(effect, If):  # one with nothing to do may be there for its dice
        yield from [] if effect.if_ else [error(inside(where, "if"), "it needs a condition")]
    elif isinstance(effect, Choose):
        yield from _labels(inside(where, "options"), [option.label for option in effect.options])
    elif cause := effect.check(trigger):
        yield error(where, cause)
    elif getattr(effect, "flag", None) == "":
        yield error(inside(where, "flag"), "it needs a flag")


def _labels(where: str, labels: list[str]) -> Iterator[Problem]:
    if not labels or not all(label.strip() for label in labels):
        yield error(where, "a menu needs options, each with a label")
    elif twice := [label for label in labels if labels.count(label) > 1]:
        yield error(where, f"two options are both {quoted(twice[0])}")


def _things_meant(where: str, effect: Effect, survey: Survey) -> Iterator[Problem]:
    if isinstance(effect, OnDoors):
        if effect.at and not layout.doors_at(survey.quest, effect.at):
            yield error(inside(where, "at"), f"there is no door at {list(effect.at[0])}")
    elif isinstance(effect, AddPiece):
        if not is_whole(survey.catalogue, effect) or survey.board.mask(effect.at) & survey.rock:
            yield error(where, "it crosses a wall or the edge, or is in solid rock")
    elif not isinstance(effect, Reveal | Remove | OnTerrain | Lay):
        for at in script.squares_of(effect):
            if survey.board.mask(at) & survey.rock:
                yield error(where, f"{list(at)} is in solid rock", [at])


def _loops(quest: Quest) -> Iterator[Problem]:
    """Those that are sure to come about. Play finds any other."""
    for where, trigger in numbered("triggers", quest.triggers):
        if trigger.when == "wound" and trigger.repeat and not (trigger.if_ or trigger.figure):
            sure = [each for each in trigger.effects if getattr(each, "on", "") in THE_HERO]
            harms = [each.amount for each in script.only(Damage, sure) if not each.save]
            heals = [each.amount for each in script.only(Heal, sure)]
            if 0 < sum(harms) <= sum(heals):
                yield error(where, "this is a loop: it heals and wounds a hero without end")
    throws = {
        where: (quest.board.mask(*trigger.at), quest.board.mask(sure[-1].to))
        for where, trigger in numbered("triggers", quest.triggers)
        if trigger.when == "step" and trigger.repeat
        if not (trigger.if_ or trigger.last or trigger.figure)
        if (sure := [e for e in script.only(Teleport, trigger.effects) if e.on in THE_HERO])
        if sum(not isinstance(each, Say | If) for each in trigger.all_effects) == len(sure)
    }
    while dead_ends := [
        where for where, (_, to) in throws.items() if not any(to & at for at, _ in throws.values())
    ]:
        throws = {where: throw for where, throw in throws.items() if where not in dead_ends}
    if throws:
        names = ", ".join(where.removeprefix("triggers ") for where in throws)
        yield error(next(iter(throws)), f"this is a loop: {names} teleport a hero on without end")
