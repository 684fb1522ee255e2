"""What ./run does."""

import os
import subprocess
import sys

from environment import prepare

if __name__ == "__main__":
    # -P keeps a stray json.py or the like in the player's folder from being imported.
    command = [str(prepare(".venv-play", ["play.txt"])), "-P", "-m", "undercroft", *sys.argv[1:]]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)
