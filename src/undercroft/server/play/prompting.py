"""What a screen is asked, or whom it waits for."""

from typing import NamedTuple

from msgspec.structs import replace

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Seat
from undercroft.core.match.attempt import Asked
from undercroft.core.match.match import Match
from undercroft.core.match.real_dice import Call, DiceWanted, call_for
from undercroft.core.screen.message import Text, listed, say
from undercroft.core.screen.scene import Button, Prompt, Viewer
from undercroft.server.play.seats import Seats
from undercroft.server.play.viewer import Viewpoint


class Asking(NamedTuple):
    prompt: Prompt
    call: Call | None = None
    waiting: Text = ""


def asking(match: Match, seats: Seats, viewpoint: Viewpoint, usual: Prompt) -> Asking:
    """`usual` is the scene's own prompt."""
    screen, wanted, viewer = match.ruleset.screen, match.wanted, viewpoint.viewer
    view = match.ruleset.game.view(match.state, viewer.seat)
    if outcome := match.outcome:
        return Asking(screen.verdict(view, outcome))
    if isinstance(wanted, Asked) and wanted.seat in viewer.held:
        return Asking(screen.question(view, wanted.seat, wanted.question))
    if dice := viewpoint.to_roll:
        call = _call(match, viewer, dice)
        return Asking(Prompt(call.title, call.text, rule=call.rule), call)
    waiting = _waiting(match, seats, viewpoint.person)
    if isinstance(wanted, DiceWanted) and not match.is_secret(wanted):
        return Asking(Prompt(_call(match, viewer, wanted).title), waiting=waiting)
    if wanted:
        title = say("{who} is deciding", who=seats.chairs[wanted.seat].name)
        return Asking(Prompt(title), waiting=waiting)
    return Asking(usual, waiting=waiting)


def menu(seats: Seats, person: str, buttons: tuple[Button, ...]) -> tuple[Button, ...]:
    reasons = (seats.why_not_give(person, each.command) if each.command else "" for each in buttons)
    return tuple(
        replace(button, refusal=Refusal("", reason)) if reason else button
        for button, reason in zip(buttons, reasons, strict=True)
    )


def queued(match: Match, seats: Seats, viewer: Viewer) -> list[Text]:
    lines: list[Text] = []
    for whose in match.queue:
        if not whose:
            lines.append(say("The host's correction waits for this action to end."))
        elif whose[0] not in seats.keepers or whose[0] in viewer.held:
            names = listed([seats.chairs[seat].name for seat in whose])
            lines.append(say("{Who}: a move waits for this action to end.", who=names))
    return list(dict.fromkeys(lines))


def _call(match: Match, viewer: Viewer, wanted: DiceWanted) -> Call:
    ruleset = match.ruleset
    return call_for(ruleset.real_dice, ruleset.game.view(match.state, viewer.seat), wanted)


def awaited(match: Match, seats: Seats, person: str) -> list[Seat]:
    """Other people's seats, if play waits for none of his."""
    held = [seat for seat in match.to_act if seats.holder(seat)]
    return [] if person in map(seats.holder, held) else held


def _waiting(match: Match, seats: Seats, person: str) -> Text:
    if others := awaited(match, seats, person):
        return say("Waiting for {who}", who=seats.named(others))
    is_bots = match.wanted and not seats.holder(match.wanted.seat)
    return say("Waiting for the dice") if is_bots else ""
