"""An entry's form: its common keys first, the rest folded away, and each fault at its field."""

import re
from collections.abc import Collection, Iterator

from msgspec import inspect as types
from msgspec.structs import replace

from undercroft.core.content.ability import Ability
from undercroft.core.files.document import Path, dotted, get
from undercroft.core.screen.message import capital
from undercroft.core.screen.palette import Label
from undercroft.server.editor.fields import Field, Fields
from undercroft.server.editor.typed import in_words, is_optional, shapes, table_of
from undercroft.server.workshop.drafts import Draft, Fault
from undercroft.server.workshop.outline import LAST, EntryOutline

_FOLDED = {"check": 0, "number": 1, "select": 2, "words": 3, "text": 9}  # like beside like
_MOST_PICKED = 100
_OF_A_FILE = re.compile(r"[_={`]|#\d|\bkeys?\b|\[\[?[a-z]|\bid\b")
_SETTING = re.compile(r'([\w.]+) = "([\w-]+)"')


def in_plain_words(fault: Fault) -> str:
    """A file's `when = "attacks"` means nothing to one who has only seen forms."""
    if fault.message.startswith("this key is missing"):
        return f"It needs its {in_words(fault.where.rpartition(', ')[2]).lower()}."
    text = _SETTING.sub(
        lambda it: f"“{in_words(it[1].rpartition('.')[2])}” set to “{in_words(it[2])}”",
        fault.message.partition(": {")[0],
    )
    return f"{capital(text.replace('_', ' '))}".removesuffix(".") + "."


def quest_trouble(draft: Draft, path: str) -> str:
    """Why it cannot be played. Only the editor has words for a quest's keys."""
    if not (causes := draft.quest_faults(draft.quest_text(path))):
        return ""
    errors = "an error" if len(causes) == 1 else f"{len(causes)} errors"
    plain = next((each for each in causes if not _OF_A_FILE.search(each)), "")
    first = f" {capital(plain)}{'.' * (plain[-1] not in '.?')}" if plain else ""
    return f"It has {errors}.{first} Edit it to see {'each' if causes[1:] else 'where'}."


class EntryForm(Fields):
    def __init__(
        self, outline: EntryOutline, touched: Collection[str], unfolded: Collection[str]
    ) -> None:
        """`unfolded`: rare keys that had values when the page was turned to, and so stay out."""
        super().__init__(outline, touched)
        self._outline, self.unfolded = outline, set(unfolded)
        self.faults: dict[str, list[str]] = {}
        for fault in outline.draft.faults_of(*outline.top):
            self.faults.setdefault(dotted(self._place_of(fault)), []).append(in_plain_words(fault))

    def _place_of(self, fault: Fault) -> Path:
        outline = self._outline
        path = outline.named_by(", ".join([*outline.top, fault.where]))
        if isinstance(ability := outline.built(path), Ability):
            for part in self._parts(path):
                made = outline.built(part)
                cause = made and (
                    made.check(ability) if "do" in get(self._document, part) else made.check()
                )
                if cause == fault.message:
                    return part
        table = outline.table(path)
        keys = {each.encode_name for each in table.fields} if table else set()
        named = next((w for w in re.findall(r"\w+", fault.message) if w in keys - {"name"}), "")
        return (*path, named) if named and not outline.label((*path, named)).fixed else path

    def _parts(self, path: Path) -> Iterator[Path]:
        """An ability's conditions and effects, however deep."""
        for key, value in get(self._document, path).items():
            for n, each in enumerate(value) if isinstance(value, list) else ():
                if isinstance(each, dict):
                    yield from self._parts((*path, key, n))
                    if hasattr(self._outline.built((*path, key, n)), "check"):
                        yield (*path, key, n)

    def whole(self) -> Field:
        return self._table(Field("table", dotted(self._outline.top), Label("")), self._outline.top)

    def entry(self, path: Path) -> Field:
        form = super().entry(path)
        form.faults = self.faults.get(form.path, ())
        return form

    def _table(self, form: Field, path: Path) -> Field:
        super()._table(form, path)
        table = self._outline.table(path)
        assert table
        order = {dotted((*path, key)): n for n, key in enumerate(self._outline.common(table))}
        if not self._outline.verbs(table):
            last = {dotted((*path, key)) for key in LAST}
            form.parts.sort(key=lambda each: (each.path in last, order.get(each.path, len(order))))
        form.more.sort(key=lambda each: _FOLDED.get(each.control, len(_FOLDED)))
        if table.tag_field:
            label = Label("What happens", choices=self._outline.tags(path[:-1]))
            label = replace(
                label, choices={str(table.tag): in_words(str(table.tag)), **label.choices}
            )
            form.parts.insert(
                0, Field("select", dotted((*path, table.tag_field)), label, table.tag, True)
            )
        return form

    def _place(self, form: Field, path: Path, label: Label) -> None:
        at, value = dotted(path), get(self._document, path)
        is_given = value not in (None, [], {})
        if label.fixed or (label.idle and not is_given and at not in self.faults):
            return
        if at in self.faults or (is_given and at not in self._touched):
            self.unfolded.add(at)
        made = self._field(path, label)
        made.faults = self.faults.get(at, ())
        (form.more if label.more and at not in self.unfolded else form.parts).append(made)

    def _field(self, path: Path, label: Label) -> Field:
        """With no map to pick squares on, they are numbers."""
        form = super()._field(path, label)
        if form.control == "square":
            form.control = "numbers" if form.value else "absent"
        elif form.control == "squares":
            self._entries(form, path, [(*path, n) for n in range(len(form.value or ()))])
        elif form.control == "text":
            _as_a_number(form, self._outline.kind(path))
        is_there = form.control in ("table", "numbers") and not form.grows
        form.removable = is_there and is_optional(self._outline.kind(path))
        return form

    def _pairs(self, form: Field, path: Path, pairs: types.DictType) -> Field:
        super()._pairs(form, path, pairs)
        if (held := table_of(pairs.value_type)) and issubclass(held.cls, Ability):
            form.verbs = dict(self._outline.verbs_of(held))
        elif form.control == "pairs":
            for part in form.parts:
                part.faults = self.faults.get(part.path, ())
        return form


def _as_a_number(form: Field, kind: types.Type) -> None:
    """A fraction is one too; and a small number that may be a word instead is picked."""
    match [each for each in shapes(kind) if not isinstance(each, types.LiteralType)]:
        case [types.FloatType()]:
            form.control, form.value = "number", form.value and f"{form.value:g}"
        case [types.IntType(ge=int(least), le=int(most))] if most - least <= _MOST_PICKED:
            numbers = {str(n): str(n) for n in range(least, most + 1)}
            form.control, form.required = "select", not is_optional(kind)
            form.label = replace(form.label, choices={**form.label.choices, **numbers})
