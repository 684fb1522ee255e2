"""What an import changed or left out."""

from undercroft.core.files.problems import Problem
from undercroft.games.heroquest.scenario.checks.problems import joined

LOST = "A piece of the map has no place in play, and is left out."


class Report:
    """Players see a message, so only the places may name a piece or a square."""

    def __init__(self) -> None:
        self._places: dict[str, dict[str, None]] = {}

    def warn(self, where: str, message: str) -> None:
        self._places.setdefault(message, {})[where] = None

    def take(self, other: "Report") -> None:
        for message, places in other._places.items():
            self._places.setdefault(message, {}).update(places)

    def warnings(self) -> list[Problem]:
        """One for each message, so that their number does not count the pieces."""
        return [
            Problem("warning", joined(list(places)), message)
            for message, places in self._places.items()
        ]
