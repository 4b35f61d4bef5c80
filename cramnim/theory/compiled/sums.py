"""Put each option's regions back together, as far as the theory of sums allows."""

from cramnim.theory.compiled.options import Search
from cramnim.theory.compiled.stack import NONE, VALUES, is_solved, least, only
from cramnim.theory.compiled.table import home, look_up
from cramnim.theory.compiled.vectors import Record, inlined, prefetch

WILD = 1 << VALUES - 1
"""Misère: marks a small region as no Nim heap. The other bits are the heaps it can move to."""
_KEY_OF_TWO, _CHECK_OF_TWO = 0x3C6EF372FE94F82B, 0x510E527FADE682D1  # Arbitrary.


@inlined
def add_up_normal(search: Search, frame: Record) -> None:
    """Make each option a Nim heap plus a list of unsolved regions, the largest first."""
    stack = search.stack
    for option in range(frame.start, frame.options_end):
        known, weight = stack.ruled_out[option], stack.weight[option]
        solved = is_solved(known)
        stack.heap[option] ^= least(known) * solved  # No `if`: it could not be predicted.
        stack.largest[option] = NONE if solved else option
        stack.load[option] = 0 if solved else weight * weight
        stack.next[option] = NONE
    for i in range(frame.options_end, frame.parts_end):
        option = stack.owner[i]
        largest = stack.largest[option]
        if is_solved(stack.ruled_out[i]):
            stack.heap[option] ^= least(stack.ruled_out[i])
            continue
        load = stack.weight[i] * stack.weight[i]
        if largest == NONE or stack.weight[i] > stack.weight[largest]:
            stack.largest[option], stack.next[i] = i, largest
        elif stack.key[i] == stack.key[largest] and stack.check[i] == stack.check[largest]:
            stack.largest[option], load = stack.next[largest], -load  # Equal regions cancel.
        else:
            stack.next[largest], stack.next[i] = i, stack.next[largest]
        stack.load[option] += load


@inlined
def add_up_misere(search: Search, frame: Record) -> None:
    """Make each option a heap of 0 or 1 plus one part, in a new row, that holds all the rest.

    Heaps of 2 and 3 leave the board and are counted, as a heap of 3 is one of 2 plus one of 1.
    """
    stack = search.stack
    offset = frame.parts_end - frame.start
    for option in range(frame.start, frame.options_end):
        whole = option + offset
        stack.free[whole] = stack.marked[whole] = stack.key[whole] = stack.check[whole] = 0
        stack.twos[whole], stack.next[whole] = stack.twos[option], NONE
        stack.largest[option], stack.load[option] = whole, 0
    for i in range(frame.start, frame.parts_end):
        option, heap = stack.owner[i], least(stack.ruled_out[i])
        whole = option + offset
        if is_solved(stack.ruled_out[i]) and heap < 4:
            stack.heap[option] ^= heap & 1
            stack.twos[whole] += heap >> 1
        else:
            stack.free[whole] |= stack.free[i]
            stack.marked[whole] |= stack.marked[i]
            stack.key[whole] += stack.key[i]
            stack.check[whole] += stack.check[i]
            stack.load[option] += stack.weight[i] * stack.weight[i]
    wholes = range(frame.parts_end, frame.options_end + offset)
    for i in wholes:
        stack.key[i] += stack.twos[i] * _KEY_OF_TWO
        stack.check[i] += stack.twos[i] * _CHECK_OF_TWO
        stack.bucket[i] = home(search.usage, stack.key[i], search.position_tag)
        prefetch(search.table, stack.bucket[i])
    for i in wholes:
        known = look_up(search.table[stack.bucket[i]], stack.key[i], stack.check[i])
        if not stack.free[i] | stack.twos[i]:
            known = only(1)  # The game is over.
        stack.ruled_out[i] = known
        solved = is_solved(known)
        stack.heap[i - offset] ^= least(known) * solved  # No `if`: it could not be predicted.
        stack.largest[i - offset] = NONE if solved else i
    frame.parts_end = frame.options_end + offset


@inlined
def _plus_one(heaps: int) -> int:
    """Each heap in the set with a heap of 1 added: 0 and 1 swap, 2 and 3 swap, and so on."""
    return (heaps & 0x15555555) << 1 | heaps >> 1 & 0x15555555


@inlined
def misere_heap(search: Search, frame: Record) -> int:
    """The heap that a small region plays as in every misère sum, or WILD and the heaps it reaches.

    It plays as heap h if it can move to every smaller heap, each of its other options can move to
    heap h, and one of its options is a heap of 0 or 1 (Conway's rule for reversible moves).
    """
    stack = search.stack
    heaps, reached_by_all = 0, -1
    for option in range(frame.start, frame.options_end):
        heap, large, wild, reach = stack.heap[option], 0, 0, 0
        for i in range(option, frame.parts_end):
            if stack.owner[i] != option:
                continue
            known = stack.ruled_out[i]
            if not is_solved(known):
                wild, reach = wild + 1, known ^ WILD
                continue
            heap ^= least(known)
            if least(known) > 1:
                # Two such heaps can move to either one, with or without a heap of 1.
                large, reach = large + 1, reach | 3 << (least(known) & ~1)
        if wild == 0 and large <= 1:
            heaps |= 1 << heap
        elif wild == 0 and large == 2:
            reached_by_all &= reach
        elif wild == 1 and large == 0:
            reached_by_all &= _plus_one(reach) if heap else reach
        else:
            reached_by_all = 0
    heap = least(heaps)
    if heaps & 3 and reached_by_all >> heap & 1:
        return only(heap)
    return heaps | WILD
