"""Private: a scenario as pages to print: map, key and notes for the master, and a blank map."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from undercroft.core.ruleset import Ruleset
from undercroft.core.screen.chart import Briefing, FloorPlan, Remark, lettered
from undercroft.core.screen.scene import Prop
from undercroft.draw import paper, svg, symbols
from undercroft.draw.templates import templates

_LETTERED = ("note", "treasure", "trigger")  # the editor's marks, which letters stand in for
_TEMPLATES = templates(__name__)


def write(ruleset: Ruleset, scenario: Any, links: Mapping[str, str] = {}) -> str:
    """A server gives `links`, by their words, to stand above the pages beside a Print button."""
    ruleset = ruleset.for_scenario(scenario)
    scenarios = ruleset.scenarios
    assert scenarios.chart
    chart = scenarios.chart(scenario)
    briefing = scenarios.briefing(scenario) if scenarios.briefing else Briefing()
    notes = lettered(briefing.remarks)
    is_rolled = bool(ruleset.statistics.built)  # so only its designs are drawn, and no blank map
    plans = map(_without_rock, chart.boards) if is_rolled else chart.boards
    boards = [_board(plan, number, notes) for number, plan in enumerate(plans, 1)]
    key = [each for each in chart.key if each.art not in _LETTERED]
    foes = Counter(foe.name for foe in briefing.roster)
    return _TEMPLATES.get_template("sheet.html").render(
        cover=scenarios.cover(scenario),
        game=ruleset.name,
        defs=svg.DEFS + symbols.of(ruleset),
        boards=boards,
        key=[each for each in key if each.label not in foes],
        counts={str(each.label): each.count for each in key if foes[str(each.label)] == 1},
        roster=briefing.roster,
        footnote=briefing.footnote,
        links=links,
        fill=paper.fill,
        goals=briefing.goals,
        general=[remark for remark in briefing.remarks if not remark.at],
        is_rolled=is_rolled,
        has_secrets=any(plan.shapes != plan.blank for plan in chart.boards),
    )


def _without_rock(plan: FloorPlan) -> FloorPlan:
    return FloorPlan(plan.name, tuple(s for s in plan.shapes if s not in plan.blank), plan.blank)


def _board(plan: FloorPlan, number: int, notes: dict[str, Remark]) -> dict[str, Any]:
    own = {letter: remark for letter, remark in notes.items() if remark.board == number}
    shapes = [s for s in plan.shapes if not (isinstance(s, Prop) and s.art in _LETTERED)]
    labels = [(point, letter) for letter, remark in own.items() for point in remark.at]
    return {
        "name": plan.name,
        "map": paper.board(shapes, labels, f"{plan.name}, with all that is on it"),
        "blank": paper.board(plan.blank, (), f"{plan.name}, blank"),
        "notes": own,
    }
