"""The packs that ship with a game beside its base pack. Each is read only when it is wanted."""

from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from importlib.resources.abc import Traversable

from undercroft.core.content.pack import BASE, Source


@dataclass(frozen=True)
class Expansion:
    folder: Traversable

    @property
    def id(self) -> str:
        return self.folder.name

    @cached_property
    def source(self) -> Source:
        return Source.of_folder(self.folder)

    @property
    def art(self) -> list[Traversable]:
        """SVG files of symbols."""
        return _files(self.folder, ".svg")

    @property
    def scenarios(self) -> tuple[tuple[str, str], ...]:
        """Each file's path and text."""
        found = _files(self.folder / "scenarios", ".toml")
        return tuple((f"scenarios/{each.name}", each.read_text("utf-8")) for each in found)


@cache
def of_game(package: str) -> tuple[Expansion, ...]:
    found = _files(files(package) / "packs", "") if package else []
    return tuple(Expansion(each) for each in found if each.is_dir() and each.name != BASE)


def _files(folder: Traversable, ending: str) -> list[Traversable]:
    found = folder.iterdir() if folder.is_dir() else ()
    return sorted((each for each in found if each.name.endswith(ending)), key=lambda f: f.name)
