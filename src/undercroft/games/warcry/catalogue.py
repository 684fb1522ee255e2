"""A battle's factions, fighters, abilities, features and cards, from its packs and warbands."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from importlib.resources import files

from msgspec.structs import replace

from undercroft.core.content import catalogue
from undercroft.core.content.ability import ALWAYS
from undercroft.core.content.pack import Source
from undercroft.core.content.statuses import Derived, Lasting, Lasts, standing
from undercroft.core.engine.lazy import once
from undercroft.core.screen.message import Text
from undercroft.games.warcry import entries
from undercroft.games.warcry.ground import FeatureKinds, feature_kinds
from undercroft.games.warcry.scenario.schema import Scenario
from undercroft.games.warcry.vocabulary.ability import Ability
from undercroft.games.warcry.warband import library, looks
from undercroft.games.warcry.warband.schema import ARTS, Warband

BASE_PACK = files("undercroft.games.warcry") / "packs" / "base"


class Catalogue(catalogue.Catalogue):
    """A battle's own entries are its warbands: a faction for each seat, and all its fighters."""

    game = "warcry"
    base_pack = Source.of_folder(BASE_PACK)

    factions: Mapping[str, entries.Faction]
    fighters: Mapping[str, entries.FighterKind]
    abilities: Mapping[str, entries.PackAbility]
    statuses: Mapping[str, entries.Status]
    features: Mapping[str, entries.FeatureKind]
    victories: Mapping[str, entries.Victory]
    twists: Mapping[str, entries.Twist]

    @classmethod
    def drawn_as(cls, art: str) -> Sequence[str]:
        return [looks.sided(art, seat) for seat in entries.SIDES]

    @once
    def warbands(self) -> dict[str, Warband]:
        """The ready one of each faction of its packs."""
        own = self.own.get("factions", {})
        return {id_: library.ready(self, id_) for id_ in self.factions if id_ not in own}

    @once
    def pictures(self) -> set[str]:
        """Its packs' own, of fighters."""
        return {each.art for each in self.fighters.values()} - {"", *ARTS}

    @once
    def common(self) -> list[entries.PackAbility]:
        """The abilities that any warband may have."""
        own = self.own.get("abilities", {})
        return [each for each in self.abilities.values() if not (each.id in own or each.faction)]

    @once
    def fielded(self) -> Mapping[str, entries.Fielded]:
        return self.own.get("fighters", {})

    @once
    def abilities_of(self) -> dict[str, dict[str, Ability]]:
        """Each fielded fighter's abilities, by what actions and answers call them."""
        return {
            each.id: {name: self.abilities[id_] for name, id_ in each.knows.items()}
            for each in self.fielded.values()
        }

    @once
    def feature_kinds(self) -> FeatureKinds:
        return feature_kinds(tuple(self.features.values()))

    def feature(self, id_: str) -> entries.FeatureKind:
        return self.feature_kinds[id_]

    def text(self, ability: Ability) -> Text:
        """What its card says."""
        return ability.own_text or ability.describe(self)

    def timed(self, lasting: Lasting) -> Lasting:
        """It ends with the activation, unless it or its status says otherwise (WC-ABL-1)."""
        if lasting.until:
            return lasting
        until = self.statuses[lasting.status].until if lasting.status else "activation-end"
        return replace(lasting, until=until)

    def parts(self, lasting: Lasting) -> list[Lasting]:
        """The traits and the changes to stats that it comes to."""
        if not lasting.status:
            return [lasting]
        held = self.statuses[lasting.status].abilities.values()
        parts = (part for each in held for part in standing(each))
        return [replace(part, source=lasting.source, until=lasting.until) for part in parts]

    def left_by(self, ability: Ability) -> list[Lasting]:
        """All such parts that it may leave on anybody."""
        given = (each.lasting(ability.id) for each in ability.verbs(Lasts))
        return [part for each in given for part in self.parts(self.timed(each))]

    def check(self) -> Iterator[tuple[str, str, str]]:
        for section in ("statuses", "features", "victories", "twists"):
            for id_, each in getattr(self, section).items():
                yield from ((section, id_, cause) for cause in [each.check()] if cause)
        yield from library.faults(self)


def catalogue_of(scenario: Scenario) -> Catalogue:
    return Catalogue.of(scenario.sources, scenario.packs)


@lru_cache(maxsize=256)
def catalogue_at(key: str) -> Catalogue:
    """As quick as a state needs it."""
    return Catalogue.at(key)


@lru_cache(maxsize=4096)
def derived(key: str, fighter: str, lastings: tuple[Lasting, ...]) -> Derived | None:
    """None if nothing changes the fighter's card, as is usual."""
    content = catalogue_at(key)
    always = [each for each in content.abilities_of[fighter].values() if each.when == ALWAYS]
    # A status counts once, however often it was given.
    distinct = {each.status or place: each for place, each in enumerate(lastings)}
    parts = [part for each in distinct.values() for part in content.parts(each)]
    return Derived(always, parts) if always or parts else None
