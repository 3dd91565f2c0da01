import multiprocessing
import pickle
import signal
import threading

import chuhe
import pytest

MATED = chuhe.Board("R2k5/1R7/9/9/9/9/9/9/9/4K4 b")
(OPENING,) = chuhe.parse_games("1. h2e2 h9g7")


def test_a_search_keeps_to_its_moves_and_repeats_after_clear():
    engine, board = chuhe.Engine(), chuhe.Board()
    first = engine.analyse(board, depth=6, lines=5, moves=["a0a1", "兵七进一"])
    assert {str(line.moves[0]) for line in first.lines} == {"a0a1", "c3c4"}
    engine.clear()
    again = engine.analyse(board, depth=6, lines=5, moves=["a0a1", "c3c4"])
    assert (again.lines, again.nodes) == (first.lines, first.nodes)
    assert pickle.loads(pickle.dumps(first)) == first


def test_a_forked_child_searches_with_its_parents_engine():
    engine = chuhe.Engine(threads=2)
    child = multiprocessing.get_context("fork").Process(
        target=lambda: engine.analyse(chuhe.Board(), depth=5), daemon=True
    )
    child.start()
    child.join(60)
    assert child.exitcode == 0


def test_a_net_file_is_used():
    engines = chuhe.Engine(), chuhe.Engine(net="v1.net")
    own, other = (engine.analyse(chuhe.Board(), depth=5).lines for engine in engines)
    assert own != other


def test_a_seed_fixes_a_level():
    engine = chuhe.Engine()
    moves = [engine.play(chuhe.Board(), level=2, seed=seed % 8) for seed in range(16)]
    assert moves[:8] == moves[8:] and len(set(moves)) > 1


def test_a_finished_game_has_no_move():
    assert chuhe.Engine().analyse(MATED).best_move is None
    assert chuhe.solve(MATED).mate is None
    assert chuhe.review(chuhe.Game(MATED)).accuracy == {"red": None, "black": None}


@pytest.mark.parametrize(
    "endless",
    [
        lambda: chuhe.Engine(threads=2).analyse(chuhe.Board(), depth=120),
        lambda: chuhe.Engine().play(chuhe.Board(), time=1e6),
        lambda: chuhe.Board().perft(12),
        lambda: chuhe.solve(chuhe.Board(), time=None),
        lambda: chuhe.review(OPENING, depth=120),
    ],
)
def test_a_long_call_lets_threads_run_and_answers_ctrl_c(endless):
    # A background job starts with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer needs the GIL to send its signal.
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        endless()


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: chuhe.Engine(hash=0), ValueError, "hash"),
        (lambda: chuhe.Engine(hash=1 << 24), MemoryError, "cannot allocate"),
        (lambda: chuhe.Engine(net="annotated.pgn"), ValueError, "not a chuhe net"),
        (lambda: chuhe.Engine(net="none.net"), FileNotFoundError, "none.net"),
        (lambda: chuhe.Engine().analyse(chuhe.Board(), depth=0), ValueError, "depth"),
        (lambda: chuhe.Engine().analyse(MATED, time=float("nan")), ValueError, "time"),
        (lambda: chuhe.Engine().analyse(chuhe.Board(), moves=[]), ValueError, "moves"),
        (lambda: chuhe.Engine().play(chuhe.Board(), level=21), ValueError, "0 to 20"),
        (lambda: chuhe.Engine().play(MATED), ValueError, "no legal move"),
        (lambda: chuhe.solve(MATED, max_moves=121), ValueError, "max_moves"),
        (lambda: chuhe.review(OPENING, depth=1, time=1), ValueError, "not both"),
    ],
)
def test_bad_input_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
