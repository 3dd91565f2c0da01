//! Engines that misbehave, and a runner that is stopped.

use crate::mock::{Folder, assert_has};

#[test]
fn each_fault_loses_its_game_and_the_match_goes_on() {
    for (fault, limit, termination, reason) in [
        ("crash", "", "abandoned", "Black disconnects"),
        ("hang", "timeout=0.3", "stalled connection", "Black's connection stalls"),
        ("hang", "tc=0.2", "time forfeit", "Black loses on time"),
        ("slow", "st=0.1", "time forfeit", "Black loses on time"),
        ("flood", "", "rules infraction", "Black floods its output"),
        ("endless-line", "", "rules infraction", "Black floods its output"),
        ("utf8", "", "rules infraction", "Black prints invalid UTF-8"),
        ("illegal", "", "illegal move", "Black makes an illegal move: e0e9 (it is Black's turn)"),
        ("garbage", "", "illegal move", "Black makes an illegal move: z?z"),
        ("no-move", "", "illegal move", "Black makes an illegal move: none"),
    ] {
        let folder = Folder::new();
        let run = folder.run(&format!(
            "match -each cmd=MOCK nodes=9 -engine name=A -engine name=B args=fault={fault} {limit} \
             -rounds 1 -pgnout file=games.pgn"
        ));
        assert_eq!(run.code, Some(0), "{}", run.err);
        assert_has(&run.out, &format!("Finished game 1 (A vs B): 1-0 {{{reason}}}"));
        assert_has(&run.out, "Games: 2, Wins: 2,");
        assert_has(&run.out, "Player: B");
        assert_eq!(folder.tags("Termination"), [termination; 2]);
        assert_eq!(folder.tags("Reason")[0], reason);
    }
}

#[test]
fn a_crashed_engine_plays_the_next_game() {
    let folder = Folder::new();
    folder.play("", "fault=crash game=2", "-maxmoves 3");
    assert_eq!(folder.tags("Termination"), ["adjudication", "abandoned"].repeat(2));
}

#[test]
fn a_margin_forgives_an_overstep() {
    let folder = Folder::new();
    folder.play("", "fault=slow", "-each st=0.1 timemargin=60000 -rounds 1 -games 1 -maxmoves 1");
    assert_eq!(folder.tags("Termination"), ["adjudication"]);
}

#[cfg(target_os = "linux")]
mod signals {
    use std::process::Stdio;

    use crate::mock::{Folder, assert_has, duel, wait_until};

    fn is_gone(pid: &str) -> bool {
        let status = std::fs::read_to_string(format!("/proc/{pid}/stat"));
        status.map_or(true, |status| status.contains(") Z "))
    }

    /// Signals a match of four games while an engine hangs in the third; returns the exit code.
    fn stop_in_third_game(folder: &Folder, line: &str, signal: i32) -> Option<i32> {
        let mut runner =
            folder.command(line).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        wait_until(|| {
            let log = folder.read("log");
            let third = log.split_once("Started game 3").map(|(_, rest)| rest);
            third.is_some() && log.matches("<--- go nodes").count() >= 2 * 6 + 2
        });
        crate::mock::send(signal, &runner);
        runner.wait().unwrap().code()
    }

    #[test]
    fn a_stopped_match_leaves_no_process_and_resumes() {
        for signal in [libc::SIGINT, libc::SIGTERM] {
            let folder = Folder::new();
            let line =
                duel("pids=pids", "pids=pids fault=hang game=3", "-maxmoves 3 -log file=log");
            assert_eq!(stop_in_third_game(&folder, &line, signal), Some(1));
            assert_eq!(folder.tags("GameNumber"), ["1", "2"]);

            let saved = folder.read("games.pgn");
            let out = folder.run(&line).out;
            assert!(
                !out.contains("Started game 2") && folder.read("games.pgn").starts_with(&saved)
            );
            assert_has(&out, "Games: 4, Wins: 0, Losses: 0, Draws: 4");
            assert_eq!(folder.tags("GameNumber"), ["1", "2", "3", "4"]);
            let pids = folder.read("pids");
            assert!(pids.lines().count() >= 4);
            wait_until(|| pids.split_whitespace().all(is_gone));
        }
    }

    #[test]
    fn engines_die_with_a_killed_runner() {
        let folder = Folder::new();
        let line = duel("", "fault=hang game=3", "-maxmoves 3 -log file=log");
        assert_eq!(stop_in_third_game(&folder, &line, libc::SIGKILL), None);
        let log = folder.read("log");
        let pids: Vec<_> = log.split(['[', ']']).filter(|it| it.parse::<u32>().is_ok()).collect();
        assert!(!pids.is_empty());
        wait_until(|| pids.iter().all(|pid| is_gone(pid)));
    }
}
