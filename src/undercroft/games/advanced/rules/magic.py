"""Casting (AHQ-MAG-1 to AHQ-MAG-18). The spells' numbers are in content/."""

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Question, Table
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.actions import Cast
from undercroft.games.advanced.catalogue import ITEMS, SPELLS, Spell
from undercroft.games.advanced.dungeon import fitting
from undercroft.games.advanced.dungeon.tiles import STEP, Exit
from undercroft.games.advanced.questions import MODEL, SQUARE
from undercroft.games.advanced.rules import (
    equipment,
    exploring,
    gear,
    hazards,
    models,
    movement,
    phases,
    placing,
    rolls,
    routes,
    spell_effects,
    wounds,
    zones,
)
from undercroft.games.advanced.state import Known, Model, State
from undercroft.space.window import distance

WINDOW_RANGE, KEY_WORKS_ON = 12, 5
_UNSEEN = Refusal("AHQ-RNG-6", "The caster has no line of sight to it.")


def is_caster(model: Model) -> bool:
    """Only a Wizard uses a wand or a scroll (AHQ-HERO-8)."""
    return bool(model.spells) or model.calling == "wizard"


def sources(model: Model) -> list[tuple[str, str]]:
    """Each spell that he knows or holds, with its wand or scroll if any."""
    held = [(ITEMS[item].spell, item) for item in model.gear if ITEMS[item].spell]
    return [(spell, "") for spell in dict.fromkeys(model.spells)] + held


def components(model: Model, spell: Spell, item: str) -> tuple[str, ...]:
    is_free = item or model.role == "monster" or (model.effects and model.has("empowered"))
    return () if is_free else spell.components


def casting_refusal(known: Known, model: Model, name: str, item: str) -> Refusal | None:
    """Whatever the target."""
    has_it = (item in model.gear and ITEMS[item].spell == name) if item else name in model.spells
    if name not in SPELLS or not has_it or model.is_thrall:
        return Refusal("AHQ-MAG-1", f"{model.name} does not have that spell.")
    if item and not models.can_use(model, ITEMS[item]):
        return equipment.unusable(model, ITEMS[item])
    needs = components(model, SPELLS[name], item)
    for each in needs:
        if each not in model.gear:
            missing = [ITEMS[each].name.lower() for each in needs if each not in model.gear]
            return Refusal("AHQ-MAG-1", f"No {' or '.join(missing)} is left.")
    if len(needs) > 1 and model.has("lost-hand"):
        return Refusal("AHQ-TRAP-15", "One hand cannot use two components.")
    if len(needs) > 1 and model.go.moved:
        return Refusal("AHQ-MAG-1", "A spell of two components bars moving that turn.")
    return phases.action_refusal(known, model)


def cast_refusal(known: Known, model: Model, action: Cast) -> Refusal | None:
    if refusal := casting_refusal(known, model, action.spell, action.item):
        return refusal
    spell = SPELLS[action.spell]
    if spell.aim in ("caster", "allies"):
        return None
    if spell.aim in ("template", "section", "exit", "wall"):
        return _place_refusal(known, model, spell, action)
    target = known.model(action.target)
    if spell.aim == "body":
        is_fresh = target and target.status == "dead" and target.died >= known.turn - 1
        if not target or not is_fresh or not target.at:
            return Refusal(spell.rule, "It works on a Hero's body, no later than the next turn.")
        return None if zones.in_sight(known, model.at, target.at) else _UNSEEN
    if not target or target.status != "alive" or not target.at:
        return Refusal(spell.rule, "It needs a living model on the board.")
    return _target_refusal(known, model, spell, target)


def _target_refusal(known: Known, model: Model, spell: Spell, target: Model) -> Refusal | None:
    if spell.gives and target.has(spell.gives):
        return Refusal(spell.rule, "The target is under that spell already.")
    if spell.aim == "model":
        if spell.range and distance(model.at, target.at) > spell.range:
            return Refusal(spell.rule, f"Out of range, which is {spell.range} squares.")
        if target is model or not zones.has_line(known, model, target.at):
            return _UNSEEN
        can_run = target.is_conscious and not target.go.moved and not target.go.acted
        if spell.drives and (not can_run or not routes.walker(known, target, 1).reach()):
            return Refusal(spell.rule, "It drives only a model that can move and has not yet.")
        return None
    is_near = zones.in_zone(known, model, target.at) or target.carried_by == model.id
    if not is_near and not (target is model and spell.aim == "touch"):
        return Refusal(spell.rule, "The target must be in the caster's death zone.")
    if spell.heals and target.wounds == target.stats["w"] and not target.has("choking"):
        return Refusal(spell.rule, "There is nothing for it to heal.")
    others = [other for other in known.standing if other is not target]
    if spell.heals and any(zones.in_zone(known, model, other.at) for other in others):
        return Refusal(spell.rule, "No other model may be in the caster's death zone.")
    return None


def _place_refusal(known: Known, model: Model, spell: Spell, action: Cast) -> Refusal | None:
    dungeon, square = known.dungeon, action.square
    if not (tile := dungeon.tile_at(square)):
        return Refusal(spell.rule, "It needs a square of the dungeon.")
    if spell.aim == "wall":
        is_own = tile.box.holds(model.at) and not dungeon.level(square).below_grate
        if not is_own or not action.wall or not fitting.can_take_exit(dungeon, square, action.wall):
            return Refusal(spell.rule, "It needs a doorless wall of the caster's section.")
        beyond = square + STEP[action.wall]
        if dungeon.tile_at(beyond) and not fitting.behind(dungeon, [(square, beyond)], action.wall):
            return Refusal("AHQ-GEN-9", "No door can open into what is behind that wall.")
        return None
    if spell.aim == "exit" and not spied_exits(known, action):
        return Refusal(spell.rule, "It needs an unexplored door or junction.")
    limit = WINDOW_RANGE if spell.aim == "exit" else spell.range
    if limit and distance(model.at, square) > limit:
        return Refusal(spell.rule, f"Out of range, which is {limit} squares.")
    if spell.aim == "section" and not any(
        tile.box.holds(e.at) for e in zones.enemies(known, model)
    ):
        return Refusal(spell.rule, "No enemy is in that section.")
    if spell.aim == "template":
        return None if zones.has_line(known, model, square) else _UNSEEN
    squares = tile.box.all_squares() if spell.aim == "section" else [square]
    return None if any(zones.in_sight(known, model.at, each) for each in squares) else _UNSEEN


def spied_exits(known: Known, action: Cast) -> list[Exit]:
    """At that square, through that wall if one is named."""
    return [
        way
        for way in known.dungeon.exits_of(known.dungeon.section(action.square))
        if way.beyond is None
        and action.wall in (None, way.facing)
        and any(inside == action.square for inside, _ in way.sides)
    ][:1]


def cast(state: State, table: Table, model: Model, action: Cast) -> None:
    known, spell = state.known, SPELLS[action.spell]
    _pay(known, model, spell, action.item)
    aimed = spell.aim in ("touch", "neighbour", "model", "body")
    target = known.model(action.target) if aimed else None
    squares = zones.template(known, action.square) if spell.aim == "template" else ()
    told = ev.SpellCast(model.who, spell.id, target.who if target else None, squares, action.item)
    table.tell(spell.rule, told)
    match spell.aim:
        case "template":
            _blast(state, table, model, spell, squares)
        case "exit":
            exploring.explore(state, table, spied_exits(known, action)[0], spying=True)
        case "wall":
            _make_door(known, table, model, action)
        case "section":
            section = known.dungeon.section(action.square).box
            turns = int(model.role == "monster")  # the Heroes' next phase is in the next turn
            for enemy in zones.enemies(known, model):
                if section.holds(enemy.at):
                    models.gain(known, table, enemy, "stilled", spell.rule, turns)
        case "allies":
            _speed_allies(known, table, model, spell)
        case _:
            _touch(state, table, model, spell, target or model)


def _pay(known: Known, model: Model, spell: Spell, item: str) -> None:
    needs = components(model, spell, item)
    phases.act(known, model)
    model.go.stopped |= len(needs) > 1
    for each in (item,) if item else needs:
        gear.part_with(model, each)
    if model.role == "monster":
        model.spells.remove(spell.id)
    elif not item:
        model.effects = [effect for effect in model.effects if effect.kind != "empowered"]


def _touch(state: State, table: Table, caster: Model, spell: Spell, target: Model) -> None:
    if spell.aim == "body":
        _revive(state.known, table, caster, target)
    elif spell.drives:
        _drive(state, table, caster, target)
    elif spell.aim == "model":
        spell_effects.afflict(state, table, caster, spell, [target], spell.dice)
    elif spell.heals:
        wounds.heal(table, target, spell.rule)
        wounds.end_trap_choking(table, target)
    elif spell.gives:
        models.gain(state.known, table, target, spell.gives, spell.rule)


def _blast(state: State, table: Table, caster: Model, spell: Spell, area: tuple[int, ...]) -> None:
    known, dice = state.known, spell.dice
    if spell.best_dice and rolls.test(table, caster, "int", "cast", spell.rule):
        dice = spell.best_dice
    for feature in known.dungeon.features_near(area[0], 3):
        is_vermin = feature.kind in ("rats", "bats") and spell.clears_vermin
        if is_vermin and not set(area).isdisjoint(feature.area):
            hazards.clear(known, table, caster, feature)
    spell_effects.afflict(state, table, caster, spell, zones.under(known, area), dice)


def _make_door(known: Known, table: Table, caster: Model, action: Cast) -> None:
    """AHQ-MAG-7."""
    assert action.wall
    dungeon = known.dungeon
    behind = dungeon.tile_at(action.square + STEP[action.wall])
    if behind or rolls.chance(table, caster, "key", KEY_WORKS_ON, "AHQ-MAG-7"):
        door = dungeon.add_exit(dungeon.section(action.square), action.square, action.wall, True)
        if behind:
            dungeon.connect(door, behind)
        table.tell("AHQ-MAG-7", ev.Laid("door", door.at))


def _speed_allies(known: Known, table: Table, caster: Model, spell: Spell) -> None:
    """For this turn's move, or the next turn's if that is over (AHQ-MAG-10)."""
    face = rolls.d12(table, caster, "allies")
    table.tell(spell.rule, ev.Counted(caster.who, "allies", face, models.half(face)))
    allies = list(known.monsters) if caster.role == "monster" else known.able
    for left in range(min(models.half(face), len(allies)), 0, -1):
        ally = allies[0]
        if left < len(allies) and (caster.role != "monster" or known.has_master):
            question = Question(MODEL, spell.rule, tuple(a.id for a in allies), (spell.id,), left)
            ally = allies[question.answers.index(table.ask(caster.seat, question))]
        allies.remove(ally)
        models.gain(known, table, ally, "swift", spell.rule, int(ally.go.stopped or ally.go.done))


def _drive(state: State, table: Table, caster: Model, target: Model) -> None:
    """The run takes the place of its own move and attack (AHQ-MAG-9)."""
    known = state.known
    is_hostile = (caster.role == "monster") != (target.role == "monster")
    if is_hostile and spell_effects.is_warded(table, target):
        return
    movement.roll_to_run(table, target)
    way = routes.walker(known, target, models.allowance(known, target) + target.go.run)
    if squares := way.ground.window.squares(way.reach()):
        question = Question(SQUARE, "AHQ-MAG-9", tuple(map(str, squares)), ("flight", target.id))
        if caster.role == "monster":
            to = rolls.master_picks(known, table, squares, question)
        else:
            to = int(table.ask(caster.seat, question))
        movement.walk(state, table, target, way.route(way.ground.window.bit(to)))
    target.go.done = True


def _revive(known: Known, table: Table, caster: Model, hero: Model) -> None:
    """AHQ-MAG-11."""
    if not rolls.test(table, caster, "int", "revive", "AHQ-MAG-11"):
        hero.status = "gone"
        return
    wounds.revive(known, hero)
    hero.go.done = True
    placing.put_near(known, table, hero, hero.at, "AHQ-MAG-11")
    table.tell("AHQ-MAG-11", ev.Did(hero.who, "revived"))
