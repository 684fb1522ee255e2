"""What ./run does."""

import os
import signal
import subprocess
import sys

from environment import pinned, prepare

if __name__ == "__main__":
    python = prepare(".venv-play", pinned("play.txt"))
    # -P keeps a stray json.py or the like in the player's folder from being imported.
    command = [str(python), "-P", "-m", "undercroft", *sys.argv[1:]]
    if os.name == "nt":  # which cannot put another program in this one's place
        child = subprocess.Popen(command)
        # Ctrl+C reaches it too, and it must be left to finish: a playtest keeps its results.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        sys.exit(child.wait())
    os.execv(command[0], command)
