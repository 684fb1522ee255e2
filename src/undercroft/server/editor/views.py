"""What the browser is shown of a draft: one board, the side panel and the problems."""

import re
from collections.abc import Sequence
from math import dist
from typing import Annotated

from msgspec import Meta, Struct

from undercroft.core.files.document import Path, dotted, get, path_of
from undercroft.core.files.problems import Problem
from undercroft.core.screen.chart import FloorPlan
from undercroft.core.screen.message import capital
from undercroft.core.screen.palette import Handle, Section, Stage, Tool
from undercroft.core.screen.scene import Floor, Point, Walls
from undercroft.draw import marks, svg
from undercroft.server.editor.drafts import Draft
from undercroft.server.editor.edits import Dotted
from undercroft.server.editor.forms import Forms
from undercroft.server.editor.outline import Outline
from undercroft.server.web import markup

_SAME_PLACE = 0.4


class Looking(Struct, frozen=True):
    """Where the author is."""

    board: int = 1
    section: str = ""
    path: Dotted = ""  # what is selected
    touched: Annotated[tuple[Dotted, ...], Meta(max_length=200)] = ()


class Fault(Struct, frozen=True):
    level: str
    about: str
    message: str
    path: str
    section: str
    board: int
    at: tuple[Point, ...]


class View(Struct, frozen=True):
    text: str  # for the next edit to start from, and for undo to come back to
    name: str
    looking: Looking
    made: str  # the path of what the edit made
    news: str  # what is selected, for a screen reader
    boards: list[str]
    bounds: tuple[int, int, int, int]
    fragments: dict[str, svg.Fragment]
    handles: list[Handle]
    tools: list[Tool]
    stages: list[Stage]
    panel: str
    problems: list[Fault]
    art: str  # it changes when the packs' pictures may have
    has_packs: bool  # to be offered


def view(draft: Draft, looking: Looking, made: Path = ()) -> View:
    outline, plans = draft.outline(), draft.chart.boards
    palette = outline.palette
    path = made or path_of(looking.path)
    entry = outline.entry(path)
    board = min(max(_turned_to(outline, entry, made) or looking.board, 1), len(plans))
    sections = {each.id: each for each in palette.sections}
    section = sections.get(looking.section, palette.sections[0])
    touched = (*looking.touched, dotted(made)) if made else looking.touched
    forms = Forms(outline, touched)
    every = [list(palette.handles(draft.scenario, plan)) for plan in plans]
    problems = [_fault(outline, every, problem) for problem in draft.problems]
    handles = every[board - 1]
    held = [h for h in handles if _is_within(h.path, dotted(entry)) and h.kind != "grip"]
    held.sort(key=lambda each: each.path != dotted(path))
    panel = markup(
        "editor-panel.html",
        sections=palette.sections,
        section=section,
        entry=bool(entry),
        form=forms.entry(entry) if entry else forms.section(section, board),
        readings=forms.link(entry).parts if entry else [],
        turns=any(each.turns for each in held),
        made=dotted(made),
    )
    selected = held[0].path if held else dotted(entry)
    fragments = {shape.id: svg.fragment(shape) for shape in plans[board - 1].shapes}
    if cells := tuple(palette.unused(outline.document, board)):
        fragments["unused"] = svg.Fragment("floors", marks.unused("unused", cells))
    return View(
        draft.text,
        draft.name,
        Looking(board, section.id, selected if entry else "", touched[-200:]),
        dotted(made),
        outline.title(entry) if entry else "",
        [plan.name for plan in plans],
        svg.bounds(plans[board - 1].blank),
        fragments,
        handles,
        list(palette.tools(draft.scenario)),
        list(palette.stages(draft.scenario)),
        panel,
        problems,
        draft.art_key,
        "packs" in draft.scenario.__struct_fields__ and bool(outline.label(("packs",)).choices),
    )


def _turned_to(outline: Outline, entry: Path, made: Path) -> int:
    """The board of what was just made, or the board that is itself selected; or else 0."""
    board = outline.board_of(entry)
    return board if made or entry == outline.board(board) else 0


def ghost(before: Draft, after: Draft, board: int) -> str:
    """What an edit would add to the picture."""

    def plan(draft: Draft) -> FloorPlan:
        return draft.chart.boards[min(max(board, 1), len(draft.chart.boards)) - 1]

    old = set(plan(before).shapes)
    new = [s for s in plan(after).shapes if s not in old]
    raised = [shape for shape in new if not isinstance(shape, Floor | Walls)]
    return "".join(svg.fragment(shape).svg for shape in raised or new)


def _is_within(path: str, outer: str) -> bool:
    return f"{path}.".startswith(f"{outer}.")


def _fault(outline: Outline, boards: Sequence[list[Handle]], problem: Problem) -> Fault:
    """A problem names an entry or some points, and here each leads to the other."""
    path = outline.named_by(problem.where)
    entry, at, board = outline.entry(path), problem.at, min(problem.board, len(boards))
    about = str(capital(problem.where)) if " " in problem.where else ""
    if entry:
        about = outline.title(entry)
    elif path and not isinstance(get(outline.document, path), dict):
        about = outline.label(path).text
    if entry and not at:
        board = outline.board_of(entry) or 1
        at = tuple(_middle(h) for h in boards[board - 1] if _is_within(h.path, dotted(entry)))[:1]
    elif at and not path:
        there = [h for h in boards[board - 1] if dist(_middle(h), at[0]) < _SAME_PLACE]
        nearest = min(there, key=lambda each: dist(_middle(each), at[0]), default=None)
        entry = outline.entry(path_of(nearest.path)) if nearest else ()
    section = _section_of(outline.palette.sections, path)
    message = str(capital(_in_words(outline, problem)))
    # A warning's hint is kept with its place, which players are not shown.
    if hint := re.search(r"\((did you mean .*)\)$", problem.where):
        message += f" {capital(hint[1])}"
    return Fault(problem.level, about, message, dotted(entry), section, board, at)


def _in_words(outline: Outline, problem: Problem) -> str:
    """The file's "monsters #2" means nothing to one who draws."""
    board = re.match(r"(boards #\d+, )?", problem.where)

    def named(found: re.Match[str]) -> str:
        entry = outline.entry(outline.named_by((board[0] if board else "") + found[0]))
        return outline.title(entry) if entry else found[0]

    return re.sub(r"\b[a-z]+ #\d+", named, problem.message)


def _middle(handle: Handle) -> Point:
    x, y, width, height = handle.box
    return x + width / 2, y + height / 2


def _section_of(sections: Sequence[Section], path: Path) -> str:
    def holds(section: Section) -> bool:
        return any(_is_within(dotted(path), key) for key in (*section.keys, *section.board_keys))

    return next((each.id for each in sections if holds(each)), "")
