"""From a quest and the set-up form to the opening state (HQ-SET-1, HQ-SET-7, HQ-END-7)."""

import msgspec

from undercroft.core.content import branching
from undercroft.core.engine.game import PERSON, Setup
from undercroft.core.engine.table import Table
from undercroft.core.files.problems import BadInput
from undercroft.core.screen.message import say
from undercroft.games.heroquest import campaign
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.board import Board
from undercroft.games.heroquest.entries import ItemRef
from undercroft.games.heroquest.rules import auras, looking, preparing, shop
from undercroft.games.heroquest.rules.quest import notes
from undercroft.games.heroquest.rules.stand_ins import NeedsPlayer, Rehearsal
from undercroft.games.heroquest.scenario import dungeon, form, layout
from undercroft.games.heroquest.scenario.schema import Quest
from undercroft.games.heroquest.state import Hidden, Known, Pile, State, Treasure
from undercroft.space.grid import Mask, Square, first_in, mask_of, union

MOST_HEROES = 6  # HQ-X-1


def start(quest: Quest, setup: Setup, table: Table) -> State:
    quest, entrance, goal_words = form.settled(quest, setup.answers)
    catalogue = quest.catalogue
    party = campaign.read(catalogue, setup.party)
    if sum(kind in setup.seats for kind in catalogue.heroes) > MOST_HEROES:
        cause = say("A party has at most {most} heroes: leave some at home.", most=MOST_HEROES)
        raise BadInput("seats", cause)
    hidden = dungeon.hidden(quest, entrance)
    hidden.flags = branching.recalled(quest, setup)
    known = Known(
        name=quest.name,
        catalogue_key=catalogue.key,
        deck=list(range(len(catalogue.deck))),
        options=tuple(dict.fromkeys((*setup.options, *quest.options))),
        heroes=[party.hero(catalogue, kind) for kind in catalogue.heroes if kind in setup.seats],
        resting=[party.hero(catalogue, kind) for kind in party.heroes if kind not in setup.seats],
        goals=dungeon.goals(quest, goal_words),
        wins=list(party.wins),
        lost=list(party.lost),
        start=entrance,
        tricky=any(goal.kind == "flag" for goal in quest.goals),
    )
    known.has_auras = auras.are_possible(known)
    if hidden.away:
        known.board_name, known.visited = layout.board_name(quest, 1), [1]
    state = State(known, hidden)
    posts = layout.posts(quest, entrance, len(known.heroes))
    places = _places(known.board, hidden, posts)
    known.start = entrance = union(posts)
    if len(places) < len(known.heroes):
        cause = say("This quest's start has room for only {most} heroes.", most=len(places))
        raise BadInput("seats", cause)
    for hero, square in zip(known.heroes, places, strict=True):
        hero.at = square
    known.heroes.sort(key=lambda hero: setup.seats[hero.seat] != PERSON)  # HQ-TURN-1
    known.trodden = known.hero_squares
    if returning := [ItemRef(name) for name in quest.needs if name in party.lost]:
        hidden.treasure.append(Treasure(Pile(at=known.heroes[0].at, items=returning), placed=False))
    if quest.story:
        table.tell("HQ-SET-7", ev.Told(quest.story))
    notes.read(state, table, "start", known.board.everywhere)
    looking.uncover(state, table, entrance)
    for hero in known.heroes:
        looking.look(state, table, hero)
    _call_players(known, table, setup, party)
    _divide_spells(known, table, setup)
    known.shop = quest.shop and shop.opened(catalogue, quest.shop, setup.flags)
    if (setup.party or _can_spend(known) or shop.can_barter(known)) and not shop.is_shut(known):
        known.shopping = [hero.seat for hero in known.heroes]
    preparing.carry_on(state, table, may_ask=False)
    return _opened(state, table) if known.phase == "threshold" else state


def _opened(state: State, table: Table) -> State:
    """The opening triggers run at once, unless they need a player: then they wait for `Ready`."""
    before, rehearsal = msgspec.json.encode(state), Rehearsal()
    try:
        preparing.begin_play(state, rehearsal)
    except NeedsPlayer:
        return msgspec.json.decode(before, type=State)
    rehearsal.tell_at(table)
    return state


def _places(board: Board, hidden: Hidden, posts: list[Mask]) -> list[Square]:
    """For each hero, his start's own squares, then the nearest that are clear."""
    floor = board.everywhere & ~(hidden.rock | hidden.blocks)
    for piece in hidden.pieces:
        floor &= ~piece.footprint if piece.entry.blocks else -1
    floor &= ~union(each.squares for each in hidden.patches if each.entry.blocks)
    taken = mask_of(trap.at for trap in hidden.traps)
    taken |= mask_of(prisoner.at for prisoner in hidden.prisoners)
    taken |= mask_of(lurker.monster.at for lurker in hidden.lurkers)
    places = []
    for post in posts:
        if free := next((ring for ring in board.walls.rings(post, floor) if ring & ~taken), 0):
            places.append(first_in(free & ~taken))
            taken |= 1 << places[-1]
    return places


def _call_players(known: Known, table: Table, setup: Setup, party: campaign.Party) -> None:
    """The same players keep their heroes, and pick only those that nobody has (HQ-SET-2)."""
    players = form.players(known.catalogue, setup.answers)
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


def _can_spend(known: Known) -> bool:
    """A new party goes to the armory only if a pack gives it gold, or a free follower."""
    hirelings = known.catalogue.hirelings.values()
    return any(hero.gold for hero in known.heroes) or any(not each.price for each in hirelings)


def _divide_spells(known: Known, table: Table, setup: Setup) -> None:
    usual = "draft" if known.catalogue.needs_a_draft else "suggested"
    if setup.answers.get("spells", usual) == "draft":
        known.drafting = preparing.draft_order(known)
        return
    for hero in known.heroes:
        for group in preparing.suggested(known, hero):
            preparing.learn(known, table, hero, group, "HQ-SET-5")
