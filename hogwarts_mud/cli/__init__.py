"""The operator's subcommands."""

import gc
import os

# Or numpy starts a thread for every core, which its small sums here never repay.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Importing makes objects that stay, and looking among them for garbage is a tenth of start-up.
gc.set_threshold(100_000)
