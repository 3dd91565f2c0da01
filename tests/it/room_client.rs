//! A server that lets guests in, and the sockets of its host and its guests.

use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::{ClientRequestBuilder, HandshakeError, Message, WebSocket};

pub struct Host {
    pub process: Child,
    pub address: String,
    pub key: String,
}

pub struct Socket(pub WebSocket<TcpStream>);

pub fn token(who: impl std::fmt::Display) -> String {
    format!("{who:0>32}")
}

impl Host {
    pub fn start(library: &Path) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_chuhe"));
        command.args(["serve", "--listen", "127.0.0.1:0", "--no-open", "--library"]).arg(library);
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let url = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (address, key) = url["http://".len()..].split_once("/rooms#key=").unwrap();
        Self { process, address: address.into(), key: key.into() }
    }

    /// The status, if it is refused.
    pub fn connect(&self, route: &str, secrets: &[String]) -> Result<Socket, u16> {
        let request =
            ClientRequestBuilder::new(format!("ws://{}{route}", self.address).parse().unwrap());
        let request = secrets
            .iter()
            .fold(request.with_sub_protocol("chuhe"), |request, it| request.with_sub_protocol(it));
        let stream = TcpStream::connect(&self.address).unwrap();
        stream
            .set_read_timeout(Some(Duration::from_secs(120)))
            .and_then(|()| stream.set_nodelay(true))
            .unwrap();
        match tungstenite::client(request, stream) {
            Ok((socket, _)) => Ok(Socket(socket)),
            Err(HandshakeError::Failure(tungstenite::Error::Http(response))) => {
                Err(response.status().as_u16())
            }
            Err(error) => panic!("{error}"),
        }
    }

    pub fn lobby(&self, request: Value) -> Value {
        let mut socket = self.connect("/lobby", &[format!("key.{}", self.key)]).unwrap();
        socket.send(request);
        socket.read()
    }

    /// A room whose seats have the tokens of these people.
    pub fn open(&self, game: &str, people: &[usize]) -> String {
        let seats: Vec<_> = people
            .iter()
            .map(|who| json!({"is": "person", "name": format!("p{who}"), "token": token(who)}))
            .collect();
        let lobby = self.lobby(
            json!({"do": "open", "game": game, "seats": seats, "seconds": 0, "increment": 0}),
        );
        lobby["opened"].as_str().unwrap().to_owned()
    }

    pub fn visit(&self, room: &str, who: usize) -> Socket {
        self.connect("/room", &[format!("room.{room}"), format!("token.{}", token(who))]).unwrap()
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        let _ = (self.process.kill(), self.process.wait());
    }
}

impl Socket {
    pub fn send(&mut self, request: Value) {
        self.0.send(Message::text(request.to_string())).unwrap();
    }

    pub fn read(&mut self) -> Value {
        loop {
            if let Message::Text(text) = self.0.read().unwrap() {
                return serde_json::from_str(&text).unwrap();
            }
        }
    }

    pub fn until(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        std::iter::repeat_with(|| self.read()).find(is_wanted).unwrap()
    }
}
