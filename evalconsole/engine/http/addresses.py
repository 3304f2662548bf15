"""Which hosts and addresses the console may call."""

import ipaddress
import socket
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

_TRANSLATED = ipaddress.IPv6Network("64:ff9b::/96")  # NAT64: a gateway calls the IPv4 address in the last four bytes
# The credential services of AWS and Google over IPv6, and of Alibaba, which lie outside the link-local ranges.
_CREDENTIAL_SERVICES = [ipaddress.ip_network(one) for one in ("fd00:ec2::/32", "fd20:ce::254", "100.100.100.200")]
# Their names, which only a machine in that cloud can resolve, as a proxy there would.
_CREDENTIAL_NAMES = (
    "metadata",
    "metadata.google.internal",
    "metadata.goog",
    "instance-data",
    "instance-data.ec2.internal",
)
REFUSAL = "link-local addresses are never called"


class LinkLocalError(OSError):
    """A connection was about to be made to a link-local address, where cloud machines keep their credentials."""


def is_link_local(address: str) -> bool:
    """Also for the other spellings of such an address, and for those that serve the same purpose."""
    parsed = ipaddress.ip_address(address)
    if parsed in _TRANSLATED:
        parsed = ipaddress.IPv4Address(parsed.packed[-4:])
    parsed = getattr(parsed, "ipv4_mapped", None) or parsed
    return parsed.is_link_local or any(parsed in network for network in _CREDENTIAL_SERVICES)


def names_link_local(host: str) -> bool:
    """What can be told without a look-up, also of an address that is written as one number or in hexadecimal."""
    host = _plain(host)
    with suppress(OSError, ValueError):
        host = socket.inet_ntoa(socket.inet_aton(host))
    try:
        return is_link_local(host)
    except ValueError:
        return host in _CREDENTIAL_NAMES


def guarded_socket(address_info: tuple[Any, ...]) -> socket.socket:
    """Sees the address after name resolution, so no name can lead anywhere that its address may not."""
    family, kind, protocol, _, address = address_info
    if is_link_local(address[0]):
        raise LinkLocalError(REFUSAL)
    return socket.socket(family, kind, protocol)


def is_allowed(host: str, allowed_hosts: Sequence[str]) -> bool:
    """An entry is a name, `*.example.com` for its subdomains, an address or a network. No entries allow all."""
    return not allowed_hosts or any(_covers(_plain(entry), _plain(host)) for entry in allowed_hosts)


def _plain(host: str) -> str:
    return host.strip().strip("[]").lower().removesuffix(".")


def _covers(entry: str, host: str) -> bool:
    if entry.startswith("*."):
        return host.endswith(entry[1:]) and ":" not in host  # an IPv6 address can end in any `%zone`
    try:
        return ipaddress.ip_address(host) in ipaddress.ip_network(entry, strict=False)
    except ValueError:
        return host == entry
