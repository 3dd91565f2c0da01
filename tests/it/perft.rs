//! `chuhe perft` and `chuhe bench`.

use assert_cmd::cargo::cargo_bin_cmd;

use crate::corpus;

/// The exit code, and the standard output followed by the standard error.
fn run(arguments: &[&str], input: &str) -> (i32, String) {
    let output = cargo_bin_cmd!("chuhe").args(arguments).write_stdin(input).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

#[test]
fn threads_and_the_hash_do_not_change_the_count() {
    for flags in
        [&[][..], &["--threads", "3"], &["--hash", "1"], &["--threads", "2", "--hash", "8"]]
    {
        let ending = ["perft", "6", "--fen", "4ka3/4a4/9/9/4N4/p8/9/4C3c/7n1/2BK5 w"];
        assert_eq!(run(&[&ending, flags].concat(), ""), (0, "Nodes searched: 71287903\n".into()));
    }
    assert_eq!(run(&["perft", "0"], "").1, "Nodes searched: 1\n");
}

#[test]
fn divide_lists_each_move() {
    let (_, output) = run(&["perft", "2", "--divide"], "");
    assert!(output.starts_with("a0a1: 44\n") && output.ends_with("\nNodes searched: 1920\n"));
    assert_eq!(output.lines().count(), 46);
}

#[test]
fn the_suites_pass() {
    for (suite, depth) in [("perft/published.epd", "4"), ("perft/awkward.epd", "5")] {
        assert_eq!(run(&["perft", "--suite", suite, "--max-depth", depth], "").0, 0, "{suite}");
    }
}

#[test]
fn a_wrong_or_broken_suite_fails_with_its_line() {
    let fen = "3k5/9/9/9/9/9/9/9/9/4K4 w";
    for (suite, code, message) in [
        (format!("\u{feff}# title\r\n\r\n{fen} ;D1 2;\r\n"), 0, "1 of 1"),
        (format!("{fen} ;D1 2\n{fen} ;D1 3"), 1, "line 2"),
        (format!("{fen} ;D1 2 # a note\r{fen} ;D1 3"), 1, "line 2"),
        (format!("{fen} ;D1 two"), 1, "line 1"),
        ("\nnonsense ;D1 2".into(), 1, "line 2: bad FEN"),
        (String::new(), 1, "no counts"),
    ] {
        let (actual, output) = run(&["perft", "--suite", "-"], &suite);
        assert!(actual == code && output.contains(message), "{suite}: {output}");
    }
}

#[test]
fn bad_data_exits_1_and_bad_usage_2() {
    assert_eq!(run(&["perft", "1", "--fen", "x"], "").0, 1);
    assert_eq!(run(&["perft", "1", "--hash", "99999999999999"], "").0, 1);
    let overflow = run(&["perft", "64", "--hash", "8", "--fen", "3k5/9/9/9/9/9/9/9/9/4K4 w"], "");
    assert!(overflow.0 == 1 && overflow.1.contains("64 bits"), "{overflow:?}");
    for arguments in [&["perft"][..], &["perft", "999"], &["perft", "1", "--threads", "0"]] {
        assert_eq!(run(arguments, "").0, 2);
    }
}

#[test]
fn bench_counts_the_same_nodes_on_every_instruction_set() {
    let nodes = |flags: &[&str]| {
        let (_, output) = run(&[&["bench", "--depth", "7"], flags].concat(), "");
        let words: Vec<_> = output.lines().last().unwrap().split(' ').collect();
        assert_eq!((words[1], words[3]), ("nodes", "nps"));
        words[0].parse::<u64>().unwrap()
    };
    assert_eq!(nodes(&[]), nodes(&["--scalar"]));
}

#[test]
#[ignore = "needs CHUHE_CORPUS"]
fn confirmed_corpus_counts_are_exact_to_depth_5() {
    let rows = corpus::rows("perft.tsv");
    let confirmed = rows.iter().filter(|row| !row["source"].contains("single copy"));
    let suite: String = confirmed
        .map(|row| format!("{};D{} {}\n", row["fen"], row["depth"], row["nodes"]))
        .collect();
    let (code, output) =
        run(&["perft", "--suite", "-", "--max-depth", "5", "--hash", "64"], &suite);
    assert_eq!(code, 0, "{output}");
}
