import socket
from types import SimpleNamespace as Fake

import psutil
import pytest

from descent_lab.network import local_addresses


def adapter(name, address, mac="3c:22:fb:01:02:03", mask="255.255.255.0", flags="", up=True):
    entries = [Fake(family=socket.AF_INET, address=address, netmask=mask)]
    if mac:
        entries.append(Fake(family=psutil.AF_LINK, address=mac, netmask=None))
    return Fake(name=name, address=address, entries=entries, state=Fake(isup=up, flags=flags))


def addresses_with(monkeypatch, *adapters):
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: {a.name: a.entries for a in adapters})
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {a.name: a.state for a in adapters})
    return local_addresses()


ROOMS = [
    adapter("Wi-Fi", "192.168.200.20", mac="3C-22-FB-01-02-03"),
    adapter("en0", "141.20.33.7"),  # some campuses hand out public addresses
    adapter("wlp3s0", "100.70.3.9"),  # and some the range that Tailscale uses
]
ELSEWHERE = [
    adapter("vEthernet (WSL (Hyper-V firewall))", "172.20.0.2"),
    adapter("VirtualBox Host-Only Network", "10.0.0.2"),
    adapter("VMware Network Adapter VMnet8", "10.0.0.2"),
    adapter("Ethernet 2", "10.0.0.2", mac="0A-00-27-00-00-0B"),
    adapter("Ethernet 3", "10.0.0.2", mac="00-05-9A-3C-7A-00"),
    adapter("Local Area Connection", "10.0.0.2", mac="00-FF-12-34-56-78"),
    adapter("ZeroTier One [8056c2e21c000001]", "10.147.17.2"),
    adapter("Tailscale", "100.64.0.2"),
    adapter("office", "10.0.0.2", mac=None),
    adapter("campus", "10.0.0.2", mask="255.255.255.255"),
    adapter("home", "10.0.0.2", flags="up,pointopoint,running"),
    *(adapter(name, "10.0.0.2") for name in ("utun4", "ppp0", "wg0", "ztks5abc", "bridge100")),
    adapter("docker0", "172.17.0.1"),
]


@pytest.mark.parametrize("other", ELSEWHERE, ids=lambda adapter: adapter.name)
def test_the_rooms_network_comes_first(monkeypatch, other):
    for room in ROOMS:
        assert addresses_with(monkeypatch, other, room) == [room.address, other.address]


def test_addresses_that_nobody_can_reach_are_left_out(monkeypatch):
    unreachable = [
        adapter("lo", "127.0.0.1"),
        adapter("eth0", "10.0.0.2", up=False),
        adapter("eth1", "169.254.3.3"),
    ]
    assert addresses_with(monkeypatch, *unreachable) == []
