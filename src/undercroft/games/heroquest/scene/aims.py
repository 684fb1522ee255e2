"""The quest's goals as the players read them, and the verdict."""

from collections.abc import Iterable
from typing import Literal

from undercroft.core.engine.game import Outcome
from undercroft.core.screen.message import Term, Text, listed, say, say_count, sentences, written
from undercroft.core.screen.scene import Aim, Prompt
from undercroft.games.heroquest.nouns import the
from undercroft.games.heroquest.scene import names
from undercroft.games.heroquest.state import HEROES_SIDE, Goal, Hero, Known


def aims(known: Known) -> tuple[Aim, ...]:
    found = [Aim(goal.text, goal.status) for goal in known.goals]
    if not any(goal.kind == "escape" for goal in known.goals):
        is_back = known.exit & known.start
        if any(goal.status == "open" for goal in known.goals):
            last = say("Then return to {exit}") if is_back else say("Then leave by {exit}")
        else:
            last = say("Return to {exit}") if is_back else say("Leave by {exit}")
        found.append(Aim(last.given(exit=names.way_out(known))))
    if not (outcome := known.outcome):
        return tuple(found)
    if outcome.winner == HEROES_SIDE and outcome.reason != "goal":  # the rest was not needed
        return tuple(aim for aim in found if aim.status != "open")
    ended: Literal["met", "failed"] = "met" if outcome.reason == "goal" else "failed"
    return tuple(Aim(aim.text, ended) if aim.status == "open" else aim for aim in found)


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


def _within_a_sentence(goals: Iterable[Goal]) -> Text:
    def unstopped(text: Text) -> Text:
        if isinstance(text, Term):
            return written(text.text.rstrip("."))
        return text.rstrip(".") if isinstance(text, str) else text

    return listed((unstopped(goal.text) for goal in goals), "; ")


def leaving_warning(known: Known, leavers: list[Hero]) -> Text:
    """Blank if there is nothing to regret."""
    unmet = outstanding(known)
    if not unmet or all(hero.is_captive for hero in leavers):
        return ""
    if any(hero not in leavers and not hero.is_captive for hero in known.party):
        warning = say("The goal is not met ({goals}), and whoever leaves cannot come back.")
    else:
        warning = say("The goal is not met ({goals}), so to leave is to lose the quest.")
    return warning.given(goals=_within_a_sentence(unmet))


def verdict(known: Known, outcome: Outcome) -> Prompt:
    is_won = outcome.winner == HEROES_SIDE
    unmet = _within_a_sentence(goal for goal in known.goals if goal.status != "met")
    called = (
        say("The host ended the quest as a victory.")
        if is_won
        else say("The host ended the quest as a defeat.")
    )
    reasons = {
        "goal": say_count(
            "{quest} is won, in {count} round.",
            "{quest} is won, in {count} rounds.",
            known.round,
            quest=written(known.name),
        ),
        "unmet": say("The heroes left with the goal unmet: {goals}.", goals=unmet),
        "failed": say("The quest failed in round {round}.", round=known.round),
        "dead": say("The last hero fell in round {round}.", round=known.round),
        "called": called,
        "conceded": say("The Dark Master gave up.") if is_won else say("The heroes gave up."),
    }
    text: Text = reasons[outcome.reason]
    fallen = listed(the(hero.who) for hero in known.heroes if hero.status == "dead")
    if fallen and outcome.reason != "dead":
        text = sentences(text, say("{Heroes} did not come back.", heroes=fallen))
    rule = "HQ-END-8" if outcome.reason == "conceded" else "HQ-END-9"
    return Prompt(say("Victory") if is_won else say("Defeat"), text, rule=rule)
