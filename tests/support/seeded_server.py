"""The server's command, with its chance seeded by the first argument."""

import sys
from random import Random

from hogwarts_mud.cli import serve
from hogwarts_mud.cli.main import main

if __name__ == "__main__":
    seed = int(sys.argv.pop(1))
    serve.SystemRandom = lambda: Random(seed)
    main()
