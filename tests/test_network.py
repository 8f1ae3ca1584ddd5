import socket
from types import SimpleNamespace as Fake

import psutil

from descent_lab.network import local_addresses


def test_the_classrooms_address_is_that_of_a_real_local_network(monkeypatch):
    interfaces = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "unplugged": "10.0.0.2",
        "eth1": "169.254.3.3",
        "wlan0": "192.168.1.20",
    }
    addresses = {name: [Fake(family=socket.AF_INET, address=a)] for name, a in interfaces.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {n: Fake(isup=n != "unplugged") for n in interfaces}
    )
    assert local_addresses() == ["192.168.1.20", "172.17.0.1"]
