"""Where phones in the room can reach this computer. Found from its interfaces, so it needs no internet."""

import re
from ipaddress import IPv4Address, IPv4Network

import ifaddr

# Containers, virtual machines and VPNs have addresses that no phone on the Wi-Fi can reach.
_VIRTUAL = re.compile(
    r"^(br-|docker|lxc|lxd|podman|tap|tun|utun|veth|virbr|vmnet|wg|zt)"
    r"|hyper-v|tailscale|vbox|virtualbox|vmware|vpn|wireguard",
    re.IGNORECASE,
)
# The ranges that routers hand out, commonest first.
_USUAL = (IPv4Network("192.168.0.0/16"), IPv4Network("10.0.0.0/8"), IPv4Network("172.16.0.0/12"))


def lan_addresses() -> list[str]:
    """This computer's IPv4 addresses, likeliest first. Empty when it is on no network."""
    try:
        adapters = ifaddr.get_adapters()
    except OSError:
        return []
    found = [
        (IPv4Address(ip.ip), bool(_VIRTUAL.search(adapter.nice_name)))
        for adapter in adapters
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    found.sort(key=lambda pair: _unlikelihood(*pair))
    usable = (address for address, _ in found if not (address.is_loopback or address.is_unspecified))
    return list(dict.fromkeys(map(str, usable)))


def _unlikelihood(address: IPv4Address, virtual: bool) -> tuple[bool, bool, int]:
    rank = next((rank for rank, network in enumerate(_USUAL) if address in network), len(_USUAL))
    return address.is_link_local, virtual, rank
