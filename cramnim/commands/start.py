"""`cramnim start`: copy the lessons to a working folder and open JupyterLab there."""

import argparse
import os
import sys
from itertools import count
from pathlib import Path

from cramnim.commands.server import course_folder, running_as_root
from cramnim.errors import CramnimError
from cramnim.text.words import counted

START_PAGE = "00_start_here.ipynb"
_OFFLINE = [
    f"--LabApp.app_settings_dir={Path(__file__).parent.parent / 'data' / 'jupyterlab'}",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Other options, such as --port=9000 or --no-browser, go on to JupyterLab."
    parser.add_argument(
        "folder", nargs="?", default="cramnim-course", help="where your work is kept (%(default)s)"
    )
    parser.add_argument(
        "--teacher", action="store_true", help="add the solutions and teacher's kit"
    )
    parser.add_argument(
        "--fresh", action="store_true", help="put a fresh copy beside each lesson that has changed"
    )
    parser.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")


def run(arguments: argparse.Namespace) -> int:
    folder = Path(arguments.folder).expanduser().resolve()
    copied = copy_course(folder, teacher=arguments.teacher, fresh=arguments.fresh)
    print(f"Your work is kept in {folder} ({counted(len(copied), 'new file')}).", flush=True)
    if arguments.copy_only:
        return 0
    print(
        "Opening JupyterLab. Keep this window open; press Ctrl-C twice here to finish.", flush=True
    )

    from jupyterlab.labapp import LabApp

    os.chdir(folder)
    options = [f"--LabApp.default_url=/lab/tree/{START_PAGE}", *_OFFLINE]
    options += ["--allow-root"] * running_as_root()
    # Jupyter looks for a bare "python", which must be the one that has cramnim.
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
    LabApp.launch_instance([*options, *arguments.server_options])
    return 0


def copy_course(folder: Path, *, teacher: bool = False, fresh: bool = False) -> list[Path]:
    """Add whatever is missing, and never change a file that is there."""
    course = course_folder()
    originals = list(course.glob("*.ipynb"))
    if teacher:
        originals += [*(course / "solutions").glob("*.ipynb"), *(course / "teacher").rglob("*.*")]
    copied = []
    try:
        for original in sorted(
            path for path in originals if ".ipynb_checkpoints" not in path.parts
        ):
            content, target = original.read_bytes(), folder / original.relative_to(course)
            if fresh:
                target = _place_for_fresh_copy(target, content)
            if not target.exists():
                _write_new(target, content)
                copied.append(target)
    except OSError as error:
        raise CramnimError(
            f"The lessons cannot be copied to {folder} ({error.strerror}), "
            "so name another folder, as in: cramnim start ~/nim"
        ) from None
    return copied


def _place_for_fresh_copy(target: Path, content: bytes) -> Path:
    """The first of name, name_fresh_1, name_fresh_2... that is unused or still untouched."""
    place = target
    for number in count(1):
        if not place.exists() or place.read_bytes() == content:
            break
        place = target.with_stem(f"{target.stem}_fresh_{number}")
    return place


def _write_new(target: Path, content: bytes) -> None:
    """All or nothing, since half a lesson would never be replaced."""
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f".{target.name}.{os.getpid()}")
    partial.write_bytes(content)
    partial.replace(target)
