"""The server's command, with its chance seeded by the first argument."""

import os
import sys
from random import Random

from hogwarts_mud.cli import serve
from hogwarts_mud.cli.main import main

if __name__ == "__main__":
    if sys.argv[1] != "node":  # which a supervisor starts
        os.environ["SEED"] = sys.argv.pop(1)
    serve.SystemRandom = lambda: Random(int(os.environ["SEED"]))
    main()
