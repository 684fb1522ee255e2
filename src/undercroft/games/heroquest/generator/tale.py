"""Who, where and why: the names that every line of one quest shares."""

from undercroft.core.screen.english import upper_first
from undercroft.games.heroquest.generator.lore import Lines, lore
from undercroft.games.heroquest.generator.lot import Lot

_PRONOUNS = {
    "he": {"he": "he", "him": "him", "his": "his"},
    "she": {"he": "she", "him": "her", "his": "her"},
}


class Tale:
    def __init__(self, lot: Lot) -> None:
        self._lot = lot
        self.faction = faction = lot.pick(lore().factions)
        self.errand = lot.pick(lore().errands)
        self.villain = lot.pick(faction.villains)
        pronoun = lot.pick(faction.names)
        name = lot.pick(faction.names[pronoun])
        self.slots = {
            "town": lot.pick(lore().towns),
            "patron": lot.pick(lore().patrons),
            "site": lot.pick(faction.sites),
            "folk": faction.folk,
            "villain": name,
            "styled": f"{name} {lot.pick(faction.epithets)}",
            "warden": lot.pick(faction.wardens),
            **_PRONOUNS[pronoun],
        }
        more = {"role": self.villain.role, **lot.pick(self.errand.subjects)}
        self.slots |= {slot: self.say(text) for slot, text in more.items()}

    def say(self, line: str) -> str:
        """`{Site}` is `{site}` with a capital."""
        capitals = {upper_first(slot): upper_first(text) for slot, text in self.slots.items()}
        return line.format_map(self.slots | capitals)

    def one_of(self, lines: Lines) -> str:
        return self.say(self._lot.pick(lines))

    def story(self) -> str:
        parts = (self.faction.troubles, lore().leaders, self.errand.charges)
        return " ".join(map(self.one_of, parts))

    def ending(self) -> str:
        return " ".join(map(self.one_of, (self.errand.endings, self.faction.reliefs)))
