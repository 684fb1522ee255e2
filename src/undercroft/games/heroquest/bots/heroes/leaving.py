"""The way home, for heroes, captives and those who are cut off."""

from undercroft.core.engine.game import Decision
from undercroft.core.screen.message import say
from undercroft.games.heroquest.actions import (
    Abandon,
    Concede,
    EndTurn,
    Leave,
    Move,
    RollMove,
)
from undercroft.games.heroquest.bots.heroes import journeys, magic, travel, wariness
from undercroft.games.heroquest.bots.heroes.danger import danger_to
from undercroft.games.heroquest.bots.heroes.outlook import Choice, Outlook
from undercroft.games.heroquest.rules import goals, sight
from undercroft.games.heroquest.vocabulary import verbs
from undercroft.space.grid import Mask, around

AT_HAND = 8  # steps from the exit within which a friend needs no more help
LONG_WAY = 16  # steps that are worth a spell or a ring
THICKEST_WALL = 8  # steps through rock that a roll may well cover


def go_home(look: Outlook) -> Choice | None:
    way_out = look.way_out
    if not way_out:
        return _cut_off(look)
    if look.goals or _has_failed(look):
        going = say("Nothing more can be done here: heading for the way out.")
        gone = say("Nothing more can be done here, and nobody is left behind.")
    else:
        going = say("The work is done: heading for the way out.")
        gone = say("The work is done, and nobody is left behind.")
    close = look.near(way_out, AT_HAND)
    waits = wariness.idle_rounds(look.known) < wariness.HOMESICK
    if waits and any(not close >> h.at & 1 for h in look.company if h is not look.hero):
        if close & look.here:
            return (
                travel.go(look, way_out, going, short=2)
                or travel.make_way(look, way_out)
                or Decision(EndTurn(), say("Waiting by the way out until the others are near."))
            )
    elif look.is_on_the_exit:
        return Decision(Leave(), gone)
    path = travel.way(look, look.hero.at, way_out & ~look.walker.taken or way_out)
    if len(path) >= LONG_WAY and (choice := _ring(look) or magic.hasten(look)):
        return choice
    return travel.along(look, path, going) or travel.make_way(look)


def _has_failed(look: Outlook) -> bool:
    return any(goal.status == "failed" for goal in look.known.goals)


def _ring(look: Outlook) -> Choice | None:
    """Only if it takes the whole company to where the way out is."""
    known, hero = look.known, look.hero
    ring = next((m for m in magic.at_hand(look) if m.ability.verb(verbs.Recall)), None)
    if not ring or not look.allows(ring.action(hero)) or not known.start & _home(look):
        return None
    if look.way_out and not known.start & known.exit:
        return None
    if look.way_out and not all(sight.sees(known, hero, h) for h in look.company):
        return None
    why = say("{Means} is the quickest way home.", means=(ring.item or ring.ability).noun("the"))
    return Decision(ring.action(hero), why)


def _home(look: Outlook) -> Mask:
    """Every square from which the exit, or the start while that is unseen, can be walked to."""
    return look.ways.region((look.known.exit or look.known.start) & look.ground, look.ground)


def _cut_off(look: Outlook) -> Choice | None:
    """Every door and wall within reach has been tried."""
    known = look.known
    if not goals.is_cut_off(known, look.hero):
        if any(not look.region >> hero.at & 1 for hero in known.party):
            return None
        return Decision(Concede(), say("No way out can be found."))
    if choice := _ring(look) or _through_the_wall(look):
        return choice
    if _is_walled_off_thinly(look) and _is_spell_to_come(look):
        return None
    return Decision(Abandon(), say("Cut off, with no way back."))


def _is_walled_off_thinly(look: Outlook) -> bool:
    through = look.board.everywhere & ~look.known.obstacles
    return bool(around(look.board.no_walls, look.region, through, THICKEST_WALL) & _home(look))


def _is_spell_to_come(look: Outlook) -> bool:
    """He can cast it, or move by it, next turn."""
    return look.hero.has("passes-walls") or bool(magic.giving(look, "passes-walls"))


def _through_the_wall(look: Outlook) -> Choice | None:
    hero, turn, home = look.hero, look.turn, _home(look)
    why = say("Cut off: passing through the rock.")
    if turn.passes_walls:
        return out_of_the_rock(look)
    if not _is_spell_to_come(look) or not _is_walled_off_thinly(look):
        return None
    through = look.board.everywhere & ~look.known.obstacles
    brink = look.board.no_walls.nearest(home, through, look.region)
    if hero.has("passes-walls"):
        return None if turn.rolled else Decision(RollMove(), why)
    if not brink & look.here and (
        choice := travel.go(look, brink, say("Going to the thinnest wall."))
    ):
        return choice
    return magic.on_himself(look, "passes-walls", why)


def out_of_the_rock(look: Outlook) -> Choice | None:
    """Onto floor that leads home, or else any floor: to stay in the rock is death."""
    path = look.walker.route(_home(look) & ~look.hazards)
    if not path and sight.is_in_rock(look.known, look.hero):
        path = look.walker.route(look.ground) or look.walker.route(look.unseen)
    return (
        Decision(Move(path[-1], path=path), say("Through the rock to open floor."))
        if path
        else None
    )


def as_captive(look: Outlook) -> Choice | None:
    """He runs for the exit while the way is clear, and else keeps behind the heroes."""
    known = look.known
    if look.is_on_the_exit:
        return Decision(Leave(), say("Free at last."))
    if not look.can_move:
        return None
    way_out = look.way_out
    if way_out:
        path = travel.way(look, look.hero.at, way_out & ~look.walker.taken or way_out)
        threatened = danger_to(look).threatened if known.monsters else 0
        if not look.friends or not any(threatened >> square & 1 for square in path):
            return travel.along(look, path, say("Making for the way out.")) or travel.make_way(look)
    elif not look.friends:
        if known.passages and (choice := journeys.lead_out(look)):
            return choice
        if goals.is_cut_off(known, look.hero):
            return Decision(Abandon(), say("Cut off, with no way back."))
        if all(hero.is_captive for hero in known.party):
            return Decision(Concede(), say("No hero is left to open the way out."))
    if look.foes:
        return danger_to(look).take_cover()
    return travel.tag_along(look)
