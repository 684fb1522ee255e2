"""Making entries in the workshop's forms."""

import msgspec
import pytest

from tests.server.crafting import Tab, photo
from undercroft import games
from undercroft.server.data.pack_library import PackLibrary
from undercroft.server.data.store import Store
from undercroft.server.editor.edits import Add, Set
from undercroft.server.workshop import changes, drafts, saving, views
from undercroft.server.workshop.offers import Offers
from undercroft.server.workshop.outline import EntryOutline


def played(house, section, game="heroquest"):
    """The library's entries of that section, by name."""
    ruleset = games.ruleset(game)
    catalogue = ruleset.for_most_packs(PackLibrary(house.data).sources(ruleset)).catalogue
    return {each.name: each for each in getattr(catalogue, section).values()}


def empty(data, game):
    store = Store(data)
    return drafts.stored(store, saving.begin(store, games.ruleset(game), "Mine", "once"))


@pytest.mark.parametrize("game", games.GAMES)
def test_a_new_entry_of_any_section_is_sound_and_has_a_control_for_each_key(tmp_path, game):
    draft = empty(tmp_path, game)
    for section in draft.kinds:
        made = changes.apply(draft, changes.Make(section, "Novelty"))
        assert made.draft.playable.faults == [], section
        assert "kept as it is" not in views.view(made.draft, views.Looking(made.page)).panel


@pytest.mark.parametrize("game", games.GAMES)
def test_any_entry_of_ours_goes_through_a_form_unchanged(tmp_path, game):
    draft = empty(tmp_path, game)
    offers, work = Offers(draft), draft.copied()
    for section, kind in draft.kinds.items():
        for offer in offers.of_others(section):
            if type(offer.entry) is kind:
                work.entries = {section: {"mine": offers.table(offer)[0]}}
                outline = EntryOutline(draft.of(work), section, "mine", offers)
                before, after = (
                    msgspec.convert(each, kind) for each in (outline.own, outline.closed())
                )
                assert before == after or section in ("tables", "designs"), offer.id


@pytest.mark.parametrize(
    ("game", "section"), [("heroquest", "spells"), ("advanced", "spells"), ("warcry", "abilities")]
)
def test_a_verb_or_a_condition_begins_sound(tmp_path, game, section):
    made = changes.apply(empty(tmp_path, game), changes.Make(section, "Knack"))
    draft, at = made.draft, made.page
    edits = [Set(f"{at}.effects.0.do", tag) for tag in ("heal", "modify", "grant", "status", "if")]
    for edit in [*edits, Add(f"{at}.effects", "heal"), Add(f"{at}.if", "under")]:
        after = changes.apply(draft, edit).draft
        assert after.text != draft.text and after.playable.faults == [], edit


def test_a_skill_is_read_back_as_it_is_built_and_is_played(house):
    tab = Tab(house.site).make("heroes", "Reed <b>Warden").add("abilities", "heal")
    tab.set("abilities.heal.name", "Second Wind").set("abilities.heal.uses", 1)
    assert "As an action: The hero regains up to 2 Body. Once a quest." in tab.shown
    assert "Reed <b>Warden" not in tab.view["panel"]
    skill = played(house, "heroes")["Reed <b>Warden"].abilities["heal"]
    assert (skill.name, skill.uses, skill.effects[0].amount) == ("Second Wind", 1, 2)


def test_keys_give_way_to_the_one_that_is_changed(house):
    tab = Tab(house.site).make("monsters", "Eel").add("abilities", "damage")
    assert tab.entry["abilities"]["damage"]["target"] == {"side": "foe"}
    tab.set("abilities.damage.effects.0.dice", 2).set("abilities.damage.when", "attacked")
    assert tab.entry["abilities"]["damage"] == {
        "when": "attacked",
        "effects": [{"do": "damage", "dice": 2}],
    }
    tab.add("abilities", "reroll")
    assert tab.entry["abilities"]["reroll"]["when"] == "rolls-attack"
    assert tab.view["unfinished"] == []


def test_a_value_out_of_bounds_is_refused_by_its_name_and_changes_nothing(house):
    tab = Tab(house.site).make("monsters", "Eel")
    text = tab.view["text"]
    refusal = tab.refusal("set", path="monsters.eel.defend", value="500")
    assert refusal == "Defend: 500 is too large; the most is 20"
    for path in ("monsters.eel", "monsters.gone.move", "monsters.eel.like", "x", "pack.cover.id"):
        assert tab.refusal("set", path=path, value="orc")
    assert tab.view["text"] == text


def test_an_unfinished_entry_is_played_as_it_last_was_and_holds_no_other_back(house):
    tab = Tab(house.site).make("spells", "Hail").set("effects.0.amount", 0)
    assert tab.view["unfinished"] == ["Hail"] and tab.view["revision"] == tab.view["stored"]
    card = tab.shown.partition('id="card:spells.hail.effects.0"')[2]
    assert "Damage needs either amount or dice." in card
    tab.make("monsters", "Eel").set("move", 9)
    assert played(house, "spells")["Hail"].effects[0].amount == 1
    assert played(house, "monsters")["Eel"].move == 9
    assert house.site.get("/").status_code == 200
    export = house.site.get(f"{tab.path}/export")
    assert export.status_code == 409 and "Hail" in export.text


def test_a_copy_leaves_the_original_and_a_replacement_takes_its_place(house):
    tab = Tab(house.site).make("monsters", "Bog Orc", model="orc").set("body", 3)
    assert [played(house, "monsters")[name].body for name in ("Orc", "Bog Orc")] == [1, 3]
    tab.make("monsters", model="orc", replaces=True).set("body", 5)
    orc = played(house, "monsters")["Orc"]
    assert (orc.id, orc.body, orc.art) == ("orc", 5, "orc")


def test_a_faction_is_copied_with_its_fighters_and_abilities(house):
    tab = Tab(house.site, "warcry").make("factions", "Cold Watch", model="ashen-watch")
    assert tab.view["unfinished"] == [] and len(tab.entry["roster"]) == 4
    assert {each["faction"] for each in tab.work["entries"]["abilities"].values()} == {"cold-watch"}


def test_another_pack_is_needed_for_as_long_as_something_of_it_is_named(house):
    other = Tab(house.site, name="Armoury").make("items", "Pike").work["id"]
    tab = Tab(house.site).make("heroes", "Ann")
    assert "Pike (Armoury)" in tab.shown
    assert tab.add("items", f"{other}:pike").work["head"]["needs"] == [other]
    assert tab.view["unfinished"] == []
    assert "use something of" in tab.refusal("remove", path="pack.cover.needs.0")
    assert tab.do("remove", path="heroes.ann.items.1").work["head"]["needs"] == []


def test_a_dice_tables_rows_are_counts_of_entries_picked_by_name(house):
    tab = Tab(house.site, "advanced").make("tables", "Loot")
    tab.do("rekey", path="tables.loot.goods.1-12", value="1 - 11").add("goods", "12")
    tab.add("goods.12", "rope").set("goods.12.rope", 2).set("goods.1-11.gold", 30)
    assert tab.entry["goods"] == {"1-11": "30 gold", "12": "2 rope"}
    assert tab.view["unfinished"] == []
    assert tab.add("results", "wound").set("results.wound.hint", -1).entry["results"]
    assert "whole number" in tab.refusal("set", path="tables.loot.goods.12.rope", value="x")


def test_renaming_upsets_nothing_and_deleting_mends_or_names_what_used_it(house):
    tab = Tab(house.site).make("items", "Pike").make("heroes", "Ann").add("items", "pike")
    tab.turn("items.pike").set("name", "Halberd")
    assert "Used by" in tab.shown and "Halberd" in tab.turn("heroes.ann").shown
    tab.do("delete", path="items.pike")
    assert tab.turn("heroes.ann").entry["items"] == ["shortsword"]
    assert tab.do("undelete", path="items.pike").entry == {"name": "Halberd"}

    tab = Tab(house.site, "warcry").make("factions", "Eels")
    assert "used by Leader and Follower" in tab.refusal("delete", path="factions.eels")


def test_a_portrait_is_kept_small_and_a_bad_one_is_refused(house):
    tab = Tab(house.site).make("heroes", "Ann")
    assert tab.upload(b"<svg/>", "me.svg").startswith("me.svg: it is damaged, or is not a PNG")
    assert "25 million pixels" in tab.upload(photo(size=(6000, 4200)))
    assert not tab.upload(photo())
    digest = tab.entry["art"].removeprefix("pictures/").removesuffix(".webp")
    assert played(house, "heroes")["Ann"].art == f"picture-{digest}-disc"
    assert house.site.get(f"{tab.path}/pictures/{digest}").headers["content-type"] == "image/webp"
    tab.set("art", "elf").set("colour", "#3f8f5a")
    assert played(house, "heroes")["Ann"].art == "elf--3f8f5a-ring"
    assert tab.refusal("set", path="heroes.ann.art", value="no-such")


def test_cards_are_nine_to_a_page_with_a_decks_copies_and_long_words_go_on(house):
    tab = Tab(house.site).make("cards", "A purse").set("copies", 8)
    tab.make("items", "Tome").set("text", "blah " * 250 + "finis")
    page = house.site.get(f"{tab.path}/cards").text
    assert (page.count('class="paper"'), page.count('class="face')) == (2, 10)
    assert page.count("blah") == 250 and "item, continued" in page
    assert house.site.get(f"{tab.path}/cards?only=cards").text.count('class="face') == 8
