//! No command destroys a user's file.

use std::fs::{self, File};

use crate::convert::{Desk, MIXED};
use crate::play::{PEOPLE, play_in};
use crate::records::{ANNOTATED, main_line, outcomes, read};

const TWO: &str = "[Red \"a\"]\n1. h2e2 *\n\n[Red \"b\"]\n1. c3c4 *\n";
const MATCH: &str = "match -each cmd=./engine nodes=9 -engine name=A -engine name=B -maxmoves 1";

#[test]
fn neither_an_input_nor_a_file_of_another_kind_is_replaced() {
    let desk = Desk::with(&[
        ("a.pgn", ANNOTATED),
        ("b.pgn", TWO),
        ("letter.pgn", "Dear reader,\n"),
        ("notes.pgn", "Today I learnt\nh2e2 h9g7\n"),
        ("mine.json", r#"{"start_fen":"","final_fen":"","mine":"note"}"#),
        ("page.html", "<html>My page</html>"),
        ("book.epd", "3k5/9/9/9/9/9/9/9/9/R3K4 w\n"),
    ]);
    for name in ["v1.data", "v1.net"] {
        fs::copy(format!("tests/samples/training/{name}"), desk.path(name)).unwrap();
    }
    fs::copy(&*crate::mock::ENGINE, desk.path("engine")).unwrap();
    fs::copy("tests/samples/records/annotated-v1.json", desk.path("a.json")).unwrap();
    fs::copy("tests/samples/play/v1.json", desk.path("play.json")).unwrap();
    let contents = || desk.list("").iter().map(|name| desk.file(name)).collect::<Vec<_>>();
    let before = contents();
    let mut commands = Vec::from(
        [
            "train fit v1.data -o v1.data --epochs 1 --width 32",
            "train fit v1.data -o a.pgn --epochs 1 --width 32",
            "train fit v1.data -o absent/ --epochs 1 --width 32",
            "convert a.pgn --to json -o a.pgn",
            "convert a.pgn --to pgn -o v1.net",
            "convert a.pgn --to pgn -o book.epd",
            "convert a.pgn --to dhtmlxq -o page.html",
            "convert a.pgn -o letter.pgn",
            "convert a.pgn -o notes.pgn",
            "convert mine.json -o mine.json",
            "convert a.pgn -o play.json",
            "convert absent.pgn a.pgn -o b.pgn",
            "convert letter.pgn a.pgn -o b.pgn",
            "review a.pgn --depth 1 -o page.html",
            "review a.pgn --depth 1 -o a.json",
        ]
        .map(String::from),
    );
    commands.extend(cfg!(feature = "book").then(|| "book build -o a.pgn b.pgn".into()));
    commands.extend(
        [
            "-pgnout file=v1.net",
            "-pgnout file=letter.pgn",
            "-pgnout file=letter.pgn append=false",
            "-pgnout file=b.pgn append=false -openings file=b.pgn",
            "-epdout file=book.epd append=false -openings file=book.epd",
            "-log file=a.pgn append=false",
            "-log file=a.pgn",
            "-log file=new -pgnout file=./new",
        ]
        .map(|flags| format!("{MATCH} {flags}")),
    );
    for command in commands {
        let run = desk.run(&command);
        assert!(run.code == 1 && contents() == before, "{command}: {}", run.stderr);
    }
}

#[test]
fn a_command_may_replace_what_it_wrote() {
    let desk = Desk::with(&[("a.pgn", TWO)]);
    fs::copy(&*crate::mock::ENGINE, desk.path("engine")).unwrap();
    for command in [
        "convert a.pgn -o b.pgn",
        "convert a.pgn -o b.json",
        "convert a.pgn -o b.ubb",
        "convert - -o b.xqf",
        "review a.pgn --depth 1 -o c.html",
        "review a.pgn --depth 1 -o c.json",
        &format!("{MATCH} -pgnout d append=false -epdout e append=false -log f append=false"),
    ] {
        assert_eq!([desk.run(command).code, desk.run(command).code], [0, 0], "{command}");
    }
}

#[test]
fn an_input_is_known_by_any_of_its_names() {
    let desk = Desk::with(&[("s.pgn", MIXED)]);
    fs::hard_link(desk.path("s.pgn"), desk.path("link.pgn")).unwrap();
    let mut piped = desk.command("convert - -o s.pgn");
    assert!(
        !piped.stdin(File::open(desk.path("s.pgn")).unwrap()).output().unwrap().status.success()
    );
    let mut filter = assert_cmd::Command::from_std(desk.command("convert - -o s.pgn"));
    filter.write_stdin(MIXED).assert().code(1);
    assert!(desk.run("convert link.pgn -o s.pgn").stderr.contains("also an input"));
    let added = File::options().append(true).open(desk.path("s.pgn")).unwrap();
    assert!(
        !desk.command("convert s.pgn --to pgn").stdout(added).output().unwrap().status.success()
    );
    assert_eq!(desk.file("s.pgn"), MIXED.as_bytes());
}

#[test]
fn a_folder_keeps_its_files_and_gets_no_game_twice() {
    let desk = Desk::with(&[]);
    desk.write("a/game.txt", "h2e2");
    desk.write("b/game.txt", "c3c4");
    for input in ["a", "b", "a", "b"] {
        assert_eq!(desk.run(&format!("convert {input}/game.txt --to pgn -o out/")).code, 0);
    }
    let games =
        desk.list("out").into_iter().map(|it| main_line(&read(desk.file(&format!("out/{it}")))));
    assert_eq!(games.collect::<Vec<_>>(), ["h2e2", "c3c4"]);
}

#[test]
fn a_piped_game_replaces_no_collection_and_no_other_loaded_game() {
    let desk = Desk::with(&[("two.pgn", TWO), ("one.pgn", "1. c3c4 *"), ("notes", "Dear reader")]);
    let script = "load one.pgn;c6c5;save one.pgn;new;h2e2;save one.pgn;save two.pgn;save notes";
    let game = play_in(&desk.path(""), &[PEOPLE], script);
    assert_eq!(game.errors.matches("cannot write").count(), 3, "{}", game.errors);
    assert_eq!(outcomes(desk.file("one.pgn")), ["c3c4 c6c5"]);
    assert_eq!((desk.file("two.pgn"), desk.file("notes")), (TWO.into(), b"Dear reader".into()));
}

#[cfg(unix)]
mod unix {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    use super::*;
    use crate::mock::{send, wait_until};

    /// Tests run as a background job pass on an ignored Ctrl-C, which a terminal would not.
    fn in_foreground(desk: &Desk, arguments: &str) -> std::process::Command {
        use std::os::unix::process::CommandExt;
        let mut command = desk.command(arguments);
        // SAFETY: `signal` may be called between fork and exec.
        unsafe {
            command.pre_exec(|| {
                libc::signal(libc::SIGINT, libc::SIG_DFL);
                Ok(())
            })
        };
        command
    }

    #[test]
    fn a_dangling_link_is_written_through() {
        let desk = Desk::with(&[]);
        std::os::unix::fs::symlink("real.pgn", desk.path("link.pgn")).unwrap();
        assert_eq!(desk.run("convert - -o link.pgn").code, 0);
        assert!(desk.path("link.pgn").is_symlink() && desk.path("real.pgn").is_file());
    }

    #[test]
    fn an_interrupt_leaves_no_hidden_file() {
        let desk = Desk::with(&[("old.pgn", TWO)]);
        let mut child =
            in_foreground(&desk, "convert - -o old.pgn").stdin(Stdio::piped()).spawn().unwrap();
        let _input = child.stdin.take();
        wait_until(|| desk.list("").len() == 2);
        send(libc::SIGINT, &child);
        assert!(!child.wait().unwrap().success());
        assert_eq!((desk.list(""), desk.file("old.pgn")), (vec!["old.pgn".into()], TWO.into()));
    }

    #[test]
    fn an_interrupted_review_writes_the_games_that_it_finished() {
        let mate = "[FEN \"1r2k4/9/9/9/9/9/9/9/r8/3K5 b\"]\n1... b9b0 *\n";
        for (output, games) in [("b.pgn", 1), ("a.pgn", 3)] {
            let desk = Desk::with(&[("a.pgn", &[mate, TWO].concat())]);
            let mut command =
                in_foreground(&desk, &format!("review a.pgn --time 3600000 -o {output}"));
            let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
            BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
            send(libc::SIGINT, &child);
            assert_eq!(child.wait().unwrap().code(), Some(1));
            let text = String::from_utf8(desk.file(output)).unwrap();
            assert_eq!((outcomes(&text).len(), text.matches("Accuracy").count()), (games, 1));
        }
    }

    #[test]
    fn an_interrupted_match_does_not_advise_erasing_its_games() {
        let desk = Desk::with(&[]);
        fs::copy(&*crate::mock::ENGINE, desk.path("engine")).unwrap();
        let flags = "-rounds 1000000 -wait 10 -pgnout file=games.pgn append=false";
        let mut command = in_foreground(&desk, &format!("{MATCH} {flags}"));
        let child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        wait_until(|| desk.path("games.pgn").exists());
        send(libc::SIGINT, &child);
        let advice = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
        assert!(advice.contains("leave out append=false"), "{advice}");
    }

    #[test]
    fn a_fit_resumes_its_own_checkpoint_and_no_other() {
        let desk = Desk::with(&[]);
        desk.write("a.data", include_bytes!("../samples/training/v1.data"));
        desk.write("b.data", desk.file("a.data").repeat(2));
        desk.write("v1.net", include_bytes!("../samples/training/v1.net"));
        let fit =
            |flags| format!("train fit -o new.net --width 32 --buckets 1 --epochs 100000 {flags}");
        let start = || in_foreground(&desk, &fit("a.data")).stdout(Stdio::piped()).spawn().unwrap();
        for expected in ["epoch 1:", "resuming: new.net.checkpoint has"] {
            let mut child = start();
            let mut lines =
                BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
            let line = lines.find(|line| line.starts_with("epoch") || line.starts_with("resuming"));
            send(libc::SIGINT, &child);
            child.wait().unwrap();
            assert!(line.unwrap().starts_with(expected));
        }
        for other in ["b.data", "a.data --from v1.net --learning-rate 0.003"] {
            assert!(desk.run(&fit(other)).stderr.contains("another run"), "{other}");
        }
        assert_eq!(desk.list(""), ["a.data", "b.data", "new.net.checkpoint", "v1.net"]);
    }
}
