//! The game's sentences, in Chinese and English.

use chuhe_terminal::Language;

use super::{RIGHT, YOU};
use crate::rules::{Action, Kind, Outcome, Rank, RuleError, Seat, Shape, Table};

/// A reply to what the person just did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notice {
    Refused(RuleError),
    Hint { action: Action, place: usize, of: usize },
    NoSuchCard(Rank),
    HowToQuit,
    ConfirmRestart,
    TimedOut,
    Resumed,
}

impl Notice {
    pub fn text(self, language: Language) -> String {
        let say = |chinese: &str, english: &str| language.pick(chinese, english).to_owned();
        match self {
            Self::Refused(error) => refusal(error, language),
            Self::Hint { action, place, of } => {
                let advice = match action {
                    Action::Pass => say("过", "pass"),
                    Action::Bid(bid) => language.pick(format!("叫 {bid} 分"), format!("bid {bid}")),
                    Action::Play(play) => shape(play.shape(), language),
                };
                let count = if of > 1 { format!(" {place}/{of}") } else { String::new() };
                language.pick(format!("提示{count}：{advice}"), format!("Hint{count}: {advice}"))
            }
            Self::NoSuchCard(missing) => {
                let name = rank(missing, language);
                language.pick(
                    format!("你没有 {name}。（退出请按 x）"),
                    format!("You hold no {name}. (To quit, press x.)"),
                )
            }
            Self::HowToQuit => {
                say("Q 用来选牌，退出请按 x。", "Q picks a queen. To quit, press x.")
            }
            Self::ConfirmRestart => {
                say("再按一次 n 放弃本局，不计分。", "Press n again to drop this deal unscored.")
            }
            Self::Resumed => say(
                "继续上次的牌局。按 n 可重新发牌。",
                "Your unfinished deal goes on. Press n for a new one.",
            ),
            Self::TimedOut => {
                say("时间到，已替你操作。", "Time is up: your turn was taken for you.")
            }
        }
    }
}

pub fn refusal(error: RuleError, language: Language) -> String {
    let say = |chinese: &str, english: &str| language.pick(chinese, english).to_owned();
    match error {
        RuleError::NoCards => say("请先选牌。", "Select some cards first."),
        RuleError::NotACombination(_) => {
            say("所选的牌不成牌型。", "Those cards are no combination.")
        }
        RuleError::WrongShape { play, lead } => {
            let (play, lead) = (shape(play.shape(), language), shape(lead.shape(), language));
            language.pick(
                format!("牌型不符：{play}不能压{lead}。"),
                format!("A {play} cannot answer a {lead}."),
            )
        }
        RuleError::TooLow { lead, .. } => {
            let lead = shape(lead.shape(), language);
            language.pick(
                format!("不够大，压不过桌上的{lead}。"),
                format!("That does not beat the {lead} on the table."),
            )
        }
        RuleError::MustLead => say("轮到你先出，不能不出。", "You lead, so you cannot pass."),
        RuleError::OutOfTurn(_) => say("还没轮到你。", "It is not your turn."),
        RuleError::StillBidding => say("请先叫分或不叫。", "Bid or pass first."),
        RuleError::BadBid { highest } => language.pick(
            format!("叫分须高于 {highest} 分，最多 3 分。"),
            format!("A bid must be above {highest} and at most 3."),
        ),
        // The screen offers no way to cause the others.
        _ => error.to_string(),
    }
}

pub fn shape(shape: Shape, language: Language) -> String {
    let chinese = match (shape.kind, shape.length) {
        (Kind::Solo, 1) => "单张".into(),
        (Kind::Solo, n) => format!("{n}张顺子"),
        (Kind::Pair, 1) => "对子".into(),
        (Kind::Pair, n) => format!("{n}连对"),
        (Kind::Trio, 1) => "三张".into(),
        (Kind::Trio, n) => format!("{n}连飞机"),
        (Kind::TrioSolo, 1) => "三带一".into(),
        (Kind::TrioSolo, n) => format!("{n}连飞机带单"),
        (Kind::TrioPair, 1) => "三带一对".into(),
        (Kind::TrioPair, n) => format!("{n}连飞机带对"),
        (Kind::FourSolos, _) => "四带二".into(),
        (Kind::FourPairs, _) => "四带两对".into(),
        (Kind::Bomb, _) => "炸弹".into(),
        (Kind::Rocket, _) => "王炸".into(),
    };
    language.pick(chinese, shape.to_string())
}

/// At most two columns wide.
pub fn rank(rank: Rank, language: Language) -> String {
    match rank {
        Rank::TEN => "10".into(),
        Rank::BLACK_JOKER => language.pick("小", "B").into(),
        Rank::RED_JOKER => language.pick("大", "R").into(),
        _ => rank.symbol().into(),
    }
}

pub fn seat(seat: Seat, language: Language) -> &'static str {
    match seat {
        YOU => language.pick("你", "You"),
        RIGHT => language.pick("下家", "East"),
        _ => language.pick("上家", "West"),
    }
}

/// Who won, and how the stake came about.
pub fn result(outcome: Outcome, table: &Table, language: Language) -> String {
    let points = outcome.points[YOU.index()];
    let verdict = match points {
        1.. => language.pick("你赢了！", "You win! "),
        _ => language.pick("你输了。", "You lose. "),
    };
    let side = if outcome.landlord_won {
        language.pick("地主获胜：叫分", "The landlord wins: bid")
    } else {
        language.pick("农民获胜：叫分", "The peasants win: bid")
    };
    let mut text = format!("{verdict}{side} {}", table.bid());
    if table.multiplier() > 1 {
        text += &format!(" × {} {}", language.pick("炸弹", "bombs"), table.multiplier());
    }
    if outcome.spring {
        text += language.pick(" × 春天 2", " × spring 2");
    }
    text + &language.pick(format!("，你 {points:+} 分"), format!(", {points:+} for you"))
}

pub fn help(language: Language) -> &'static str {
    language.pick(
        "\
叫分最高者当地主，拿三张底牌，对抗两个农民。先出完牌的一方获胜。
跟牌须牌型相同且更大；炸弹、王炸可压其他牌型，并使分数翻倍。

牌型    单张、对子、三张（可带一张或一对）、四带二、炸弹、王炸
        顺子（5张起）、连对（3对起）、飞机（2连起），不含 2 和王

鼠标    点击或拖动选牌，右键出牌
← →     移动光标；空格、↑ ↓ 选牌
3…9 0 j q k a 2 b r    按点数选牌（0 是 10，b r 是小王、大王）
退格    放回一张；Esc 全部放回
Enter   出牌      p 不出      h 逐个提示      1 2 3 叫分",
        "\
The highest bidder is the landlord, takes three more cards and plays
against two peasants. The first empty hand wins for its side.
Answer with a higher play of the same shape. A bomb (four alike) or
the rocket (both jokers) beats the rest and doubles the stake.

Plays   solo, pair, trio (with a solo or pair), four with two
        chains of 5+ solos, 3+ pairs or 2+ trios, from 3 to A

Mouse   click or drag to select, right-click to play
← →     move the cursor; Space, ↑ and ↓ select
3…9 0 j q k a 2 b r    select by rank (0 is 10; b, r the jokers)
Bksp    put one card back; Esc puts all back
Enter   play      p pass      h next hint      1 2 3 bid",
    )
}
