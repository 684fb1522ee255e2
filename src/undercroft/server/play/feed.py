"""The board and the log as one client has them: only what the Screen makes of its seat's view."""

from collections.abc import Iterable

from msgspec.structs import replace

from undercroft.core.engine.game import PERSON
from undercroft.core.match.attempt import Moment
from undercroft.core.match.match import Match
from undercroft.core.screen.language import Language
from undercroft.core.screen.scene import Line, Scene
from undercroft.server.play.messages import Change, Frame
from undercroft.server.play.miniatures import Errand, errand
from undercroft.server.play.scene_cache import Picture, SceneCache
from undercroft.server.play.telling import Teller
from undercroft.server.play.viewer import Viewpoint


class Feed:
    """Remembers what its client has, so that only changes are sent."""

    def __init__(
        self, match: Match, scene_cache: SceneCache, viewpoint: Viewpoint, language: Language
    ) -> None:
        self.language = language
        self._match = match
        self._scene_cache = scene_cache
        self._viewpoint = viewpoint
        self._picture: Picture | None = None
        self._teller = Teller(match.ruleset)
        self._logged_secrets = False
        self._miniatures = False
        self._laid: Scene | None = None  # what the real board has been told to show

    @property
    def is_stale(self) -> bool:
        """The screen has changed sides, and so must its log."""
        return self._logged_secrets != self._viewpoint.is_keeper

    def use_miniatures(self, on: bool) -> None:
        self._miniatures, self._laid = on, self._laid if on else None

    def log(self) -> list[Frame]:
        """The whole log. The client starts afresh from it, so the next change is whole too."""
        self._picture, self._teller = None, Teller(self._match.ruleset)
        readers, self._logged_secrets = self._viewpoint.readers, self._viewpoint.is_keeper
        frames = (self._teller.tell(e) for e in self._match.log() if any(map(e.is_for, readers)))
        return [replace(f, line=replace(f.line, cue=None)) for f in frames if f.line.text or f.why]

    def frames(self, moments: Iterable[Moment]) -> list[Frame]:
        onlooker, readers = (
            self._scene_cache.onlooker(self._viewpoint.viewer),
            self._viewpoint.readers,
        )
        frames = []
        for moment in moments:
            if not any(map(moment.entry.is_for, readers)):
                continue
            frame = self._teller.tell(moment.entry)
            if onlooker.page:  # it happens on another
                frame = replace(frame, line=replace(frame.line, cue=None))
            if not (frame.line.cue or frame.line.text or frame.why or moment.entry.event.reveals):
                continue
            picture = self._scene_cache.picture(onlooker, moment)
            change = None if picture is self._picture else self.change(picture)
            frames.append(replace(frame, change=change, errand=self.errand(picture, frame.line)))
        return frames

    def change(self, picture: Picture) -> Change:
        old, self._picture = self._picture, picture
        return self._scene_cache.change(old, picture, self.language)

    def errand(self, picture: Picture, line: Line) -> Errand | None:
        if not self._miniatures or self._viewpoint.page:
            return None
        before, self._laid = self._laid, picture.scene
        people = [seat for seat, player in self._match.players.items() if player == PERSON]
        return errand(before, picture.scene, line, people)
