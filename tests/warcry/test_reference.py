"""The rules reference must agree with the referee."""

import re
from fractions import Fraction

from undercroft.games.warcry import odds
from undercroft.games.warcry.battlefield import DEPLOYMENTS
from undercroft.games.warcry.options import OPTIONS
from undercroft.games.warcry.ruleset import RULESET

BASE, TEXT = RULESET.catalogue, RULESET.reference.read_text("utf-8")
LINES = dict(re.findall(r"^- \*\*WC-(\S+)\*\* (.*)$", TEXT, re.MULTILINE))
ROWS = dict(re.findall(r"^\| \*\*WC-(\S+)\*\* \| (.*) \|$", TEXT, re.MULTILINE))


def test_the_options():
    assert re.findall(r"^\| `(\w+)` \|", TEXT, re.MULTILINE) == [each.name for each in OPTIONS]


def test_the_abilities():
    for each in (each for each in BASE.common if not each.option):
        cost = ", when" if each.cost == "reaction" else f" ({each.cost})."
        assert f"* {each.name}{cost}" in LINES[each.rule.removeprefix("WC-")]


def test_the_cards():
    for number, card in enumerate(DEPLOYMENTS, 1):
        sides = [", ".join(f"{g.title()} {tunnel}" for g, tunnel in side.items()) for side in card]
        assert ROWS[f"DEP-{number}"] == " | ".join(sides)
    for kind, cards in (("VIC", BASE.victories), ("TWI", BASE.twists)):
        for number, card in enumerate(cards.values(), 1):
            assert card.rule == f"WC-{kind}-{number}"
            assert f"* {card.name.capitalize()}. " in LINES[f"{kind}-{number}"]


def test_the_examples_of_damage():
    for rule, chances in (
        ("EX-8", odds.impact()),
        ("EX-12", odds.damage(3, 4, 1, 3)),
        ("EX-13", odds.damage(3, 5, 1, 3)),
        ("EX-14", odds.counter(3, 4, *BASE.abilities["counter"].effects)),
    ):
        rolls, listed = re.search(r"out of (\d+): (.*?)\.", LINES[rule]).groups()
        pairs = re.findall(r"(\d+): (\d+)", listed)
        assert {int(dealt): Fraction(int(n), int(rolls)) for dealt, n in pairs} == chances
