"""Books to import."""

import io
import zipfile

from tests.formats.drawing import STAIRS, drawn, icon


def quest(name, story="Go down.", notes=()):
    pieces = STAIRS, icon("Door", 5, 3, "rightward"), icon("Orc", 7, 2), icon("LetterA", 7, 3)
    return drawn(*pieces, name=name, speech=story, notes=notes)


MILL = {
    "Mill-10-Loft_EU.xml": quest("Loft", "The miller was the thief."),
    "Mill-10-Loft_US.xml": quest("Loft", "The miller was the robber."),
    "Mill-2-Race_US.xml": quest("Race", "The wheel has stopped."),
    "Mill-1-Yard_EU.xml": quest("Yard", "Flour is missing."),
    "Mill-1-Yard_US.xml": quest("Yard", "Grain is missing."),
}


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return data.getvalue()


def written(folder, files):
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, encoding="utf-8")
    return folder
