"""The certificate and key for HTTPS, and for telnet over TLS."""

import ssl
from pathlib import Path
from typing import NoReturn

from hogwarts_mud.settings.files import SetupError


def tls_context(certificate: str, key: str) -> ssl.SSLContext:
    """Loads the certificate and key. Its errors name the file and cause, unlike OpenSSL's."""

    def no_passphrase() -> NoReturn:  # in place of OpenSSL's prompt on the terminal
        raise SetupError(key, "the key has a passphrase; remove it with `openssl pkey`")

    for setting, path in (("server.tls_cert", certificate), ("server.tls_key", key)):
        if not path:
            raise SetupError(setting, "not set; TLS needs a certificate and its key")
        try:
            Path(path).open("rb").close()
        except OSError as error:
            raise SetupError(setting, path, f"cannot be read ({error.strerror})") from error
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(certificate)
    except ssl.SSLError as error:
        raise SetupError("server.tls_cert", certificate, "not a certificate in PEM") from error
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)  # TLS 1.2 or later
    context.options |= ssl.OP_NO_RENEGOTIATION
    try:
        context.load_cert_chain(certificate, key, no_passphrase)
    except ssl.SSLError as error:
        if error.reason and error.reason.endswith(("TOO_SMALL", "TOO_WEAK")):
            raise SetupError("server.tls_cert", certificate, "too weak for TLS") from error
        cause = f"not the private key of {certificate}, in PEM"
        raise SetupError("server.tls_key", key, cause) from error
    return context
