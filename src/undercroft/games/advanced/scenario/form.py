"""What the players settle before a quest."""

from collections.abc import Mapping, Sequence

from undercroft.core.files.problems import BadInput
from undercroft.core.ruleset import Chair, Field, listed_names
from undercroft.core.screen.message import Text, say
from undercroft.games.advanced import portraits
from undercroft.games.advanced.catalogue import SEATS, Catalogue
from undercroft.games.advanced.entries import Hero
from undercroft.games.advanced.scenario.schema import Scenario, catalogue_of
from undercroft.games.advanced.state import HEROES_SIDE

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
    heroes = {id_: _introduced(catalogue, hero) for id_, hero in catalogue.heroes.items()}
    choices = (
        Field(
            seat,
            say("In the seat of {hero}", hero=usual.noun()),
            choices={usual.id: heroes[usual.id]} | heroes,
            new_in=(seat,),
            sitters={id_: chair(catalogue, seat, hero) for id_, hero in catalogue.heroes.items()},
        )
        for seat, usual in catalogue.seated.items()
    )
    return (*_FIELDS, *choices)


def chair(catalogue: Catalogue, seat: str, hero: Hero) -> Chair:
    art = portraits.hero(catalogue, seat, hero.race, hero.calling, hero.art)
    return Chair(seat, hero.noun(), HEROES_SIDE, art, optional=True)


def _introduced(catalogue: Catalogue, hero: Hero) -> Text:
    race, calling = catalogue.races[hero.race].noun(), catalogue.callings[hero.calling].noun()
    return say("{Hero}, {race} {calling}", hero=hero.noun(), race=race, calling=calling)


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
