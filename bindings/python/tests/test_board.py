import copy
import pickle
import random
from xml.etree import ElementTree

import chuhe
import pytest

# Red checks and chases in turn, which only the Chinese rules forbid.
CHECK_AND_CHASE = "3k5/9/1c7/9/9/9/9/9/1R7/5K3 w", "b1d1 d9e9 d1b1 e9d9 " * 2


def played(fen, moves, **options):
    board = chuhe.Board(fen, **options)
    for move in moves.split():
        board.push(move)
    return board


def random_boards(count):
    rng, board = random.Random(1), chuhe.Board()
    for _ in range(count):
        if board.is_game_over():
            board = chuhe.Board()
        board.push(rng.choice(board.legal_moves))
        yield board.copy()


def test_every_notation_reads_back():
    for board in random_boards(200):
        for notation in "chinese", "traditional", "wxf", "iccs":
            for move in board.legal_moves:
                assert board.parse_move(board.write_move(move, notation)) == move


@pytest.mark.parametrize(
    ("rules", "result"), [("wxf", "1/2-1/2"), ("computer", "1/2-1/2"), ("chinese", "0-1")]
)
def test_the_rule_set_decides_a_repetition(rules, result):
    board = played(*CHECK_AND_CHASE, rules=rules)
    assert board.outcome().result == result
    assert "红方" in board.outcome("zh").explanation


def test_the_move_limit_can_be_changed():
    moves = "b0c2 b9c7 h0g2 h9g7"
    assert played(None, moves, move_limit=4).outcome().reason == "move limit"
    assert played(None, moves).outcome() is None


def test_a_pickle_keeps_the_history_and_the_rules():
    board = played(*CHECK_AND_CHASE, rules="chinese")
    for twin in pickle.loads(pickle.dumps(board)), copy.deepcopy(board), board.copy():
        assert (twin, twin.move_stack) == (board, board.move_stack)
        assert pickle.loads(pickle.dumps(twin.outcome())) == board.outcome()
        twin.pop()
        assert twin != board


def test_a_picture_has_every_piece():
    picture = ElementTree.fromstring(chuhe.Board()._repr_svg_())
    assert len(picture.findall("{*}circle")) == 32


def test_planes_and_masks_agree_with_the_board():
    boards = list(random_boards(300))
    planes, masks = chuhe.planes(boards), chuhe.legal_masks(iter(boards))
    for board, own, mask in zip(boards, planes, masks, strict=True):
        assert {chuhe.MOVES[index] for index in mask.nonzero()[0]} == set(board.legal_moves)
        assert own[14].all() == own[14].any() == (board.turn == "black")
        drawn = {
            f"{'abcdefghi'[file]}{rank}": "PABNCRKpabncrk"[plane]
            for plane, rank, file in zip(*own[:14].nonzero(), strict=True)
        }
        points = (f"{file}{rank}" for file in "abcdefghi" for rank in range(10))
        assert drawn == {it: board.piece_at(it) for it in points if board.piece_at(it)}
    assert chuhe.planes([]).shape == (0, 15, 10, 9)


def test_the_move_index_is_fixed():
    assert [move.index for move in chuhe.MOVES] == list(range(2086))
    points = [(m.from_square[::-1], m.to_square[::-1]) for m in chuhe.MOVES]
    assert points == sorted(points)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: chuhe.Board("9/9 w"), ValueError, "10 ranks"),
        (lambda: chuhe.Board(""), ValueError, "FEN"),
        (lambda: chuhe.Board(rules="asian"), ValueError, "wxf, computer, chinese"),
        (lambda: chuhe.Board(move_limit=-1), ValueError, "move_limit"),
        (lambda: chuhe.Board().push("炮二进八"), ValueError, "炮二进八"),
        (lambda: chuhe.Board().push(chuhe.Move("e5e6")), ValueError, "no piece"),
        (lambda: chuhe.Board().push(7), TypeError, "not int"),
        (lambda: chuhe.Board().pop(), IndexError, "no move"),
        (lambda: chuhe.Board().perft(65), ValueError, "depth must be from 0 to 64"),
        (lambda: chuhe.Board().piece_at("j0"), ValueError, "j0"),
        (lambda: chuhe.Board().outcome("fr"), ValueError, "en or zh"),
        (lambda: chuhe.Move("a0c5").index, ValueError, "no piece can"),
        (lambda: chuhe.planes([chuhe.START_FEN]), TypeError, "Board"),
    ],
)
def test_bad_input_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_text_can_be_asked_whether_it_is_legal():
    board = chuhe.Board()
    assert "h2e2" in board.legal_moves and "h2e2" in set(board.legal_moves)
    assert "b0d1" not in board.legal_moves and chuhe.Move("h2e2") != 7
    texts = ["炮二平五", "h2e2", "b0d1", "nonsense"]
    assert [board.is_legal(text) for text in texts] == [True, True, False, False]
