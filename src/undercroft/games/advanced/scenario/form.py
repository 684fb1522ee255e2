"""What the players settle before a quest."""

from collections.abc import Mapping, Sequence

from undercroft.core.files.problems import BadInput
from undercroft.core.ruleset import Field, listed_names
from undercroft.core.screen.message import say
from undercroft.games.advanced.catalogue import SEATS, Catalogue
from undercroft.games.advanced.entries import Hero
from undercroft.games.advanced.scenario.schema import Scenario, catalogue_of

_FIELDS = (
    Field(
        "party",
        say("Party"),
        say("New Heroes are equipped in town, and take the ready party's seats below."),
        choices={"ready": say("The ready party"), "rolled": say("Roll up new Heroes")},
        new_in=SEATS,
    ),
    Field(
        "names",
        say("Names"),
        say("For new Heroes, with commas between. Leave it empty for ours."),
        new_in=SEATS,
    ),
)


def fields(scenario: Scenario) -> tuple[Field, ...]:
    """With more ready Heroes than seats, each seat has a choice of them."""
    catalogue = catalogue_of(scenario)
    if len(catalogue.heroes) == len(SEATS):
        return _FIELDS
    heroes = {id_: hero.noun() for id_, hero in catalogue.heroes.items()}
    choices = (
        Field(
            seat,
            say("Ready Hero {number}", number=number),
            choices={usual.id: usual.noun()} | heroes,
            new_in=(seat,),
        )
        for number, (seat, usual) in enumerate(catalogue.seated.items(), 1)
    )
    return (*_FIELDS, *choices)


def names(answers: Mapping[str, str]) -> list[str]:
    return listed_names(answers, "names", len(SEATS))


def sheets(
    catalogue: Catalogue, answers: Mapping[str, str], seats: Sequence[str]
) -> dict[str, Hero]:
    """The ready Hero for each of these seats; none if they are to be rolled up."""
    chosen: dict[str, Hero] = {}
    for seat in seats if answers.get("party") != "rolled" else ():
        hero = catalogue.heroes.get(answers.get(seat, "")) or catalogue.seated[seat]
        if hero in chosen.values():
            raise BadInput("", say("{Hero} is chosen for two seats.", hero=hero.noun()))
        chosen[seat] = hero
    return chosen
