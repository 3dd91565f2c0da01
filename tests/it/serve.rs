//! `chuhe serve`, as its page and other sites would reach it. `tests/browser` drives the page.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Map, Value, json};
use tempfile::TempDir;
use tungstenite::{Message, WebSocket};

use crate::convert::Desk;

const PATIENCE: Duration = Duration::from_secs(300);

pub struct Server {
    _folder: Option<TempDir>,
    process: Child,
    host: String,
}

impl Server {
    fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut server = Self::on(&folder.path().join("library.db"));
        server._folder = Some(folder);
        server
    }

    pub fn on(library: &Path) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_chuhe"));
        command.args(["serve", "--port", "0", "--no-open", "--library"]).arg(library);
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let address =
            BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        assert!(address.starts_with("http://127.0.0.1:"), "{address}");
        Self {
            _folder: None,
            process,
            host: address["http://".len()..].trim_end_matches('/').to_owned(),
        }
    }

    fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
    }

    fn status(&self, request: &str, headers: &str) -> u16 {
        let mut stream = self.connect();
        stream.write_all(format!("{request} HTTP/1.1\r\n{headers}\r\n\r\n").as_bytes()).unwrap();
        let mut start = [0; 12];
        stream.read_exact(&mut start).unwrap();
        str::from_utf8(&start[9..]).unwrap().parse().unwrap()
    }

    pub fn tab(&self) -> Tab {
        let (socket, _) =
            tungstenite::client(format!("ws://{}/socket", self.host), self.connect()).unwrap();
        let mut tab = Tab { socket, state: Map::new(), sent: 0 };
        tab.ask(
            json!({"do": "new", "levels": [null, null], "random_sides": false, "rules": "wxf"}),
        );
        tab
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = (self.process.kill(), self.process.wait());
    }
}

pub struct Tab {
    pub socket: WebSocket<TcpStream>,
    pub state: Map<String, Value>,
    sent: u64,
}

impl Tab {
    /// Returns the notice that it draws, if any.
    fn send(&mut self, message: Message) -> Option<String> {
        self.socket.send(message).unwrap();
        self.sent += 1;
        let sent = self.sent;
        self.wait(|state| state.get("handled") == Some(&sent.into()));
        self.state.remove("notice").map(|notice| notice.as_str().unwrap().to_owned())
    }

    pub fn ask(&mut self, command: Value) -> Option<String> {
        self.send(Message::text(command.to_string()))
    }

    fn wait(&mut self, is_ready: impl Fn(&Map<String, Value>) -> bool) {
        while !is_ready(&self.state) {
            let update = self.socket.read().unwrap().into_text().unwrap();
            self.state.extend(serde_json::from_str::<Map<_, _>>(&update).unwrap());
        }
    }

    pub fn play(&mut self, mv: &str) -> Option<String> {
        self.ask(json!({"do": "move", "fen": self.state["game"]["fen"], "move": mv}))
    }
}

#[test]
fn only_its_own_page_is_answered() {
    let server = Server::start();
    let host = format!("Host: {}", server.host);
    let upgrade = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
        Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==";
    for (request, headers, status) in [
        ("GET /", host.clone(), 200),
        ("GET /", "Host: localhost:1".into(), 200),
        ("GET /", "Host: example.invalid".into(), 403),
        ("GET /", "Host: localhost.example.invalid".into(), 403),
        ("GET /socket", format!("{host}\r\n{upgrade}\r\nOrigin: http://{}", server.host), 101),
        ("GET /socket", format!("{host}\r\n{upgrade}\r\nOrigin: http://example.invalid"), 403),
        ("GET /socket", format!("{host}\r\n{upgrade}\r\nOrigin: http://127.0.0.1:1"), 403),
        ("GET /socket", format!("{host}\r\n{upgrade}\r\nOrigin: null"), 403),
        ("GET /Cargo.toml", host.clone(), 404),
        ("GET /shared/../../../Cargo.toml", host.clone(), 404),
        ("POST /", format!("{host}\r\nContent-Length: 99999999999"), 413),
    ] {
        assert_eq!(server.status(request, &headers), status, "{request} {headers}");
    }
}

#[test]
fn a_bad_request_gets_a_message_and_the_game_survives() {
    let server = Server::start();
    let mut tab = server.tab();
    let start = tab.state["game"]["fen"].clone();
    assert_eq!(tab.play("h2e2"), None);
    let stored = [tab.state["game"].clone(), tab.state["tree"].clone()];
    assert!(tab.play("b9d8").unwrap().contains("leg"));
    assert!(tab.send(Message::text("{")).unwrap().contains("bad request"));
    assert!(tab.send(Message::binary(&b"XQ\x12"[..])).is_some());
    for (command, cause) in [
        (json!({"do": "move", "fen": start, "move": "h9g7"}), "changed"),
        (json!({"do": "paste", "text": "1. h2h8"}), "h2h8"),
        (json!({"do": "paste", "text": "9/9/9/9 w"}), "10 ranks"),
        (json!({"do": "delete", "node": 99}), "no longer"),
        (json!({"do": "open", "id": 99, "pause": false, "here": false}), "no game 99"),
        (
            json!({"do": "new", "levels": [3, 21], "random_sides": false, "rules": "wxf"}),
            "no such level",
        ),
        (json!({"do": "restore", "stored": "{}", "pause": false}), "damaged"),
        (json!({"do": "export", "format": "review_page"}), "no review"),
    ] {
        let notice = tab.ask(command);
        assert!(notice.as_ref().is_some_and(|it| it.contains(cause)), "{cause}: {notice:?}");
    }
    assert_eq!([&tab.state["game"], &tab.state["tree"]], stored.each_ref());
}

#[test]
fn a_pasted_fen_may_have_moves_after_it() {
    let server = Server::start();
    let mut tab = server.tab();
    let board = "3k5/R8/9/9/9/9/9/9/9/4K4";
    for (rest, nodes) in [("", 1), (" w - - 0 1", 1), (" w moves a8a9", 2), (" a8a9 d9d8", 3)] {
        assert_eq!(tab.ask(json!({"do": "paste", "text": format!("{board}{rest}")})), None);
        assert_eq!(tab.state["game"]["fen"], format!("{board} w - - 0 1"));
        assert_eq!(tab.state["tree"].as_array().unwrap().len(), nodes, "{rest}");
    }
}

#[test]
fn an_oversized_message_ends_only_its_own_connection() {
    let server = Server::start();
    let (mut tab, mut other) = (server.tab(), server.tab());
    let sent = tab.socket.send(Message::binary(vec![b' '; (16 << 20) + 1]));
    assert!(sent.and_then(|()| tab.socket.read()).is_err());
    assert_eq!(other.play("h2e2"), None);
}

#[cfg(target_os = "linux")]
#[test]
fn a_closed_tab_stops_its_search() {
    let server = Server::start();
    let threads =
        || std::fs::read_dir(format!("/proc/{}/task", server.process.id())).unwrap().count();
    let mut tab = server.tab();
    tab.ask(json!({"do": "prefer", "chinese": false, "wxf": true, "lines": 2}));
    tab.ask(json!({"do": "analyse"}));
    tab.wait(|state| state["analysis"]["lines"][1].is_object());
    assert!(threads() > 2);
    drop(tab);
    let deadline = std::time::Instant::now() + PATIENCE / 2;
    while threads() > 1 {
        assert!(std::time::Instant::now() < deadline, "the search goes on");
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn a_taken_port_is_an_error() {
    let server = Server::start();
    let port = server.host.rsplit(':').next().unwrap();
    let run = Desk::with(&[]).run(&format!("serve --no-open --library l.db --port {port}"));
    assert!(run.code == 1 && run.stderr.contains(port), "{}", run.stderr);
}
