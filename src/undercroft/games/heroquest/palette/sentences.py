"""A quest's entries in words. They may be half-made."""

from collections.abc import Iterable
from typing import Any

from undercroft.core.document import Document, Path, get
from undercroft.core.english import upper_first
from undercroft.games.heroquest.catalogue import PIECES
from undercroft.games.heroquest.palette import naming
from undercroft.games.heroquest.palette.labels import GOALS, TALLIES, WHEN
from undercroft.games.heroquest.scenario.script import SUBJECTS, VERBS

_QUOTED, _LONGEST = 60, 220  # characters
_STEPS = {
    "say": "read {}",
    "ask": "ask {}",
    "menu": "ask {}",
    "set": "set the flag {}",
    "count": "count {}",
    "give": "give {}",
    "take": "take {}",
    "damage": "cost {} Body",
    "dice": "attack with {} dice",
    "heal": "heal {} Body",
    "charm": "cast {}",
    "teleport": "teleport to {}",
    "leave": "leave the dungeon",
    "reveal": "reveal {}",
    "open": "open the door at {}",
    "lock": "lock the door at {}",
    "unlock": "unlock the door at {}",
    "shut": "keep the door shut",
    "block": "block {}",
    "remove": "remove what is at {}",
    "card": "draw a treasure card",
    "wander": "bring the wandering monster",
    "end_turn": "end the turn",
    "end": "{} the quest",
}
_SUBJECTS = {
    "flag": "the flag {} is",
    "roll": "a roll of a d{} is",
    "skulls": "the skulls on {} dice are",
    "carries": "the hero carries {}",
    "party_carries": "the party carries {}",
    "hero": "the hero is the {}",
    "alive": "{} is alive",
    "near": "{} is near",
}


def sentence(document: Document, kind: str, path: Path) -> str:
    entry = get(document, path)
    if isinstance(entry, list):
        return f"{'Blocked square' if 'blocks' in path else 'Exit'} at {_place(entry)}"
    if kind == "Board":
        return str(entry.get("name") or f"Board {int(path[1]) + 2}")
    letter = f"{entry['letter']}: " if entry.get("letter") else ""
    return _cut(letter + upper_first(_Words(document).entry(kind, entry)), _LONGEST)


def _cut(text: str, most: int) -> str:
    text = " ".join(text[: 2 * most].split())
    return text if len(text) <= most else f"{text[: most - 1].rstrip()}…"


def _place(squares: list[Any]) -> str:
    if squares and isinstance(squares[0], list):
        return _place(squares[0]) + (f" and {len(squares) - 1} more" if squares[2:] else "")
    return str(squares)


class _Words:
    def __init__(self, document: Document) -> None:
        self._document = document

    def _item(self, name: str) -> str:
        return naming.items(self._document).get(name, name)

    def entry(self, kind: str, it: Document) -> str:
        place = next((it[key] for key in ("at", "area", "squares") if it.get(key)), None)
        at = f" at {_place(place)}" if place else ""
        match kind:
            case "Trigger":
                when = WHEN.get(it["when"]) or str(it["when"])
                opening = (
                    f"{'whenever' if it.get('repeat') else 'when'} {when[0].lower()}{when[1:]}"
                )
                whose = f" ({it['name']})" if it.get("name") else ""
                only = f", if {self._all(it['if'])}" if it.get("if") else ""
                return f"{opening}{whose}{at}{only}: {self._steps(it['then'])}"
            case "Step":
                return self._step(it)
            case "Condition":
                return self._condition(it)
            case "Option":
                return f"“{it['label']}”: {self._steps(it.get('then', ()))}"
            case "Goal":
                return it.get("text") or self._goal(it) + at
            case "Note":
                return _cut(it["text"], _LONGEST) or f"an empty note{at}"
            case "Door":
                sorts = [word for word in ("open", "false", "hidden", "secret") if it.get(word)]
                sorts += ["locked"] * bool(it.get("key") or it.get("locked"))
                return f"{' '.join(sorts)} door at {_place(it['a'])}".strip()
            case "Treasure":
                goods = [f"{it['gold']} gold"] if it.get("gold") else []
                goods += map(self._item, it.get("items", ()))
                return f"{', '.join(goods) or 'nothing to find'}{at}"
            case "Passage":
                return f"passage between boards {it['a']['board']} and {it['b']['board']}"
        return self._name(kind, it) + at

    def _name(self, kind: str, it: Document) -> str:
        sort = it.get("kind", "")
        if kind == "Trap":
            return f"{sort.replace('-', ' ')} trap"
        if kind == "Piece":
            return PIECES[sort].name if sort in PIECES else str(sort)
        usual = it.get("id") or naming.kinds(self._document).get(sort, sort) or kind
        return str(it.get("name") or it.get("species") or usual)

    def _goal(self, it: Document) -> str:
        verbs = {"slay": "slay", "fetch": "bring back", "rescue": "free", "flag": "set the flag"}
        if it["kind"] in verbs and it.get("target"):
            return f"{verbs[it['kind']]} {self._item(it['target'])}"
        return GOALS.get(it["kind"], str(it["kind"]))

    def _all(self, conditions: Iterable[Document]) -> str:
        return " and ".join(map(self._condition, conditions))

    def _condition(self, it: Document) -> str:
        subject = next((key for key in SUBJECTS if key in it), None)
        if not subject:
            return "…"
        value = self._item(it[subject]) if "carries" in subject else it[subject]
        said = _SUBJECTS.get(subject, f"{subject} {{}}").format(value)
        if subject == "tally":
            name = TALLIES.get(value, value)
            said = f"{name[0].lower()}{name[1:]} is"
        tests = [f"{k} {it[k]}".removeprefix("is ") for k in ("is", "above", "below") if k in it]
        if said.endswith((" is", " are")):
            test = " and ".join(tests) or ("set" if subject == "flag" else "above 0")
            return f"{said} {'not ' * it.get('not', False)}{test}"
        said += f" (in number {' and '.join(tests)})" if tests else ""
        return f"it is not so that {said}" if it.get("not") else said

    def _steps(self, steps: Iterable[Document]) -> str:
        return "; ".join(map(self._step, steps)) or "do nothing"

    def _step(self, it: Document) -> str:
        said = ", ".join(self._deed(verb, it) for verb in VERBS if verb in it) or "…"
        said += f" ({it['who']})" if it.get("who") else ""
        said = f"if {self._all(it['if'])}, {said}" if it.get("if") else said
        return said + (f"; otherwise {self._steps(it['else'])}" if it.get("else") else "")

    def _deed(self, verb: str, it: Document) -> str:
        value = it[verb]
        if verb == "then":
            return self._steps(value)
        if verb == "gold":
            return f"{'give' if value > 0 else 'take'} {abs(value)} gold"
        if isinstance(value, dict):
            return f"add {self.entry(verb.capitalize(), value)}"
        if verb in ("say", "ask", "menu"):
            value = f"“{_cut(value, _QUOTED)}”"
        elif isinstance(value, list):
            value = _place(value)
        elif verb in ("give", "take"):
            value = self._item(value)
        said = _STEPS.get(verb, f"{verb} {{}}").format(value)
        said += "".join(f" {key} {it[key]}" for key in ("to", "by") if key in it)
        answers = (f"if {key}, {self._steps(it[key])}" for key in ("yes", "no") if key in it)
        return said + "".join(f" ({answer})" for answer in answers)
