"""A scenario's document, with the words of its game's palette and the boards that it has."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import inspect as types
from msgspec.structs import replace

from undercroft.core.files.document import Document, Path, get
from undercroft.core.files.reading import shape_of
from undercroft.core.ruleset import Ruleset
from undercroft.core.screen.palette import Label, PackPalette, Palette
from undercroft.server.editor.typed import TypedDocument


class Outline(TypedDocument):
    def __init__(self, ruleset: Ruleset, document: Document, packs: Mapping[str, str] = {}) -> None:
        """`packs` are the names of those that the scenario could be given, by id."""
        assert ruleset.palette
        super().__init__(shape_of(ruleset.types.scenario), document)
        self.palette: Palette = ruleset.palette
        self._packs = packs

    def label(self, path: Path, kind: str = "") -> Label:
        label = super().label(path, kind)
        if path == ("packs",):
            return replace(label, choices=self._packs, idle=not self._packs)
        return label

    def own_label(self, path: Path, kind: str) -> Label | None:
        name, table = kind or self.name(path[:-1]), get(self.document, path[:-1]) or {}
        return self.palette.label(self.document, name, str(path[-1]), table) if name else None

    def choices(self, sections: Sequence[str]) -> Mapping[str, str]:
        if isinstance(self.palette, PackPalette):
            return self.palette.choices(self.document, sections)
        return {}

    def tags(self, path: Path) -> Mapping[str, str]:
        return self.palette.tags(path) if isinstance(self.palette, PackPalette) else {}

    def verbs(self, table: types.StructType) -> Mapping[str, Sequence[str]]:
        return self.palette.verbs(table.cls.__name__)

    def sentence(self, path: Path) -> str:
        return self.palette.sentence(self.document, self.name(path), path)

    def fresh(self, kind: str, path: Path) -> Document:
        return self.palette.fresh(self.document, kind, path)

    def follow(self, path: Path, old: Any) -> None:
        self.palette.follow(self.document, path, old)

    def board(self, number: int) -> Path:
        return (self.palette.boards, number - 2) if number > 1 else ()

    def board_of(self, path: Path) -> int:
        """0 if its path does not say."""
        match path:
            case (self.palette.boards, int(index), *_):
                return index + 2
        return 0

    def entry(self, path: Path) -> Path:
        """What has a form of its own and holds this: an entry of the scenario's or a board's."""
        ends = [n + 1 for n, part in enumerate(path) if isinstance(part, int)]
        if self.board_of(path) and len(ends) > 1:  # the first number is the board's
            del ends[0]
        found = path[: ends[0]] if ends else ()
        return found if isinstance(get(self.document, found), dict | list) else ()
