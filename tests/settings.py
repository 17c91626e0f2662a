from league.settings import *  # noqa: F403
