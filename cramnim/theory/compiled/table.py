"""The table of what is known: for each position, a set of values that it cannot have.

A bucket holds three positions and fills one cache line. The table starts small and grows a bucket
at a time (linear hashing), so small questions touch little memory and growth never causes a pause.

One table serves every grid and ending. Each has its own `tag`, which is added to the bucket number
instead of being stored. There are more buckets than tags, so one key under two tags never meets.
"""

import numpy as np

from cramnim.theory.compiled.vectors import Array, Lanes, Record, inlined, less, zeros_above

WAYS = 3
FEWEST_BUCKETS = 512
BUCKET = np.dtype(
    [
        ("key", np.int64, WAYS),
        ("check", np.int64, WAYS),
        ("ruled_out", np.uint32, WAYS),
        ("effort", np.uint8, WAYS + 1),  # 0 for an empty place; the spare byte fills the line.
    ],
    align=True,
)
USAGE = np.dtype([("buckets", np.int64), ("mask", np.int64), ("stored", np.int64)], align=True)


def make_table(size: int) -> tuple[Array, Array]:
    """Buckets that may grow to `size` bytes, and the record of how many are in use."""
    line = BUCKET.itemsize
    buckets = max(size // line, FEWEST_BUCKETS)
    try:
        memory = np.zeros((buckets + 1) * line, np.uint8)  # Takes no room until it is touched.
    except (MemoryError, ValueError):
        if buckets == FEWEST_BUCKETS:
            raise
        return make_table(size // 2)
    start = -memory.ctypes.data % line
    usage = np.array([(FEWEST_BUCKETS, FEWEST_BUCKETS - 1, 0)], USAGE)
    return memory[start : start + buckets * line].view(BUCKET), usage


@inlined
def home(usage: Record, key: Lanes, tag: int) -> Lanes:
    """The number of a key's bucket."""
    index: Lanes = (key + tag) & usage.mask
    lower: int = usage.mask >> 1
    return index & (lower | less(index, usage.buckets))  # Drop the top bit if it is not in use.


@inlined
def look_up(bucket: Record, key: int, check: int) -> int:
    """The values ruled out for a position, one bit each."""
    ruled_out = 0
    for way in range(WAYS):
        difference = bucket.key[way] ^ key | bucket.check[way] ^ check
        ruled_out |= bucket.ruled_out[way] & -int(difference == 0)  # A mask, to avoid a branch.
    return ruled_out


@inlined
def _put(bucket: Record, way: int, key: int, check: int, ruled_out: int, effort: int) -> None:
    bucket.key[way], bucket.check[way] = key, check
    bucket.ruled_out[way], bucket.effort[way] = ruled_out, effort


@inlined
def remember(bucket: Record, key: int, check: int, ruled_out: int, positions: int) -> None:
    """Store a result that took `positions` to find, in place of the cheapest in its bucket."""
    effort = 65 - zeros_above(positions)
    cheapest = 0
    for way in range(WAYS):
        if bucket.key[way] == key and bucket.check[way] == check:
            ruled_out |= bucket.ruled_out[way]
            _put(bucket, way, key, check, ruled_out, max(effort, bucket.effort[way]))
            return
        if bucket.effort[way] < bucket.effort[cheapest]:
            cheapest = way
    _put(bucket, cheapest, key, check, ruled_out, effort)


@inlined
def grow(table: Array, usage: Record) -> None:
    """Split buckets until there are two for each result stored, or the memory is used up."""
    while usage.buckets < min(2 * usage.stored, len(table)):
        if usage.buckets > usage.mask:
            usage.mask = 2 * usage.mask + 1
        lower = usage.mask >> 1
        index = usage.buckets & lower
        old, new = table[index], table[usage.buckets]
        for way in range(WAYS):
            key = old.key[way]
            tag = (index - key) & lower
            if old.effort[way] and (key + tag) & usage.mask != index:
                _put(new, way, key, old.check[way], old.ruled_out[way], old.effort[way])
                _put(old, way, 0, 0, 0, 0)
        usage.buckets += 1
