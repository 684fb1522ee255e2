"""Which level is on show, and the tabs for the others."""

from undercroft.core.screen.message import say
from undercroft.core.screen.scene import Page, Viewer
from undercroft.games.advanced.dungeon.tiles import level_of
from undercroft.games.advanced.rules import models, phases
from undercroft.games.advanced.state import Known, Model


def in_focus(known: Known) -> Model | None:
    """Whom the camera follows."""
    placed = known.monsters if known.is_placing else []
    active = known.model(known.active)
    found = [*filter(None, [active]), *phases.to_play(known), *placed, models.leader(known)]
    return next((model for model in (*found, *known.party) if model.at), None)


def shown(known: Known, viewer: Viewer) -> int:
    if viewer.page in map(str, range(len(known.dungeon.levels))):
        return int(viewer.page)
    return level_of(model.at) if (model := in_focus(known)) else known.level


def pages(known: Known, level: int) -> tuple[Page, ...]:
    """A room below a grate has a tab only while somebody is in it."""
    occupied = {level_of(model.at) for model in known.party if model.at}
    return tuple(
        Page(
            str(n),
            say("Below the grate") if each.below_grate else say("Level {depth}", depth=each.depth),
            n == level,
        )
        for n, each in enumerate(known.dungeon.levels)
        if not each.below_grate or n in occupied or n == level
    )
