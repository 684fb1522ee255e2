"""JSON Schemas of our TOML files, made from the types that they are read into."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import msgspec

from undercroft import games
from undercroft.core.content import catalogue
from undercroft.core.content.pack import FORMAT, Head
from undercroft.core.files.problems import BadInput
from undercroft.core.files.reading import UNWRITTEN
from undercroft.core.files.text import slug, unknown
from undercroft.core.ruleset import Ruleset
from undercroft.core.screen.message import Text

Schema = dict[str, Any]

_DIALECT = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
_Maker = Callable[[str], Schema]  # from the place in the document where it will stand


def names() -> list[str]:
    return [name for name, _ in _formats()]


def of_format(name: str) -> Schema:
    formats = dict(_formats())
    if slug(name) not in formats:
        raise BadInput("format", unknown("format", name, formats))
    return _DIALECT | formats[slug(name)]("#")


def of_all() -> Schema:
    """One schema, which any file of ours fits."""
    found = {name: make(f"#/$defs/{name}") for name, make in _formats()}
    fitting = [{"$ref": f"#/$defs/{name}"} for name in found]
    return _DIALECT | {"title": "A file of Undercroft's", "anyOf": fitting, "$defs": found}


def _formats() -> Iterator[tuple[str, _Maker]]:
    for ruleset in map(games.ruleset, games.GAMES):
        scenario = ruleset.types.scenario
        yield f"{ruleset.id}-scenario", partial(_file, ruleset, ruleset.noun, scenario)
        if ruleset.content:
            yield f"{ruleset.id}-pack", partial(_pack, ruleset)
        if forces := ruleset.forces:
            force = type(next(iter(forces.built_in().values())))
            yield f"{ruleset.id}-{forces.noun}", partial(_file, ruleset, forces.noun, force)


def _file(ruleset: Ruleset, noun: Text, kind: Any, place: str) -> Schema:
    (top,), parts = _components([kind], place)
    schema: Schema = parts.pop(_name(top))
    schema["properties"].pop(UNWRITTEN, None)
    parts.pop("Source", None)
    return schema | {"title": f"{ruleset.name} {noun}", "$defs": parts}


def _pack(ruleset: Ruleset, place: str) -> Schema:
    """Of its pack.toml, and of its other files of entries, which have no head."""
    assert ruleset.content
    sections = catalogue.sections(ruleset.content.kind)
    (top, *entries), parts = _components([Head, *sections.values()], place)
    schema: Schema = parts.pop(_name(top))
    keys, required = schema["properties"], schema.pop("required")
    keys |= {"game": {"const": ruleset.id}, "format": {"const": FORMAT}}
    for section, entry in zip(sections, entries, strict=True):
        own = parts[_name(entry)]
        if needed := own.pop("required", None):
            own |= {"if": {"not": {"required": ["like"]}}, "then": {"required": needed}}
        for spelling in {section, slug(section)}:
            keys[spelling] = {"type": "object", "additionalProperties": entry}
    head = dict.fromkeys(required, required)
    return schema | {"title": f"{ruleset.name} pack", "dependentRequired": head, "$defs": parts}


def _components(kinds: list[Any], place: str) -> tuple[tuple[Schema, ...], dict[str, Schema]]:
    tops, parts = msgspec.json.schema_components(kinds, ref_template=f"{place}/$defs/{{name}}")
    return tops, {name: _as_read(part) for name, part in parts.items()}


def _name(reference: Schema) -> str:
    return str(reference["$ref"]).rpartition("/")[2]


def _as_read(part: Schema) -> Schema:
    """A list of one may be written as the one, and TOML has no null."""
    for key in part.get("properties", {}).values():
        if key.get("default", "") is None:
            del key["default"]
        if key.get("type") == "array" and key.get("items"):
            many = dict(key)
            key.clear()
            key["anyOf"] = [many, many["items"]]
    return part
