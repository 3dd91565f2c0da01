"""What the native calls return. The native code fills the fields in their order."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from ._native import Game, Move


@dataclass(frozen=True)
class Outcome:
    """The end of a game by the rules."""

    result: Literal["1-0", "0-1", "1/2-1/2"]
    winner: Literal["red", "black"] | None
    reason: str
    """Such as "checkmate", "perpetual chase" or "move limit"."""
    explanation: str
    """The arbiter's words. For a repetition, a line for each move of the cycle follows."""


@dataclass(frozen=True)
class Line:
    """A move and the play that the search expects after it, for the side to move."""

    moves: list[Move]
    score: int
    """A crossed soldier is worth about 200. Forced results lie beyond 15,000."""
    mate: int | None
    """Moves until mate; negative if the side to move gets mated."""
    expectation: float
    """The share of the point that it can expect, from 0 to 1."""
    depth: int


@dataclass(frozen=True)
class Analysis:
    """What a search has found."""

    best_move: Move | None
    """None only if there is no legal move."""
    lines: list[Line]
    """The best first."""
    nodes: int
    time: float
    """In seconds."""


@dataclass(frozen=True)
class Solution:
    """The shortest mate that the solver found."""

    mate: int | None
    """In moves of the attacker; None if no mate was found."""
    moves: list[Move]
    forced: bool
    """Whether the mate was tested against every defence."""
    shortest: bool
    """Whether it is proved that no mate is shorter."""
    alternatives: list[Move]
    """Other first moves that mate as fast."""
    none_up_to: int
    """It is proved that no mate takes this many moves or fewer."""
    out_of_time: bool


@dataclass(frozen=True)
class TableMove:
    """A move as the endgame tables see it, for the side that makes it. See `Probe`."""

    move: Move
    result: Literal["win", "draw", "loss"]
    plies: int | None
    spoiled: bool


@dataclass(frozen=True)
class Probe:
    """What the endgame tables say of a position, for the side to move."""

    result: Literal["win", "draw", "loss"]
    """If there were no move limit."""
    plies: int | None
    """Until mate; None for a draw, or a win that needs the repetition rules."""
    spoiled: bool
    """Whether the move limit draws the game before the mate."""
    moves: list[TableMove]
    """The best first."""


@dataclass(frozen=True)
class Verdict:
    """A played move beside the best one. Both scores are the mover's."""

    move: Move
    score: int
    best_line: list[Move]
    best_score: int
    drop: float
    """The points of expected score, out of 100, that the move gave away."""
    mark: Literal["inaccuracy", "mistake", "blunder"] | None


@dataclass(frozen=True)
class Review:
    """A verdict on each move of a game's main line."""

    verdicts: list[Verdict]
    accuracy: dict[Literal["red", "black"], float | None]
    """From 0 to 100; None for a side that made no move."""
    annotated: Game
    """A copy of the game with marks, comments and the better lines."""


@dataclass(frozen=True)
class Samples:
    """Positions of self-play, a row each. Scores and results are the mover's."""

    planes: NDArray[np.uint8]
    legal_masks: NDArray[np.bool_]
    moves: NDArray[np.int16]
    """The index of the move played, which is now and then a random one."""
    scores: NDArray[np.int16]
    results: NDArray[np.float32]
    """1, 0 or -1, or NaN for a game that was left unfinished."""
    games: NDArray[np.int64]
    """The game's number in the file, from 0."""
