"""Turning clicks on a picture into a move."""

from dataclasses import replace
from typing import Any

from cramnim.cards.view import View
from cramnim.errors import CramnimError
from cramnim.games import Position
from cramnim.games.cram import cram_move, free_squares, square_name
from cramnim.games.position import legal_moves
from cramnim.pictures.dominoes import CramLayout
from cramnim.pictures.layout import colour
from cramnim.pictures.scene import Scene
from cramnim.pictures.shapes import INK, Shape, disc


class Picker:
    """A counter is a whole move. A domino takes two squares, so the first is held in `chosen`."""

    def __init__(self) -> None:
        self.chosen = ""

    def pick(self, scene: Scene, position: Position, keys: list[str]) -> Any:
        """The move that these clicks complete, or None. A refused click changes nothing."""
        key = keys[-1]
        if not key:
            raise CramnimError("That counter has been taken already, so choose one that is left.")
        index, name = scene.locate(key)
        layout = scene.layouts[index]
        move = key
        if isinstance(layout, CramLayout):
            first = keys[0] if len(keys) > 1 else self.chosen
            if first == key:
                self.chosen = ""
                return None
            if name not in map(square_name, free_squares(layout.now)):
                raise CramnimError(f"Square {name} is not free, so choose an empty one.")
            if not first or scene.locate(first)[0] != index:
                if not _moves_through(layout, name):
                    raise CramnimError(f"Square {name} has no free neighbour, so no domino fits.")
                self.chosen = key
                return None
            self.chosen = ""  # if the two do not fit, start afresh
            ends = layout.now.read_move(f"{scene.locate(first)[1]}-{name}")
            move = scene.prefix(index) + cram_move(ends)
        position.after(move)
        self.chosen = ""
        return next(legal for legal in legal_moves(position) if str(legal) == move)

    def decorate(self, view: View, scene: Scene, player: int) -> None:
        """Add the previews, and the half-made move if there is one."""
        assert view.picture is not None
        view.caption = " ".join(dict.fromkeys(layout.how_to_move for layout in scene.layouts))
        view.touch = "confirm"
        for index, layout in enumerate(scene.layouts):
            prefix = scene.prefix(index)
            if not isinstance(layout, CramLayout):
                moves = (prefix + str(move) for move in legal_moves(layout.now))
                view.previews |= {move: scene.preview(move, player) for move in moves}
                continue
            if not self.chosen or scene.locate(self.chosen)[0] != index:
                continue
            squares = {square_name(square): square for square in free_squares(layout.now)}
            name = scene.locate(self.chosen)[1]
            marks: list[Shape] = [layout.box(squares[name], 5, colour(player), INK, 1.5, 10)]
            for other, move in _moves_through(layout, name).items():
                marks.append(disc(*layout.at(squares[other]), 6, colour(player), stroke=INK))
                view.previews[prefix + other] = scene.preview(prefix + move, player)
            view.caption = f"{name} chosen. Now choose a square next to it, or {name} to cancel."
            shapes = [*view.picture.shapes, *scene.placed(index, marks)]
            view.picture = replace(view.picture, shapes=shapes)


def _moves_through(layout: CramLayout, name: str) -> dict[str, str]:
    """The legal moves that cover a square, by the name of their other square."""
    pairs = ((move.split("-"), move) for move in layout.now.moves())
    return {ends[1 - ends.index(name)]: move for ends, move in pairs if name in ends}
