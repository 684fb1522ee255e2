"""What can be wrong with a pack's entries, beyond their types and the ids that they name."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import combinations, groupby
from typing import TYPE_CHECKING

from undercroft.core.content.ability import ALWAYS, CHOSEN
from undercroft.core.content.catalogue import sections
from undercroft.core.content.references import abilities_in
from undercroft.core.files.text import quoted, unknown
from undercroft.games.advanced.charges import Drained
from undercroft.games.advanced.entries import (
    TRIED,
    Calling,
    Family,
    Hazard,
    Hero,
    Holder,
    Item,
    Monster,
    Race,
    Status,
    Trap,
)
from undercroft.games.advanced.lists import TREASURES, entries
from undercroft.games.advanced.tables import GIVES, PURPOSES, DiceTable, Rows, rolls
from undercroft.games.advanced.vocabulary.ability import Ability
from undercroft.games.advanced.vocabulary.lasting import GiveStatus, Grant, Timed
from undercroft.games.advanced.vocabulary.terms import DISABLING, FOR_HEROES, SCORES
from undercroft.games.advanced.vocabulary.verbs import Choose, Damage, Drive, Heal, Sleep, Wound

if TYPE_CHECKING:
    from undercroft.games.advanced.catalogue import Catalogue

MAX_MONSTERS = 30  # in a row
MAX_COUNT, MAX_GOLD = 99, 10_000  # in an entry
MAX_ROLLS = 50  # that one roll for goods may lead to

Fault = tuple[str, str, str]  # a section, an id, and the cause

_SENTENCES = ("told", "begins", "timed", "ends", "tried", "refusal", "threat", "remedy")
_WHO = re.compile(r"\{[Ww]ho\}")
_WORN = ("weapon", "bow", "armour", "shield", "helm", "ring", "amulet", "charm")
_NEEDS = {
    "table": ("table",),
    "monster": ("monster",),
    "captive": ("follower",),
    "stranger": ("follower",),
    "statue": ("monster", "changeling", "item"),
    "rats": ("count",),
    "mould": ("table",),
    "mushrooms": ("table",),
    "pool": ("table",),
    "magic-circle": ("table",),
    "trapdoor": ("monster", "item"),
    "throne": ("status",),
}


def of_catalogue(catalogue: "Catalogue") -> Iterator[Fault]:
    """Only the first is sure to be right, since each check relies on those before."""
    for section in sections(type(catalogue)):
        for id_, entry in getattr(catalogue, section).items():
            yield from ((section, id_, cause) for cause in of_entry(catalogue, entry))
    yield from _of_the_whole(catalogue)
    yield from endless(catalogue)
    for table in catalogue.tables.values():
        for cause in coverage(table.rows, table.dice):
            yield "tables", table.id, cause
        for key, result in table.rows.items():
            for cause in of_row(catalogue, table, result):
                yield "tables", table.id, f"row {key}: {cause}"
    yield from (("tables", id_, cause) for id_, cause in of_tables(catalogue))


def of_entry(catalogue: "Catalogue", entry: object) -> Iterator[str]:
    abilities = [each for _, each in abilities_in(entry) if isinstance(each, Ability)]
    for part in (entry, *abilities):
        for key in _SENTENCES:
            if {"{", "}"} & set(
                _WHO.sub(
                    "", getattr(part, key, "").replace("{turns}", "" if key == "timed" else "{")
                )
            ):
                yield f"in {key}, only {{who}} and {{Who}} may stand in braces"
    for ability in abilities:
        yield from of_ability(catalogue, ability)
    if (
        isinstance(entry, Holder)
        and not isinstance(entry, Status)
        and {*entry.traits} & {*DISABLING}
    ):
        yield f"only a status can have the traits {' and '.join(DISABLING)}"
    match entry:
        case Drained():
            pass
        case Item():
            yield from _of_item(catalogue, entry)
        case Monster():
            yield from _of_monster(catalogue, entry, abilities)
        case Family():
            yield from _of_monsters_powers(abilities)
        case Calling() if entry.schools and "caster" not in entry.traits:
            yield 'a calling with schools needs the trait "caster"'
        case Hero():
            yield from _of_hero(catalogue, entry)
        case Trap():
            yield from _of_trap(catalogue, entry, abilities)
        case Hazard():
            yield from _of_hazard(catalogue, entry)
        case DiceTable():
            yield from _of_table(catalogue, entry, abilities)
        case Race() if set(entry.rolls) != set(SCORES[:-1]):
            yield f"rolls needs just these: {', '.join(SCORES[:-1])}"


def endless(catalogue: "Catalogue") -> Iterator[Fault]:
    """Harm that answers harm wears its bearers down, unless harm also heals them."""
    unlimited = [
        (section, id_, ability)
        for section in sections(type(catalogue))
        for id_, entry in getattr(catalogue, section).items()
        for ability in getattr(entry, "abilities", {}).values()
        if ability.when == "harmed" and not ability.uses and not getattr(entry, "charges", 0)
        if all(not each.roll or each.roll_chance == 1 for each in ability.if_)
    ]
    harming = next((each for *_, each in unlimited if each.does(Damage, Wound)), None)
    for section, id_, healing in unlimited:
        if harming and healing.does(Heal):
            through = "" if harming is healing else f", through {quoted(harming.id)}"
            loop = f"{quoted(healing.id)} sets itself off{through}"
            yield section, id_, f"this is an endless loop: {loop}; give it uses"


def _disables(catalogue: "Catalogue", status: str) -> bool:
    return bool(status and {*catalogue.statuses[status].traits} & {*DISABLING})


def _disabling(catalogue: "Catalogue", ability: Ability) -> list[Timed]:
    verbs = [
        *ability.verbs(Timed),
        *(s for each in ability.verbs(Wound) for s in each.side_effects),
    ]
    return [
        each
        for each in verbs
        if (isinstance(each, Grant) and each.trait in DISABLING)
        or (isinstance(each, GiveStatus) and _disables(catalogue, each.id))
    ]


def disables(catalogue: "Catalogue", ability: Ability) -> bool:
    return bool(_disabling(catalogue, ability)) or ability.does(Sleep)


def of_ability(catalogue: "Catalogue", ability: Ability) -> Iterator[str]:
    disabling = _disabling(catalogue, ability)
    if ability.when == ALWAYS and disabling:
        yield f"put {' or '.join(DISABLING)} among the traits of a status"
    elif any(each.turns is None for each in disabling):
        yield "sleep and thralldom must end: give it turns"
    if ability.when == "turn-starts" and disables(catalogue, ability):
        yield "nobody could ever play, if each turn began with sleep or thralldom"


def _of_item(catalogue: "Catalogue", item: Item) -> Iterator[str]:
    abilities = item.abilities.values()
    if item.kind == "potion":
        if not abilities or any(a.when != CHOSEN or a.target != "self" for a in abilities):
            yield "a potion needs an ability, with no when and no target"
    elif item.kind == "missile":
        if item.changes or any(each.when not in ("hits", "wounds") for each in abilities):
            yield 'a missile has no changes, and its abilities have when = "hits" or "wounds"'
    elif item.kind == "supply":
        if item.changes or item.against or any(each.when != CHOSEN for each in abilities):
            yield "a supply has no changes and no against, and its abilities have no when"
    elif (abilities or item.changes or item.against) and item.kind not in _WORN:
        kinds = ", ".join((*_WORN, "missile", "supply", "potion"))
        yield f"only one of these has abilities, changes or against: {kinds}"
    if item.charges:
        if item.kind not in (*_WORN[:-1], "supply") or (item.kind == "weapon" and item.range):
            yield "only a supply has charges, or what is worn or wielded and never thrown"
        if not item.spell and all(each.when == ALWAYS for each in abilities):
            yield "its charges need a spell, or an ability that is not always on"
    missile = catalogue.items.get(item.missile)
    if item.kind in ("bow", "missile") and not (missile and missile.kind == "missile"):
        yield "it needs a missile, which must be an item of that kind"
    if item.kind == "bow" and not item.range:
        yield "a bow needs a range"
    if item.sold and not item.price:
        yield "what is sold needs a price"


def _of_monster(catalogue: "Catalogue", monster: Monster, own: list[Ability]) -> Iterator[str]:
    if monster.bow and catalogue.items[monster.bow].kind != "bow":
        yield f"{quoted(monster.bow)} is no bow"
    if any(catalogue.items[item].kind == "prize" for item in monster.items):
        yield "the quest treasure lies only in its chest"
    yield from _of_monsters_powers([*own, *map(catalogue.spells.__getitem__, monster.spells)])


def _of_monsters_powers(abilities: list[Ability]) -> Iterator[str]:
    for each in abilities:
        if each.target in FOR_HEROES:
            yield f"no monster can cast {quoted(each.id)}"


def _of_hero(catalogue: "Catalogue", hero: Hero) -> Iterator[str]:
    if set(hero.stats) != set(SCORES):
        yield f"stats needs all of: {', '.join(SCORES)}"
    elif not all(hero.stats[score] for score in SCORES[:-1]):
        yield "only fate can be 0"
    if (races := catalogue.callings[hero.calling].races) and hero.race not in races:
        yield f"the calling {quoted(hero.calling)} is not open to the race {quoted(hero.race)}"
    kinds = Counter[str]()
    for item, count in hero.gear.items():
        kinds[catalogue.items[item].kind.replace("bow", "weapon")] += count
    limits = {"weapon": 3, "prize": 0} | dict.fromkeys(_WORN[2:-1], 1)
    for kind, most in limits.items():
        if kinds[kind] > most:
            yield f"a Hero can carry at most {most} of the kind {quoted(kind)}"


def _of_trap(catalogue: "Catalogue", trap: Trap, abilities: list[Ability]) -> Iterator[str]:
    if trap.works == "abilities" and not abilities:
        yield "it needs an ability, or a works"
    if any(each.when != CHOSEN or each.target not in ("self", "template") for each in abilities):
        yield 'a trap\'s ability has no when, and no target but "template"'
    if any(each.does(Choose) for each in abilities):
        yield "a trap cannot choose"
    if trap.works in ("mantrap", "mindstealer") and not trap.status:
        yield "it needs a status"
    if trap.works == "mantrap" and any(
        _disables(catalogue, s) for s in (trap.status, trap.chest_status)
    ):
        yield "what a mantrap does lasts, so it cannot be sleep or thralldom"
    if (trap.works == "pit") != (not trap.disarm):
        yield "a pit, and only a pit, has disarm = 0"


def _of_hazard(catalogue: "Catalogue", hazard: Hazard) -> Iterator[str]:
    for key in _NEEDS.get(hazard.works, ()):
        if not getattr(hazard, key):
            yield f"a hazard that works as {quoted(hazard.works)} needs a {key}"
    if table := catalogue.tables.get(hazard.table):
        wanted = "hazards" if hazard.works == "table" else "words"
        if table.gives != wanted:
            yield f"its table must give {wanted}"
    if hazard.item and catalogue.items[hazard.item].kind == "prize":
        yield "the quest treasure lies only in its chest"
    if (hazard.label or hazard.tried) and hazard.works not in (used := (*TRIED, "device")):
        yield f"only one that works as one of these has a label or tried: {', '.join(used)}"
    if _disables(catalogue, hazard.status):
        yield "its status cannot be sleep or thralldom"


def _of_table(catalogue: "Catalogue", table: DiceTable, results: list[Ability]) -> Iterator[str]:
    if sum(bool(getattr(table, key)) for key in GIVES) != 1:
        yield f"its rows go under just one of: {', '.join(GIVES)}"
    if joined := catalogue.tables.get(table.joins):
        if table.serves or joined.joins:
            yield "a table that joins another serves nothing itself, and cannot be joined"
        elif joined.gives == "words":
            yield f"{quoted(joined.id)} gives words, so it can be replaced but not joined"
        elif table.gives != joined.gives:
            yield f"its rows go under {joined.gives}, as those of {quoted(joined.id)} do"
    wanted = PURPOSES[table.serves] if table.serves else table.gives
    if table.gives != (wanted if isinstance(wanted, str) else "words"):
        yield f"its rows go under {wanted if isinstance(wanted, str) else 'words'}"
    if not isinstance(wanted, str) and any(each.effects for each in results):
        yield "the rules say what its words do, so its results take no effects"


def _of_the_whole(catalogue: "Catalogue") -> Iterator[Fault]:
    """What the rules must be able to find, and find only one of."""
    wanted: dict[str, tuple[str, tuple[str, ...]]] = {
        "tables": ("serves", tuple(PURPOSES)),
        "statuses": ("serves", ("fear", "reloading")),
        "followers": ("serves", ("attracted",)),
        "items": ("kind", ("prize",)),
    }
    for section, (key, values) in wanted.items():
        found = getattr(catalogue, section).values()
        for value in values:
            ids = [each.id for each in found if getattr(each, key) == value]
            if ids[1:]:
                cause = f"{quoted(ids[0])} has {key} = {quoted(value)} already; say replaces"
                yield section, ids[1], cause
            if not ids:
                yield section, value, f"one of them must have {key} = {quoted(value)}"
    for works in ("grate", "mould"):
        if all(each.works != works for each in catalogue.hazards.values()):
            yield "hazards", works, f"one of them must have works = {quoted(works)}"
    if all(each.races or each.needs for each in catalogue.callings.values()):
        yield "callings", "needs", "one of them must be open to all, with no races and no needs"
    for seat in {1, 2, 3, 4} - {hero.seat for hero in catalogue.heroes.values()}:
        yield "heroes", "seat", f"one of them must have seat = {seat}"


def coverage(rows: Rows, dice: int) -> Iterator[str]:
    """Its gaps, its overlaps, and its rows that no roll reaches."""
    possible = range(dice, 12 * dice + 1)
    for key in rows:
        if not (covered := rolls(key)):
            yield f"{quoted(key)} is not a roll or a range of rolls, such as 7 or 9-12"
        elif covered[0] not in possible or covered[-1] not in possible:
            thrown = f"{dice}D12".removeprefix("1")
            yield f"row {key} goes outside {_ranges(list(possible))}, which is what {thrown} rolls"
    if gaps := [roll for roll in possible if not any(roll in rolls(key) for key in rows)]:
        yield f"there is a gap: no row for {_ranges(gaps)}"
    for one, other in combinations(rows, 2):
        if both := [roll for roll in rolls(one) if roll in rolls(other)]:
            yield f"rows {one} and {other} overlap at {_ranges(both)}"


def _ranges(numbers: list[int]) -> str:
    runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0]))
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def among(what: str, words: Iterable[str], known: Collection[str]) -> Iterator[str]:
    yield from (unknown(what, word, known) for word in dict.fromkeys(words) if word not in known)


def of_list(what: str, text: str, known: Collection[str], most: int | None = None) -> Iterator[str]:
    """Such as "2 warrior, champion", of at most so many in all."""
    try:
        found = entries(text)
    except ValueError as error:
        yield f'{quoted(error.args[0])} is not a count and a word, such as "2 rope"'
        return
    yield from among(what, [word for _, word in found], known)
    if most and (total := sum(count for count, _ in found)) > most:
        yield f"that is {total:,} in all; the limit is {most}"
        return
    for count, word in found:
        limit = MAX_GOLD if word == "gold" else MAX_COUNT
        if not 1 <= count <= limit:
            yield f"the count of {quoted(word)} must be 1 to {limit:,}"


def goods(catalogue: "Catalogue") -> list[str]:
    return [item.id for item in catalogue.items.values() if item.kind != "prize"]


def of_goods(catalogue: "Catalogue", text: str) -> Iterator[str]:
    further = [each.id for each in catalogue.tables.values() if each.goods]
    return of_list("item", text, [*TREASURES, *further, *goods(catalogue)])


def of_row(catalogue: "Catalogue", table: DiceTable, result: str) -> Iterator[str]:
    serves = catalogue.tables.get(table.joins, table).serves
    match table.gives:
        case "goods":
            yield from of_goods(catalogue, result)
        case "monsters":
            yield from of_list("monster", result, list(catalogue.monsters), MAX_MONSTERS)
        case "words":
            known = PURPOSES[table.serves] if table.serves else "words"
            words = [*table.abilities, "nothing"] if isinstance(known, str) else list(known)
            yield from among("word", [result], words)
        case section if result not in getattr(catalogue, section):
            yield unknown("word", result, getattr(catalogue, section))
        case "traps" if serves == "chest-trap" and catalogue.traps[result].works == "pit":
            yield "no pit fits in a chest"
        case "hazards" if catalogue.hazards[result].works in ("device", "scenery"):
            yield f"{quoted(result)} is only for a designed room"
        case "hazards" if not serves and catalogue.hazards[result].works == "chasm":
            yield "a chasm shapes its room, so it can only be in the first table of hazards"
        case "spells" if serves == "magic-trap":
            spell = catalogue.spells[result]
            if spell.target not in ("model", "template") or spell.does(Drive, Choose):
                yield f"a trap cannot cast {quoted(result)}"


def of_tables(catalogue: "Catalogue") -> Iterator[tuple[str, str]]:
    """That a roll comes to an end, and that the dungeon can."""
    calls = {table.id: _further(catalogue, table) for table in catalogue.tables.values()}
    try:
        order = list(TopologicalSorter(calls).static_order())
    except CycleError as error:
        loop, own = error.args[1][::-1], catalogue.own.get("tables", ())
        yield (
            next((n for n in loop if n in own), loop[0]),
            f"these tables loop: {' to '.join(loop)}",
        )
        return
    most = {"wand": 2, "scroll": 1}  # its spell, and its charges
    most |= {item.id: 1 for item in catalogue.items.values() if item.kind == "charm"}
    for name in order:
        if rows := [entries(row) for row in catalogue.tables[name].goods.values()]:
            most[name] = 1 + max(sum(n * most.get(word, 0) for n, word in row) for row in rows)
            most[name] = max(
                [most[name], *(1 + most[t.id] for t in catalogue.joining.get(name, ()))]
            )
            if most[name] > MAX_ROLLS:
                yield name, f"one roll can lead to {most[name]:,} rolls; the limit is {MAX_ROLLS}"
                return
    # The door of AHQ-GEN-14 is no help, since a level need never run out of exits.
    endless = "so the dungeon may never be finished"
    rooms, passages = catalogue.serving["room-type"], catalogue.serving["passage-features"]
    if "quest" not in rooms.rows.values():
        yield rooms.id, f"no row gives 'quest', the room with the quest treasure, {endless}"
    if {"one-door", "two-doors"}.isdisjoint(passages.rows.values()):
        yield passages.id, f"no row gives a door, and rooms lie behind doors, {endless}"


def _further(catalogue: "Catalogue", table: DiceTable) -> list[str]:
    words = [word for row in table.goods.values() for _, word in entries(row)]
    hazards = [catalogue.hazards[id_] for id_ in table.hazards.values()]
    return [
        *(word for word in words if word in catalogue.tables and catalogue.tables[word].goods),
        *(hazard.table for hazard in hazards if hazard.works == "table"),
        *(each.id for each in catalogue.joining.get(table.id, ())),
    ]
