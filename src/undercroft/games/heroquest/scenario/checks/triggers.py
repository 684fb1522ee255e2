"""Every trigger must say one thing, and say it of something that is there."""

from collections.abc import Iterable, Iterator

from undercroft.core.files.problems import Problem
from undercroft.core.files.reading import inside
from undercroft.core.files.text import quoted
from undercroft.games.heroquest.scenario import layout, script
from undercroft.games.heroquest.scenario.checks.problems import error, numbered, warning
from undercroft.games.heroquest.scenario.schema import Condition, Quest, Step, Trigger
from undercroft.games.heroquest.scenario.survey import Survey, is_whole, mask

_BLANK = Step()


def check(quest: Quest) -> Iterator[Problem]:
    survey = Survey(quest)
    for where, trigger in numbered("triggers", quest.triggers):
        yield from _trigger(where, trigger)
        for place, part in script.parts(where, trigger):
            if isinstance(part, Condition):
                yield from _condition(place, part)
            elif isinstance(part, Step):
                yield from _step(place, part, trigger)
                yield from _things_meant(place, part, survey)
    yield from _loops(quest.triggers)


def _trigger(where: str, trigger: Trigger) -> Iterator[Problem]:
    when = f'when = "{trigger.when}"'
    if trigger.when in script.NEED_SQUARES and not trigger.at:
        yield error(where, f"{when} needs a square: add at = [x, y]")
    if trigger.when in script.TAKE_NO_SQUARES and trigger.at:
        yield error(inside(where, "at"), f"{when} takes no square")
    for key, whens in script.TAKE.items():
        if getattr(trigger, key) and trigger.when not in whens:
            yield error(inside(where, key), f"{when} takes no {key}")
    if trigger.instead and trigger.if_:
        yield error(inside(where, "if"), "with instead, put the if on its steps")
    if not trigger.then:
        yield warning(where, "A trigger does nothing.")


def _condition(where: str, condition: Condition) -> Iterator[Problem]:
    subjects = [key for key in script.SUBJECTS if getattr(condition, key)]
    if len(subjects) != 1:
        found = f"it has {' and '.join(subjects)}" if subjects else "it has none"
        yield error(where, f"a condition needs one of {', '.join(script.SUBJECTS)}; {found}")


def _step(where: str, step: Step, trigger: Trigger) -> Iterator[Problem]:
    verbs = script.verbs(step)
    if verbs[1:]:
        yield error(where, f"a step does one thing, and this has {' and '.join(verbs)}; split it")
        return
    allowed = {"if_", "else_", *verbs, *(key for verb in verbs for key in script.VERBS[verb])}
    for key in Step.__struct_fields__:
        if key not in allowed and getattr(step, key) != getattr(_BLANK, key):
            owners = [verb for verb, keys in script.VERBS.items() if key in keys]
            yield error(inside(where, key), f"{key} goes only with {', '.join(owners)}")
    if step.else_ and not step.if_:
        yield error(inside(where, "else"), "else needs an if; a question has yes and no")
    if step.roll and step.to is not None:
        yield error(where, "give either to or roll")
    if step.shut and trigger.when != "open":
        yield error(where, 'shut works only where when = "open"; use lock here')
    if step.menu:
        yield from _labels(inside(where, "options"), [option.label for option in step.options])


def _labels(where: str, labels: list[str]) -> Iterator[Problem]:
    if not labels or not all(label.strip() for label in labels):
        yield error(where, "a menu needs options, each with a label")
    elif twice := [label for label in labels if labels.count(label) > 1]:
        yield error(where, f"two options are both {quoted(twice[0])}")


def _things_meant(where: str, step: Step, survey: Survey) -> Iterator[Problem]:
    for verb in ("open", "lock", "unlock"):
        if (squares := getattr(step, verb)) and not layout.doors_at(survey.quest, squares):
            yield error(inside(where, verb), f"there is no door at {list(squares[0])}")
    comers = (each.at for each in (step.monster, step.ally, step.trap) if each)
    refuge = step.monster.escape if step.monster else None
    for at in filter(None, (step.teleport, refuge, *comers, *step.block)):
        if mask(at) & survey.rock:
            yield error(where, f"{list(at)} is in solid rock", [at])
    if (piece := step.piece) and (not is_whole(piece) or mask(piece.at) & survey.rock):
        yield error(inside(where, "piece"), "it crosses a wall or the edge, or is in solid rock")
    if step.ally and not step.ally.name.strip():
        yield error(inside(where, "ally"), "an ally needs a name")


def _loops(triggers: Iterable[Trigger]) -> Iterator[Problem]:
    """Those that are sure to come about. Play finds any other."""
    throws = {
        where: (mask(*trigger.at), mask(sure[-1]))
        for where, trigger in numbered("triggers", triggers)
        if trigger.when == "step" and trigger.repeat
        if not (trigger.if_ or trigger.last or trigger.name)
        if all(step.say or (step.teleport and not step.who) for step in trigger.then)
        if (sure := [step.teleport for step in trigger.then if step.teleport and not step.if_])
    }
    while dead_ends := [
        where for where, (_, to) in throws.items() if not any(to & at for at, _ in throws.values())
    ]:
        throws = {where: throw for where, throw in throws.items() if where not in dead_ends}
    if throws:
        names = ", ".join(where.removeprefix("triggers ") for where in throws)
        yield error(next(iter(throws)), f"this is a loop: {names} teleport a hero on without end")
