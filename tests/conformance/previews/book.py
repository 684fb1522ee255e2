"""All that a game's screen may say of an offer: each sort of claim has a check, or a reason."""

import ast
import re
from collections import Counter
from pathlib import Path

import msgspec
from msgspec.structs import replace

from tests.conformance.previews.trial import Offer, Void
from tests.english import InEnglish
from undercroft import games
from undercroft.core.screen.scene import Command, Viewer

_WORD = r"[A-Z][\w'\u2019-]*"
_SHORT = {
    "<name>": rf"(?:[Tt]he )?{_WORD}(?:(?: of| the| of the)? (?:{_WORD}|\d+(?![\w%+/])))*",
    "<%>": r"(\d+%|over 99%|under 1%)",
    "<n>": r"(\d[\d,]*)",
}
_NUMBER = re.compile(r"(over |under )?\d+%|(?<=· )[\d,]+\s(gold|Pearl)|save \d")
_GAP = re.compile(r"[\s.,;:·?]*")


def _compiled(pattern):
    pattern = pattern.replace("<names>", "<name>(?:(?:, | and | or )<name>)*")
    for short, long in _SHORT.items():
        pattern = pattern.replace(short, long)
    return re.compile(rf"(?:{pattern})(?!\w)")


def _value(word):
    return int(word.replace(",", "")) if word and re.fullmatch(r"\d[\d,]*", word) else word


def _refusals(ruleset):
    """A pattern for each reason in the game's source. Refusals have their own tests."""
    for path in (Path(games.__file__).parent / ruleset.id).rglob("*.py"):
        source = path.read_text("utf-8")
        for node in ast.walk(ast.parse(source)) if "Refusal(" in source else ():
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Refusal":
                yield from _messages(node)
                parts = getattr(node.args[-1], "values", node.args[-1:])
                words = [getattr(part, "value", None) for part in parts]
                if sum(len(each) for each in words if isinstance(each, str)) > 15:
                    yield "".join(re.escape(w) if isinstance(w, str) else "[^.]+?" for w in words)


def _messages(node):
    for call in ast.walk(node):
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") in ("say", "say_count"):
            for text in (each.value for each in call.args if isinstance(each, ast.Constant)):
                if len("".join(words := re.split(r"\{\w+\}", text))) > 15:
                    yield "[^.]+?".join(map(re.escape, words))


class Book:
    def __init__(self, ruleset, *, usual, surprises=(), passing=None, handfuls=(), cards):
        """`usual` gives a die's face when it is not in question, or None for any. `surprises`
        are the events that nobody could foresee. `passing` is what a seat does while another is
        under orders. `handfuls` are the rolls in which each die needs the announced number. `cards`
        gives the printed texts that a state's offers may quote."""
        self.ruleset, self.usual, self.surprises = ruleset, usual, surprises
        self.passing, self.handfuls, self._cards = passing, handfuls, cards
        self.decoder = msgspec.json.Decoder(ruleset.types.state)
        self.checks, self._patterns, self._always = {}, {}, []
        self.unchecked(*_refusals(ruleset))

    def claim(self, pattern):
        """The check gets the offer and the pattern's groups."""

        def add(check):
            self._patterns[_compiled(pattern)] = self.checks[check.__name__] = check

        return add

    def always(self, check):
        """For what is drawn, or goes without saying. The check raises Void if there is none."""
        self.checks[check.__name__] = check
        self._always.append(check)

    def unchecked(self, *patterns):
        self._patterns |= dict.fromkeys(map(_compiled, patterns))

    def claims(self, offer):
        """Each check with its words and groups. Words that nobody has listed have no check."""
        cards = sorted(filter(None, self._cards(offer.state)), key=len, reverse=True)
        for text in offer.texts:
            for card in cards:
                text = text.replace(card, " ")
            yield from self._read(text)
        for label in reversed(offer.labels):  # it names the deed; only a number claims anything
            if number := _NUMBER.search(label):
                yield from self._read(label[number.start() :])
                break
        yield from ((check, "", ()) for check in self._always)

    def _read(self, text):
        at = _GAP.match(text).end()
        while at < len(text):
            found = [m for pattern in self._patterns if (m := pattern.match(text, at))]
            if not found:
                yield None, text[at:], ()
                return
            best = max(found, key=lambda m: (m.end(), bool(self._patterns[m.re])))
            if check := self._patterns[best.re]:
                yield check, best[0], tuple(map(_value, best.groups()))
            at = _GAP.match(text, best.end()).end()


class Audit:
    """Tries offers, and gathers what is false."""

    def __init__(self, book):
        self.book, self.faults, self.held = book, {}, Counter()
        self._tried, self._seen = Counter(), set()

    def look(self, state, viewer, gestures, most=None):
        """At all that this person is offered. A sort of claim about a sort of order is tried at
        `most` so many times."""
        ruleset, encoded = self.book.ruleset, msgspec.json.encode(state)
        view = ruleset.game.view(state, viewer.seat)
        scene = InEnglish(ruleset.screen).scene(view, viewer)
        on_sheets = [button for sheet in scene.sheets for button in sheet.buttons]
        offers = [*self._of(encoded, (*scene.prompt.buttons, *on_sheets, *scene.menu))]
        for gesture in gestures(scene):
            seen = InEnglish(ruleset.screen).preview(view, viewer, gesture)
            # What an onlooker too is told of the place is no promise.
            about = InEnglish(ruleset.screen).preview(view, Viewer(viewer.seat, ()), gesture).lines
            seen = replace(seen, lines=tuple(line for line in seen.lines if line not in about))
            offers += self._of(encoded, seen.buttons, seen)
        for offer in offers:
            self._hold(offer, most)

    def hint(self, state, seat, action, most=None):
        """At the action's own preview, and at the questions that it leads to."""
        ruleset, encoded = self.book.ruleset, msgspec.json.encode(state)
        seen = InEnglish(ruleset.screen).explain(ruleset.game.view(state, seat), seat, action)
        command = Command((seat,), action)
        for offer in self._of(encoded, seen.buttons, seen):
            self._hold(offer, most)
        for asked, question, then, lead in Offer(
            self.book, ruleset, encoded, command, ()
        ).run.asked:
            view = ruleset.game.view(self.book.decoder.decode(then), asked)
            for button in InEnglish(ruleset.screen).question(view, asked, question).buttons:
                texts, steps = (button.detail, button.confirm), (*lead, button.answer)
                self._hold(Offer(self.book, ruleset, encoded, command, texts, lead=steps), most)

    def _of(self, encoded, buttons, seen=None, above=()):
        """A preview's own words and drawing are about its first button."""
        for place, button in enumerate(buttons):
            labels, shapes = (*above, button.label), ()
            texts = (button.detail, button.confirm)
            if seen and not place and button.command:
                texts, shapes = (*texts, seen.odds, *seen.lines, *seen.warnings), seen.shapes
            if (button.command or button.tool) and not button.refusal:
                book = self.book
                yield Offer(book, book.ruleset, encoded, button.command, texts, labels, shapes)
            yield from self._of(encoded, button.menu, above=labels)

    def _hold(self, offer, most):
        order = offer.command and offer.command.order
        sort = type(order), type(getattr(order, "then", None)), bool(offer.lead)
        for check, words, groups in dict.fromkeys(self.book.claims(offer)):
            if not check:
                self.faults.setdefault(words[:24], f"no check or reason is listed for {words!r}")
                continue
            key = check, sort
            is_enough = most and (
                self._tried[key] >= most or (words and (key, words) in self._seen)
            )
            if is_enough or not offer.command:
                continue
            try:
                check(offer, *groups)
            except Void:
                continue
            except AssertionError as error:
                fault = f"{check.__name__}: {words!r} of {order} in {offer.labels}, {error}"
                self.faults.setdefault(key, fault)
            self._tried[key] += 1
            self._seen.add((key, words))
            self.held[check.__name__] += 1
