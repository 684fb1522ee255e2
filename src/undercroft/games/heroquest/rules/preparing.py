"""Before the first turn: characters, the shop and the spells (HQ-SET-2 to 6, HQ-END-6)."""

from itertools import groupby

from msgspec import Struct

from undercroft.core.engine.dice import D6
from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Question, Seat, Table
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.actions import Action, Buy, Claim, Draft, Give, Ready
from undercroft.games.heroquest.catalogue import HERO_SPELLS, ITEMS, SPELL_GROUPS, Item
from undercroft.games.heroquest.questions import STORE
from undercroft.games.heroquest.rules import equipment, figures, turns
from undercroft.games.heroquest.rules.quest import due_triggers
from undercroft.games.heroquest.state import Hero, Known, State

DRAFT_ORDER = ("wizard", "elf", "wizard", "wizard")
SUGGESTED = {"elf": ("earth",), "wizard": ("air", "fire", "water")}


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


def armory(known: Known) -> list[Item]:
    modern = "cards_2021" in known.options
    return [item for item in ITEMS.values() if item.price and (modern or not item.cards_2021)]


def groups_left(known: Known) -> list[str]:
    taken = {HERO_SPELLS[spell].group for hero in known.heroes for spell in hero.spells}
    return [group for group in SPELL_GROUPS if group not in taken]


def refusal(known: Known, hero: Hero, action: Action) -> Refusal | None:
    match known.phase, action:
        case "pick", Claim(player):
            if hero.seat not in known.unclaimed:
                return Refusal("HQ-SET-2", f"The {hero.name} is taken.")
            if player not in claimants(known):
                return Refusal("HQ-SET-2", "It is another player's pick.")
        case "draft", Draft(group):
            if hero.seat != known.drafting[0]:
                return Refusal("HQ-SET-4", "It is the other spellcaster's pick.")
            if group not in groups_left(known):
                return Refusal("HQ-SET-4", "That group of spells is not to be had.")
        case "shop", Buy() | Give() | Ready() if hero.seat not in known.shopping:
            return Refusal("HQ-END-6", f"The {hero.name} has left the armory.")
        case "shop", Buy() as purchase:
            return _buy_refusal(known, hero, purchase)
        case "shop", Give() as gift:
            return equipment.give_refusal(known, hero, gift)
        case "shop" | "threshold", Ready():
            pass
        case _:
            return Refusal("HQ-SET-7", "That cannot be done until the quest begins.")
    return None


def _buy_refusal(known: Known, hero: Hero, purchase: Buy) -> Refusal | None:
    item, owner = ITEMS.get(purchase.item), known.hero(purchase.to or hero.id)
    if not item or item not in armory(known):
        return Refusal("HQ-END-6", "The armory does not sell that.")
    if not owner:
        return Refusal("HQ-END-6", "Things are bought only for a hero in the quest.")
    if not figures.can_use(owner, item):
        return Refusal(item.rule, f"The {owner.name} may not use it.")
    if item.price > hero.gold:
        return Refusal("HQ-END-6", f"It costs {item.price} gold; the {hero.name} has {hero.gold}.")
    return None


def apply(state: State, table: Table, hero: Hero, action: Action) -> None:
    known = state.known
    match action:
        case Claim(player):
            _claim(known, table, hero, player)
        case Buy(item_id, to):
            item = ITEMS[item_id]
            figures.receive(hero, -item.price, [item])
            table.tell("HQ-END-6", ev.Bought(hero.who, item.name, item.price))
            if to not in ("", hero.id):
                equipment.give(known, table, hero, Give(to, item_id))
        case Give():
            equipment.give(known, table, hero, action)
        case Ready() if known.phase == "threshold":
            begin_play(state, table)
            return
        case Ready():
            known.shopping.remove(hero.seat)
        case Draft(group):
            known.drafting.pop(0)
            learn(table, hero, group, "HQ-SET-4")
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


def learn(table: Table, hero: Hero, group: str, rule: str) -> None:
    hero.spells += [spell.id for spell in HERO_SPELLS.values() if spell.group == group]
    table.tell(rule, ev.Drafted(hero.who, group))


def carry_on(state: State, table: Table, *, may_ask: bool = True) -> None:
    """Make every choice that has only one answer, then go to the next phase."""
    known = state.known
    heroes = {hero.seat: hero for hero in known.heroes}
    if len(known.unclaimed) == 1 and len(claimants(known)) == 1:
        _claim(known, table, heroes[known.unclaimed[0]], claimants(known)[0])
    if len(set(known.drafting)) == 1 and len(known.drafting) == len(groups_left(known)):
        for group in groups_left(known):
            learn(table, heroes[known.drafting.pop()], group, "HQ-SET-4")
    if known.unclaimed or known.shopping or known.drafting:
        known.phase = "pick" if known.unclaimed else "shop" if known.shopping else "draft"
        return
    for hero in known.heroes:
        if hero.spells and (ring := figures.with_power(hero, "spell-ring")):
            spell = table.ask(hero.seat, Question(STORE, ring.rule, tuple(hero.spells), (hero.id,)))
            hero.spells.append(spell)
            table.tell(ring.rule, ev.SpellStored(hero.who, HERO_SPELLS[spell].name))
    known.phase = "threshold"
    if may_ask or not state.hidden.triggers:
        begin_play(state, table)


def begin_play(state: State, table: Table) -> None:
    state.known.phase = "play"
    due_triggers.note(state, "start")
    turns.settle(state, table)
