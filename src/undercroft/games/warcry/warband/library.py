"""The ready warband of each faction in a catalogue."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from undercroft.core.content.references import renamed
from undercroft.core.files.problems import errors_in
from undercroft.core.files.text import quoted, slug
from undercroft.games.warcry.entries import FighterKind, Status
from undercroft.games.warcry.vocabulary.ability import Ability
from undercroft.games.warcry.warband import checker
from undercroft.games.warcry.warband.schema import VERSION, Member, Warband

if TYPE_CHECKING:
    from undercroft.games.warcry.catalogue import Catalogue

S = TypeVar("S", bound=Struct)


def recast(entry: Struct, kind: type[S], **changes: Any) -> S:
    """As another kind of entry, with the fields that both have, and no place in a pack."""
    shared = {key: value for key, value in asdict(entry).items() if key in kind.__struct_fields__}
    return kind(**shared | dict.fromkeys(checker.PACK_KEYS, "") | changes)


def _key(id_: str) -> str:
    return id_.replace(":", "-")


def _kinds(content: "Catalogue", faction: str) -> list[FighterKind]:
    fighters = content.fighters.values()
    return [each for each in fighters if each.id not in content.fielded and each.faction == faction]


def ready(content: "Catalogue", id_: str) -> Warband:
    """The faction's other fighters are in it too, with a count of 0."""
    faction, statuses = content.factions[id_], dict[str, Status]()
    counts = faction.roster | {k.id: 0 for k in _kinds(content, id_) if k.id not in faction.roster}
    first, *others = (
        recast(content.fighters[k], Member, faction="", count=n) for k, n in counts.items()
    )
    spare = [replace(first, count=first.count - 1)] * (first.count > 1)

    def copied(named: str, sections: tuple[str, ...], _where: str) -> str:
        if sections != ("statuses",) or ":" not in named:
            return named
        status = content.statuses[named]
        held = {k: recast(each, Ability, name="") for k, each in status.abilities.items()}
        statuses[_key(named)] = recast(status, Status, abilities=held)
        return _key(named)

    abilities = {
        _key(each.id): renamed(recast(each, Ability), copied)
        for each in content.abilities.values()
        if getattr(each, "faction", "") == id_
    }
    return Warband(
        version=VERSION,
        game="warcry",
        kind="warband",
        name=faction.warband or faction.name,
        faction=faction.name,
        alliance=faction.alliance,
        story=faction.text,
        fighters=(replace(first, count=1, leader=True), *spare, *others),
        abilities=abilities,
        statuses=statuses,
    )


def faults(content: "Catalogue") -> Iterator[tuple[str, str, str]]:
    """In its factions and fighters: a section, an id and the cause."""
    for id_, kind in content.fighters.items():
        for each in errors_in(checker.profile_problems("", recast(kind, Member, faction=""))):
            yield "fighters", id_, f"{each.where}: {each.message}"
    seen: set[str] = set()
    for id_, faction in content.factions.items():
        strangers = [each for each in faction.roster if content.fighters[each].faction != id_]
        if slug(faction.name) in seen:
            yield "factions", id_, f"another faction is also {quoted(faction.name)}"
        elif strangers or not faction.roster:
            yield "factions", id_, "its roster needs fighters, all of this faction"
        else:
            seen.add(slug(faction.name))
            reasons = checker.barred(content, content.warbands[id_], dungeon=False)
            yield from (("factions", id_, f"its warband cannot play: {each}") for each in reasons)
