"""Files of art. Each game has its own, and may also use anything in the common one."""

from importlib.resources import files
from importlib.resources.abc import Traversable

COMMON = files("undercroft.draw") / "art.svg"


def inside(file: Traversable) -> str:
    """The markup within the file's outer element."""
    text = file.read_text(encoding="utf-8")
    return text[text.index(">", text.index("<svg")) + 1 : text.rindex("</svg>")]
