//! The longer wordings, in both languages.

use chuhe_terminal::Language;

use super::table::{Notice, Table};
use crate::rules::{Illegal, Move, Position};

pub fn player(player: usize, language: Language) -> &'static str {
    language.pick(
        ["红方", "蓝方", "绿方", "黄方", "紫方", "青方"],
        ["Red", "Blue", "Green", "Yellow", "Purple", "Cyan"],
    )[player]
}

pub fn role(is_human: bool, language: Language) -> &'static str {
    if is_human { language.pick("玩家", "Human") } else { language.pick("电脑", "Computer") }
}

/// A past move: its kind and the rows that it gained.
pub fn played(before: &Position, mv: Move, language: Language) -> String {
    let Move::Piece { from, to } = mv else { return language.pick("停一着", "pass").into() };
    let goal = before.goal(before.turn());
    let rows = goal.advance(to) - goal.advance(from);
    let kind = match before.route(mv).map_or(1, |route| route.len() - 1) {
        _ if from.neighbours().contains(to) => language.pick("走一步", "step").into(),
        1 => language.pick("跳一次", "hop").into(),
        hops => language.pick(format!("连跳 {hops} 次"), format!("{hops} hops")),
    };
    match rows {
        0 => language.pick(format!("{kind}，平移"), format!("{kind}, sideways")),
        1.. => language.pick(format!("{kind}，进 {rows}"), format!("{kind}, {rows} forward")),
        _ => language.pick(format!("{kind}，退 {}", -rows), format!("{kind}, {} back", -rows)),
    }
}

/// What follows the winner's name.
pub fn victory(table: &Table, winner: usize, language: Language) -> String {
    let position = table.position();
    let rounds = table.game.history().len().div_ceil(position.players().count());
    let (chinese, english) = match position.armies()[winner] == position.goal(winner).holes() {
        true => ("", ""),
        false => ("（其余营位被堵）", " (the rest of the goal is blocked)"),
    };
    language.pick(
        format!("获胜，共 {rounds} 回合{chinese}！按 r 再来一局。"),
        format!(" wins in {rounds} moves{english}! Press r to replay."),
    )
}

pub fn notice(notice: Notice, language: Language) -> &'static str {
    let (chinese, english) = match notice {
        Notice::Illegal(Illegal::GameOver) => ("对局已经结束。", "The game is over."),
        Notice::Illegal(Illegal::NoPiece(_)) => (
            "这里没有棋子，请先选自己的棋子。",
            "That hole is empty. Choose one of your pieces first.",
        ),
        Notice::Illegal(Illegal::NotYours(_)) => {
            ("这是别人的棋子。", "That is another player's piece.")
        }
        Notice::Illegal(Illegal::Occupied(_)) => ("这个位置已有棋子。", "That hole is occupied."),
        Notice::Illegal(Illegal::Unreachable(..)) => (
            "走一步或连跳都到不了那里，请选 ○。",
            "No step or chain of hops leads there. Choose a ○.",
        ),
        Notice::Illegal(Illegal::MustMove) => {
            ("有棋可走时不能停着。", "You have a move, so you cannot pass.")
        }
        Notice::Blocked => {
            ("这枚棋子被堵住了，走不了。", "That piece is hemmed in and cannot move.")
        }
        Notice::NotYourTurn => ("现在轮到电脑走。", "It is the computer's turn."),
        Notice::NothingToUndo => ("没有可以悔的棋。", "There is no move to take back."),
        Notice::Restarted => {
            ("新的一局。按 u 可回到上一局。", "A new game. Press u to return to the last one.")
        }
        Notice::Resumed => (
            "继续上次的对局。按 r 或 n 可另开一局。",
            "Your unfinished game goes on. Press r or n for a new one.",
        ),
        Notice::Hint => (
            "提示：点击 [ ] 或按回车照此走，按 Esc 放弃。",
            "Hint: click [ ] or press Enter to play it, Esc to decline.",
        ),
    };
    language.pick(chinese, english)
}

pub fn setup_prompt(language: Language) -> &'static str {
    language.pick(
        "新对局：点击一行来更改，或用方向键",
        "New game: click a row to change it, or use the arrows",
    )
}

pub fn help(language: Language) -> &'static str {
    language.pick(
        "\
最先把十枚棋子全部移到对角营地的一方获胜。
每回合走到相邻的空位，或隔一枚棋子跳到它后面的空位；
可以连跳，也可以随时停下。无棋可走时停一着。
赖在营地里没有用：被别人占住或堵死的营位算作已填满。

点击、回车、空格  选棋子，再选落点 ○
方向键            移动光标
Tab、Shift-Tab    逐个查看棋子或落点
Esc、右键         放下棋子

按任意键返回",
        "\
Be the first to bring all ten pieces to the opposite corner.
Step to an empty neighbour, or hop over one piece into the hole
behind it. Hops chain, and you may stop after any of them.
A player with no move passes. Staying at home spoils nothing:
goal holes that others hold or wall off count as filled.

Click, Enter, Space  choose a piece, then a landing ○
Arrows               move the cursor
Tab, Shift-Tab       go through your pieces, or the landings
Esc, right click     put the piece down

Any key returns to the game",
    )
}
