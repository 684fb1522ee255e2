"""How every page is filled in: users' text is escaped, and a value that is missing is an error."""

import jinja2
from markupsafe import Markup, escape
from msgspec.structs import replace

from undercroft.core.screen import message
from undercroft.core.screen.language import ENGLISH, Language
from undercroft.core.screen.message import Message, Words

_WORDING = ("say", "say_as", "say_count", "listed", "written", "capital", "percent")


def templates(package: str, folder: str = ".", language: Language = ENGLISH) -> jinja2.Environment:
    """Words become text as they are printed. A message's argument may be markup, such as a link."""

    def printed(value: object) -> object:
        if isinstance(value, Message) and any(isinstance(a, Markup) for _, a in value.args):
            args = tuple(
                (name, each if isinstance(each, int | float) else escape(language.text(each)))
                for name, each in value.args
            )
            return Markup(language.text(replace(value, args=args)))
        return language.text(value) if isinstance(value, Words) else value

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(package, folder),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=printed,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {name: getattr(message, name) for name in _WORDING}
    environment.globals["language"] = language
    environment.filters["text"] = language.rendered
    return environment
