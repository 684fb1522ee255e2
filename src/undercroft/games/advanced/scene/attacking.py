"""The ways to get at an enemy: each weapon, shot and spell, and where to stand for it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from msgspec.structs import replace

from undercroft.core.screen.message import listed, say, sentences
from undercroft.core.screen.scene import Preview
from undercroft.games.advanced import actions as do
from undercroft.games.advanced.orders.actor import Actor
from undercroft.games.advanced.rules import magic, melee, models, phases, zones
from undercroft.games.advanced.scene import chances, descriptions, sheets, walking
from undercroft.games.advanced.state import Model
from undercroft.space.grid import Square


def _weapons(actor: Actor) -> list[str]:
    """The one in hand is "". A bow is no club, if he has anything better."""
    model = actor.model
    others = [
        item.id
        for item in model.derived.carried
        if item.kind == "weapon" and item.id != model.wielding and models.can_use(model, item)
    ]
    can_change = others and "change" not in model.go.used
    return others if can_change and model.derived.in_hand.kind != "weapon" else ["", *others]


def _stands(actor: Actor, target: Model, weapon: str) -> list[Square]:
    ground = actor.way.ground
    is_long = (replace(actor.model, wielding=weapon) if weapon else actor.model).has("long-reach")
    if not ground.window.holds(target.at):
        return []
    return ground.window.squares(zones.reach_of(ground, target.at, is_long))


def targets(actor: Actor) -> list[Model]:
    """Those that it can strike or shoot in this turn."""
    known, model = actor.known, actor.model
    if not (known.fight or model.is_thrall) or phases.action_refusal(known, model):
        return []
    shot = {
        deed.target for deed in actor.deeds if isinstance(deed, do.Shoot) and not _is_throw(deed)
    }
    reach = {model.at, *actor.way.ground.window.squares(actor.way.reach())}
    return [
        enemy
        for enemy in melee.targets(known, model)
        if enemy.id in shot
        or any(not reach.isdisjoint(_stands(actor, enemy, each)) for each in _weapons(actor))
    ]


def can_harm(actor: Actor) -> bool:
    """In this turn, by blow, shot or spell."""
    enemies = melee.targets(actor.known, actor.model)
    return bool(targets(actor)) or any(_spells(actor, enemy) for enemy in enemies)


def _is_throw(action: do.Shoot) -> bool:
    return bool(action.weapon and not action.missile)


def _ranked(
    actor: Actor, target: Model, via: Sequence[Square]
) -> Iterator[tuple[tuple[int, Fraction], Preview]]:
    """What is used up comes last, so that one careless click never spends it."""
    known, model = actor.known, actor.model
    for weapon in _weapons(actor):
        action = do.Attack(model.id, target.id, weapon)
        harm = chances.blow(known, model, target, weapon)
        reading = walking.errand(actor, action, _stands(actor, target, weapon), via)
        yield (2, harm.fell + harm.wound), reading
    for deed in actor.deeds:
        if isinstance(deed, do.Shoot) and deed.target == target.id:
            harm = chances.shot(known, model, target, deed)
            is_plain = (
                not deed.missile or known.catalogue.items[deed.missile].missile == deed.missile
            )
            rank = 3 if is_plain and not _is_throw(deed) else 0
            yield (rank, harm.fell + harm.wound), descriptions.preview(actor, deed)
    for cast in _spells(actor, target):
        yield (0, Fraction()), descriptions.preview(actor, cast)


def _spells(actor: Actor, target: Model) -> list[do.Cast]:
    """Each template goes where it spares most friends, and then where it burns most foes."""
    known, best = actor.known, dict[str, tuple[tuple[int, int], do.Cast]]()
    for cast in actor.deeds:
        if not isinstance(cast, do.Cast) or cast.spell not in known.catalogue.harmful:
            continue
        aim, worth = known.catalogue.abilities[cast.spell].target, (0, 0)
        if aim == "template":
            struck = magic.caught(known, known.catalogue.abilities[cast.spell], cast.square)
            if target not in struck:
                continue
            foes = sum(each.role == target.role for each in struck)
            worth = foes - len(struck), foes
        elif aim == "section":
            if not known.dungeon.section(cast.square).box.holds(target.at):
                continue
        elif aim == "foes":
            if not zones.is_within(
                known, actor.model, known.catalogue.abilities[cast.spell], target
            ):
                continue
        elif cast.target != target.id:
            continue
        if cast.spell not in best or worth > best[cast.spell][0]:
            best[cast.spell] = worth, cast
    return [cast for _, cast in best.values()]


def at_enemy(actor: Actor, target: Model, via: Sequence[Square] = ()) -> Preview:
    ranked = sorted(_ranked(actor, target, via), key=lambda each: each[0], reverse=True)
    free = [_with_odds(reading) for (rank, _), reading in ranked if rank]
    costly = [_with_odds(reading) for (rank, _), reading in ranked if not rank]
    closing = []
    if not any(reading.buttons for reading in free):
        stands = _stands(actor, target, "") or [target.at]
        closing = walking.toward(actor, stands) if actor.model.at not in stands else []
        if costly:
            (button,) = costly[0].buttons
            caution = sentences(say("{deed}?", deed=costly[0].title), button.detail)
            costly[0] = replace(costly[0], buttons=(replace(button, caution=caution),))
    preview = walking.merged([*free, *costly, *closing])
    if len(preview.buttons) == 1:  # its odds are in the card's heading
        preview = walking.relabelled(preview, preview.title)
    return replace(preview, lines=(*preview.lines, *sheets.lines(actor.known, target)))


def _with_odds(reading: Preview) -> Preview:
    return walking.relabelled(reading, listed([reading.title, reading.odds], ": "))


def likeliest(actor: Actor) -> list[Model]:
    """Targets, with those at hand first, and then the easiest to fell."""
    known, model = actor.known, actor.model

    def worth(target: Model) -> tuple[bool, bool, Fraction]:
        is_near = zones.in_zone(known, model, target.at)
        return target.is_conscious, is_near, chances.blow(known, model, target, "").fell

    return sorted(targets(actor), key=worth, reverse=True)


def closing_in(actor: Actor) -> Preview:
    foes = [foe for foe in melee.targets(actor.known, actor.model) if foe.is_conscious]
    stands = [square for foe in foes for square in _stands(actor, foe, "")]
    if not stands or actor.model.at in stands or actor.model.go.acted:
        return Preview()
    return walking.merged(walking.toward(actor, stands))
