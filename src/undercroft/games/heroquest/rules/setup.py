"""From a quest and the set-up form to the opening state (HQ-SET-1, HQ-SET-7, HQ-END-7)."""

from functools import lru_cache
from itertools import islice

import msgspec
from msgspec.structs import replace

from undercroft.core.engine.game import PERSON, Setup
from undercroft.core.engine.table import Table
from undercroft.games.heroquest import campaign
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.board import EVERYWHERE, WALLS
from undercroft.games.heroquest.catalogue import HEROES, ITEMS, PIECES
from undercroft.games.heroquest.rules import looking, preparing
from undercroft.games.heroquest.rules.stand_ins import NeedsPlayer, Rehearsal
from undercroft.games.heroquest.scenario import dungeon, form, layout, spawning
from undercroft.games.heroquest.scenario.schema import Quest
from undercroft.games.heroquest.state import Hidden, Known, Pile, State, Treasure
from undercroft.space.grid import Mask, Square, mask_of, squares_in


def start(quest: Quest, setup: Setup, table: Table) -> State:
    quest, entrance = form.settled(quest, setup.answers)
    party = campaign.read(setup.party)
    hidden = dungeon.hidden(_spelt_out(quest) if quest.breeds else quest, entrance)
    known = Known(
        name=quest.name,
        options=tuple(dict.fromkeys((*setup.options, *quest.options))),
        heroes=[party.hero(kind) for kind in HEROES if kind in setup.seats],
        resting=[party.hero(kind) for kind in party.heroes if kind not in setup.seats],
        goals=dungeon.goals(quest),
        wins=list(party.wins),
        lost=list(party.lost),
        start=entrance,
        tricky=any(goal.kind == "flag" for goal in quest.goals),
    )
    if hidden.away:
        known.board_name, known.visited = layout.board_name(quest, 1), [1]
    state = State(known, hidden)
    places = _places(hidden, entrance, len(known.heroes))
    for hero, square in zip(known.heroes, places, strict=True):
        hero.at = square
    known.heroes.sort(key=lambda hero: setup.seats[hero.seat] != PERSON)  # HQ-TURN-1
    known.trodden = known.hero_squares
    if returning := [ITEMS[name] for name in quest.needs if name in party.lost]:
        hidden.treasure.append(Treasure(Pile(at=known.heroes[0].at, items=returning), placed=False))
    if quest.story:
        table.tell("HQ-SET-7", ev.Told(quest.story))
    looking.read_notes(state, table, "start", EVERYWHERE)
    looking.uncover(state, table, entrance)
    for hero in known.heroes:
        looking.look(state, table, hero)
    _call_players(known, table, setup, party)
    _divide_spells(known, table, setup)
    known.shopping = [hero.seat for hero in known.heroes] if setup.party else []
    preparing.carry_on(state, table, may_ask=False)
    return _opened(state, table) if known.phase == "threshold" else state


@lru_cache(maxsize=16)
def _spelt_out(quest: Quest) -> Quest:
    """With no breeds left to look up, which is slow, and the same in every game of a playtest."""
    return replace(spawning.bred(quest), breeds=())


def _opened(state: State, table: Table) -> State:
    """The opening triggers run at once, unless they need a player: then they wait for `Ready`."""
    before, rehearsal = msgspec.json.encode(state), Rehearsal()
    try:
        preparing.begin_play(state, rehearsal)
    except NeedsPlayer:
        return msgspec.json.decode(before, type=State)
    rehearsal.tell_at(table)
    return state


def _places(hidden: Hidden, entrance: Mask, count: int) -> list[Square]:
    """The start's own squares, then the nearest that are clear."""
    floor = EVERYWHERE & ~(hidden.rock | hidden.blocks)
    for piece in hidden.pieces:
        floor &= ~piece.footprint if PIECES[piece.kind].blocks else EVERYWHERE
    taken = mask_of(trap.at for trap in hidden.traps)
    taken |= mask_of(prisoner.at for prisoner in hidden.prisoners)
    taken |= mask_of(lurker.monster.at for lurker in hidden.lurkers)
    rings = WALLS.rings(entrance, floor)
    return list(islice((square for ring in rings for square in squares_in(ring & ~taken)), count))


def _call_players(known: Known, table: Table, setup: Setup, party: campaign.Party) -> None:
    """The same players keep their heroes, and pick only those that nobody has (HQ-SET-2)."""
    players = form.players(setup.answers)
    seats = [hero.seat for hero in known.heroes if setup.seats[hero.seat] == PERSON]
    if len(players) < 2 or not seats:
        return
    known.players = players
    spelt = {name.casefold(): name for name in players}
    if spelt.keys() == {name.casefold() for name in party.players}:
        for hero in (*(hero for hero in known.heroes if hero.seat in seats), *known.resting):
            hero.player = spelt.get(party.played_by.get(hero.kind, "").casefold(), "")
    known.unclaimed = [hero.seat for hero in known.heroes if hero.seat in seats and not hero.player]
    if not known.unclaimed:
        preparing.take_seats(known)
    elif "free_pick" in known.options:
        known.picking = list(players)
    else:
        known.picking = preparing.roll_for_characters(table, seats[0], players)


def _divide_spells(known: Known, table: Table, setup: Setup) -> None:
    if setup.answers.get("spells") == "draft":
        known.drafting = [seat for seat in preparing.DRAFT_ORDER if known.hero(seat)]
        return
    for hero in known.heroes:
        for group in preparing.SUGGESTED.get(hero.kind, ()):
            preparing.learn(table, hero, group, "HQ-SET-5")
