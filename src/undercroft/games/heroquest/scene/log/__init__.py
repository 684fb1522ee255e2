"""Each event as a line of the log."""

from undercroft.core.screen.scene import Line
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.scene.log import (
    exploring,
    fighting,
    floor,
    powers,
    preparing,
    skills,
    story,
    treasure,
)


def line(catalogue: Catalogue, event: ev.AnyEvent) -> Line:
    if isinstance(event, ev.OnTheFloor):
        return floor.line(catalogue, event)
    if isinstance(event, ev.Preparing):
        return preparing.line(catalogue, event)
    if isinstance(event, ev.Exploring):
        return exploring.line(catalogue, event)
    if isinstance(event, ev.Fighting):
        return fighting.line(catalogue, event)
    if isinstance(event, ev.Treasure):
        return treasure.line(catalogue, event)
    if isinstance(event, ev.Skills):
        return skills.line(event)
    if isinstance(event, ev.Powers):
        return powers.line(catalogue, event)
    return story.line(catalogue, event)
