import ifaddr

from league.hosting.lan import lan_addresses


def test_the_wifi_comes_before_addresses_that_phones_cannot_reach(monkeypatch):
    interfaces = {
        "lo": "127.0.0.1",
        "Ethernet": "169.254.3.4",
        "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
        "docker0": "172.17.0.1",
        "eth1": ("fe80::1", 0, 2),
        "wlan0": "10.0.0.42",
    }
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in interfaces.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)

    assert lan_addresses() == ["10.0.0.42", "192.168.56.1", "172.17.0.1", "169.254.3.4"]
