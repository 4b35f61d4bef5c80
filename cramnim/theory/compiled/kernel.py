"""The search as machine code: load it from numba's cache, or compile it there.

Run as a program, this compiles the search unless another process has already done so.
"""

import hashlib
import shutil
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import numba
from filelock import FileLock
from numba.core import event

from cramnim.theory.compiled import ordering, search, stack, table

_LOCK_SECONDS = 300
_SIGNATURE = (
    numba.int64[::1],
    *(
        numba.from_dtype(kind)[::1]
        for kind in (ordering.WEIGHTS.dtype, table.BUCKET, table.USAGE, stack.STACK)
    ),
    *[numba.int64] * 3,
)


def _fingerprint() -> str:
    sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    return hashlib.sha256(numba.__version__.encode() + sources).hexdigest()[:12]


# numba names its cache after the function, and notices changes only to that function's own file.
search.advance.__qualname__ = f"advance_{_fingerprint()}"
advance = numba.njit(cache=True, _nrt=False, error_model="numpy")(search.advance)


class _RefuseToCompile(event.Listener):  # type: ignore[misc]
    """numba has no way to ask for a cached function only, so this stops it as it starts work."""

    def on_start(self, started: Any) -> None:
        if started.data["dispatcher"] is advance:
            raise LookupError("not in the cache")

    def on_end(self, ended: Any) -> None:
        pass


def load() -> bool:
    """Load the search if the cache holds a sound copy. This never compiles."""
    with suppress(Exception), event.install_listener("numba:compile", _RefuseToCompile()):
        _copy_from_installation()
        advance.compile(_SIGNATURE)
        advance.disable_compile()
        return True
    return False


def build() -> None:
    """Compile the search into the cache, unless another process gets there first."""
    with ExitStack() as held:
        # Some network drives have no locks. Both processes then compile.
        with suppress(OSError, NotImplementedError):
            lock = FileLock(Path(advance.stats.cache_path) / "compiling.lock", _LOCK_SECONDS)
            held.enter_context(lock)
        if not load():
            advance.recompile()  # Empties the cache's index, in case that is what is damaged.
            advance.compile(_SIGNATURE)


def _copy_from_installation() -> None:
    """Share what was compiled for a read-only installation: numba reads only where it can write."""
    for installed in Path(__file__).parent.glob(f"__pycache__/*{search.advance.__qualname__}*"):
        own = Path(advance.stats.cache_path) / installed.name
        with suppress(OSError):  # This user can still compile a copy.
            if not own.exists():
                shutil.copyfile(installed, own)


if __name__ == "__main__":
    build()
    print(f"The fast search is compiled, in {advance.stats.cache_path}")
