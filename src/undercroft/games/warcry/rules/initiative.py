"""Initiative and wild dice (WC-RND-2 to WC-RND-5, WC-RND-8)."""

from undercroft.core.engine.dice import D6
from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Seat, Table
from undercroft.core.screen.message import say
from undercroft.games.warcry import events as ev
from undercroft.games.warcry.rules import dice
from undercroft.games.warcry.state import BLUE, RED, DiceSet, State, Task, rival

DICE, QUAD = 6, 4


def roll(state: State, table: Table) -> None:
    for seat, side in state.sides.items():
        faces = table.roll(dice.Player(seat), D6, DICE, "initiative")
        side.dice = [DiceSet(face, min(QUAD, faces.count(face))) for face in sorted(set(faces))]
        side.wild += state.twist_card.wild_dice
        table.tell("WC-RND-2", ev.InitiativeRolled(seat, tuple(sorted(faces)), side.singles))
    state.was_tied = _ahead(state) is None
    state.initiative = _ahead(state) or dice.roll_off(table, "initiative")
    table.tell("WC-RND-2", ev.InitiativeTaken(state.initiative))
    state.tasks = [Task("wild", state.initiative), Task("wild", rival(state.initiative))]


def _ahead(state: State) -> Seat | None:
    red, blue = state.sides[RED].singles, state.sides[BLUE].singles
    return None if red == blue else RED if red > blue else BLUE


def recount(state: State, table: Table) -> None:
    """A new tie is rolled off; an old one changes nothing."""
    holder = _ahead(state) or (
        state.initiative if state.was_tied else dice.roll_off(table, "initiative")
    )
    if holder != state.initiative:
        state.initiative = holder
        table.tell("WC-RND-5", ev.InitiativeTaken(holder, seized=True))


def wild_refusal(state: State, seat: Seat, face: int) -> Refusal | None:
    if not face:
        return None
    chosen = next((each for each in state.sides[seat].dice if each.face == face), None)
    if not chosen or chosen.size >= QUAD or chosen.raised:
        return Refusal(
            "WC-RND-4", say("A wild die raises a single, double or triple, each only once.")
        )
    return None


def use_wild(state: State, table: Table, seat: Seat, face: int) -> None:
    side = state.sides[seat]
    side.wild -= 1
    if face:
        chosen = next(each for each in side.dice if each.face == face)
        chosen.size, chosen.raised = chosen.size + 1, True
    else:
        side.dice.append(DiceSet(0, 1))
    table.tell("WC-RND-4", ev.Chose(seat, "raise" if face else "single", str(face or "")))
