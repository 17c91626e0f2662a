"""The product's settings, with the probes added."""

from league.settings import *  # noqa: F403
from league.settings import MIDDLEWARE as _PRODUCTS

MIDDLEWARE = ["benchmarks.site.probes.count_queries", *_PRODUCTS]
ROOT_URLCONF = "benchmarks.site.probes"
