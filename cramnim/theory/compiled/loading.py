"""Get the compiled search ready without making anyone wait.

A thread imports numba and loads the machine code. If there is none yet, a child process compiles
it: that keeps Ctrl-C prompt, and the child finishes its work even if this process ends first.
"""

import atexit
import os
import sys
from contextlib import suppress
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from threading import Thread

State = Literal["unavailable", "idle", "loading", "compiling", "ready"]

_KERNEL = f"{__package__}.kernel"
_state: State = "idle"
_thread: "Thread | None" = None


def state() -> State:
    """How far the compiled search is from being ready. Cheap, and never waits."""
    if os.environ.get("CRAMNIM_NO_NUMBA", "") not in ("", "0") or not _is_possible():
        return "unavailable"
    if _thread is not None and not _thread.is_alive() and _state != "ready":
        return "unavailable"
    return _state


def prepare() -> None:
    """Start getting ready, if that has not begun. Returns at once."""
    global _state, _thread
    if state() != "idle":
        return
    from threading import Thread

    atexit.register(_finish_loading)
    _thread, _state = Thread(target=_get_ready, name="cramnim-loader", daemon=True), "loading"
    with suppress(RuntimeError):  # Where no thread can start, `state` finds this one dead.
        _thread.start()


@cache
def _is_possible() -> bool:
    try:
        return sys.platform not in ("emscripten", "wasi") and find_spec("numba") is not None
    except (ImportError, ValueError):
        return False


def _get_ready() -> None:
    global _state
    try:
        kernel = import_module(_KERNEL)
        if not kernel.load():
            _compile_in_child()
            if not kernel.load():
                raise RuntimeError("the search did not compile")
        import_module(f"{__package__}.engine")
        _state = "ready"
    except Exception:  # Whatever is wrong with numba, the Python search still works.
        _state = "unavailable"


def _compile_in_child() -> None:
    global _state
    import subprocess

    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
    # The child must find this very copy of the package, and no stray file of the user's.
    folders = [str(Path(__file__).parents[3]), os.environ.get("PYTHONPATH", "")]
    child = subprocess.Popen(
        [sys.executable, "-P", "-m", _KERNEL],
        env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, folders))},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=flags,
    )
    _state = "compiling"
    child.wait()
    _state = "loading"


def _finish_loading() -> None:
    """Python can crash if it shuts down while a thread is inside LLVM."""
    for _ in range(500):
        if _thread is None or state() != "loading":
            return
        _thread.join(0.01)
