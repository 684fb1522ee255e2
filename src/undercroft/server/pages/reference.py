"""The page of a game's rules, with an anchor on each rule, and with a quest's own tables."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.token import Token
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from undercroft.core.match.match import Match
from undercroft.core.match.real_dice import DiceWanted
from undercroft.core.ruleset import OwnTable
from undercroft.server.web import markup, page, ruleset_of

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


def of_match(match: Match) -> Response:
    """The same page for every seat, so it is made only of what all of them know."""
    ruleset, wanted = match.ruleset, match.wanted
    rules = render(ruleset.reference.read_text(encoding="utf-8"))
    if own_tables := ruleset.scenarios.own_tables:
        scenario, _ = match.content()
        events = [entry.event for entry in match.log() if entry.only is None]
        called = wanted if isinstance(wanted, DiceWanted) and not match.is_secret(wanted) else None
        tables = own_tables(scenario, events, called.purpose if called else "")
        rules = _with_tables(rules, tables, ruleset.scenarios.cover(scenario).name)
    return page("rules.html", ruleset=ruleset, rules=rules)


def _with_tables(rules: Reference, tables: Sequence[OwnTable], name: str) -> Reference:
    """Each stands at the head of its rule."""
    html = rules.html
    for rule in dict.fromkeys(table.rule for table in tables):
        opening, own = f'<li id="{rule}">', [table for table in tables if table.rule == rule]
        html = html.replace(opening, opening + markup("own-tables.html", tables=own, name=name))
    return replace(rules, html=html)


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
