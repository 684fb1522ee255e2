"""One entry, or the pack's cover, as a typed document with the words for its form."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import Annotated, Any

import msgspec
from msgspec import Meta
from msgspec import inspect as types
from msgspec.structs import replace

from undercroft.core.content import references
from undercroft.core.content.ability import Ability
from undercroft.core.content.conditions import Condition
from undercroft.core.content.entry import Data, Entry, Name, Prose
from undercroft.core.content.pack import BASE, MAX_PACKS, PackId
from undercroft.core.files import reading
from undercroft.core.files.document import Document, Path, get
from undercroft.core.files.problems import BadInput
from undercroft.core.screen.message import capital
from undercroft.core.screen.palette import Label
from undercroft.server.editor.typed import (
    TypedDocument,
    gone,
    in_words,
    is_square,
    item_of,
    marks,
    named_part,
    pairs_of,
    sections_of,
    shapes,
    table_of,
    words_of,
)
from undercroft.server.workshop import tables, wording
from undercroft.server.workshop.defaults import Defaults
from undercroft.server.workshop.drafts import Draft
from undercroft.server.workshop.offers import Offers

COVER = ("pack", "cover")  # in place of a section and a key
NOT_INHERITED = ("rule", "plural")

LAST = ("effects", "if", "abilities")  # of the keys that are never folded away
_BOUNDS = ("is", "above", "below", "not")
_HIDDEN = ("id", "rule", "like", "replaces", "art", "colour")  # or set by controls of their own
_AXES = ("Across", "Down")
_FEW = 4  # a table with no more keys has none folded away
_LONG_TEXT = 1_000


class Cover(Data, frozen=True, kw_only=True):
    name: Name = ""
    story: Annotated[Prose, Meta(description="A few words for its card on the front page.")] = ""
    version: Annotated[Name, Meta(description="Your own, such as 1.2.")] = "1"
    needs: Annotated[
        tuple[PackId, ...],
        Meta(
            max_length=MAX_PACKS,
            title="Builds on",
            description="They are switched on with it. One is added when you use something of it.",
        ),
    ] = ()


@cache
def _root(section: str, kind: type) -> types.Type:
    return types.type_info(msgspec.defstruct("Root", [(section, dict[str, kind])]))  # type: ignore[valid-type]


class EntryOutline(TypedDocument):
    """Its paths begin with the section and the key. An entry's `like` is filled in."""

    def __init__(self, draft: Draft, section: str, key: str, offers: Offers | None = None) -> None:
        self.draft, self.top, self.offers = draft, (section, key), offers or Offers(draft)
        own = draft.work.head if self.top == COVER else draft.work.table(section, key)
        if own is None:
            raise gone()
        self.cls: Any = Cover if self.top == COVER else draft.kinds[section]
        self.inherited_pictures: Mapping[str, bytes] = {}
        self.own, self.inherited = own, self._inherited(own)
        super().__init__(_root(section, self.cls), {section: {key: {}}})
        self.shape = self.kind(self.top)
        self.document[section][key] = tables.changed(self.inherited | own, self.shape, self._opened)
        firsts = {tag: first for tag, (_, first) in draft.bench.verbs.items()}
        self.defaults = Defaults(
            lambda table, field: list(self._label(table, field, {}).choices), firsts
        )
        self._choices: dict[Sequence[str], Mapping[str, str]] = {}

    @property
    def values(self) -> Document:
        found: Document = get(self.document, self.top)
        return found

    def _inherited(self, own: Document) -> Document:
        section, key = self.top
        if not (like := str(own.get("like", ""))):
            return {}
        if not (model := self.offers.find(section, f"{BASE}:{like}" if like == key else like)):
            return {}
        table, pictures = self.offers.table(model)
        left = [*own, *NOT_INHERITED, *(() if "replaces" in own else self.cls.uninherited)]
        self.inherited_pictures = pictures
        return {name: value for name, value in table.items() if name not in left}

    def _opened(self, value: Any, kind: types.Type) -> Any:
        said = marks(kind)
        if isinstance(value, str) and value and said.get("sections") and not said.get("within"):
            return self.offers.spelt(value, said["sections"])
        return tables.for_forms(value, kind)

    def closed(self) -> Document:
        """The entry's own table, after an edit. Raises BadInput if a value is not of its type."""
        given = tables.changed(self.values, self.shape, tables.from_forms)
        table = tables.plain(reading.build(given, self.cls))
        table = tables.changed(table, self.shape, tables.without_defaults)
        if not self.inherited and "like" not in self.own:
            return dict(table)
        usual = {f.encode_name: f for f in reading.shape_of(self.cls).fields}  # type: ignore[attr-defined]
        for key in {*self.own, *self.inherited} - {*table}:  # emptied, and not to be inherited
            field = usual[key]
            value = field.default_factory() if callable(field.default_factory) else field.default
            if value is None:  # which a file cannot say
                return {key: value for key, value in table.items() if key != "like"}
            table[key] = tables.plain(value)
        return {k: v for k, v in table.items() if k in self.own or v != self.inherited.get(k)}

    def kind(self, path: Path) -> types.Type:
        return tables.as_pairs(super().kind(path))

    def plain(self, path: Path) -> Document:
        """A copy of a table, without what was filled in for its form."""
        return dict(
            tables.changed(get(self.document, path), self.kind(path), tables.without_defaults)
        )

    def names_entries(self, path: Path) -> bool:
        return bool(sections_of(self.kind(path)))

    def built(self, path: Path) -> Any:
        """As the catalogue would have it, with its ids in full; None if it cannot be."""
        table = self.table(path)
        with suppress(BadInput):
            if table:
                given = tables.changed(get(self.document, path), table, tables.from_forms)
                made = reading.build(given, table.cls)
                return references.renamed(made, lambda id_, s, _: self.draft.full_id(id_, s))
        return None

    def common(self, table: types.StructType) -> list[str]:
        """The keys that come first, and are never folded away."""
        keys = [each.encode_name for each in table.fields]
        said = [key for cls in table.cls.__mro__ for key in self.draft.bench.common.get(cls, ())]
        said += [each.encode_name for each in table.fields if each.required]
        if table.cls is Cover:
            return ["name", "story", "version"]
        if not issubclass(table.cls, Entry):
            return list(dict.fromkeys([*said, *keys] if len(keys) <= _FEW else said))
        if not said:  # the game has not said which they are
            said = [key for key in keys if key not in Entry.__struct_encode_fields__][:_FEW]
        holds: list[str] = [key for key in LAST if key in keys]
        return list(dict.fromkeys(["name", *said, *(holds or ["text"])]))

    def label(self, path: Path, kind: str = "") -> Label:
        if kind:  # a condition's subject
            table = table_of(item_of(self.kind(path[:-2])) or types.AnyType())
            assert table
            return self._label(
                table, next(f for f in table.fields if f.encode_name == path[-1]), {}
            )
        if not (field := self.field(path)):
            return self._part_label(path)
        table = self.table(path[:-1])
        assert table
        label = self._label(table, field, get(self.document, path[:-1]))
        if path[-1] == "name" and len(path) > len(COVER) + 1 and issubclass(table.cls, Entry):
            return replace(label, usual="What players call it")
        pairs = pairs_of(field.type)
        is_keyed_freely = pairs and not (sections_of(pairs) or words_of(pairs.key_type))
        return replace(label, choices={}) if is_keyed_freely else label

    def _part_label(self, path: Path) -> Label:
        """Of an entry of a list, or of a table with the author's own keys."""
        kind, above = self.kind(path), path[:-1]
        if parts := self.draft.bench.parts.get(str(above[-1])) or _AXES * is_square(kind):
            return Label(in_words(str(path[-1])), choices={each: each for each in parts})
        if not sections_of(kind):
            return Label(in_words(str(path[-1])), choices=self._terms(words_of(named_part(kind))))
        while not (field := self.field(above)):
            above = above[:-1]
        table = self.table(above[:-1])
        assert table
        return Label("", choices=self._label(table, field, get(self.document, above[:-1])).choices)

    def _label(self, table: types.StructType, field: types.Field, values: Document) -> Label:
        key, said, picked = (
            field.encode_name,
            wording.said_of(table.cls, field.name),
            named_part(field.type),
        )
        pairs, words = pairs_of(field.type), words_of(picked)
        sections = sections_of(field.type) or sections_of(picked)
        sections = sections or (sections_of(pairs.value_type) if pairs else ())
        terms = self._terms(words)
        is_entry, longest = (
            issubclass(table.cls, Entry),
            getattr(shapes(picked)[0], "max_length", 0),
        )
        label = Label(
            said.get("title") or in_words(key),
            said.get("description", ""),
            self.choices(sections) if sections else {w: t for w, t in terms.items() if w},
            usual=terms.get("", ""),
            prose=(longest or 0) > _LONG_TEXT,
            more=key not in self.common(table),
            idle=len(words) == 1 and len(shapes(field.type)) == 1 and field.default == words[0],
            fixed=is_entry and key in _HIDDEN,
            add=wording.ADDERS.get(key) or wording.adder(field.type),
        )
        if (parts := self.draft.bench.parts.get(key)) and isinstance(
            shapes(field.type)[0], types.TupleType
        ):
            return replace(label, choices={each: each for each in parts})
        if is_entry and key == "text" and not set(LAST) & set(table.cls.__struct_encode_fields__):
            label = replace(label, help="")
        if is_square(picked):
            return replace(label, choices={each: each for each in _AXES})
        if table.cls is Cover and key == "needs":
            heads = (source.head for source, _ in self.offers.packs)
            packs = {each.id: each.name for each in heads if each.id != BASE}
            return replace(label, choices=packs, idle=not packs)
        if sections and not label.choices and not pairs:  # there is nothing to pick yet
            label = replace(label, idle=True)
        if issubclass(table.cls, Condition):
            label = replace(label, more=key in _BOUNDS[:-1] and "roll" not in values)
        return self.draft.bench.label(self.draft.playable.catalogue, table.cls, key, values, label)

    def _terms(self, words: Sequence[str]) -> dict[str, str]:
        """As the game's cards call them, and in its order."""
        best = max(self.draft.bench.terms, key=lambda each: len(each.keys() & words), default={})
        if 2 * len(best.keys() & words) <= len(words):
            best = {}
        known = {word: wording.as_a_choice(text) for word, text in best.items() if word in words}
        return {w: known.get(w) or in_words(w) for w in (*known, *words)}

    def choices(self, sections: Sequence[str]) -> Mapping[str, str]:
        if sections not in self._choices:
            self._choices[sections] = self.offers.choices(sections)
        return self._choices[sections]

    def verbs(self, table: types.StructType) -> Mapping[str, Sequence[str]]:
        if not issubclass(table.cls, Condition):
            return {}
        keys = (each.encode_name for each in table.fields)
        subjects = (key for key in keys if key not in _BOUNDS)
        sound = (k for k in subjects if _is_sound(table, self.defaults.condition(table, k)))
        return dict.fromkeys(sound, _BOUNDS)

    def ability_at(self, path: Path) -> Path:
        """The innermost that holds this; or nothing."""
        while path and not ((table := self.table(path)) and issubclass(table.cls, Ability)):
            path = path[:-1]
        return path

    def tags(self, path: Path) -> Mapping[str, str]:
        ability = self.table(self.ability_at(path))
        return self.verbs_of(ability) if ability else {}

    def verbs_of(self, ability: types.StructType) -> Mapping[str, str]:
        """Those that such an ability can have, with their words. It is slow to find out."""
        if ability.cls not in _MENUS:
            bench = self.draft.bench
            words = {tag: text for tag, (text, _) in bench.verbs.items()}
            words |= {tag: text for tag, text in wording.VERBS.items() if tag not in words}
            ways = {
                str(v.tag): self.defaults.sound(ability, bench.first_ability, v, True)
                for v in verbs_in(ability)
            }
            tags = [tag for tag in (*words, *ways) if tag in ways and next(ways.pop(tag), None)]
            tags.sort(key=wording.OF_LOGIC.__contains__)
            _MENUS[ability.cls] = {tag: words.get(tag) or in_words(tag) for tag in tags}
        return _MENUS[ability.cls]

    def sentence(self, path: Path) -> str:
        made, catalogue = self.built(path), self.draft.playable.catalogue
        name = getattr(made, "name", "") or getattr(made, "label", "")
        with suppress(LookupError):  # it names an entry that is not finished
            if isinstance(made, Ability):
                words = self.draft.bench.words(
                    catalogue, self.built(self.top), replace(made, text="")
                )
                return f"{name}\n{words}" if name else str(words)
            if hasattr(made, "describe"):
                return str(capital(made.describe(catalogue)))
        number = f" {path[-1] + 1}" if isinstance(path[-1], int) else ""
        return name or in_words(wording.noun(self.name(path) or "Row")) + number

    def blank(self, kind: types.Type, path: Path, tag: str = "") -> Any:
        """A dice table's row starts as nothing, where it can."""
        sections = sections_of(kind)
        is_row = marks(kind).get("counted") or (sections and sections[0] not in self.draft.kinds)
        return "nothing" if is_row else super().blank(kind, path, tag)

    def fresh(self, kind: str, path: Path) -> Document:
        with suppress(BadInput):
            holder = self.kind(path)
            if table := table_of(item_of(holder) or holder):
                return {k: v for k, v in self.defaults.table(table).items() if v is not None}
        return {}


_MENUS: dict[type, Mapping[str, str]] = {}


def verbs_in(ability: types.StructType) -> list[types.StructType]:
    effects = next(each.type for each in ability.fields if each.encode_name == "effects")
    return [t for t in shapes(item_of(effects) or effects) if isinstance(t, types.StructType)]


def _is_sound(table: types.StructType, condition: Document) -> bool:
    try:
        built: Any = msgspec.convert(condition, table.cls)
        return not built.check()
    except msgspec.ValidationError:
        return False
