//! One visitor's connection to a room, and its limits.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use serde::Serialize;
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, interval, sleep_until, timeout};

use super::Rooms;
use super::game::NOT_HERE;
use super::messages::{LobbyRequest, RoomNews};
use super::room::Visitor;
use super::task::{Event, Link};

const MOST_MESSAGE_BYTES: usize = 2048;
const MOST_UNSENT_BYTES: usize = 1 << 20;
/// Messages are read at this pace, once a burst of so many has been used up.
const PACE: Duration = Duration::from_millis(50);
const BURST: u32 = 40;
const BEAT: Duration = Duration::from_secs(15);
/// A connection ends if it takes no message for this long, or answers no beat.
const PATIENCE: Duration = Duration::from_secs(10);
const SILENCE: Duration = Duration::from_secs(50);

pub fn limited(request: WebSocketUpgrade) -> WebSocketUpgrade {
    let request = request.max_message_size(MOST_MESSAGE_BYTES).max_frame_size(MOST_MESSAGE_BYTES);
    request
        .read_buffer_size(MOST_MESSAGE_BYTES)
        .write_buffer_size(0)
        .max_write_buffer_size(MOST_UNSENT_BYTES)
}

async fn send(socket: &mut WebSocket, message: Message) -> Option<()> {
    timeout(PATIENCE, socket.send(message)).await.ok()?.ok()
}

async fn tell(socket: &mut WebSocket, news: &impl Serialize) -> Option<()> {
    send(socket, Message::text(serde_json::to_string(news).ok()?)).await
}

pub async fn visit(mut socket: WebSocket, rooms: Arc<Rooms>, id: String, visitor: Visitor) {
    static NUMBERS: AtomicU64 = AtomicU64::new(0);
    let refusal = |why: &str, retry| RoomNews::Refused { why: why.into(), retry };
    let (Some((inbox, invitation)), Ok(_permit)) =
        (rooms.find(&id), rooms.connections.try_acquire())
    else {
        let is_there = rooms.find(&id).is_some();
        tell(
            &mut socket,
            &refusal(
                if is_there { "this room is full" } else { "there is no such room" },
                is_there,
            ),
        )
        .await;
        return;
    };
    let ((state, states), (news, newses)) = (watch::channel(String::new()), mpsc::channel(8));
    let number = NUMBERS.fetch_add(1, Relaxed);
    if tell(&mut socket, &invitation).await.is_some()
        && inbox.send(Event::Join(Link { number, visitor, state, news })).await.is_ok()
    {
        relay(socket, number, &inbox, states, newses).await;
        let _ = inbox.send(Event::Leave(number)).await;
    }
}

async fn relay(
    mut socket: WebSocket,
    number: u64,
    inbox: &mpsc::Sender<Event>,
    mut states: watch::Receiver<String>,
    mut newses: mpsc::Receiver<RoomNews>,
) -> Option<()> {
    let (mut beats, mut heard, mut paid_until) = (interval(BEAT), Instant::now(), Instant::now());
    beats.reset();
    loop {
        let next = async {
            if paid_until > Instant::now() + PACE * BURST {
                sleep_until(paid_until - PACE * BURST).await;
            }
            socket.recv().await
        };
        tokio::select! {
            biased;
            news = newses.recv() => tell(&mut socket, &news?).await?,
            Ok(()) = states.changed() => {
                let state = Message::text(states.borrow_and_update().clone());
                send(&mut socket, state).await?;
            }
            _ = beats.tick() => {
                (heard.elapsed() < SILENCE).then_some(())?;
                send(&mut socket, Message::Ping(Default::default())).await?;
                tell(&mut socket, &RoomNews::Beat(true)).await?;
            }
            message = next => {
                (heard, paid_until) = (Instant::now(), paid_until.max(Instant::now()) + PACE);
                if let Message::Text(text) = message?.ok()? {
                    match serde_json::from_str(&text) {
                        Ok(request) => inbox.send(Event::Request(number, request)).await.ok()?,
                        Err(_) => tell(&mut socket, &RoomNews::Notice(NOT_HERE.into())).await?,
                    }
                }
            }
        }
    }
}

/// The host's list of rooms: each request gets it as it then is.
pub async fn lobby(mut socket: WebSocket, rooms: Arc<Rooms>) {
    while let Some(Ok(message)) = socket.recv().await {
        let Message::Text(text) = message else { continue };
        let done = match serde_json::from_str(&text) {
            Ok(LobbyRequest::List) => Ok(None),
            Ok(LobbyRequest::Open { game, seats, seconds, increment }) => {
                rooms.open(game, seats, seconds, increment).await.map(Some)
            }
            Ok(LobbyRequest::Close { id }) => rooms.close(&id).await.map(|()| None),
            Err(_) => Err(NOT_HERE.into()),
        };
        if tell(&mut socket, &rooms.lobby(done)).await.is_none() {
            return;
        }
    }
}
