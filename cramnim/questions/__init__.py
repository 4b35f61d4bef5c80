"""Questions that the engine marks. Give one to `ask`, as in ask(WinningMove(Nim(3, 4, 5)))."""

from cramnim.questions.choices import Choice, Predict
from cramnim.questions.functions import WriteFunction
from cramnim.questions.labels import FillValues, LabelGraph, SortPositions
from cramnim.questions.moves import WinningMove
from cramnim.questions.numbers import Binary, GrundyValue, NimSum, Number
from cramnim.questions.proofs import FaultyStep, OrderSteps, WriteProof
from cramnim.questions.third_rows import ThirdRows

__all__ = [
    "Binary",
    "Choice",
    "FaultyStep",
    "FillValues",
    "GrundyValue",
    "LabelGraph",
    "NimSum",
    "Number",
    "OrderSteps",
    "Predict",
    "SortPositions",
    "ThirdRows",
    "WinningMove",
    "WriteFunction",
    "WriteProof",
]
