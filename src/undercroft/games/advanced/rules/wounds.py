"""Damage, Fate against it, knock-outs and death (AHQ-HTH-6 to 8, AHQ-KO-1 to AHQ-KO-5)."""

from typing import Literal

from undercroft.core.engine.table import Question, Table
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.catalogue import D12, LOST_LIMBS, Condition
from undercroft.games.advanced.questions import FATE_LIFE, FATE_WOUND, NO, POISON, YES
from undercroft.games.advanced.rules import carrying, counters, gear, models, rolls
from undercroft.games.advanced.state import Known, Model, State

GOLD_PER_POINT = 10
Cause = Literal["slain", "poisoned", "choked", "chasm", "abandoned"]
SideEffect = Literal["lost-hand", "lost-leg", "venom"] | None


def roll_damage(
    table: Table, source: Model | None, target: Model, dice: int, halved: bool = False
) -> int:
    """A Wound for each die of at least his Toughness; a 12 always is one, and adds a die."""
    toughness = models.value(target, "t")
    toughness = max(1, toughness // 2) if halved else toughness
    faces: list[int] = []
    while dice:
        table.announce(target.id, min(toughness, 12))
        thrown = table.roll(source or rolls.REFEREE, D12, dice, "damage")
        faces += thrown
        dice = thrown.count(12)
    wounds = sum(face >= min(toughness, 12) for face in faces)
    table.tell("AHQ-HTH-6", ev.DamageRolled(target.who, tuple(faces), toughness, wounds))
    return wounds


def damage(
    state: State, table: Table, source: Model | None, target: Model, dice: int, rule: str
) -> None:
    if target.status == "alive":
        wound(state, table, target, roll_damage(table, source, target, dice), rule)


def wound(
    state: State, table: Table, model: Model, wounds: int, rule: str, effect: SideEffect = None
) -> bool:
    """Whether he was hurt. Fate comes before knock-out, death or side effects."""
    if not wounds or model.status != "alive":
        return False
    lost = max(wounds, model.wounds) if effect == "venom" else wounds
    limb = None if effect == "venom" or (effect and model.has(effect)) else effect
    if _fate_cancels(state, table, model, lost, limb):
        return False
    model.go.hurt += lost
    if limb and model.wounds - lost >= (model.role != "hero"):
        model.go.maimed.append(limb)
        models.gain(state.known, table, model, limb, rule)
        models.rearm(model)
    suffer(state.known, table, model, lost, rule)
    return True


def suffer(known: Known, table: Table, model: Model, lost: int, rule: str) -> None:
    """Wounds that are past Fate's help."""
    model.wounds -= lost
    table.tell(rule, ev.Wounded(model.who, lost, model.wounds))
    if model.wounds <= 0:
        fall(known, table, model)


def fall(known: Known, table: Table, model: Model) -> None:
    """With no Wounds left (AHQ-KO-1)."""
    if model.wounds < 0 or model.role != "hero":
        die(known, table, model, "slain", "AHQ-KO-1")
        return
    models.lose(table, model, "AHQ-KO-1", lambda effect: effect.kind in ("mindstolen", "maddened"))
    table.tell("AHQ-KO-1", ev.Fell(model.who, "knocked-out"))
    carrying.let_go(known, table, model)


def _fate_cancels(
    state: State, table: Table, model: Model, lost: int, limb: Condition | None
) -> bool:
    left, go = model.wounds - lost, model.go
    if model.role == "monster":
        if left > 0 or not counters.saves(state, table, model):
            return False
        model.wounds, go.hurt = min(model.wounds + go.hurt, model.stats["w"]), 0
        return True
    if not models.fate(model):
        return False
    harm = "dead" if left < 0 else "knocked-out" if left == 0 else limb or "wounded"
    kind = FATE_WOUND if harm == "wounded" else FATE_LIFE
    question = Question(kind, "AHQ-KO-5", (YES, NO), (model.id, harm), lost + go.hurt)
    if table.ask(model.seat, question) == NO:
        return False
    model.wounds = min(model.wounds + go.hurt, model.stats["w"])
    model.effects = [effect for effect in model.effects if effect.kind not in go.maimed]
    go.hurt, go.maimed = 0, []
    rolls.spend_fate(table, model, "wounds", question.amount)
    return True


def heal(table: Table, model: Model, rule: str, amount: int = 99) -> None:
    gained = min(amount, model.stats["w"] - model.wounds)
    model.wounds += gained
    model.go.hurt = max(0, model.go.hurt - gained)
    table.tell(rule, ev.Healed(model.who, gained))


def end_trap_choking(table: Table, model: Model) -> None:
    """AHQ-TRAP-19."""
    models.lose(table, model, "AHQ-TRAP-19", lambda e: e.kind == "choking" and not e.source)


def deadly_poison(known: Known, table: Table, model: Model, rule: str) -> None:
    """Death, unless a healing potion is used at once, or Fate (AHQ-TRAP-17, AHQ-KO-4)."""
    answers = ("potion",) * bool(gear.at_hand(known, model, "healing-potion"))
    answers += ("fate",) * bool(models.fate(model))
    answer = table.ask(model.seat, Question(POISON, rule, (*answers, NO), (model.id,)))
    if answer == "potion":
        gear.use_up(known, table, model, "healing-potion", 1, rule)
    elif answer == "fate":
        rolls.spend_fate(table, model, "poison", 0)
    else:
        die(known, table, model, "poisoned", rule)


def die(known: Known, table: Table, model: Model, cause: Cause, rule: str) -> None:
    model.status, model.wounds, model.died, model.focus = "dead", 0, known.turn, ""
    model.effects = [effect for effect in model.effects if effect.kind in LOST_LIMBS]
    if model.role == "monster":
        known.monsters.remove(model)
        _leave_body(known, model)
    elif model.role == "follower":
        known.party.remove(model)
        gear.lose(known, model.gear)  # AHQ-HEN-5
    else:
        if cause in ("chasm", "abandoned"):
            gear.lose(known, model.gear)
        else:
            gear.drop(known, model.at, model.gold, model.gear, model.id)
        model.gold, model.gear, model.wielding = 0, {}, ""
    table.tell(rule, ev.Fell(model.who, cause))
    carrying.let_go(known, table, model)
    models.end_effects_from(known, table, model, rule)


def lose_for_good(known: Known, table: Table, model: Model, cause: Cause, rule: str) -> None:
    """The living or the dead: no body is left to raise."""
    if model.status == "alive":
        die(known, table, model, cause, rule)
    model.at, model.carried_by, model.status = 0, "", "gone"


def revive(known: Known, hero: Model) -> None:
    """Unhurt, and with his goods if they still lie where he fell."""
    hero.status, hero.wounds = "alive", hero.stats["w"]
    for pile in [pile for pile in known.piles if pile.owner == hero.id]:
        known.piles.remove(pile)
        hero.gold, hero.gear = pile.gold, pile.gear
    models.rearm(hero)


def _leave_body(known: Known, monster: Model) -> None:
    """AHQ-MON-16."""
    profile = monster.profile
    assert known.fight and profile
    known.fight.gold += int(profile.pv * GOLD_PER_POINT) if profile.gold is None else profile.gold
    for item in profile.items:
        gear.add(known.fight.loot, item)
