"""The odds page: the very sums of the play screen, as charts."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from undercroft import games
from undercroft.core.engine.odds import Dial
from undercroft.core.files.problems import BadInput
from undercroft.core.screen.message import Text, listed, percent, say, say_count
from undercroft.server.web import page, ruleset_of

ATTACKS_SHOWN = 6


class Bar(NamedTuple):
    label: Text
    length: float  # in hundredths of the chart's width
    percent: Text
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
        return page(
            "odds.html", 400, given=given, fault=listed([error.where, error.message], ": "), **shown
        )
    damage, kills = spread.labelled(), spread.kills(values["health"], ATTACKS_SHOWN)
    within = (
        (say_count("{count} attack", "{count} attacks", n), each) for n, each in enumerate(kills, 1)
    )
    return page(
        "odds.html",
        200,
        given=given,
        fault="",
        mean=spread.mean,
        damage=_bars(damage.items(), max(damage.values())),
        kills=_bars(within, Fraction(1)),
        **shown,
    )


def _number(dial: Dial, text: str) -> int:
    if not (text.strip().isdecimal() and len(text) < 10):
        raise BadInput(
            dial.label,
            say(
                "it must be a whole number, from {least} to {most}",
                least=dial.least,
                most=dial.most,
            ),
        )
    return int(text)


def _bars(chances: Iterable[tuple[Text, Fraction]], full: Fraction) -> list[Bar]:
    return [
        Bar(label, round(float(100 * chance / full), 2), percent(chance), chance)
        for label, chance in chances
    ]
