"""Damage, Fate against it, knock-outs and death (AHQ-HTH-6 to 8, AHQ-KO-1 to AHQ-KO-5)."""

from typing import Literal

from undercroft.core.engine.table import Question, Table
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.dice import D12
from undercroft.games.advanced.entries import Item
from undercroft.games.advanced.questions import FATE_LIFE, FATE_WOUND, NO, POISON, YES
from undercroft.games.advanced.rules import carrying, counters, gear, models, rolls, statuses
from undercroft.games.advanced.state import Known, Model, State

GOLD_PER_POINT = 10
Cause = Literal["slain", "poisoned", "choked", "chasm", "abandoned"]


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
) -> bool:
    """Whether he was hurt."""
    lost = roll_damage(table, source, target, dice) if target.life == "alive" else 0
    return wound(state, table, target, lost, rule)


def wound(
    state: State, table: Table, model: Model, lost: int, rule: str, maiming: str = ""
) -> bool:
    """Whether he was hurt. Fate comes before knock-out, death or the status that maims him."""
    if not lost or model.life != "alive":
        return False
    maiming = "" if maiming and model.is_under(maiming) else maiming
    if _fate_cancels(state, table, model, lost, maiming):
        return False
    model.go.hurt += lost
    if maiming and model.wounds - lost >= (model.role != "hero"):
        model.go.maimed.append(maiming)
        statuses.gain(state.known, table, model, maiming, rule)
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
    statuses.lose(table, model, "AHQ-KO-1", lambda e: "thrall" in statuses.traits_of(model, e))
    table.tell("AHQ-KO-1", ev.Fell(model.who, "knocked-out"))
    carrying.let_go(known, table, model)


def _fate_cancels(state: State, table: Table, model: Model, lost: int, maiming: str) -> bool:
    left, go = model.wounds - lost, model.go
    if model.role == "monster":
        if left > 0 or not counters.saves(state, table, model):
            return False
        model.wounds, go.hurt = min(model.wounds + go.hurt, model.stats["w"]), 0
        return True
    if not models.fate(model):
        return False
    harm = "dead" if left < 0 else "knocked-out" if left == 0 else maiming or "wounded"
    kind = FATE_WOUND if harm == "wounded" else FATE_LIFE
    question = Question(kind, "AHQ-KO-5", (YES, NO), (model.id, harm), lost + go.hurt)
    if table.ask(model.seat, question) == NO:
        return False
    model.wounds = min(model.wounds + go.hurt, model.stats["w"])
    statuses.forget(model, lambda each: each.status in go.maimed)
    go.hurt, go.maimed = 0, []
    rolls.spend_fate(table, model, "wounds", question.amount)
    return True


def heal(table: Table, model: Model, rule: str, amount: int) -> None:
    gained = min(amount, model.stats["w"] - model.wounds)
    model.wounds += gained
    model.go.hurt = max(0, model.go.hurt - gained)
    table.tell(rule, ev.Healed(model.who, gained))


def antidote(known: Known, model: Model) -> Item | None:
    """One that is at hand."""
    carried = (item for each in gear.companions(known, model) for item in each.derived.carried)
    found = (item for item in carried if "antidote" in item.traits)
    return None if model.role == "monster" else next(found, None)


def deadly_poison(known: Known, table: Table, model: Model, rule: str) -> None:
    """Death, unless a healing potion is used at once, or Fate (AHQ-TRAP-17, AHQ-KO-4)."""
    potion = antidote(known, model)
    answers = ("potion",) * bool(potion) + ("fate",) * bool(models.fate(model))
    answer = table.ask(model.seat, Question(POISON, rule, (*answers, NO), (model.id,)))
    if potion and answer == "potion":
        gear.use_up(known, table, model, potion.id, 1, rule)
    elif answer == "fate":
        rolls.spend_fate(table, model, "poison", 0)
    else:
        die(known, table, model, "poisoned", rule)


def die(known: Known, table: Table, model: Model, cause: Cause, rule: str) -> None:
    model.life, model.wounds, model.died, model.focus = "dead", 0, known.turn, ""
    statuses.forget(model, lambda each: each.until != "for-good")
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
        model.changed()
    table.tell(rule, ev.Fell(model.who, cause))
    carrying.let_go(known, table, model)
    statuses.end_those_from(known, table, model, rule)


def lose_for_good(known: Known, table: Table, model: Model, cause: Cause, rule: str) -> None:
    """The living or the dead: no body is left to raise."""
    if model.life == "alive":
        die(known, table, model, cause, rule)
    model.at, model.carried_by, model.life = 0, "", "gone"


def revive(known: Known, hero: Model) -> None:
    """Unhurt, and with his goods if they still lie where he fell."""
    hero.life, hero.wounds = "alive", hero.stats["w"]
    for pile in [pile for pile in known.piles if pile.owner == hero.id]:
        known.piles.remove(pile)
        hero.gold, hero.gear = pile.gold, pile.gear
    models.rearm(hero)


def _leave_body(known: Known, monster: Model) -> None:
    """AHQ-MON-16."""
    profile = known.catalogue.monsters[monster.kind]
    assert known.fight
    known.fight.gold += int(profile.pv * GOLD_PER_POINT) if profile.gold is None else profile.gold
    for item in profile.items:
        gear.add(known.fight.loot, item)
