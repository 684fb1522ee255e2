"""What a playtest prints."""

from typing import Any

import msgspec

from undercroft.cli.output import say
from undercroft.core.files.text import amount
from undercroft.core.ruleset import Ruleset
from undercroft.lab import verdict
from undercroft.lab.playtest import results
from undercroft.lab.totals import Study, Totals


def facts(ruleset: Ruleset, study: Study) -> dict[str, Any]:
    """The top level is of the first version, or the first quest."""
    parts = [_part(ruleset, study, index) for index in range(len(study.stages))]
    crashes = [{"seed": ticket, "error": error} for ticket, error in study.crashes.items()]
    found = parts[0] | {"stopped": study.is_cut_short, "crashed": study.crashed, "crashes": crashes}
    if study.plan.kind == "campaign":
        return found | {"quests": parts}
    if study.plan.kind == "comparison":
        change, difference = study.difference.rate, study.difference
        rate = {"change": change.value, "interval": [change.low, change.high]}
        counts = {"pairs": difference.pairs, "gained": difference.gained, "lost": difference.lost}
        return found | {"versus": parts[1], "difference": {"side": study.side, **counts, **rate}}
    return found


def _part(ruleset: Ruleset, study: Study, index: int) -> dict[str, Any]:
    totals = study.stages[index]
    return {
        "name": verdict.name(ruleset, study.plan.stages[index]),
        **msgspec.to_builtins(results(study, index)),
        "intervals": {side: totals.rate(side)[1:] for side in totals.wins},
    }


def tell(ruleset: Ruleset, study: Study) -> None:
    labels, side = verdict.labels(ruleset, study), study.side
    if study.plan.kind == "campaign":
        say(f"{amount(study.runs, 'campaign')}, seed {study.plan.seed}: won by {side}")
    for label, totals in zip(labels, study.stages, strict=True):
        if study.plan.kind == "campaign":
            stuck = f"  ({totals.unfinished:,} unfinished)" * bool(totals.unfinished)
            some = f"  ({totals.games:,} came this way)" * (totals.games < study.whole)
            label = label.ljust(max(map(len, labels)))
            say((_row(label, totals, side) if totals.games else f"  {label}") + some + stuck)
        elif totals.games:
            say(f"{label}: {amount(totals.games, 'game')}, seed {study.plan.seed}")
            if study.plan.kind == "single":
                say("  " + "; ".join(verdict.settings(ruleset, study.plan.stages[0])))
            _tell_stage(totals)
    decisions = sum(totals.decisions for totals in study.stages)
    say(f"{amount(decisions, 'decision')} in {study.seconds:.1f} s")
    say(verdict.headline(ruleset, study))
    if study.plan.kind == "single":
        for remark in verdict.remarks(ruleset, study.stages[0]):
            say(remark)


def _row(label: str, totals: Totals, side: str) -> str:
    rate = totals.rate(side)
    bounds = f"(95%: {rate.low:.1%} to {rate.high:.1%})"
    return f"  {label:16}{totals.wins[side]:7,}{rate.value:8.1%}  {bounds}"


def _tell_stage(totals: Totals) -> None:
    for side in totals.wins:
        say(_row(f"won by {side}", totals, side))
    others = {"drawn": totals.draws} if totals.draws else {}
    for label, games in (others | {"unfinished": totals.unfinished}).items():
        say(f"  {label:16}{games:7,}{games / totals.games:8.1%}")
    if reasons := totals.reasons:
        say("  endings: " + ", ".join(f"{why} {games:,}" for why, games in reasons.items()))
    say(f"  {totals.rounds / totals.games:.1f} rounds a game")
