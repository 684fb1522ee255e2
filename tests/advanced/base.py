"""The base pack's entries, by section."""

from undercroft.games.advanced.catalogue import Catalogue

CATALOGUE = Catalogue.of()
ITEMS, SPELLS, STATUSES = CATALOGUE.items, CATALOGUE.spells, CATALOGUE.statuses
MONSTERS, FOLLOWERS = CATALOGUE.monsters, CATALOGUE.followers
RACES, READY_PARTY = CATALOGUE.races, CATALOGUE.seated
TRAPS, HAZARDS, TABLES = CATALOGUE.traps, CATALOGUE.hazards, CATALOGUE.tables
PRIZE = CATALOGUE.prize
