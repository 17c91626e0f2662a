"""The product's settings, with the probes added."""

import sys

from league.settings import *  # noqa: F403
from league.settings import DATABASE_URL as _DATABASE_URL
from league.settings import MIDDLEWARE as _PRODUCTS

MIDDLEWARE = ["benchmarks.site.probes.count_queries", *_PRODUCTS]
ROOT_URLCONF = "benchmarks.site.probes"

# Django, Celery and the REST framework load these if they can.
# A developer has them, and a club's laptop does not.
for _library in ("greenlet", "jinja2", "pygments", "requests", *(() if _DATABASE_URL else ("psycopg",))):
    sys.modules[_library] = None  # type: ignore[assignment]
