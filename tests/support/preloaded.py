"""What each fork of the server's command finds done already."""

import gc

from hogwarts_mud.cli import main, serve  # noqa: F401
from tests.support import world  # noqa: F401

list(main.main.commands.values())  # which imports them
gc.freeze()  # or a fork's first collection would copy every page
