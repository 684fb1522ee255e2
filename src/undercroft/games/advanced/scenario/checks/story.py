"""That a scenario's designs can be laid and walked, and its goals met (AHQ-X-1, AHQ-X-2)."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from undercroft.core.content import references
from undercroft.core.content.conditions import Condition
from undercroft.core.files.problems import Problem
from undercroft.core.files.reading import entry, inside
from undercroft.core.files.text import quoted, unknown
from undercroft.games.advanced.catalogue import Catalogue
from undercroft.games.advanced.dungeon.design import Design
from undercroft.games.advanced.lists import TREASURES
from undercroft.games.advanced.scenario.checks import drawing, reachability
from undercroft.games.advanced.scenario.checks.drawing import Flaw
from undercroft.games.advanced.scenario.checks.reachability import Reach
from undercroft.games.advanced.scenario.goal import KEYS, Goal
from undercroft.games.advanced.scenario.schema import Scenario, catalogue_of, goals_of, own_designs
from undercroft.games.advanced.vocabulary.story import Bring, Unseal
from undercroft.games.advanced.vocabulary.trigger import OF_SCENARIOS

_ONE = {"statuses": "status"}
_KEYS = ("monster", "captive", "place", "flag", "way", "turns")


def _problem(number: int, flaw: Flaw, is_error: bool = True) -> Problem:
    at = ((flaw.at[0] + 0.5, flaw.at[1] + 0.5),) if flaw.at else ()
    where = inside(entry("designs", number), flaw.where)
    return Problem("error" if is_error else "warning", where, flaw.cause, at, number + 2)


def names(scenario: Scenario) -> Iterator[Problem]:
    catalogue, found = catalogue_of(scenario), []
    packs = Catalogue.of(catalogue.packs).designs

    def look_up(id_: str, sections: tuple[str, ...], where: str) -> str:
        known = [each for section in sections for each in getattr(catalogue, section)]
        if id_ not in known and id_ not in TREASURES:
            what = _ONE.get(sections[0], sections[0].removesuffix("s"))
            found.append(Problem("error", where, unknown(what, id_, known)))
        return id_

    references.renamed(replace(scenario, monsters={}, sources=()), look_up)
    yield from found
    for number, design in enumerate(scenario.designs):
        if design.like and design.like not in packs:
            yield _problem(number, Flaw("like", unknown("design", design.like, packs)))
        for key in (key for key in ("id", "replaces", "always") if getattr(design, key)):
            yield _problem(number, Flaw(key, "that key is only for a pack's design"))


def parts(scenario: Scenario) -> Iterator[Problem]:
    catalogue = catalogue_of(scenario)
    designs = own_designs(catalogue)
    for number, design in enumerate(designs):
        flaws = (*drawing.flaws(catalogue, design), *_placing(scenario, design, designs[:number]))
        yield from (_problem(number, flaw) for flaw in flaws)
    for number, trigger in enumerate(scenario.triggers):
        causes = list(drawing.of_any_trigger(catalogue, trigger))
        has_squares = trigger.does(Unseal) or any(each.at for each in trigger.verbs(Bring))
        if trigger.when not in OF_SCENARIOS or has_squares:
            causes = ["a trigger that has to do with squares belongs in a design"]
        yield from (Problem("error", entry("triggers", number), cause) for cause in causes)
    goals = goals_of(scenario)
    for number, goal in enumerate(goals):
        where = entry("goals", number) if scenario.goals else "goals"
        found = _of_goal(scenario, catalogue, goal, goals[:number])
        yield from (Problem("error", where, cause) for cause in found)


def _placing(scenario: Scenario, design: Design, earlier: list[Design]) -> Iterator[Flaw]:
    if design.level > scenario.levels:
        yield Flaw("level", f"the dungeon ends at level {scenario.levels}")
        return
    alongside = {other.comes for other in earlier if other.level == design.level}
    if alongside and "level" in (*alongside, design.comes):
        yield Flaw(
            "level", f"level {design.level} cannot be designed whole and hold another design"
        )
    elif design.comes == "quest-room" and design.comes in alongside:
        yield Flaw("level", f"level {design.level} has a designed quest room already")
    stairs = [n for n, each in enumerate(design.features) if each.kind == "stairs-down"]
    if design.level < scenario.levels and design.comes != "room" and not stairs:
        yield Flaw("features", f"it needs stairs down, since there are {scenario.levels} levels")
    for number in stairs if design.level == scenario.levels else ():
        cause = "no stairs lead down from the last level"
        yield Flaw(entry("features", number), cause, design.features[number].at)
    is_fetched = any(goal.kind == "fetch" for goal in goals_of(scenario))
    for number, piece in enumerate(design.features):
        if piece.prize and not is_fetched:
            cause = "it holds the quest treasure, but no goal is to fetch that"
            yield Flaw(entry("features", number), cause, piece.at)


def _of_goal(
    scenario: Scenario, catalogue: Catalogue, goal: Goal, earlier: tuple[Goal, ...]
) -> Iterator[str]:
    usual, designs = Goal(kind=goal.kind), own_designs(catalogue)
    for key in _KEYS:
        if key not in KEYS[goal.kind] and getattr(goal, key) != getattr(usual, key):
            yield f"a goal to {goal.kind} takes no {key}"
    if goal.kind in ("slay", "rescue", "flag") and not goal.subject:
        yield f"it needs a {KEYS[goal.kind][0]}"
        return
    alike = [each.subject.casefold() for each in earlier if each.kind == goal.kind]
    if goal.subject.casefold() in alike or (alike and goal.kind == "escape"):
        yield "this goal is given twice"
    drawn = list(goal.drawn(designs))
    if goal.kind == "slay" and "thief" in catalogue.monsters[goal.monster].traits:
        yield "a thief vanishes after one turn, so it cannot be the one to slay"
    elif goal.kind == "rescue" and catalogue.hazards[goal.captive].works != "captive":
        yield f"{quoted(goal.captive)} is no captive"
    elif goal.kind == "flag" and not goal.text:
        yield "it needs a text, which tells the players what to do"
    elif goal.kind == "fetch" and drawn[1:]:
        yield f"{len(drawn)} chests hold the quest treasure; only one may"
    elif goal.kind == "reach" and goal.place and not drawn:
        places = [d.name_of(n) for d in designs for n in range(len(d.sections))]
        yield unknown("room", goal.place, filter(None, places))
    elif goal.subject == "back" and goal.kind == "escape":
        if len(scenario.goals) == 1:
            yield "with nothing else to do, the party would win by turning round at the door"
    elif not drawn and goal.kind != "flag":
        last = [d for d in designs if d.level == scenario.levels and d.comes != "room"]
        if last:
            yield f"{_LACKING[goal.kind]}, since the last level has no rolled quest room to hold it"


_LACKING = {
    "fetch": "draw a chest that holds the quest treasure",
    "slay": "draw that monster in a design",
    "rescue": "draw that captive in a design",
    "reach": "name the room to reach",
    "escape": "draw a way out",
}


def ways(scenario: Scenario) -> Iterator[Problem]:
    catalogue = catalogue_of(scenario)
    designs = own_designs(catalogue)
    if not (designs or scenario.triggers or scenario.goals):
        return
    reach = Reach(catalogue, designs, scenario.triggers, scenario.remembers)
    reach.grow(is_done=False)
    unmet = list(_unmet(scenario, reach))
    reach.grow(is_done=True)
    lost = [
        _problem(number, flaw)
        for number, walk in enumerate(reach.walks)
        for flaw in reachability.cut_off(walk)
    ]
    yield from lost or unmet or _idle(scenario, catalogue, reach)


def _unmet(scenario: Scenario, reach: Reach) -> Iterator[Problem]:
    """By what can be reached before the goals are met."""
    late = "it lies behind a door that opens only when all the goals are met"
    for number, goal in enumerate(goals_of(scenario)):
        where = entry("goals", number) if scenario.goals else "goals"
        if goal.kind == "flag" and not reach.may_pass(Condition(flag=goal.flag)):
            yield Problem("error", where, f"nothing that can happen sets {quoted(goal.flag)}")
        for walk in reach.walks if goal.kind != "escape" else ():
            if any(at and not walk.enters(at) for _, at in goal.drawn([walk.design])):
                yield Problem("error", where, late)
    deepest = max(
        (
            max(
                (design.level for design, _ in goal.drawn(w.design for w in reach.walks)), default=9
            )
            for goal in goals_of(scenario)
            if goal.kind != "escape"
        ),
        default=0,
    )
    for number, walk in enumerate(reach.walks):
        stairs = [each.at for each in walk.design.features if each.kind == "stairs-down"]
        if stairs and walk.design.level < deepest and not any(map(walk.enters, stairs)):
            yield _problem(number, Flaw("features", f"the way down is shut: {late}", stairs[0]))


def _idle(scenario: Scenario, catalogue: Catalogue, reach: Reach) -> Iterator[Problem]:
    never = "it can never fire: nothing that can happen meets its conditions"
    for number in sorted({*range(len(scenario.triggers))} - reach.fired):
        yield Problem("warning", entry("triggers", number), never)
    for place, walk in enumerate(reach.walks):
        design, flaws = walk.design, []
        for number in range(len(design.triggers)):
            if number not in walk.fired:
                flaws.append(Flaw(entry("triggers", number), never))
        uses = Counter(at for each in design.triggers if each.when == "use" for at in each.at)
        for number, piece in enumerate(design.features):
            if drawing.works(catalogue, piece) == "device" and not uses[piece.at]:
                cause = 'it does nothing: give it a trigger with when = "use"'
                flaws.append(Flaw(entry("features", number), cause, piece.at))
        for number, door in enumerate(design.doors):
            sides = [at for at in (door.at, door.far[0]) if at in walk.squares]
            if not any(walk.passes(door, at) for at in sides):
                cause = (
                    "no trigger unseals it"
                    if door.kind == "sealed"
                    else "it is never found, since a wall that has another door is not searched"
                )
                flaws.append(Flaw(entry("doors", number), cause, door.at))
        yield from (_problem(place, flaw, is_error=False) for flaw in flaws)
