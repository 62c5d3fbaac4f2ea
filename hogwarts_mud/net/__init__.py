"""The ways in: SSH, telnet, and HTTP for the metrics."""

import warnings

# Importing asyncssh touches ciphers that cryptography has deprecated. None of them is offered.
warnings.filterwarnings("ignore", message=".*deprecated", module=r"asyncssh\.crypto\.")
