//! Standings as text. The lines of a match are laid out as fastchess lays them out.

use unicode_width::UnicodeWidthStr;

use super::standings::FORFEITS;
use super::stats::{Estimate, Sprt, Tally};
use super::{Player, Settings, Standings};

pub const RULE: &str = "--------------------------------------------------";

/// Two decimals, with C's spelling of what is not a number, and no `-0.00`.
fn figure(value: f64) -> String {
    format!("{value:.2}").to_lowercase().replace("-0.00", "0.00")
}

fn percent(part: f64, whole: u64) -> f64 {
    100.0 * part / whole as f64
}

/// The report of a match so far, between two rules.
pub fn results(settings: &Settings, standings: &Standings) -> String {
    let paired = settings.paired();
    let mut lines = vec![RULE.to_owned()];
    if let [first, second] = &settings.players[..] {
        let tally = standings.between(0, 1);
        let (names, terms) = ([first, second].map(|it| &it.spec.name), terms(settings));
        lines.push(format!("Results of {} vs {} ({terms}):", names[0], names[1]));
        lines.extend(head_to_head(&tally, paired));
        lines.extend(settings.sprt.map(|sprt| llr(&sprt, &tally, paired)));
    } else {
        lines.extend(field(standings, paired));
    }
    lines.push(RULE.to_owned());
    lines.join("\n")
}

fn terms(settings: &Settings) -> String {
    let both = |describe: &dyn Fn(&Player) -> String| {
        let mut each: Vec<_> = settings.players.iter().map(describe).collect();
        each.dedup();
        each.join(" - ")
    };
    let option = |name, unit| {
        both(&|player| player.spec.option(name).map_or("NULL".into(), |it| format!("{it}{unit}")))
    };
    let book = settings.openings.name().to_owned();
    [both(&Player::limits), option("Threads", "t"), option("Hash", "MB"), book].join(", ")
}

pub fn elo(estimate: &Estimate) -> String {
    format!("{} +/- {}", figure(estimate.elo), figure(estimate.margin))
}

pub fn head_to_head(tally: &Tally, paired: bool) -> Vec<String> {
    let estimate = tally.sample(paired).estimate();
    let normalized = [estimate.normalized_elo, estimate.normalized_margin].map(figure);
    let ([losses, draws, wins], games, points) = (tally.games, tally.game_count(), tally.points());
    let (los, score) = (figure(100.0 * estimate.los), figure(percent(points, games)));
    let mut lines = vec![
        format!("Elo: {}, nElo: {}", elo(&estimate), normalized.join(" +/- ")),
        format!("LOS: {los} %, DrawRatio: {} %", figure(draw_percent(tally, paired))),
        format!(
            "Games: {games}, Wins: {wins}, Losses: {losses}, Draws: {draws}, \
             Points: {points:.1} ({score} %)"
        ),
    ];
    if paired {
        let [lost, behind, level, ahead, won] = tally.pairs;
        let ratio = |above: u64, below: u64| figure(above as f64 / below as f64);
        lines[1] += &format!(", PairsRatio: {}", ratio(ahead + won, lost + behind));
        let split = ratio(level - tally.drawn_pairs, tally.drawn_pairs);
        lines.push(format!("Ptnml(0-2): {:?}, WL/DD Ratio: {split}", tally.pairs));
    }
    lines
}

fn draw_percent(tally: &Tally, paired: bool) -> f64 {
    if paired {
        percent(tally.pairs[2] as f64, tally.pair_count())
    } else {
        percent(tally.games[1] as f64, tally.game_count())
    }
}

pub fn llr(sprt: &Sprt, tally: &Tally, paired: bool) -> String {
    let (llr, (lower, upper)) = (sprt.llr(tally, paired), sprt.bounds());
    let progress = 100.0 * llr / if llr < 0.0 { -lower } else { upper };
    format!("LLR: {} ({progress:.1}%) ({lower:.2}, {upper:.2}) {}", figure(llr), hypotheses(sprt))
}

pub fn hypotheses(sprt: &Sprt) -> String {
    format!("[{:.2}, {:.2}]", sprt.elo0, sprt.elo1)
}

/// Each player against all its opponents taken as one.
fn field(standings: &Standings, paired: bool) -> Vec<String> {
    let mut totals: Vec<_> = standings.entrants().iter().map(|it| (&it.name, it.total())).collect();
    let score = |tally: &Tally| percent(tally.points(), tally.game_count().max(1));
    totals.sort_by(|(_, first), (_, second)| score(second).total_cmp(&score(first)));
    let rows = (1..).zip(totals).map(|(rank, (name, tally)): (u32, _)| {
        let it = tally.sample(paired).estimate();
        let mut row = vec![rank.to_string(), name.clone()];
        row.extend([it.elo, it.margin, it.normalized_elo, it.normalized_margin].map(figure));
        row.push(tally.game_count().to_string());
        row.extend([score(&tally), draw_percent(&tally, paired)].map(|it| format!("{it:.1}%")));
        row.extend(paired.then(|| format!("{:?}", tally.pairs)));
        row
    });
    let headings = "Rank Name Elo +/- nElo +/- Games Score Draw Ptnml(0-2)".split(' ');
    table(headings.take(9 + usize::from(paired)).map(String::from).collect(), rows)
}

/// Ratings for the whole field, then a cross-table if it would fit on a screen.
pub fn ratings(standings: &Standings) -> String {
    const MAX_CROSSED: usize = 16;
    let ranking = standings.ranking();
    let ranked = || (1usize..).zip(&ranking);
    let label = |rank: usize, player: usize| {
        vec![rank.to_string(), standings.entrants()[player].name.clone()]
    };
    let rows = ranked().map(|(rank, &(player, rating))| {
        let (tally, mut row) = (standings.entrants()[player].total(), label(rank, player));
        row.extend([rating.elo, rating.margin].map(|elo| (elo.round() as i64).to_string()));
        let [losses, draws, wins] = tally.games;
        row.extend([tally.game_count(), wins, draws, losses].map(|count| count.to_string()));
        row.push(format!("{:.1}", tally.points()));
        row.push(format!("{:.1}%", percent(tally.points(), tally.game_count().max(1))));
        row
    });
    let headings = "Rank Name Elo +/- Games Wins Draws Losses Points Score".split(' ');
    let mut lines = table(headings.map(String::from).collect(), rows);
    if ranking.len() <= MAX_CROSSED {
        let rows = ranked().map(|(rank, &(player, _))| {
            let cells = ranking.iter().map(|&(other, _)| match standings.between(player, other) {
                tally if tally.game_count() == 0 => ".".to_owned(),
                tally => format!("{:.1}/{}", tally.points(), tally.game_count()),
            });
            label(rank, player).into_iter().chain(cells).collect()
        });
        let ranks = ranked().map(|(rank, _)| rank.to_string());
        lines.push(String::new());
        lines
            .extend(table(["Rank".into(), "Name".into()].into_iter().chain(ranks).collect(), rows));
    }
    lines.join("\n")
}

/// Aligns the second column to the left, and the others to the right.
fn table(headings: Vec<String>, rows: impl Iterator<Item = Vec<String>>) -> Vec<String> {
    let rows: Vec<_> = std::iter::once(headings).chain(rows).collect();
    let widest = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows[0].len()).map(widest).collect();
    let cell = |(column, text): (usize, &String)| {
        let padding = " ".repeat(widths[column] - text.width());
        if column == 1 { format!("{text}{padding}") } else { padding + text }
    };
    rows.iter().map(|row| row.iter().enumerate().map(cell).collect::<Vec<_>>().join("  ")).collect()
}

/// A paragraph for each player that forfeited a game.
pub fn forfeits(standings: &Standings) -> Vec<String> {
    let mut lines = Vec::new();
    for entrant in standings.entrants().iter().filter(|it| it.forfeits.iter().any(|&n| n > 0)) {
        lines.extend([String::new(), format!("Player: {}", entrant.name)]);
        let counts = FORFEITS.iter().zip(entrant.forfeits);
        lines.extend(counts.map(|((_, heading), count)| format!("  {heading}: {count}")));
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::super::stats::Model;
    use super::*;

    /// The expected lines are those that fastchess printed for the same counts.
    #[test]
    fn the_lines_are_those_of_fastchess() {
        let pairs = [835, 6884, 13116, 7201, 852];
        let tally = Tally { games: [15016, 27393, 15367], pairs, drawn_pairs: 6654 };
        let sprt = Sprt { elo0: 0.0, elo1: 3.0, alpha: 0.05, beta: 0.1, model: Model::Normalized };
        assert_eq!(
            head_to_head(&tally, true),
            [
                "Elo: 2.11 +/- 1.70, nElo: 3.52 +/- 2.83",
                "LOS: 99.25 %, DrawRatio: 45.40 %, PairsRatio: 1.04",
                "Games: 57776, Wins: 15367, Losses: 15016, Draws: 27393, Points: 29063.5 (50.30 %)",
                "Ptnml(0-2): [835, 6884, 13116, 7201, 852], WL/DD Ratio: 0.97",
            ]
        );
        assert_eq!(llr(&sprt, &tally, true), "LLR: 2.89 (100.1%) (-2.25, 2.89) [0.00, 3.00]");
    }
}
