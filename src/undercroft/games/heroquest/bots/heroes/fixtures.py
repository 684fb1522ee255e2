"""Terrain, stiff doors and working furniture, as a hero deals with them."""

from collections.abc import Iterator

from undercroft.core.content.effects import CountFlag, SetFlag
from undercroft.core.content.story import Win
from undercroft.core.engine.game import Decision
from undercroft.core.screen.message import say
from undercroft.games.heroquest.actions import EndTurn, Move, Open, Smash, UsePiece
from undercroft.games.heroquest.bots import terrain
from undercroft.games.heroquest.bots.heroes import travel
from undercroft.games.heroquest.bots.heroes.errands import Errand
from undercroft.games.heroquest.bots.heroes.estimate import Estimate
from undercroft.games.heroquest.bots.heroes.magic import Means
from undercroft.games.heroquest.bots.heroes.outlook import Choice, Outlook, is_able
from undercroft.games.heroquest.rules import uses
from undercroft.games.heroquest.rules.floor import doors, footing, pieces
from undercroft.games.heroquest.state import Door, Piece
from undercroft.games.heroquest.vocabulary.floor_verbs import Lift
from undercroft.games.heroquest.vocabulary.quest_figures import Give, Teleport
from undercroft.games.heroquest.vocabulary.quest_map import OnMap
from undercroft.space.grid import Mask, first_in

WORTH_A_WALK, SHORT_WALK = 0.4, 8  # Body Points, and steps
_OF_THE_PLOT = (SetFlag, CountFlag, OnMap, Give, Teleport, Win)


def leads(look: Outlook, times: int = 1) -> Iterator[Errand]:
    """What may open a way: using each piece so many times, breaking one, and going through."""
    known = look.known
    for piece in known.pieces:
        power, name = piece.entry.power, piece.entry.called("the")
        stands = pieces.reached_from(piece) & look.region & ~look.hazards
        if power and stands and power.does(*_OF_THE_PLOT) and not pieces.is_spent(piece, power):
            hands = (h for h in look.company if not h.is_captive and is_able(h))
            able = [h for h in hands if not pieces.untimely(known, h, power)]
            if able and piece.used.count(power.id) < times:
                who = "" if not power.if_ else able[0].id
                why = say("Seeing what {piece} does.", piece=name)
                yield Errand("work", stands, why, who, UsePiece(piece.at))
        stands = known.edges.beside(piece.footprint) & look.region & ~look.hazards
        if piece.entry.body and stands and _is_worth_breaking(look, piece):
            yield Errand("work", stands, say("Breaking {piece}.", piece=name), "", Smash(piece.at))
    for patch in look.footing.patches if look.footing else ():
        brinks = look.ways.beside(patch.squares) & ~patch.squares
        if None in patch.to and (
            brink := travel.nearest(look, look.leader.at, brinks & look.region)
        ):
            why = say("Seeing where {terrain} leads.", terrain=patch.entry.called("the"))
            yield Errand("tread", 1 << first_in(look.ways.beside(brink) & patch.squares), why)
    if look.footing and look.footing.walled:
        yield from _liftings(look, look.footing.walled)


def _liftings(look: Outlook, walled: Mask) -> Iterator[Errand]:
    """A hero's own power or item, to take away terrain that has more floor beyond it."""
    known, beyond = look.known, look.unseen | look.ground & ~look.region
    for hero in filter(is_able, look.company):
        for item, power in (*((None, it) for it in hero.loadout.powers), *hero.loadout.tools):
            if power.target.side != "self" or uses.refusal(known, hero, power, item):
                continue
            for patch in (it for verb in power.verbs(Lift) for it in terrain.meant(known, verb)):
                brinks = look.ways.beside(patch.squares & walled) & ~patch.squares
                if brinks & beyond and (stands := brinks & look.region & ~look.hazards):
                    why = say(
                        "Clearing {terrain} out of the way.", terrain=patch.entry.called("the")
                    )
                    yield Errand("work", stands, why, hero.id, Means(power, item).action())


def _is_worth_breaking(look: Outlook, piece: Piece) -> bool:
    broken = piece.entry.derived.listeners.get("broken", ())
    if any(each.does(*_OF_THE_PLOT) for each in broken):
        return True
    beyond = look.unseen | look.ground & ~look.region
    return piece.entry.blocks and bool(look.ways.beside(piece.footprint) & beyond)


def refresh(look: Outlook) -> Choice | None:
    """A piece close by that would do him good."""
    for piece in look.known.pieces:
        if not (power := piece.entry.power) or pieces.is_spent(piece, power) or look.is_late:
            continue
        stands = pieces.reached_from(piece) & look.near(look.here, SHORT_WALK)
        is_endless = not power.uses and not power.heals and power.id in piece.used
        if not stands or is_endless or footing.is_unwelcome(look.known.catalogue, power):
            continue
        if Estimate(look).of(power, [look.hero]) + power.hint > WORTH_A_WALK:
            why = say("{Piece} will do some good.", piece=piece.entry.called("the"))
            if look.allows(UsePiece(piece.at)):
                return Decision(UsePiece(piece.at), why)
            if not stands & look.here and (choice := travel.go(look, stands & look.vacant, why)):
                return choice
    return None


def _is_too_stiff(look: Outlook, door: Door) -> bool:
    """For him, though not for all. He may still have the key to one that was locked."""
    known = look.known
    if not door.kind or door.is_open or door.stuck or doors.chance(known, look.hero, door) != 0:
        return False
    return any(doors.chance(known, each, door) for each in look.friends if is_able(each))


def with_the_right_hands(look: Outlook, errand: Errand) -> Errand:
    """The next door is for whoever has the best chance, if that is twice the leader's."""
    known = look.known
    for door in known.doors:
        if door.kind and not door.is_open and door.sides & errand.squares:
            hands = [each for each in (look.hero, *look.friends) if is_able(each)]
            odds = {each.id: doors.chance(known, each, door) or 0 for each in hands}
            best = max(sorted(odds), key=odds.__getitem__)
            if odds[best] > 2 * odds.get(look.leader.id, 0):
                why = say("That door needs the right hands.")
                return Errand("work", errand.squares, why, best, Open(door.a, door.b))
    return errand


def amended(look: Outlook, choice: Choice | None) -> Choice | None:
    """He leaves a door that is too stiff for him to others, and ends no turn in harm's way."""
    action, known = choice.action if choice else EndTurn(), look.known
    if isinstance(action, Open) and (door := known.door(action.a, action.b)) and door.kind:
        if _is_too_stiff(look, door):
            return travel.step_to(look, ~look.bottlenecks, say("Leaving that door to another."))
        if not look.allows(action):
            choice, action = None, EndTurn()
    if isinstance(action, Move) and not look.foes:
        stiff = (door for door in known.doors if door.sides >> action.to & 1)
        if any(_is_too_stiff(look, door) for door in stiff):
            choice, action = None, EndTurn()
    if isinstance(action, EndTurn) and look.can_move and look.unsafe & look.here:
        why = say("Getting out of harm's way.")
        return travel.step_to(look, ~look.unsafe, why) or choice
    return choice
