"""The way out of a company's network: its proxy, and the certificates that its machines trust."""

import os
import ssl
import sys
from functools import cache
from urllib.request import getproxies_environment

from yarl import URL

from evalconsole.engine.http.addresses import is_allowed

# A proxy would take these to mean its own machine.
_THIS_MACHINE = ("localhost", "*.localhost", "127.0.0.0/8", "::1", "0.0.0.0", "host.docker.internal")


class ProxySettingError(Exception):
    """Never quotes the setting, which may hold a password."""


class Proxies:
    """`HTTP_PROXY`, `HTTPS_PROXY` and `NO_PROXY`. aiohttp's own reading of them would also send what is in .netrc."""

    def __init__(self) -> None:
        self._given = getproxies_environment()
        self._exceptions = self._given.get("no", "").replace(",", " ").split()

    def for_address(self, address: str) -> URL | None:
        if not (given := self._given.get(address.partition(":")[0].lower(), "").strip()):
            return None
        target = URL(address)
        if "*" in self._exceptions or self._is_direct(target.raw_host or "", target.port):
            return None
        try:
            proxy = URL(given if "://" in given else f"http://{given}")
            if proxy.scheme in {"http", "https"} and proxy.host and proxy.port:
                return proxy
        except ValueError:
            pass
        raise ProxySettingError(
            f"{target.scheme.upper()}_PROXY must be an address such as http://proxy.example.com:3128"
        )

    def _is_direct(self, host: str, port: int | None) -> bool:
        """As for curl, a name covers its subdomains too, and a network the hosts that are written as addresses."""
        entries = [entry.lstrip("*.") for entry in self._exceptions]
        names = [
            entry if entry.count(":") > 1 and "]" not in entry else entry.removesuffix(f":{port}") for entry in entries
        ]
        return is_allowed(host, [*_THIS_MACHINE, *names, *(f"*.{name}" for name in names)])


def trusted_certificates() -> ssl.SSLContext:
    return _context(os.environ.get("SSL_CERT_FILE"), os.environ.get("SSL_CERT_DIR"))


@cache
def _context(file: str | None, folder: str | None) -> ssl.SSLContext:
    """Where OpenSSL finds the system's store it is read once; truststore would read it for each connection."""
    paths = ssl.get_default_verify_paths()
    if file or folder or (sys.platform == "linux" and (paths.cafile or paths.capath)):
        context = ssl.create_default_context()
    else:
        import truststore

        context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.set_alpn_protocols(["http/1.1"])
    return context
