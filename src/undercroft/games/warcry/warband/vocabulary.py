"""Which words of an ability make sense together."""

from collections.abc import Iterator

from msgspec.structs import asdict

from undercroft.core.files.problems import Problem
from undercroft.core.files.reading import entry, inside
from undercroft.games.warcry.warband.schema import Ability, Effect

MAX_EFFECTS, MAX_CHANGE = 6, 12

# For each verb, the keys that it needs, and those that it may also have.
_KEYS = {
    "damage": (("amount",), ("dice", "hits_on", "critical")),
    "heal": (("amount",), ()),
    "bonus": (("action",), ("amount", "if_engaged")),
    "modify": (("stat", "amount"), ("weapons", "lasts")),
    "forbid": (("action",), ("lasts",)),
    "grant": (("trait",), ("lasts",)),
    "raise": (("amount",), ()),
    "inspire": ((), ()),
    "breach": ((), ()),
    "push": ((), ()),
}
_ONLY_FOR = {"raise": "fallen", "breach": "door", "push": "enemy", "inspire": "friend"}
_IN_REACTIONS = ("damage", "heal", "modify", "forbid", "grant")
_UNSET = asdict(Effect(verb="heal"))


def check(where: str, ability: Ability) -> Iterator[Problem]:
    if fault := _ability_fault(ability):
        yield Problem("error", where, fault)
        return
    for n, effect in enumerate(ability.effects):
        if fault := _key_fault(effect) or _aim_fault(ability, effect) or _sense_fault(effect):
            yield Problem("error", entry(inside(where, "effects"), n), fault)


def _ability_fault(ability: Ability) -> str:
    if not 1 <= len(ability.effects) <= MAX_EFFECTS:
        return f"an ability has 1 to {MAX_EFFECTS} effects"
    if {"engaged", "unengaged"} <= set(ability.needs):
        return "it needs both engaged and unengaged, so it can never be used"
    if set(ability.runemarks) & set(ability.none_of):
        return "a runemark is both needed and in none_of, so nobody can use it"
    if ability.cost == "reaction" and ability.target not in ("self", "enemy"):
        return "a reaction's target is self, or enemy for the attacker"
    if ability.cost != "reaction" and ability.against != "melee":
        return "only a reaction takes against"
    for verb in ("raise", "breach"):
        if ability.target == _ONLY_FOR[verb] and ability.effects[0].verb != verb:
            return f"with the target {ability.target}, the first effect must be {verb}"
    changed = [(e.stat, e.weapons, e.on_user) for e in ability.effects if e.stat]
    return "it modifies one stat twice" if len(set(changed)) < len(changed) else ""


def _key_fault(effect: Effect) -> str:
    needed, allowed = _KEYS[effect.verb]
    given = [key for key, value in asdict(effect).items() if value != _UNSET[key]]
    for key in needed:
        if key not in given:
            return f"{effect.verb} needs its {key}{', other than 0' * (key == 'amount')}"
    for key in given:
        if key not in ("verb", "on_user", *needed, *allowed):
            return f"{key} means nothing to {effect.verb}"
    return ""


def _aim_fault(ability: Ability, effect: Effect) -> str:
    verb, target = effect.verb, "self" if effect.on_user else ability.target
    if ability.cost == "reaction" and verb not in _IN_REACTIONS:
        return f"a reaction cannot {verb}; its verbs are: {', '.join(_IN_REACTIONS)}"
    if _ONLY_FOR.get(verb, target) != target:
        return f'{verb} needs target = "{_ONLY_FOR[verb]}", and no on_user'
    if verb == "bonus" and target in ("enemy", "enemies", "fallen"):
        return f"a bonus action cannot go to the target {target}; add on_user = true"
    return ""


def _sense_fault(effect: Effect) -> str:
    numbers = [n for n in (effect.amount, effect.dice, effect.critical) if isinstance(n, int)]
    if effect.verb != "modify" and min(numbers, default=0) < 0:
        return f"{effect.verb} takes no negative number"
    match effect.verb:
        case "modify" if max(map(abs, numbers)) > MAX_CHANGE:
            return f"a stat changes by at most {MAX_CHANGE}"
        case "modify" if effect.weapons != "all" and effect.stat in ("move", "toughness"):
            return f"weapons have no {effect.stat}"
        case "damage" if not effect.dice and (effect.critical or effect.hits_on != 4):
            return "hits_on and critical need dice"
        case "bonus" if effect.action in ("ability", "reaction"):
            return "a bonus action is a move, attack or disengage"
        case "bonus" if effect.amount and effect.action != "move":
            return "only a bonus move takes an amount"
        case "forbid" if effect.lasts == "action":
            return "forbid lasts the activation or the round"
    return ""
