"""A study in plain words, for the terminal and the report alike."""

from collections import Counter

from undercroft.core.content.pack import sources_of
from undercroft.core.engine import facts
from undercroft.core.engine.facts import Facet, Key
from undercroft.core.engine.game import Outcome
from undercroft.core.files.text import amount
from undercroft.core.ruleset import Ruleset
from undercroft.core.screen.message import capital, listed
from undercroft.lab import grades, intervals
from undercroft.lab.grades import Grade
from undercroft.lab.intervals import Estimate, Mean
from undercroft.lab.plan import Stage
from undercroft.lab.setups import USUAL_LEVEL
from undercroft.lab.totals import Study, Totals

CAUTION = "This is how bots fared. People plan, blunder and take risks differently."
_FEWEST = 20  # wins or deaths in all, to judge by


def percent(share: float) -> str:
    """Only all and none read 100% and 0%."""
    return f"{min(max(share, 0.001), 0.999):.1%}" if _is_extreme(share) else f"{share:.0%}"


def _is_extreme(share: float) -> bool:
    return 0 < share < 0.01 or 0.99 < share < 1


def span(rate: Estimate) -> str:
    return f"{percent(rate.low)} to {percent(rate.high)}"


def points(change: float) -> str:
    return f"{round(change * 100):+d}" if round(change * 100) else "0"


def is_duel(ruleset: Ruleset) -> bool:
    """Between equals, rather than a party against a dungeon."""
    return not ruleset.keepers


def the(ruleset: Ruleset, side: str) -> str:
    return side.capitalize() if is_duel(ruleset) else f"the {side}"


def ending(ruleset: Ruleset, outcome: Outcome | None) -> str:
    if not outcome:
        return "Unfinished"
    why = ruleset.statistics.endings.get(outcome.reason)
    who = f"{outcome.winner.capitalize()} won" if outcome.winner else "Drawn"
    return f"{who}: {why or outcome.reason}"


def name(ruleset: Ruleset, stage: Stage) -> str:
    return ruleset.scenarios.cover(stage.scenario).name


def _levels(ruleset: Ruleset, stage: Stage) -> dict[str, str]:
    side = ruleset.for_scenario(stage.scenario).side
    return {side(seat): level for seat, level in stage.setup.seats.items()}


def _unseated(ruleset: Ruleset, stage: Stage) -> dict[str, str]:
    """The sides that the rules play, each with the option that would let its bot play."""
    seated_by = ruleset.statistics.seated_by
    return {side: name for side, name in seated_by.items() if name not in stage.setup.options}


def _forces(ruleset: Ruleset, stage: Stage) -> dict[str, str]:
    """Their names, by seat."""
    ruleset, setup, found = ruleset.for_scenario(stage.scenario), stage.setup, {}
    for field in ruleset.scenarios.form(stage.scenario):
        if ruleset.forces and (own := setup.forces.get(field.force_of)):
            found[field.force_of] = ruleset.forces.summary(ruleset.forces.read(own)).name
        elif field.force_of:
            answer = setup.answers.get(field.name) or next(iter(field.choices))
            found[field.force_of] = str(field.choices.get(answer, answer))
    return found


def settings(ruleset: Ruleset, stage: Stage) -> list[str]:
    """How it was set up, a phrase for each thing."""
    ruleset = ruleset.for_scenario(stage.scenario)
    setup, unseated, forces = stage.setup, _unseated(ruleset, stage), _forces(ruleset, stage)
    found = [
        f"{side.capitalize()}: {'the solo rules' if side in unseated else f'{level} bot'}"
        for side, level in _levels(ruleset, stage).items()
    ]
    chairs = ruleset.seated(stage.scenario, setup.answers)
    if heroes := [c.name for c in chairs if c.optional and c.seat in setup.seats]:
        found.append(str(listed(heroes)))
    heads = (source.head for source in sources_of(stage.scenario))
    found += [f"Pack {head.name}, version {head.version}" for head in heads]
    found += [f"The gear of {stage.party}"] * bool(stage.party)
    for field in ruleset.scenarios.form(stage.scenario):
        if field.force_of:
            found.append(f"{field.label}: {forces[field.force_of]}")
        elif (answer := setup.answers.get(field.name)) and not field.sitters:
            found.append(f"{field.label}: {field.choices.get(answer, answer)}")
    return found + [f"Option {option.replace('_', ' ')}" for option in setup.options]


def labels(ruleset: Ruleset, study: Study) -> list[str]:
    """For each stage; versions go by what sets them apart."""
    stages = study.plan.stages
    names = [name(ruleset, stage) for stage in stages]
    if study.plan.kind != "comparison":
        return [f"{n}. {each}" for n, each in enumerate(names, 1)] if names[1:] else names
    first, second = ([name(ruleset, stage), *settings(ruleset, stage)] for stage in stages)
    found = []
    for letter, own, other in (("A", first, second), ("B", second, first)):
        apart = [phrase for phrase in own if phrase not in other]
        found.append(f"{letter}: {'; '.join(apart) or _lacking(own, other)}")
    return found


def _lacking(own: list[str], other: list[str]) -> str:
    lacks = [phrase[0].lower() + phrase[1:] for phrase in other if phrase not in own]
    return f"Without {'; '.join(lacks)}" if lacks else own[0]


def ranked(counts: Counter[Key], facet: Facet) -> list[tuple[Key, int]]:
    return [(key, count) for key, count in counts.most_common() if key[0] == facet and count]


def headline(ruleset: Ruleset, study: Study) -> str:
    if not study.whole:
        return "No result: not one game was played to its end."
    if study.plan.kind == "comparison":
        return _compared(ruleset, study)
    if study.plan.kind == "campaign":
        return _campaign(ruleset, study)
    return judged(ruleset, study.plan.stages[0], study.stages[0])


def judged(ruleset: Ruleset, stage: Stage, totals: Totals) -> str:
    if is_duel(ruleset):
        return _duel(ruleset, stage, totals) + _fallen(ruleset, totals)
    rate, deadly = totals.rate(), grades.deadly(totals).value
    won = f"The {totals.side} won {percent(rate.value)} of {amount(totals.games, 'game')}"
    figure = ruleset.statistics.figure
    won += f", and a {figure} died in {percent(deadly)}" if deadly else f", and no {figure} died"
    if found := grades.judge(totals):
        verb = "is" if found.is_sure else "seems"
        doubt = " More games would make that surer." * (not found.is_sure)
        return f"{won}: for these bots, the {ruleset.noun} {verb} {found.grade}.{doubt}"
    if rate.high - rate.low > grades.TOO_WIDE:
        return f"{won}: too few to judge by."
    return f"{won}: too many never ended to judge by."


def _duel(ruleset: Ruleset, stage: Stage, totals: Totals) -> str:
    (leader, most), (_, least) = Counter(totals.wins).most_common(2)
    forces = _forces(ruleset, stage)
    force = f" ({forces[leader]})" if len(set(forces.values())) > 1 else ""
    won = f"{the(ruleset, leader)}{force} won {most:,} to {least:,}"
    won = won if most > least else f"Each side won {most:,}"
    if most + least < _FEWEST:
        return f"{won} with these bots: too few games to judge by."
    if intervals.share(most, most + least).excludes(0.5):
        return f"{won}: with these bots, {the(ruleset, leader)} has the upper hand."
    return f"{won}: with these bots, neither side is shown to be the stronger."


def _fallen(ruleset: Ruleset, totals: Totals) -> str:
    if not (games := totals.tolls.total()):
        return ""
    each = [
        f"{totals.facts.deaths[facts.side(side)] / games:.1f} for {the(ruleset, side)}"
        for side in totals.wins
    ]
    return f" {ruleset.statistics.figure.capitalize()} deaths a game: {listed(each)}."


def _campaign(ruleset: Ruleset, study: Study) -> str:
    sweeps = intervals.share(study.sweeps, study.whole)
    played = [each for each in zip(study.stages, study.plan.stages, strict=True) if each[0].games]
    stages, names = [each for each, _ in played], [name(ruleset, each) for _, each in played]
    found = (
        f"These bots won every quest in {percent(sweeps.value)} of {runs(study, study.whole)} "
        f"(95% interval: {span(sweeps)})."
    )
    if sweeps.value < 1:
        rate, quest = min(zip((each.rate().value for each in stages), names, strict=True))
        found += f" They did worst in {quest}, and won {percent(rate)} of it."
    deadly, quest = max(zip((grades.deadly(each).value for each in stages), names, strict=True))
    if deadly:
        died = f"a {ruleset.statistics.figure} died in {percent(deadly)} of games"
        found += f" The deadliest was {quest}, where {died}."
    return found


def _compared(ruleset: Ruleset, study: Study) -> str:
    change, who = study.difference.rate, the(ruleset, study.side)
    bounds = f"95% interval: {points(change.low)} to {points(change.high)} points"
    size = amount(abs(round(change.value * 100)), "point")
    way = "more" if change.value > 0 else "less"
    how = f"{size} {way} often in B than in A" if change.value else "as often in B as in A"
    doubt = " That may be luck." * bool(change.value and not change.excludes(0))
    found = f"With these bots, {who} won {how} ({bounds}).{doubt}"
    deaths = study.difference.means.get("deaths", Mean()).estimate()
    if deaths and deaths.excludes(0):
        words, way = measured(ruleset, study.side)["deaths"], "up" if deaths.value > 0 else "down"
        found += f" {words} went {way} by {abs(deaths.value):.2f} a game in B."
    return found


def remarks(ruleset: Ruleset, totals: Totals) -> list[str]:
    """Where it hurt."""
    found = []
    for facet in ("cause", "room"):
        if (deaths := ranked(totals.facts.deaths, facet)) and deaths[0][1] > 1:
            most, total = deaths[0][1], sum(count for _, count in deaths)
            share = f"{percent(most / total)} of" if total >= _FEWEST else f"{most} of the {total}"
            what = "Deadliest place" if facet == "room" else "Chief cause of death"
            found.append(f"{what}: {deaths[0][0][1]}, with {share} deaths.")
    if never := [key for key, games in totals.facts.missed.items() if games == totals.games]:
        found.append(f"{amount(len(never), 'thing')} {'were' if never[1:] else 'was'} never found.")
    if totals.unfinished:
        found.append(
            f"{amount(totals.unfinished, 'game')} never ended: the bots were stuck, or the "
            f"{ruleset.noun} could not be finished."
        )
    return found


def advice(ruleset: Ruleset, totals: Totals) -> str:
    """For an author, if the quest is far from even."""
    if is_duel(ruleset) or not (found := grades.judge(totals)):
        return ""
    if found.grade in (Grade.VERY_EASY, Grade.EASY) and totals.rate().value >= 0.9:
        return "To make it harder, put more monsters in one room, or raise their Attack and Body."
    if found.grade in (Grade.HARD, Grade.VERY_HARD) and ranked(totals.facts.deaths, "cause"):
        return "To make it easier, weaken what kills most, or leave a healing potion on the way."
    return ""


def measured(ruleset: Ruleset, side: str) -> dict[str, str]:
    """The words for each of a game's `measures` that means something in this game."""
    words, whose = ruleset.statistics, f"{the(ruleset, side)} " * is_duel(ruleset)
    found = {
        "rounds": "rounds",
        "deaths": f"{whose}{words.figure} deaths",
        "damage": f"{whose}{words.damage} lost",
    } | ({"gold": "gold found"} if words.has_gold else {})
    return {name: str(capital(label)) for name, label in found.items()}


def runs(study: Study, count: int) -> str:
    if study.plan.kind == "comparison":
        return f"{amount(count, 'pair')} of games"
    return amount(count, "campaign" if study.plan.kind == "campaign" else "game")


def crashes(study: Study) -> list[str]:
    """A line for each error."""
    tickets: dict[str, list[str]] = {}
    for ticket, error in study.crashes.items():
        tickets.setdefault(error, []).append(ticket)
    return [
        f"the {'games with seeds' if each[1:] else 'game with seed'} {listed(each)} "
        f"crashed: {error}"
        for error, each in tickets.items()
    ]


def troubles(ruleset: Ruleset, study: Study) -> list[str]:
    idle = {
        side: option
        for stage in study.plan.stages
        for side, option in _unseated(ruleset, stage).items()
        if _levels(ruleset, stage)[side] != USUAL_LEVEL
    }
    found = [
        f"The {side}'s level counts only with the option {option}; without it, the solo rules play."
        for side, option in idle.items()
    ]
    if study.is_cut_short:
        why = f", because {study.fault}" if study.fault else ""
        found.append(f"Stopped after {study.runs:,} of {runs(study, study.plan.count)}{why}.")
    if study.crashed:
        verb = "are" if study.crashed > 1 else "is"
        found.append(f"{amount(study.crashed, 'game')} crashed, and {verb} not counted.")
    return found
