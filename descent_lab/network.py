"""This machine's addresses on the local network, found without sending anything."""

import socket
from ipaddress import IPv4Address

import psutil

VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tailscale", "wg")


def local_addresses() -> list[str]:
    """The one that students can most likely reach comes first."""
    states = psutil.net_if_stats()
    found = [
        (name.lower().startswith(VIRTUAL), not address.is_private, str(address))
        for name, entries in psutil.net_if_addrs().items()
        if name in states and states[name].isup
        for address in (IPv4Address(e.address) for e in entries if e.family == socket.AF_INET)
        if not (address.is_loopback or address.is_link_local)
    ]
    return [address for *_, address in sorted(found)]
