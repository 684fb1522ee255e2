"""What word processors, web pages and habit do to TOML and JSON, undone."""

import re

_CURLY = "\u201c\u201d\u201e"
# A string that is never closed is taken whole, or the search would start again at each quote.
_TOKEN = re.compile(
    rf"""(?P<kept>"{{3}}(?:[^"\\]++|\\.|"(?!""))*+"{{0,5}} | '{{3}}(?:[^']++|'(?!''))*+'{{0,5}}
        | "(?:[^"\\\n]++|\\.)*+"? | '[^'\n]*+'? | \#[^\n]*+)
    | (?P<long>[{_CURLY}]{{3}}) (?P<lines>.*?) (?:[{_CURLY}]{{3}}|\Z)
    | [{_CURLY}] (?P<line>[^\n]*?) (?:(?P<closed>[{_CURLY}"])(?=\s*+(?:[,:=\]}}\#]|\Z)|[ \t]*+\n)|$)
    | (?P<truth>\b(?:True|TRUE|False|FALSE)\b)
    | \xa0 | ,(?=\s*+[\]}}])""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)


def retyped(text: str) -> str:
    """For a text that did not parse. Strings stay as they are, and everything keeps its place.

    Curly quotes round a value become straight, True becomes true, and a no-break space or a comma
    before a closing bracket becomes a space.
    """
    return _TOKEN.sub(_mended, text)


def _mended(token: re.Match[str]) -> str:
    if token["kept"]:
        return token[0]
    if token["long"]:
        return '"""' + token["lines"] + '"""' * (len(token[0]) > len(token["lines"]) + 3)
    if token["line"] is not None:
        return '"' + token["line"] + '"' * bool(token["closed"])
    return token[0].lower() if token["truth"] else " "
