"""The command's options, and what each accepts."""

import argparse
import os
import re
from ipaddress import IPv4Address

HOST_NAME = re.compile(r"([a-z0-9]([a-z0-9_-]{0,61}[a-z0-9])?\.)*[a-z]([a-z0-9_-]{0,61}[a-z0-9])?")


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="descent-lab", description="Start Descent Lab.")
    parser.add_argument(
        "--port", type=_port, default=os.environ.get("STREAMLIT_SERVER_PORT"), help="default: 8501"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument(
        "--classroom", action="store_true", help="let in whoever on the network has the join link"
    )
    parser.add_argument(
        "--address", type=_address, help="with --classroom: the address or name for the join link"
    )
    options = parser.parse_args()
    if options.address and not options.classroom:
        parser.error("--address goes into the join link, so it needs --classroom")
    return options


def _port(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 65535):
        raise argparse.ArgumentTypeError("must be a whole number from 1 to 65535")
    return int(text)


def _address(text: str) -> str:
    if len(text) <= 253 and HOST_NAME.fullmatch(text.lower()):
        return text.lower()
    try:
        address = IPv4Address(text)
    except ValueError:
        raise argparse.ArgumentTypeError(
            "must be an IPv4 address like 192.168.1.20 or a name like laptop.local, "
            "without http:// or a port"
        ) from None
    if address.is_unspecified or address.is_multicast or address.is_reserved:
        raise argparse.ArgumentTypeError(f"{address} is not the address of a machine")
    return text
