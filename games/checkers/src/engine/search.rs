//! Best-reply search: between two moves of the hero, only the rival with the most telling reply
//! moves. With two players that is plain alpha-beta; with six it still sees the hero's next moves.

use std::cmp::Reverse;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::board::{Board, Candidate, Side};
use super::budget::{Budget, Spent};
use super::table::{Bound, Entry, Table};
use super::{Limits, MAX_DEPTH, Outlook, Progress};
use crate::rules::{Move, Position};

/// The score of a win at the root; each ply of delay takes off one.
const WIN: i32 = 1_000_000;
const DECIDED: i32 = WIN - 1_000;
const INFINITY: i32 = 2 * WIN;
/// Below the root, a node tries this many moves for each ply that it has left.
const MOVES_PER_PLY: usize = 4;
/// Moves after these are tried at a lesser depth first.
const UNREDUCED_MOVES: usize = 3;

/// A position in the tree, with scores from the mover's point of view.
#[derive(Clone, Copy)]
struct Node {
    side: Side,
    lead: i32,
    depth: u8,
    ply: i32,
}

struct Search<'a, 'b> {
    board: Board,
    table: Table,
    budget: &'a mut Budget<'b>,
}

/// Deepens until a limit is reached, and returns the best of `moves`.
pub fn run(
    position: &Position,
    moves: &[Move],
    limits: &Limits,
    budget: &mut Budget,
    report: &mut impl FnMut(Progress),
) -> Option<Move> {
    let board = Board::new(position);
    let (scale, lead) = (board.scale(), board.lead());
    let mut moves = root_moves(&board, moves, limits);
    let mut search = Search { board, table: Table::new(), budget };
    let first = |moves: &[Candidate]| moves.first().map(|m| Move::Piece { from: m.from, to: m.to });
    for depth in 1..=limits.depth.unwrap_or(MAX_DEPTH) {
        search.budget.begin_iteration(depth);
        let root = Node { side: Side::Hero, lead, depth, ply: 0 };
        let Ok(score) = search.root(root, &mut moves) else { break };
        let outlook = match score.abs() {
            DECIDED.. => Outlook::Decided(score.signum() * ((WIN - score.abs() + 1) / 2)),
            _ => Outlook::Lead(score / scale),
        };
        let (nodes, elapsed) = (search.budget.nodes(), search.budget.elapsed());
        report(Progress { depth, outlook, best: first(&moves)?, nodes, elapsed });
        if score.abs() >= DECIDED {
            break;
        }
    }
    first(&moves)
}

/// The hero's moves with noise in their gains, the largest first.
fn root_moves(board: &Board, moves: &[Move], limits: &Limits) -> Vec<Candidate> {
    let mut rng = StdRng::seed_from_u64(limits.seed);
    let mut candidates = Vec::new();
    for &mv in moves {
        if let Move::Piece { from, to } = mv {
            let mut candidate = board.hero_move(from, to);
            candidate.gain += rng.random_range(0..=limits.noise) * board.scale();
            candidates.push(candidate);
        }
    }
    candidates.sort_by_key(|candidate| Reverse(candidate.gain));
    candidates
}

impl Search<'_, '_> {
    /// Brings each new best move to the front at once, so an unfinished iteration counts too.
    fn root(&mut self, node: Node, moves: &mut [Candidate]) -> Result<i32, Spent> {
        let mut alpha = -INFINITY;
        for index in 0..moves.len() {
            let score = self.try_move(node, moves[index], index, alpha, INFINITY)?;
            if score > alpha {
                alpha = score;
                moves[..=index].rotate_right(1);
            }
        }
        Ok(alpha)
    }

    fn negamax(&mut self, node: Node, mut alpha: i32, beta: i32) -> Result<i32, Spent> {
        if node.depth == 0 {
            return Ok(node.lead);
        }
        self.budget.visit()?;
        if node.depth == 1 {
            return Ok(self.last_ply(node));
        }
        let key = self.board.key(node.side);
        let known = self.table.get(key);
        // A decided score depends on the ply where it was found, so it is searched again.
        if let Some(entry) =
            known.filter(|e| e.score.abs() < DECIDED && e.settles(node.depth, alpha, beta))
        {
            return Ok(entry.score);
        }
        let mut best: Option<Entry> = None;
        for (index, mv) in self.promising_moves(node, known).into_iter().enumerate() {
            let score = self.try_move(node, mv, index, alpha, beta)?;
            if best.is_none_or(|best| score > best.score) {
                let bound = match score {
                    _ if score >= beta => Bound::Lower,
                    _ if score > alpha => Bound::Exact,
                    _ => Bound::Upper,
                };
                best = Some(Entry { key, score, best: (mv.from, mv.to), depth: node.depth, bound });
            }
            alpha = alpha.max(score);
            if alpha >= beta {
                break;
            }
        }
        let Some(best) = best else { return Ok(node.lead) };
        self.table.put(best);
        Ok(best.score)
    }

    /// The score is a sum over pieces, so the last ply needs no move to be made.
    fn last_ply(&self, node: Node) -> i32 {
        let mut best = None;
        self.board.for_each_move(node.side, |mv| {
            best = best.max(Some(self.verdict(node, mv).unwrap_or(node.lead + mv.gain)));
        });
        best.unwrap_or(node.lead)
    }

    /// The move that was best before, then the largest gains; fewer near the leaves.
    fn promising_moves(&self, node: Node, known: Option<Entry>) -> Vec<Candidate> {
        let mut moves = Vec::with_capacity(64);
        self.board.for_each_move(node.side, |mv| moves.push(mv));
        let favourite = known.map(|entry| entry.best);
        moves.sort_unstable_by_key(|mv| Reverse((Some((mv.from, mv.to)) == favourite, mv.gain)));
        moves.truncate(MOVES_PER_PLY * usize::from(node.depth));
        moves
    }

    /// The score of a move that ends the game.
    fn verdict(&self, node: Node, mv: Candidate) -> Option<i32> {
        let score = WIN - node.ply - 1;
        self.board.winner_after(mv).map(|side| if side == node.side { score } else { -score })
    }

    fn try_move(
        &mut self,
        node: Node,
        mv: Candidate,
        index: usize,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Spent> {
        if let Some(score) = self.verdict(node, mv) {
            return Ok(score);
        }
        let (side, lead) = (node.side.other(), -node.lead - mv.gain);
        let child = Node { side, lead, depth: node.depth - 1, ply: node.ply + 1 };
        self.board.toggle(mv);
        let score = self.scout(child, index, alpha, beta);
        self.board.toggle(mv);
        score
    }

    /// Gives a later move the full depth and window only after cheaper searches fail to refute it.
    fn scout(&mut self, child: Node, index: usize, alpha: i32, beta: i32) -> Result<i32, Spent> {
        if index >= UNREDUCED_MOVES && child.depth >= 3 {
            // Two plies, because whoever moves last seems a move ahead.
            let shallow = Node { depth: child.depth - 2, ..child };
            let score = -self.negamax(shallow, -alpha - 1, -alpha)?;
            if score <= alpha {
                return Ok(score);
            }
        }
        if index > 0 && beta > alpha + 1 && child.depth > 1 {
            let score = -self.negamax(child, -alpha - 1, -alpha)?;
            if score <= alpha || score >= beta {
                return Ok(score);
            }
        }
        Ok(-self.negamax(child, -beta, -alpha)?)
    }
}
