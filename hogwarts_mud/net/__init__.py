"""SSH. It knows bytes, sizes and keys, and nothing of games."""

import warnings

# Importing asyncssh touches ciphers that cryptography has deprecated. None of them is offered.
warnings.filterwarnings("ignore", message=".*deprecated", module=r"asyncssh\.crypto\.")
