"""A trigger's steps as a form of their own, for the host at a table and for a friend beforehand."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from starlette.requests import Request

from undercroft.core.files.document import Document, Path, dotted, get
from undercroft.core.files.problems import BadInput
from undercroft.core.match.corrections import Steps
from undercroft.core.ruleset import Ruleset
from undercroft.core.screen.message import Text
from undercroft.server.editor import edits
from undercroft.server.editor.edits import Add, Pick, Remove, Set, Shift
from undercroft.server.editor.fields import Field, Fields
from undercroft.server.editor.outline import Outline
from undercroft.server.editor.typed import gone
from undercroft.server.web import MAX_FORM_BYTES, body_of, markup

_UNPICKED = [0, 0]  # a square that a new step must have, until one is picked


class NewItem(edits.Edit, frozen=True):
    """A step that gives an item which is made up here."""


class Asked(Struct, frozen=True):
    steps: Steps
    edit: Set | Add | Remove | Pick | Shift | NewItem | None = None
    touched: tuple[edits.Dotted, ...] = ()
    spoils: bool = False  # at a table: offer the quest's own monsters, items and names too
    key: str = ""  # beforehand: the note's
    save: bool = False  # beforehand: the steps are its answer, or with none it has no answer
    reads: bool = False  # but with none, its answer is that it is only read


class Shown(Struct, frozen=True):
    steps: Steps
    form: str
    made: str  # the path to go on with
    refusal: Text  # of the edit, which has then not been made
    fault: Text  # why the steps cannot be used as they are


async def asked_by(request: Request) -> Asked:
    data = await body_of(request, "the steps", 4 * MAX_FORM_BYTES)
    try:
        return msgspec.json.decode(data, type=Asked)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise BadInput("", f"The edit cannot be read: {error}") from error


class _Worksheet(Outline):
    def __init__(self, ruleset: Ruleset, document: Document, spoils: bool) -> None:
        super().__init__(ruleset, document)
        self._own = {} if spoils or not ruleset.catalogue else ruleset.catalogue.own

    def choices(self, sections: Sequence[str]) -> Mapping[str, str]:
        secret = {id_ for section in sections for id_ in self._own.get(section, ())}
        return {id_: name for id_, name in super().choices(sections).items() if id_ not in secret}


class _Form(Fields):
    def steps(self, path: Path) -> Field:
        return self._field(path, replace(self._typed.label(path), text=""))


class StepsForm:
    def __init__(self, ruleset: Ruleset, scenario: Any, board: int, *, spoils: bool) -> None:
        assert ruleset.notes
        self._ruleset, self._notes = ruleset.for_scenario(scenario), ruleset.notes
        self._scenario, self._board, self._spoils = scenario, board, spoils

    def answer(self, asked: Asked) -> Shown:
        steps, made = self._notes.tidy(asked.steps), Path()
        refusal: Text = ""
        fault: Text = ""
        try:
            steps, made = self._edited(steps, asked)
        except BadInput as error:
            refusal = error.message
        try:
            self._notes.check(self._scenario, steps)
        except BadInput as error:
            fault = error.message
        if (
            isinstance(asked.edit, Add)
            and made
            and _UNPICKED in _values(self._outline(steps), made)
        ):
            fault = "It needs a square."
        form = _Form(self._outline(steps), (*asked.touched, dotted(made)))
        things = [form.entry((*self._notes.things, n)) for n in range(len(steps.things))]
        effects = form.steps(self._notes.effects)
        shown = markup("steps.html", effects=effects, things=things, made=dotted(made))
        return Shown(steps, shown, dotted(made), refusal, fault)

    def _outline(self, steps: Steps) -> Outline:
        document = self._notes.worksheet(self._scenario, self._board, steps, spoils=self._spoils)
        return _Worksheet(self._ruleset, document, self._spoils)

    def _edited(self, steps: Steps, asked: Asked) -> tuple[Steps, Path]:
        notes, edit = self._notes, asked.edit
        if not edit:
            return steps, ()
        if isinstance(edit, NewItem):
            return _bounded(notes.with_new_item(steps)), (*notes.things, len(steps.things), "name")
        outline = self._outline(notes.tidy(steps))
        own = [notes.effects, *((*notes.things, n) for n in range(len(steps.things)))]
        path = outline.path(edit.path)
        if not any(path[: len(each)] == each for each in own) or path in own[1:]:
            raise gone()
        made = edits.apply(outline, self._scenario, edit, 1)
        effects = get(outline.document, notes.effects) or ()
        things = get(outline.document, notes.things)[: len(steps.things)]
        return _bounded(notes.tidy(Steps(tuple(effects), tuple(things)))), made


def _values(outline: Outline, made: Path) -> list[Any]:
    """Of the table that holds that key."""
    table = get(outline.document, made[:-1])
    return list(table.values()) if isinstance(table, dict) else []


def _bounded(steps: Steps) -> Steps:
    try:
        return msgspec.convert(msgspec.to_builtins(steps), Steps)
    except msgspec.ValidationError as error:
        raise BadInput("", "That would be too many steps.") from error
