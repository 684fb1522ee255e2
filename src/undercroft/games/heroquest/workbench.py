"""HeroQuest's words and first values for the workshop."""

from typing import Any

from msgspec.structs import replace

from undercroft.core.content.ability import ALWAYS, CHOSEN
from undercroft.core.files.document import Document
from undercroft.core.screen import workbench
from undercroft.core.screen.message import Text
from undercroft.core.screen.palette import Label
from undercroft.core.screen.workbench import SectionWords as Words
from undercroft.games.heroquest import entries, floor_entries, shop_entries
from undercroft.games.heroquest.board import Board
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.palette import effect_labels
from undercroft.games.heroquest.scene import names
from undercroft.games.heroquest.vocabulary import terms, verbs
from undercroft.games.heroquest.vocabulary.ability import Ability
from undercroft.games.heroquest.vocabulary.quest_figures import ANY_SPELL
from undercroft.games.heroquest.vocabulary.targets import Target

_AT_A_FOE = {"target": {"side": "foe"}}
_VERBS = {
    **effect_labels.VERBS,
    **effect_labels.OF_ABILITIES,
    "status": ("Give a status", {}),
    "cure": ("End a status", {}),
    "attack": ("Attack", {"dice": 2}),
    "summon": ("Summon monsters", {}),
    "open-door": ("Open a door", {}),
}
_AIMED = (
    "damage", "attack", "slay", "destroy", "end-turn", "status", "mind-damage", "steal", "hold",
    "push", "pull",
)  # fmt: skip
_ROOMS = "AAAA.BBBB\nAAAA.BBBB\nAAAA.BBBB\n.........\nCCCC.DDDD\nCCCC.DDDD\nCCCC.DDDD\n"
_SIDES = {
    "self": "Itself",
    "friend": "A friend",
    "foe": "A foe",
    "any": "Any figure",
    "fallen": "A dead hero",
}
_REACHES = {
    "sight": "In sight",
    "adjacent": "Beside it",
    "around": "Beside it, corners too",
    "room": "All in the room",
    "area": "All in the room or corridor",
    "line": "All in a straight line",
}


class Workbench(workbench.Workbench):
    sections = {
        "heroes": Words(
            "Heroes",
            "a hero",
            "He joins the party when the pack is on. His dice to attack come from his weapon.",
            {"body": 6, "mind": 3, "items": ["shortsword"]},
        ),
        "monsters": Words("Monsters", "a monster", "A quest that has this pack can place it."),
        "items": Words("Items", "an item", "A weapon, armour, a potion or an artifact."),
        "spells": Words(
            "Spells",
            "a spell",
            "Cast once a quest. Spells that are in no group join the draft together.",
            {**_AT_A_FOE, "effects": [{"do": "damage", "amount": 1}]},
        ),
        "groups": Words("Spell groups", "a spell group", "Spells that are drafted together."),
        "chaos_spells": Words(
            "Chaos spells",
            "a Chaos spell",
            "For monsters to cast.",
            {**_AT_A_FOE, "effects": [{"do": "damage", "amount": 1}]},
        ),
        "cards": Words(
            "Treasure cards", "a treasure card", "It joins the treasure deck.", {"gold": 25}
        ),
        "hirelings": Words(
            "Hirelings", "a hireling", "Hired at the armory.", {"price": 50, "body": 2}
        ),
        "statuses": Words("Statuses", "a status", "What an ability can leave on a figure."),
        "furniture": Words("Furniture", "a piece of furniture"),
        "terrain": Words(
            "Terrain", "a kind of terrain", "Floor that slows, slides or harms.", {"cost": 2}
        ),
        "traps": Words(
            "Traps",
            "a trap",
            first={
                "abilities": {
                    "harm": {"when": "sprung", "effects": [{"do": "damage", "amount": 1}]}
                }
            },
        ),
        "doors": Words("Doors", "a door", "One that needs strength or a roll.", {"strength": 1}),
        "shops": Words("Shops", "a shop", "A quest may have it in place of the armory."),
        "boards": Words(
            "Boards",
            "a board",
            "For several quests to share. One quest's own is easier drawn in the editor.",
            {"plan": _ROOMS},
        ),
    }
    common = {
        entries.HeroKind: ("defend", "body", "mind", "items", "groups"),
        entries.MonsterKind: ("move", "attack", "defend", "body", "mind", "traits", "large"),
        entries.Hireling: ("move", "attack", "defend", "body", "mind", "price"),
        entries.Item: ("attack", "defend", "price", "slot", "potion"),
        entries.Card: ("gold", "copies", "item"),
        entries.Status: ("until",),
        shop_entries.Shop: ("currency", "armory", "wares"),
        floor_entries.PieceKind: ("width", "depth", "blocks"),
        floor_entries.TerrainKind: ("affects", "cost", "blocks", "stops", "slides"),
        floor_entries.TrapKind: ("role", "find", "disarm", "jump"),
        floor_entries.DoorKind: ("strength", "cost", "opens_if"),
        Ability: ("when", "uses", "cost", "target"),
        Target: ("side", "within"),
    }
    terms = (
        terms.STATS,
        terms.TRAITS,
        {CHOSEN: "When its player chooses", ALWAYS: "Always", **terms.MOMENTS},
        {**terms.DURATIONS, "": "As usual, or for the whole quest"},
        _SIDES,
        _REACHES,
        {"action": "Its action", "free": "Nothing, once a turn"},
    )
    verbs = {
        **{tag: _VERBS[tag] for tag in ("damage", "heal", "attack", "modify", "grant", "status")},
        **dict(sorted(_VERBS.items(), key=lambda each: each[1][0])),
    }
    aims = dict.fromkeys(_AIMED, _AT_A_FOE)
    off_card = ("cards_2021", "uncounted", "copies", "tags", "corridors", "room_names")

    def label(self, catalogue: Any, kind: type, key: str, table: Document, usual: Label) -> Label:
        if key == "on":
            whom = {k: str(v).capitalize() for k, v in verbs.WHOM.items()}
            return replace(usual, choices=whom | {"other": "Its attacker, or whom it attacks"})
        if key == "target" and table.get("when", CHOSEN) not in (CHOSEN, ALWAYS):
            return replace(usual, more=True, help="Only to reach all who are near.")
        if key == "harmed_by":
            return replace(usual, choices={ANY_SPELL: "Any spell", **usual.choices})
        if key in ("only_for", "not_for"):
            heroes = list(catalogue.heroes.values())
            tags = {t: [h.name for h in heroes if t in h.tags] for h in heroes for t in h.tags}
            return replace(
                usual, choices={t: ", ".join(n) for t, n in tags.items()}, suggests=False
            )
        if key == "tagged":
            return replace(usual, choices={t: t for i in catalogue.items.values() for t in i.tags})
        if kind is entries.Item and key in ("goal", "key", "origin", "used"):
            return replace(usual, fixed=True)
        if key == "barred_tags":
            worn = {t: t for each in catalogue.items.values() for t in (*each.tags, each.slot) if t}
            return replace(usual, choices={**worn, "ranged": "ranged"})
        if kind is Board and key == "plan":
            return replace(usual, prose=True)
        return replace(usual, idle=usual.idle or _is_idle(kind, key, table))

    def art(self, catalogue: Catalogue, entry: Any) -> str:
        match entry:
            case entries.Item():
                return names.item_art(entry)
            case entries.Spell():
                return names.spell_art(catalogue, entry)
            case entries.Card(item=item, gold=gold):
                return names.item_art(catalogue.items[item]) if item else "item-gold" * bool(gold)
        return ""

    def words(self, catalogue: Catalogue, holder: Any, ability: Any) -> Text:
        if isinstance(holder, entries.Status):
            text: Text = ability.own_text or ability.describe(catalogue, verbs.BEARER)
            return text
        return catalogue.text(ability)


def _is_idle(kind: type, key: str, table: Document) -> bool:
    when = table.get("when", CHOSEN)
    if kind is Target:
        return key != "side" and table.get("side", "self") in ("self", "fallen")
    if kind in (entries.Spell, entries.Card):
        return key in ("when", "uses", "cost", "asks", "whose", "recharges")
    if kind is Ability:
        idle = {"cost": when != CHOSEN, "asks": when in (CHOSEN, ALWAYS), "uses": when == ALWAYS}
        idle |= {"whose": idle["asks"], "recharges": not table.get("uses")}
        return bool(idle.get(key))
    return False
