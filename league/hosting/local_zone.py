"""This computer's time zone."""

from zoneinfo import ZoneInfo

from tzlocal import get_localzone_name


def local_zone() -> str:
    """Its name, or "" if it has none. Ask before Django has loaded its settings, when it sets TZ to UTC."""
    try:
        return ZoneInfo(get_localzone_name()).key
    except (LookupError, ValueError, TypeError, OSError):
        return ""
