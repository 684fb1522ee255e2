from typing import get_args

import pytest

from tests.heroquest.position import BASE
from tests.pseudo import Pseudo, english_in
from undercroft.core.content.statuses import Lasting
from undercroft.core.screen.language import ENGLISH
from undercroft.core.screen.message import written
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.entries import Item, ItemRef
from undercroft.games.heroquest.nouns import company, goods
from undercroft.games.heroquest.scene import log
from undercroft.games.heroquest.state import Who

ELF = Who("elf", "elf", "Elf", False, True)
DWARF = Who("dwarf", "dwarf", "Dwarf", False, True)
ORC = Who("m1", "orc", "Orc", False, False)
MUMMY = Who("m2", "mummy", "Mummy", False, False)
KEEPER = Who("m3", "orc", "the {Keeper}", True, False)
ADA = Who("c1", "captive", "Ada", True, True)


def line(event):
    return ENGLISH.rendered(log.line(BASE, event))


def thing(name):
    return Item(id="thing", name=name, origin="party").ref


WORDS = [
    (ev.Stole(ORC, ELF, 5), "The Orc steals 5 gold from the Elf."),
    (ev.Stole(ELF, ORC), "The Elf finds nothing to steal from the Orc."),
    (ev.Seized(ORC, ELF), "The Orc holds the Elf fast."),
    (ev.LetGo(ELF), "The Elf is no longer held."),
    (ev.Shoved(ELF, (1, 2, 3)), "The Elf is pushed 2 squares."),
    (ev.Shoved(ORC, (1,), True), "The Orc does not budge."),
    (ev.Woke(MUMMY), "The Mummy wakes."),
    (ev.Exposed(MUMMY), "The Mummy can now be harmed."),
    (ev.Became(ORC, "zombie"), "The Orc falls, and rises as a Zombie."),
    (ev.ChangedSides(ADA, "master"), "Ada goes over to the Dark Master."),
    (ev.Quit(ELF, "porter"), "The porter has not been paid, and leaves the Elf."),
    (ev.Hired(ELF, ADA, 40), "The Elf hires Ada for 40 gold."),
    (ev.PowerUsed(DWARF, "dwarf/sapper", ORC), "The Dwarf uses Sapper on the Orc."),
    (
        ev.StatusGained(ELF, Lasting(stat="defend", by=1, until="wounded")),
        "The Elf has 1 more Defend, until wounded.",
    ),
    (ev.ChanceRolled(ORC, "Bristles", 6, 5), "The Orc rolls 5 for Bristles."),
    (ev.RolledAgainst(ELF, "mind", 6, False), "The Elf fails a roll against Mind."),
    (ev.MindLost(ELF, 2, 0), "The Elf loses 2 Mind, and is in shock."),
    (ev.MindRegained(ELF, 1), "The Elf regains 1 Mind."),
    (ev.Spared(ELF, 2), "The Elf is spared 2 Body."),
    (ev.Recharged(ELF, "Harpoon"), "The Elf has Harpoon ready again."),
    (ev.PlayerRolled("Sam", 4), "Sam rolls for first pick."),
    (ev.Claimed("Sam", ELF), "Sam takes the Elf."),
    (ev.Bought(ELF, ItemRef("chain-mail"), 500), "The Elf buys Chain Mail for 500 gold."),
    (ev.Bought(ELF, ItemRef("staff"), 3, ItemRef("dagger")), "The Elf buys a Staff for 3 Daggers."),
    (ev.GearTaken(ELF, (ItemRef("staff"),)), "The Elf is without a Staff."),
    (ev.GearReturned(ELF, (ItemRef("staff"),)), "The Elf gets back a Staff."),
    (ev.Drafted(ELF, "air"), "The Elf takes the Air spells."),
    (
        ev.SpellStored(ELF, "genie", ItemRef("spell-ring")),
        "The Elf stores Genie in the Spell Ring.",
    ),
    (ev.DoorStuck(ELF, "locked"), "The Elf finds the door locked."),
    (ev.Unlocked(ELF, thing("Grask's Key")), "The Elf unlocks the door with Grask's Key."),
    (ev.TerrainChanged("secret-door", "appears", 0), "A secret door appears."),
    (ev.TerrainChanged("piece", "goes", 0, "alchemists-bench"), "An alchemist's bench is gone."),
    (ev.Chose(ELF, "Kneel?", "yes"), "The Elf: Yes"),
    (ev.Tested(ELF, (1, 1, 2)), "The Elf rolls two skulls."),
    (ev.PartedWith(ELF, 20), "The Elf parts with 20 gold."),
    (ev.Joined(ADA), "Ada joins the party."),
    (ev.Crossed(ELF, 2, written("The Crypt")), "The Elf leads the party on to The Crypt."),
    (ev.Unharmed(MUMMY), "The Mummy cannot be harmed by that."),
    (ev.RoundBegan(7), "Round 7"),
    (ev.TurnBegan(None), ""),
    (ev.TurnMissed(ORC, "asleep"), "The Orc is asleep, and misses a turn."),
    (ev.MovementRolled(ELF, (3, 4)), "The Elf rolls 7 to move."),
    (ev.MovementLost(ELF, 1), ""),
    (ev.Moved(ORC, (0, 1, 2)), "The Orc moves 2 squares."),
    (ev.PassRefused(ELF, DWARF), "The Dwarf will not let the Elf pass."),
    (ev.Teleported(ELF, 3), "The Elf vanishes, and appears elsewhere."),
    (ev.Vanished(KEEPER), "The {Keeper} vanishes."),
    (ev.DoorOpened(ELF), "The Elf opens a door."),
    (ev.Revealed(True, (ORC,), (ADA,)), "An Orc waits inside. Ada is held captive here."),
    (ev.Revealed(False, doors=2), "Two doors come into sight."),
    (ev.Glimpsed(), ""),
    (ev.PushedAside("bookcase"), "The bookcase is pushed aside from the secret door."),
    (ev.Interrupted(), ""),
    (ev.Interrupted(ELF), "The Elf stops at the door."),
    (ev.Profiled(ORC, ADA), "The Orc is Ada."),
    (ev.Profiled(ORC, ORC), "The Orc has other numbers now."),
    (ev.Told("<b>Hush</b>", "A"), "<b>Hush</b>"),
    (
        ev.Attacked(ELF, ORC, (1,), (), 1, ItemRef("dagger"), True),
        "The Elf throws a Dagger at the Orc.",
    ),
    (ev.AttackRolled(ORC, ELF, (2, 3)), "The Orc rolls no skulls against the Elf."),
    (ev.Wounded(ELF, 2, 4), "The Elf loses 2 Body: 4 left."),
    (ev.Healed(ELF, 0), "The Elf regains no Body."),
    (ev.Died(ADA), "Ada is slain."),
    (ev.Revived(ELF), "The Elf lives again."),
    (ev.SpellCast(ELF, "courage", ELF), "The Elf casts Courage."),
    (ev.ChaosCast(KEEPER, "fear", ELF), "The {Keeper} casts Fear on the Elf."),
    (ev.SaveRolled(ORC, (5, 1), 1), "The Orc resists 1 damage."),
    (ev.BreakRolled(ORC, "asleep", (1, 2), False), "The Orc sleeps on."),
    (ev.StatusGained(KEEPER, Lasting(status="asleep")), "The {Keeper} falls asleep."),
    (ev.StatusEnded(ELF, Lasting(status="courage")), "The Elf's courage is spent."),
    (ev.SummonsRolled(ORC, 2), "The Orc rolls to see what answers the summons."),
    (ev.Appeared(ORC, True), "An Orc wanders in."),
    (ev.NoRoom(), "There is no room for another monster."),
    (
        ev.ItemUsed(ELF, ItemRef("holy-water"), target=MUMMY),
        "The Elf uses the Holy Water on the Mummy.",
    ),
    (ev.Rusted(ELF, ItemRef("helmet")), "The Elf's Helmet crumbles to rust."),
    (ev.Gave(ELF, ADA, ItemRef("orcs-bane")), "The Elf gives Orc's Bane to Ada."),
    (ev.Searched(ELF, "doors"), "The Elf searches for secret doors, and finds none."),
    (ev.Searched(ELF, "traps", ("pit", "pit")), "The Elf searches, and finds two pit traps."),
    (ev.CardDrawn(ELF, "gold-35"), "The Elf finds a gem worth 35 gold."),
    (ev.Found(1200, piece="chest"), "The chest holds 1,200 gold."),
    (ev.Took(ELF, 0, (ItemRef("spirit-blade"),)), "The Elf takes the Spirit Blade."),
    (ev.GoodsLeft(ELF, False, (thing("the iron key"),)), "The Elf has dropped the iron key."),
    (ev.GoodsLeft(ELF, True), "The Elf's goods are lost."),
    (ev.TrapSprung(ELF, "pit", (), 1, True), "The Elf falls into the pit."),
    (ev.JumpRolled(ELF, "pit", 1, False), "The Elf fails to clear the pit."),
    (ev.DisarmRolled(DWARF, "spear", 2, True), "The Dwarf disarms the spear trap."),
    (ev.Freed(ELF, ADA), "The Elf frees Ada."),
    (ev.GoalChanged(written("Free Ada."), "failed"), "Goal failed: Free Ada."),
    (ev.Left(ELF), "The Elf leaves the dungeon."),
    (ev.Rewarded(ELF, 50), "The Elf is rewarded with 50 gold."),
    (ev.Ended("heroes", "conceded"), "The Dark Master gives up."),
]


@pytest.mark.parametrize(("event", "text"), WORDS, ids=[type(e).__name__ for e, _ in WORDS])
def test_an_event_reads_as_a_sentence(event, text):
    assert line(event).text == text
    names = {"Sam", "Keeper"}  # a player's, and one that the pseudo-language takes for a blank
    assert set(english_in(Pseudo().text(log.line(BASE, event).text))) <= names


def test_no_event_is_left_out():
    """Those of the floor need a pack, and are in `test_floor_words`."""
    assert {type(event) for event, _ in WORDS} == set(get_args(ev.AnyEvent)) - set(
        get_args(ev.OnTheFloor)
    )


def test_every_card_condition_and_trap_has_words():
    events = [
        *(ev.CardDrawn(ELF, card.id) for card in BASE.deck),
        *(ev.StatusGained(ELF, Lasting(status=condition)) for condition in BASE.statuses),
        *(ev.TrapSprung(ELF, kind, (), 1) for kind in BASE.traps),
    ]
    for event in events:
        text = line(event).text
        assert text[0].isupper() and text.endswith("."), text


def test_an_attack_shows_both_sides_dice_and_tells_a_block_from_a_miss():
    blocked = line(ev.Attacked(ORC, ELF, (1, 3), (2, 1), 0))
    assert blocked.dice == (("die-skull", "die-black"), ("die-white", "die-skull"))
    assert blocked.detail == "Blocked."
    assert line(ev.Attacked(ORC, ELF, (2, 3), (), 0)).detail == "A miss."
    assert line(ev.Attacked(ORC, ELF, (1, 1), (2, 3), 1)).detail == "2 skulls, 1 blocked."
    assert line(ev.Attacked(ELF, ORC, (1, 3), (2, 2), 1)).detail == "1 skull, none blocked."


def test_lists_count_their_members():
    assert str(company(BASE, [MUMMY, ORC, ADA, MUMMY])) == "Ada, two Mummies and an Orc"
    assert (
        str(goods(BASE, 5, [ItemRef("potion-of-speed")] * 2)) == "5 gold and two Potions of Speed"
    )


def test_the_genie_is_called_in_one_line_and_strikes_in_the_next():
    assert line(ev.SpellCast(ELF, "genie", ORC)).text == "The Elf casts Genie."
    assert (
        line(ev.Attacked(ELF, ORC, (1,), (), 1, spell="genie")).text == "The Genie attacks the Orc."
    )


def test_a_death_says_why_the_hero_could_not_heal_himself():
    assert "only in his own turn" in line(ev.Died(ELF, "wounds", "too-late")).detail
    assert not line(ev.Died(ELF)).detail
