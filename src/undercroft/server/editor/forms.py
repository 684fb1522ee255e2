"""The side panel's forms: a section's, an entry's, and the links from one to another."""

from collections.abc import Collection, Iterator, Sequence

from undercroft.core.files.document import Path, dotted, path_of
from undercroft.core.screen.palette import Label, Section
from undercroft.server.editor.fields import Field, Fields
from undercroft.server.editor.outline import Outline
from undercroft.server.editor.typed import pairs_of, table_of


class Forms(Fields):
    def __init__(self, outline: Outline, touched: Collection[str] = ()) -> None:
        super().__init__(outline, touched)
        self._outline, self._palette = outline, outline.palette

    def section(self, section: Section, board: int) -> Field:
        form, prefix = Field("table", "", Label(section.label)), self._outline.board(board)
        paths = [(*prefix, *path_of(key)) for key in section.board_keys]
        paths += map(path_of, section.keys)
        if section is self._palette.sections[0]:
            paths += self._unclaimed(())
        for path in paths:
            self._place(form, path, self._outline.label(path))
        return form

    def _unclaimed(self, path: Path) -> Iterator[Path]:
        claimed = [path_of(k) for s in self._palette.sections for k in (*s.keys, *s.board_keys)]
        table = self._outline.table(path)
        for each in table.fields if table else ():
            if (key := (*path, each.encode_name)) in claimed:
                continue
            is_split = any(other[: len(key)] == key for other in claimed)
            yield from self._unclaimed(key) if is_split else [key]

    def entry(self, path: Path) -> Field:
        if table_of(self._outline.kind(path)) or pairs_of(self._outline.kind(path)):
            return super().entry(path)
        place = self._palette.label(self._document, "", "at", {}) or Label("Place")
        label = Label(self._outline.sentence(path))
        return Field("card", dotted(path), label, parts=[self._field(path, place)])

    def link(self, path: Path) -> Field:
        readings = self._palette.readings(self._document, path)
        label = Label(self._outline.sentence(path))
        return Field("link", dotted(path), label, parts=list(map(self.link, readings)))

    def _entries(self, form: Field, path: Path, paths: Sequence[Path]) -> None:
        if self._outline.entry(path) in ((), self._outline.board(self._outline.board_of(path))):
            form.control, form.parts = "links", list(map(self.link, paths))
        else:
            super()._entries(form, path, paths)
