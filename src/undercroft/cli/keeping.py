"""Writing a file for the user: whole or not at all, and over another only when asked to."""

import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from undercroft.core.problems import BadInput


def expect_free(name: str, force: bool) -> None:
    if Path(name).exists() and not Path(name).is_file():
        raise BadInput(name, "it is a folder or a device; name a file")
    if os.path.lexists(name) and not force:
        raise BadInput(name, "it exists already; add --force to replace it")


def keep(name: str, text: str, force: bool) -> None:
    expect_free(name, force)
    path = Path(os.path.realpath(name))
    beside = path.with_name(f".undercroft-{secrets.token_hex(8)}")
    try:
        beside.write_bytes(text.encode())
        if force:
            with suppress(FileNotFoundError):
                shutil.copymode(path, beside)
        else:
            path.touch(exist_ok=False)  # another program may have made it meanwhile
        beside.replace(path)
    except OSError as error:
        with suppress(OSError):
            beside.unlink()
        raise BadInput(name, f"it cannot be written ({error.strerror})") from None
