"""A quest's entries in words. They may be half-made."""

from typing import Any

from msgspec import convert

from undercroft.core.files.document import Document, Path, get
from undercroft.core.screen.english import definite, upper_first
from undercroft.games.heroquest.catalogue import PIECES
from undercroft.games.heroquest.palette import naming
from undercroft.games.heroquest.palette.labels import GOALS
from undercroft.games.heroquest.scenario.schema import Condition, Option, Step, Trigger
from undercroft.games.heroquest.scene.scripts import Wording, run_on

_LONGEST = 140  # characters of a line
_GOAL_VERBS = {"slay": "slay", "fetch": "bring back", "rescue": "free", "flag": "set the flag"}


def sentence(document: Document, kind: str, path: Path) -> str:
    entry = get(document, path)
    if isinstance(entry, list):
        return f"{'Blocked square' if 'blocks' in path else 'Exit'} at {_place(entry)}"
    if kind == "Board":
        return _cut(entry.get("name") or f"Board {int(path[1]) + 2}")
    mark = entry.get("letter") or (int(path[-1]) + 1 if kind == "Trigger" else "")
    items = naming.items(document)
    lines = _script(items, kind, entry) or [_entry(document, items, kind, entry)]
    first, *rest = map(upper_first, lines)
    return "\n".join(map(_cut, filter(None, [f"{mark}: {first}" if mark else first, *rest])))


def _cut(text: str) -> str:
    text = " ".join(text[: 2 * _LONGEST].split())
    return text if len(text) <= _LONGEST else f"{text[: _LONGEST - 1].rstrip()}…"


def _place(squares: list[Any]) -> str:
    if squares and isinstance(squares[0], list):
        return _place(squares[0]) + (f" and {len(squares) - 1} more" if squares[2:] else "")
    return str(squares)


def _script(items: dict[str, str], kind: str, it: Document) -> list[str]:
    """A trigger, or a part of one: what it is, and then what follows."""
    words = Wording(items, on_map=False)
    match kind:
        case "Trigger":
            trigger = convert(it, Trigger)
            return [words.opening(trigger), run_on(words.steps(trigger.then))]
        case "Option":
            option = convert(it, Option)
            return [f"“{option.label}”", run_on(words.steps(option.then))]
        case "Step":
            step = convert(it, Step)
            clauses = list(words.steps([step]))
            head = 2 if step.if_ else 1
            return [run_on(clauses[:head]), run_on(clauses[head:])]
        case "Condition":
            return [words.tests([convert(it, Condition)])]
    return []


def _entry(document: Document, items: dict[str, str], kind: str, it: Document) -> str:
    place = next((it[key] for key in ("at", "area", "squares") if it.get(key)), None)
    at, sort = f" at {_place(place)}" if place else "", it.get("kind", "")
    match kind:
        case "Goal" if it.get("text"):
            return str(it["text"])
        case "Goal" if sort in _GOAL_VERBS and (target := it.get("target")):
            return f"{_GOAL_VERBS[sort]} {definite(items[target]) if target in items else target}"
        case "Goal":
            return GOALS[sort] + at
        case "Note":
            return _cut(it["text"]) or f"an empty note{at}"
        case "Door":
            sorts = [word for word in ("open", "false", "hidden", "secret") if it.get(word)]
            sorts += ["locked"] * bool(it.get("key") or it.get("locked"))
            return f"{' '.join(sorts)} door at {_place(it['a'])}".strip()
        case "Treasure":
            goods = [f"{it['gold']} gold"] if it.get("gold") else []
            goods += [items.get(item, item) for item in it.get("items", ())]
            return f"{', '.join(goods) or 'nothing to find'}{at}"
        case "Passage":
            return f"passage between boards {it['a']['board']} and {it['b']['board']}"
        case "Trap":
            return f"{sort.replace('-', ' ')} trap{at}"
        case "Piece":
            return f"{PIECES[sort].name if sort in PIECES else sort}{at}"
    usual = it.get("id") or naming.kinds(document).get(sort, sort) or kind
    return f"{it.get('name') or it.get('species') or usual}{at}"
