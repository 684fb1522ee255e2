"""The odds page: the very sums of the play screen, as charts."""

from fractions import Fraction
from typing import NamedTuple

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from undercroft import games
from undercroft.core.engine.odds import Dial
from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import amount
from undercroft.core.screen.english import percent
from undercroft.server.web import page, ruleset_of

ATTACKS_SHOWN = 6


class Bar(NamedTuple):
    label: str
    length: float  # in hundredths of the chart's width
    percent: str
    exact: Fraction


def routes() -> list[Route]:
    return [Route("/odds/{ruleset}", _show)]


def _show(request: Request) -> Response:
    ruleset = ruleset_of(request)
    if not (odds := ruleset.odds):
        raise HTTPException(404)
    given = {dial.name: request.query_params.get(dial.name, str(dial.usual)) for dial in odds.dials}
    shown = {"ruleset": ruleset, "rulesets": map(games.ruleset, games.GAMES)}
    try:
        values = {dial.name: _number(dial, given[dial.name]) for dial in odds.dials}
        spread = odds.spread(values)
    except BadInput as error:
        return page("odds.html", 400, given=given, fault=str(error), **shown)
    damage, kills = spread.labelled(), spread.kills(values["health"], ATTACKS_SHOWN)
    return page(
        "odds.html",
        200,
        given=given,
        fault="",
        mean=spread.mean,
        damage=_bars(damage, max(damage.values())),
        kills=_bars({amount(n, "attack"): each for n, each in enumerate(kills, 1)}, Fraction(1)),
        **shown,
    )


def _number(dial: Dial, text: str) -> int:
    if not (text.strip().isdecimal() and len(text) < 10):
        raise BadInput(dial.label, f"it must be a whole number, from {dial.least} to {dial.most}")
    return int(text)


def _bars(chances: dict[str, Fraction], full: Fraction) -> list[Bar]:
    return [
        Bar(label, round(float(100 * chance / full), 2), percent(chance), chance)
        for label, chance in chances.items()
    ]
