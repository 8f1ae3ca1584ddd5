"""Opens the app to a class: a join code, and the link and QR code that carry it."""

import os
import sys

import segno

from descent_lab.links import home_link
from descent_lab.network import local_addresses


def open_classroom(port: int, chosen_address: str | None, lasting_code: str) -> None:
    """Show the join link, and tell the app about it through the environment."""
    os.environ["DESCENT_LAB_JOIN_CODE"] = os.environ.get("DESCENT_LAB_JOIN_CODE") or lasting_code
    addresses = local_addresses()
    if chosen_address:
        addresses = [chosen_address, *(other for other in addresses if other != chosen_address)]
    os.environ["DESCENT_LAB_ADDRESSES"] = " ".join(f"{address}:{port}" for address in addresses)
    if not addresses:
        print("This machine is on no network, so nobody can join. Connect it and start again.")
        return

    link = home_link(addresses[0], port)
    print(f"\nStudents join at {link}\n")
    segno.make_qr(link).terminal(compact=sys.stdout.encoding.lower() == "utf-8")
    for address in addresses[1:]:
        print(f"On this machine's other network: {home_link(address, port)}")
