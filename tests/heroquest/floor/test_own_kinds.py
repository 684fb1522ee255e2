"""What a quest says of its own kinds overrules `like`, though it be the usual value."""

import pytest
from msgspec.structs import fields

from undercroft.core.files.document import document_of
from undercroft.games.heroquest.floor_entries import Fixture
from undercroft.games.heroquest.rules import shop
from undercroft.games.heroquest.scenario import own_fixtures, reader, writer
from undercroft.games.heroquest.shop_entries import Shop, Stall

HEAD = 'version = 2\ngame = "heroquest"\nname = "Own"\npacks = ["ebb"]\n'
EBB = reader.read(HEAD).catalogue


@pytest.mark.parametrize(
    ("section", "like", "given", "wanted"),
    [
        ("terrain", "ebb:loose-barrel", 'moves = 0, at_wall = "stops"', ["moves", "at_wall"]),
        ("terrain", "ebb:salt-dust", "lamps_help = true", ["lamps_help"]),
        ("traps", "ebb:swinging-boom", "stays = false, jump_if = []", ["stays", "jump_if"]),
        ("doors", "ebb:salt-seal", 'cost = "free"', ["cost"]),
        ("furniture", "table", "width = 1", ["width"]),
    ],
)
def test_a_usual_value_overrules_like_and_the_rest_is_inherited(section, like, given, wanted):
    key, kind = own_fixtures.SECTIONS[section]
    quest = reader.read(f'{HEAD}{key} = [{{ id = "own", like = "{like}", {given} }}]')
    assert set(document_of(quest)[key][0]) == {"id", "like", *wanted}
    for each in (quest, reader.read(writer.write(quest))):
        made, model = getattr(each.catalogue, section)["own"], getattr(EBB, section)[like]
        for field in fields(kind):
            if field.name in wanted:
                assert getattr(made, field.name) == field.default != getattr(model, field.name)
            elif field.name not in Fixture.__struct_fields__:
                assert getattr(made, field.name) == getattr(model, field.name)


def test_a_shop_may_open_the_armory_that_its_model_shuts():
    catalogue = EBB.with_own({"shops": {"shut": Shop(id="shut", name="Shut", armory=False)}})
    assert shop.opened(catalogue, Stall(like="shut"), {}).armory is False
    assert shop.opened(catalogue, Stall(like="shut", armory=True), {}).armory is True
