"""A scenario from its TOML. Whether it can be played is for the checker to say."""

from msgspec.structs import replace

from undercroft.core.content.pack import BASE
from undercroft.core.files import reading
from undercroft.core.files.text import slug
from undercroft.games.warcry.scenario.schema import VERSION, Scenario


def read(text: str) -> Scenario:
    scenario = reading.build(reading.versioned(text, VERSION), Scenario)
    features = tuple(replace(each, kind=_id(each.kind)) for each in scenario.terrain.features)
    return replace(
        scenario,
        next=slug(scenario.next),
        warband=_id(scenario.warband),
        victory=_id(scenario.victory or "") or None,
        twist=_id(scenario.twist or "") or None,
        terrain=replace(scenario.terrain, features=features),
    )


def _id(word: str) -> str:
    return slug(word).removeprefix(f"{BASE}:")
