"""A language with no plain Latin letter in it, so that any English left over shows.

It has only the messages that are extracted for translators. So an f-string shows, and so does a
fragment that is glued to a message.
"""

import re
from functools import cache
from string import ascii_letters

from babel.messages import Catalog

from scripts.messages import extracted
from undercroft.core.screen.language import ENGLISH, Language

_ACCENTED = str.maketrans(ascii_letters, "åƀçđéƒĝĥîĵķļɱñöþɋŕšţûṽŵẋýžÅƁÇĐÉƑĜĤÎĴĶĻṀÑÖÞɊŔŠŢÛṼŴẊÝŽ")
_ENGLISH = re.compile(r"[A-Za-z]*[a-z][A-Za-z]*|[A-Z]{2,}")  # a lone capital marks a note or a die
_RULE = re.compile(r"\b[A-Z]+(-[A-Z]+)+-\d+")


def accented(text):
    return re.sub(r"(\{\w+\})|[^{]+", lambda part: part[1] or part[0].translate(_ACCENTED), text)


def english_in(text):
    return _ENGLISH.findall(_RULE.sub("", text))


@cache
def _catalog():
    catalog = Catalog("el", fuzzy=False)  # Babel's own words for lists are then in Greek
    for each in extracted():
        if each.id:
            string = tuple(map(accented, each.id)) if each.pluralizable else accented(each.id)
            catalog.add(each.id, string, locations=each.locations, context=each.context)
    return catalog


class Pseudo(Language):
    """Given the `authors`' texts, it leaves in English a term that is none of theirs."""

    def __init__(self, authors=None):
        super().__init__("el", _catalog())
        self._authors = authors

    def authored(self, term):
        text = super().authored(term)
        return accented(text) if self._is_authored(term.text) else text

    def _is_authored(self, text):
        if self._authors is None or text.lower() in self._authors:
            return True
        return all(w[0].isupper() and w.lower() in self._authors for w in text.split())  # a name


_pseudo = cache(Pseudo)


def on_request(connection):
    """For a server: a device asks for the pseudo-language with a cookie."""
    return _pseudo() if connection.cookies.get("language") == "pseudo" else ENGLISH
