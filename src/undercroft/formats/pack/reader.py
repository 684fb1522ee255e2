"""From a pack's files to the pack, and all that can be wrong with it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from undercroft import games
from undercroft.core.content import branching, pictures
from undercroft.core.content.catalogue import Catalogue
from undercroft.core.content.pack import Head, Source, naming
from undercroft.core.files import reading
from undercroft.core.files.problems import BadInput, Problem, errors_in
from undercroft.core.files.text import decode, quoted, slip_for, slug, unknown
from undercroft.core.ruleset import Ruleset
from undercroft.draw import symbols
from undercroft.formats.pack import images
from undercroft.formats.pack.archive import Files

MAX_ENTRY_BYTES = 1 << 20
MAX_TEXT_BYTES = 5 << 20  # with scenarios and translations
MAX_SCENARIOS = 50

_SCENARIOS = "scenarios/"
_FOR_PEOPLE = ("", ".md", ".txt", ".pdf", ".pot")


class Pack(Struct, frozen=True, omit_defaults=True):
    """All of one, as the library keeps it."""

    source: Source
    scenarios: tuple[tuple[str, str], ...] = ()  # each file's path and text
    translations: tuple[tuple[str, str], ...] = ()

    @property
    def head(self) -> Head:
        return self.source.head

    @property
    def ruleset(self) -> Ruleset:
        game = self.head.game
        with naming(self.source.texts[0][0]):
            return games.named(game)

    def quests(self) -> dict[str, Any]:
        """By id, `pack:stem`, in playing order. Each needs this pack, and has no sources yet."""
        scenarios, found = self.ruleset.scenarios, {}
        for path, text in self.scenarios:
            with naming(path):
                if (id_ := self.id_of(path)) in found:
                    raise BadInput("file", "another scenario's file has the same name")
                scenario = scenarios.read(text)
            needs = tuple(dict.fromkeys([self.head.id, *scenario.packs]))
            found[id_] = replace(scenario, packs=needs)
        leads = {
            id_: [to for name in scenarios.cover(each).sequels if (to := named(name, found))]
            for id_, each in found.items()
        }
        return {id_: found[id_] for id_ in branching.in_playing_order(leads)}

    def id_of(self, path: str) -> str:
        stem = "".join(c for c in slug(PurePosixPath(path).stem) if c.isalnum() or c == "-")
        return f"{self.head.id}:{stem[:60]}"


def named(name: str, quests: dict[str, Any]) -> str:
    """The id of the one of a pack's quests that has this id, file's stem or title, if any."""
    for id_, quest in quests.items():
        if name and slug(name) in (id_, id_.partition(":")[2], slug(quest.name)):
            return id_
    return ""


class UnmetNeed(BadInput):
    pack: Pack


@dataclass(frozen=True)
class OpenedPack:
    pack: Pack
    problems: list[Problem]
    with_needs: Sequence[Source]  # itself first

    @property
    def ruleset(self) -> Ruleset:
        return self.pack.ruleset

    @property
    def playable(self) -> bool:
        return not errors_in(self.problems)

    @property
    def warnings(self) -> list[Problem]:
        """For a player: those of its scenarios would give their maps away."""
        paths = tuple(path for path, _ in self.pack.scenarios)
        return [each for each in self.problems if not each.where.startswith(paths)]

    @cached_property
    def quests(self) -> dict[str, Any]:
        """Ready to play."""
        quests = self.pack.quests().items()
        return {id_: self.ruleset.with_packs(each, self.with_needs) for id_, each in quests}


def is_head(table: dict[str, Any]) -> bool:
    """So that one which forgets its `kind` is told that, and not taken for a quest."""
    keys = {slug(key): value for key, value in table.items()}
    return slug(str(keys.get("kind", ""))[:20]) == "pack" or {"format", "id"} <= keys.keys()


def read(files: Files) -> tuple[Pack, list[Problem]]:
    """As far as it can be without other packs. The warnings are of files that it has no use for."""
    head = next(iter(files))
    kinds = {path: "entries" if path == head else _kind(path) for path in files}
    texts = _texts({p: files[p] for p, kind in kinds.items() if kind not in ("picture", "")})
    for path, text in texts.items():
        if path != head and kinds[path] == "entries":
            with naming(path):
                is_scenario = "game" in map(slug, reading.parse(text))
            kinds[path] = "scenario" if is_scenario else "entries"
    entries, scenarios, translations = (
        tuple(each for each in texts.items() if kinds[each[0]] == kind)
        for kind in ("entries", "scenario", "translation")
    )
    if len(scenarios) > MAX_SCENARIOS:
        cause = f"the pack has too many scenarios; the limit is {MAX_SCENARIOS}"
        raise BadInput(scenarios[MAX_SCENARIOS][0], cause)
    if sum(len(text.encode()) for _, text in entries) > MAX_ENTRY_BYTES:
        raise BadInput(head, f"its entries are too long; the limit is {MAX_ENTRY_BYTES >> 20} MB")
    pack = Pack(Source(entries), scenarios, translations)
    shown = _pictures(pack, {path: files[path] for path in files if kinds[path] == "picture"})
    unread = [
        Problem("warning", path, "a pack has no use for this file, so it is left out")
        for path, kind in kinds.items()
        if not kind and PurePosixPath(path).suffix.lower() not in _FOR_PEOPLE
    ]
    return replace(pack, source=Source(entries, shown)), unread[:20]


def _kind(path: str) -> str:
    path = path.casefold()
    if path.endswith(".toml"):
        return "scenario" if path.startswith(_SCENARIOS) else "" if "/" in path else "entries"
    return "picture" if path.endswith(images.ENDINGS) else "translation" * path.endswith(".po")


def _texts(files: Files) -> dict[str, str]:
    texts, size = {}, 0
    for path, data in files.items():
        if (size := size + len(data)) > MAX_TEXT_BYTES:
            most = f"{MAX_TEXT_BYTES >> 20} MB"
            raise BadInput(path, f"with it the pack has too much text; the limit is {most}")
        with naming(path):
            texts[path] = decode(data)
    return texts


def _pictures(pack: Pack, files: Files) -> tuple[tuple[str, bytes], ...]:
    """Those that its entries name."""
    ours, paths = symbols.offered(pack.ruleset), {pictures.key(path): path for path in files}
    drawn_as = (pack.ruleset.catalogue or Catalogue).drawn_as
    images.expect_within_limits(files)
    used: dict[str, str] = {}
    for where, art in _arts(pack.source):
        if not pictures.is_file(art):
            if not set(drawn_as(art)) <= set(ours):
                raise BadInput(where, unknown("picture of ours", art, ours))
        elif not art.strip().casefold().endswith(images.ENDINGS):
            raise BadInput(where, f"{quoted(art)} is not a PNG, JPEG or WebP file")
        elif not paths:
            cause = f"{quoted(art)} did not come with it; bring the pack's whole folder, or a zip"
            raise BadInput(where, cause)
        elif (key := pictures.key(art)) not in paths:
            raise BadInput(where, unknown("picture", art, files))
        else:
            used[key] = paths[key]
    return tuple((key, images.shrunk(path, files[path])) for key, path in used.items())


def _arts(source: Source) -> Iterator[tuple[str, str]]:
    """Each entry's `art`, with its place. What has the wrong shape is left to the catalogue."""
    for file, table in source.tables():
        for section, entries in table.items():
            for id_, entry in entries.items() if isinstance(entries, dict) else ():
                for key, art in entry.items() if isinstance(entry, dict) else ():
                    if slug(key) == "art" and isinstance(art, str) and art:
                        yield f"{file}, {section[:60]}, {id_[:60]}, art", art


def expect_own_id(pack: Pack) -> None:
    if (id_ := pack.head.id) in (each.head.id for each in pack.ruleset.built_in_packs()):
        cause = f"it clashes with the built-in pack {quoted(id_)}"
        raise BadInput(f"{pack.source.texts[0][0]}, id", cause)


def checked(pack: Pack, others: Sequence[Source], warnings: Sequence[Problem] = ()) -> OpenedPack:
    """Among the other packs of its game. A fault in an entry is raised."""
    ruleset, head, file = pack.ruleset, pack.head, pack.source.texts[0][0]
    expect_own_id(pack)
    if not head.name.strip():
        raise BadInput(f"{file}, name", "it is empty; give the pack a name")
    available = [pack.source, *(each for each in others if each.head.id != head.id)]
    try:
        with_needs = ruleset.packs_among(available, [head.id])
    except BadInput as error:
        unmet = UnmetNeed(error.where, error.message)
        unmet.pack = pack
        raise unmet from None
    _expect_sound(pack, with_needs)
    if not pack.scenarios and not any(table for _, table in pack.source.tables()):
        cause = "it holds nothing; if it has more files, bring its whole folder, or a zip"
        raise BadInput(file, cause)
    problems = [*_in_scenarios(pack, available), *warnings, *_clashes(pack, available)]
    return OpenedPack(pack, sorted(problems, key=lambda each: each.level != "error"), available)


def _expect_sound(pack: Pack, with_needs: Sequence[Source]) -> None:
    """It may be an entry of another pack that this one spoils."""
    try:
        pack.ruleset.for_packs(with_needs)
    except BadInput as error:
        files = tuple(file for file, _ in pack.source.texts)
        if error.problem.where.startswith(files):
            raise
        raise BadInput(files[0], f"with it, another pack has a fault ({error})") from None


def _in_scenarios(pack: Pack, available: Sequence[Source]) -> Iterator[Problem]:
    ruleset, quests = pack.ruleset, pack.quests()
    stems = [id_.partition(":")[2] for id_ in quests]
    for path, _ in pack.scenarios:
        with naming(path):
            found = ruleset.scenarios.check(ruleset.with_packs(quests[pack.id_of(path)], available))
        for number, branch in enumerate(branching.branches_of(quests[pack.id_of(path)]), 1):
            if not named(branch.quest, quests) and (meant := slip_for(branch.quest, stems)):
                cause = f"No quest of the pack has this id; did you mean {quoted(meant)}?"
                found = [*found, Problem("warning", f"branches #{number}, quest", cause)]
        yield from (replace(each, where=f"{path}, {each.where}".strip(", ")) for each in found)


def _clashes(pack: Pack, available: Sequence[Source]) -> Iterator[Problem]:
    """With the other packs that it could not be on with, or that it would break."""
    ruleset, own = pack.ruleset, pack.head.id
    for other in available[1:]:
        if own in other.head.needs or (_replaces(other) and _replaces(pack.source)):
            with suppress(BadInput):  # for a need that the other lacks
                both = ruleset.packs_among(available, [other.head.id, own])
                try:
                    ruleset.for_packs(both)
                except BadInput as error:
                    cause = f"it cannot be on with the pack {quoted(other.head.id)} ({error})"
                    yield Problem("warning", pack.source.texts[0][0], cause)


def _replaces(source: Source) -> bool:
    return any("replaces" in text.casefold() for _, text in source.texts)
