"""Scenes, and the changes between them, worked out once for all the clients that share a view.

A scene is in no language. A change has its shapes drawn, so there is one for each language.
"""

from typing import Any

from undercroft.core.match.attempt import Moment
from undercroft.core.match.match import Match
from undercroft.core.ruleset import Ruleset
from undercroft.core.screen.language import Language
from undercroft.core.screen.scene import Scene, Viewer
from undercroft.draw import svg
from undercroft.server.play.messages import Change, Piece

_MOST_KEPT = 256


def scene(ruleset: Ruleset, state: Any, viewer: Viewer) -> Scene:
    return ruleset.screen.scene(ruleset.game.view(state, viewer.seat), viewer)


class Picture:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.shapes = {shape.id: shape for shape in scene.shapes}
        self.bounds = svg.bounds(scene.shapes)


class SceneCache:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._states: dict[bytes, Any] = {}
        self._pictures: dict[tuple[bytes, Viewer], Picture] = {}
        self._changes: dict[tuple[Picture | None, Picture, Language], Change] = {}

    def clear(self) -> None:
        """Keep only what shows the match as it stands."""
        now = self._match.encoded
        self._pictures = {key: each for key, each in self._pictures.items() if key[0] == now}
        self._states, self._changes = {}, {}

    def onlooker(self, viewer: Viewer) -> Viewer:
        """One who sees what this viewer does, and has no choices. A side shares its view."""
        side = self._match.ruleset.side
        seat = next(seat for seat in self._match.players if side(seat) == side(viewer.seat))
        return Viewer(seat, (), viewer.page)

    def picture(self, viewer: Viewer, moment: Moment | None = None) -> Picture:
        """With no `moment`, of the match as it stands."""
        key = moment.state if moment else self._match.encoded, viewer
        if len(self._pictures) > _MOST_KEPT:  # a client could browse pages without end
            self._pictures = {}
        if key not in self._pictures:
            self._pictures[key] = Picture(scene(self._match.ruleset, self._state(moment), viewer))
        return self._pictures[key]

    def lacks(self, viewer: Viewer) -> bool:
        return (self._match.encoded, viewer) not in self._pictures

    def add(self, state: bytes, viewer: Viewer, painted: Scene) -> None:
        """One that was worked out elsewhere."""
        self._pictures[state, viewer] = Picture(painted)

    def change(self, old: Picture | None, new: Picture, language: Language) -> Change:
        if (old, new, language) not in self._changes:
            self._changes[old, new, language] = _change(old, new, language)
        return self._changes[old, new, language]

    def _state(self, moment: Moment | None) -> Any:
        if not moment or moment.state == self._match.encoded:
            return self._match.state
        if moment.state not in self._states:
            self._states[moment.state] = self._match.state_at(moment)
        return self._states[moment.state]


def _change(old: Picture | None, new: Picture, language: Language) -> Change:
    had, scene = old.shapes if old else {}, new.scene
    changed = {name for name, shape in new.shapes.items() if had.get(name) != shape}
    put: list[Piece] = []
    following: dict[str, str] = {}
    for shape in reversed(new.shapes.values()):
        if len(put) == len(changed):
            break
        layer, drawn = svg.fragment(shape, language)
        if shape.id in changed:
            put.append(Piece(shape.id, layer, drawn, following.get(layer, "")))
        following[layer] = shape.id
    drop = [name for name in had if name not in new.shapes]
    sheets = None if old and old.scene.sheets == scene.sheets else scene.sheets
    return Change(
        put, drop, new.bounds, scene.focus, sheets, scene.stage, scene.pages, scene.gridless
    )
