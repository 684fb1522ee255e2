"""Taking the party to another board (HQ-QUEST-8)."""

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Table
from undercroft.core.screen.message import say
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.nouns import the
from undercroft.games.heroquest.rules import looking, sight
from undercroft.games.heroquest.rules.quest import boards, due_triggers, notes
from undercroft.games.heroquest.rules.stand_ins import Rehearsal
from undercroft.games.heroquest.state import Hero, Known, Passage, State
from undercroft.space.grid import Mask, Square, first_in, mask_of

RULE = "HQ-QUEST-8"


def passage_at(passages: list[Passage], square: Square) -> Passage | None:
    return next((passage for passage in passages if passage.at == square), None)


def refusal(known: Known, hero: Hero) -> Refusal | None:
    if not passage_at(known.passages, hero.at):
        return Refusal(RULE, say("Only a hero who stands on a passage can take the party across."))
    for other in known.party:
        if not other.is_captive and sight.sees_a_monster(known, other):
            return Refusal(
                RULE, say("Not while {hero} has a monster in sight.", hero=the(other.who))
            )
    return None


def captive_refusal(known: Known, captive: Hero, action: object) -> Refusal | None:
    if any(not hero.is_captive for hero in known.party):
        return Refusal(RULE, say("A captive leads the way across only when no hero is left to."))
    return refusal(known, captive)


def cross(state: State, table: Table, hero: Hero) -> None:
    known, origin = state.known, state.known.board_number
    seen, way = passage_at(known.passages, hero.at), passage_at(state.hidden.passages, hero.at)
    assert seen and way and way.to is not None
    seen.to = way.to
    known.crossings += 1
    boards.change(state, way.board)
    is_new = way.board not in known.visited
    if is_new:
        known.visited.append(way.board)
        known.board_name, known.start = way.name, 1 << way.to
    # Nothing is told until all stand on the new board, since a screen draws each moment.
    arrival = Rehearsal()
    notes.read(state, arrival, "start", known.board.everywhere)
    _set_down(state, arrival, hero, way.to)
    back = passage_at(known.passages, way.to)
    if back and back.board == origin:
        back.to = way.at
    table.tell(RULE, ev.Crossed(hero.who, way.board, way.name))
    arrival.tell_at(table)
    due_triggers.arrive(state, hero, is_new)
    for each in known.party:
        looking.look(state, table, each)
    known.turn.over = True


def _set_down(state: State, table: Table, first: Hero, landing: Square) -> None:
    """He on the passage, and the rest on the nearest squares that are clear."""
    known, hidden, spot = state.known, state.hidden, 1 << landing
    party = [first, *(hero for hero in known.party if hero is not first)]
    for hero in party:
        hero.at = landing
    looking.uncover(state, table, spot)
    looking.look(state, table, first)
    taken, traps = 0, known.trap_squares | mask_of(trap.at for trap in hidden.traps)
    ground = boards.ground(known, hidden) | spot

    def nearest(wanted: Mask) -> Mask:
        """Past a door rather than a wall, so that nobody is cut off from the rest."""
        on_foot = hidden.ways.nearest(spot, ground, wanted)
        return on_foot or known.board.no_walls.nearest(spot, known.board.everywhere, wanted)

    for hero in party:
        while not (free := known.open_floor & ~known.monster_squares & ~taken):
            looking.uncover(
                state, table, nearest(known.board.everywhere & ~(known.floor | hidden.rock))
            )
        squares = (
            known.edges.nearest(spot, known.open_floor | spot, free & ~traps)
            or known.edges.nearest(spot, known.open_floor | spot, free)
            or nearest(free)
        )
        hero.at = first_in(squares)
        taken |= 1 << hero.at
    known.trodden |= taken & ~traps
