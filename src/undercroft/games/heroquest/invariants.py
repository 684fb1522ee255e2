"""What holds between any two actions."""

from collections import Counter
from collections.abc import Iterator

from undercroft.games.heroquest.rules import figures, turns
from undercroft.games.heroquest.rules.quest import boards
from undercroft.games.heroquest.state import MASTER, Hero, Hidden, Known, State
from undercroft.space.grid import Square


def broken(state: State) -> list[str]:
    if strays := list(_strays(state)):
        return strays
    maps = (fault for board in boards.every(state) for fault in _map(*board))
    return [*_figures(state.known), *maps, *_play(state.known)]


def _strays(state: State) -> Iterator[str]:
    """What a save could hold that no type rules out, and that the other checks would trip on."""
    numbers = [state.known.board_number, *state.hidden.away]
    seen = {*state.known.away, *state.known.visited}
    if len(set(numbers)) < len(numbers) or not seen.issubset(numbers):
        yield "the boards do not match"
    board = state.known.board
    for known, hidden in boards.every(state):
        masks = [known.start, known.exit, known.floor, known.rock, known.blocks, known.furniture]
        masks += (known.trodden, known.searched_for_traps, known.searched_for_doors)
        masks += (hidden.rock, hidden.blocks, hidden.exit, hidden.furniture, *hidden.places)
        masks += (hidden.ways.east, hidden.ways.south, *(goal.place for goal in known.goals))
        masks += (*(each.squares for each in hidden.notes), *(each.sides for each in hidden.locks))
        masks += (known.barred, *(each.squares for each in (*known.patches, *hidden.patches)))
        masks += (each.others for each in (*known.traps, *hidden.traps))
        masks += (armed.squares for armed in hidden.triggers)
        if any(mask & ~board.everywhere for mask in masks) or hidden.ways.width != board.grid.width:
            yield "a square is off the board"
        squares = [at for figure in known.figures for at in figure.ends]
        squares += (*(trap.at for trap in known.traps), *(pile.at for pile in known.piles))
        squares += _other_squares(known, hidden)
        if not all(map(board.is_square, squares)):
            yield "a square is off the board"
        if any(
            each.board not in numbers or each.board == known.board_number
            for each in hidden.passages
        ):
            yield "a passage leads to no other board"


def _other_squares(known: Known, hidden: Hidden) -> Iterator[Square]:
    for door in (*known.doors, *hidden.doors):
        yield from (door.a, door.b)
    for passage in (*known.passages, *hidden.passages):
        yield from (passage.at, passage.to or 0)
    yield from (at for patch in (*known.patches, *hidden.patches) for at in patch.exits)
    yield from (at for lock in hidden.locks for at in lock.to)
    for surprise in known.surprises:
        yield from (surprise.at, surprise.leads_to or 0)
    for secrets in (*hidden.secrets.values(), *(each.secrets for each in hidden.lurkers)):
        yield secrets.escape or 0
    yield from (piece.at for piece in (*known.pieces, *hidden.pieces))
    yield from (each.at for each in hidden.prisoners)
    yield from (at for each in hidden.lurkers for at in each.monster.ends)
    yield from (*(trap.at for trap in hidden.traps), *(each.pile.at for each in hidden.treasure))


def _figures(known: Known) -> Iterator[str]:
    everyone = known.figures
    for name, count in Counter(figure.id for figure in everyone).items():
        if count > 1 or not name:
            yield f"{count} figures have the id {name!r}"
    ground = known.floor & ~known.blocks & ~known.furniture
    shared = known.pits | known.stairs
    for figure in everyone:
        if not 0 < figure.body <= figures.full_body(figure):
            yield f"{figure.id} has {figure.body} Body"
        is_passing = known.turn.passes_walls and known.turn.figure == figure.id
        if not ground >> figure.at & 1 and not is_passing:
            yield f"{figure.id} is not on revealed floor"
        if (tail := figure.tail) is not None and not (
            ground >> tail & 1 and known.edges.joins(figure.at, tail)
        ):
            yield f"{figure.id} is in two pieces"
        company = [other for other in everyone if other.squares & figure.squares]
        may_share = "share_stairs_pits" in known.options and shared >> figure.at & 1
        if company[1:] and not (may_share and all(isinstance(each, Hero) for each in company)):
            yield f"{figure.id} shares a square"
    for hero in known.heroes:
        if hero.gold < 0 or (hero.status == "dead" and (hero.body or hero.items or hero.gold)):
            yield f"{hero.id} is {hero.status} with {hero.gold} gold and {hero.body} Body"


def _map(known: Known, hidden: Hidden) -> Iterator[str]:
    if known.floor & hidden.rock or known.rock & ~hidden.rock:
        yield "floor and rock are confused"
    edges = known.board.walls
    for door in known.doors:
        edges = edges.opened(door.a, door.b) if door.is_open else edges
        if not known.board.is_wall(door.a, door.b) or not door.sides & known.floor:
            yield f"the door {door.a}-{door.b} is in no revealed wall"
    if edges != known.edges:
        yield "the open sides do not match the open doors"
    if any(known.floor >> lurker.monster.at & 1 for lurker in hidden.lurkers):
        yield "a monster is hidden on a revealed square"
    if sorted(hidden.secrets) != sorted(monster.id for monster in known.monsters):
        yield "the monsters and their secrets do not match"
    seen = {(it.id, it.squares & known.floor) for it in hidden.patches if it.squares & known.floor}
    if seen != {(each.id, each.squares) for each in known.patches}:
        yield "the terrain is not as the heroes see it"
    squares = [trap.at for trap in (*known.traps, *hidden.traps)]
    if len(set(squares)) < len(squares):
        yield "two traps share a square"


def _play(known: Known) -> Iterator[str]:
    returning = [number for number, card in enumerate(known.catalogue.deck) if card.goes_back]
    if not set(returning) <= set(known.deck):
        yield "a hazard or a wandering monster has left the deck"
    if known.outcome:
        return
    if not turns.to_act(known):
        yield "play waits for nobody"
    if known.turn.points < 0 or known.turn.over:
        yield f"the turn goes on as {known.turn}"
    hero = known.hero_playing
    if hero and (hero.status != "in" or hero.is_helpless or hero.has("obeys-master")):
        yield f"{hero.id} has the turn but cannot play"
    if known.waiting and known.playing != MASTER:
        yield "monsters wait outside the Dark Master's turn"
