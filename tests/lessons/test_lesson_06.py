"""The claims and tasks in lesson 6."""

import pytest
from as_taught import Taught
from brute_force import mover_loses, value, winning_moves

from cramnim import Cram, Nim, grundy, mex
from cramnim.games.cram import regions

LESSON = Taught("06")


def strip(length):
    return Cram(1, length)


def option_values(position):
    return sorted({value(position.after(move)) for move in position.moves()})


def test_labels_do_not_decide_a_sum():
    assert list(map(mover_loses, LESSON.question(1).positions)) == [False, False, True, False]


@pytest.mark.parametrize(("letter", "heap"), [("b", 2), ("d", 1)])
def test_one_heap_balances_and_the_dial_starts_elsewhere(letter, heap):
    dials = LESSON.board(letter).series.dials
    assert [n for n in dials.ranges["heap"] if mover_loses(dials.position({"heap": n}))] == [heap]
    assert dials.initial["heap"] != heap


def test_the_data_from_which_mex_is_found():
    positions = [*LESSON.drawn("This board has value"), Nim(3)]
    for position, row in zip(positions, LESSON.table("Position | Values")[1:], strict=True):
        assert row[1] == ", ".join(map(str, option_values(position)))
        assert mover_loses(position + Nim(row[2]))
    assert LESSON.question(4).answer == mex(0, 1, 3, 4)
    assert LESSON.says(f"0, 1, 2, 5 is {mex(0, 1, 2, 5)}, and the mex of 1, 2 is {mex(1, 2)}")
    assert LESSON.says("has options of value {}, {} and {}, so".format(*option_values(strip(6))))


def test_the_pictures_follow_the_proof_of_the_mex_rule():
    finished, board, start, *answered, _ = LESSON.drawn("Why the mex rule works")
    assert not finished.moves()
    assert LESSON.says("Here they are {}, {} and {}, so m is 2".format(*option_values(board)))
    assert [list(map(value, game.parts)) for game in answered] == [[1, 1], [0, 0], [2, 2]]
    assert LESSON.says(f"goes up to {value(board.after('a1-b1'))}, and back to {value(board)}")
    assert mover_loses(start) and start == LESSON.board("c").match.start


def test_strips():
    lengths, values = (list(map(int, row[1:])) for row in LESSON.table("Length"))
    assert [value(strip(n)) for n in lengths] == values
    question = LESSON.question(7)
    assert ", ".join(map(str, values[:7])) in question.prompt
    assert ", ".join(map(str, values[:8])) in LESSON.question(8).hints[1]
    for board in question.positions:
        moves = board.moves()[: board.columns // 2]
        assert ", ".join(str(value(board.after(move))) for move in moves) in question.explanation
    left = LESSON.drawn("Leaves a strip of 5")
    assert [int(row[2][-1]) for row in LESSON.table("Strips left")[1:]] == list(map(value, left))


def test_pairs_of_strips():
    table = LESSON.run("strips[first]")
    assert [table[0, n] for n in range(4)] == [0, 1, 2, 3]
    assert LESSON.says(f"make value {table[1, 2]}, values 1 and 3 make {table[1, 3]}, and")
    assert LESSON.says(f"values 3 and 3 make {table[3, 3]}.")
    assert LESSON.question(6).answer == grundy(strip(10) + strip(16))


def test_the_table():
    table, board = LESSON.run("grundy_table(range(1, 5)"), Cram(3, 6)
    assert LESSON.says(f"The 3 by 6 board has Grundy value {table[3, 6]}.")
    assert {grundy(board.after(move)) for move in board.moves()} == {0, 1, 2, 3, 6}


def test_the_endgame():
    board = LESSON.drawn("draw(Cram(6, 6)")
    assert board == LESSON.question(11).about == LESSON.question(12).position
    assert board == LESSON.board("e").match.start
    assert board.to_text().count("#") == 16 and LESSON.says("after eight moves")
    values = sorted(map(value, regions(board)), reverse=True)
    assert LESSON.says("Nim rows of {}, {}, {} and {}.".format(*values))
    assert LESSON.question(11).answer == value(board)
    assert set(winning_moves(board)) == {"b1-c1", "d1-e1", "f4-f5", "b6-c6"}


def test_the_computers_first_move_does_not_show_the_heap_to_find():
    start = LESSON.board("d").match.start
    wins = winning_moves(start)
    assert wins and all(start.after(move).parts[-1] == start.parts[-1] for move in wins)
