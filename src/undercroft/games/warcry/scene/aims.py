"""The battleplan in plain words, and how the battle ended."""

from collections.abc import Iterator

from undercroft.core.game import Outcome
from undercroft.core.scene import Aim, Prompt
from undercroft.core.table import Seat
from undercroft.games.warcry.catalogue import ROUNDS
from undercroft.games.warcry.rules import deploying, victory
from undercroft.games.warcry.scene import names
from undercroft.games.warcry.state import SEATS, State, rival


def stage(state: State) -> str:
    return f"Round {state.round} of {ROUNDS}" if state.round else "Set-up"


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


def score(state: State) -> str:
    if state.victory in ("purge", "escape"):
        defender = rival(state.attacker)
        is_purge = state.victory == "purge"
        status, deed = ("down", "taken down") if is_purge else ("left", "led out")
        count = sum(each.status == status for each in state.warband(defender))
        who = names.side(state.attacker if is_purge else defender)
        return f"{who} has {deed} {count}, of the {_half(state, defender)} needed."
    if state.victory == "hoard":
        what, counts = "Carriers", [sum(f.carrying for f in state.warband(s)) for s in SEATS]
    else:
        what, counts = "Points", [state.sides[seat].points for seat in SEATS]
    return f"{what}: {_by_side(counts)}."


def _by_side(counts: list[int]) -> str:
    return ", ".join(f"{names.side(seat)} {n}" for seat, n in zip(SEATS, counts, strict=True))


def aims(state: State) -> Iterator[Aim]:
    yield Aim(f"{names.VICTORIES[state.victory][0]}. {_goal(state)}")
    if state.round:
        lost = f" Wounds lost this round: {_by_side([state.sides[s].lost for s in SEATS])}."
        yield Aim(score(state) + lost * (state.victory == "attrition"))
    if state.twist:
        yield Aim("Twist: {}. {}".format(*names.TWISTS[state.twist]))
    if state.round and not deploying.are_reserves_due(state) and state.twist != "early-reserves":
        yield Aim(f"Reserves arrive in round {deploying.RESERVE_ROUND}.")


def verdict(state: State, outcome: Outcome) -> Prompt:
    if outcome.reason == "called":
        title = f"{names.side(outcome.winner)} wins" if outcome.winner else "A draw"
        return Prompt(title, "The host ended the battle.", rule="WC-HOST-1")
    if not outcome.winner:
        return Prompt("A draw", score(state), rule=victory.rule(state))
    title = f"{names.side(outcome.winner)} wins: {state.sides[outcome.winner].name}"
    if outcome.reason == "conceded":
        return Prompt(title, f"{names.side(rival(outcome.winner))} gave up.")
    card = names.VICTORIES[state.victory][0]
    return Prompt(title, f"{card}. {score(state)}", rule=victory.rule(state))
