"""The page of a game's rules, with an anchor on each rule."""

import re
from dataclasses import dataclass
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.token import Token
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from undercroft.server.web import page, ruleset_of

_ID = r"([A-Z]+(?:-[A-Z]+)+-\d+)\b"
_LEADING_ID = re.compile(rf"\**{_ID}")
_MENTIONED_ID = re.compile(rf"(?<=[ (]){_ID}")


@dataclass(frozen=True)
class Reference:
    html: str
    chapters: tuple[tuple[str, str], ...]  # anchor, title


def routes() -> list[Route]:
    return [Route("/rules/{ruleset}", _show)]


def _show(request: Request) -> Response:
    ruleset = ruleset_of(request)
    rules = render(ruleset.reference.read_text(encoding="utf-8"))
    return page("rules.html", ruleset=ruleset, rules=rules)


@lru_cache(maxsize=8)
def render(text: str) -> Reference:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = parser.parse(text)
    chapters = []
    opened: Token | None = None  # the list item or table row whose first words come next
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.type in ("list_item_open", "tr_open"):
            opened = token
        elif token.type in ("th_open", "td_open"):
            token.attrs.pop("style", None)  # alignment, which the content policy would refuse
        elif token.type == "inline":
            if opened and (rule := _LEADING_ID.match(token.content)):
                opened.attrSet("id", rule[1])
            opened = None
            if before and before.type == "heading_open":
                anchor = "-".join(re.findall(r"\w+", token.content.lower()))
                before.attrSet("id", anchor)
                if before.tag == "h2":
                    chapters.append((anchor, token.content))
    html = parser.renderer.render(tokens, parser.options, {})
    return Reference(_MENTIONED_ID.sub(r'<a href="#\1">\1</a>', html), tuple(chapters))
