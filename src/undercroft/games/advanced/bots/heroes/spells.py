"""When a spell, a power or a potion is worth what it costs, by the value of its verbs."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from undercroft.core.screen.message import Text, say
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import strength
from undercroft.games.advanced.bots.estimate import Estimate
from undercroft.games.advanced.bots.heroes import free_actions, valuation
from undercroft.games.advanced.bots.heroes.turn import Pick, Turn, is_impatient
from undercroft.games.advanced.catalogue import chosen
from undercroft.games.advanced.dungeon import fitting
from undercroft.games.advanced.rules import candidates, magic, placing, routes, zones
from undercroft.games.advanced.state import Known, Model
from undercroft.games.advanced.vocabulary.ability import Ability, Spell
from undercroft.games.advanced.vocabulary.terms import ONE_MODEL, Target
from undercroft.games.advanced.vocabulary.verbs import Heal
from undercroft.space.grid import Square
from undercroft.space.window import STRIDE, distance, span

# In common warriors slain.
WORTH_CASTING = 1.5  # for what could be kept for a better blast, a wounded friend or a hard fight
WORTH_SPARING = 0.4  # in a hard fight, for what has no better use
WORTH_TRYING = 0.05  # for what costs only the turn
HARD_FIGHT, STRONG_FOES = 5, 6  # of menace: for a spell, and for a potion
ALLIES = 3.5  # that the dice give, on average
HEROS_WOUND, FOLLOWERS_WOUND = 1.0, 0.5
_ROUND_ABOUT = [dy * STRIDE + dx for dy in (0, -1, 1) for dx in (0, -1, 1)]
_TRIED = 6  # of the best middles for a template


class PartyEstimate(Estimate):
    is_for_monsters = False

    def cost(self, model: Model, lost: float) -> float:
        if model.role == "monster":
            return valuation.harm(model, lost)
        return min(lost, model.wounds + 1) * (
            HEROS_WOUND if model.role == "hero" else FOLLOWERS_WOUND
        )

    def healing(self, model: Model, count: int) -> float:
        """A scratch can wait."""
        return super().healing(model, count) * (1 if free_actions.needs_healing(model) else 0.1)


class _Aim(NamedTuple):
    worth: float
    cast: do.Cast
    caught: int = 0


def ready(known: Known, model: Model, *targets: Target) -> list[tuple[Ability, str]]:
    """What he could use now; of those with these targets, if any is named."""
    if not magic.is_caster(model):
        return []
    held = ((known.catalogue.abilities[name], item) for name, item in magic.sources(model))
    return [
        (spell, item)
        for spell, item in held
        if (spell.target in targets if targets else spell.target not in ("exit", "wall"))
        and all(map(model.gear.__contains__, magic.components(model, spell, item)))
        and not magic.casting_refusal(known, model, spell.id, item)
    ]


def in_combat(turn: Turn) -> Pick:
    known, model = turn.known, turn.model
    if not (usable := ready(known, model)):
        return None
    if is_impatient(known):  # or a boon that costs nothing could be all that he ever did
        usable = [
            (spell, item) for spell, item in usable if item or not _is_free_boon(known, spell)
        ]
    near = [foe for foe in known.monsters if zones.in_zone(known, model, foe.at)]
    blow = max((valuation.harm(foe, valuation.blow(model, foe)) for foe in near), default=0)
    aims = [
        aim
        for spell, item in usable
        for aim in _aims(known, model, spell, item, max(blow, _price(known, model, spell, item)))
    ]
    return _best(turn, aims)


def _is_free_boon(known: Known, spell: Ability) -> bool:
    is_paid = spell.uses or (isinstance(spell, Spell) and spell.components)
    return not is_paid and spell.id not in known.catalogue.mainstays


def _best(turn: Turn, aims: list[_Aim]) -> Pick:
    for aim in sorted(aims, key=lambda each: -each.worth):
        if not magic.cast_refusal(turn.known, turn.model, aim.cast):
            return turn.attempt(aim.cast, _reason(turn.known, aim))
    return None


def _price(known: Known, model: Model, spell: Ability, item: str) -> float:
    """The least that it must be worth."""
    spent = set(magic.components(model, spell, item))
    if not (spent or item or spell.uses):
        return WORTH_TRYING
    if sum(map(valuation.menace, known.monsters)) < HARD_FIGHT:
        return WORTH_CASTING
    others = (known.catalogue.spells[name] for name in model.spells)
    rivals = [spell, *(each for each in others if spent & set(each.components))]
    is_precious = any(each.id in known.catalogue.mainstays for each in rivals)
    return WORTH_CASTING if is_precious and (spent or item) else WORTH_SPARING


def _aims(known: Known, model: Model, spell: Ability, item: str, least: float) -> Iterator[_Aim]:
    if spell.target == "template" and spell.id in known.catalogue.harmful:
        for value, middle, count in _blasts(known, model, spell, least):
            yield _Aim(value, do.Cast(model.id, spell.id, square=middle, item=item), count)
        return
    for cast in candidates.aims(known, model, spell, item):
        targets = magic.aimed_at(known, model, spell, cast)
        if spell.target in ONE_MODEL and (targets[0].life == "dead") != (spell.target == "body"):
            continue
        share = min(1, ALLIES / len(targets)) if spell.target == "allies" else 1
        if (value := share * PartyEstimate(known, spell, model, targets).of_ability()) >= least:
            yield _Aim(value, cast)


def _reason(known: Known, aim: _Aim) -> Text:
    spell: Ability = known.catalogue.abilities[aim.cast.spell]
    if aim.caught:
        why = say("{Spell} will catch {count} of them, and none of us.", count=aim.caught)
    elif spell.target == "exit":
        why = say("A look behind the door before it is opened.")
    elif not (target := known.model(aim.cast.target)):
        why = say("{Spell} will do more good now than anything else.")
    elif target.life == "dead":
        why = say("Calling {target} back.", target=target.noun())
    elif spell.does(Heal):
        why = say("Healing {target}.", target=target.noun("the"))
    else:
        why = say("{Spell} for {target}.", target=target.noun("the"))
    return why.given(spell=spell.noun())


def _blasts(
    known: Known, model: Model, spell: Ability, least: float
) -> list[tuple[float, Square, int]]:
    """The best middles that spare the party: the worth of each, and how many it catches."""
    estimate, harms = PartyEstimate(known, spell, model, ()), {}
    for foe in known.monsters:
        estimate.targets = (foe,)
        harms[foe.at] = estimate.of_ability()
    if sum(harms.values()) < least:
        return []
    totals: dict[Square, float] = {}
    for square, harm in harms.items():
        for offset in _ROUND_ABOUT:
            totals[square + offset] = totals.get(square + offset, 0) + harm
    friends = [each.at for each in known.party if each.at and each.life == "alive"]
    found: list[tuple[float, Square, int]] = []
    for middle in sorted(totals, key=lambda square: -totals[square]):
        if totals[middle] < least or len(found) == _TRIED:
            break
        if known.dungeon.tile_at(middle) and all(span(middle, at) > 1 for at in friends):
            caught = [harms[s] for s in zones.template(known, middle) if s in harms]
            found.append((sum(caught), middle, len(caught)))
    return [blast for blast in found if blast[0] >= least]


def vantage(turn: Turn, squares: list[Square]) -> Square | None:
    """The first of these from which he could cast a good blast."""
    known, model = turn.known, turn.model
    for spell, item in ready(known, model, "template"):
        if spell.id in known.catalogue.harmful and len(magic.components(model, spell, item)) < 2:
            reach = spell.range or zones.FARTHEST_SIGHT
            for _, middle, _ in _blasts(known, model, spell, WORTH_CASTING)[:3]:
                for square in squares:
                    is_near = distance(square, middle) <= reach and span(square, middle) > 1
                    if is_near and zones.has_line(known, model, middle, square):
                        return square
    return None


def tonic(turn: Turn) -> Pick:
    """A potion that is not for healing, when he is at grips in a hard fight."""
    known, model = turn.known, turn.model
    for item in model.derived.carried if known.monsters else ():
        if item.kind == "potion" and item.id not in known.catalogue.remedies:
            is_hard = sum(map(valuation.menace, known.monsters)) >= STRONG_FOES
            if not (is_hard and zones.is_engaged(known, model)):
                return None
            estimates = (PartyEstimate(known, each, model, [model]) for each in chosen(item))
            if sum(each.of_ability() for each in estimates) >= WORTH_TRYING:
                return turn.attempt(do.Drink(model.id, item.id), say("This is a hard fight."))
    return None


def spy(turn: Turn, square: Square) -> Pick:
    """Behind the door that the party is about to open."""
    return _for_the_way(turn, "exit", lambda cast: cast.square == square)


def make_door(turn: Turn, square: Square) -> Pick:
    """Onto the unexplored, in the section where the party would else search for one."""
    dungeon = turn.known.dungeon
    if not dungeon.section(square).box.holds(turn.model.at):
        return None

    def has_room(cast: do.Cast) -> bool:
        return bool(cast.wall and fitting.rooms(dungeon, (cast.square, cast.wall), large=False))

    return _for_the_way(turn, "wall", has_room)


def _for_the_way(turn: Turn, target: Target, is_wanted: Callable[[do.Cast], bool]) -> Pick:
    known, model, aims = turn.known, turn.model, []
    for spell, item in ready(known, model, target):
        estimate = PartyEstimate(known, spell, model, ())
        estimate.is_wanted = True
        if (value := estimate.of_ability()) >= WORTH_TRYING:
            casts = filter(is_wanted, candidates.aims(known, model, spell, item))
            aims += [_Aim(value, cast) for cast in casts]
    return _best(turn, aims)


def aid(turn: Turn) -> Pick:
    """While exploring, for one who is badly hurt or has just died."""
    known, model = turn.known, turn.model
    hurt = [m for m in known.party if m.at and (m.lastings or m.wounds != m.stats["w"])]
    patients = [hero for hero in hurt if hero.is_standing and free_actions.needs_healing(hero)]
    if not patients and not [m for m in hurt if m.life == "dead" and m.died >= known.turn - 1]:
        return None
    usable = ready(known, model, "body", "self", "model", "allies", "friends")
    # A boon that costs nothing would keep a healer from his patient for ever.
    usable = [
        (s, item) for s, item in usable if item or s.target == "body" or not _is_free_boon(known, s)
    ]
    aims = [aim for each in usable for aim in _aims(known, model, *each, WORTH_SPARING)]
    return _best(turn, aims) or (
        _mend(turn, min(patients, key=strength.stamina)) if patients else None
    )


def _mend(turn: Turn, patient: Model) -> Pick:
    """Healing by touch wants the two of them alone: he steps up, casts next turn, and all wait."""
    known, model = turn.known, turn.model
    for healer in filter(magic.is_caster, turn.party):
        for name, item in magic.sources(healer):
            spell: Ability = known.catalogue.abilities[name]
            is_near = spell.target == "touch" or (
                spell.target == "neighbour" and healer is not patient
            )
            if not is_near or magic.source_refusal(known, healer, name, item):
                continue
            if PartyEstimate(known, spell, healer, [patient]).of_ability() < WORTH_SPARING:
                continue
            cast = do.Cast(healer.id, name, patient.id, item=item)
            if magic.if_refusal(known, healer, spell, cast) or not (
                square := _bedside(known, healer, patient)
            ):
                continue
            why = say("Healing {patient}.", patient=patient.noun())
            if model is healer:
                step = do.Move(model.id, square)
                return turn.attempt(cast, why) or turn.attempt(step, why) or turn.stay(why)
            first = None if healer.go.done else turn.yield_to(healer, say("The healer goes first."))
            return first or turn.stay(
                say("Keeping still while {patient} is healed.", patient=patient.noun())
            )
    return None


def _bedside(known: Known, healer: Model, patient: Model) -> Square | None:
    walker = routes.walker(known, healer)
    ground = walker.ground
    window, beside = ground.window, ground.edges.beside
    own, bed = window.bit(healer.at), window.bit(patient.at)
    crowd = beside(placing.occupied(known, ground, healer) & ~bed)
    squares = (ground.floor if healer is patient else beside(bed)) & ~crowd
    if squares & own:
        return healer.at
    if ground.blocks or ground.mould:
        return None
    path = walker.route(squares & ~ground.frontier & ~ground.pits)
    return path[-1] if path else None
