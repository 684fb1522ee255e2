import io
import os
import re
import struct
import zipfile
import zlib

import pytest
from PIL import Image

from tests.packing import SHALLOWS, STATUS, WADERS, fen, head, laid_out, picture, zipped
from undercroft import games
from undercroft.core.files.problems import BadInput
from undercroft.draw import symbols
from undercroft.formats import opening
from undercroft.formats.pack import archive, images

LOOP = """
[monsters.troll]
like = "orc"
abilities.again = { when = "healed", effects = [{ do = "heal", amount = 1, on = "self" }] }
"""
TIRELESS = LOOP.replace("healed", "wounded").replace(
    "[{", '[{ do = "damage", amount = 1, on = "self" }, {'
)


def opened(files, *others, **more):
    sources = [opening.open_bytes(o.encode(), "o.toml").pack.source for o in others]
    return opening.open_bytes(zipped(files, **more), "fen.zip", packs=lambda _: sources)


def claiming(width, height):
    """A PNG that is all header."""
    data = bytearray(picture(size=(1, 1)))
    data[16:24] = struct.pack(">II", width, height)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    return bytes(data)


def test_a_folder_and_its_zips_are_the_same_pack(tmp_path):
    plain = opened(fen())
    assert (plain.problems, [*plain.quests]) == ([], ["fen:shallows"])
    assert [path for path, _ in plain.pack.translations] == ["words/de.po"]
    litter = {"__MACOSX/._pack.toml": "x", ".DS_Store": "x", "Thumbs.db": "x", "README.md": "x"}
    from_windows = {path.replace("/", "\\"): each for path, each in fen().items()}
    for each in (
        opening.open_path(laid_out(fen() | litter, tmp_path)),
        opened(fen() | litter, top="My Fen/"),
        opened(from_windows),
    ):
        assert (each.pack, each.problems) == (plain.pack, [])


def test_a_file_that_it_has_no_use_for_is_named():
    (warning,) = opened(fen(old__monsters_toml="x")).problems
    assert (warning.level, warning.where) == ("warning", "old/monsters.toml")


def test_scenarios_are_in_the_order_of_their_next():
    first = SHALLOWS.replace('name = "The Shallows"', 'name = "Z"\nnext = "The Shallows"')
    assert [*opened(fen(z_toml=first)).quests] == ["fen:z", "fen:shallows"]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (
            fen(pack_toml=head().replace('kind = "pack"', "")),
            "pack.toml, kind: this key is missing",
        ),
        (fen(pack_toml=head().replace("= 1", "= 2")), "pack.toml, format: it is in format 2"),
        (fen(pack_toml=head(game="wacry")), "pack.toml, game: unknown game 'wacry'; did you mean"),
        (fen(pack_toml=head().replace("The Fen", " ")), "pack.toml, name: it is empty"),
        (fen(pack_toml=head("base")), "pack.toml, id: it clashes with the built-in pack 'base'"),
        (fen(pack_toml=head(needs=["bog"])), "pack.toml, needs: The pack 'bog' is missing"),
        (fen(pack_toml=head(needs=["fen"])), "pack.toml, needs: these packs need each other in a"),
        ({"pack.toml": head(game="heroquest") + LOOP}, "abilities, again: this is an endless loop"),
        ({"pack.toml": head(game="heroquest") + TIRELESS}, "again: this is an endless loop"),
        ({"pack.toml": head()}, "pack.toml: it holds nothing"),
        (fen(waders_toml=WADERS + "move ="), "waders.toml, line 23"),
        (
            fen(waders_toml=WADERS + "move = 'far'"),
            "waders.toml, fighters, stilt, move: expected a",
        ),
        (
            fen(x_toml="fighters.x = { like = 'pike-stoker', move = 9 }"),
            "pack.toml: with it, another pack has a",
        ),
        (fen(x_toml="[fighters.heron]"), "x.toml, fighters, heron: this id is given twice"),
        (fen(waders_toml=WADERS.replace('"spear"', '"red-spaer"')), "art: unknown picture of ours"),
        (fen(waders_toml=WADERS.replace("heron.png", "hern.png")), "mean 'pictures/heron.png'?"),
        (fen(waders_toml=WADERS.replace("heron.png", "h.svg")), "is not a PNG, JPEG or WebP file"),
        (fen(waders_toml=WADERS.replace("#3F8F5A", "red")), "stilt, colour: 'red' is not"),
        (fen(pictures__heron_png=None), "heron, art: 'pictures/heron.png' did not come with it"),
        (fen(pictures__heron_png="<svg onload='x'/>"), "pictures/heron.png: it is damaged, or is"),
        (fen(pictures__heron_png=picture("GIF")), "pictures/heron.png: it is damaged, or is not"),
        (fen(pictures__heron_png=picture()[:80]), "pictures/heron.png: it is damaged"),
        (fen(big_png=claiming(6000, 5000)), "big.png: the picture is too large, at 6,000 by 5,000"),
        (fen(big_png=claiming(60_000, 60_000)), "big.png: the picture is too large"),
        (fen(big_png=bytes(images.MAX_BYTES + 1)), "big.png: the picture is too large; the limit"),
        (fen() | {f"{n}.png": claiming(5000, 5000) for n in range(11)}, "over 250 million pixels"),
        (fen(a_txt=bytes(archive.MAX_BYTES)), "a.txt: with it the pack is too large"),
        (fen(a_toml="#" * (2 << 20)), "pack.toml: its entries are too long"),
        (fen() | {f"{n}.txt": "" for n in range(500)}, "too many files; the limit is 500"),
        (fen() | {f".{n}": "" for n in range(5000)}, "too many files"),
        (fen() | {f"scenarios/{n}.toml": "" for n in range(50)}, "too many scenarios"),
        (fen() | {"../up.toml": ""}, "'../up.toml': its path leads out of the pack"),
        (fen() | {"/top.toml": ""}, "its path leads out of the pack"),
        (fen() | {"C:\\top.toml": ""}, "its path leads out of the pack"),
        (fen() | {"a" * 300: ""}, "its path is too long"),
        (fen() | {"Waders.toml": ""}, "Waders.toml: the pack has two files of this name"),
        (fen(other__pack_toml=head()), "other/pack.toml: pack.toml is there too"),
        (fen(scenarios__shallows_toml="game = 'warcry'"), "scenarios/shallows.toml, version: this"),
    ],
    ids=lambda value: value[:50] if isinstance(value, str) else "",
)
def test_a_fault_is_refused_with_its_file_place_and_cause(files, message):
    with pytest.raises(BadInput) as refusal:
        opened(files)
    assert message in str(refusal.value) and "toml, pack.toml" not in str(refusal.value)


def test_an_error_in_a_scenario_makes_the_pack_unusable():
    found = opened(fen(scenarios__shallows_toml=SHALLOWS.replace("waders", "wader")))
    assert not found.playable
    assert found.problems[0].where == "scenarios/shallows.toml, warband"


def test_zips_that_are_not_what_they_seem():
    sound = zipped(fen(a_txt=bytes(1 << 20)))
    understated = sound.replace(struct.pack("<I", 1 << 20), struct.pack("<I", 10))
    link = zipfile.ZipInfo("link.toml")
    link.external_attr = 0o120777 << 16
    with zipfile.ZipFile(linked := io.BytesIO(sound), "a") as file:
        file.writestr(link, "waders.toml")
    for data, cause in (
        (sound[:-30], "cut short"),
        (understated, "damaged"),
        (linked.getvalue(), "'link.toml': it is a link"),
        (zipped(fen(), method=zipfile.ZIP_LZMA), "make an ordinary zip"),
        (sound + bytes(archive.MAX_BYTES), "the limit is 50 MB"),
    ):
        with pytest.raises(BadInput, match=cause):
            opening.open_bytes(data, "fen.zip")


@pytest.mark.skipif(os.name == "nt", reason="links need rights there")
def test_a_link_in_a_folder_is_not_followed(tmp_path):
    (laid_out(fen(), tmp_path) / "more.toml").symlink_to("waders.toml")
    with pytest.raises(BadInput, match="it is a link"):
        opening.open_path(tmp_path)


def test_one_that_cannot_be_on_with_another_says_so():
    def replacing(id_):
        return head(id_) + '[fighters.x]\nlike = "pike-stoker"\nreplaces = "pike-stoker"\nmove = 9'

    (warning,) = opened(
        {"pack.toml": replacing("fen")}, replacing("bog"), head("tarn") + STATUS
    ).problems
    assert warning.level == "warning" and "cannot be on with the pack 'bog'" in warning.message


@pytest.mark.parametrize(
    ("form", "mode", "colour"),
    [
        ("PNG", "RGBA", "gray"),
        ("PNG", "I;16", 0x8000),
        ("JPEG", "CMYK", (127,) * 3 + (0,)),
        ("WEBP", "RGB", "gray"),
    ],
)
def test_a_picture_is_kept_small_upright_and_with_nothing_else_in_it(form, mode, colour):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010E: "taken at home"})  # lying on its side, and a description
    given = picture(form, (600, 300), colour, mode, exif=exif) + b"<script>"
    ((_, kept),) = opened(fen(pictures__heron_png=given)).pack.source.pictures
    image = Image.open(io.BytesIO(kept))
    assert (image.format, image.size) == ("WEBP", (128, 256))
    assert image.convert("L").getpixel((9, 9)) == pytest.approx(128, abs=4)
    assert b"taken at home" not in kept and b"<script>" not in kept


def test_a_figure_with_no_picture_has_its_own_initials():
    entries = """
heroes.a = { name = "Reed Warden", defend = 2, body = 6, mind = 3, colour = "#112233" }
heroes.b = { name = "Eel", like = "a" }
"""
    found = opened({"pack.toml": head(game="heroquest") + entries})
    bound = found.ruleset.for_packs([found.pack.source])
    assert [chair.art for chair in bound.chairs[4:6]] == ["fen:a", "fen:b"]
    drawn = symbols.of_packs(bound.catalogue, ["fen:b"])
    assert ">E</text>" in drawn and "#112233" in drawn and ">RW<" not in drawn


def test_a_name_stays_text_in_a_lettered_disc():
    found = opened({"pack.toml": head() + STATUS.replace("Damp", "<b &c")})
    drawn = symbols.of_packs(found.ruleset.for_packs([found.pack.source]).catalogue)
    assert '<symbol id="fen:damp"' in drawn and ">&lt;&amp;</text>" in drawn


@pytest.mark.parametrize("game", games.GAMES)
def test_whatever_art_a_base_pack_has_can_be_given_a_colour(game):
    base = games.ruleset(game)
    named = [
        (section, id_, entry["art"])
        for _, table in base.built_in_packs()[0].tables()
        for section, entries in table.items()
        for id_, entry in entries.items()
        if "art" in entry
    ]
    rows = (
        f'{section}.{id_} = {{ like = "{id_}", replaces = "{id_}", art = "{art}", '
        'colour = "#123456" }\n'
        for section, id_, art in named
    )
    found = opened({"pack.toml": head(game=game) + "".join(rows)})
    bound = base.for_packs([found.pack.source])
    drawn = symbols.of(bound)
    used = {*re.findall('href="#([^"]+)"', drawn), *(chair.art for chair in bound.chairs)}
    assert "--123456-ring" in drawn and [id_ for id_ in used if f' id="{id_}"' not in drawn] == []
