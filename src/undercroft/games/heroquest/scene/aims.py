"""The quest's goals as the players read them, and the verdict."""

from typing import Literal

from undercroft.core.engine.game import Outcome
from undercroft.core.files.text import amount
from undercroft.core.screen import english
from undercroft.core.screen.scene import Aim, Prompt
from undercroft.games.heroquest.scene import names
from undercroft.games.heroquest.state import HEROES_SIDE, Goal, Hero, Known


def aims(known: Known) -> tuple[Aim, ...]:
    listed = [Aim(goal.text, goal.status) for goal in known.goals]
    if not any(goal.kind == "escape" for goal in known.goals):
        verb = "return to" if known.exit & known.start else "leave by"
        then = "then " * any(goal.status == "open" for goal in known.goals)
        listed.append(Aim(english.upper_first(f"{then}{verb} {names.way_out(known)}")))
    if not (outcome := known.outcome):
        return tuple(listed)
    if outcome.winner == HEROES_SIDE and outcome.reason != "goal":  # the rest was not needed
        return tuple(aim for aim in listed if aim.status != "open")
    ended: Literal["met", "failed"] = "met" if outcome.reason == "goal" else "failed"
    return tuple(Aim(aim.text, ended) if aim.status == "open" else aim for aim in listed)


def outstanding(known: Known) -> list[Goal]:
    """The goals that walking out would not meet."""
    freed = [hero.name for hero in known.party if hero.is_captive]
    return [
        goal
        for goal in known.goals
        if goal.status != "met"
        and goal.kind != "escape"
        and not (goal.kind == "rescue" and goal.target in freed)
    ]


def leaving_warning(known: Known, leavers: list[Hero]) -> str:
    """Empty if there is nothing to regret."""
    unmet = outstanding(known)
    if not unmet or all(hero.is_captive for hero in leavers):
        return ""
    goals = "; ".join(goal.text.rstrip(".") for goal in unmet)
    if any(hero not in leavers and not hero.is_captive for hero in known.party):
        return f"The goal is not met ({goals}), and whoever leaves cannot come back."
    return f"The goal is not met ({goals}), so to leave is to lose the quest."


def verdict(known: Known, outcome: Outcome) -> Prompt:
    is_won = outcome.winner == HEROES_SIDE
    unmet = "; ".join(goal.text.rstrip(".") for goal in known.goals if goal.status != "met")
    reasons = {
        "goal": f"{known.name} is won, in {amount(known.round, 'round')}.",
        "unmet": f"The heroes left with the goal unmet: {unmet}.",
        "failed": f"The quest failed in round {known.round}.",
        "dead": f"The last hero fell in round {known.round}.",
        "called": f"The host ended the quest as a {'victory' if is_won else 'defeat'}.",
        "conceded": "The Dark Master gave up." if is_won else "The heroes gave up.",
    }
    text = reasons[outcome.reason]
    fallen = [names.the(hero.who) for hero in known.heroes if hero.status == "dead"]
    if fallen and outcome.reason != "dead":
        text += f" {english.upper_first(english.listed(fallen))} did not come back."
    rule = "HQ-END-8" if outcome.reason == "conceded" else "HQ-END-9"
    return Prompt("Victory" if is_won else "Defeat", text, rule=rule)
