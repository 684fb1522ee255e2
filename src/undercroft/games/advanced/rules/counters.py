"""The game master's dungeon counters (AHQ-EXP-6, AHQ-DC-1 to AHQ-DC-7).

Play never waits on a counter that he may or may not hold. Those that interrupt the Heroes are
armed beforehand; the rest are played in his own phase, which he confirms while he holds any.
"""

from undercroft.core.engine.dice import Die
from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Table
from undercroft.core.screen.message import say
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.actions import PlayCounter
from undercroft.games.advanced.dice import COUNTERS, Counter
from undercroft.games.advanced.rules import arrivals, encounters, rolls, statuses
from undercroft.games.advanced.state import MASTER, Armed, Band, Hidden, Known, Model, State
from undercroft.space.grid import Square
from undercroft.space.window import CHUNK, STRIDE, chunk_of

DRAWS_ON = (1, 12)
_NOT_HELD = Refusal("AHQ-DC-1", say("You do not hold that counter."))


def take_over(known: Known, table: Table) -> None:
    """Nobody kept count of the squares entered so far, so all that are laid count (AHQ-DC-1)."""
    known.options += ("master_seat",)
    for level in known.dungeon.levels:
        for number in level.tiles:
            tread(known, tuple(known.dungeon.tiles[number].box.all_squares()))
    if known.fight:
        known.fight.tactic = ""
    table.tell("AHQ-DC-1", ev.TookOver())


def roll_for_counter(state: State, table: Table) -> None:
    face = rolls.d12(table, None, "counter")
    table.tell("AHQ-EXP-6", ev.Tested(None, "counter", face, 12, False, face in DRAWS_ON))
    if face in DRAWS_ON:
        draw(state, table)


def draw(state: State, table: Table) -> None:
    hidden = state.hidden
    if not hidden.pool:
        return
    pool = Die("counter", tuple(sorted(map(COUNTERS.index, hidden.pool))))
    counter = COUNTERS[table.roll(rolls.REFEREE, pool, 1, "draw")[0]]
    hidden.pool.remove(counter)
    hidden.hand.append(counter)
    state.known.counters += 1
    table.tell("AHQ-DC-1", ev.CounterDrawn())
    table.tell("AHQ-DC-1", ev.CounterDrawn(counter), only=(MASTER,))


def counter_for(armed: Armed) -> Counter:
    return "fate" if armed.when == "death" else "trap"


def discard_all(state: State) -> None:
    hidden = state.hidden
    hidden.pool += hidden.hand + [counter_for(armed) for armed in hidden.armed]
    hidden.hand, hidden.armed, state.known.counters = [], [], 0


def _chunk_bit(square: Square) -> int:
    return 1 << square // STRIDE % CHUNK * CHUNK + square % CHUNK


def is_trodden(known: Known, square: Square) -> bool:
    return bool(known.trodden.get(chunk_of(square), 0) & _chunk_bit(square))


def tread(known: Known, squares: tuple[Square, ...]) -> None:
    for square in squares if known.has_master else ():
        chunk = chunk_of(square)
        known.trodden[chunk] = known.trodden.get(chunk, 0) | _chunk_bit(square)


def trap_for_square(state: State, square: Square) -> Armed | None:
    """AHQ-DC-2."""
    if not state.hidden.armed or state.known.fight or is_trodden(state.known, square):
        return None
    waiting = (Armed("square", square), Armed("new-square"))
    return next((armed for armed in waiting if armed in state.hidden.armed), None)


def spend_trap(state: State, table: Table, armed: Armed) -> None:
    state.hidden.armed.remove(armed)
    _spent(state, table, "trap", "AHQ-DC-2")


def saves(state: State, table: Table, monster: Model) -> bool:
    """Whether a Fate counter is armed for it, and so is now spent (AHQ-DC-7)."""
    armed = Armed("death", monster=monster.id)
    if armed not in state.hidden.armed:
        return False
    state.hidden.armed.remove(armed)
    _spent(state, table, "fate", "AHQ-DC-7", monster)
    return True


def _spent(
    state: State, table: Table, counter: Counter, rule: str, who: Model | None = None
) -> None:
    state.hidden.pool.append(counter)
    state.known.counters -= 1
    table.tell(rule, ev.CounterPlayed(counter, who.who if who else None))


def arm_refusal(known: Known, hidden: Hidden, armed: Armed) -> Refusal | None:
    if counter_for(armed) not in hidden.hand:
        return _NOT_HELD
    if armed in hidden.armed:
        return Refusal("AHQ-DC-1", say("A counter is armed for that already."))
    needs_square, needs_monster = armed.when == "square", armed.when == "death"
    if bool(armed.square) != needs_square or bool(armed.monster) != needs_monster:
        return Refusal("AHQ-DC-1", say("Name a square for a trap there, or a monster for Fate."))
    if armed.monster and all(monster.id != armed.monster for monster in known.monsters):
        return Refusal("AHQ-DC-7", say("Fate is for a monster on the board."))
    if armed.square and (
        not known.dungeon.tile_at(armed.square) or is_trodden(known, armed.square)
    ):
        return Refusal("AHQ-DC-2", say("A trap goes on a square that nobody has entered."))
    return None


def arm(hidden: Hidden, table: Table, armed: Armed) -> None:
    hidden.hand.remove(counter_for(armed))
    hidden.armed.append(armed)
    table.tell("AHQ-DC-1", ev.CounterArmed(armed), only=(MASTER,))


def unarm(hidden: Hidden, table: Table, armed: Armed) -> None:
    hidden.armed.remove(armed)
    hidden.hand.append(counter_for(armed))
    table.tell("AHQ-DC-1", ev.CounterArmed(armed, taken_back=True), only=(MASTER,))


def take_back_stale(state: State, table: Table) -> None:
    """Those whose square has been entered in combat, or whose monster has gone."""
    known = state.known
    for armed in list(state.hidden.armed):
        is_gone = armed.monster and not known.model(armed.monster)
        if is_gone or (armed.square and is_trodden(known, armed.square)):
            unarm(state.hidden, table, armed)


def play_refusal(known: Known, hidden: Hidden, action: PlayCounter) -> Refusal | None:
    fight, monster = known.fight, known.model(action.monster)
    if action.counter not in hidden.hand:
        return _NOT_HELD
    match action.counter:
        case "trap" | "fate":
            return Refusal("AHQ-DC-1", say("That counter is armed beforehand, and plays itself."))
        case "wandering" if fight or known.phase != "master":
            return Refusal("AHQ-DC-3", say("It is played at the end of an exploration turn."))
        case "ambush" if not fight or known.phase != "master" or fight.ambushed:
            return Refusal("AHQ-DC-4", say("It is played in your phase of a combat turn, once."))
        case "character" if not fight or not fight.arrivals or not known.monsters:
            return Refusal("AHQ-DC-5", say("It is played as monsters are placed."))
        case "character" if not hidden.characters:
            return Refusal("AHQ-MON-17", say("No character is left to come."))
        case "escape" if not monster or not monster.character or known.phase != "master":
            return Refusal("AHQ-DC-6", say("It removes a living character, in your own phase."))
    return None


def play(state: State, table: Table, action: PlayCounter) -> None:
    known, hidden = state.known, state.hidden
    hidden.hand.remove(action.counter)
    if action.counter == "wandering":
        _spent(state, table, "wandering", "AHQ-DC-3")
        encounters.wanderers(state, table, "AHQ-DC-3")
        known.phase_over = True
        return
    assert known.fight
    if action.counter == "ambush":
        known.fight.ambushed = True
        _spent(state, table, "ambush", "AHQ-DC-4")
        encounters.wanderers(state, table, "AHQ-DC-4")
    elif action.counter == "character":
        _spent(state, table, "character", "AHQ-DC-5")
        band = Band(monsters=[encounters.next_character(state)], section=known.monsters[-1].home)
        encounters.meet(known, table, band, "found", "AHQ-DC-5")
    elif monster := known.model(action.monster):
        known.monsters.remove(monster)
        hidden.characters.insert(0, monster.kind)
        _spent(state, table, "escape", "AHQ-DC-6", monster)
        statuses.end_those_from(known, table, monster, "AHQ-DC-6")
    arrivals.reinforce(known, table)
