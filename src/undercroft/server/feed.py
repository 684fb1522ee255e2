"""What one client is shown of a match: only what the game's Screen makes of its seat's view."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from undercroft.core.attempt import Asked, Moment
from undercroft.core.events import Entry, Event, Notice
from undercroft.core.game import Refusal, Refused
from undercroft.core.match import Match
from undercroft.core.scene import Gesture, Line, Preview, Scene, Shape, Sheet, Viewer
from undercroft.draw import svg
from undercroft.server.messages import Advice, Change, Frame, Piece, Seen
from undercroft.server.sitter import Sitter

_NO_REASON = "The machine sees nothing better to do."
_NOTICES = {
    "undone": "Undone, past a roll or a discovery. The dice will fall the same way.",
    "retyped": "The dice were entered wrongly, and are asked for again.",
    "restarted": "The rules have changed since this game was saved, so this action starts again.",
    "refused": "That could no longer be done.",
}


class Feed:
    """Remembers what its client has, so that only changes are sent."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._screen = match.ruleset.screen
        self._shapes: dict[str, Shape] = {}
        self._sheets: tuple[Sheet, ...] | None = None
        self._why = ""
        self._logged_secrets = False
        self.sitter = Sitter(match)

    @property
    def viewer(self) -> Viewer:
        return self.sitter.viewer

    @property
    def is_stale(self) -> bool:
        """The screen has changed sides, and so must its log."""
        return self._logged_secrets != self.sitter.is_keeper

    def browse(self, page: str) -> None:
        """To pick the page where play is means to follow play again."""
        self.sitter.page = ""
        if not any(each.key == page and each.shown for each in self.scene(busy=True).pages):
            self.sitter.page = page

    def log(self) -> list[Frame]:
        """The whole log. The client starts afresh from it, so the next change is whole too."""
        self._shapes, self._sheets, self._why = {}, None, ""
        seat, self._logged_secrets = self.sitter.reader, self.sitter.is_keeper
        frames = (self._told(entry) for entry in self._match.log() if entry.is_for(seat))
        return [replace(f, line=replace(f.line, cue=None)) for f in frames if f.line.text or f.why]

    def frames(self, moments: Iterable[Moment]) -> list[Frame]:
        onlooker, reader = replace(self.viewer, held=()), self.sitter.reader
        frames, drawn = [], b""
        for moment in moments:
            if not moment.entry.is_for(reader):
                continue
            frame = self._told(moment.entry)
            if onlooker.page:  # it happens on another
                frame = replace(frame, line=replace(frame.line, cue=None))
            if not (frame.line.cue or frame.line.text or frame.why or moment.entry.event.reveals):
                continue
            if moment.state != drawn:
                drawn = moment.state
                view = self._view(self._match.state_at(moment))
                frame = replace(frame, change=self.change(self._screen.scene(view, onlooker)))
            frames.append(frame)
        return frames

    def scene(self, *, busy: bool) -> Scene:
        """The match as it stands. While it is `busy`, there are no choices to work out."""
        match, viewer = self._match, self.viewer
        view = self._view(match.state)
        scene = self._screen.scene(view, replace(viewer, held=()) if busy else viewer)
        if outcome := match.outcome:
            return replace(scene, prompt=self._screen.verdict(view, outcome))
        if asked := self.asked:
            return replace(scene, prompt=self._screen.question(view, asked.seat, asked.question))
        return scene

    def change(self, scene: Scene) -> Change:
        shapes = {shape.id: shape for shape in scene.shapes}
        put: list[Piece] = []
        following: dict[str, str] = {}
        for shape in reversed(shapes.values()):
            layer, drawn = (fragment := svg.fragment(shape)).layer, fragment.svg
            if self._shapes.get(shape.id) != shape:
                put.append(Piece(shape.id, layer, drawn, following.get(layer, "")))
            following[layer] = shape.id
        drop = [name for name in self._shapes if name not in shapes]
        sheets = None if scene.sheets == self._sheets else scene.sheets
        self._shapes, self._sheets = shapes, scene.sheets
        bounds = svg.bounds(scene.shapes)
        return Change(
            put, drop, bounds, scene.focus, sheets, scene.stage, scene.pages, scene.gridless
        )

    @property
    def asked(self) -> Asked | None:
        wanted = self._match.wanted
        return wanted if isinstance(wanted, Asked) and wanted.seat in self.viewer.held else None

    def look(self, gesture: Gesture) -> Seen:
        if self._match.wanted or self._match.outcome:
            return Seen(Preview(), [])
        preview = self._screen.preview(self._view(self._match.state), self.viewer, gesture)
        return Seen(replace(preview, shapes=()), _drawn(preview.shapes))

    def advice(self) -> Advice:
        match, viewer = self._match, self.viewer
        view = self._view(match.state)
        if asked := self.asked:
            answer = match.hint_answer(asked)
            prompt = self._screen.question(view, asked.seat, asked.question)
            buttons = tuple(button for button in prompt.buttons if button.answer == answer)
            title = buttons[0].label if buttons else answer
            preview = Preview(title, lines=(prompt.text or prompt.title,), buttons=buttons)
            return Advice(preview, [], (buttons[0].detail if buttons else "") or _NO_REASON)
        if match.outcome or viewer.seat not in viewer.held or viewer.seat not in match.to_act:
            raise Refused(Refusal("", "There is nothing for you to decide just now."))
        action, why = match.hint(viewer.seat)
        preview = self._screen.explain(view, viewer.seat, action)
        why = why or _NO_REASON
        return Advice(replace(preview, shapes=()), _drawn(preview.shapes), why)

    def _view(self, state: Any) -> Any:
        return self._match.ruleset.game.view(state, self.viewer.seat)

    def _told(self, entry: Entry[Event]) -> Frame:
        event = entry.event
        if isinstance(event, Notice):
            return Frame(Line(_NOTICES[event.kind], "quiet", detail=event.detail), entry.rule)
        line = self._screen.words(event)
        # A reason that was just given is not worth a line of its own.
        why = "" if not line.text and entry.why == self._why else entry.why
        self._why = entry.why or self._why
        return Frame(line, entry.rule, why)


def _drawn(shapes: Sequence[Shape]) -> list[Piece]:
    return [Piece(s.id, svg.fragment(s).layer, svg.fragment(s).svg) for s in shapes]
