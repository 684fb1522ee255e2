"""HeroQuest's words and first values for the workshop."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from undercroft.core.content.ability import ALWAYS, CHOSEN
from undercroft.core.files.document import Document
from undercroft.core.screen import workbench
from undercroft.core.screen.message import Text, say, sentences
from undercroft.core.screen.palette import Label
from undercroft.core.screen.workbench import Plan, side_of
from undercroft.core.screen.workbench import SectionWords as Words
from undercroft.games.heroquest import card_words, entries, floor_entries, shop_entries
from undercroft.games.heroquest.board import FACINGS, Board, RoomName
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.palette import effect_labels
from undercroft.games.heroquest.scenario import plans
from undercroft.games.heroquest.scenario.schema import FurtherBoard, Quest
from undercroft.games.heroquest.scene import names
from undercroft.games.heroquest.state.loadout import Loadout
from undercroft.games.heroquest.vocabulary import nature, terms, verbs
from undercroft.games.heroquest.vocabulary.ability import Ability
from undercroft.games.heroquest.vocabulary.floor_abilities import (
    OCCASIONS,
    FloorAbility,
    PieceAbility,
)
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
_OF_A_PLAN = ("plan", "corridors", "room_names", "walls")
_SIDES = {
    "self": "Only its user",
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
            "Cast once a quest. Put it in a spell group, which is drafted as one.",
            {**_AT_A_FOE, "effects": [{"do": "damage", "amount": 1}]},
            kept_in=("groups", "spells"),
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
            "For several quests to share.",
            {"plan": _ROOMS},
        ),
    }
    common = {
        entries.HeroKind: ("named", "defend", "body", "mind", "items", "groups"),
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
        OCCASIONS,
        _SIDES,
        _REACHES,
        {"action": "Its action", "free": "No action, once a turn"},
    )
    verbs = {
        **{tag: _VERBS[tag] for tag in ("damage", "heal", "attack", "modify", "grant", "status")},
        **dict(sorted(_VERBS.items(), key=lambda each: each[1][0])),
    }
    aims = dict.fromkeys(_AIMED, _AT_A_FOE)
    off_card = ("cards_2021", "uncounted", "copies", "tags", "stays_home", "named")
    worded = {
        entries.HeroKind: ("barred_items", "barred_tags"),
        entries.MonsterKind: (
            "large",
            "attacks",
            "traits",
            "becomes",
            "dormant_until",
            "unharmed_until",
        ),
        entries.Item: ("charges", "consumed", "casts", "cursed", "potion", "only_for", "not_for"),
        entries.Status: ("shape",),
        floor_entries.TerrainKind: floor_entries.TerrainKind.__struct_fields__,
        floor_entries.TrapKind: floor_entries.TrapKind.__struct_fields__,
        floor_entries.DoorKind: floor_entries.DoorKind.__struct_fields__,
        floor_entries.PieceKind: ("body", "defend"),
        Board: _OF_A_PLAN,
    }
    drawn = {"boards": _OF_A_PLAN}

    def label(self, catalogue: Any, kind: type, key: str, table: Document, usual: Label) -> Label:
        if key == "on":
            whom = {k: str(v).capitalize() for k, v in verbs.WHOM.items()}
            return replace(usual, choices=whom | {"other": "Its attacker, or whom it attacks"})
        if key == "target" and issubclass(kind, FloorAbility):
            return replace(usual, more=True, help="Only to reach others than the one who meets it.")
        if key == "target" and table.get("when", CHOSEN) not in (CHOSEN, ALWAYS):
            return replace(usual, more=True, help="Only to reach all who are near.")
        if key in ("harmed_by", "immune_to"):
            return replace(usual, choices={ANY_SPELL: "Any spell", **usual.choices})
        if key in ("only_for", "not_for"):
            said = "For several heroes, give them one tag, under More on their own pages."
            choices = _hero_tags(catalogue, table.get(key))
            return replace(usual, choices=choices, suggests=False, help=said)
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
        meanings = card_words.meanings(catalogue, [ability])
        return sentences(card_words.of_ability(catalogue, ability, holder), *meanings)

    def facts(self, catalogue: Catalogue, entry: Any) -> Iterator[Text]:
        if isinstance(entry, entries.MonsterKind):
            yield from (say("{Fact}.", fact=each) for each in nature.facts(entry, catalogue))
        if isinstance(entry, entries.Holder):
            yield from card_words.terms(catalogue, entry)
        if isinstance(entry, entries.Item):
            yield say("It is drunk at any time, and is then gone.") if entry.potion else ""
            yield from card_words.users(catalogue, entry)

    def numbers(self, catalogue: Catalogue, entry: Any) -> Iterator[tuple[str, str]]:
        if isinstance(entry, entries.HeroKind):
            can_use = Loadout(catalogue, entry, (), ()).can_use
            held = filter(can_use, (catalogue.items[each] for each in entry.items))
            yield "Attack", str(max(each.attack for each in (entries.UNARMED, *held)))

    def is_passive(self, kind: type, table: Document) -> bool:
        is_spent = any(table.get(key) for key in ("potion", "consumed", "charges"))
        return not is_spent and not issubclass(kind, floor_entries.Fixture)

    def plan(self, entry: Any) -> Plan | None:
        if not isinstance(entry, Board):
            return None
        sides = ((near, each.side) for each in entry.inner_walls for near, _ in each.pairs())
        return Plan(entry.rows, [("wall", *side_of(at, FACINGS[side])) for at, side in sides])

    def drawings(self, scenario: Quest) -> Sequence[Board]:
        tables: list[Quest | FurtherBoard] = [scenario, *scenario.boards]
        return [
            Board(
                name=(table.name or scenario.name)[:80],
                plan=board.plan,
                inner_walls=board.inner_walls,
                room_names=tuple(
                    RoomName(letter=each, name=name)
                    for each in board.rooms
                    if (name := board.room_name(each))
                ),
            )
            for table, board in zip(tables, plans.of(scenario.catalogue, scenario), strict=True)
            if table.plan or table.size or table.rooms or table.walls
        ]


def _hero_tags(catalogue: Catalogue, chosen: object) -> dict[str, str]:
    """One tag for each set of heroes."""
    heroes = {each.name: card_words.tags_of(each) for each in catalogue.heroes.values()}
    tags = dict.fromkeys(tag for own in heroes.values() for tag in own)
    named = {tag: ", ".join(name for name, own in heroes.items() if tag in own) for tag in tags}
    firsts = {names: tag for tag, names in reversed(named.items())}
    firsts |= {names: tag for tag, names in named.items() if tag == chosen}
    return {tag: names for tag, names in named.items() if firsts[names] == tag}


def _is_idle(kind: type, key: str, table: Document) -> bool:
    when = table.get("when", CHOSEN)
    if kind is Target:
        return key != "side" and table.get("side", "self") in ("self", "fallen")
    if kind in (entries.Spell, entries.Card):
        return key in ("when", "uses", "cost", "asks", "whose", "recharges")
    if issubclass(kind, FloorAbility):
        is_paid = kind is PieceAbility and when == CHOSEN
        return key in ("asks", "whose", "recharges") or (key == "cost" and not is_paid)
    if kind is Ability:
        idle = {"cost": when != CHOSEN, "asks": when in (CHOSEN, ALWAYS), "uses": when == ALWAYS}
        idle |= {"whose": idle["asks"], "recharges": not table.get("uses")}
        return bool(idle.get(key))
    return False
