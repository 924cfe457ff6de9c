from screening.config.settings import *  # noqa: F403
