"""Getting to where no walk leads: by passages to other boards, and by squares that teleport."""

from collections.abc import Callable, Iterator
from copy import copy

from msgspec.structs import replace

from undercroft.core.engine.game import Decision
from undercroft.core.screen.message import say
from undercroft.games.heroquest.actions import Cross
from undercroft.games.heroquest.bots.heroes import errands, travel, wariness
from undercroft.games.heroquest.bots.heroes.errands import Errand
from undercroft.games.heroquest.bots.heroes.outlook import Choice, Outlook
from undercroft.games.heroquest.rules import sight
from undercroft.games.heroquest.rules.quest import boards
from undercroft.games.heroquest.state import View
from undercroft.space.grid import Square, mask_of


def untried(look: Outlook) -> Errand | None:
    squares = mask_of(passage.at for passage in look.known.passages if passage.to is None)
    return errands.nearest(look, [Errand("cross", squares, say("Seeing where the passage leads."))])


def towards(look: Outlook, is_wanted: Callable[[Outlook], bool]) -> Errand | None:
    """The first leg of the journey with the fewest, to where things would look so."""
    seen = {look.known.board_number: look.region}
    fronts: list[tuple[Outlook, Errand | None]] = [(look, None)]
    for there, first in fronts:
        for leg, board, square in _legs(there):
            if not seen.get(board, 0) >> square & 1:
                beyond = _arrived(there, board, square)
                if is_wanted(beyond):
                    return first or leg
                seen[board] = seen.get(board, 0) | beyond.region | 1 << square
                fronts.append((beyond, first or leg))
    return None


def _legs(look: Outlook) -> Iterator[tuple[Errand, int, Square]]:
    """Each with the board and square where it ends."""
    known = look.known
    for passage in known.passages:
        if passage.to is not None and look.region >> passage.at & 1:
            leg = Errand("cross", 1 << passage.at, say("Making for the passage."))
            yield leg, passage.board, passage.to
    brink = (look.region | look.ways.beside(look.region)) & known.open_floor
    for surprise in filter(wariness.is_warp, known.surprises):
        if surprise.leads_to is not None and brink >> surprise.at & 1:
            leg = Errand("tread", 1 << surprise.at, say("That square leads somewhere else."))
            yield leg, known.board_number, surprise.leads_to


def _arrived(look: Outlook, board: int, square: Square) -> Outlook:
    """How things would stand with his company there. The view itself is not changed."""
    known, is_far = look.known, board != look.known.board_number
    goers = [hero.id for hero in (known.party if is_far else look.company)]
    heroes = [replace(hero, at=square if hero.id in goers else hero.at) for hero in known.heroes]
    known = replace(known, heroes=heroes)
    if is_far:
        known.goals, known.away = [copy(goal) for goal in known.goals], dict(known.away)
        known.away[board] = replace(known.away[board], known=copy(known.away[board].known))
        boards.lay(known, board)
    return Outlook(View(known), known.hero(look.hero.id) or look.hero)


def lead_out(look: Outlook) -> Choice | None:
    """For a captive whom the heroes have left on a board with no way out."""
    leg = towards(look, lambda there: bool(there.way_out))
    return cross(look, leg) if leg and leg.kind == "cross" else None


def cross(look: Outlook, errand: Errand) -> Choice | None:
    """Whoever gets there first takes the rest with him."""
    known = look.known
    if errand.squares & look.here and look.allows(Cross()):
        return Decision(Cross(), errand.why)
    if sight.sees_a_monster(known, look.hero):
        prey = mask_of(m.at for m in known.monsters if wariness.can_be_harmed([look.hero], m))
        seen = prey & sight.lines(known).field(look.hero.at)
        if choice := travel.go(look, known.edges.beside(seen), say("Nobody crosses in its sight.")):
            return choice
    return travel.go(look, errand.squares, errand.why) or (
        None if errand.squares & look.here else travel.make_way(look)
    )
