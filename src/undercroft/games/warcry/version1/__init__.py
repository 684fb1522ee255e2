"""Where version 1 comes in: warbands by their reader, and saves through `Ruleset.version1`."""
