"""Writing a file for the user: whole or not at all, and over another only when asked to."""

import io
import os
import secrets
import shutil
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO, Any

from undercroft.core.files.problems import BadInput


def expect_free(name: str, force: bool) -> None:
    if Path(name).exists() and not Path(name).is_file():
        raise BadInput(name, "it is a folder or a device; name a file")
    if os.path.lexists(name) and not force:
        raise BadInput(name, "it exists already; add --force to replace it")


def keep(name: str, content: str | bytes, force: bool) -> None:
    if isinstance(content, bytes):
        _replace(name, io.BytesIO(content), None, force)
    else:
        _replace(name, io.StringIO(content, newline=""), "utf-8", force)


class Output:
    """A file that takes long to make, so it is refused before the work begins.

    Its `draft` has no name, so nothing is left behind however the process ends.
    """

    def __init__(self, path: Path, suffix: str, encoding: str, closer: ExitStack) -> None:
        self.name, self._encoding = str(path), encoding
        path = Path(os.path.realpath(path))
        try:
            expect_free(self.name, force=True)
            if path.exists():
                if path.suffix.lower() not in (suffix, suffix[:4]):
                    raise BadInput(self.name, f"it is no {suffix} file, so it is not replaced")
                path.open("r+b").close()
            self.draft = closer.enter_context(
                tempfile.TemporaryFile("w+", encoding="utf-8", newline="", dir=path.parent)  # noqa: SIM115
            )
        except OSError as error:
            raise _unwritable(self.name, error) from None

    def keep(self) -> None:
        _replace(self.name, self.draft, self._encoding, force=True)


def _replace(name: str, draft: IO[Any], encoding: str | None, force: bool) -> None:
    expect_free(name, force)
    path = Path(os.path.realpath(name))
    beside = path.with_name(f".undercroft-{secrets.token_hex(8)}")
    try:
        draft.seek(0)
        with (
            beside.open("x", encoding=encoding, newline="")
            if encoding
            else beside.open("xb") as file
        ):
            shutil.copyfileobj(draft, file)
            file.flush()
            os.fsync(file.fileno())
        if force:
            with suppress(FileNotFoundError):
                shutil.copymode(path, beside)
        else:
            path.touch(exist_ok=False)  # another program may have made it meanwhile
        beside.replace(path)
    except OSError as error:
        with suppress(OSError):
            beside.unlink()
        raise _unwritable(name, error) from None


def _unwritable(name: str, error: OSError) -> BadInput:
    return BadInput(name, f"it cannot be written ({error.strerror})")
