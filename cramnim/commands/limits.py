"""`--time-limit` and `--memory`, for the commands that search."""

import os
from argparse import ArgumentParser, Namespace
from math import inf, nan

from cramnim.errors import CramnimError, quoted
from cramnim.theory import memory


def add_limits(parser: ArgumentParser, seconds: float, meaning: str) -> None:
    """Add both options. `seconds` is the usual time limit, and `meaning` says what it does."""
    parser.add_argument(
        "--time-limit",
        default=f"{seconds:g}",
        metavar="SECONDS",
        help=f"{meaning}; 0 for no limit (default: %(default)s)",
    )
    parser.add_argument(
        "--memory",
        metavar="MB",
        help=f"the memory cap (default: CRAMNIM_MEMORY_MB, or {memory.DEFAULT_MEGABYTES})",
    )


def set_memory_cap(arguments: Namespace) -> None:
    """Put `--memory` into force, and refuse a bad cap now, before any work starts."""
    if arguments.memory:
        os.environ["CRAMNIM_MEMORY_MB"] = arguments.memory
    memory.megabytes()


def seconds_allowed(arguments: Namespace) -> float:
    """The time limit, which is infinite if there is none."""
    try:
        seconds = float(arguments.time_limit)
    except ValueError:
        seconds = nan
    if seconds == 0:
        return inf
    if seconds > 0:
        return seconds
    raise CramnimError(
        "The time limit must be a number of seconds, or 0 for no limit, "
        f"not {quoted(arguments.time_limit)}."
    )
