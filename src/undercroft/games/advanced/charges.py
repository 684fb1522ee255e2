"""An item with charges is another item for each number that it may have left (AHQ-X-5).

So its charges go wherever it does: into a pile, a friend's hands, a save and the next quest.
"""

from collections.abc import Iterable, Iterator

from msgspec.structs import asdict

from undercroft.core.content.ability import ALWAYS
from undercroft.core.screen.message import Form, Text, say
from undercroft.games.advanced.entries import Item

_JOINT = "@"  # which no pack's id can hold


class Drained(Item, frozen=True, kw_only=True):
    """With fewer charges than it came with."""

    def noun(self, form: Form = "bare", count: int = 1) -> Text:  # type: ignore[override]
        if self.charges:
            return Item.noun(self, form, count)
        return say("{item} (spent)", item=Item.noun(self, form, count))


def whole(item: Item) -> str:
    """The id that its pack gives it."""
    return item.id.partition(_JOINT)[0]


def after_use(item: Item) -> str:
    """What is left of one; "" if nothing is."""
    if not item.charges or (item.charges == 1 and item.kind == "supply"):
        return ""
    return f"{whole(item)}{_JOINT}{item.charges - 1}"


def drained(items: Iterable[Item]) -> Iterator[Item]:
    """All that these can become. One that is spent keeps only what is always on."""
    for item in items:
        for left in range(item.kind == "supply", 0 if type(item) is Drained else item.charges):
            fields = asdict(item)
            fields |= {"id": f"{item.id}{_JOINT}{left}", "charges": left}
            fields |= {"sold": False, "price": item.price * (left + 1) // (item.charges + 1)}
            if not left:
                kept = {key: each for key, each in item.abilities.items() if each.when == ALWAYS}
                fields |= {"abilities": kept, "spell": ""}
            yield Drained(**fields)
