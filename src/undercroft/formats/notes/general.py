"""Notes that have no place on the map, and when they can be shown."""

from undercroft.formats.notes.wording import words

_RULE = words(
    r"(?:in|for|during|throughout) this (?:quest|adventure)|may|cannot|can't|must|should|rolls?"
    r"|starts?|begins?|heroes enter (?:on|by|through)|wandering monsters?|in diese[rm] \w+|zu"
    r" beginn|d[aü]rf(?:en)?|begleitet"
)
_SECRET = words(
    r"secret\w*|hidden|hid(?:es?|ing)|traitors?|betray\w*|really|actually|in fact|in truth"
    r"|disguise\w*"
    r"|tell|reveal\w*|know\w*|unaware|surprise\w*|ambush\w*|illusion\w*|fake|false|fool's|traps?"
    r"|trapped"
    r"|marked|(?:room|note|letter) \W?(?-i:[A-Z])|column [0-9]+|is over|end of the (?:quest|game)"
    r"|victory"
    r"|when|once|after|as soon as|will|only|killed|dies|chests?|keys?"
    r"|geheim\w*|verr[aä]t\w*|versteckt\w*|wirklich\w*|falle\w?|wenn|sobald|trugbild"
)


def is_open(text: str) -> bool:
    """Whether it is a rule of the quest that gives nothing away, to be read at the start."""
    return bool(_RULE.search(text)) and not _SECRET.search(text)
