"""The goal, and how the quest ended."""

from undercroft.core.engine.game import Outcome
from undercroft.core.files.text import amount
from undercroft.core.screen.scene import Aim, Prompt
from undercroft.games.advanced.rules import gear
from undercroft.games.advanced.state import HEROES_SIDE, Known


def aims(known: Known) -> tuple[Aim, ...]:
    is_won = known.outcome == Outcome(HEROES_SIDE, "treasure")
    is_given = not is_won and known.outcome and known.outcome.winner == HEROES_SIDE
    is_found = is_won or gear.has_prize(known)
    is_deep = any(level.depth == known.depth for level in known.dungeon.levels)
    steps = [
        *[(f"Find stairs down to level {known.depth}.", is_deep)] * (known.depth > 1),
        (
            f"Take {known.prize} from the chest of the quest room there."
            if known.depth > 1
            else f"Find the quest room, and take {known.prize} from its chest.",
            is_found,
        ),
        ("Carry it out of the dungeon.", is_won),
    ]
    return tuple(
        Aim(text, "met" if is_met else "failed" if known.outcome else "open")
        for text, is_met in steps
        if is_met or not is_given
    )


def verdict(known: Known, outcome: Outcome) -> Prompt:
    length = f"{amount(known.turn, 'turn')}, in {amount(known.expedition, 'expedition')}."
    if outcome.reason == "treasure":
        dead = [m.name for m in known.party if m.role == "hero" and m.status != "alive"]
        cost = f" They leave behind {', '.join(dead)}." if dead else ""
        text = f"The Heroes bring {known.prize} into the daylight.{cost} {length}"
        return Prompt("The quest is won", text, rule="AHQ-GEN-12")
    if outcome.reason == "called":
        title = "The quest is won" if outcome.winner == HEROES_SIDE else "The quest is lost"
        return Prompt(title, f"The host ended it. {length}", rule="AHQ-HOST-1")
    if outcome.reason == "conceded":
        is_won = outcome.winner == HEROES_SIDE
        return Prompt("The game master gives up" if is_won else "The quest is given up", length)
    return Prompt("The party has fallen", f"No Hero is left standing. {length}", rule="AHQ-KO-4")
