import pytest

from league.hosting import preferences
from league.hosting.lan import lan_addresses, networks
from tests.laptop import plug_in


@pytest.fixture(autouse=True)
def _own_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


def test_phones_get_only_an_address_that_they_can_reach(monkeypatch):
    adapters = {
        "lo": "127.0.0.1",
        "Ethernet": "192.168.0.9",
        "Ethernet 2": "169.254.3.4",
        "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
        "bridge100": "192.168.64.1",
        "en5": "192.0.0.2",
        "docker0": "172.17.0.1",
        "eth1": ("fe80::1", 0, 2),
        "wlan0": "10.0.0.42",
    }
    plug_in(monkeypatch, adapters, down=["Ethernet"])

    assert lan_addresses() == ["10.0.0.42"]
    assert [one.address for one in networks()] == ["10.0.0.42", "192.168.56.1", "192.168.64.1", "172.17.0.1"]


def test_the_directors_choice_comes_first_while_it_is_up(monkeypatch):
    adapters = {"en0": "10.0.0.42", "bridge100": "192.168.2.1"}
    preferences.change(address="192.168.2.1")

    plug_in(monkeypatch, adapters)
    assert lan_addresses() == ["192.168.2.1", "10.0.0.42"]
    plug_in(monkeypatch, adapters, down=["bridge100"])
    assert lan_addresses() == ["10.0.0.42"]
