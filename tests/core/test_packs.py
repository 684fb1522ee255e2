import gc
import pickle
from collections.abc import Mapping
from typing import Annotated, Literal

import pytest
from msgspec import field

from undercroft.core.content import ability, catalogue, effects, statuses
from undercroft.core.content.conditions import Condition
from undercroft.core.content.entry import Entry, names
from undercroft.core.content.pack import Source
from undercroft.core.files.problems import BadInput


class Hurt(effects.Effect, frozen=True, kw_only=True, tag="hurt"):
    causes, runs_out = ("hurt",), True


class Mend(effects.Effect, frozen=True, kw_only=True, tag="mend"):
    causes = ("mended",)


class If(effects.If, frozen=True, kw_only=True, tag="if"):
    then: tuple["Verb", ...] = ()
    else_: tuple["Verb", ...] = field(default=(), name="else")


Verb = Hurt | Mend | If | statuses.Modify | statuses.Grant | statuses.GiveStatus


class Ability(ability.Ability, frozen=True, kw_only=True):
    when: Literal["chosen", "always", "hurt", "mended"] = "chosen"
    effects: tuple[Verb, ...] = ()


def counted(text, full):
    count, id_ = text.split()
    return f"{count} {full(id_)}"


class Holder(Entry, frozen=True, kw_only=True):
    uninherited = ("rank",)

    body: int
    rank: int = 0
    pack: Annotated[str, names("monsters", within=counted)] = ""
    pet: Annotated[str, names("monsters")] = ""
    abilities: dict[str, Ability] = {}  # noqa: RUF012


def pack(id_, rest="", needs=""):
    head = f'kind = "pack"\nformat = 1\ngame = "toy"\nid = "{id_}"\nname = "A pack"\n'
    return Source(((f"{id_}.toml", f"{head}needs = [{needs}]\n{rest}"),))


BASE = pack(
    "base",
    """
statuses.held = { name = "Held", body = 0 }
monsters.rat = { name = "Rat", body = 1 }
monsters.ogre = { name = "Ogre", body = 4, rank = 2, pet = "rat" }
""",
)


class Catalogue(catalogue.Catalogue):
    game = "toy"
    base_pack = BASE
    monsters: Mapping[str, Holder]
    statuses: Mapping[str, Holder]


def imp(*abilities):
    held = "".join(f"abilities.a{n} = {{ {each} }}\n" for n, each in enumerate(abilities))
    return pack("fen", f'[monsters.imp]\nname = "Imp"\nbody = 1\n{held}')


def test_a_bare_id_is_the_packs_own_or_else_the_base_packs():
    fen = pack(
        "fen",
        """
monsters.hag = { name = "Hag", body = 2, pet = "Rat" }
monsters.witch = { name = "Witch", body = 2, pet = "base:rat" }
monsters.troll = { name = "Troll", like = "ogre" }
monsters.rat = { like = "rat", body = 9 }
""",
    )
    monsters = Catalogue.of([fen]).monsters
    assert [monsters[f"fen:{id_}"].pet for id_ in ("hag", "witch", "troll")] == [
        "fen:rat",
        "rat",
        "rat",
    ]
    assert [monsters[id_].body for id_ in ("rat", "fen:rat", "fen:troll")] == [1, 9, 4]
    assert "fen:hag" not in Catalogue.of().monsters


def test_an_id_among_other_words_is_spelt_out():
    fen = pack("fen", 'monsters.hag = { name = "Hag", body = 2, pack = "3 hag" }')
    assert Catalogue.of([fen]).monsters["fen:hag"].pack == "3 fen:hag"


def test_some_keys_pass_only_to_a_replacement():
    fen = pack("fen", 'monsters.a.like = "ogre"\nmonsters.b = { like = "ogre", replaces = "ogre" }')
    monsters = Catalogue.of([fen]).monsters
    assert (monsters["fen:a"].rank, monsters["ogre"].rank) == (0, 2)


def test_replacing_is_said_outright_and_only_a_pack_that_needs_another_overrides_it():
    def replacing(id_, body, needs=""):
        return pack(
            id_, f'monsters.big = {{ name = "Big", body = {body}, replaces = "rat" }}', needs
        )

    assert Catalogue.of([replacing("b", 3, '"a"'), replacing("a", 2)]).monsters["rat"].body == 3
    with pytest.raises(
        BadInput, match=r"b\.toml, monsters, big, replaces: it clashes with the pack 'a'"
    ):
        Catalogue.of([replacing("a", 2), replacing("b", 3)])


@pytest.mark.parametrize(
    ("packs", "message"),
    [
        ([pack("a", needs='"gone"')], "a.toml, needs: The pack 'gone' is missing"),
        ([pack("a", needs='"b"'), pack("b", needs='"a"')], "'a' needs 'b' needs 'a'"),
        ([pack("a", "monstres.x = {}")], "a.toml: unknown section 'monstres'; did you mean"),
        (
            [pack("a", "monsters.x = { body = 1 }")],
            "a.toml, monsters, x, name: this key is missing",
        ),
        ([pack("a", "monsters.x = { like = 'rat', pet = 'orge' }")], "x, pet: unknown id 'orge'"),
        ([pack("a", "monsters.x = { like = 'x' }")], "x, like: unknown id 'x'"),
        ([pack("a"), pack("b", "monsters.x.like = 'a:y'")], "put 'a' among the needs"),
        ([imp("effects = { do = 'hrut' }")], "a0, effects #1, do: unknown value 'hrut'; did you"),
        (
            [imp("effects = { do = 'if', if = { roll = 6 }, then = { do = 'status', id = 'x' } }")],
            "then #1, id",
        ),
        (
            [imp("effects = { do = 'modify', stat = 'body' }")],
            "fen.toml, monsters, imp, abilities, a0: modify",
        ),
        ([imp("when = 'always', effects = { do = 'hurt' }")], "can only modify and grant"),
        ([imp("when = 'mended', effects = { do = 'mend' }")], "a0: this is an endless loop"),
        (
            [
                imp(
                    "when = 'mended', effects = { do = 'hurt' }",
                    "when = 'hurt', effects = { do = 'mend' }",
                )
            ],
            "a1: this is an endless loop: it sets itself off, through fen.toml, monsters, imp",
        ),
    ],
)
def test_a_fault_is_named_with_its_file_and_place(packs, message):
    with pytest.raises(BadInput) as refusal:
        Catalogue.of(packs)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    "words",
    [
        "when = 'hurt', effects = { do = 'hurt' }",
        "when = 'mended', uses = 2, effects = { do = 'mend' }",
        "when = 'mended', if = { roll = 6, above = 4 }, effects = { do = 'mend' }",
    ],
)
def test_a_circle_that_comes_to_an_end_is_no_loop(words):
    assert Catalogue.of([imp(words)]).abilities["fen:imp/a0"].name == "Imp"


def test_a_catalogue_is_found_by_its_key_while_it_is_held_and_can_go_to_a_worker():
    own = {"monsters": {"boss": Holder(id="boss", name="Boss", body=7)}}
    made = Catalogue.of([imp()]).with_own(own)
    key, sent = made.key, pickle.dumps(made)
    assert Catalogue.at(key) is made is not Catalogue.of([imp()])
    del made
    catalogue._recent.cache_clear()
    gc.collect()
    with pytest.raises(KeyError):
        Catalogue.at(key)
    again = pickle.loads(sent)
    assert (again.key, again.monsters["boss"].body, again.monsters["fen:imp"].body) == (key, 7, 1)


def test_changes_add_up_and_a_fixed_value_overrides_them():
    def always(*verbs, **more):
        return Ability(when="always", effects=verbs, **more)

    sometimes = (Condition(flag="night"),)
    abilities = [
        always(statuses.Modify(stat="body", by=2)),
        always(statuses.Modify(stat="body", by=10), statuses.Grant(trait="flies"), if_=sometimes),
    ]
    derived = statuses.Derived(abilities, [statuses.Lasting(stat="body", by=-1)])
    assert (derived.stat("body", 3), derived.stat("body", 3, lambda _: True)) == (4, 14)
    assert (derived.has("flies"), derived.has("flies", lambda _: True)) == (False, True)
    assert statuses.Derived(abilities, [statuses.Lasting(stat="body", to=1)]).stat("body", 3) == 1
