"""Before the first turn: characters, the shop and the spells (HQ-SET-2 to 6, HQ-END-6)."""

from itertools import groupby

from msgspec import Struct

from undercroft.core.engine.dice import D6
from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Question, Seat, Table
from undercroft.core.screen.message import say
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.actions import Action, Buy, Claim, Draft, Give, Hire, Ready
from undercroft.games.heroquest.nouns import the
from undercroft.games.heroquest.questions import STORE
from undercroft.games.heroquest.rules import equipment, figures, hiring, shop, turns
from undercroft.games.heroquest.rules.quest import due_triggers
from undercroft.games.heroquest.state import Hero, Known, State


class _Player(Struct, frozen=True):
    id: str
    seat: Seat


def roll_for_characters(table: Table, seat: Seat, players: list[str]) -> list[str]:
    """Highest first; those who tie roll again among themselves."""
    if len(players) == 1:
        return players
    rolls = {}
    for player in players:
        (rolls[player],) = table.roll(_Player(f"player:{player}", seat), D6, 1, "pick")
        table.tell("HQ-SET-2", ev.PlayerRolled(player, rolls[player]))
    ranks = groupby(sorted(players, key=lambda player: -rolls[player]), rolls.get)
    return [player for _, tied in ranks for player in roll_for_characters(table, seat, list(tied))]


def claimants(known: Known) -> list[str]:
    """Who may pick a character now. Nobody takes a second before all have one."""
    held = {name: sum(hero.player == name for hero in known.heroes) for name in known.picking}
    fewest = [name for name in known.picking if held[name] == min(held.values())]
    return fewest if "free_pick" in known.options else fewest[:1]


def suggested(known: Known, hero: Hero) -> tuple[str, ...]:
    """HQ-SET-5."""
    return () if hero.is_captive else known.catalogue.heroes[hero.kind].groups


def draft_order(known: Known) -> list[Seat]:
    """Round by round, and in each whoever has the most picks first (HQ-SET-4)."""
    picks = {
        kind.id: len(kind.groups) for kind in known.catalogue.heroes.values() if known.hero(kind.id)
    }
    seats = sorted(picks, key=lambda seat: -picks[seat])
    order = [seat for n in range(max(picks.values())) for seat in seats if picks[seat] > n]
    return order[: len(groups_left(known))]


def groups_left(known: Known) -> list[str]:
    return [group for group in known.catalogue.draft if group not in known.drafted]


def refusal(known: Known, hero: Hero, action: Action) -> Refusal | None:
    match known.phase, action:
        case "pick", Claim(player):
            if hero.seat not in known.unclaimed:
                return Refusal("HQ-SET-2", say("{Hero} is taken.", hero=the(hero.who)))
            if player not in claimants(known):
                return Refusal("HQ-SET-2", say("It is another player's pick."))
        case "draft", Draft(group):
            if hero.seat != known.drafting[0]:
                return Refusal("HQ-SET-4", say("It is the other spellcaster's pick."))
            if group not in groups_left(known):
                return Refusal("HQ-SET-4", say("That group of spells is not to be had."))
        case "shop", Buy() | Hire() | Give() | Ready() if hero.seat not in known.shopping:
            return Refusal("HQ-END-6", say("{Hero} has left the armory.", hero=the(hero.who)))
        case "shop", Buy() as purchase:
            return shop.refusal(known, hero, purchase)
        case "shop", Hire(kind) if kind not in hero.followers and not shop.has_armory(known):
            return Refusal(shop.RULE, say("Nobody is for hire here."))
        case "shop", Hire() as hire:
            return hiring.hire_refusal(known, hero, hire)
        case "shop", Give() as gift:
            return equipment.give_refusal(known, hero, gift)
        case "shop" | "threshold", Ready():
            pass
        case _:
            return Refusal("HQ-SET-7", say("That cannot be done until the quest begins."))
    return None


def apply(state: State, table: Table, hero: Hero, action: Action) -> None:
    known = state.known
    match action:
        case Claim(player):
            _claim(known, table, hero, player)
        case Buy():
            shop.buy(known, table, hero, action)
        case Hire():
            hiring.hire(state, table, hero, action)
        case Give():
            equipment.give(known, table, hero, action)
        case Ready() if known.phase == "threshold":
            begin_play(state, table)
            return
        case Ready():
            known.shopping.remove(hero.seat)
            if hero.followers:
                hiring.dismiss(known, table, hero)
        case Draft(group):
            known.drafting.pop(0)
            learn(known, table, hero, group, "HQ-SET-4")
    carry_on(state, table)


def _claim(known: Known, table: Table, hero: Hero, player: str) -> None:
    hero.player = player
    known.unclaimed.remove(hero.seat)
    if not known.unclaimed:
        take_seats(known)
    table.tell("HQ-SET-2", ev.Claimed(player, hero.who))


def take_seats(known: Known) -> None:
    """Play passes round the table (HQ-TURN-1)."""
    places = {name: place for place, name in enumerate(known.players)}
    known.heroes.sort(key=lambda each: places.get(each.player, len(places)))


def learn(known: Known, table: Table, hero: Hero, group: str, rule: str) -> None:
    known.drafted.append(group)
    hero.spells += known.catalogue.draft[group].spells
    table.tell(rule, ev.Drafted(hero.who, group))


def carry_on(state: State, table: Table, *, may_ask: bool = True) -> None:
    """Make every choice that has only one answer, then go to the next phase."""
    known = state.known
    heroes = {hero.seat: hero for hero in known.heroes if not hero.is_captive}
    if len(known.unclaimed) == 1 and len(claimants(known)) == 1:
        _claim(known, table, heroes[known.unclaimed[0]], claimants(known)[0])
    for hero in heroes.values():
        if hero.followers and not known.unclaimed:
            hiring.muster(state, table, hero)
    if len(set(known.drafting)) == 1 and len(known.drafting) == len(groups_left(known)):
        for group in groups_left(known):
            learn(known, table, heroes[known.drafting.pop()], group, "HQ-SET-4")
    if known.unclaimed or known.shopping or known.drafting:
        known.phase = "pick" if known.unclaimed else "shop" if known.shopping else "draft"
        return
    for hero in known.heroes:
        if hero.spells and hero.has("stores-spell"):
            _store(table, hero)
    known.phase = "threshold"
    may_stir = any("turn-start" in figure.loadout.listeners for figure in known.figures)
    if may_ask or not (state.hidden.triggers or may_stir):
        begin_play(state, table)


def _store(table: Table, hero: Hero) -> None:
    """HQ-ART-5."""
    ring, spells = figures.item_giving(hero, "stores-spell"), tuple(dict.fromkeys(hero.spells))
    spell = table.ask(hero.seat, Question(STORE, "HQ-ART-5", spells, (hero.id,)))
    hero.spells.append(spell)
    table.tell("HQ-ART-5", ev.SpellStored(hero.who, spell, ring.ref if ring else None))


def begin_play(state: State, table: Table) -> None:
    state.known.phase = "play"
    due_triggers.note(state, "start")
    turns.settle(state, table)
