"""The battleplan in plain words, and how the battle ended."""

from collections.abc import Iterator

from undercroft.core.content.entry import Entry
from undercroft.core.engine.game import Outcome
from undercroft.core.engine.table import Seat
from undercroft.core.screen.message import Text, listed, say, say_count, sentences
from undercroft.core.screen.scene import Aim, Prompt
from undercroft.games.warcry.battlefield import ROUNDS
from undercroft.games.warcry.entries import Victory
from undercroft.games.warcry.rules import reserves, victory
from undercroft.games.warcry.scene import names
from undercroft.games.warcry.state import SEATS, State, rival

_COUNTED = {"purge": "down", "escape": "left"}  # the defenders' status that decides it


def stage(state: State) -> Text:
    """With the score, since on a phone nothing else keeps it in sight."""
    if not state.round:
        return say("Set-up")
    if state.goal in _COUNTED:
        count, needed = _progress(state)
        tally: Text = (
            say("{count} of {needed} down", count=count, needed=needed)
            if state.goal == "purge"
            else say("{count} of {needed} out", count=count, needed=needed)
        )
    else:
        tally = _by_side(_counts(state))
    return say("Round {round} of {rounds} · {tally}", round=state.round, rounds=ROUNDS, tally=tally)


def _half(state: State, seat: Seat) -> int:
    return -(-len(state.warband(seat)) // 2)


def _goal(state: State) -> Text:
    card = state.victory_card
    if not state.attacker or state.goal == "attrition":
        return card.own_text
    attacker, defender = names.side(state.attacker), names.side(rival(state.attacker))
    half = _half(state, rival(state.attacker))
    match state.goal:
        case "objectives":
            return _holding(card, attacker, defender)
        case "treasure":
            taking = say('Move within 1" of treasure to take it. Most carriers at the end wins.')
            rounds = range(card.removals_from, ROUNDS + 1) if card.removals_from else ()
            removing = say_count(
                "In round {rounds}, each side removes one that lies loose.",
                "In rounds {rounds}, each side removes one that lies loose.",
                len(rounds),
                rounds=listed(rounds),
            )
            return sentences(taking, removing if rounds else "")
        case "purge":
            return say(
                "{attacker} must take down {half} of {defender}'s fighters, or {defender} wins.",
                attacker=attacker,
                half=half,
                defender=defender,
            )
    edge = (
        say("the {edge} edge", edge=names.EDGES[state.edge])
        if state.edge
        else say("an edge that {attacker} names", attacker=attacker)
    )
    return say(
        "{defender} must lead {half} fighters out by {edge}, or {attacker} wins.",
        defender=defender,
        half=half,
        edge=edge,
        attacker=attacker,
    )


def _holding(card: Victory, attacker: Text, defender: Text) -> Text:
    if card.worth(True) == card.points:
        return say_count(
            'An objective goes to the side with more fighters within 3" as a round ends, '
            "and scores it {count} point a round. Most points wins.",
            'An objective goes to the side with more fighters within 3" as a round ends, '
            "and scores it {count} points a round. Most points wins.",
            card.points,
        )
    return say(
        'An objective goes to the side with more fighters within 3" as a round ends. '
        "Each scores {theirs} a round for {attacker}, or {points} for {defender}.",
        theirs=card.worth(True),
        attacker=attacker,
        points=card.points,
        defender=defender,
    )


def _progress(state: State) -> tuple[int, int]:
    """How many defenders count so far, and how many must."""
    defender, status = rival(state.attacker), _COUNTED[state.goal]
    return sum(each.status == status for each in state.warband(defender)), _half(state, defender)


def _counts(state: State) -> list[int]:
    if state.goal == "treasure":
        return [sum(each.carrying for each in state.warband(seat)) for seat in SEATS]
    return [state.sides[seat].score for seat in SEATS]


def score(state: State) -> Text:
    if state.goal not in _COUNTED:
        tally = _by_side(_counts(state))
        return (
            say("Carriers: {tally}.", tally=tally)
            if state.goal == "treasure"
            else say("Points: {tally}.", tally=tally)
        )
    count, needed = _progress(state)
    if state.goal == "purge":
        return say(
            "{side} has taken down {count}, of the {needed} needed.",
            side=names.side(state.attacker),
            count=count,
            needed=needed,
        )
    return say(
        "{side} has led out {count}, of the {needed} needed.",
        side=names.side(rival(state.attacker)),
        count=count,
        needed=needed,
    )


def _by_side(counts: list[int]) -> Text:
    return names.by_side(dict(zip(SEATS, counts, strict=True)))


def _headed(card: Entry, *text: Text) -> Text:
    return say("{card}. {text}", card=card.noun(), text=sentences(*text))


def aims(state: State) -> Iterator[Aim]:
    yield Aim(_headed(state.victory_card, _goal(state)))
    if state.outcome:
        return
    if state.round and state.goal == "attrition":
        lost = _by_side([state.sides[seat].wounds_lost for seat in SEATS])
        yield Aim(say("Wounds lost this round: {lost}.", lost=lost))
    twist = state.twist_card
    if state.twist:
        yield Aim(say("Twist: {twist}", twist=_headed(twist, twist.own_text)))
    if state.round and not reserves.are_due(state) and not twist.reserves_round:
        yield Aim(say("Reserves arrive in round {round}.", round=reserves.ROUND))


def _toll(state: State) -> Text:
    fallen = _by_side([sum(f.status == "down" for f in state.warband(seat)) for seat in SEATS])
    return say("Fighters lost: {fallen}.", fallen=fallen)


def verdict(state: State, outcome: Outcome) -> Prompt:
    if outcome.reason == "called":
        title = (
            say("{side} wins", side=names.side(outcome.winner)) if outcome.winner else say("A draw")
        )
        return Prompt(title, say("The host ended the battle."), rule="WC-HOST-1")
    if not outcome.winner:
        return Prompt(
            say("A draw"), sentences(score(state), _toll(state)), rule=victory.rule(state)
        )
    warband = state.content.factions[outcome.winner].noun()
    title = say("{side} wins: {warband}", side=names.side(outcome.winner), warband=warband)
    if outcome.reason == "conceded":
        return Prompt(title, say("{side} gave up.", side=names.side(rival(outcome.winner))))
    text = _headed(state.victory_card, score(state), _toll(state))
    return Prompt(title, text, rule=victory.rule(state))
