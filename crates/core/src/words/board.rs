//! Words for pieces, illegal moves and illegal set-ups.

use super::translate;
use crate::board::{Color, FenError, IllegalMove, Obstacle, Piece, SetupError};
use crate::notation::NotationError;

/// The character on a piece. No two pieces share one, so they differ without colour too.
pub fn piece_character(piece: Piece) -> char {
    let [red, black] =
        [['兵', '仕', '相', '傌', '炮', '俥', '帥'], ['卒', '士', '象', '馬', '砲', '車', '將']];
    [red, black][piece.color().index()][piece.kind().index()]
}

translate!(Color, |color| ["红方", "黑方"][color.index()]);

translate!(Piece, |piece| [
    ["红兵", "红仕", "红相", "红马", "红炮", "红车", "红帅"],
    ["黑卒", "黑士", "黑象", "黑马", "黑炮", "黑车", "黑将"],
][piece.color().index()][piece.kind().index()]);

const KINDS: [&str; 7] = ["兵（卒）", "仕（士）", "相（象）", "马", "炮", "车", "帅（将）"];

translate!(Obstacle, |obstacle| match obstacle {
    Obstacle::NoPiece => "那里没有棋子".to_owned(),
    Obstacle::OtherSideToMove(side) => format!("现在轮到{}走棋", side.chinese()),
    Obstacle::OwnPiece => "落点上有己方棋子".to_owned(),
    Obstacle::WrongShape(kind) => format!("{}不能这样走", KINDS[kind.index()]),
    Obstacle::LeavesPalace(kind) => format!("{}不能走出九宫", KINDS[kind.index()]),
    Obstacle::CrossesRiver => "相（象）不能过河".to_owned(),
    Obstacle::HorseLeg => "蹩马腿".to_owned(),
    Obstacle::ElephantEye => "塞象眼".to_owned(),
    Obstacle::Blocked => "中间有棋子阻挡".to_owned(),
    Obstacle::NeedsOneScreen => "炮吃子必须恰好隔一个炮架".to_owned(),
    Obstacle::FacingGenerals => "将帅不能照面".to_owned(),
    Obstacle::StillInCheck => "仍被将军，必须应将".to_owned(),
    Obstacle::IntoCheck => "不能送将".to_owned(),
});

translate!(IllegalMove, |illegal| format!(
    "{} 不合规则：{}",
    illegal.mv,
    illegal.obstacle.chinese()
));

translate!(NotationError, |error| match error {
    NotationError::Unreadable => "请输入着法，如 炮二平五、C2=5 或 h2e2".to_owned(),
    NotationError::NoSuchPiece(piece) => format!("那里没有{}", piece.chinese()),
    NotationError::NoSuchMove(piece) => format!("{}不能这样走", piece.chinese()),
    NotationError::Illegal(illegal) => illegal.chinese(),
    NotationError::Ambiguous(one, other) => format!("{one} 和 {other} 都符合，请指明走哪个子"),
});

translate!(SetupError, |error| match error {
    SetupError::MissingGeneral(side) => ["红方缺少帅", "黑方缺少将"][side.index()].to_owned(),
    SetupError::TooMany(piece) => {
        format!("{}太多（最多 {} 个）", piece.chinese(), piece.kind().starting_count())
    }
    SetupError::Misplaced(piece, square) => format!("{}不能放在 {square}", piece.chinese()),
    SetupError::FacingGenerals => "将帅照面".to_owned(),
    SetupError::WaitingSideInCheck(side) => {
        format!("{}正被将军，却轮到{}走棋", side.chinese(), (!*side).chinese())
    }
});

translate!(FenError, |error| match error {
    FenError::RankCount(count) => format!("棋盘应有 10 行，以“/”分隔，而不是 {count} 行"),
    FenError::RankLength(rank) => format!("第 {rank} 行不是 9 个点"),
    FenError::UnknownPiece(letter) => format!("{letter:?} 不是棋子"),
    FenError::UnknownSide => "走棋方应为 w、r 或 b".to_owned(),
    FenError::BadCounters => "走棋方之后只能是“-”和两个 0 到 65535 的计数".to_owned(),
    FenError::Illegal(error) => error.chinese(),
});
