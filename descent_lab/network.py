"""This machine's addresses on the local network, found without sending anything."""

import re
import socket
from ipaddress import IPv4Address, IPv4Network

import psutil

# Linux and macOS name an adapter after its driver, and Windows after its product.
VIRTUAL_NAME = re.compile(
    r"^(br-|bridge|cni|feth|flannel|gpd|ham\d|ipsec|lxc|lxd|incus|podman|ppp|tap|tun|utun|veth"
    r"|virbr|vnic|wg|zt)"
    r"|anyconnect|bluetooth|cloudflare|cscotun|docker|forti|globalprotect|hamachi|hyper-v|loopback"
    r"|mullvad|nordlynx|pangp|proton|tailscale|tunnel|vbox|virtual|vmnet|vmware|vpn|wintun"
    r"|wireguard|wsl|zerotier",
    re.IGNORECASE,
)
PHYSICAL_NAME = re.compile(r"en|eth|wl|wi-?fi", re.IGNORECASE)
# Windows calls many of these just "Ethernet 2", so their maker's MAC prefix gives them away.
VIRTUAL_MACS = (
    "00:05:69",  # VMware
    "00:0c:29",
    "00:50:56",
    "08:00:27",  # VirtualBox
    "0a:00:27",
    "00:15:5d",  # Hyper-V and WSL
    "00:1c:42",  # Parallels
    "52:54:00",  # QEMU
    "02:42:",  # Docker
    "00:ff:",  # OpenVPN
    "00:05:9a",  # Cisco AnyConnect
    "00:09:0f",  # FortiClient
    "02:50:41",  # GlobalProtect
    "7a:79:",  # Hamachi
)
UNLIKELY_NETWORKS = (
    IPv4Network("100.64.0.0/10"),  # Tailscale
    IPv4Network("198.18.0.0/15"),  # proxies that pose as an adapter
    IPv4Network("192.168.56.0/24"),  # VirtualBox
)
TOO_SMALL_FOR_A_CLASS = ("255.255.255.255", "255.255.255.254", "255.255.255.252")


def local_addresses() -> list[str]:
    """The one that students can most likely reach comes first."""
    states = psutil.net_if_stats()
    ranked = []
    for name, entries in psutil.net_if_addrs().items():
        if name not in states or not states[name].isup:
            continue
        mac = next((entry.address for entry in entries if entry.family == psutil.AF_LINK), "")
        for entry in entries:
            if entry.family != socket.AF_INET:
                continue
            address = IPv4Address(entry.address)
            if address.is_loopback or address.is_link_local:
                continue
            is_tunnel = (
                not mac
                or "pointopoint" in states[name].flags
                or entry.netmask in TOO_SMALL_FOR_A_CLASS
            )
            # The surest signs of a wrong address come first, and False sorts before True.
            doubts = (
                is_tunnel,
                VIRTUAL_NAME.search(name) is not None,
                mac.lower().replace("-", ":").startswith(VIRTUAL_MACS),
                any(address in network for network in UNLIKELY_NETWORKS),
                PHYSICAL_NAME.match(name) is None,
                address.packed[-1] == 1,  # a network that this machine made for its guests
                not address.is_private,
            )
            ranked.append((doubts, address))
    return [str(address) for _, address in sorted(ranked)]
