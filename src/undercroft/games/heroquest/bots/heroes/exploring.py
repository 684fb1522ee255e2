"""A turn with no monster near: doors, searches, and keeping together."""

from undercroft.core.engine.game import Decision
from undercroft.core.screen.message import say
from undercroft.games.heroquest.actions import (
    Disarm,
    EndTurn,
    Open,
    SearchDoors,
    SearchTraps,
    SearchTreasure,
)
from undercroft.games.heroquest.bots.heroes import (
    errands,
    fixtures,
    leaving,
    magic,
    puzzles,
    remedies,
    travel,
)
from undercroft.games.heroquest.bots.heroes.errands import Errand
from undercroft.games.heroquest.bots.heroes.outlook import (
    AVERAGE_ROLL,
    Choice,
    Outlook,
    is_able,
    is_fighter,
    kept,
)
from undercroft.games.heroquest.nouns import the
from undercroft.games.heroquest.rules import searching, sight, traps
from undercroft.games.heroquest.state import Trap
from undercroft.space.grid import Mask

SHORT_WALK = 4  # to a door so near he keeps his action for what is behind it


def explore(look: Outlook) -> Choice | None:
    if look.known.catalogue.has_remedies and (choice := remedies.choose(look)):
        return choice
    if choice := magic.tend(look):
        return choice
    is_thorough = look.style.is_thorough and not look.is_late
    if is_thorough and (choice := _spare_action(look) or magic.shield_the_leader(look)):
        return choice
    known = look.known
    if known.tricky and (choice := fixtures.refresh(look)):
        return choice
    if not (errand := _next_errand(look)):
        return None if puzzles.awaits_release(look) else leaving.go_home(look)
    if errand.kind == "door" and known.catalogue.doors:
        errand = fixtures.with_the_right_hands(look, errand)
    if errand.kind in puzzles.KINDS or errand.who:
        return puzzles.pursue(look, errand)
    if errand.kind == "door":
        choice = _at_the_door(look, errand)
    else:
        choice = _on_arrival(look, errand) or _search_first(look) or _approach(look, errand)
    if choice or (choice := _spare_action(look)):
        return choice
    is_at_work = errand.squares & look.here and look.is_bold
    return None if is_at_work else travel.make_way(look)


@kept
def _next_errand(look: Outlook) -> Errand | None:
    known = look.known
    errand = None if known.tricky else errands.next_errand(look)
    # With no lead left and the quest not done, there must be a trick that has not yet shown.
    if not errand and (known.tricky or look.goals or not known.exit):
        return puzzles.next_errand(look)
    return errand


def _approach(look: Outlook, errand: Errand) -> Choice | None:
    if look.is_bold or errand.kind == "secrets":
        return travel.go(look, errand.squares, errand.why)
    return travel.go(
        look, 1 << look.leader.at, say("Keeping behind {who}.", who=the(look.leader.who)), short=1
    )


def _at_the_door(look: Outlook, errand: Errand) -> Choice | None:
    turn = look.turn
    if errand.squares & look.here and (look.is_bold or not look.is_patient):
        is_ready = not turn.acted and (not turn.rolled or turn.points > 1)
        if is_ready and look.is_patient and _has_stragglers(look):
            wait: Choice = Decision(
                EndTurn(), say("Waiting for the others before opening the door.")
            )
            return _spare_action(look) or wait
        if is_ready:
            for door in look.known.doors:
                is_new = not (door.is_open or door.stuck)
                if is_new and door.sides & look.here and door.sides & look.unseen:
                    why = say("Opening the door with an action in hand.")
                    return Decision(Open(door.a, door.b), why)
        return None
    if look.leads or (look.is_bold and not look.is_patient):
        path = travel.way(look, look.hero.at, errand.squares)
        search = _search_first(look) if len(path) > SHORT_WALK else None
        return search or travel.along(look, path, errand.why)
    if choice := _search_first(look):
        return choice
    if look.is_bold:
        return travel.go(look, errand.squares, say("Closing up at the next door."), short=1)
    return _approach(look, errand)


def _has_stragglers(look: Outlook) -> bool:
    if look.is_late:
        return False
    close = look.near(look.here, look.style.together)
    return any(is_able(hero) and not close >> hero.at & 1 for hero in look.friends)


def _on_arrival(look: Outlook, errand: Errand) -> Choice | None:
    if errand.kind == "treasure" and (trap := _trapped_furniture(look, errand.squares)):
        stand = traps.disarmed_from(look.known, trap) & look.region & ~look.hazards
        if stand and traps.can_disarm(look.hero, trap) and is_fighter(look.hero):
            if look.allows(Disarm(trap.at)):
                return Decision(Disarm(trap.at), say("Disarming the trap before anyone searches."))
            return travel.go(look, stand, say("Going to disarm the trapped furniture."))
        if errands.worth_searching(look) & errand.squares:
            aside = travel.make_way(look, stand) if stand & look.here else None
            if aside or not errand.squares & look.here:
                return aside
            why = say("Waiting for the trapped furniture to be disarmed.")
            return _spare_action(look) or travel.make_way(look) or Decision(EndTurn(), why)
    if not errand.squares & look.here or look.turn.acted:
        return None
    if errand.kind == "secrets" and look.allows(SearchDoors()):
        return Decision(SearchDoors(), errand.why)
    if errand.kind == "treasure" and (look.is_bold or look.hero.body > 2):
        return _loot(look)
    return None


def _trapped_furniture(look: Outlook, squares: Mask) -> Trap | None:
    for trap in look.known.traps:
        if trap.is_in_furniture and sight.surroundings(look.known, trap.at) & squares:
            return trap
    return None


def _loot(look: Outlook) -> Choice | None:
    known = look.known
    unsearched = searching.covered(known, look.hero) & ~known.searched_for_traps
    if unsearched and look.allows(SearchTraps()):
        return Decision(SearchTraps(), say("Traps first, then treasure."))
    for name, area in searching.search_areas(known, look.hero).items():
        is_new = not searching.has_searched(known.heroes, name, area)
        if is_new and look.allows(SearchTreasure(name)):
            if look.defers:
                return Decision(EndTurn(), say("Letting someone else search for treasure first."))
            return Decision(SearchTreasure(name), say("Nobody has searched here for treasure."))
    return None


def _search_first(look: Outlook) -> Choice | None:
    """An action taken before the roll costs no movement, but he may need it to disarm a trap."""
    if look.turn.rolled or "strict_forfeit" in look.known.options:
        return None
    armed = look.hazards & ~look.known.pits
    if armed and traps.can_disarm(look.hero) and armed & look.near(look.here, AVERAGE_ROLL):
        return None
    return _spare_action(look)


def _spare_action(look: Outlook) -> Choice | None:
    known = look.known
    if look.turn.acted or known.pits & look.here or look.is_homeward:
        return None
    if not look.allows(SearchTraps()):
        return None
    area = searching.covered(known, look.hero)
    if area & look.ground & ~known.checked:
        return Decision(SearchTraps(), say("Nobody has checked here for traps."))
    if area & ~known.searched_for_doors and area & errands.may_hide_a_door(look):
        return Decision(SearchDoors(), say("An action to spare, and these walls may hide a door."))
    return None
