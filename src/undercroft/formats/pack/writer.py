"""A pack as one file."""

import io
import zipfile

from undercroft.formats.pack.reader import Pack


def zipped(pack: Pack) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in files_of(pack).items():
            archive.writestr(path, content)
    return file.getvalue()


def files_of(pack: Pack) -> dict[str, bytes]:
    texts = (*pack.source.texts, *pack.scenarios, *pack.translations)
    return {path: text.encode() for path, text in texts} | dict(pack.source.pictures)
