"""The search: is the value of this position n?

A position has no value that one of its options has, and if no option has value n then its own value
is n or less. So each frame looks for one value at a time among its options, and rules out values
until its question is answered. The stack is explicit, so the search can be run in slices (and numba
cannot safely cache a recursive function).
"""

from cramnim.theory.compiled.options import Search, list_options, read_parts, split_options
from cramnim.theory.compiled.ordering import cost
from cramnim.theory.compiled.shapes import Grid
from cramnim.theory.compiled.stack import (
    ALL_VALUES,
    DEPTH,
    HEAP,
    NEW,
    NONE,
    VALUE,
    is_answered,
    is_solved,
    least,
    only,
)
from cramnim.theory.compiled.sums import add_up_misere, add_up_normal, misere_heap
from cramnim.theory.compiled.table import grow, home, look_up, remember
from cramnim.theory.compiled.vectors import Array, Record, inlined

UNFINISHED = -1
_NEVER = 2**62
_ROW_BITS = 16


@inlined
def _push(stack: Record, part: int, question: int) -> None:
    start = stack.frames[stack.depth].parts_end
    stack.depth += 1
    frame = stack.frames[stack.depth]
    frame.part, frame.question, frame.ruled_out = part, question, stack.ruled_out[part]
    frame.start, frame.unread, frame.sought, frame.visited = start, NEW, NONE, stack.visited
    stack.visited += 1


@inlined
def _pop(search: Search, frame: Record) -> None:
    stack, part = search.stack, frame.part
    tag = search.region_tag if frame.question == HEAP else search.position_tag
    bucket = search.table[home(search.usage, stack.key[part], tag)]
    work = stack.visited - frame.visited
    remember(bucket, stack.key[part], stack.check[part], frame.ruled_out, work)
    search.usage.stored += 1
    if search.usage.stored % 64 == 0:
        grow(search.table, search.usage)
    stack.ruled_out[part] = frame.ruled_out
    stack.depth -= 1


@inlined
def _seek(search: Search, frame: Record) -> None:
    """Choose the value to look for next, and rank the options that may have it."""
    stack, value = search.stack, frame.question
    # Options come first. Once none has the value asked about, only smaller values are left.
    capped = frame.ruled_out >> value + 1 == ALL_VALUES >> value + 1
    if stack.depth > 0 and (value == VALUE or capped or value >= search.weights.high):
        value = least(frame.ruled_out)
    frame.sought, frame.option = value, NONE
    for option in range(frame.start, frame.options_end):
        part = stack.largest[option]
        stack.rank[option] = _NEVER
        if part == NONE:
            continue
        target = value ^ stack.heap[option]
        if stack.next[part] != NONE or not stack.ruled_out[part] >> target & 1:
            stack.rank[option] = cost(search.weights, stack, option, value) << _ROW_BITS | option


@inlined
def _take_best(stack: Record, frame: Record) -> int:
    best = _NEVER
    for option in range(frame.start, frame.options_end):
        best = min(best, stack.rank[option])
    if best == _NEVER:
        return NONE
    option = best & (1 << _ROW_BITS) - 1
    stack.rank[option] = _NEVER
    return option


@inlined
def _try_option(search: Search, frame: Record) -> tuple[int, int]:
    """Find out whether the current option has the value sought, or say what to ask first."""
    stack, option = search.stack, frame.option
    largest = stack.largest[option]
    while True:
        # Smaller regions are solved outright, and only the largest is asked a yes-or-no question.
        part, question = stack.next[largest], VALUE
        if part == NONE:
            part, question = largest, frame.sought ^ stack.heap[option]
        bucket = search.table[home(search.usage, stack.key[part], search.position_tag)]
        known = stack.ruled_out[part] | look_up(bucket, stack.key[part], stack.check[part])
        stack.ruled_out[part] = known
        if not is_answered(known, question):
            return part, question
        if part == largest:
            break
        stack.heap[option] ^= least(known)
        stack.next[largest] = stack.next[part]
    if is_solved(known):
        frame.ruled_out |= 1 << (least(known) ^ stack.heap[option])
    if frame.ruled_out >> frame.sought & 1:
        frame.killer = stack.move[option]
    frame.option = NONE
    return NONE, NONE


@inlined
def _step(search: Search, frame: Record) -> tuple[int, int]:
    """Work on a frame. Return a part and a question about it, or NONE if the frame is finished."""
    stack = search.stack
    if frame.unread == NEW:
        if stack.depth > 0:
            list_options(search, frame)
        split_options(search, frame)
    if frame.unread != NONE:
        part = read_parts(search, frame)
        if part != NONE:
            return part, HEAP
        if not search.misere:
            add_up_normal(search, frame)
        elif frame.question == HEAP:
            frame.ruled_out = misere_heap(search, frame)
            return NONE, NONE
        else:
            add_up_misere(search, frame)
        for option in range(frame.start, frame.options_end):
            # A solved option rules out its value. No `if`: it could not be predicted.
            frame.ruled_out |= int(stack.largest[option] == NONE) << stack.heap[option]
        if frame.question == HEAP:
            frame.ruled_out = only(least(frame.ruled_out))
    while not is_answered(frame.ruled_out, frame.question):
        if frame.sought == NONE or frame.ruled_out >> frame.sought & 1:
            _seek(search, frame)
        if frame.option == NONE:
            frame.option = _take_best(stack, frame)
        if frame.option == NONE:
            if stack.depth == 0:
                break
            frame.ruled_out |= ALL_VALUES & -2 << frame.sought  # Every higher value.
            frame.sought = NONE
        else:
            part, question = _try_option(search, frame)
            if part != NONE:
                return part, question
    return NONE, NONE


@inlined
def _begin(stack: Record, free: int, n: int) -> None:
    """The bottom frame has the board as its one option, so it rules out n if that is its value."""
    frame = stack.frames[0]
    frame.question, frame.ruled_out, frame.sought, frame.unread = n, 0, NONE, NEW
    frame.start, frame.options_end = 0, 1
    stack.free[0], stack.marked[0], stack.twos[0] = free, 0, 0
    for depth in range(DEPTH):
        stack.frames[depth].killer = NONE
    stack.depth = stack.owner[0] = stack.heap[0] = stack.place[0] = 0


def advance(
    settings: Array,
    weights: Array,
    table: Array,
    usages: Array,
    stacks: Array,
    free: int,
    n: int,
    positions: int,
) -> int:
    """Visit about this many positions. Return 1 for yes, 0 for no, or UNFINISHED.

    `settings` holds the grid's fields, 1 for misère play, and the table's tag. `usages` and
    `stacks` hold one record each. A stack whose depth is NONE begins the question afresh.
    """
    s, stack = settings, stacks[0]
    grid, misere, tag = Grid(s[0], s[1], s[2], s[3], s[4], s[5], s[6]), s[7], s[8]
    own_tag = tag + 1 if misere else tag  # Only misère positions are kept apart from regions.
    search = Search(grid, misere != 0, tag, own_tag, weights[misere], table, usages[0], stack)
    if stack.depth == NONE:
        _begin(stack, free, n)
    limit = stack.visited + positions
    while stack.visited < limit:
        frame = stack.frames[stack.depth]
        part, question = _step(search, frame)
        if part != NONE:
            _push(stack, part, question)
        elif stack.depth > 0:
            _pop(search, frame)
        else:
            return int(frame.ruled_out >> n & 1)
    return UNFINISHED
