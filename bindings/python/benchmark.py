"""Random games beside pyffish and cchess, and legal moves against pyffish's.

Needs `pip install pyffish cchess`. Each step lists the legal moves, plays one, and
asks for the outcome.
"""

import random
import re
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from itertools import islice

import cchess
import chuhe
import pyffish

PLIES = 100
ROUNDS = 5
COMPARED = 20_000


def chuhe_game(rng: random.Random) -> Iterator[chuhe.Board]:
    board = chuhe.Board()
    while moves := board.legal_moves:
        board.push(rng.choice(moves))
        yield board
        if board.outcome():
            return


def pyffish_game(rng: random.Random) -> Iterator[object]:
    # From FEN alone, which is its fastest way, though it then sees no repetition.
    fen = pyffish.start_fen("xiangqi")
    while moves := pyffish.legal_moves("xiangqi", fen, []):
        fen = pyffish.get_fen("xiangqi", fen, [rng.choice(moves)])
        yield fen
        if pyffish.is_optional_game_end("xiangqi", fen, [])[0]:
            return


def cchess_game(rng: random.Random) -> Iterator[object]:
    board = cchess.ChessBoard(cchess.FULL_INIT_FEN)
    while moves := [it for it in board.create_moves() if not board.is_checked_move(*it)]:
        board.move(*rng.choice(moves))
        board.next_turn()
        yield board
        if board.no_moves():
            return


def speed(game: Callable[[random.Random], Iterator[object]]) -> float:
    rng, start, steps = random.Random(1), time.process_time(), 0
    while (spent := time.process_time() - start) < 1:
        steps += sum(1 for _ in islice(game(rng), PLIES))
    return steps / spent


def disagreements() -> int:
    rng, compared, wrong = random.Random(2), 0, 0
    while compared < COMPARED:
        for board in islice(chuhe_game(rng), min(3 * PLIES, COMPARED - compared)):
            theirs = " ".join(pyffish.legal_moves("xiangqi", board.fen(), []))
            from_zero = re.sub(r"\d+", lambda rank: str(int(rank[0]) - 1), theirs)
            wrong += sorted(from_zero.split()) != sorted(map(str, board.legal_moves))
            compared += 1
    return wrong


def main() -> None:
    games = {"chuhe": chuhe_game, "pyffish": pyffish_game, "cchess": cchess_game}
    rounds = [{name: speed(game) for name, game in games.items()} for _ in range(ROUNDS)]
    for name in games:
        rate = statistics.median(it[name] for it in rounds)
        ratio = statistics.median(it["chuhe"] / it[name] for it in rounds)
        print(f"{name:8} {rate:9,.0f} positions a second; chuhe is {ratio:.0f} times as fast")
    wrong = disagreements()
    print(f"Legal moves differ from pyffish's in {wrong} of {COMPARED:,} positions")
    sys.exit(wrong > 0)


if __name__ == "__main__":
    main()
