"""The claims and tasks in lesson 2."""

from brute_force import mover_loses

from cramnim import Nim, TakeAway
from cramnim.games.names import short_name
from cramnim.pictures.graphs import GraphLayout
from cramnim.questions import bank
from cramnim.theory.graph import game_graph_of


def safe_heaps(take, largest):
    return [n for n in range(largest + 1) if mover_loses(TakeAway(n, take=take))]


def depth(position):
    return max((1 + depth(position.after(move)) for move in position.moves()), default=0)


def test_both_boards_can_be_won_going_first():
    assert not mover_loses(TakeAway(21))
    assert not mover_loses(TakeAway(20, take=(1, 3, 4)))


def test_the_evenly_spaced_patterns():
    assert safe_heaps((1, 2), 30) == list(range(0, 31, 3))
    assert safe_heaps((1, 2, 3), 40) == list(range(0, 41, 4))


def test_take_1_3_or_4():
    safe = safe_heaps((1, 3, 4), 100)
    assert safe == [n for n in range(101) if n % 7 in (0, 2)]
    assert [sum(n % 7 == r for n in safe[1:]) for r in (0, 2)] == [14, 15]
    assert [[(r - take) % 7 for take in (1, 3, 4)] for r in (0, 2)] == [[6, 4, 3], [1, 6, 5]]
    assert all(r - take in (0, 2) for r, take in {1: 1, 3: 3, 4: 4, 5: 3, 6: 4}.items())


def test_the_graph_of_1_2_3():
    positions = GraphLayout(game_graph_of(Nim(1, 2, 3))).order
    assert len(positions) == 14
    assert {short_name(p) for p in positions if mover_loses(p)} == {"0", "1-1", "2-2", "1-2-3"}


def test_the_counter_examples():
    assert mover_loses(Nim(2, 2))
    assert [mover_loses(TakeAway(n, take=(1, 3, 4))) for n in (7, 4)] == [True, False]
    assert not any(map(mover_loses, [Nim(1, 1, 2), Nim(1, 2, 2), Nim(1, 2)]))


def test_the_columns_of_2_2_are_its_depths():
    centres = GraphLayout(game_graph_of(Nim(2, 2))).centres
    columns = sorted({(x, depth(position)) for position, (x, _) in centres.items()})
    assert [deep for _, deep in columns] == [4, 3, 2, 1, 0]
    assert depth(Nim(2)) == 2


def test_the_python_corner_cases():
    for (n, takes), safe in bank.find("02-10").cases:
        assert safe == mover_loses(TakeAway(n, take=takes))
