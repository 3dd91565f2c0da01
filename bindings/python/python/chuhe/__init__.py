"""Xiangqi (Chinese chess): exact rules, game files and a strong engine.

Points are ICCS: files a to i, and ranks 0 to 9 from Red's side. Wherever a move is
wanted, it may be a `Move` or text in any notation.
"""

from ._native import (
    MOVES,
    START_FEN,
    Board,
    Engine,
    Game,
    Move,
    Node,
    Tables,
    __version__,
    legal_masks,
    parse_games,
    planes,
    read_games,
    read_self_play,
    review,
    solve,
    write_games,
)
from ._results import (
    Analysis,
    Line,
    Outcome,
    Probe,
    Review,
    Samples,
    Solution,
    TableMove,
    Verdict,
)

__all__ = [
    "MOVES",
    "START_FEN",
    "Analysis",
    "Board",
    "Engine",
    "Game",
    "Line",
    "Move",
    "Node",
    "Outcome",
    "Probe",
    "Review",
    "Samples",
    "Solution",
    "TableMove",
    "Tables",
    "Verdict",
    "__version__",
    "legal_masks",
    "parse_games",
    "planes",
    "read_games",
    "read_self_play",
    "review",
    "solve",
    "write_games",
]
