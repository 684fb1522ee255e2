"""QuestDown's syntax: blocks, their events, and bodies of text and actions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from undercroft.core.files.problems import BadInput
from undercroft.formats.report import Report

MAX_BLOCKS = 300
MAX_TAGS = 3_000
MAX_DEPTH = 10  # of branches in branches, and of tags in tags

MUDDLED = "A part of the script is not understood, and is left out."
_UNPAIRED = "A script's brackets or branches do not pair up, so it may not run as was meant."

_OPENING = re.compile(r"\{\s*+\[\[")
# The last is a pair such as `escape[B2]`, whose bracket is no half of a tag's end.
_TOKEN = re.compile(r"\[\[(?!\[)|\]\]|[{}]|\[[^\[\]{}]{0,400}+\](?!\](?!\]))")
_PLACELESS = "START|EXIT|FINISH|MONSTER_ON|HIDE_ON"
_EVENT = re.compile(
    rf"(?:^|(?<=[;,)]))\s*+(ON_\w++|{_PLACELESS})(?=\s*+(?:[:;,()]|$))", re.IGNORECASE
)
_MARKER = re.compile(
    rf"[\s(]*+(?!ON_|(?:{_PLACELESS})\b)(\w*+)[\s)]*+[,;]?",
    re.IGNORECASE,
)
_MODIFIER = re.compile(r"\s*+:\s*+(REPEAT|LAST|R)\b", re.IGNORECASE)
_LATE_MODIFIER = re.compile(r"(?<=\))\s*+:\s*+(REPEAT|LAST|R)$", re.IGNORECASE)
_ACTION = re.compile(r"\s*(\w*)\s*(.*)", re.DOTALL)
_OPTION = re.compile(r"\((.*?)\)\s*+(?::|$)(.*)", re.DOTALL)
_ATTRIBUTE = re.compile(r"(?:^|,)\s*+(\w++)\s*+=")
_CLOSERS = {"ENDIF": "IF", "END": "ASK", "ENDASK": "ASK", "ENDSELECT": "SELECT"}
_CLOSERS["ENDOPTION"] = "OPTION"


@dataclass
class Action:
    """Text is the action with no name. A branch holds what lies between its keywords."""

    name: str
    argument: str = ""
    test: str = ""  # of an option
    body: "list[Action]" = field(default_factory=list)
    otherwise: "list[Action]" = field(default_factory=list)


@dataclass(frozen=True)
class Event:
    name: str
    argument: str = ""
    repeat: bool = False
    last: bool = False


@dataclass(frozen=True)
class Block:
    where: str
    marker: str  # in lower case
    events: list[Event]
    body: list[Action]


@dataclass
class _Branch:
    action: Action
    into: list[Action]
    is_chained: bool = False  # an ELSEIF with a condition, which shares its IF's end


def has_script(notes: str) -> bool:
    return bool(_OPENING.search(notes))


def blocks(notes: str, report: Report) -> list[Block]:
    _within_limits(notes, "notes")
    starts = [opening.start() for opening in _OPENING.finditer(notes)]
    if len(starts) > MAX_BLOCKS:
        raise BadInput("notes", f"it has {len(starts):,} blocks; the limit is {MAX_BLOCKS}")
    found = []
    for start, end in zip(starts, [*starts[1:], len(notes)], strict=False):
        where = f"notes, line {notes.count(chr(10), 0, start) + 1}"
        parts = list(_parts(notes[start + 1 : end].lstrip(), where, report, braced=True))
        head = parts[0][1] if parts and parts[0][0] else ""
        marker = _MARKER.match(head)
        events = _events(head[marker.end() :] if marker else head.lstrip("( "), where, report)
        body = _tree(parts[1:], where, report)
        found.append(Block(where, marker[1].lower() if marker else "", events, body))
    return found


def body(text: str, where: str, report: Report) -> list[Action]:
    """One with no braces or events round it."""
    _within_limits(text, where)
    return _tree(list(_parts(text, where, report, braced=False)), where, report)


def every(actions: list[Action]) -> Iterator[Action]:
    for action in actions:
        yield action
        yield from every([*action.body, *action.otherwise])


def attributes(argument: str) -> tuple[str, dict[str, str]]:
    """What comes before the first `KEY=`, and each value by its key in capitals."""
    keys = list(_ATTRIBUTE.finditer(_blanked(argument)))
    ends = [*(key.start() for key in keys), len(argument)]
    values = {
        key[1].upper(): argument[key.end() : end].strip(" \t\n,")
        for key, end in zip(keys, ends[1:], strict=True)
    }
    return argument[: ends[0]].strip(), values


def _within_limits(text: str, where: str) -> None:
    if (count := text.count("[[")) > MAX_TAGS:
        raise BadInput(where, f"it has {count:,} tags in [[ ]]; the limit is {MAX_TAGS:,}")


def too_deep(where: str) -> BadInput:
    return BadInput(where, f"the script is nested too deeply; the limit is {MAX_DEPTH} levels")


def _parts(text: str, where: str, report: Report, braced: bool) -> Iterator[tuple[bool, str]]:
    """Whether each is a tag, and its text. A block ends at its closing brace."""
    depth = braces = start = 0
    for token in _TOKEN.finditer(text):
        if token[0] == "[[":
            if not depth:
                if token.start() > start:
                    yield False, text[start : token.start()]
                start = token.end()
            depth += 1
            if depth > MAX_DEPTH:
                raise too_deep(where)
        elif token[0] == "]]" and depth:
            depth -= 1
            if not depth:
                yield True, text[start : token.start()]
                start = token.end()
        elif token[0] == "{":
            braces += 1
        elif token[0] == "}" and braces:
            braces -= 1
        elif token[0] == "}" and braced:
            text, braced = text[: token.start()], False
            break
    if braced or depth:
        report.warn(where, _UNPAIRED)
    yield bool(depth), text[start:].rstrip("]") if depth else text[start:]


def _blanked(text: str) -> str:
    """With the tags in it painted out, so that their commas part nothing."""
    letters, depth, start = list(text), 0, 0
    for token in _TOKEN.finditer(text):
        if token[0] == "[[":
            start, depth = start if depth else token.start(), depth + 1
        elif token[0] == "]]" and depth:
            depth -= 1
            if not depth:
                letters[start : token.end()] = "#" * (token.end() - start)
    return "".join(letters)


def _events(head: str, where: str, report: Report) -> list[Event]:
    names = list(_EVENT.finditer(_blanked(head)))
    ends = [*(name.start() for name in names), len(head)]
    if not names or head[: ends[0]].strip(" \t\n(),;"):
        report.warn(where, MUDDLED)
    events = []
    for name, end in zip(names, ends[1:], strict=True):
        rest, modifiers = head[name.end() : end].rstrip(" \t\n,;"), set()
        while (early := _MODIFIER.match(rest)) and early[1].upper() not in modifiers:
            modifiers.add(early[1].upper())
            rest = rest[early.end() :]
        if late := _LATE_MODIFIER.search(rest):
            modifiers.add(late[1].upper())
            rest = rest[: late.start()]
        repeats = bool(modifiers & {"REPEAT", "R"})
        events.append(Event(name[1].upper(), _unwrapped(rest), repeats, "LAST" in modifiers))
    return events


def _unwrapped(text: str) -> str:
    """Out of its parentheses, though the last be missing or doubled."""
    text = text.strip().removeprefix("(")
    for _ in range(min(text.count(")") - text.count("("), MAX_DEPTH)):
        text = text.rstrip().removesuffix(")")
    return text.strip()


def _action(tag: str) -> Action:
    found = _ACTION.match(tag)
    assert found
    name, rest = found[1].upper() or "?", found[2].strip()
    if name == "OPTION" and (option := _OPTION.match(rest)):
        return Action(name, option[2].strip(), test=option[1])
    return Action(name, rest[1:].strip() if rest.startswith(":") else _unwrapped(rest))


def _tree(parts: list[tuple[bool, str]], where: str, report: Report) -> list[Action]:
    top: list[Action] = []
    stack: list[_Branch] = []
    for is_tag, text in parts:
        action = _action(text) if is_tag else Action("", text)
        is_chained = False
        if action.name in ("ELSE", "ELSEIF"):
            branch = stack[-1] if stack and stack[-1].action.name in ("IF", "ASK") else None
            if not branch or branch.into is branch.action.otherwise:
                report.warn(where, _UNPAIRED)
                continue
            branch.into = branch.action.otherwise
            if not action.argument:
                continue
            action.name, is_chained = "IF", True
        elif action.name in _CLOSERS:
            if not _close(stack, _CLOSERS[action.name]):
                report.warn(where, _UNPAIRED)
            continue
        elif action.name == "OPTION" and stack and stack[-1].action.name == "OPTION":
            stack.pop()
        if is_tag or text.strip():
            (stack[-1].into if stack else top).append(action)
        if action.name in ("IF", "ASK", "SELECT", "OPTION"):
            stack.append(_Branch(action, action.body, is_chained))
            if len(stack) > MAX_DEPTH:
                raise too_deep(where)
    if stack:
        report.warn(where, _UNPAIRED)
    return top


def _close(stack: list[_Branch], name: str) -> bool:
    """The innermost of that name or, if there is none, the innermost. Whether it paired up."""
    opened = [n for n, each in enumerate(stack) if not each.is_chained]
    alike = [n for n in opened if stack[n].action.name == name]
    if not alike and (not opened or name == "OPTION"):
        return False
    depth = (alike or opened)[-1]
    is_paired = all(n <= depth or stack[n].action.name == "OPTION" for n in opened)
    del stack[depth:]
    return is_paired
