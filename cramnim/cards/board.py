"""A match on a clickable board."""

import random
from collections.abc import Iterable, Iterator, Sequence
from time import monotonic

from cramnim.cards.card import SLICE_SECONDS, Background, Card, Control, Group, View, stand_in
from cramnim.cards.picking import Picker
from cramnim.errors import CramnimError
from cramnim.games import Position, Sum
from cramnim.games.position import as_position
from cramnim.match import RIVAL, YOU, Match
from cramnim.pictures.overlays import OVERLAYS, Analysis, read_overlays, style_for
from cramnim.pictures.scene import Scene
from cramnim.pictures.shapes import Picture
from cramnim.players import STRATEGIES, THINKING_SECONDS, Decision, think
from cramnim.text.reading import read_choice, tidy
from cramnim.text.words import counted, ending

OPPONENTS = ("friend", *STRATEGIES)
PAUSE_SECONDS = 0.6  # so that the reply is seen to follow the move


def play(
    position: Position,
    *,
    opponent: str = "perfect",
    first: str = "you",
    show: str | Iterable[str] = (),
    offer: str | Iterable[str] = (),
    misere: bool = False,
    names: Sequence[str] | None = None,
    title: str = "",
    seed: int | None = None,
) -> "Board":
    """A board to play on.

    opponent: "perfect", "crafty", "random", "copycat", "mirror" or "friend".
    first: "you" or "computer".
    show: overlays that are on, from "hints", "binary", "partner", "regions" and "values".
    offer: overlays that get a button to turn them on and off.
    names: what to call the two players.
    """
    opponent = read_choice(opponent, OPPONENTS, "opponent")
    if names is None:
        names = ("Blue", "Orange") if opponent == "friend" else ("You", "Computer")
    if isinstance(names, str) or len(names := [str(name) for name in names]) != 2:
        raise CramnimError("Give two names, as in names=('Ada', 'Alan').")
    sides = {"you": YOU, "me": YOU, "computer": RIVAL, "friend": RIVAL, "opponent": RIVAL}
    sides |= {tidy(name).replace("è", "e"): side for side, name in enumerate(names)}
    starter = sides[read_choice(first, sides, "first player")]
    match = Match(as_position(position), misere, starter, opponent != "friend", random.Random(seed))
    return Board(match, opponent, names, str(title), read_overlays(show), read_overlays(offer))


class Board(Card):
    def __init__(
        self,
        match: Match,
        opponent: str,
        names: Sequence[str],
        title: str,
        show: list[str],
        offer: list[str],
    ) -> None:
        self.match, self.opponent, self.names, self.title = match, opponent, names, title
        self.show, self.offer, self.picker, self.epoch = set(show), offer, Picker(), 0
        self.remarks: dict[int, str] = {}
        self._start_afresh()
        super().__init__()

    def _start_afresh(self) -> None:
        """The position has changed: drop any thought about the old one."""
        self.epoch += 1
        self.picker.chosen = ""
        self.thought: Iterator[Decision] | None = None
        self.decision: Decision | None = None
        self.thinking_since, self.stuck = 0.0, False
        self._analyse()

    def _analyse(self) -> None:
        match = self.match
        self.scene = Scene(match.start, match.played, style_for(self.show, live=True))
        self.analysis = Analysis(match.position, match.misere, self.show)
        self.search = Background(self.analysis.steps())
        self.search.running = bool(self.analysis.options or self.analysis.regions)

    @property
    def thinking(self) -> bool:
        return self.match.computer_to_move and not self.match.looking_back and not self.stuck

    def on_pick(self, keys: list[str]) -> None:
        if self.match.winner is not None:
            raise CramnimError("Press New game to play again.")
        if self.match.computer_to_move:
            advice = "Press Redo to go on." if self.match.looking_back else "Wait a moment."
            raise CramnimError(advice)
        move = self.picker.pick(self.scene, self.match.position, keys)
        if move is not None:
            self._play(Decision(move))

    def on_tick(self) -> bool:
        if self.thinking:
            return self._think()
        before = self.analysis.progress
        self.search.advance()
        return self.analysis.progress != before or not self.search.running

    def _think(self) -> bool:
        if self.thought is None:
            self.thought = think(STRATEGIES[self.opponent], self.match)
            self.thinking_since = monotonic()
        finished, pause = True, monotonic() + SLICE_SECONDS
        self.stuck = True  # if a user's game raises, do not ask it again and again
        for decision in self.thought:
            self.decision = decision
            if monotonic() > pause:
                finished = False
                break
        self.stuck = False
        waited = monotonic() - self.thinking_since
        if self.decision is None or waited < (PAUSE_SECONDS if finished else THINKING_SECONDS):
            return False
        self.problem = ""
        self._play(self.decision)
        return True

    def _play(self, decision: Decision) -> None:
        self.match.play(decision.move)
        self.remarks[self.match.shown] = decision.remark
        self._start_afresh()

    def on_undo(self, _: str) -> None:
        self.match.undo()
        self._start_afresh()

    def on_redo(self, _: str) -> None:
        self.match.redo()
        self._start_afresh()

    def on_replay(self, move_number: str) -> None:
        self.match.go_to(int(move_number))
        self._start_afresh()

    def on_new(self, _: str) -> None:
        self.on_first(str(self.match.first))

    def on_first(self, side: str) -> None:
        self.match.new_game(int(side))
        self._start_afresh()

    def on_overlay(self, name: str) -> None:
        self.show ^= {name}
        self._analyse()

    def describe(self) -> View:
        match, winner = self.match, self.match.winner
        waiting = self.thinking  # overlays wait too, rather than flash up unknowns
        picture = self.scene.picture(*([] if waiting else self.analysis.marks(self.scene)))
        view = View("board", "Game board", self.title, ending(match.misere), picture=picture)
        view.targets, view.epoch = picture.targets, self.epoch
        view.busy = self.thinking or self.search.running
        view.notes = [] if waiting else self.analysis.notes()
        view.reminder, view.groups = self._whose_turn(), self._groups()
        view.status = f"{self._last_move()} {view.reminder}".strip()
        view.players = [
            {
                "side": side,
                "text": f"{'●◆'[side]} {name}: {counted(match.tally[side], 'win')}",
                "active": side == (match.turn if winner is None else winner),
            }
            for side, name in enumerate(self.names)
        ]
        if winner is not None:
            view.tone = "bad" if winner == RIVAL and match.against_computer else "good"
        elif not match.computer_to_move:
            self.picker.decorate(view, self.scene, match.turn)
        return view

    def _last_move(self) -> str:
        if not self.match.shown:
            return ""
        move, player = self.match.played[-1]
        if isinstance(before := self.match.previous, Sum):
            index, inner = before.read_move(move)
            move = f"{inner} in game {index + 1}"
        return f"{self.names[player]} played {move}. {self.remarks[self.match.shown]}".strip()

    def _whose_turn(self) -> str:
        winner = self.match.winner
        name = self.names[self.match.turn if winner is None else winner]
        if winner is not None:
            return "No moves are left. " + ("You win!" if name == "You" else f"{name} wins!")
        if self.thinking:
            return f"{name} is thinking…"
        return "Your turn." if name == "You" else f"{name} to move."

    def _groups(self) -> list[Group]:
        match = self.match
        game = [
            Control("new", "New game", kind="button" if match.winner is None else "main"),
            Control("undo", "Undo", disabled=not match.can_undo),
            Control("redo", "Redo", disabled=not match.looking_back),
        ]
        first = [
            Control("first", name, str(side), pressed=side == match.first)
            for side, name in enumerate(self.names)
        ]
        overlays = [Control("overlay", OVERLAYS[o], o, pressed=o in self.show) for o in self.offer]
        labels = [f"{'●◆'[match.player_of(n)]} {move}" for n, move in enumerate(match.moves)]
        history = [
            Control("replay", label, str(n), "chip", pressed=n == match.shown)
            for n, label in enumerate(["Start", *labels] if labels else [])
        ]
        groups = [
            Group("Game", game),
            Group("Who starts (begins a new game)", first, label_shown=True),
            Group("Show", overlays, label_shown=True),
            Group("Moves (choose one to look back)", history, "history", label_shown=True),
        ]
        return [group for group in groups if group.controls]

    def still(self) -> Picture:
        start = Scene(self.match.start, style=style_for(self.show, live=True)).picture()
        starts = f"First move: {self.names[self.match.first]}."
        return stand_in(f"{ending(self.match.misere)} {starts}", start, "play", self.title)
