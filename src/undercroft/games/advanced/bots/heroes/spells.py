"""When a spell is worth its components."""

from collections.abc import Iterator

from undercroft.games.advanced import actions as do
from undercroft.games.advanced.bots.heroes import care, worth
from undercroft.games.advanced.bots.heroes.look import Choice, Look, called
from undercroft.games.advanced.catalogue import SPELLS, Spell
from undercroft.games.advanced.rules import doors, magic, models, placing, routes, zones
from undercroft.games.advanced.state import Known, Model
from undercroft.space.grid import Square
from undercroft.space.window import STRIDE, distance, span

WORTH_CASTING = 1.5  # in common warriors slain
HARD_FIGHT = 5  # of menace
_ROUND_ABOUT = [dy * STRIDE + dx for dy in (0, -1, 1) for dx in (0, -1, 1)]
_TRIED = 6  # of the best middles for a template

Option = tuple[float, do.Cast, str]


def ready(known: Known, model: Model) -> list[tuple[Spell, str]]:
    if model.calling != "wizard":
        return []
    return [
        (SPELLS[name], item)
        for name, item in magic.sources(model)
        if not magic.casting_refusal(known, model, name, item)
    ]


def in_combat(look: Look) -> Choice:
    options = [
        option
        for spell, item in ready(look.known, look.model)
        for option in _options(look.known, look.model, spell, item)
    ]
    for value, cast, why in sorted(options, key=lambda option: -option[0]):
        if value >= WORTH_CASTING and (choice := look.attempt(cast, why)):
            return choice
    return None


def _options(known: Known, model: Model, spell: Spell, item: str) -> Iterator[Option]:
    def cast(target: str = "", square: Square = 0) -> do.Cast:
        return do.Cast(model.id, spell.id, target, square, item=item)

    monsters, is_hard = known.monsters, sum(map(worth.menace, known.monsters)) >= HARD_FIGHT
    if spell.aim == "template":
        for value, middle, count in blasts(known, spell):
            why = f"{spell.name} will catch {count} of them, and none of us."
            yield value, cast(square=middle), why
    elif spell.aim == "model" and not spell.drives:
        for foe in monsters:
            expected = worth.wounds(spell.dice, models.value(foe, "t")) or foe.wounds
            yield worth.harm(foe, expected), cast(foe.id), f"{spell.name} for {called(foe)}."
    elif spell.aim == "section" and is_hard:
        if any(zones.is_engaged(known, foe) for foe in monsters):
            yield 2, cast(square=zones.nearest(model.at, monsters).at), "Holding them still."
    elif spell.aim == "body":
        for hero in (each for each in known.party if each.status == "dead"):
            yield 9, cast(hero.id), f"Calling {hero.name} back."
    elif spell.heals:
        for hero in filter(care.needs_healing, known.party):
            yield 4 - hero.wounds, cast(hero.id), f"Healing {hero.name}."
    elif spell.gives == "dragon-armour" and is_hard:
        for friend in filter(worth.is_fighter, known.able):
            yield WORTH_CASTING, cast(friend.id), f"A hard fight: warding {called(friend)}."
    elif spell.gives == "flaming-hand" and is_hard and not model.has("flaming-hand"):
        yield WORTH_CASTING * zones.is_engaged(known, model), cast(), "They are upon me."


def blasts(known: Known, spell: Spell) -> list[tuple[float, Square, int]]:
    """The best middles that spare the party: the worth of each, and how many it catches."""
    harms = {
        foe.at: worth.harm(foe, worth.wounds(spell.dice, models.value(foe, "t")))
        for foe in known.monsters
    }
    if sum(harms.values()) < WORTH_CASTING:
        return []
    totals: dict[Square, float] = {}
    for square, harm in harms.items():
        for offset in _ROUND_ABOUT:
            totals[square + offset] = totals.get(square + offset, 0) + harm
    friends = [model.at for model in known.party if model.at and model.status == "alive"]
    found: list[tuple[float, Square, int]] = []
    for middle in sorted(totals, key=lambda square: -totals[square]):
        if totals[middle] < WORTH_CASTING or len(found) == _TRIED:
            break
        if known.dungeon.tile_at(middle) and all(span(middle, at) > 1 for at in friends):
            caught = [harms[s] for s in zones.template(known, middle) if s in harms]
            found.append((sum(caught), middle, len(caught)))
    return [blast for blast in found if blast[0] >= WORTH_CASTING]


def vantage(look: Look, squares: list[Square]) -> Square | None:
    """The first of these from which he could cast a good blast."""
    known, model = look.known, look.model
    for spell, _ in ready(known, model):
        if spell.aim == "template" and len(spell.components) < 2:
            for _, middle, _ in blasts(known, spell)[:3]:
                for square in squares:
                    is_near = distance(square, middle) <= spell.range and span(square, middle) > 1
                    if is_near and zones.has_line(known, model, middle, square):
                        return square
    return None


def spy(look: Look, square: Square) -> Choice:
    for spell, item in ready(look.known, look.model):
        for door in doors.doors_at(look.known, square) if spell.aim == "exit" else ():
            cast = do.Cast(look.model.id, spell.id, square=square, wall=door.facing, item=item)
            return look.attempt(cast, "A look behind the door before it is opened.")
    return None


def mend_in_peace(look: Look) -> Choice:
    """Healing wants the two of them alone: he steps up, casts next turn, and all wait."""
    known, model = look.known, look.model
    patients = [hero for hero in known.party if hero.is_standing and care.needs_healing(hero)]
    for healer in look.party if patients else ():
        for name, item in magic.sources(healer) if healer.calling == "wizard" else ():
            spell = SPELLS[name]
            if spell.heals and all(c in healer.gear for c in magic.components(healer, spell, item)):
                patient = min(patients, key=worth.stamina)
                if not (square := _bedside(known, healer, patient)):
                    continue
                why = f"Healing {patient.name}."
                if model is healer:
                    cast = do.Cast(model.id, name, patient.id, item=item)
                    step = do.Move(model.id, square)
                    return look.attempt(cast, why) or look.attempt(step, why) or look.stay(why)
                first = None if healer.go.done else look.yield_to(healer, "The healer goes first.")
                return first or look.stay(f"Keeping still while {patient.name} is healed.")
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
