"""All that could ever be reached or fire in some designs, however the dice fall (AHQ-X-1)."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from undercroft.core.content.conditions import Condition
from undercroft.core.content.effects import CountFlag, Effect, If, SetFlag
from undercroft.core.files.reading import entry
from undercroft.games.advanced.dungeon.design import OFFSETS, Design, Door, beyond
from undercroft.games.advanced.dungeon.tiles import BLOCKING
from undercroft.games.advanced.scenario.checks.drawing import Flaw, flaws, works
from undercroft.games.advanced.vocabulary.story import XY, Unseal
from undercroft.games.advanced.vocabulary.trigger import Trigger

if TYPE_CHECKING:
    from undercroft.games.advanced.catalogue import Catalogue

_IN_TIME = ("captive", "stranger")  # they join the party, and leave their squares
_ANY = None  # among a flag's values: it is counted, or set to a roll or the turn


class Walk:
    """One design, which is sound."""

    def __init__(self, catalogue: "Catalogue", design: Design) -> None:
        self.design = design
        self._section = {at: n for n, each in enumerate(design.sections) for at in each.squares}
        self.blocked = {
            each.at
            for each in design.features
            if (kind := works(catalogue, each)) in BLOCKING and kind not in _IN_TIME
        }
        self.unsealed: set[XY] = set()
        self.fired: set[int] = set()
        self.squares: set[XY] = set()

    def _can_find(self, door: Door, at: XY) -> bool:
        """A wall with another door in it is never searched (AHQ-TRE-1)."""
        section = self.design.sections[self._section[at]]
        walls = [
            seen[1]
            for other in self.design.doors
            if (other is door or other.kind != "secret") and (seen := other.seen_from(section))
        ]
        own = door.seen_from(section)
        return door.kind == "secret" and own is not None and walls.count(own[1]) == 1

    def passes(self, door: Door, at: XY) -> bool:
        """From this square, on one side of it."""
        is_shown = not door.is_hidden or not self.unsealed.isdisjoint((*door.near, *door.far))
        return is_shown or self._can_find(door, at)

    def spread(self) -> None:
        start, doors = self.design.start, dict[XY, list[tuple[Door, XY]]]()
        assert start
        for door in self.design.doors:
            for near, far in zip(door.near, door.far, strict=True):
                doors.setdefault(near, []).append((door, far))
                doors.setdefault(far, []).append((door, near))
        self.squares, due = {start}, [start]
        for at in due:
            onward = self._beside(at)
            onward += [to for door, to in doors.get(at, ()) if self.passes(door, at)]
            for to in onward:
                if to in self._section and to not in self.squares and to not in self.blocked:
                    self.squares.add(to)
                    due.append(to)

    def _beside(self, at: XY) -> list[XY]:
        around = (beyond(at, wall) for wall in OFFSETS)
        return [to for to in around if self._section.get(to) == self._section[at]]

    def touches(self, at: XY) -> bool:
        return at in self.squares or not self.squares.isdisjoint(self._beside(at))

    def enters(self, at: XY) -> bool:
        """The section that holds this square."""
        return not self.squares.isdisjoint(self.design.sections[self._section[at]].squares)

    def meets(self, trigger: Trigger) -> bool:
        if trigger.when == "death":
            return all(map(self.enters, trigger.at or [each.at for each in self.design.monsters]))
        if trigger.when == "step":
            return not self.squares.isdisjoint(trigger.at)
        is_near = self.touches if trigger.when in ("open", "use") else self.enters
        return not trigger.at or any(map(is_near, trigger.at))


class Reach:
    def __init__(
        self,
        catalogue: "Catalogue",
        designs: Sequence[Design],
        triggers: Sequence[Trigger] = (),
        free: Iterable[str] = (),
    ) -> None:
        """The `free` flags may hold anything, as those of a campaign may."""
        self.walks = [Walk(catalogue, design) for design in designs]
        self.fired: set[int] = set()  # of `triggers`
        self._triggers = triggers
        self.values: dict[str, set[int | None]] = {flag: {_ANY} for flag in free}
        for ability in catalogue.abilities.values():
            self._take(ability.effects, None)

    def grow(self, is_done: bool) -> None:
        """With `is_done`, also by the triggers that wait until only the way out is left."""
        known = None
        while known != (known := self._size()):
            for walk in self.walks:
                walk.spread()
                met = (each if walk.meets(each) else None for each in walk.design.triggers)
                self._fire(met, walk.fired, walk, is_done)
            self._fire(self._triggers, self.fired, None, is_done)

    def _size(self) -> int:
        walked = sum(len(each.unsealed) + len(each.squares) for each in self.walks)
        return walked + sum(map(len, self.values.values()))

    def _fire(
        self, triggers: Iterable[Trigger | None], fired: set[int], walk: Walk | None, is_done: bool
    ) -> None:
        for number, each in enumerate(triggers):
            if each and (is_done or each.when != "done") and all(map(self.may_pass, each.if_)):
                fired.add(number)
                self._take(each.effects, walk)

    def may_pass(self, condition: Condition) -> bool:
        values = {0, *self.values.get(condition.flag, ())}
        return not condition.flag or any(n is None or condition.passes(n) for n in values)

    def _take(self, effects: Iterable[Effect], walk: Walk | None) -> None:
        for effect in effects:
            inner = effect.inner
            if isinstance(effect, SetFlag | CountFlag):
                to = effect.to if isinstance(effect, SetFlag) and not effect.roll else _ANY
                self.values.setdefault(effect.flag, set()).add(_ANY if to == "round" else to)
            elif isinstance(effect, Unseal) and walk:
                walk.unsealed.add(effect.at)
            elif isinstance(effect, If) and not all(map(self.may_pass, effect.if_)):
                inner = effect.else_
            self._take(inner, walk)


def cut_off(walk: Walk) -> Iterator[Flaw]:
    design = walk.design
    for number, section in enumerate(design.sections):
        floor = [at for at in section.squares if at not in walk.blocked]
        if not walk.enters(section.at):
            cause = "no way leads to it: it needs a door that can be opened or found"
            yield Flaw(entry("sections", number), cause, section.at)
        elif lost := [at for at in floor if at not in walk.squares]:
            yield Flaw(entry("sections", number), "features cut off part of its floor", lost[0])
    for number, piece in enumerate(design.features):
        is_needed = piece.kind == "chest" or any(piece.at in each.at for each in design.triggers)
        if is_needed and walk.enters(piece.at) and not walk.touches(piece.at):
            yield Flaw(entry("features", number), "nobody can stand beside it", piece.at)


def of_packs(catalogue: "Catalogue") -> Iterator[tuple[str, str, str]]:
    """Each design by itself. The flags that it tests may come from a scenario."""
    for id_, design in catalogue.designs.items():
        if not (found := list(flaws(catalogue, design))):
            tested = [test.flag for each in design.triggers for test in each.all_conditions]
            reach = Reach(catalogue, [design], free=tested)
            reach.grow(is_done=True)
            found = list(cut_off(reach.walks[0]))
        yield from (("designs", id_, f"{flaw.where}: {flaw.cause}") for flaw in found)
