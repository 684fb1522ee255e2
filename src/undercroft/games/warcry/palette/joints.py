"""Which pieces of terrain rest on which, so that they move, turn and go together."""

from typing import Any

from undercroft.core.files.document import Document
from undercroft.games.warcry.ground import FeatureKinds
from undercroft.games.warcry.palette.building import along, rect, spanning, wall_up
from undercroft.games.warcry.scenario.checks.pieces import DOOR, THICKEST
from undercroft.space import plane
from undercroft.space.plane import TOLERANCE

Area = list[float]  # a document's own, so pieces in one place are told apart by identity


def area_of(entry: Any) -> Area:
    area: Area = entry["area"] if isinstance(entry, dict) else entry
    return area


def areas(terrain: Document, key: str) -> list[Area]:
    return list(map(area_of, terrain.get(key, ())))


def _is_among(area: Area, others: list[Area]) -> bool:
    return any(area is other for other in others)


def gap(doorway: Area) -> Area:
    """What the walls leave for it. A collapsed doorway is wider than that."""
    axis, middle = along(doorway), plane.middle(rect(doorway))
    long, short = (
        (middle[n] - size / 2, middle[n] + size / 2)
        for n, size in zip((axis, 1 - axis), DOOR, strict=True)
    )
    return spanning(axis, long, short)


def _hangs_on(doorway: Area, wall: Area) -> bool:
    """In line with it: a wall that only passes its end does not hold it."""
    across = 1 - along(doorway)
    is_thin = wall[across + 2] - wall[across] <= THICKEST
    is_level = wall[across] < plane.middle(rect(doorway))[across] < wall[across + 2]
    return is_thin and is_level and plane.gap_between(rect(doorway), rect(wall)) <= TOLERANCE


class Joints:
    def __init__(self, terrain: Document, kinds: FeatureKinds) -> None:
        self._terrain, self._kinds = terrain, kinds

    def _features(self, site: str) -> list[Area]:
        features = self._terrain.get("features", ())
        return [each["area"] for each in features if self._kinds[each["kind"]].site == site]

    def _doorways(self) -> list[Area]:
        return areas(self._terrain, "doors") + self._features("door")

    def is_in_gap(self, key: str, area: Area) -> bool:
        """Whether it is a doorway that takes its gap in the walls along with it."""
        if key == "doors":
            return bool(self._terrain.get("dungeon", True))
        is_doorway = _is_among(area, self._doorways())
        return is_doorway and any(_hangs_on(area, wall) for wall in areas(self._terrain, "walls"))

    def _resting_on(self, key: str, area: Area) -> list[Area]:
        """What has no place without it."""

        def over(others: list[Area]) -> list[Area]:
            return [each for each in others if plane.overlaps(rect(each), rect(area))]

        if key == "pits":
            return over(areas(self._terrain, "bridges"))
        if key == "doors":
            levers = self._features("by-door")
            return [each for each in levers if plane.gap_between(rect(each), rect(area)) <= 1]
        if key == "walls":
            hung = [each for each in self._doorways() if _hangs_on(each, area)]
            levers = [lever for each in hung for lever in self._resting_on("doors", each)]
            return hung + levers + over(self._features("wall"))
        return []

    def _whole_wall(self, wall: Area) -> list[Area]:
        """The lengths that its doorways have cut it into."""
        lengths = [wall]
        for length in lengths:
            for doorway in (each for each in self._doorways() if _hangs_on(each, length)):
                beside = (
                    each for each in areas(self._terrain, "walls") if _hangs_on(doorway, each)
                )
                lengths += [each for each in beside if not _is_among(each, lengths)]
        return lengths

    def carried(self, key: str, area: Area) -> list[Area]:
        """What moves and turns with it."""
        parts = self._whole_wall(area) if key == "walls" else [area]
        resting = [each for part in parts for each in self._resting_on(key, part)]
        return list({id(each): each for each in parts + resting if each is not area}.values())

    def remove(self, key: str, area: Area) -> None:
        """With what rests on it. A doorway's gap is closed."""
        gone = [area, *self._resting_on(key, area)]
        if self.is_in_gap(key, area):
            wall_up(self._terrain, gap(area))
        for entries in (each for each in self._terrain.values() if isinstance(each, list)):
            entries[:] = [each for each in entries if not _is_among(area_of(each), gone)]
