"""A pack as the workshop holds it: plain tables, which need not make a sound pack yet."""

import re
from functools import cache, lru_cache

import msgspec
import tomli_w
from msgspec import Struct, field

from undercroft import games
from undercroft.core.content import pictures
from undercroft.core.content.catalogue import sections
from undercroft.core.content.entry import Entry
from undercroft.core.content.pack import FORMAT, HEAD_FILE, Source
from undercroft.core.files import reading
from undercroft.core.files.document import Document
from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import slug
from undercroft.formats.pack import images
from undercroft.formats.pack.reader import Pack
from undercroft.formats.pack.writer import files_of

Tables = dict[str, dict[str, Document]]  # by section and key

_TOKEN = re.compile(
    r"""
      "{3}(?:[^"\\]++|\\.|"(?!""))*+"{3,5} | '{3}.*?'{3,5} | "(?:[^"\\\n]++|\\.)*+" | '[^'\n]*+'
    | ^[ \t]*+(?P<above>\#[^\n]*+) | (?P<beside>\#[^\n]*+)
    | ^[ \t]*+\[++(?P<heading>[^\]\n,]++)\] | =
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)


class Removed(Struct):
    section: str
    key: str
    table: Document


class Work(Struct, omit_defaults=True):
    id: str
    head: Document  # its name, story, version and needs
    entries: Tables = field(default_factory=dict)
    files: dict[str, str] = field(default_factory=dict)  # by path: a digest of what is in it
    # By path: the library's quest in which it is edited, or else blank, and it is among the files.
    quests: dict[str, str] = field(default_factory=dict)
    comments: dict[str, list[str]] = field(default_factory=dict)  # by entry; blank for the head
    removed: list[Removed] = field(default_factory=list)

    @property
    def name(self) -> str:
        return str(self.head.get("name", ""))

    @property
    def text(self) -> str:
        return msgspec.json.encode(self).decode()

    def table(self, section: str, key: str) -> Document | None:
        return self.entries.get(section, {}).get(key)

    def written(self, game: str, entries: Tables) -> str:
        """Its pack.toml, with these entries."""
        head = {"kind": "pack", "format": FORMAT, "game": game, "id": self.id, **self.head}
        parts = [("", tomli_w.dumps(head, multiline_strings=True))]
        parts += (
            (f"{section}.{key}", _toml(msgspec.json.encode({section: {key: table}})))
            for section, tables in entries.items()
            for key, table in tables.items()
        )
        return "\n".join("\n".join([*self.comments.get(at, ()), text]) for at, text in parts)


@lru_cache(maxsize=4096)
def _toml(table: bytes) -> str:
    return tomli_w.dumps(msgspec.json.decode(table), multiline_strings=True)


def read(text: str) -> Work:
    try:
        return msgspec.json.decode(text, type=Work)
    except msgspec.DecodeError as error:
        raise BadInput("", f"The draft cannot be read: {error}") from None


@cache
def kinds_of(game: str) -> dict[str, type[Entry]]:
    """The type of each section's entries."""
    content = games.ruleset(game).content
    return sections(content.kind) if content else {}


@lru_cache(maxsize=8)
def text_of(pack: Pack) -> str:
    """Of one that was written elsewhere, with its keys and words spelt as ours are."""
    head, texts = pack.head, dict(pack.source.texts)
    cover = {"name": head.name, "version": str(head.version), "story": head.story}
    work = Work(head.id, {**cover, "needs": list(head.needs)}, tables_of(pack))
    files = files_of(pack).items()
    work.files = {path: pictures.digest(each) for path, each in files if path not in texts}
    paths = {pack.id_of(path): path for path, _ in pack.scenarios}
    work.quests = {paths[id_]: "" for id_ in pack.quests()}
    for text in texts.values():
        _gather_comments(text, work)
    return work.text


@lru_cache(maxsize=8)
def _tables(source: Source, game: str) -> bytes:
    kinds, found = kinds_of(game), Tables()
    for _, table in source.tables():
        for name, entries in table.items():
            section = slug(name).replace("-", "_")
            for key, entry in entries.items():
                fitted = reading.fitted(entry, kinds[section], f"{section}, {key}")
                found.setdefault(section, {})[slug(key)] = fitted
    return msgspec.json.encode(found)


def tables_of(pack: Pack) -> Tables:
    return msgspec.json.decode(_tables(pack.source, pack.ruleset.id), type=Tables)


def _gather_comments(text: str, work: Work) -> None:
    """Each goes with the entry that it stands above or in."""
    at, waiting = "", list[str]()
    for token in _TOKEN.finditer(f"{text}\n="):
        if heading := token["heading"]:
            section, key, *_ = [slug(part.strip("\"' ")) for part in f"{heading}.".split(".")]
            section = section.replace("-", "_")
            at = f"{section}.{key}" if work.table(section, key) is not None else ""
        if comment := token["above"] or token["beside"]:
            waiting.append(comment.rstrip())
        if waiting and not token["above"]:
            work.comments.setdefault(at, []).extend(waiting)
            waiting = []


def source_of(work: Work, game: str, entries: Tables, files: dict[str, bytes]) -> Source:
    """`files` are by path. It has only the pictures that these entries show."""
    arts = (str(each.get("art", "")) for tables in entries.values() for each in tables.values())
    shown = dict.fromkeys(pictures.key(art) for art in arts if pictures.is_file(art))
    found = tuple((path, files[path]) for path in shown if images.is_webp(files.get(path, b"")))
    return Source(((HEAD_FILE, work.written(game, entries)),), found)
