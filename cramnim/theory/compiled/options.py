"""List a position's options, split them into regions, and look those up."""

from typing import NamedTuple

from cramnim.theory.compiled.ordering import place_moves, weigh
from cramnim.theory.compiled.shapes import (
    Grid,
    around,
    copycat_wins,
    east,
    first_region,
    half_turn,
    key,
    north,
    simplify,
    south,
    west,
)
from cramnim.theory.compiled.stack import HEAP, NONE, VALUES, only
from cramnim.theory.compiled.table import home, look_up
from cramnim.theory.compiled.vectors import (
    LANES,
    Array,
    Lanes,
    Record,
    count,
    inlined,
    less,
    load,
    prefetch,
    same,
    store,
)

_ACROSS, _DOWN = 0, 1


class Search(NamedTuple):
    """Everything that a step of the search reads or writes."""

    grid: Grid
    misere: bool
    region_tag: int
    """The tag for single regions: their values or, in misère play, the heaps they play as."""
    position_tag: int
    """The tag for the positions searched. In normal play these are regions too."""
    weights: Record
    table: Array
    usage: Record
    stack: Record


@inlined
def list_options(search: Search, frame: Record) -> None:
    """Fill a row for each move: a domino, a marked square, or a move in a heap of 2."""
    grid, stack = search.grid, search.stack
    free, marked = stack.free[frame.part], stack.marked[frame.part]
    twos = 0 if frame.question == HEAP else stack.twos[frame.part]
    row = frame.start
    for direction, starts in enumerate((free & west(grid, free), free & north(grid, free), marked)):
        while starts:
            move = starts & -starts
            starts ^= move
            if direction == _ACROSS:
                move |= east(grid, move)
            elif direction == _DOWN:
                move |= south(grid, move)
            stack.move[row], stack.owner[row] = move, row
            row += 1
    store(stack.move, row, 0)
    if free:
        place_moves(grid, search.weights, stack, frame.start, row, count(free))
    for i in range(frame.start, row, LANES):
        left = free ^ load(stack.move, i)
        store(stack.free, i, left)
        store(stack.marked, i, left & marked)
        store(stack.twos, i, twos)
        store(stack.heap, i, 0)
    if twos:
        for heap in range(2):
            stack.free[row], stack.marked[row], stack.twos[row] = free, marked, twos - 1
            stack.move[row], stack.heap[row], stack.owner[row] = 0, heap, row
            stack.place[row] = 16 * search.weights.shortcut_move
            row += 1
    frame.options_end = row


@inlined
def split_options(search: Search, frame: Record) -> None:
    """Leave each option's first region in its row, and its other regions in further rows."""
    grid, stack = search.grid, search.stack
    row, end = frame.start, frame.options_end
    for i in range(row, end, LANES):
        free, marked = simplify(grid, load(stack.free, i), load(stack.marked, i))
        lone = free & ~around(grid, free)  # Each is marked, and so a heap of 1.
        store(stack.free, i, free ^ lone)
        store(stack.marked, i, marked ^ lone)
        store(stack.heap, i, load(stack.heap, i) ^ count(lone) & 1)
    while row < end:
        free, marked = load(stack.free, row), load(stack.marked, row)
        region = first_region(grid, free)
        store(stack.rest_free, 0, free & ~region)
        store(stack.rest_marked, 0, marked & ~region)
        _describe(search, row, region, marked & region)
        for lane in range(min(LANES, end - row)):
            prefetch(search.table, stack.bucket[row])
            stack.free[end], stack.marked[end] = stack.rest_free[lane], stack.rest_marked[lane]
            stack.twos[end], stack.owner[end] = 0, stack.owner[row]
            end += stack.rest_free[lane] != 0  # No `if`: the processor could not predict it.
            row += 1
    frame.parts_end, frame.unread = end, frame.start


@inlined
def _describe(search: Search, row: int, free: Lanes, marked: Lanes) -> None:
    """Fill in the rows of a batch of regions."""
    stack = search.stack
    keys, checks = key(search.grid, free, marked)
    small = less(count(free) + count(marked), search.weights.small + 1)
    # In misère play only small regions mean anything apart from the rest.
    wanted = small | (0 if search.misere else -1)
    store(stack.free, row, free)
    store(stack.marked, row, marked)
    store(stack.key, row, keys)
    store(stack.check, row, checks)
    store(stack.weight, row, weigh(search.grid, search.weights, free, marked))
    store(stack.small, row, small)
    store(stack.symmetric, row, same(half_turn(free, free), free))
    store(stack.bucket, row, home(search.usage, keys, search.region_tag) & wanted)
    store(stack.ruled_out, row, same(free, 0) & only(0))


@inlined
def read_parts(search: Search, frame: Record) -> int:
    """Look up the regions. Stop at a small one that is new, and return its row; otherwise NONE."""
    stack, normal = search.stack, 0 if search.misere else -1
    # Masks stand in for `and` and `or`, whose branches the processor could not predict.
    for i in range(frame.unread, frame.parts_end):
        known = look_up(search.table[stack.bucket[i]], stack.key[i], stack.check[i])
        known = stack.ruled_out[i] = stack.ruled_out[i] | known & (stack.small[i] | normal)
        if stack.small[i] & same(known, 0):
            frame.unread = i + 1
            return i
        hopeful = stack.symmetric[i] & normal & less(count(known), VALUES - 1)
        if hopeful and copycat_wins(search.grid, stack.free[i], stack.marked[i]):
            stack.ruled_out[i] = only(0)
    frame.unread = NONE
    return NONE
