"""Endless puzzles. The same topic, tier and seed always give the same one."""

import random

from cramnim.games import Cram, Nim, Position
from cramnim.games.cram import regions
from cramnim.questions.base import TIERS
from cramnim.questions.moves import WinningMove
from cramnim.text.reading import read_choice
from cramnim.theory.values import winning_moves

TOPICS = ("nim", "misere-nim", "cram")

_NIM_SIZES = {"core": (3, 7), "stretch": (4, 11), "challenge": (5, 15)}  # rows, longest row
_CRAM_SIZES = {  # rows, columns, most squares in a region, fewest regions
    "core": (4, 4, 6, 1),
    "stretch": (5, 5, 7, 2),
    "challenge": (6, 6, 9, 3),
}


def read_topic(topic: object) -> str:
    return read_choice("-".join(str(topic).replace("_", " ").split()), TOPICS, "topic")


def puzzle(topic: str, tier: str, seed: object) -> WinningMove:
    """Most have a winning move, about one in six has none, and at most half the moves win."""
    topic, tier = read_topic(topic), read_choice(tier, TIERS, "tier")
    luck, misere = random.Random(f"{topic}/{tier}/{seed}"), topic == "misere-nim"
    want_safe = luck.random() < 1 / 6
    near_the_end = misere and luck.random() < 0.6  # where misère play differs
    while True:
        position = _endgame(luck, tier) if topic == "cram" else _rows(luck, tier, near_the_end)
        moves, wins = list(position.moves()), winning_moves(position, misere=misere)
        if len(moves) >= 3 and want_safe == (not wins) and 2 * len(wins) <= len(moves):
            return WinningMove(position, misere=misere, tier=tier)


def _rows(luck: random.Random, tier: str, near_the_end: bool) -> Position:
    count, longest = _NIM_SIZES[tier]
    rows = [luck.randint(1, longest) for _ in range(count)]
    if near_the_end:
        rows = rows[: luck.randint(1, 2)] + [1] * luck.randint(count - 2, count)
        luck.shuffle(rows)
    return Nim(rows)


def _endgame(luck: random.Random, tier: str) -> Position:
    rows, columns, largest, fewest = _CRAM_SIZES[tier]
    while True:
        board = Cram(rows, columns)
        while (
            max(sizes := [region.sorting_size() for region in regions(board)], default=0) > largest
        ):
            board = board.after(luck.choice(board.moves()))
        if len(sizes) >= fewest and max(sizes) >= 4:
            return board
