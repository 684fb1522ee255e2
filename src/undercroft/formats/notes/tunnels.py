"""Ways from place to place that a note tells of, and what befalls those who take them."""

from collections.abc import Sequence

from msgspec.structs import replace

from undercroft.formats import links
from undercroft.formats.notes import happenings as h
from undercroft.formats.notes import outcomes
from undercroft.formats.notes.episodes import Says
from undercroft.formats.notes.meanings import Meaning, Unplayable
from undercroft.formats.notes.spots import Spot, steps
from undercroft.games.heroquest.scenario.schema import Patch
from undercroft.games.heroquest.vocabulary.floor_abilities import TerrainAbility

_NEAR = 2  # steps from its letter, in a corridor


def _drawn(spot: Spot) -> list[Patch]:
    quest = spot.site.quest
    leading = {each.id for each in quest.terrain_kinds if each.leads}
    return [
        patch
        for patch in quest.terrain
        if patch.kind in leading
        and any(spot.holds(at) if spot.room else steps(at, spot.at) <= _NEAR for at in patch.at)
    ]


def link(letters: Sequence[str], spot: Spot) -> None:
    """Sees that the map has the way, or else lays one between the letters."""
    letter = next(filter(None, letters), spot.letter)
    ends = [each for each in spot.lettered(letter) if each is not spot]
    if drawn := _drawn(spot):
        is_elsewhere = letter != spot.letter and ends
        if is_elsewhere and not any(patch in _drawn(end) for end in ends for patch in drawn):
            raise Unplayable
        return
    if len(ends) != 1 or len(spot.marks) + len(ends[0].marks) != 2 or _drawn(ends[0]):
        raise Unplayable
    ways = links.usable(spot.site.survey, links.both_ways(spot.at, ends[0].at))
    if len(ways) != 2:
        raise Unplayable
    spot.site.quest = links.place(spot.site.quest, ways)
    for kind in spot.site.quest.terrain_kinds:
        spot.site.define("terrain_kinds", kind)


def endanger(given: Sequence[Meaning], spot: Spot) -> None:
    """As the abilities of a kind of its own. The note at its other end may say the same."""
    effects = outcomes.carried_out([each for each in given if not isinstance(each, Says)], spot)
    if len(drawn := _drawn(spot)) != 1 or not effects:
        raise Unplayable
    quest, (patch,) = spot.site.quest, drawn
    kind = next(each for each in quest.terrain_kinds if each.id == patch.kind)
    if not kind.abilities:
        id_, abilities = f"{kind.id}-{spot.letter.lower()}", (TerrainAbility(effects=effects),)
        terrain = tuple(replace(it, kind=id_) if it is patch else it for it in quest.terrain)
        spot.site.quest = replace(quest, terrain=terrain)
        spot.site.define("terrain_kinds", replace(kind, id=id_, abilities=abilities))
    elif kind.abilities[0].effects != effects:
        raise Unplayable


def is_a_crossing(event: Meaning, given: Sequence[Meaning]) -> bool:
    """Whoever steps here comes out at the other end."""
    is_step = isinstance(event, h.Comes) and event.when == "step"
    return is_step and bool(given) and isinstance(given[0], h.Sent) and not given[0].to
