"""What every thing in a pack has, and how one names another."""

from collections.abc import Callable
from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from undercroft.core.screen.message import Form, Term, Text, written

Name = Annotated[str, Meta(max_length=200)]
Prose = Annotated[str, Meta(max_length=20_000)]
FullId = Callable[..., str]  # gives an id in full; any further arguments are other sections


def names(
    *sections: str, within: Callable[[str, FullId], str] | None = None, counted: bool = False
) -> Meta:
    """Marks a string as the id of an entry in one of these sections of a pack.

    As in `Annotated[str, names("items")]`. The catalogue checks it and spells it out in full.
    For a string with ids among other words, `within` rewrites it with each one spelt out.
    One that is `counted` is a list such as "2 rope, sword".
    """
    return Meta(extra={"sections": sections, "within": within, "counted": counted})


def about(title: str | None = None, help: str | None = None) -> Meta:
    """A key's words in the forms and the schemas, where its name does not say enough."""
    return Meta(title=title, description=help)


class Data(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """A table of a pack or a scenario."""


class Entry(Data, frozen=True, kw_only=True):
    is_named_by_id: ClassVar[bool] = False  # if it has no name, rather than being refused
    uninherited: ClassVar[tuple[str, ...]] = ()  # by one that is like it, and does not replace it
    is_figure: ClassVar[bool] = False  # so a user's one with no picture shows its initials
    fills_squares: ClassVar[bool] = False  # so a user's picture of it is not cut to a disc

    id: Name = ""  # from its heading: `pack:id`, or bare in the base pack and the scenario
    name: Name = ""
    plural: Annotated[Name, about(help="Only if English does not make it by rule.")] = ""
    text: Annotated[
        Prose,
        about("Words on its card", "They take the place of the sentences that its abilities make."),
    ] = ""
    rule: Name = ""  # in the game's rules reference
    art: Name = ""  # one of our symbols, or a picture's file in the pack
    colour: Annotated[str, Meta(pattern=r"^(#[0-9a-fA-F]{6})?$")] = ""  # of a ring round that
    like: Name = ""  # whatever it leaves out is as in this entry
    replaces: Name = ""  # it takes the place and the id of this entry of another pack

    def noun(self, form: Form = "bare", count: int = 1) -> Term:
        return Term(self.name, form, count, self.plural)

    @property
    def own_text(self) -> Text:
        return written(self.text)
