//! `--help` and shell completions.

use assert_cmd::cargo::cargo_bin_cmd;

fn output(arguments: &[&str]) -> String {
    let output = cargo_bin_cmd!("chuhe").args(arguments).assert().success();
    String::from_utf8(output.get_output().stdout.clone()).unwrap()
}

fn commands() -> Vec<String> {
    let help = output(&["--help"]);
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let names = listed.map_while(|line| line.split_whitespace().next());
    let names: Vec<_> = names.filter(|&name| name != "help").map(String::from).collect();
    assert!(names.len() >= 10, "{help}");
    names
}

#[test]
fn every_command_shows_an_example_of_itself() {
    for command in commands() {
        let help = output(&[&command, "--help"]);
        let (_, examples) = help.split_once("Example").expect(&command);
        assert!(examples.contains(&format!("chuhe {command}")), "{help}");
    }
}

#[test]
fn each_shell_completes_every_command_and_their_flags() {
    let commands = commands();
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = output(&["completions", shell]);
        for word in commands.iter().map(String::as_str).chain(["checks-only"]) {
            assert!(script.contains(word), "{shell} lacks {word}");
        }
    }
    cargo_bin_cmd!("chuhe").args(["completions", "cmd"]).assert().code(2);
}
