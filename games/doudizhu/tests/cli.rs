//! The program as its users run it.

use assert_cmd::Command;
use assert_cmd::cargo::cargo_bin_cmd;
use sha2::{Digest, Sha256};

fn program(args: &[&str]) -> Command {
    let mut command = cargo_bin_cmd!("chuhe-doudizhu");
    command.args(args);
    command
}

fn printed(args: &[&str], input: &str) -> String {
    let output = program(args).write_stdin(input).assert().success().get_output().clone();
    String::from_utf8(output.stdout).unwrap()
}

fn complaint(args: &[&str], code: i32) -> String {
    let output = program(args).assert().code(code).stdout("").get_output().clone();
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn moves_lists_the_same_plays_as_rlcard() {
    assert_eq!(
        format!("{:x}", Sha256::digest(printed(&["moves"], ""))),
        "6e9e938d381c20d1bd9cd195ce9349906ae3d62128d80a293fecd1790bc78bc0"
    );
    assert_eq!(printed(&["moves", "333444555666789TJQKA"], "").lines().count(), 519);
    assert_eq!(printed(&["moves", "3333KK22BR", "--beat", "AA"], ""), "22\n3333\nBR\n");
    assert_eq!(printed(&["moves", "--beat", "BR"], ""), "");
}

#[test]
fn bad_data_and_bad_usage_have_their_own_codes() {
    assert!(complaint(&["moves", "33333"], 1).contains("only 4 of rank 3"));
    assert!(complaint(&["moves", "3X"], 1).contains("'X' is not a card"));
    assert!(complaint(&["moves", "--beat", "34"], 1).contains("34 is not a combination"));
    assert!(complaint(&["play", "--timer", "0"], 2).contains("--timer"));
}

#[test]
fn scores_are_printed_or_their_damage_reported() {
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/scores-v1.json");
    let expected = "deals 12\nwins 7\nyou 18\neast -3\nwest -15\n";
    assert_eq!(printed(&["scores", "--scores", sample], ""), expected);
    assert!(complaint(&["play", "--scores", sample], 1).contains("needs a terminal"));
    let empty = tempfile::NamedTempFile::new().unwrap();
    assert!(
        complaint(&["scores", "--scores", empty.path().to_str().unwrap()], 1).contains("damaged")
    );
}

#[test]
fn a_deal_over_the_protocol_survives_bad_lines() {
    let dialogue = [
        ("go", "error no cards are dealt; send deal first"),
        ("deal 1 345", "error expected 17 cards, not 3"),
        ("deal 3 345", "error a seat is 0, 1 or 2, not 3"),
        ("deal 1 3456789TJQKA222BR first 2", ""),
        ("go", "error it is seat 2's turn"),
        ("play 2 pass", "error the bidding is not over"),
        ("bid 2 1", ""),
        ("bid 0 1", "error a bid must be above 1 and at most 3"),
        ("bid 0 pass", ""),
        ("moves", "moves 2 3 pass"),
        ("go movetime 60000", "bestbid 3"),
        ("bid 1 3", ""),
        ("go", "error the landlord has not taken the three cards"),
        ("landlord 1 332", ""),
        ("bid 1 pass", "error the bidding is over"),
        ("play 1 44", "error seat 1 cannot hold 44"),
        ("play 1", "error usage: play SEAT CARDS|pass"),
        ("go movetime -1", "error expected a whole number from 0 up, not -1"),
        ("shuffle", "error unknown command; help lists them: shuffle"),
        ("play 1 3456789TJQKA\nplay 2 pass\nplay 0 pass", ""),
        ("play 1 BR\nplay 2 pass\nplay 0 pass", ""),
        ("go movetime 0", "bestplay 332222"),
        ("play 1 332222", "result landlord -12 24 -12"),
        ("moves", "error the deal is over"),
        ("deal 0 3456789TJQKA222BR\nbid 0 pass\nbid 1 pass\nbid 2 pass", "result redeal 0 0 0"),
        ("isready\nquit\nisready", "readyok"),
    ];
    let replies = printed(&[], &dialogue.map(|(line, _)| line).join("\n"));
    let expected = dialogue.iter().map(|&(_, reply)| reply).filter(|reply| !reply.is_empty());
    assert_eq!(Vec::from_iter(replies.lines()), Vec::from_iter(expected));
}
