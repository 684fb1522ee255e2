"""The way home, for heroes, captives and those who are cut off."""

from undercroft.core.engine.game import Decision
from undercroft.games.heroquest.actions import (
    Abandon,
    Cast,
    Concede,
    EndTurn,
    Leave,
    Move,
    RollMove,
    Use,
)
from undercroft.games.heroquest.board import EVERYWHERE, NO_WALLS
from undercroft.games.heroquest.bots.heroes import journeys, magic, travel, wariness
from undercroft.games.heroquest.bots.heroes.danger import Danger
from undercroft.games.heroquest.bots.heroes.outlook import Choice, Outlook
from undercroft.games.heroquest.rules import figures, goals, sight
from undercroft.space.grid import Mask, around

AT_HAND = 8  # steps from the exit within which a friend needs no more help
LONG_WAY = 16  # steps that are worth a spell or a ring
THICKEST_WALL = 8  # steps through rock that a roll may well cover


def go_home(look: Outlook) -> Choice | None:
    way_out = look.way_out
    if not way_out:
        return _cut_off(look)
    why = "Nothing more can be done here" if look.goals or _has_failed(look) else "The work is done"
    close = look.near(way_out, AT_HAND)
    waits = wariness.idle_rounds(look.known) < wariness.HOMESICK
    if waits and any(not close >> h.at & 1 for h in look.company if h is not look.hero):
        if close & look.here:
            return (
                travel.go(look, way_out, f"{why}: heading for the way out.", short=2)
                or travel.make_way(look, way_out)
                or Decision(EndTurn(), "Waiting by the way out until the others are near.")
            )
    elif look.is_on_the_exit:
        return Decision(Leave(), f"{why}, and nobody is left behind.")
    path = travel.way(look, look.hero.at, way_out & ~look.walker.taken or way_out)
    if len(path) >= LONG_WAY and (choice := _ring(look) or magic.hasten(look)):
        return choice
    return travel.along(look, path, f"{why}: heading for the way out.") or travel.make_way(look)


def _has_failed(look: Outlook) -> bool:
    return any(goal.status == "failed" for goal in look.known.goals)


def _ring(look: Outlook) -> Choice | None:
    """Only if it takes the whole company to where the way out is."""
    known, hero = look.known, look.hero
    ring = figures.with_power(hero, "return")
    if not ring or not look.allows(Use(ring.id)) or not known.start & _home(look):
        return None
    if look.way_out and not known.start & known.exit:
        return None
    if look.way_out and not all(sight.sees(known, hero, h) for h in look.company):
        return None
    return Decision(Use(ring.id), "The ring is the quickest way home.")


def _home(look: Outlook) -> Mask:
    """Every square from which the exit, or the start while that is unseen, can be walked to."""
    return look.ways.region((look.known.exit or look.known.start) & look.ground, look.ground)


def _cut_off(look: Outlook) -> Choice | None:
    """Every door and wall within reach has been tried."""
    known = look.known
    if not goals.is_cut_off(known, look.hero):
        if any(not look.region >> hero.at & 1 for hero in known.party):
            return None
        return Decision(Concede(), "No way out can be found.")
    if choice := _ring(look) or _through_the_wall(look):
        return choice
    if _is_walled_off_thinly(look) and _is_spell_to_come(look):
        return None
    return Decision(Abandon(), "Cut off, with no way back.")


def _is_walled_off_thinly(look: Outlook) -> bool:
    through = EVERYWHERE & ~look.known.obstacles
    return bool(around(NO_WALLS, look.region, through, THICKEST_WALL) & _home(look))


def _is_spell_to_come(look: Outlook) -> bool:
    """He can cast it, or move by it, next turn."""
    return "ghostly" in look.hero.conditions or bool(magic.spell_giving(look.hero, "ghostly"))


def _through_the_wall(look: Outlook) -> Choice | None:
    hero, turn, home = look.hero, look.turn, _home(look)
    why = "Cut off: passing through the rock."
    if turn.ghostly:
        return out_of_the_rock(look)
    if not _is_spell_to_come(look) or not _is_walled_off_thinly(look):
        return None
    through = EVERYWHERE & ~look.known.obstacles
    brink = NO_WALLS.nearest(home, through, look.region)
    if "ghostly" in hero.conditions:
        return None if turn.rolled else Decision(RollMove(), why)
    if not brink & look.here and (choice := travel.go(look, brink, "Going to the thinnest wall.")):
        return choice
    spell = magic.spell_giving(hero, "ghostly")
    if spell and not turn.rolled and look.allows(Cast(spell, hero.id)):
        return Decision(Cast(spell, hero.id), why)
    return None


def out_of_the_rock(look: Outlook) -> Choice | None:
    """Onto floor that leads home, or else any floor: to stay in the rock is death."""
    path = look.walker.route(_home(look) & ~look.hazards)
    if not path and sight.is_in_rock(look.known, look.hero):
        path = look.walker.route(look.ground) or look.walker.route(look.unseen)
    return Decision(Move(path[-1], path=path), "Through the rock to open floor.") if path else None


def as_captive(look: Outlook) -> Choice | None:
    """He runs for the exit while the way is clear, and else keeps behind the heroes."""
    known = look.known
    if look.is_on_the_exit:
        return Decision(Leave(), "Free at last.")
    if not look.can_move:
        return None
    way_out = look.way_out
    if way_out:
        path = travel.way(look, look.hero.at, way_out & ~look.walker.taken or way_out)
        threatened = Danger(look).threatened if known.monsters else 0
        if not look.friends or not any(threatened >> square & 1 for square in path):
            return travel.along(look, path, "Making for the way out.") or travel.make_way(look)
    elif not look.friends:
        if known.passages and (choice := journeys.lead_out(look)):
            return choice
        if goals.is_cut_off(known, look.hero):
            return Decision(Abandon(), "Cut off, with no way back.")
        if all(hero.is_captive for hero in known.party):
            return Decision(Concede(), "No hero is left to open the way out.")
    if look.foes:
        return Danger(look).take_cover()
    return travel.tag_along(look)
