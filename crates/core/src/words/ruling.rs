//! The arbiter's explanation of a repetition.

use super::{Language, Words, translate};
use crate::board::{Color, Piece};
use crate::notation::Notation;
use crate::rules::{Chase, CycleMove, Game, Grounds, Label, Offence, Reason};

/// A line for each different move of the cycle, then one for what each side's moves amount to.
/// Empty unless the game's position stands for the third time.
pub fn explain_ruling(game: &Game, language: Language, notation: Notation) -> Vec<String> {
    let Some(ruling) = game.ruling() else { return Vec::new() };
    let mut lines = Vec::new();
    for (step, played) in game.history.cycle(ruling.cycle.len()).iter().zip(&ruling.cycle) {
        let written = notation.write(&step.position, played.mv);
        let (side, effect) = (played.side.words(language), played.words(language));
        let line = format!("{side} {written}{}{effect}", language.pick(": ", "："));
        if !lines.contains(&line) {
            lines.push(line);
        }
    }
    let (red, black) = (ruling.red.words(language), ruling.black.words(language));
    lines.push(
        language.pick(format!("Red: {red}. Black: {black}"), format!("红方：{red}；黑方：{black}")),
    );
    lines
}

impl Words for CycleMove {
    fn english(&self) -> String {
        let chases: Vec<_> = self.chases.iter().map(Words::english).collect();
        if chases.is_empty() { self.label.english() } else { chases.join("; ") }
    }

    fn chinese(&self) -> String {
        let chases: Vec<_> = self.chases.iter().map(Words::chinese).collect();
        if chases.is_empty() { self.label.chinese() } else { chases.join("；") }
    }
}

impl Words for Chase {
    fn english(&self) -> String {
        let (attacker, victim) = (self.attacker.kind(), self.victim.kind());
        let chases = if self.joint { "jointly chases" } else { "chases" };
        let ([from, target], grounds) = (files(self).map(|file| file + 1), self.grounds);
        format!("the {attacker} on file {from} {chases} the {victim} on file {target} ({grounds})")
    }

    fn chinese(&self) -> String {
        let (attacker, victim) = (self.attacker.chinese(), self.victim.chinese());
        let chases = if self.joint { "联合捉" } else { "捉" };
        let numeral = |piece: Piece, file| {
            ["一二三四五六七八九", "１２３４５６７８９"][piece.color().index()].chars().nth(file)
        };
        let [from, target] =
            [0, 1].map(|n| numeral([self.attacker, self.victim][n], files(self)[n]).unwrap_or('?'));
        format!("{from}路{attacker}{chases}{target}路{victim}（{}）", self.grounds.chinese())
    }
}

/// The attacker's and the victim's, each counted from its own side's right, as boards label them.
fn files(chase: &Chase) -> [usize; 2] {
    [(chase.attacker, chase.from), (chase.victim, chase.target)].map(|(piece, point)| {
        usize::from(if piece.color() == Color::Red { 8 - point.file() } else { point.file() })
    })
}

translate!(Reason, |reason| match reason {
    Reason::Checkmate => "被将死",
    Reason::Stalemate => "困毙，无子可动",
    Reason::PerpetualCheck => "长将判负",
    Reason::PerpetualChase => "长捉判负",
    Reason::PerpetualAttack => "长打判负",
    Reason::Repetition => "局面重复，双方不变",
    Reason::MoveLimit => "达到自然限着",
    Reason::DeadMaterial => "双方均无取胜子力",
});

translate!(Label, |label| match label {
    Label::Check => "将",
    Label::MateThreat => "杀",
    Label::Chase => "捉",
    Label::Idle => "闲",
});

translate!(Offence, |offence| match offence {
    Offence::None => "允许着法",
    Offence::JointChase => "长联合捉",
    Offence::JointAttack => "含联合捉的长打",
    Offence::Chase => "长捉",
    Offence::Attack => "长打",
    Offence::ChaseOfPinnedChariot => "长捉被牵制的车",
    Offence::Check => "长将",
});

translate!(Grounds, |grounds| match grounds {
    Grounds::Unprotected => "无根子",
    Grounds::FalseRoot => "假根，保护子不能反吃",
    Grounds::WorthMore => "以小捉大，有根也算捉",
    Grounds::LosesExchange => "交换之后得子",
    Grounds::RecaptureIsMated => "反吃即被杀",
    Grounds::WonByChecks => "借将军得子",
    Grounds::TradedElsewhere => "只能另吃一子作交换",
});
