"""What a file picks up in a chat or a forum: a code fence, and comments or slips in its JSON."""

import re

from undercroft.core.files.retyping import COMMENT, retyped_json

_FENCE = re.compile(r"^[ \t]*+```[\w-]*+[ \t]*+$", re.MULTILINE)
_GAP = rf"(?:\s++|{COMMENT})*+"
_JSON = re.compile(rf'{_GAP}(?:\{{|\[{_GAP}(?:\[{_GAP})?[{{"\]])', re.DOTALL)


def is_json(text: str) -> bool:
    return bool(_JSON.match(text))


def unwrapped(text: str) -> str:
    """Lines keep their numbers. A fence counts only if nothing but comments comes before it."""
    first = _FENCE.search(text)
    if first and re.fullmatch(_GAP, text[: first.start()], re.DOTALL):
        *_, last = _FENCE.finditer(text, first.start())
        end = last.start() if last.start() > first.start() else len(text)
        text = "\n" * text.count("\n", 0, first.start()) + text[first.end() : end]
    return retyped_json(text) if is_json(text) else text
