"""A playtest's files: refused before any game is played, and replaced whole or not at all."""

import os
import secrets
import shutil
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path

from undercroft.core.problems import BadInput


class Output:
    """Its `draft` has no name, so nothing is left behind however the process ends."""

    def __init__(self, path: Path, suffix: str, encoding: str, closer: ExitStack) -> None:
        self.name, self._encoding = str(path), encoding
        self._path = path = Path(os.path.realpath(path))
        try:
            if path.exists():
                if not path.is_file():
                    raise BadInput(self.name, "it is a folder or a device; name a file")
                if path.suffix.lower() not in (suffix, suffix[:4]):
                    raise BadInput(self.name, f"it is no {suffix} file, so it is not replaced")
                path.open("r+b").close()
            self.draft = closer.enter_context(
                tempfile.TemporaryFile("w+", encoding="utf-8", newline="", dir=path.parent)  # noqa: SIM115
            )
        except OSError as error:
            raise self._unwritable(error) from None

    def keep(self) -> None:
        beside = self._path.with_name(f".undercroft-{secrets.token_hex(8)}")
        try:
            self.draft.seek(0)
            with beside.open("x", encoding=self._encoding, newline="") as file:
                shutil.copyfileobj(self.draft, file)
            with suppress(FileNotFoundError):
                shutil.copymode(self._path, beside)
            beside.replace(self._path)
        except OSError as error:
            beside.unlink(missing_ok=True)
            raise self._unwritable(error) from None

    def _unwritable(self, error: OSError) -> BadInput:
        return BadInput(self.name, f"it cannot be written ({error.strerror})")
