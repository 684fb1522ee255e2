"""Menus of buttons, and the keys that pick from them."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from undercroft.core.screen.message import Text
from undercroft.core.screen.scene import Button


def menu(label: Text, buttons: Sequence[Button], key: str = "", art: str = "") -> Button:
    """Greyed if every choice in it is refused for one and the same reason."""
    refusals = {button.refusal for button in buttons}
    refusal = refusals.pop() if len(refusals) == 1 else None
    return Button(label, key=key, art=art, refusal=refusal, menu=() if refusal else tuple(buttons))


def keyed(buttons: Iterable[Button]) -> tuple[Button, ...]:
    """The first nine get the keys 1 to 9."""
    return tuple(replace(b, key=str(n)) if n < 10 else b for n, b in enumerate(buttons, 1))


def usable_first(buttons: Iterable[Button]) -> tuple[Button, ...]:
    """Keyed, with the greyed ones last."""
    return keyed(sorted(buttons, key=lambda button: button.refusal is not None))
