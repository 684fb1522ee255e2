"""Noting that a trigger is due (AHQ-X-1). `triggers` runs it, where play can safely stop."""

from collections.abc import Callable, Iterator

from undercroft.games.advanced.dungeon.design import Design
from undercroft.games.advanced.dungeon.tiles import level_of
from undercroft.games.advanced.script import Due, Site
from undercroft.games.advanced.state import Known, Model, State
from undercroft.games.advanced.vocabulary.trigger import Trigger, When
from undercroft.space.grid import Square

_WHOLE_SECTION = ("seen", "enter", "search")


def sites(state: State) -> Iterator[tuple[int, Site, Design]]:
    hidden = state.hidden
    for number, site in enumerate(hidden.script.sites if hidden.script else ()):
        yield number, site, hidden.catalogue.designs[site.design]


def _armed(state: State, when: When) -> Iterator[tuple[Due, Trigger, Site, Design]]:
    for place, site, design in sites(state):
        for number, trigger in enumerate(design.triggers):
            if trigger.when == when and (trigger.repeat or number not in site.fired):
                yield Due(place, number), trigger, site, design


def _covers(trigger: Trigger, site: Site, design: Design, square: Square) -> bool:
    """With no square of its own, a trigger is for the design's first section."""
    squares = trigger.at or filter(None, [design.start])
    if trigger.when not in _WHOLE_SECTION:
        return square in map(site.square, squares)
    sections = (each for at in squares for each in design.sections if each.holds(at))
    return any(site.box(section).holds(square) for section in sections)


def at(state: State, when: When, square: Square) -> list[tuple[Due, Trigger]]:
    return [
        (due, trigger)
        for due, trigger, site, design in _armed(state, when)
        if _covers(trigger, site, design, square)
    ]


def may_hold(known: Known, trigger: Trigger, model: Model) -> bool:
    """Short of rolling for it."""
    return all(
        each.passes(known.flags.get(each.flag, 0)) for each in trigger.if_ if each.flag
    ) and model.holds([each for each in trigger.if_ if not each.flag and not each.is_rolled])


def note(state: State, when: When, square: Square, model: Model | None = None) -> bool:
    """Whether any is due."""
    found = [
        Due(due.site, due.number, model.id if model else "")
        for due, trigger in at(state, when, square)
        if not model or may_hold(state.known, trigger, model)
    ]
    if state.hidden.script:
        state.hidden.script.due += found
    return bool(found)


def _on_stepping(state: State, model: Model, last: Square, square: Square) -> Iterator[Due]:
    known = state.known
    tile = known.dungeon.section(square)
    if not tile.is_designed:
        return
    entering = [] if tile.box.holds(last) else at(state, "enter", square)
    for due, trigger in (*entering, *at(state, "step", square)):
        if may_hold(known, trigger, model):
            yield Due(due.site, due.number, model.id)
    for place, site, design in sites(state):
        for number, trap in enumerate(design.traps):
            if number not in site.sprung and site.square(trap.at) == square:
                yield Due(place, number, model.id, is_trap=True)


def halts(state: State, model: Model, last: Square, square: Square) -> bool:
    """Whether a walk stops here, since something is about to happen."""
    return any(_on_stepping(state, model, last, square))


def stepped(state: State, model: Model, last: Square) -> None:
    assert state.hidden.script
    state.hidden.script.due += _on_stepping(state, model, last, model.at)


def everywhere(state: State, when: When) -> None:
    """The scenario's own, and those of the designs that are laid; a turn's, on this level only."""
    script = state.hidden.script
    assert script
    for number, trigger in enumerate(state.hidden.scenario.triggers):
        if trigger.when == when and (trigger.repeat or number not in script.fired):
            script.due.append(Due(None, number))
    for due, _, site, _ in _armed(state, when):
        if when != "turn" or level_of(site.origin) == state.known.level:
            script.due.append(due)


def deaths(state: State, is_gone: Callable[[str], bool]) -> None:
    """With no squares, a trigger waits for all of the design's monsters."""
    script = state.hidden.script
    assert script
    for due, trigger, site, design in _armed(state, "death"):
        those = [
            n for n, each in enumerate(design.monsters) if each.at in (trigger.at or [each.at])
        ]
        if due not in script.buried and all(
            n in site.monsters and is_gone(site.monsters[n]) for n in those
        ):
            script.buried.append(due)
            script.due.append(due)
