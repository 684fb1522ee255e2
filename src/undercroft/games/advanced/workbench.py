"""Advanced HeroQuest's words and first values for the workshop."""

from collections import Counter
from collections.abc import Iterator, Sequence
from string import ascii_letters
from typing import Any

from msgspec.structs import replace

from undercroft.core.content.ability import ALWAYS, CHOSEN
from undercroft.core.files.document import Document
from undercroft.core.screen import workbench
from undercroft.core.screen.message import Text, listed
from undercroft.core.screen.palette import Label
from undercroft.core.screen.workbench import Plan, side_of
from undercroft.core.screen.workbench import SectionWords as Words
from undercroft.games.advanced import entries, portraits, trials
from undercroft.games.advanced.catalogue import FACES, SEATS, Catalogue
from undercroft.games.advanced.dungeon import design
from undercroft.games.advanced.lists import TREASURES
from undercroft.games.advanced.scenario.schema import Scenario, catalogue_of, own_designs
from undercroft.games.advanced.scene import glossary, names
from undercroft.games.advanced.tables import GIVES, PURPOSES, DiceTable
from undercroft.games.advanced.vocabulary import ability, terms

_AT_A_MODEL = {"target": "model"}
_PASSING = ("asleep", "thrall", "suffocating", "mending", "unloaded")  # only a status gives these
_OF_ITEMS = ("wizardly", "reloads", "never-misses", "antidote", "flammable")
_OF_MONSTERS = ("sentry", "thief", "helpless")
_SCORES = ("ws", "bs", "s", "t", "sp", "br", "int", "w", "dice")


class Workbench(workbench.Workbench):
    sections = {
        "heroes": Words(
            "Heroes", "a Hero", "One who is ready to play, and is picked at set-up.", arts=FACES
        ),
        "monsters": Words(
            "Monsters", "a monster", "Put it in a dice table, or in a designed room."
        ),
        "items": Words("Items", "an item", "A weapon, armour or a treasure.", {"kind": "weapon"}),
        "spells": Words(
            "Spells",
            "a spell",
            "With a price, it is taught in town.",
            {**_AT_A_MODEL, "effects": [{"do": "damage", "dice": 4}], "price": 100},
        ),
        "races": Words("Races", "a race", "How a new Hero's numbers are rolled.", arts=FACES),
        "callings": Words("Callings", "a calling", "What a Hero may use, and starts with."),
        "schools": Words("Schools of magic", "a school of magic"),
        "families": Words("Families", "a family of monsters"),
        "followers": Words("Followers", "a follower", "A henchman, or a guest.", {"hire": 50}),
        "statuses": Words("Statuses", "a status", "What an ability can leave on a model."),
        "traps": Words(
            "Traps",
            "a trap",
            "It is met when a dice table gives it.",
            {"disarm": 7, "abilities": {"harm": {"effects": [{"do": "damage", "dice": 3}]}}},
        ),
        "hazards": Words(
            "Hazards",
            "a hazard",
            "It is met when a dice table gives it.",
            {"works": "wanderers"},
        ),
        "designs": Words(
            "Designed rooms",
            "a designed room",
            "For several scenarios to share.",
            {
                "sections": [{"at": [0, 0]}],
                "doors": [{"kind": "entrance", "at": [2, 4], "wall": "south"}],
            },
        ),
        "tables": Words(
            "Dice tables",
            "a dice table",
            "To change what the dungeon holds, join it to one of ours, or replace that.",
            {"goods": {"1-12": "10 gold"}},
        ),
    }
    common = {
        entries.Hero: ("race", "calling", "stats", "gear"),
        entries.Profile: _SCORES,
        entries.Monster: (*_SCORES, "pv", "family", "traits"),
        entries.Follower: (*_SCORES, "hire", "upkeep"),
        entries.Item: ("kind", "price", "sold", "changes"),
        entries.Calling: ("bars", "spells", "kit"),
        entries.Status: ("until", "changes", "traits"),
        design.Design: ("comes", "always", "text", *design.PARTS),
        design.Section: ("kind", "at", "across", "down"),
        entries.Trap: ("works", "spot", "disarm"),
        DiceTable: ("joins", "serves", "dice", *GIVES),
        ability.Spell: ("school", "target", "range", "price", "components"),
        ability.Ability: ("when", "target", "range", "uses"),
    }
    terms = (
        terms.NAMES,
        terms.TRAITS,
        {CHOSEN: "When its player chooses", ALWAYS: "Always", **ability.MOMENTS},
        {"self": "On the user", **ability.TARGETS},
        {
            "room": "As a room among rolled ones",
            "quest-room": "As its level's quest room",
            "level": "As a whole level",
        },
    )
    verbs = {
        "damage": ("Roll damage", {"dice": 4}),
        "wound": ("Cost Wounds", {}),
        "heal": ("Heal", {"wounds": 1}),
        "modify": ("Change a number", {"stat": "ws", "by": 1}),
        "halve": ("Halve a number", {"stat": "move"}),
        "double": ("Double a number", {"stat": "move"}),
        "poison": ("Poison, to the death", {}),
        "sleep": ("Send to sleep", {}),
        "fate": ("Change Fate", {}),
        "summon": ("Bring wanderers", {}),
        "ward": ("Ward off a spell", {"needs": 9}),
        "drive": ("Drive a model on", {}),
        "spy": ("See what lies ahead", {}),
        "door": ("Make a door", {}),
        "say": ("Read aloud", {}),
    }
    parts = {"rolls": ("Sides of the die", "Plus")}
    aims = dict.fromkeys(("damage", "wound", "poison", "sleep", "halve"), _AT_A_MODEL)
    off_card = ("seat", "serves", "tone", "sold", "names", "kit", "bane", "after")
    worded = {design.Design: ("sections", "doors", "features", "monsters", "traps")}
    drawn = {"designs": ("comes", *design.PARTS)}

    def label(self, catalogue: Any, kind: type, key: str, table: Document, usual: Label) -> Label:
        if kind is DiceTable and key in GIVES:
            return _rows_label(key, table, usual)
        if issubclass(kind, ability.Ability) and key in ("target", "range", "alone"):
            is_aimed = key == "target" or table.get("target", "self") != "self"
            return replace(usual, idle=table.get("when", CHOSEN) != CHOSEN or not is_aimed)
        if key == "traits" and kind is not entries.Status:
            others = {*_PASSING, *(_OF_MONSTERS if kind is entries.Item else _OF_ITEMS)}
            others -= set(table.get(key, ()))
            return replace(
                usual, choices={k: v for k, v in usual.choices.items() if k not in others}
            )
        return usual

    def words(self, catalogue: Catalogue, holder: Any, ability: Any) -> Text:
        return glossary.holder_words(catalogue, holder, ability)

    def is_passive(self, kind: type, table: Document) -> bool:
        is_spent = table.get("charges") or table.get("kind") in (
            "potion",
            "supply",
            "wand",
            "scroll",
        )
        return issubclass(kind, entries.Holder) and not is_spent

    def facts(self, catalogue: Catalogue, entry: Any) -> Iterator[Text]:
        if isinstance(entry, design.Design):
            kinds = Counter(each.kind for each in entry.monsters).items()
            if foes := listed(catalogue.monsters[id_].noun("counted", n) for id_, n in kinds):
                yield f"It holds {foes}."

    def note(self, catalogue: Catalogue, entry: Any) -> str:
        if not isinstance(entry, entries.Monster):
            return ""
        worth = trials.points(entry)
        if entry.pv / 2 <= worth <= max(entry.pv, 1) * 2:
            return ""
        return f"Its numbers alone would give it a points value of about {max(round(worth), 1)}."

    def plan(self, entry: Any) -> Plan | None:
        return _plan(entry) if isinstance(entry, design.Design) and entry.sections else None

    def drawings(self, scenario: Scenario) -> Sequence[design.Design]:
        return [each for each in own_designs(catalogue_of(scenario)) if each.sections]

    def art(self, catalogue: Catalogue, entry: Any) -> str:
        match entry:
            case entries.Hero():
                return portraits.hero(catalogue, SEATS[entry.seat - 1], entry.race, entry.calling)
            case entries.Item():
                return names.item_art(entry)
        return "item-scroll" if isinstance(entry, ability.Spell) else ""


def _plan(drawn: design.Design) -> Plan:
    signs = {
        at: "." if each.kind == "passage" else ascii_letters[n % len(ascii_letters)]
        for n, each in enumerate(drawn.sections)
        for at in each.squares
    }
    xs, ys = (range(min(axis), max(axis) + 1) for axis in zip(*signs, strict=True))

    def moved(at: tuple[int, int]) -> tuple[int, int]:
        return at[0] - xs[0], at[1] - ys[0]

    doors = ((at, design.OFFSETS[each.wall]) for each in drawn.doors for at in each.near)
    return Plan(
        ["".join(signs.get((x, y), "#") for x in xs) for y in ys],
        [("door", *side_of(moved(at), step)) for at, step in doors],
        [
            *(("feature", moved(at)) for each in drawn.features for at in each.squares),
            *(("trap", moved(each.at)) for each in drawn.traps),
            *(("monster", moved(each.at)) for each in drawn.monsters),
        ],
    )


def _rows_label(key: str, table: Document, usual: Label) -> Label:
    """Its choices are those of a row."""
    known = PURPOSES.get(table.get("serves", ""), "")
    words = [*table.get("results", ()), "nothing"] if isinstance(known, str) else known
    own = {"words": words, "goods": TREASURES}.get(key, ())
    choices = {word: word.replace("-", " ").capitalize() for word in own}
    if key == "words":
        choices |= {
            word: said
            for word, r in table.get("results", {}).items()
            if (said := r.get("called") or r.get("name"))
        }
    has_rows = any(table.get(each) for each in GIVES)
    return replace(usual, choices={**choices, **usual.choices}, idle=has_rows, add="Rolls, as 1-4")
