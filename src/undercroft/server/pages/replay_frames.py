"""A match as one viewer may watch it again: a stop for each action that he could see."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from undercroft.core.engine.events import Entry, Event, Notice
from undercroft.core.engine.table import Seat
from undercroft.core.match import saved
from undercroft.core.match.journal import Journal
from undercroft.core.match.match import Match
from undercroft.core.screen.scene import Scene, Viewer
from undercroft.server.play.messages import Frame
from undercroft.server.play.telling import Teller


class _Stop(Struct, frozen=True):
    step: int | None  # None for an action that is still paused
    logged: int


class ReplayFrames:
    """Steps are counted here alone, since their numbers would give secret actions away."""

    def __init__(self, match: Match, journal: Journal, keeper: Seat | None) -> None:
        """With no `keeper`, it holds only what every seat may know."""
        ruleset = match.ruleset
        self._seat = keeper or ruleset.open_seat(match.players)
        readers = [keeper] if keeper else [s for s in match.players if s not in ruleset.keepers]
        log, records = match.log(), journal.read(saved.SNAPSHOTS, 0, match.step + 1)
        ends = [_Stop(n, saved.unpack([r], saved.Snapshot).logged) for n, r in enumerate(records)]
        if len(ends) != match.step + 1:
            raise saved.damaged("a snapshot is missing")
        if match.wanted:
            ends.append(_Stop(None, len(log)))
        self._stops: list[_Stop] = []
        self.said: list[list[Frame]] = []  # on the way to each stop
        waiting: list[Frame] = []
        start, teller = 0, Teller(ruleset)
        for end in ends:
            seen = [e for e in log[start : end.logged] if all(map(e.is_for, readers))]
            said = [(entry, teller.tell(entry)) for entry in seen]
            waiting += [each for _, each in said if each.line.text or each.line.cue or each.why]
            start = end.logged
            if not self._stops or _is_worth_a_stop(said):
                self._stops.append(end)
                self.said.append(waiting)
                waiting = []
        self.said[-1] += waiting
        if len(self._stops) > 1 and not match.wanted:
            self._stops[-1] = ends[-1]  # an action with no words may have ended the game

    def logged_at(self, stop: int) -> int:
        return self._stops[min(stop, len(self._stops) - 1)].logged

    def stop_at(self, logged: int) -> int:
        """The last at which the log was no longer than that."""
        return sum(stop.logged <= logged for stop in self._stops[1:])

    def scene(self, match: Match, stop: int, page: str) -> Scene | None:
        """None if there is no such stop, or the match has since taken another road."""
        if not 0 <= stop < len(self._stops):
            return None
        step, logged = self._stops[stop].step, self._stops[stop].logged
        if step is not None and step > match.step:
            return None
        state, length = (match.state, match.logged) if step is None else match.replay(step)
        if length != logged:
            return None
        game, screen = match.ruleset.game, match.ruleset.screen
        view = game.view(state, self._seat)
        scene = screen.scene(view, Viewer(self._seat, (), page))
        if step is not None and (outcome := game.outcome(state)):
            return replace(scene, prompt=screen.verdict(view, outcome))
        return scene


def _is_worth_a_stop(said: Sequence[tuple[Entry[Event], Frame]]) -> bool:
    """A notice falls between actions, so the one that follows it may well be a secret."""
    return any(
        each.line.text or each.line.cue or entry.event.reveals
        for entry, each in said
        if not isinstance(entry.event, Notice)
    )
