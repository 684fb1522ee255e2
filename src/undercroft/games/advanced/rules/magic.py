"""Casting a spell, or using any other ability that is chosen (AHQ-MAG-1 to AHQ-MAG-18)."""

from undercroft.core.content.story import Say
from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Question, Table
from undercroft.core.screen.message import listed, say
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.actions import Cast
from undercroft.games.advanced.derived import half
from undercroft.games.advanced.dungeon import fitting
from undercroft.games.advanced.dungeon.tiles import STEP, Exit
from undercroft.games.advanced.questions import MODEL, SQUARE
from undercroft.games.advanced.rules import (
    abilities,
    equipment,
    exploring,
    gear,
    models,
    movement,
    phases,
    placing,
    rolls,
    routes,
    statuses,
    wounds,
    zones,
)
from undercroft.games.advanced.state import Known, Model, State
from undercroft.games.advanced.vocabulary.ability import Ability, Spell
from undercroft.games.advanced.vocabulary.lasting import GiveStatus, Timed
from undercroft.games.advanced.vocabulary.terms import AROUND, ONE_MODEL, UNAIMED
from undercroft.games.advanced.vocabulary.verbs import Cure, Drive, Heal
from undercroft.space.grid import Square
from undercroft.space.window import distance

_UNSEEN = Refusal("AHQ-RNG-6", say("The caster has no line of sight to it."))


def is_caster(model: Model) -> bool:
    derived = model.derived
    return bool(model.spells or derived.powers or derived.spell_items)


def sources(model: Model) -> list[tuple[str, str]]:
    """Each spell or power that he has left, with its wand or scroll if any."""
    powers = [each.id for each in model.derived.powers if abilities.has_uses(model, each)]
    own = [(id_, "") for id_ in dict.fromkeys((*model.spells, *powers))]
    return own + model.derived.spell_items


def components(model: Model, spell: Ability, item: str) -> tuple[str, ...]:
    is_free = item or model.role == "monster" or model.has("free-spell")
    return spell.components if isinstance(spell, Spell) and not is_free else ()


def casting_refusal(known: Known, model: Model, name: str, item: str) -> Refusal | None:
    """Whatever the target."""
    if refusal := source_refusal(known, model, name, item):
        return refusal
    if model.go.moved and len(components(model, known.catalogue.abilities[name], item)) > 1:
        return Refusal("AHQ-MAG-1", say("A spell of two components bars moving that turn."))
    return phases.action_refusal(known, model)


def source_refusal(known: Known, model: Model, name: str, item: str) -> Refusal | None:
    """Why he could not use it in any turn."""
    items = known.catalogue.items
    is_known = (not item and name in model.spells) or (name, item) in sources(model)
    if not is_known or model.is_thrall:
        return Refusal("AHQ-MAG-1", say("{Who} does not have that spell.", who=model.noun()))
    if item and not models.can_use(model, items[item]):
        return equipment.unusable(model, items[item])
    spell: Ability = known.catalogue.abilities[name]
    needs = components(model, spell, item)
    for each in needs:
        if model.gear.get(each, 0) < needs.count(each):
            lacking = [
                items[i] for i in dict.fromkeys(needs) if model.gear.get(i, 0) < needs.count(i)
            ]
            missing = listed((each.stuff() for each in lacking), "or")
            return Refusal("AHQ-MAG-1", say("No {items} is left.", items=missing))
    if not (item and isinstance(spell, Spell)) and not abilities.has_uses(model, spell):
        return Refusal(spell.rule, say("It has no use left in this expedition."))
    if len(needs) > 1 and model.has("one-handed"):
        return Refusal("AHQ-TRAP-15", say("One hand cannot use two components."))
    return None


def cast_refusal(known: Known, model: Model, action: Cast) -> Refusal | None:
    if refusal := casting_refusal(known, model, action.spell, action.item):
        return refusal
    spell: Ability = known.catalogue.abilities[action.spell]
    return _aim_refusal(known, model, spell, action) or if_refusal(known, model, spell, action)


def if_refusal(known: Known, model: Model, spell: Ability, action: Cast) -> Refusal | None:
    """Its conditions that take no roll."""
    target = known.model(action.target) if spell.target in ONE_MODEL else None
    for each in spell.if_:
        subject = (target or model) if each.is_of_target else model
        if not each.is_rolled and not each.passes(
            known.flags.get(each.flag, 0) if each.flag else subject.measure(each)
        ):
            return Refusal(
                spell.rule, say("Only if {clause}.", clause=each.describe(known.catalogue))
            )
    return None


def _aim_refusal(known: Known, model: Model, spell: Ability, action: Cast) -> Refusal | None:
    if spell.target in AROUND and not zones.around(known, model, spell):
        return Refusal(spell.rule, say("Nobody is in its reach."))
    if spell.target in UNAIMED:
        return None
    if spell.target in ("template", "section", "exit", "wall"):
        return _place_refusal(known, model, spell, action)
    target = known.model(action.target)
    if spell.target == "body":
        is_fresh = target and target.life == "dead" and target.died >= known.turn - 1
        if not target or not is_fresh or not target.at:
            return Refusal(
                spell.rule, say("It works on a Hero's body, no later than the next turn.")
            )
        return None if zones.in_sight(known, model.at, target.at) else _UNSEEN
    if not target or target.life != "alive" or not target.at:
        return Refusal(spell.rule, say("It needs a living model on the board."))
    return _target_refusal(known, model, spell, target)


def _target_refusal(known: Known, model: Model, spell: Ability, target: Model) -> Refusal | None:
    is_idle = does_nothing(spell, target)
    if is_idle and not spell.does(Heal):
        return Refusal(spell.rule, say("The target is under that spell already."))
    if spell.target == "model":
        if spell.range and distance(model.at, target.at) > spell.range:
            return zones.out_of_range(spell.rule, spell.range)
        if target is model or not zones.has_line(known, model, target.at):
            return _UNSEEN
        can_run = target.is_conscious and not target.go.moved and not target.go.acted
        if spell.does(Drive) and not (can_run and routes.walker(known, target, 1).reach()):
            return Refusal(spell.rule, say("It drives only a model that can move and has not yet."))
    else:
        is_near = zones.in_zone(known, model, target.at) or target.carried_by == model.id
        if not is_near and not (target is model and spell.target == "touch"):
            return Refusal(spell.rule, say("The target must be in the caster's death zone."))
    if is_idle:
        return Refusal(spell.rule, say("There is nothing for it to heal."))
    others = [other for other in known.standing if other is not target]
    if spell.alone and any(zones.in_zone(known, model, other.at) for other in others):
        return Refusal(spell.rule, say("No other model may be in the caster's death zone."))
    return None


def does_nothing(spell: Ability, target: Model) -> bool:
    """He is unhurt, and has all that it gives and nothing that it cures. Words alone do count."""
    for effect in [each for each in spell.effects if not isinstance(each, Say)] or spell.effects:
        match effect if spell.target == "self" or getattr(effect, "on", "") == "target" else None:
            case GiveStatus(id=status) if target.is_under(status):
                continue
            case Cure(id=status) if not target.is_under(status):
                continue
            case Heal() if target.wounds == target.stats["w"]:
                continue
            case Timed() if any(each.source == spell.id for each in target.lastings):
                continue
        return False
    return True


def _place_refusal(known: Known, model: Model, spell: Ability, action: Cast) -> Refusal | None:
    dungeon, square = known.dungeon, action.square
    if not (tile := dungeon.tile_at(square)):
        return Refusal(spell.rule, say("It needs a square of the dungeon."))
    if spell.target == "wall":
        is_own = tile.box.holds(model.at) and not dungeon.level(square).below_grate
        if not is_own or not action.wall or not fitting.can_take_exit(dungeon, square, action.wall):
            return Refusal(spell.rule, say("It needs a doorless wall of the caster's section."))
        beyond = square + STEP[action.wall]
        if dungeon.tile_at(beyond) and not fitting.behind(dungeon, [(square, beyond)], action.wall):
            return Refusal("AHQ-GEN-9", say("No door can open into what is behind that wall."))
        return None
    if spell.target == "exit" and not spied_exits(known, action):
        return Refusal(spell.rule, say("It needs an unexplored door or junction."))
    if spell.range and distance(model.at, square) > spell.range:
        return zones.out_of_range(spell.rule, spell.range)
    if spell.target == "section" and not any(
        tile.box.holds(e.at) for e in zones.enemies(known, model)
    ):
        return Refusal(spell.rule, say("No enemy is in that section."))
    if spell.target == "template":
        return None if zones.has_line(known, model, square) else _UNSEEN
    squares = tile.box.all_squares() if spell.target == "section" else [square]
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


def aimed_at(known: Known, model: Model, spell: Ability, action: Cast) -> list[Model]:
    """Whom it would affect; of allies, all from whom the dice will let him choose."""
    match spell.target:
        case "self":
            return [model]
        case "allies":
            return list(known.monsters) if model.role == "monster" else known.able
        case "friends" | "foes":
            return zones.around(known, model, spell)
        case "template":
            return zones.under(known, zones.template(known, action.square))
        case "section":
            section = known.dungeon.section(action.square).box
            return [enemy for enemy in zones.enemies(known, model) if section.holds(enemy.at)]
    target = known.model(action.target) if spell.target in ONE_MODEL else None
    return [target] if target else []


def caught(known: Known, spell: Ability, centre: Square) -> list[Model]:
    """Those under its template whom it can affect."""
    under = zones.under(known, zones.template(known, centre))
    return [model for model in under if not abilities.is_spared(spell, model)]


def cast(state: State, table: Table, model: Model, action: Cast) -> None:
    known = state.known
    spell: Ability = known.catalogue.abilities[action.spell]
    _pay(known, model, spell, action.item)
    targets = aimed_at(known, model, spell, action)
    whom = targets[0].who if spell.target in ONE_MODEL else None
    area = zones.template(known, action.square) if spell.target == "template" else ()
    table.tell(spell.rule, ev.SpellCast(model.who, spell.id, whom, area, action.item))
    if spell.target == "allies":
        targets = _some_allies(known, table, model, spell, targets)
    casting = Casting(state, table, spell, model, targets, action.square if area else 0)
    casting.caster, casting.action = model, action
    if casting.holds(each for each in spell.if_ if each.is_rolled):
        casting.carry_out()


def _pay(known: Known, model: Model, spell: Ability, item: str) -> None:
    needs = components(model, spell, item)
    phases.act(known, model)
    model.go.stopped |= len(needs) > 1
    for each in (item,) if item else needs:
        gear.spend(model, each)
    if not (item and isinstance(spell, Spell)):
        abilities.count_use(model, spell)
    if not item and isinstance(spell, Spell):
        statuses.forget(model, lambda each: each.until == "next-spell")
        if model.role == "monster":
            model.spells.remove(spell.id)


def _some_allies(
    known: Known, table: Table, caster: Model, spell: Ability, allies: list[Model]
) -> list[Model]:
    """AHQ-MAG-10."""
    face, picked = rolls.d12(table, caster, "allies"), []
    table.tell(spell.rule, ev.Counted(caster.who, "allies", face, half(face)))
    for left in range(min(half(face), len(allies)), 0, -1):
        place = 0
        if left < len(allies) and (caster.role != "monster" or known.has_master):
            question = Question(MODEL, spell.rule, tuple(a.id for a in allies), (spell.id,), left)
            place = question.answers.index(table.ask(caster.seat, question))
        picked.append(allies.pop(place))
    return picked


class Casting(abilities.Use):
    """With the verbs that need to know where it was aimed."""

    caster: Model
    action: Cast

    def spy(self) -> None:
        """AHQ-MAG-4."""
        for way in spied_exits(self.known, self.action):
            exploring.explore(self.state, self.table, way, spying=True)

    def make_door(self, needed: int) -> None:
        """AHQ-MAG-7."""
        dungeon, square, wall = self.known.dungeon, self.action.square, self.action.wall
        if not wall or not fitting.can_take_exit(dungeon, square, wall):
            return
        behind = dungeon.tile_at(square + STEP[wall])
        if behind or rolls.chance(self.table, self.caster, "key", needed, self.rule):
            door = dungeon.add_exit(dungeon.section(square), square, wall, True)
            if behind:
                dungeon.connect(door, behind)
            self.table.tell(self.rule, ev.Laid("door", door.at))

    def drive(self) -> None:
        """The run takes the place of its own move and attack (AHQ-MAG-9)."""
        known, table, caster = self.known, self.table, self.caster
        for target in self.figures("target"):
            if not target.is_conscious or (
                zones.are_foes(caster, target) and self.is_warded(target)
            ):
                continue
            movement.roll_to_run(table, target)
            way = routes.walker(known, target, models.allowance(known, target) + target.go.run)
            if squares := way.ground.window.squares(way.reach()):
                asked = Question(SQUARE, self.rule, tuple(map(str, squares)), ("drive", target.id))
                if caster.role == "monster":
                    to = rolls.master_picks(known, table, squares, asked)
                else:
                    to = int(table.ask(caster.seat, asked))
                movement.walk(self.state, table, target, way.route(way.ground.window.bit(to)))
            target.go.done = True

    def revive(self) -> None:
        """AHQ-MAG-11."""
        for hero in (each for each in self.targets if each.life == "dead"):
            if not rolls.test(self.table, self.caster, "int", "revive", self.rule):
                hero.life = "gone"
                continue
            wounds.revive(self.known, hero)
            hero.go.done = True
            placing.put_near(self.known, self.table, hero, hero.at, self.rule)
            self.table.tell(self.rule, ev.Did(hero.who, "revived"))
