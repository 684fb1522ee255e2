"""The small things that models do, in the dungeon and in town, in words."""

from undercroft.core.files.text import amount
from undercroft.core.screen.english import counted
from undercroft.core.screen.scene import Cue, Line
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.catalogue import SPELLS, STAT_NAMES
from undercroft.games.advanced.scene import names
from undercroft.games.advanced.scene.names import Tone

# By what was done, or by that and its `thing` where the thing changes the sense.
_DEEDS: dict[str, tuple[str, Tone]] = {
    "wields": ("takes up the {noun}", "quiet"),
    "wields:": ("is now bare-handed", "quiet"),
    "dons": ("puts on the {noun}", "plain"),
    "doffs": ("takes off the {noun}", "plain"),
    "drinks": ("drinks {item}", "plain"),
    "doses": ("gives {other} {item} to drink", "plain"),
    "reloads": ("reloads the crossbow", "plain"),
    "drops": ("drops {item}", "plain"),
    "leaves-behind": ("leaves on the floor what nobody can carry", "plain"),
    "carries": ("picks up {other}", "plain"),
    "sets-down": ("sets {other} down", "plain"),
    "searches": ("searches the {noun} wall for a secret door", "quiet"),
    "searches:treasure": ("searches for treasure", "quiet"),
    "opens-chest": ("opens the chest", "plain"),
    "uses": ("tries the {noun}", "plain"),
    "uses:statue": ("prises at the statue's ruby", "plain"),
    "uses:mushrooms": ("eats a mushroom", "plain"),
    "uses:pool": ("drinks from the pool", "plain"),
    "uses:magic-circle": ("steps into the magic circle", "plain"),
    "uses:trapdoor": ("lifts the trapdoor", "plain"),
    "uses:rats": ("wades into the rats", "plain"),
    "uses:bats": ("beats at the bats", "plain"),
    "spends": ("parts with {items}", "quiet"),
    "ties-rope": ("ties a rope, and lets it down", "plain"),
    "descends": ("climbs down the rope", "plain"),
    "ascends": ("climbs up the rope", "plain"),
    "bridges": ("rigs a safe crossing over the chasm", "good"),
    "clears": ("clears the room of {noun}", "good"),
    "lifts": ("holds the portcullis up until the turn ends", "good"),
    "destroys": ("destroys the portcullis", "good"),
    "gains-knack": ("gets the knack of it: +{amount} to disarm from now on", "good"),
    "restrained": ("is held back by the others", "plain"),
    "stray-shot": ("hits {other} by mistake", "foe"),
    "joins": ("joins the party", "good"),
    "leaves": ("leaves the party", "plain"),
    "leaves:unpaid": ("is not paid, and leaves the party", "foe"),
    "leads": ("is now the Leader", "plain"),
    "shut-in": ("is shut in, and vanishes empty-handed", "good"),
    "steals": ("makes off with {gold}", "foe"),
    "revived": ("lives again", "good"),
    "gains-fate": ("gains {fate} for this expedition", "good"),
    "gains-fate:for-good": ("gains {fate} for good", "good"),
    "loses-fate": ("loses {fate}", "foe"),
    "loses-fate:for-good": ("loses {fate} for good", "foe"),
    "left-out": ("finds no room, and stays out of the fight", "quiet"),
    "rolled-up": ("is rolled up: {title}", "plain"),
    "chooses": ("will be {title}", "plain"),
    "buys": ("buys {bundle} for {gold}", "plain"),
    "sells": ("sells the {noun} for {gold}", "plain"),
    "trains": ("trains in {stat} for {gold}", "good"),
    "learns": ("learns {spell} for {gold}", "good"),
    "cured": ("is cured of {item} for {gold}", "good"),
    "raises": ("has {other} raised from the dead for {gold}", "good"),
    "hires": ("hires {item} for {gold}", "good"),
    "pays-living": ("pays {gold} for bed and board", "quiet"),
    "cannot-pay": ("cannot find {gold} for bed and board, and will set out a Wound short", "foe"),
    "pays-upkeep": ("pays {other} {gold}", "quiet"),
    "loses-gold": ("loses {gold} to thieves", "foe"),
    "loses-gold:tax": ("pays {gold} in tax", "foe"),
    "falls-ill": ("falls ill, and will set out a Wound short", "foe"),
    "rewarded": ("is rewarded with {gold}", "good"),
    "rewarded:maiden": ("is safely home, and her family pays {gold}", "good"),
}


def line(event: ev.Did) -> Line:
    thing = event.thing
    if event.what == "spends" and event.other:
        return Line()  # a missile: the shot itself is told
    if event.what == "buys" and not event.amount:
        return Line(f"{names.the(event.who, True)} takes {names.bundle(thing)}, free.", "quiet")
    deed, tone = _DEEDS.get(f"{event.what}:{thing}") or _DEEDS[event.what]
    deed = deed.format(
        noun=names.noun(thing),
        item=names.item(thing),
        items=names.item(thing, event.amount or 1),
        bundle=names.bundle(thing),
        title=counted(1, thing.capitalize()),
        other=names.the(event.other) if event.other else "",
        amount=event.amount,
        gold=f"{event.amount:,} gold" if event.amount else "nothing",
        fate=amount(event.amount, "Fate Point"),
        stat=next((name for stat, name in STAT_NAMES.items() if stat == thing), ""),
        spell=SPELLS[thing].name if thing in SPELLS else "",
    )
    cue = Cue("heal", target=event.who.id) if event.what == "revived" else None
    return Line(f"{names.the(event.who, True)} {deed}.", tone, cue=cue)
