"""What the players settle before a battle."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

import msgspec

from undercroft.core.engine.game import Setup
from undercroft.core.engine.table import Seat
from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import unknown
from undercroft.core.ruleset import Field
from undercroft.core.screen.message import Text, say, sentences, written
from undercroft.games.warcry.catalogue import Catalogue, catalogue_of
from undercroft.games.warcry.entries import Twist, Victory
from undercroft.games.warcry.scenario.schema import NO_CARD, Scenario
from undercroft.games.warcry.state import BLUE, RED, SEATS
from undercroft.games.warcry.warband import checker, fielding, reader
from undercroft.games.warcry.warband.schema import Warband

_DRAWN: dict[str, Text] = {"drawn": say("Drawn at random")}
_WARBANDS = {RED: say("Red warband"), BLUE: say("Blue warband")}
_PLACING = Field(
    "placing",
    say("Setting up"),
    say("Battle groups, terrain features, where fighters start, and objectives."),
    {"referee": say("The referee sets up"), "players": say("The players set up")},
)
_DEPLOYMENTS = {
    **dict.fromkeys((1, 2, 4), say("Card {number}: four corners")),
    **dict.fromkeys((3, 5), say("Card {number}: both ends and the north corners")),
    6: say("Card {number}: both ends and the south corners"),
}


def _cards(cards: Iterable[Victory | Twist]) -> dict[str, Text]:
    gisted = say("{card}: {gist}")
    return _DRAWN | {
        each.id: gisted.given(card=each.noun(), gist=written(each.gist))
        if each.gist
        else each.noun()
        for each in cards
    }


def fields(scenario: Scenario) -> list[Field]:
    content = catalogue_of(scenario)
    names = {id_: written(each.name) for id_, each in content.warbands.items()}
    names = {scenario.warband: names[scenario.warband]} | names if scenario.warband else names
    found = [Field(seat, _WARBANDS[seat], choices=names, force_of=seat) for seat in SEATS]
    if not scenario.deployment:
        cards = {str(n): _DEPLOYMENTS[n].given(number=n) for n in sorted(_DEPLOYMENTS)}
        found.append(Field("deployment", say("Deployment"), choices=_DRAWN | cards))
    if not scenario.victory:
        found.append(Field("victory", say("Victory"), choices=_cards(content.victories.values())))
    if not scenario.twist and scenario.terrain.dungeon:
        twists = _cards(content.twists.values()) | {NO_CARD: say("None")}
        found.append(Field("twist", say("Twist"), choices=twists))
    return [*found, _PLACING]


def settled(scenario: Scenario, answers: Mapping[str, str]) -> Scenario:
    """With the cards that the players have named."""
    named = {
        name: int(answer) if name == "deployment" else answer
        for name in ("deployment", "victory", "twist")
        if (answer := answers.get(name, "drawn")) != "drawn"
    }
    return msgspec.structs.replace(scenario, **named)


def expect_legal(scenario: Scenario, setup: Setup) -> None:
    """Each warband must be so for this battle."""
    content = catalogue_of(scenario)
    for seat in SEATS:
        if reasons := _barred(content, *_brought(scenario, setup, seat), scenario.terrain.dungeon):
            raise BadInput(_WARBANDS[seat], reasons)


def with_forces(content: Catalogue, scenario: Scenario, setup: Setup) -> Catalogue:
    """The battle's own catalogue."""
    brought = tuple(_brought(scenario, setup, seat) for seat in SEATS)
    return _with_forces(content, brought, scenario.terrain.dungeon, tuple(setup.options))


def _brought(scenario: Scenario, setup: Setup, seat: Seat) -> tuple[str, str]:
    """The text of the seat's own warband; and the faction that it takes if it has none."""
    return setup.forces.get(seat, ""), setup.answers.get(seat) or scenario.warband


def _warband(content: Catalogue, text: str, faction: str) -> Warband:
    if text:
        return reader.read(text)
    if faction and faction not in content.warbands:
        raise BadInput("warband", unknown("warband", faction, content.warbands))
    return content.warbands[faction or next(iter(content.warbands))]


@lru_cache(maxsize=64)
def _barred(content: Catalogue, text: str, faction: str, dungeon: bool) -> Text:
    return sentences(*checker.barred(content, _warband(content, text, faction), dungeon))


@lru_cache(maxsize=64)
def _with_forces(
    content: Catalogue,
    brought: tuple[tuple[str, str], ...],
    dungeon: bool,
    options: tuple[str, ...],
) -> Catalogue:
    warbands = {seat: _warband(content, *each) for seat, each in zip(SEATS, brought, strict=True)}
    return fielding.with_warbands(content, warbands, fielding.common(content, dungeon, options))
