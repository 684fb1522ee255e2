"""The words on the editor's forms for triggers, abilities, conditions and effects."""

from collections.abc import Mapping, Sequence
from typing import get_args

from undercroft.core.files.document import Document
from undercroft.core.screen.message import Text
from undercroft.core.screen.palette import Label
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.palette import naming
from undercroft.games.heroquest.vocabulary import quest_trigger
from undercroft.games.heroquest.vocabulary.conditions import TALLIES, Condition
from undercroft.games.heroquest.vocabulary.quest_trigger import When
from undercroft.games.heroquest.vocabulary.terms import TRAITS

_BOUNDS = ("is", "above", "below", "not")
_NUMBERS = ("flag", "tally", "roll", "skulls")
# Each subject of a condition, with the keys that go with it.
SUBJECTS: Mapping[str, Sequence[str]] = {
    key: _BOUNDS if key in _NUMBERS else ("not",)
    for key in Condition.__struct_encode_fields__
    if key not in _BOUNDS
}
# By tag, in the order of the editor's list: what it is called, and what a new one holds.
VERBS: dict[str, tuple[str, Document]] = {
    "say": ("Read aloud", {}),
    "ask": ("Ask yes or no", {}),
    "choose": ("Ask, with several answers", {}),
    "if": ("Only if…", {}),
    "set": ("Set a flag", {}),
    "count": ("Add to a counter", {}),
    "gold": ("Give or take gold", {"amount": 25}),
    "give": ("Give an item", {}),
    "take": ("Take an item", {}),
    "take-gear": ("Take all gear away", {"on": "party"}),
    "return-gear": ("Give the gear back", {"on": "party"}),
    "damage": ("Cost Body Points", {"amount": 1}),
    "attack": ("Attack with combat dice", {"dice": 2}),
    "heal": ("Heal Body Points", {"amount": 2}),
    "status": ("Charm or curse", {}),
    "cure": ("Lift a charm or curse", {}),
    "modify": ("Change a number", {"by": 1}),
    "grant": ("Grant a trait", {}),
    "teleport": ("Teleport", {}),
    "leave": ("Leave the dungeon", {}),
    "reveal": ("Reveal squares or secret doors", {}),
    "open": ("Open a door", {}),
    "lock": ("Lock a door", {}),
    "unlock": ("Unlock a door", {}),
    "shut": ("Keep the tried door shut", {}),
    "monster": ("Add a monster", {}),
    "profile": ("Give a monster a name or numbers", {}),
    "ally": ("Add an ally", {"name": "A Friend"}),
    "piece": ("Add furniture", {}),
    "trap": ("Add a trap", {}),
    "lay": ("Lay terrain", {}),
    "lift": ("Take terrain away", {}),
    "shift": ("Turn or move terrain", {}),
    "halt": ("End the move", {}),
    "block": ("Block squares", {}),
    "remove": ("Remove what is on squares", {}),
    "card": ("Draw a treasure card", {}),
    "wander": ("Bring the wandering monster", {}),
    "end-turn": ("End the turn", {}),
    "win": ("Win the quest", {}),
    "lose": ("Lose the quest", {}),
    "slay": ("Destroy a monster", {}),
    "destroy": ("Destroy an item", {"tagged": "metal"}),
    "mind-damage": ("Cost Mind Points", {}),
    "mind-heal": ("Restore Mind Points", {}),
    "recharge": ("Recharge skills", {}),
    "lift-curse": ("Destroy cursed items", {}),
    "push": ("Push away", {}),
    "pull": ("Pull nearer", {}),
    "change-sides": ("Change sides", {}),
    "recall": ("Take back to the start", {}),
}
# These have a meaning only in an item's or a monster's ability.
OF_ABILITIES: dict[str, tuple[str, Document]] = {
    "revive": ("Bring a dead hero back", {}),
    "escape": ("Escape", {}),
    "reroll": ("Roll a miss again", {}),
    "prevent": ("Prevent the wound", {}),
    "take-wound": ("Take the wound instead", {}),
    "steal": ("Steal", {"gold": 25}),
    "hold": ("Hold fast", {}),
    "breed": ("Breed", {}),
    "pierce": ("Allow no defence", {}),
}


def _words(texts: Mapping[str, Text]) -> dict[str, str]:
    return {key: naming.capital(text) for key, text in texts.items()}


def _steps(text: str, more: bool = False) -> Label:
    return Label(text, add="Add a step", more=more)


_FIXED = Label("", fixed=True)
_IF = Label("Only if", add="Add a condition")
_QUESTION = Label("The question", prose=True)
_UNTIL = {
    "attacks": "Its next attack",
    "defends": "Its next defence",
    "moves": "Its next move",
    "wounded": "It is wounded",
    "turn-end": "Its turn ends",
    "used": "It is used",
    "broken": "It breaks free",
}
_LABELS: dict[str, dict[str, Label]] = {
    "Trigger": {
        **dict.fromkeys(quest_trigger.OF_CARDS, _FIXED),
        "when": Label(
            "When", choices=_words({w: quest_trigger.occasion(w) for w in get_args(When)})
        ),
        "if": _IF,
        "effects": _steps("Then"),
        "repeat": Label("Every time, not only once"),
        "answers": _FIXED,
    },
    "Ability": {
        **dict.fromkeys(("id", "plural", "rule", "art", "colour", "like", "replaces"), _FIXED),
        "text": Label("Description", usual="As its steps say", prose=True, more=True),
        "effects": _steps("Then"),
        "target": Label("Aimed at", add="Aim it at others"),
        "uses": Label("Uses in a quest", "0 for any number."),
        "asks": Label("Its player may keep it for later", more=True),
        "hint": Label("Its worth to a bot, added", more=True),
    },
    "Option": {"label": Label("Answer"), "then": _steps("Then")},
    "Condition": {
        "tally": Label("A number: round, gold, Body…", choices=_words(TALLIES)),
        "roll": Label("A die, of so many sides", first=6),
        "skulls": Label("Skulls, on so many combat dice", first=1),
        "carries": Label("The hero carries"),
        "party_carries": Label("The party carries"),
        "hero": Label("The hero is"),
        "has": Label("The hero has a trait", choices=_words(TRAITS)),
        "under": Label("The hero is under a charm"),
        "sees_foe": Label("A foe is in sight"),
        "target_has": Label("The target has a trait", choices=_words(TRAITS)),
        "target_is": Label("The target is"),
        "target_under": Label("The target is under a charm"),
        "target_beside": Label("The target is adjacent"),
        "test": Label("The hero passes a roll against"),
        "beats": Label("Points less two red dice"),
        "target_test": Label("The target passes a roll against"),
        "is": Label("Is exactly"),
        "above": Label("Is above"),
        "below": Label("Is below"),
        "not": Label("The opposite"),
    },
    "If": {"if": _IF, "then": _steps("Then"), "else": _steps("Otherwise")},
    "Ask": {"text": _QUESTION, "yes": _steps("If yes"), "no": _steps("If no")},
    "Choose": {"text": _QUESTION, "options": Label("Answers", add="Add an answer")},
    "SetFlag": {
        "to": Label("To", usual="1; or a number, or round"),
        "roll": Label("Or to a secret die, of so many sides", more=True),
    },
    "Pay": {"amount": Label("Gold", "Below 0, it is taken.")},
    "Damage": {
        "amount": Label("Body Points"),
        "dice": Label("Or combat dice"),
        "save": Label("Red dice that each cancel a point on a 5 or 6", more=True),
    },
    "Heal": {"amount": Label("Body Points"), "dice": Label("And red dice")},
    "Destroy": {"rusts": Label("It rusts away", more=True)},
    "GiveStatus": {"id": Label("Which"), "resist": Label("He may resist at once", more=True)},
    "Cure": {"id": Label("Which")},
    "Grant": {"trait": Label("Trait", choices=_words(TRAITS))},
    "SetProfile": {
        "name": Label("Name", usual="As it is"),
        "at": Label("The one that began at", usual="The target"),
    },
    "Teleport": {"to": Label("Square")},
}


def label(
    catalogue: Catalogue, document: Document, kind: str, key: str, table: Document
) -> Label | None:
    def names() -> dict[str, str]:
        return naming.figures(document, "monsters", "captives", "monster", "ally", "profile")

    when = table.get("when", "")
    match kind, key:
        case "Trigger", "at":
            usual = "" if when in quest_trigger.NEED_SQUARES else "Anywhere"
            return Label("Where", usual=usual, idle=when in quest_trigger.TAKE_NO_SQUARES)
        case "Trigger", "figure":
            idle = when not in quest_trigger.TAKE[key]
            text, usual = ("Whose", "Any") if when == "death" else ("Waits for", "The heroes")
            return Label(text, choices=names(), usual=usual, idle=idle, more=when != "death")
        case "Trigger", "spell":
            return Label("Which spell", usual="Any", idle=when not in quest_trigger.TAKE[key])
        case "Trigger", "instead":
            idle = when not in quest_trigger.TAKE[key]
            return Label("In place of the search, which finds nothing", idle=idle, more=True)
        case "Trigger", "last":
            idle = when not in quest_trigger.TAKE[key]
            return Label("Only for the last of the heroes", idle=idle, more=True)
        case _, "flag":
            return Label("A flag", choices=naming.flags(document), suggests=True, usual="Its name")
        case _, "until":
            return Label("Until", choices=_UNTIL, usual="As usual", more=kind == "GiveStatus")
        case _, "on":
            heroes = {hero.name: hero.name for hero in catalogue.heroes.values()}
            groups = {"party": "The whole party", "room": "The heroes with him"}
            whom = {"target": "The hero, or the target", "self": "The user"} | groups
            return Label("Who", choices=whom | heroes | names())
        case "Condition", "alive" | "near":
            text = "A figure is alive" if key == "alive" else "A figure is near"
            return Label(text, choices=names(), usual="Its name")
    usually = Label("Only if", add="Add a condition", more=True) if key == "if" else None
    return _LABELS.get(kind, {}).get(key) or usually
