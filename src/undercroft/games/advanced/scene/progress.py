"""The goal, and how the quest ended."""

from undercroft.core.engine.game import Outcome
from undercroft.core.screen.message import Text, listed, say, say_count, sentences, written
from undercroft.core.screen.scene import Aim, Prompt
from undercroft.games.advanced.rules import gear, goals
from undercroft.games.advanced.scene import goal_words, names
from undercroft.games.advanced.script import Task
from undercroft.games.advanced.state import HEROES_SIDE, Known

_LOSSES: dict[str, Text] = {
    "bereft": say("One who was to be rescued is lost."),
    "late": say("The time has run out."),
    "fated": "",
}


def aims(known: Known) -> tuple[Aim, ...]:
    if known.goals:
        return tuple(_aim(known, task) for task in known.goals)
    is_won = known.outcome == Outcome(HEROES_SIDE, "treasure")
    is_given = not is_won and known.outcome and known.outcome.winner == HEROES_SIDE
    is_found, prize = is_won or gear.has_prize(known), written(known.prize)
    is_deep = any(level.depth == known.depth for level in known.dungeon.levels)
    steps = [
        *[(say("Find stairs down to level {depth}.", depth=known.depth), is_deep)]
        * (known.depth > 1),
        (
            say("Take {prize} from the chest of the quest room there.", prize=prize)
            if known.depth > 1
            else say("Find the quest room, and take {prize} from its chest.", prize=prize),
            is_found,
        ),
        (say("Carry it out of the dungeon."), is_won),
    ]
    return tuple(
        Aim(text, "met" if is_met else "failed" if known.outcome else "open")
        for text, is_met in steps
        if is_met or not is_given
    )


def _aim(known: Known, task: Task) -> Aim:
    text = goal_words.aim(known.catalogue, task, known.prize, known.depth, known.turn)
    if not task.depths:
        return Aim(text, "met")
    if not known.outcome and goals.is_in_hand(known, task):
        return Aim(sentences(goal_words.deed(known.catalogue, task, known.prize), say("In hand.")))
    return Aim(text, "failed" if known.outcome else "open")


def verdict(known: Known, outcome: Outcome) -> Prompt:
    length = say_count(
        "{turns}, in {count} expedition.",
        "{turns}, in {count} expeditions.",
        known.expedition,
        turns=names.turns(known.turn),
    )
    if outcome.reason in _LOSSES and outcome.winner != HEROES_SIDE:
        text: Text = sentences(_LOSSES[outcome.reason], length)
        return Prompt(say("The quest is lost"), text, rule=goals.RULE)
    if outcome.reason in ("treasure", "goals", "fated"):
        dead = listed(
            (m.noun() for m in known.party if m.role == "hero" and m.life != "alive"), ", "
        )
        rule = "AHQ-GEN-12"
        text = say("The Heroes bring {prize} into the daylight.", prize=written(known.prize))
        if outcome.reason != "treasure":
            text, rule = say("The Heroes have done what they came for."), goals.RULE
        cost = dead and say("They leave behind {dead}.", dead=dead)
        return Prompt(say("The quest is won"), sentences(text, cost, length), rule=rule)
    if outcome.reason == "called":
        title = (
            say("The quest is won") if outcome.winner == HEROES_SIDE else say("The quest is lost")
        )
        return Prompt(title, sentences(say("The host ended it."), length), rule="AHQ-HOST-1")
    if outcome.reason == "conceded":
        is_won = outcome.winner == HEROES_SIDE
        return Prompt(
            say("The game master gives up") if is_won else say("The quest is given up"), length
        )
    text = say("No Hero is left standing.")
    return Prompt(say("The party has fallen"), sentences(text, length), rule="AHQ-KO-4")
