"""The operator's subcommands."""

import gc
import os

# Keeps numpy from starting a thread for every core, which its small sums here never repay.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Puts off collecting garbage among the imports, which would be a tenth of start-up.
gc.set_threshold(100_000)
