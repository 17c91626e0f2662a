"""Where phones in the room can reach this computer. Found from its adapters, so it needs no internet."""

import re
from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple

import ifaddr
import psutil

from league.hosting import preferences

# Containers, virtual machines and VPNs have addresses that a phone on the Wi-Fi can seldom reach.
_VIRTUAL = re.compile(
    r"^(br-|bridge\d|docker|lxc|lxd|podman|tap|tun|utun|veth|virbr|vmnet|wg|zt)"
    r"|hyper-v|tailscale|vbox|virtualbox|vmware|vpn|wireguard",
    re.IGNORECASE,
)
# What a computer gives itself: loopback, no address, no router's answer, and IPv4 over an IPv6 hotspot.
_OWN = tuple(map(IPv4Network, ("127.0.0.0/8", "0.0.0.0/32", "169.254.0.0/16", "192.0.0.0/29")))
# The ranges that routers hand out, commonest first.
_USUAL = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))


class Network(NamedTuple):
    address: str
    adapter: str
    virtual: bool


def networks() -> list[Network]:
    """This computer's IPv4 addresses on adapters that are up, likeliest first."""
    try:
        # psutil knows which are up. ifaddr knows Windows's descriptions, which tell the virtual ones.
        adapters, states = ifaddr.get_adapters(), psutil.net_if_stats()
    except OSError:
        return []
    down = {name for name, state in states.items() if not state.isup}
    found = [
        Network(str(ip.ip), ip.nice_name, bool(_VIRTUAL.search(adapter.nice_name)))
        for adapter in adapters
        for ip in adapter.ips
        if ip.is_IPv4 and ip.nice_name not in down and not any(IPv4Address(ip.ip) in own for own in _OWN)
    ]
    return sorted(found, key=_unlikelihood)


def lan_addresses() -> list[str]:
    """The addresses to give to phones: the director's choice while it is up, then the likeliest."""
    chosen = preferences.load().address
    usable = [one.address for one in networks() if one.address == chosen or not one.virtual]
    return sorted(dict.fromkeys(usable), key=lambda address: address != chosen)


def _unlikelihood(network: Network) -> tuple[bool, int]:
    address = IPv4Address(network.address)
    return network.virtual, next((rank for rank, usual in enumerate(_USUAL) if address in usual), len(_USUAL))
