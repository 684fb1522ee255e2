"""An entry as a card: its numbers, what it has, and each ability in a sentence."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from msgspec import inspect as types
from msgspec.structs import replace

from undercroft.core.content.ability import Ability
from undercroft.core.content.conditions import Condition
from undercroft.core.content.entry import Entry
from undercroft.core.files.document import Path, get
from undercroft.core.screen.message import sentences
from undercroft.core.screen.workbench import Plan
from undercroft.server.editor.typed import item_of, pairs_of, shapes, table_of
from undercroft.server.workshop.outline import EntryOutline
from undercroft.server.workshop.portraits import Portraits

_LINE = 40  # letters across a printed card, in its smallest type
_LINES = 21  # below its name and picture
_PLAN_LINES = 12
_STAT_LINES = 3  # that a row of numbers takes


@dataclass
class Card:
    kind: str
    name: str
    symbol: str
    stats: list[tuple[str, str]] = field(default_factory=list)
    lines: list[tuple[str, str]] = field(default_factory=list)  # each with its heading, if any
    copies: int = 1
    plan: Plan | None = None

    @property
    def columns(self) -> int:
        count = len(self.stats)
        return count if count <= 5 else 5 if count in (9, 10) else 3 if count == 6 else 4

    @property
    def length(self) -> int:
        """In lines of the smallest type."""
        rows = -(-len(self.stats) // self.columns) if self.stats else 0
        text = (f"{heading} {words}".splitlines() for heading, words in self.lines)
        lines = sum(sum(len(p) // _LINE + 1 for p in each) for each in text)
        return rows * _STAT_LINES + lines + _PLAN_LINES * bool(self.plan)

    @property
    def size(self) -> str:
        return "large" if self.length <= 8 else "medium" if self.length <= 14 else "small"

    def split(self) -> Iterator["Card"]:
        """What does not fit on one goes on to the next."""
        card = Card(self.kind, self.name, self.symbol, self.stats, [], self.copies, self.plan)
        for heading, words in self.lines:
            card.lines.append((heading, ""))
            for word in words.split(" "):
                last, text = card.lines[-1]
                card.lines[-1] = last, f"{text} {word}".lstrip()
                if card.length > _LINES and (text or card.lines[1:]):
                    card.lines[-1:] = [(last, text)] if text else []
                    yield card
                    rest = [("" if text else last, word)]
                    card = Card(
                        f"{self.kind}, continued", self.name, self.symbol, [], rest, self.copies
                    )
        yield card


def card(outline: EntryOutline, portraits: Portraits) -> Card:
    draft, (section, key), values = outline.draft, outline.top, outline.values
    noun = re.sub(r"^an? ((kind|piece) of )?", "", draft.sections[section].noun)
    made = Card(noun, draft.name_of(section, key), portraits.of_own(section, key))
    made.copies = values.get("copies", 1) if "copies" in draft.bench.off_card else 1
    entry, bench, catalogue = outline.built(outline.top), draft.bench, draft.playable.catalogue
    if entry is not None:
        entry = replace(entry, id=draft.full_id(key, [section]))
        made.plan = bench.plan(entry)
        with suppress(LookupError):  # it names an entry that is not finished
            made.stats += bench.numbers(catalogue, entry)
    _add_facts(outline, outline.top, made)
    if values.get("text"):
        made.lines.append(("", values["text"]))
    elif entry is not None:
        held = [entry] if isinstance(entry, Ability) else getattr(entry, "abilities", {}).values()
        for each in held:
            with suppress(LookupError):
                if words := str(bench.words(catalogue, entry, each)):
                    made.lines.append((each.name if each is not entry else "", words))
    with suppress(LookupError):
        if entry is not None and (facts := sentences(*bench.facts(catalogue, entry))):
            made.lines.append(("", str(facts)))
    return made


def _add_facts(outline: EntryOutline, path: Path, made: Card) -> None:
    table, bench = outline.table(path), outline.draft.bench
    assert table
    common, fields = outline.common(table), {each.encode_name: each for each in table.fields}
    told = _told(outline, table.cls) - set(bench.on_card) | set(bench.off_card)
    told |= {key for cls in table.cls.__mro__ for key in bench.worded.get(cls, ())}
    flags = []
    for key in dict.fromkeys([*common, *fields]):
        if key in told or key not in fields or fields[key].name == "abilities":
            continue
        at, about = (*path, key), fields[key]
        value, label = get(outline.document, at), None
        if value is None and key in common and type(about.default) in (int, float):
            value = about.default or None
        if value in (None, "", [], {}) or value is False:
            continue
        label, inner = outline.label(at), item_of(about.type)
        if value is True:
            flags.append(label.text)
        elif isinstance(value, int | float):
            made.stats.append((label.text, f"{value:g}"))
        elif (pairs := pairs_of(about.type)) and _are_scores(pairs, about):
            made.stats += ((label.choices.get(k, k), _score(v)) for k, v in value.items())
        elif inner and (row := table_of(inner)) and hasattr(row.cls, "describe"):
            each_said = [outline.sentence((*at, n)) for n in range(len(value))]
            is_test = issubclass(row.cls, Condition)
            made.lines += ((label.text if is_test else "", each) for each in each_said)
        elif inner and table_of(inner):
            made.lines += (_in_a_line(outline, (*at, n)) for n in range(len(value)))
        elif table_of(about.type):
            made.lines.append((label.text, _in_a_line(outline, at)[1]))
        elif words := _in_words(outline, at):
            made.lines.append((label.text, words))
    if flags:
        made.lines.append(("", " ".join(f"{each}." for each in flags)))


def _told(outline: EntryOutline, kind: type) -> set[str]:
    """The keys that its name, its picture and its sentences show already."""
    bases: list[Any] = [Entry] if issubclass(kind, Entry) else []
    bases += (each for each in kind.__mro__ if each.__name__ == Ability.__name__)
    keys = {key for each in bases for key in each.__struct_encode_fields__}
    return keys | {"name", "hint"}


def _are_scores(pairs: types.DictType, about: types.Field) -> bool:
    return about.required and isinstance(shapes(pairs.key_type)[0], types.LiteralType)


def _score(value: Any) -> str:
    """A pair is a die's sides, and what is added."""
    return f"D{value[0]}+{value[1]}" if isinstance(value, list) else str(value)


def _in_a_line(outline: EntryOutline, path: Path) -> tuple[str, str]:
    part = Card("", "", "")
    _add_facts(outline, path, part)
    name, table = get(outline.document, (*path, "name")) or "", outline.table(path)
    assert table
    if not name and part.lines and outline.names_entries((*path, table.fields[0].encode_name)):
        name = part.lines.pop(0)[1]  # as a ware goes by its item
    words = (" ".join(filter(None, each)) for each in (*part.stats, *part.lines))
    return name, ", ".join(words)


def _in_words(outline: EntryOutline, path: Path) -> str:
    """Blank for free text, such as a sentence for the log."""
    value, kind, choices = (
        get(outline.document, path),
        outline.kind(path),
        outline.label(path).choices,
    )
    if not isinstance(value, list | dict):
        return choices.get(value, "") if isinstance(value, str) else str(value)
    if isinstance(value, list) and not item_of(kind):
        return "/".join(f"{each:g}" for each in value)
    if isinstance(value, list):
        return ", ".join(choices.get(each, each) for each in value if isinstance(each, str))
    if not choices:
        return "\n" + "\n".join(
            f"{k}: {_in_words(outline, (*path, k)) or 'Nothing'}" for k in value
        )
    if outline.names_entries(path):
        return ", ".join(f"{n} {choices.get(k, k)}".removeprefix("1 ") for k, n in value.items())
    pairs = pairs_of(kind)
    is_change = pairs and (getattr(shapes(pairs.value_type)[0], "ge", 0) or 0) < 0
    signed = ((k, f"{n:+}" if is_change else n) for k, n in value.items())
    return ", ".join(f"{choices.get(k, k)} {n}" for k, n in signed)
