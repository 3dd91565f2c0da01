//! `chuhe train loop` and `chuhe train curve`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::Value;

use crate::training::{copy_files, samples, train};

const BRIEF: &str = "--positions 500 --nodes 20 --gate-pairs 2 --gate-nodes 30 --threads 2";

fn generations(folder: &Path) -> Vec<Value> {
    let state: Value =
        serde_json::from_slice(&fs::read(folder.join("state.json")).unwrap()).unwrap();
    state["generations"].as_array().unwrap().clone()
}

fn files(folder: &Path) -> String {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names.join(" ")
}

/// The steps that the optimiser has taken, from its checkpoint's header.
fn steps(folder: &Path) -> u32 {
    let bytes = fs::read(folder.join("learner.checkpoint")).unwrap();
    u32::from_le_bytes(bytes[24..28].try_into().unwrap())
}

/// A loop in `run` that has written some games of a generation that it will not finish.
fn started(folder: &Path) -> Child {
    let flags = "train loop run --net v1.net --nodes 20000 --pool 1 --threads 2";
    let mut command = Command::new(env!("CARGO_BIN_EXE_chuhe"));
    command.current_dir(folder).args(flags.split(' ')).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    while fs::metadata(folder.join("run/gen-001.data")).map_or(0, |data| data.len()) == 0 {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(20));
    }
    child
}

#[test]
fn the_learner_carries_over_and_old_files_make_room() {
    let folder = samples();
    let (run, flags) = (folder.path().join("run"), format!("--net v1.net --pool 1 {BRIEF}"));
    // The second run keeps as many without being told.
    train(folder.path(), &format!("loop run --generations 2 --keep 2 {flags}")).unwrap();
    assert_eq!(steps(&run), 2);
    let log = train(folder.path(), &format!("loop run --generations 4 {flags}")).unwrap();
    assert!(log.starts_with("playing generation 3\ngeneration 3: Elo"), "{log}");
    assert_eq!(steps(&run), 4);
    assert_eq!(
        files(&run),
        "best.net gen-000.net gen-003.data gen-003.net gen-004.data gen-004.net \
         learner.checkpoint lock state.json"
    );
    let read = |name: &str| fs::read(run.join(name)).unwrap();
    assert!(
        read("best.net") == read("gen-004.net") && read("gen-003.data") != read("gen-004.data")
    );

    let curve = train(folder.path(), "curve run").unwrap();
    let row: Vec<_> = curve.lines().nth(1).unwrap().split_whitespace().collect();
    assert_eq!([row[0], row[3], row[4]], ["1-4", "0", "16"], "{curve}");
    assert!(train(folder.path(), "curve .").unwrap_err().contains("no loop has worked here"));
}

#[test]
fn extra_data_counts_once_however_often_it_is_named() {
    let folder = samples();
    let flags =
        "--net v1.net --positions 100 --nodes 20 --gate-pairs 1 --gate-nodes 30 --threads 1";
    // A folder draws its own seed, so each run starts from the same empty one.
    train(folder.path(), &format!("loop empty --generations 0 {flags}")).unwrap();
    let learnt = |name: &str, data: &str| {
        let run = folder.path().join(name);
        fs::create_dir(&run).unwrap();
        copy_files(&folder.path().join("empty"), &run);
        train(folder.path(), &format!("loop {name} --generations 1 {flags}{data}")).unwrap();
        fs::read(run.join("learner.checkpoint")).unwrap()
    };
    let once = learnt("once", " --data v1.data");
    assert!(once == learnt("twice", " --data v1.data --data ./v1.data"));
    assert!(once != learnt("never", ""));
}

#[test]
fn a_killed_loop_keeps_its_games_and_leaves_no_litter() {
    let folder = samples();
    let (run, mut child) = (folder.path().join("run"), started(folder.path()));
    assert!(train(folder.path(), "loop run").unwrap_err().contains("another loop"));
    child.kill().unwrap();
    child.wait().unwrap();
    fs::write(run.join(".chuhe-learner.checkpoint-abc123"), "half a checkpoint").unwrap();
    fs::write(run.join(".chuhe-games.pgn-abc123"), "another command's").unwrap();
    let played = fs::read(run.join("gen-001.data")).unwrap();
    train(folder.path(), &format!("loop run --generations 1 {BRIEF}")).unwrap();
    assert!(fs::read(run.join("gen-001.data")).unwrap().starts_with(&played));
    assert!(!files(&run).contains(".chuhe-learner") && files(&run).contains(".chuhe-games"));
}

#[cfg(unix)]
#[test]
fn an_interrupted_loop_saves_its_learner() {
    let folder = samples();
    let child = started(folder.path());
    crate::mock::send(libc::SIGINT, &child);
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stdout.starts_with(b"stopped"));
    assert!(folder.path().join("run/learner.checkpoint").exists());
}

#[test]
fn a_net_that_no_loop_made_is_not_replaced() {
    let folder = samples();
    fs::copy(folder.path().join("v1.net"), folder.path().join("best.net")).unwrap();
    let before = files(folder.path());
    let error = train(folder.path(), "loop . --generations 0").unwrap_err();
    assert!(error.contains("best.net: a loop would replace this"), "{error}");
    assert_eq!(files(folder.path()), before);
}

#[test]
fn a_net_that_was_put_in_the_place_of_the_best_is_set_aside() {
    let folder = samples();
    let run = |flags| train(folder.path(), &format!("loop run {flags} {BRIEF}")).unwrap();
    assert!(!run("--generations 1 --net v1.net").contains("warning"));
    assert_eq!(run("--generations 1 --net v1.net"), "the folder already holds 1 generation\n");
    let path = |name: &str| folder.path().join(name);
    fs::copy(path("v2.net"), path("run/best.net")).unwrap();
    let log = run("--generations 2 --net v1-threats.net");
    assert!(log.contains("set-aside-1.net") && log.contains("--net is ignored"), "{log}");
    assert!(fs::read(path("run/set-aside-1.net")).unwrap() == fs::read(path("v2.net")).unwrap());
}

#[test]
fn slips_in_a_loops_files_are_named() {
    let folder = samples();
    let run = |flags| train(folder.path(), &format!("loop {flags} --net v1.net {BRIEF}"));
    assert!(run("v1.data").unwrap_err().contains("a loop needs a folder"));
    assert!(run("run --generations 1 --tables .").unwrap().contains(". holds no tables"));
    let checkpoint = folder.path().join("run/learner.checkpoint");
    fs::write(&checkpoint, "CHUHEFIT").unwrap();
    assert!(run("run").unwrap_err().contains("without it, the loop goes on from generation 1"));
    fs::remove_file(checkpoint).unwrap();
    assert!(run("run --generations 1").unwrap().contains("there is no checkpoint"));
    fs::write(folder.path().join("state.json"), "{}").unwrap();
    assert!(run(".").unwrap_err().contains("not the state of a loop"));
    assert!(!folder.path().join("lock").exists());
}

#[test]
fn a_narrower_net_takes_over_only_once_it_wins() {
    let folder = samples();
    let (run, flags) = (folder.path().join("run"), format!("--width 32 {BRIEF}"));
    let log = train(folder.path(), &format!("loop run --generations 2 {flags}")).unwrap();
    assert_eq!(log.matches("still behind best.net").count(), 2, "{log}");
    let read = |name: &str| fs::read(run.join(name)).unwrap();
    assert!(read("best.net") == read("gen-000.net"));
    assert!(read("gen-002.net").len() < read("best.net").len() / 4);
    assert!(train(folder.path(), "curve run").unwrap().contains("not used as best.net"));

    fs::remove_file(run.join("learner.checkpoint")).unwrap();
    let log = train(folder.path(), &format!("loop run --generations 3 {BRIEF}")).unwrap();
    assert!(log.contains("there is no checkpoint") && log.contains("last 4 games"), "{log}");
    assert!(!log.contains("still behind"), "{log}");
}

#[test]
fn numbers_out_of_range_are_refused_before_any_work() {
    let folder = samples();
    for flag in ["nodes", "positions", "pool", "epochs", "gate-pairs", "gate-nodes"] {
        for number in [0, 99_999_999_999u64] {
            let error = train(folder.path(), &format!("loop run --{flag} {number}")).unwrap_err();
            assert!(error.contains("is not in 1..="), "{error}");
        }
    }
    let error = train(folder.path(), "loop run --width 99999").unwrap_err();
    assert!(error.contains("multiple of 32") && !folder.path().join("run").exists(), "{error}");
}

#[cfg(unix)]
#[test]
fn interrupted_self_play_says_what_it_added() {
    let data = tempfile::NamedTempFile::new().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_chuhe"));
    command.args(["train", "generate", "--nodes", "2000", "-o"]).arg(data.path());
    let child = command.stderr(Stdio::piped()).spawn().unwrap();
    while fs::metadata(data.path()).unwrap().len() == 0 {
        std::thread::sleep(Duration::from_millis(20));
    }
    crate::mock::send(libc::SIGINT, &child);
    let output = child.wait_with_output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("positions are added"));
    assert!(!output.status.success());
}

#[test]
fn a_version_1_folder_resumes_in_mid_generation_and_keeps_its_files() {
    let folder = samples();
    let copy =
        |from: &str, to: &str| fs::copy(folder.path().join(from), folder.path().join(to)).unwrap();
    copy("v1-state.json", "state.json");
    copy("v1.net", "gen-001.net");
    copy("v1.data", "gen-002.data");
    train(folder.path(), &format!("loop . --generations 4 --pool 1 --keep 1 {BRIEF}")).unwrap();
    let generations = generations(folder.path());
    assert_eq!(generations[0]["pairs"], serde_json::json!([0, 0, 2, 4, 4]));
    assert_eq!((generations.len(), &generations[1]["positions"]), (4, &940.into()));
    let read = |name: &str| fs::read(folder.path().join(name)).ok();
    assert!(read("gen-001.net") == read("v1.net") && read("gen-002.data") == read("v1.data"));
    assert!(read("gen-003.data").is_none() && read("best.net") == read("gen-004.net"));
}

#[test]
fn a_version_2_state_gives_its_curve() {
    let folder = samples();
    fs::rename(folder.path().join("v2-state.json"), folder.path().join("state.json")).unwrap();
    let curve = train(folder.path(), "curve .").unwrap();
    let row: Vec<_> = curve.lines().nth(1).unwrap().split_whitespace().collect();
    assert_eq!(row.join(" "), "1-2 0.0 0.0M 0 16 +0 +/- 99");
}

#[test]
fn a_slip_of_the_shape_does_not_cost_the_learner() {
    let folder = samples();
    let run = |flags| train(folder.path(), &format!("loop run --net v1.net {flags} {BRIEF}"));
    run("--generations 1 --width 64 --buckets 2").unwrap();
    let kept = || {
        ["learner.checkpoint", "best.net", "state.json"]
            .map(|name| fs::read(folder.path().join("run").join(name)).unwrap())
    };
    let before = kept();
    for smaller in ["--generations 2 --width 32", "--generations 2 --buckets 1"] {
        assert!(run(smaller).unwrap_err().contains("its learner is 64 wide with 2 buckets"));
    }
    assert!(kept() == before);
}
