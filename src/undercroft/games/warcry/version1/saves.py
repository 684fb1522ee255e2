"""A battle of version 1 as one of today's.

Its state held the warbands' cards, and its events their names. The catalogue has those cards, from
the warbands' texts in the set-up, so each name can be looked up.
"""

from collections.abc import Iterable
from typing import Any

from undercroft.core.content.statuses import Lasts
from undercroft.core.ruleset import Version1
from undercroft.games.warcry.catalogue import Catalogue
from undercroft.games.warcry.version1.warbands import BANS, UNTILS
from undercroft.games.warcry.vocabulary.ability import Ability
from undercroft.games.warcry.vocabulary.lasting import GiveStatus


def _state(old: Any, content: Catalogue) -> Any:
    old.pop("options", None)
    for side in old["sides"].values():
        del side["name"], side["abilities"]
    for each in old["fighters"]:
        del each["name"], each["profile"], each["runemarks"]
        each["catalogue"] = content.key
        each["lastings"] = [_lasting(it, each["id"], content) for it in each.pop("conditions", ())]
    for task in old.get("tasks", ()):
        task["kind"] = task["kind"].replace("pillar", "pair")
    return old | {"catalogue": content.key}


def _event(old: Any, content: Catalogue) -> Any:
    for key in ("who", "target"):
        if old.get(key):
            old[key] = old[key][0]
    match old["type"]:
        case "Attacked":
            weapon = old["weapon"], not old.pop("missile", False)
            weapons = content.fielded[old["who"]].weapons
            old["weapon"] = [(each.name, each.is_melee) for each in weapons].index(weapon)
        case "AbilityUsed" | "Reacted":
            name, is_reaction = old.pop("name"), old["type"] == "Reacted"
            its = content.abilities_of[old["who"]].values()
            old["ability"] = _named(
                name, (a for a in its if (a.cost == "reaction") == is_reaction)
            ).id
            old.pop("text", None)
        case "ConditionGained":
            lasting = _lasting(old["condition"], old["who"], content)
            return {"type": "LastingGained", "who": old["who"], "lasting": lasting}
    return old


def _named(name: str, abilities: Iterable[Ability]) -> Ability:
    return [each for each in abilities if each.name == name][0]  # noqa: RUF015


def _lasting(old: Any, holder: str, content: Catalogue) -> dict[str, Any]:
    seat = content.fielded[holder].seat

    def is_likely(ability: Ability, user: str) -> bool:
        """Both sides may have an ability of that name."""
        is_aimed = any(isinstance(e, Lasts) and e.on == "target" for e in ability.effects)
        return (content.fielded[user].seat == seat) != (is_aimed and ability.target.side == "foe")

    everyone = [(each, user) for user, its in content.abilities_of.items() for each in its.values()]
    likeliest = sorted(everyone, key=lambda pair: not is_likely(*pair))
    ability = _named(old["source"], (each for each, _ in likeliest))
    new = {"source": ability.id, "until": UNTILS[old["lasts"]] or "activation-end"}
    if status := ability.verb(GiveStatus):
        return new | {"status": status.id}
    if stat := old.get("stat"):
        return new | {"stat": f"{old.get('weapons', '')}-{stat}".lstrip("-"), "by": old["amount"]}
    return new | {"trait": old.get("trait") or BANS[old["forbids"]]}


VERSION1 = Version1(state=_state, event=_event)
