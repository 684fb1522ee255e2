"""The battleplan in plain words, and how the battle ended."""

from collections.abc import Iterator

from undercroft.core.engine.game import Outcome
from undercroft.core.engine.table import Seat
from undercroft.core.screen.scene import Aim, Prompt
from undercroft.games.warcry.catalogue import ROUNDS
from undercroft.games.warcry.rules import reserves, victory
from undercroft.games.warcry.scene import names
from undercroft.games.warcry.state import SEATS, State, rival

_DEEDS = {"purge": ("down", "taken down"), "escape": ("left", "led out")}


def stage(state: State) -> str:
    """With the score, since on a phone nothing else keeps it in sight."""
    if not state.round:
        return "Set-up"
    if state.victory in _DEEDS:
        count, needed = _progress(state)
        tally = f"{count} of {needed} {'down' if state.victory == 'purge' else 'out'}"
    else:
        tally = _by_side(_counts(state))
    return f"Round {state.round} of {ROUNDS} · {tally}"


def _half(state: State, seat: Seat) -> int:
    return -(-len(state.warband(seat)) // 2)


def _goal(state: State) -> str:
    if not state.attacker:
        return names.VICTORIES[state.victory][1]
    attacker, defender = names.side(state.attacker), names.side(rival(state.attacker))
    half = _half(state, rival(state.attacker))
    edge = f"the {names.EDGES[state.edge]} edge" if state.edge else f"an edge that {attacker} names"
    holding = 'An objective goes to the side with more fighters within 3" as a round ends'
    return {
        "hold": f"{holding}, and scores it 1 point a round. Most points wins.",
        "assault": f"{holding}. Each scores 2 a round for {attacker}, or 1 for {defender}.",
        "hoard": 'Move within 1" of treasure to take it. Most carriers at the end wins. '
        "In rounds 4 and 5, each side removes one that lies loose.",
        "attrition": names.VICTORIES["attrition"][1],
        "purge": f"{attacker} must take down {half} of {defender}'s fighters, or {defender} wins.",
        "escape": f"{defender} must lead {half} fighters out by {edge}, or {attacker} wins.",
    }[state.victory]


def _progress(state: State) -> tuple[int, int]:
    """In Purge or Escape: how many defenders count so far, and how many must."""
    defender, status = rival(state.attacker), _DEEDS[state.victory][0]
    return sum(each.status == status for each in state.warband(defender)), _half(state, defender)


def _counts(state: State) -> list[int]:
    if state.victory == "hoard":
        return [sum(each.carrying for each in state.warband(seat)) for seat in SEATS]
    return [state.sides[seat].score for seat in SEATS]


def score(state: State) -> str:
    if state.victory in _DEEDS:
        who = names.side(state.attacker if state.victory == "purge" else rival(state.attacker))
        count, needed = _progress(state)
        return f"{who} has {_DEEDS[state.victory][1]} {count}, of the {needed} needed."
    return f"{'Carriers' if state.victory == 'hoard' else 'Points'}: {_by_side(_counts(state))}."


def _by_side(counts: list[int]) -> str:
    return ", ".join(f"{names.side(seat)} {n}" for seat, n in zip(SEATS, counts, strict=True))


def aims(state: State) -> Iterator[Aim]:
    yield Aim(f"{names.VICTORIES[state.victory][0]}. {_goal(state)}")
    if state.outcome:
        return
    if state.round and state.victory == "attrition":
        lost = [state.sides[seat].wounds_lost for seat in SEATS]
        yield Aim(f"Wounds lost this round: {_by_side(lost)}.")
    if state.twist:
        yield Aim("Twist: {}. {}".format(*names.TWISTS[state.twist]))
    if state.round and not reserves.are_due(state) and state.twist != "early-reserves":
        yield Aim(f"Reserves arrive in round {reserves.ROUND}.")


def _toll(state: State) -> str:
    fallen = [sum(each.status == "down" for each in state.warband(seat)) for seat in SEATS]
    return f"Fighters lost: {_by_side(fallen)}."


def verdict(state: State, outcome: Outcome) -> Prompt:
    if outcome.reason == "called":
        title = f"{names.side(outcome.winner)} wins" if outcome.winner else "A draw"
        return Prompt(title, "The host ended the battle.", rule="WC-HOST-1")
    if not outcome.winner:
        return Prompt("A draw", f"{score(state)} {_toll(state)}", rule=victory.rule(state))
    title = f"{names.side(outcome.winner)} wins: {state.sides[outcome.winner].name}"
    if outcome.reason == "conceded":
        return Prompt(title, f"{names.side(rival(outcome.winner))} gave up.")
    card = names.VICTORIES[state.victory][0]
    return Prompt(title, f"{card}. {score(state)} {_toll(state)}", rule=victory.rule(state))
