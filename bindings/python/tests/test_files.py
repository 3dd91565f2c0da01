import pickle
from pathlib import Path

import chuhe
import pytest

FAULTY = '[Red "A"]\n1. h2e2 *\n[Red "B"]\n1. h2h8 *\n[Red "C"]\n1. c3c4 *\n'


def tree(node):
    return str(node.move), node.comment, [tree(child) for child in node.children]


@pytest.mark.filterwarnings("ignore:.*cannot hold")
@pytest.mark.parametrize("name", ["a.pgn", "a.XQF", "a.ubb", "a.json"])
def test_a_tree_survives_each_format(name):
    (game,) = chuhe.read_games("annotated.pgn")
    assert any(len(node.children) > 1 for node in (game.root, *game.root.children))
    chuhe.write_games(Path(name), game)
    (again,) = chuhe.read_games(name)
    assert tree(again.root) == tree(game.root)


def test_editing_and_pickling():
    game = chuhe.Game()
    main, other = game.root.add("h2e2"), game.root.add("c3c4")
    other.add("卒7进1").add_glyph(1)
    other.promote()
    game.tags["Event"] = "杯赛"
    assert [str(move) for move in game.moves] == ["c3c4", "g6g5"]
    assert (game.end().glyphs, game.end().parent) == ([1], other)
    assert game.end().board().move_stack == game.moves
    assert pickle.loads(pickle.dumps(game)) == game
    del game.tags["Event"]
    assert "杯赛" not in game.to_pgn()
    main.delete()
    assert game.root.children == [other]
    with pytest.raises(ValueError, match="deleted"):
        main.promote()


def test_what_a_format_cannot_hold_gets_a_warning():
    game = chuhe.Game()
    game.root.add("h2e2").add_glyph(1)
    with pytest.warns(UserWarning, match="cannot hold"):
        game.to_bytes("xqf")


def test_a_faulty_game_raises_or_is_skipped_aloud():
    with pytest.raises(ValueError, match="game 2.*h2h8"):
        list(chuhe.parse_games(FAULTY))
    with pytest.warns(UserWarning, match="game 2"):
        games = list(chuhe.parse_games(FAULTY, skip_faulty=True))
    assert [game.tags["Red"] for game in games] == ["A", "C"]


@pytest.mark.parametrize("encoding", ["gbk", "big5", "utf-8-sig", "utf-16"])
def test_encodings_are_told_by_content(encoding):
    text = '[Red "許銀川"]\r\n1. 炮二平五 馬８進７ {中炮對屏風馬} *\r\n'
    (game,) = chuhe.parse_games(text.encode(encoding))
    assert (game.tags["Red"], game.end().comment) == ("許銀川", "中炮對屏風馬")


def test_a_failed_write_leaves_the_file():
    path = Path("a.pgn")
    path.write_text(FAULTY)
    with pytest.raises(ValueError, match="game 2"):
        chuhe.write_games(path, chuhe.read_games(path))
    assert path.read_text() == FAULTY


def test_self_play_comes_in_batches_of_legal_moves():
    (whole,) = chuhe.read_self_play("games.data")
    batches = list(chuhe.read_self_play("games.data", batch=50))
    assert [move for it in batches for move in it.moves] == list(whole.moves)
    assert len(batches) > 1 and len(batches[0].planes) == 50
    assert whole.legal_masks[range(len(whole.moves)), whole.moves].all()
    same_game = whole.games[1:] == whole.games[:-1]
    assert (whole.results[1:] == -whole.results[:-1])[same_game].all()
    assert (whole.results * whole.scores).sum() > 0


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: chuhe.read_games("none.pgn"), FileNotFoundError, "Errno 2.*none.pgn"),
        (lambda: chuhe.Game().root.add_glyph(1), ValueError, "root"),
        (lambda: chuhe.read_games("."), IsADirectoryError, "folder"),
        (lambda: list(chuhe.read_games("v1.net", skip_faulty=True)), ValueError, "v1.net"),
        (lambda: chuhe.parse_games(b"", encoding="klingon"), ValueError, "klingon"),
        (lambda: chuhe.write_games("a.txt", chuhe.Game()), ValueError, "txt"),
        (lambda: chuhe.write_games("a.xqf", [chuhe.Game()] * 2), ValueError, "one game"),
        (lambda: chuhe.write_games("no/a.pgn", chuhe.Game()), FileNotFoundError, "a.pgn"),
        (lambda: list(chuhe.read_self_play("v1.net")), ValueError, "not chuhe self-play"),
    ],
)
def test_bad_input_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
