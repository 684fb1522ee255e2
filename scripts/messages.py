"""Every message in the source, templates, scripts and art. Run, it prints the gettext template.

Babel's own readers of Python and JavaScript miss a message within another's arguments, so it is
given readers of ours.
"""

import ast
import re
import sys
from collections.abc import Collection, Iterator
from itertools import takewhile
from pathlib import Path
from typing import IO, Any

from babel.messages import Catalog, extract
from babel.messages.pofile import write_po

SOURCE = Path(__file__).resolve().parents[1] / "src" / "undercroft"
_KEYWORDS: dict[str, Any] = {
    "say": (1,),
    **dict.fromkeys(("say_as", "sayAs"), ((1, "c"), 2)),
    **dict.fromkeys(("say_count", "sayCount"), (1, 2)),
}
_STRING = "|".join(rf"{quote}(?:[^{quote}\\\n]|\\.)*{quote}" for quote in "\"'")
_CALL = re.compile(rf"\b({'|'.join(_KEYWORDS)})\(((?:\s*(?:{_STRING})\s*,?)*)")
_Found = Iterator[tuple[int, str, tuple[str, ...], list[str]]]


def _python(file: IO[bytes], keywords: Collection[str], *_: Any, **__: Any) -> _Found:
    for node in ast.walk(ast.parse(file.read())):
        if isinstance(node, ast.Call):
            name = str(getattr(node.func, "id", "") or getattr(node.func, "attr", ""))
            literals = takewhile(lambda each: isinstance(each, ast.Constant), node.args)
            if name in keywords and (ids := tuple(map(ast.literal_eval, literals))):
                yield node.lineno, name, ids, []


def _javascript(file: IO[bytes], *_: Any, **__: Any) -> _Found:
    text = file.read().decode()
    for call in _CALL.finditer(text):
        if ids := tuple(map(ast.literal_eval, re.findall(_STRING, call[2]))):
            yield text.count("\n", 0, call.start()) + 1, call[1], ids, []


def _art(file: IO[bytes], *_: Any, **__: Any) -> _Found:
    """What the faces of dice show, for a screen reader."""
    for number, line in enumerate(file.read().decode().splitlines(), 1):
        for words in re.findall(r'data-words="([^"]+)"', line):
            yield number, "sayAs", ("die face", words), []


_READERS: dict[str, Any] = {".svg": _art, ".py": _python, ".js": _javascript, ".html": "jinja2"}


def extracted() -> Catalog:
    catalog = Catalog(project="Undercroft", fuzzy=False)
    for path in sorted(SOURCE.rglob("*")):
        if path.suffix in _READERS and re.search(rb"say|data-words", path.read_bytes()):
            place, reader = path.relative_to(SOURCE).as_posix(), _READERS[path.suffix]
            options = {"silent": "false"}
            for line, id_, _, context in extract.extract_from_file(
                reader, path, _KEYWORDS, options=options
            ):
                catalog.add(id_, locations=[(place, line)], context=context)
    return catalog


if __name__ == "__main__":
    write_po(sys.stdout.buffer, extracted())
