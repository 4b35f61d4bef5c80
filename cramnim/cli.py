"""The `cramnim` command."""

import argparse
import io
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version
from typing import NoReturn

from cramnim.errors import CramnimError
from cramnim.text.reading import read_choice

COMMANDS = {
    "start": "copy the lessons to a working folder and open them (the default)",
    "report": "see who is stuck, from the work that a class has handed in",
    "solve": "find the value of a board, who wins, and a winning move",
    "table": "compute a table of Cram values",
    "whiteboard": "open a full-screen board, or a lesson's slides, for a projector",
    "worksheet": "make printable puzzle sheets, with answers",
}
_START_A_SERVER = ("start", "whiteboard")  # these pass options they do not know to the server


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise CramnimError(f"{message} (see {self.prog} --help).")


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and give its exit status. A failure is one line, never a traceback."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # an old Windows console lacks some characters
    try:
        return _run(list(sys.argv[1:] if argv is None else argv))
    except CramnimError as error:
        print(f"cramnim: {error}", file=sys.stderr)
    except OSError as error:
        print(f"cramnim: {error.filename or 'stopped'}: {error.strerror}.", file=sys.stderr)
    except KeyboardInterrupt:
        print("cramnim: stopped.", file=sys.stderr)
        return 130
    return 1


def _run(words: list[str]) -> int:
    if words[:1] == ["--version"]:
        print(f"cramnim {version('cramnim')}")
        return 0
    if words[:1] in (["-h"], ["--help"]):
        print("usage: cramnim [COMMAND] [OPTIONS]\n")
        print("\n".join(f"  {name:<12}{purpose}" for name, purpose in COMMANDS.items()))
        print("\nAdd --help after a command to see its options.")
        return 0
    name = "start"
    if words and not words[0].startswith("-"):
        name = read_choice(words.pop(0), COMMANDS, "command")
    command = import_module(f"cramnim.commands.{name}")
    parser = _Parser(prog=f"cramnim {name}", description=COMMANDS[name], allow_abbrev=False)
    command.add_arguments(parser)
    if name in _START_A_SERVER:
        arguments, others = parser.parse_known_args(_joined(words))
        arguments.server_options = others
    else:
        arguments = parser.parse_args(words)
    return int(command.run(arguments))


def _joined(words: list[str]) -> list[str]:
    """Write "--port 9000" as "--port=9000", so that 9000 is not mistaken for the folder."""
    joined: list[str] = []
    for word in words:
        option = joined[-1] if joined else ""
        takes_value = option in ("--port", "--ip", "--browser") or (
            option.startswith("--") and "." in option and "=" not in option
        )
        if takes_value:
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined
