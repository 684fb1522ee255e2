"""From a scenario and the set-up form to the opening state (AHQ-HERO-10)."""

from itertools import cycle

from undercroft.core.content import branching
from undercroft.core.engine.game import PERSON, Setup
from undercroft.core.engine.table import Table
from undercroft.games.advanced import campaign, lists
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.catalogue import SEATS
from undercroft.games.advanced.entries import Hero
from undercroft.games.advanced.rules import creation, followers, gear, goals, models, town, turns
from undercroft.games.advanced.scenario import form
from undercroft.games.advanced.scenario.schema import Scenario, catalogue_of, goals_of, own_designs
from undercroft.games.advanced.script import Script
from undercroft.games.advanced.state import MASTER, Hidden, Known, State
from undercroft.games.advanced.vocabulary.trigger import OF_SCENARIOS


def start(scenario: Scenario, setup: Setup, table: Table) -> State:
    """The ready party goes straight in; any other begins in town."""
    whole = catalogue_of(scenario)
    catalogue, seats = whole.public, [seat for seat in SEATS if seat in setup.seats]
    seated = ("master_seat",) * (setup.seats[MASTER] == PERSON)
    carried = campaign.read(catalogue, setup.party)
    known = Known(
        content=catalogue.key,
        name=scenario.name,
        prize=scenario.prize,
        depth=scenario.levels,
        own_tables=tuple(name for name in scenario.tables if catalogue.tables[name].is_chanced),
        options=tuple(dict.fromkeys((*setup.options, *scenario.options, *seated))),
        party=[model for model in carried.models if model.seat in seats],
        resting=[model for model in carried.models if model.seat not in seats],
        leader=carried.leader,
        serial=carried.serial,
        flags=branching.recalled(scenario, setup),
    )
    characters = catalogue.characters if scenario.characters is None else scenario.characters
    state = State(known, Hidden(content=whole.key, scenario=scenario, characters=list(characters)))
    _write_script(state)
    if scenario.story:
        table.tell("AHQ-GEN-12", ev.Told(scenario.story))
    if known.heroes:
        town.arrive(state, table)
    else:  # nobody is left to raise the dead, so newcomers take their seats
        known.party = followers.of(known)
    vacant, taken = [s for s in seats if not known.model(s)], [m.name for m in known.party]
    unused = [name for name in form.names(setup.answers) if name not in taken]
    names = dict(zip(vacant, unused, strict=False))
    sheets = form.sheets(catalogue, setup.answers, vacant)
    for seat in vacant:
        _add_hero(state, table, seat, names.get(seat, ""), sheets.get(seat))
    known.leader = models.leader(known).id
    _equip(known, table, scenario)
    if not known.shopping and _asks_at_once(state):
        known.shopping = [hero.seat for hero in known.heroes]
    turns.settle(state, table)
    return state


def _write_script(state: State) -> None:
    """A quest room is the last design on its level."""
    scenario, catalogue = state.hidden.scenario, state.hidden.catalogue
    own = own_designs(catalogue)
    taken = [each.like for each in own]
    coming = [each for each in catalogue.designs.values() if each.always and each.id not in taken]
    coming = sorted([*coming, *own], key=lambda each: each.comes == "quest-room")
    if coming or scenario.goals or scenario.triggers:
        state.known.goals = [goals.task_of(g, own, scenario.levels) for g in goals_of(scenario)]
        state.hidden.script = Script(waiting=[each.id for each in coming])


def _asks_at_once(state: State) -> bool:
    """Nobody can be asked anything while a game is being made, so such a party begins in town."""
    designs = own_designs(state.hidden.catalogue)
    first = [each for each in designs if each.comes == "level" and each.level == 1]
    triggers = [*state.hidden.scenario.triggers, *(t for each in first for t in each.triggers)]
    return any(each.when in ("seen", *OF_SCENARIOS) and each.may_ask for each in triggers)


def _add_hero(state: State, table: Table, seat: str, name: str, sheet: Hero | None) -> None:
    """With no sheet he is rolled up."""
    known = state.known
    if sheet:
        hero = creation.ready_hero(known.catalogue, seat, sheet)
    else:
        hero = creation.roll_up(state, table, seat, name)
    hero.name = name or hero.name
    known.party.insert(len(known.party) - len(followers.of(known)), hero)
    if not sheet:
        known.shopping.append(seat)
        table.tell("AHQ-HERO-3", ev.Did(hero.who, "rolled-up", hero.kind))


def _equip(known: Known, table: Table, scenario: Scenario) -> None:
    """The scenario's supplies are dealt round those who can use them."""
    for count, item in lists.entries(scenario.supplies):
        users = [hero for hero in known.heroes if models.can_use(hero, known.catalogue.items[item])]
        for _, hero in zip(range(count), cycle(users or known.heroes), strict=False):
            if gear.room_for(hero, item):
                gear.receive(known, hero, item)
    employers = cycle(known.heroes)
    for count, kind in lists.entries(scenario.henchmen):
        for _ in range(min(count, followers.MOST_HENCHMEN - len(followers.of(known)))):
            followers.enlist(known, table, kind, next(employers).seat, "AHQ-HEN-3")
