//! `chuhe train`, and the files that it stores.

use std::fs;
use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;
use tempfile::TempDir;

use crate::client::{count, transcript, word_after};

pub const TINY: &str = "--width 32 --buckets 1 --threads 2";

/// A scratch folder holding the samples of each stored format.
pub fn samples() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    copy_files("tests/samples/training".as_ref(), folder.path());
    folder
}

pub fn copy_files(from: &Path, to: &Path) {
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
    }
}

pub fn train(folder: &Path, arguments: &str) -> Result<String, String> {
    let mut command = cargo_bin_cmd!("chuhe");
    let output =
        command.current_dir(folder).arg("train").args(arguments.split(' ')).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    if output.status.success() { Ok(text) } else { Err(text) }
}

fn last_loss(log: &str) -> f64 {
    let line = log.lines().rfind(|line| line.starts_with("epoch")).unwrap();
    word_after(line, "loss").trim_end_matches(',').parse().unwrap()
}

#[test]
fn seeds_repeat_and_a_restart_appends_new_games() {
    let folder = tempfile::tempdir().unwrap();
    let generate = |file: &str, seed: u32| {
        let flags =
            format!("generate -o {file} --seed {seed} --positions 1 --nodes 50 --threads 1");
        train(folder.path(), &flags).unwrap();
        fs::read(folder.path().join(file)).unwrap()
    };
    let first = generate("a", 1);
    assert!(first == generate("b", 1) && first != generate("c", 2));
    let both = generate("a", 1);
    assert!(both.starts_with(&first) && both[first.len()..] != first);
    assert_eq!(chuhe::internal::decode_games(&both), 2);
}

#[test]
fn generate_counts_the_whole_of_its_last_game() {
    let folder = tempfile::tempdir().unwrap();
    let log = train(folder.path(), "generate -o a --seed 1 --positions 1 --nodes 50 --threads 1");
    let mut plies = 0;
    chuhe_train::data::read_games(&folder.path().join("a"), |game| plies += game.plies.len())
        .unwrap();
    assert!(plies > 1 && log.unwrap().starts_with(&format!("{plies} positions")));
}

#[test]
fn other_files_are_neither_appended_to_nor_trained_on() {
    let folder = samples();
    for arguments in ["generate -o v1.net", "fit v1.net -o out.net"] {
        let error = train(folder.path(), arguments).unwrap_err();
        assert!(error.contains("v1.net: ") && error.contains("self-play data"), "{error}");
    }
    assert!(chuhe::internal::decode_net(&fs::read(folder.path().join("v1.net")).unwrap()));
    assert!(
        train(folder.path(), "fit v1.data -o out.net --width 33")
            .unwrap_err()
            .contains("multiple of 32")
    );
}

#[test]
fn fitting_lowers_the_loss_and_skips_a_torn_game() {
    let folder = samples();
    let data = fs::read(folder.path().join("v1.data")).unwrap();
    fs::write(folder.path().join("torn"), [&data[..20], &data].concat()).unwrap();
    let log = train(
        folder.path(),
        &format!("fit torn -o new.net --epochs 40 --learning-rate 0.003 {TINY}"),
    )
    .unwrap();
    assert!(
        log.starts_with("7 games, 940 positions") && log.contains("skipped 20 damaged bytes"),
        "{log}"
    );
    let epochs = log.lines().filter(|line| line.starts_with("epoch"));
    let losses: Vec<f64> = epochs
        .map(|line| word_after(line, "loss").trim_end_matches(',').parse().unwrap())
        .collect();
    assert!(losses[39] < losses[0] / 2.0, "{log}");
    let net = folder.path().join("new.net");
    let lines = transcript(format!("setoption name EvalFile value {}\ngo depth 2", net.display()));
    assert_eq!((count(&lines, "error"), count(&lines, "bestmove")), (0, 1));
}

#[test]
fn a_folder_in_place_of_data_is_told_what_to_name() {
    let error = train(samples().path(), "fit . -o new.net").unwrap_err();
    assert!(error.contains("name the .data files in it"), "{error}");
}

#[test]
fn a_file_that_is_named_twice_counts_once() {
    let log = train(samples().path(), &format!("fit v1.data ./v1.data -o new.net {TINY}")).unwrap();
    assert!(log.starts_with("7 games, 940 positions"), "{log}");
}

#[test]
fn a_fit_says_when_its_games_are_too_few() {
    let folder = samples();
    let fit =
        |flags| train(folder.path(), &format!("fit v1.data --from v1.net -o new.net {flags}"));
    let log = fit("--shallow").unwrap();
    assert!(log.contains("unchanged") && log.contains("too few games are finished"), "{log}");
    assert!(!fit("--learning-rate 0.01").unwrap().contains("unchanged"));
}

#[test]
fn a_net_can_be_widened_but_not_narrowed() {
    let folder = samples();
    let fit = |flags: &str| train(folder.path(), &format!("fit v1.data --epochs 1 {flags}"));
    let before = fit("--learning-rate 0 --from v1.net -o same.net").unwrap();
    let after = fit("--learning-rate 0 --from v1.net -o wide.net --width 64 --buckets 2").unwrap();
    assert_eq!(last_loss(&before), last_loss(&after));
    assert!(fit("--from wide.net -o thin.net --width 32").unwrap_err().contains("is 64 wide"));
}

#[test]
fn new_neurons_get_more_epochs_than_a_refined_net() {
    let folder = samples();
    for (flags, epochs) in
        [("--from v1.net", 2), ("--from v1.net --width 64", 6), ("--width 32", 6)]
    {
        let log = train(folder.path(), &format!("fit v1.data -o new.net {flags}")).unwrap();
        assert_eq!(log.matches("epoch ").count(), epochs, "{flags}: {log}");
    }
}

#[test]
fn a_few_shallow_games_are_fitted_but_not_believed() {
    let folder = samples();
    let fit = |flags: &str| train(folder.path(), &format!("fit v1.data --hindsight 0.4 {flags}"));
    let loss = |flags: &str| last_loss(&fit(flags).unwrap());
    let fitted = loss("--from v1.net -o new.net --shallow --epochs 20");
    let [before, after] = ["v1.net", "new.net"]
        .map(|net| loss(&format!("--from {net} -o same.net --epochs 1 --learning-rate 0")));
    assert!(fitted < 0.8 * before && after == before, "{before} {fitted} {after}");
    assert!(fit("-o new.net --shallow").unwrap_err().contains("--from"));
}

#[test]
fn version_1_nets_keep_their_scores() {
    for (net, score) in [("v1.net", 121), ("v1-threats.net", -7)] {
        let load = format!("setoption name EvalFile value tests/samples/training/{net}");
        let lines = transcript(format!("{load}\nposition startpos moves h2h9\neval"));
        assert_eq!(lines, [format!("info depth 0 score cp {score}")]);
    }
}

#[test]
fn a_version_2_net_keeps_its_scores() {
    let load = "setoption name EvalFile value tests/samples/training/v2.net";
    let ending = "position fen 3k5/4a4/4c4/2N6/9/9/6r2/4B4/4A4/3A1K3 b";
    let lines = transcript(format!("{load}\nposition startpos moves h2h9\neval\n{ending}\neval"));
    assert_eq!(lines, ["info depth 0 score cp -15", "info depth 0 score cp 431"]);
}

#[test]
fn data_of_both_versions_opens_whole() {
    let log = train(samples().path(), &format!("fit v1.data v2.data -o new.net {TINY}")).unwrap();
    assert!(log.starts_with("14 games, 1393 positions") && !log.contains("damaged"), "{log}");
}

#[test]
fn a_version_1_checkpoint_resumes_and_a_mismatched_one_is_kept() {
    let folder = samples();
    let wider = train(folder.path(), "fit v1.data -o v1 --width 64 --buckets 1");
    assert!(wider.unwrap_err().contains("another shape"));
    let log = train(folder.path(), &format!("fit v1.data -o v1 --epochs 54 {TINY}")).unwrap();
    assert_eq!(log.matches("epoch ").count(), 1, "{log}");
    assert!(!folder.path().join("v1.checkpoint").exists());
}
