"""Every game's rules reference has the rules that are cited, and says where each comes from."""

import re
from pathlib import Path

import pytest

import undercroft
from undercroft import games
from undercroft.server.pages.reference import render


@pytest.fixture(params=games.GAMES)
def reference(request):
    """Its rules' prefix, and its text."""
    text = games.ruleset(request.param).reference.read_text("utf-8")
    return re.search(r"\*\*([A-Z]+)-[A-Z]+-\d+\*\*", text)[1], text


def test_every_rule_that_is_cited_has_one_anchor(reference):
    prefix, text = reference
    anchors = re.findall(rf'id="({prefix}-[^"]+)"', render(text).html)
    assert len(anchors) == len(set(anchors))
    package, rule_id = Path(undercroft.__file__).parent, re.compile(rf"\b{prefix}-[A-Z]+-\d+\b")
    files = [path for kind in ("py", "toml", "md", "js") for path in package.rglob(f"*.{kind}")]
    cited = {rule for path in files for rule in rule_id.findall(path.read_text("utf-8"))}
    assert cited == set(anchors)


def test_every_rule_says_where_it_comes_from(reference):
    prefix, text = reference
    source = re.compile(rf"\*(Published|Ruling|House rule \({prefix}-OPT-\d+\)):\* ")
    lines = re.findall(rf"^- \*\*({prefix}-\S+)\*\* (.*)$", text, re.MULTILINE)
    assert lines
    for rule, line in lines:
        assert rule.startswith("WC-EX-") or source.match(line), rule  # examples are only worked
