"""Warcry's words and first values for the workshop."""

from typing import Any

from msgspec.structs import replace

from undercroft.core.content.ability import ALWAYS, CHOSEN
from undercroft.core.files.document import Document
from undercroft.core.screen import workbench
from undercroft.core.screen.message import listed
from undercroft.core.screen.palette import Label
from undercroft.core.screen.workbench import SectionWords as Words
from undercroft.games.warcry import entries
from undercroft.games.warcry.vocabulary import terms
from undercroft.games.warcry.vocabulary.ability import MARK_KEYS, Ability
from undercroft.games.warcry.vocabulary.targets import Target
from undercroft.games.warcry.warband import library, looks
from undercroft.games.warcry.warband.checker import ALLIANCES
from undercroft.games.warcry.warband.schema import ARTS, Member

_AT_A_FOE = {"target": {"side": "foe", "within": 3}}
_SWORD = {"name": "Sword", "range": 1, "attacks": 3, "strength": 4, "damage": [1, 4]}
_SIDES = {
    "self": "The user",
    "friend": "A friend",
    "foe": "An enemy",
    "fallen": "A friend who is down",
    "door": "A sealed door",
}


def _is_for(ability: Any, fighter: entries.FighterKind) -> bool:
    return getattr(ability, "faction", "") == fighter.faction and ability.suits(fighter.runemarks)


class Workbench(workbench.Workbench):
    sections = {
        "factions": Words(
            "Factions", "a faction", "It comes with a ready warband, which its first fighter leads."
        ),
        "fighters": Words(
            "Fighters",
            "a fighter",
            "Put it in its faction's ready warband, or pick it in the warband builder.",
            {"points": 100, "move": 4, "toughness": 4, "wounds": 12, "weapons": [_SWORD]},
            ARTS,
        ),
        "abilities": Words(
            "Abilities",
            "an ability",
            "With no faction, every warband has it.",
            {"cost": "double", **_AT_A_FOE, "effects": [{"do": "damage", "amount": "half-value"}]},
        ),
        "statuses": Words("Statuses", "a status", "What an ability can leave on a fighter."),
        "features": Words("Features", "a feature", "Terrain for a dungeon.", {"size": [1, 1]}),
        "victories": Words(
            "Victories",
            "a victory condition",
            first={"goal": "objectives", "markers": 3, "text": "Hold the most objectives."},
        ),
        "twists": Words(
            "Twists", "a twist", first={"wild_dice": 2, "text": "Each side gains two wild dice."}
        ),
    }
    common = {
        entries.Faction: ("alliance", "roster"),
        entries.FighterKind: ("points", "move", "toughness", "wounds", "faction", "runemarks"),
        entries.Weapon: ("name",),
        entries.PackAbility: ("faction", "cost", "when", "target", "runemarks"),
        entries.Status: ("until",),
        entries.FeatureKind: ("size", "height", "site", "cover"),
        entries.Victory: ("goal", "markers", "points"),
        entries.Twist: ("wild_dice", "sight", "fatigue"),
        Ability: ("cost", "when", "target"),
    }
    terms = (
        terms.STATS,
        terms.TRAITS,
        {CHOSEN: "When its player chooses", ALWAYS: "Always", **terms.MOMENTS},
        terms.DURATIONS,
        _SIDES,
        {"value": "The dice's value", "half-value": "Half the dice's value", "d6": "A D6"},
    )
    verbs = {
        "damage": ("Deal damage", {"amount": "half-value"}),
        "heal": ("Heal", {"amount": "value"}),
        "modify": ("Change a number", {"stat": "attacks", "by": 1}),
        "bonus": ("Give a bonus action", {"action": "move"}),
        "raise": ("Bring back a friend", {"amount": "value"}),
        "inspire": ("Let a friend go next", {}),
        "push": ("Push into a pit", {}),
        "breach": ("Breach a door", {}),
        "counter": ("Counter an attack", {}),
        "deflect": ("Deflect a critical hit", {"needs": 4}),
    }
    parts = {"damage": ("Hit", "Critical"), "size": ("Long side", "Short side")}
    first_ability = {"cost": "double"}
    aims = dict.fromkeys(("damage", "push"), _AT_A_FOE)
    on_card = ("cost", *MARK_KEYS)
    off_card = ("copies", "option", "base")

    def label(self, catalogue: Any, kind: type, key: str, table: Document, usual: Label) -> Label:
        if key == "alliance":
            return replace(usual, choices={each: each.capitalize() for each in ALLIANCES})
        if key in MARK_KEYS:
            marks = {mark for each in catalogue.fighters.values() for mark in each.runemarks}
            choices = {mark: str(terms.runemark(mark)) for mark in sorted(marks)}
            return replace(usual, choices=choices, suggests=True)
        is_alone = kind is Target and key != "side" and table.get("side", "self") == "self"
        return replace(usual, idle=usual.idle or is_alone)

    def note(self, catalogue: Any, entry: Any) -> str:
        if not isinstance(entry, entries.FighterKind):
            return ""
        own = (each for each in catalogue.abilities.values() if _is_for(each, entry))
        return (
            f"It is of the faction {catalogue.factions[entry.faction].name}. Abilities are entries "
            "of their own, and go by faction and runemarks. Beside those of every warband, it has "
            f"{listed(each.name for each in own) or 'none'}."
        )

    def art(self, catalogue: Any, entry: Any) -> str:
        if not isinstance(entry, entries.FighterKind):
            return ""
        member = library.recast(entry, Member, faction="")
        return looks.portraits([member], catalogue.factions[entry.faction].alliance)[0]
