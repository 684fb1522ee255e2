"""What a party must do to win, and how far it has got (AHQ-X-2).

`Known.goals` is empty in a quest with no goals, designs or triggers of its own.
"""

from collections import Counter
from collections.abc import Iterable, Iterator

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Table
from undercroft.core.screen.message import say
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.dungeon.design import Design
from undercroft.games.advanced.dungeon.tiles import Feature, Level
from undercroft.games.advanced.rules import gear
from undercroft.games.advanced.scenario.goal import Goal, GoalKind
from undercroft.games.advanced.script import Task
from undercroft.games.advanced.state import Known, Model

RULE = "AHQ-X-2"


def task_of(goal: Goal, designs: Iterable[Design], deepest: int) -> Task:
    depths = sorted(design.level for design, _ in goal.drawn(designs)) or [deepest]
    depths = depths if goal.kind in ("slay", "rescue") else depths[-1:]
    return Task(
        kind=goal.kind,
        subject=goal.subject,
        text=goal.text,
        total=len(depths),
        depths=depths,
        turns=goal.turns,
    )


def of_kind(known: Known, kind: GoalKind) -> list[Task]:
    return [task for task in known.goals if task.kind == kind]


def enlist(known: Known, kind: GoalKind, subject: str, model: Model, depth: int) -> None:
    """A quarry that is met, or a captive who is freed, if a goal asks for it."""
    for task in of_kind(known, kind):
        if task.subject == subject and task.depths:
            task.met[model.id], model.wanted = depth, True


def _left(known: Known, task: Task) -> list[int]:
    """The levels of what is not yet in hand."""
    if task.kind == "escape" or (task.kind == "fetch" and gear.has_prize(known)):
        return []
    with_us = task.met.values() if task.kind == "rescue" else ()
    return list((Counter(task.depths) - Counter(with_us)).elements())


def is_in_hand(known: Known, task: Task) -> bool:
    return not task.depths or (task.kind != "escape" and not _left(known, task))


def is_leaving(known: Known) -> bool:
    """Whether only the way out is left to do."""
    if not known.goals:
        return gear.has_prize(known)
    return not any(_left(known, task) for task in known.goals)


def onward(known: Known) -> Task | None:
    """An escape with no way back."""
    return next((t for t in known.goals if t.kind == "escape" and t.subject == "onward"), None)


def is_hurried(known: Known) -> bool:
    return any(task.until for task in known.goals)


def heading(known: Known) -> int:
    """The level where the next thing is to be done; 0 for the town."""
    if not known.goals:
        return 0 if gear.has_prize(known) else known.depth
    left = [depth for task in known.goals for depth in _left(known, task)]
    escape = onward(known)
    return min(left or (escape and escape.depths) or [0])


def depth_beyond(known: Known, stairs: Feature) -> int:
    """Where they lead; 0 for the town."""
    depth = known.dungeon.level(stairs.at).depth
    return 0 if stairs.leads_out else depth + (1 if stairs.kind == "stairs-down" else -1)


def stairs_refusal(known: Known, stairs: Feature) -> Refusal | None:
    if not onward(known) or depth_beyond(known, stairs):
        return None
    if not stairs.leads_out:
        return Refusal(RULE, say("There is no way back. The party must find the way out."))
    return None if is_leaving(known) else Refusal(RULE, say("Not until all else is done."))


def flights(known: Known, level: Level, kind: str) -> list[Feature]:
    """Those that the party may take. When it is time to escape, the way out alone if it is here."""
    found = [each for n in level.stairs if (each := known.dungeon.features[n]).kind == kind]
    if not known.goals or not onward(known):
        return found
    found = [each for each in found if not stairs_refusal(known, each)]
    return [each for each in found if each.leads_out] or found


def present(known: Known) -> Iterator[Model]:
    """Every monster that has been met and is still about."""
    yield from known.monsters
    for band in (*known.met, *known.lairs):
        yield from band.monsters


def sought(known: Known) -> list[int]:
    """The sections that have been seen, and that a goal still calls the party to."""
    lairs = [band.section for band in known.lairs if any(m.wanted for m in band.monsters)]
    places = [number for task in known.goals if task.depths for number in task.sections]
    return [number for number in (*lairs, *places) if number is not None]


def _achieve(table: Table, task: Task, depth: int) -> None:
    task.depths.remove(depth)
    if not task.depths and task.kind != "escape":
        table.tell(RULE, ev.GoalMet(task.kind, task.subject, task.text))


def grant(known: Known, task: Task, table: Table) -> None:
    """On the host's word. Whoever it was about is from now on like any other."""
    for model in (*known.party, *present(known)):
        model.wanted &= model.id not in task.met
    task.met.clear()
    if task.kind == "flag":
        known.flags[task.subject] = 1
    for depth in list(task.depths):
        _achieve(table, task, depth)


def review(known: Known, table: Table) -> None:
    """After each step of play in the dungeon."""
    for task in known.goals:
        if not task.depths:
            continue
        if task.kind == "slay" and task.met:
            living = [monster.id for monster in present(known)]
            for slain in [name for name in task.met if name not in living]:
                _achieve(table, task, task.met.pop(slain))
        elif (task.kind == "flag" and known.flags.get(task.subject, 0) > 0) or (
            task.sections and _is_reached(known, task)
        ):
            _achieve(table, task, task.depths[0])
    for task in of_kind(known, "escape"):
        if task.turns and not task.until and is_leaving(known):
            task.until = known.turn + task.turns
            table.tell(RULE, ev.CountBegan(task.turns))


def _is_reached(known: Known, task: Task) -> bool:
    boxes = [known.dungeon.tiles[number].box for number in task.sections]
    heroes = [model for model in known.able if model.role == "hero" and not model.is_thrall]
    return any(box.holds(hero.at) for box in boxes for hero in heroes)


def failure(known: Known) -> str:
    """Why the quest can no longer be won, as an outcome's reason; blank if it can."""
    for task in known.goals:
        if task.kind == "rescue" and not all(map(known.model, task.met)):
            return "bereft"
        if task.until and known.turn > task.until:
            return "late"
    return ""


def come_home(known: Known, table: Table, has_prize: bool, is_told: bool) -> None:
    """What is brought out counts from now on, whatever is left to do."""
    for task in known.goals:
        if task.kind == "fetch" and has_prize and is_told:
            _achieve(table, task, task.depths[0])
        elif task.kind == "fetch" and has_prize:
            task.depths = []
        for name in list(task.met) if task.kind == "rescue" else ():
            if captive := known.model(name):
                captive.wanted = False
                _achieve(table, task, task.met.pop(name))
    if all(not task.depths or task.kind == "escape" for task in known.goals):
        for task in of_kind(known, "escape"):
            task.depths = []


def are_met(known: Known) -> bool:
    return not any(task.depths for task in known.goals)
