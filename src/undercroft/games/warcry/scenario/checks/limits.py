"""How much a scenario may hold, and that its pieces lie on the board."""

from collections.abc import Collection, Iterator

from undercroft.core.files.problems import Problem
from undercroft.core.files.reading import entry
from undercroft.core.files.text import unknown
from undercroft.games.warcry.battlefield import HEIGHT, WIDTH
from undercroft.games.warcry.catalogue import catalogue_of
from undercroft.games.warcry.scenario import library
from undercroft.games.warcry.scenario.schema import NO_CARD, Scenario
from undercroft.games.warcry.warband.checker import lengths, words

MOST = {"walls": 60, "pits": 20, "doors": 24, "bridges": 12, "features": 16}
THINNEST = 0.25


def excess(scenario: Scenario) -> Iterator[Problem]:
    yield from lengths("", **_texts(scenario))
    yield from _counts(scenario)


def _texts(scenario: Scenario) -> dict[str, str]:
    return {"name": scenario.name, "story": scenario.story, "difficulty": scenario.difficulty}


def _counts(scenario: Scenario) -> Iterator[Problem]:
    for key, most in MOST.items():
        if (count := len(getattr(scenario.terrain, key))) > most:
            yield Problem("error", f"terrain, {key}", f"there are {count:,}; the limit is {most}")


def sizes(scenario: Scenario) -> Iterator[Problem]:
    terrain = scenario.terrain
    yield from words("", **_texts(scenario))
    if scenario.next and scenario.next not in library.built_in():
        yield Problem("warning", "next", unknown("map", scenario.next, library.built_in()))
    yield from _strangers(scenario)
    yield from _counts(scenario)
    if terrain.dungeon:
        return
    for key in ("walls", "pits"):
        if getattr(terrain, key):
            yield Problem("error", f"terrain, {key}", f"an open battle has no {key}")
    if scenario.twist not in (None, NO_CARD):
        yield Problem("error", "twist", "an open battle has no twist")


def _strangers(scenario: Scenario) -> Iterator[Problem]:
    content = catalogue_of(scenario)
    named: list[tuple[str, str, str | None, Collection[str]]] = [
        ("warband", "warband", scenario.warband, content.factions),
        ("victory", "card", scenario.victory, content.victories),
        ("twist", "card", scenario.twist, [*content.twists, NO_CARD]),
    ]
    for n, each in enumerate(scenario.terrain.features[: MOST["features"]]):
        named.append(
            (f"{entry('terrain, features', n)}, kind", "feature", each.kind, content.features)
        )
    for where, what, id_, ids in named:
        if (id_ or what == "feature") and id_ not in ids:
            yield Problem("error", where, unknown(what, id_ or "", ids))


def areas(scenario: Scenario) -> Iterator[Problem]:
    for key in MOST:
        for n, piece in enumerate(getattr(scenario.terrain, key)):
            west, south, east, north = getattr(piece, "area", piece)
            if not (east - west >= THINNEST and north - south >= THINNEST):
                fault = f"an area is [west, south, east, north], at least {THINNEST} each way"
            elif not (west >= 0 and south >= 0 and east <= WIDTH and north <= HEIGHT):
                fault = f"it is off the board, which is {WIDTH:g} by {HEIGHT:g}"
            else:
                continue
            yield Problem("error", entry(f"terrain, {key}", n), fault)
