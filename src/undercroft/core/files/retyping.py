"""What word processors, web pages and habit do to TOML and JSON, undone."""

import re

COMMENT = r"//[^\n]*+|/\*.*?(?:\*/|\Z)"  # in JSON

_CURLY = "\u201c\u201d\u201e"
_SLIPS = rf"""(?P<long>[{_CURLY}]{{3}}) (?P<lines>.*?) (?:[{_CURLY}]{{3}}|\Z)
    | [{_CURLY}] (?P<line>[^\n]*?)
        (?:(?P<closed>[{_CURLY}"])(?=\s*+(?:[,:=\]}}\#]|/[/*]|\Z)|[ \t]*+\n)|$)
    | (?P<truth>\b(?:True|TRUE|False|FALSE)\b)
    | \xa0"""
_FLAGS = re.VERBOSE | re.DOTALL | re.MULTILINE
# A string that is never closed is taken whole, or the search would start again at each quote.
_TOML = re.compile(
    rf"""(?P<kept>"{{3}}(?:[^"\\]++|\\.|"(?!""))*+"{{0,5}} | '{{3}}(?:[^']++|'(?!''))*+'{{0,5}}
        | "(?:[^"\\\n]++|\\.)*+"? | '[^'\n]*+'? | \#[^\n]*+)
    | {_SLIPS} | ,(?=\s*+[\]}}])""",
    _FLAGS,
)
_JSON = re.compile(
    rf"""(?P<kept>(?:[^"/,TF\xa0{_CURLY}]++ | "(?:[^"\\]++|\\.)*+"?
        | ,(?!(?:\s++|{COMMENT})*+[\]}}]))++)
    | {_SLIPS} | , | {COMMENT}""",
    _FLAGS,
)


def retyped(text: str) -> str:
    """For TOML that did not parse. Strings stay as they are, and everything keeps its place.

    Curly quotes round a value become straight, True becomes true, and a no-break space or a comma
    before a closing bracket becomes a space.
    """
    return _TOML.sub(_mended, text)


def retyped_json(text: str) -> str:
    """The same, and comments go too.

    A JSON5 parser would refuse True and curly quotes, and let a key be given twice.
    """
    return _JSON.sub(_mended, text)


def _mended(token: re.Match[str]) -> str:
    if token["kept"]:
        return token[0]
    if token["long"]:
        return '"""' + token["lines"] + '"""' * (len(token[0]) > len(token["lines"]) + 3)
    if token["line"] is not None:
        return '"' + token["line"] + '"' * bool(token["closed"])
    return token[0].lower() if token["truth"] else "\n" * token[0].count("\n") or " "
