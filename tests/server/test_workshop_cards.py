"""A card in the workshop says all that play does."""

import pytest
from msgspec.structs import replace

from tests.server.test_workshop import empty
from undercroft.games.heroquest.entries import ItemRef
from undercroft.server.data import scenario_library
from undercroft.server.editor.edits import Add, Set
from undercroft.server.workshop import cards, changes, drafts, saving, views
from undercroft.server.workshop.changes import Lift, Make
from undercroft.server.workshop.outline import EntryOutline
from undercroft.server.workshop.portraits import Portraits


class Page:
    def __init__(self, data, game="heroquest"):
        self.draft, self.at = empty(data, game), ""

    def do(self, change):
        outcome = changes.apply(self.draft, change)
        self.draft, self.at = outcome.draft, outcome.page or self.at
        assert self.draft.playable.faults == []
        return self

    def set(self, key, value):
        return self.do(Set(f"{self.at}.{key}", str(value)))

    def add(self, key, value):
        return self.do(Add(f"{self.at}.{key}", value))

    @property
    def outline(self):
        return EntryOutline(self.draft, *self.at.split("."))

    @property
    def played(self):
        section, key = self.at.split(".")
        return getattr(self.draft.playable.catalogue, section)[self.draft.full_id(key, [section])]

    @property
    def card(self):
        return cards.card(self.outline, Portraits(self.draft))

    @property
    def words(self):
        return " ".join(words for _, words in self.card.lines)

    @property
    def panel(self):
        return views.view(self.draft, views.Looking(self.at)).panel

    def choices(self, key):
        return list(self.outline.label((*self.at.split("."), key)).choices.values())


def test_a_change_to_a_number_starts_always_on_and_else_says_its_cost_and_its_end(tmp_path):
    page = Page(tmp_path).do(Make("items", "Ring")).add("abilities", "modify")
    assert page.words == "The bearer has 1 more Attack."
    page.set("abilities.modify.when", "chosen").set("charges", 3).set("cursed", "true")
    assert page.words == (
        "As an action: The bearer has 1 more Attack, for the rest of the quest. It has 3 charges. "
        "It is cursed: its bearer must use it, and cannot part with it."
    )
    assert page.set("abilities.modify.cost", "free").words.startswith("Once a turn, for no action")

    catalogue = page.draft.playable.catalogue
    used = catalogue.item(ItemRef(page.played.id, used=1))
    assert "It has 2 charges left." in str(catalogue.text(used))


def test_a_potion_takes_no_action_wherever_its_ability_is_read(tmp_path):
    page = Page(tmp_path).do(Make("items", "Tonic")).add("abilities", "heal").set("potion", "true")
    catalogue = page.draft.playable.catalogue
    assert str(catalogue.text(page.played.power)).startswith("The drinker")
    assert "action" not in page.words


def test_an_advanced_power_says_its_cost_and_its_end(tmp_path):
    page = Page(tmp_path, "advanced").do(Make("monsters", "Troll")).add("abilities", "modify")
    assert page.words == "Weapon Skill +1."
    assert page.set("abilities.modify.when", "chosen").words == (
        "In place of an attack: Weapon Skill +1. It lasts for the rest of the expedition."
    )
    assert "Any calling may use it" not in page.choices("traits")
    assert "points value of about" in page.set("w", 12).panel


@pytest.mark.parametrize(
    ("section", "model", "words"),
    [
        ("monsters", "mudsleeper", "Lies dormant until a foe is within 2 steps."),
        ("heroes", "selkie", "The hero changes shape"),
        ("heroes", "selkie", "May not use metal items or body armour."),
        ("terrain", "salt-boulder", "Each round it moves 2 squares and a red die ahead."),
    ],
)
def test_a_copy_of_ours_reads_in_sentences(tmp_path, section, model, words):
    page = Page(tmp_path).do(Make(section, model=f"ebb:{model}"))
    assert words in page.words
    assert "Stays home" not in page.words
    assert page.do(Make(section, model=f"ebb:{model}")).card.name.endswith("(copy 2)")


def test_a_hero_shows_his_attack_and_an_item_can_be_for_him_alone(tmp_path):
    page = Page(tmp_path).do(Make("heroes", "Warden"))
    assert page.card.stats[0] == ("Attack", "2")
    page.do(Make("items", "Pike")).set("attack", 4)
    assert page.choices("only_for") == ["Barbarian", "Dwarf", "Elf", "Wizard", "Warden"]
    assert page.set("only_for", "warden").words == "Only for the Warden."
    assert page.do(Set("heroes.warden.named", "true")).words == "Only for Warden."
    page.at = "heroes.warden"
    assert page.add("items", "pike").card.stats[0] == ("Attack", "4")
    page.do(Set("items.pike.only_for", "elf"))
    assert page.card.stats[0] == ("Attack", "2")


def test_a_new_group_has_only_the_packs_own_spells_and_a_loose_one_is_offered_to_it(tmp_path):
    page = Page(tmp_path).do(Make("groups", "Frost"))
    assert page.words == "Frost 1"
    assert "Put it in Frost" in page.do(Make("spells", "Icicle")).panel
    assert "Put it in" not in page.do(Add("groups.frost.spells", "icicle")).panel


def kept_quest(page, text):
    return page.draft.store.begin_quest(page.draft.ruleset.id, "Sketch", text, 0, "sketch")


def test_a_board_is_taken_from_a_quest_with_its_walls_and_names(tmp_path):
    page = Page(tmp_path)
    quest = kept_quest(
        page,
        'version = 2\ngame = "heroquest"\nname = "Byre"\nsize = [4, 3]\n'
        'rooms = [{ name = "Stall", at = [0, 0], size = [3, 2] }]\n'
        'walls = [{ at = [1, 0], side = "east" }]\n',
    )
    plan = page.do(Lift("boards", quest)).card.plan
    assert (plan.rows, plan.lines) == (["aaa#", "aaa#", "####"], [("wall", (2, 0), (2, 1))])
    assert page.played.room_name("a") == "Stall"
    page.do(Make("boards", "Other")).do(Lift("boards.other", quest))
    assert (page.card.name, page.card.plan) == ("Other", plan)


def test_a_faulty_quest_is_told_of_without_its_files_keys(tmp_path):
    page = Page(tmp_path)
    text = 'version = 2\ngame = "heroquest"\nname = "Bad"\n'
    text += 'monsters = [{ kind = "orx", at = [1, 1] }, { kind = "gob", at = [2, 2] }]'
    page.do(changes.Quest("put-in", kept_quest(page, text)))
    assert "It has 3 errors. Unknown monster" in page.panel
    assert "monsters #" not in page.panel


def test_a_designed_room_is_taken_from_a_scenario(tmp_path):
    page = Page(tmp_path, "advanced")
    quest = kept_quest(
        page,
        'version = 2\ngame = "advanced"\nname = "Pit"\n[[designs]]\nname = "Den"\n'
        "sections = [{ at = [4, 4], across = 3, down = 2 }]\n"
        'doors = [{ kind = "entrance", at = [5, 5], wall = "south" }]\n'
        'monsters = [{ kind = "zombie", at = [6, 4] }]\n',
    )
    assert page.do(Lift("designs", quest)).card.plan == (
        ["aaa", "aaa"],
        [("door", (1, 2), (2, 2))],
        [("monster", (2, 0))],
    )
    assert page.words == "It holds a Zombie."


def test_a_packs_quest_is_offered_once(tmp_path):
    page = Page(tmp_path)
    ruleset = page.draft.ruleset
    text = ruleset.scenarios.write(
        replace(next(iter(ruleset.scenarios.built_in().values())), name="Ox pen")
    )
    page.do(changes.Quest("put-in", kept_quest(page, text)))
    saving.save(page.draft, drafts.stored(page.draft.store, page.draft.row.id).revision, False)
    every = scenario_library.playable(page.draft.store, ruleset)
    lists = every, scenario_library.once_each(page.draft.store, every)
    assert [[it.cover.name for it in each].count("Ox pen") for each in lists] == [2, 1]
