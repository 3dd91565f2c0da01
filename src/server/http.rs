//! HTTP: who may ask, the assets, and the sockets.

use std::net::TcpListener;
use std::sync::Arc;
use std::{io, thread};

use axum::Router;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use chuhe_engine::Engine;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};

use super::rooms::{Rooms, Storage, Visitor, secret, socket};
use super::table::{Event, Table};
use super::{Hall, assets, strangers};

const MOST_TABS: usize = 64;
const MOST_MESSAGE_BYTES: usize = 16 << 20;

/// Browsers let a page name a socket's protocols and no other header, so secrets travel there.
const PROTOCOL: &str = "chuhe";

/// Who can reach the server.
pub struct Access {
    /// What a room's link begins with.
    pub address: String,
    /// With one, anyone may connect, and the host is whoever shows it. Without, all are on this computer, and hosts.
    pub key: Option<String>,
}

#[derive(Clone)]
struct Shared {
    seats: Arc<Semaphore>,
    hall: Arc<Hall>,
    rooms: Arc<Rooms>,
    /// Of the host's key.
    digest: Option<String>,
}

impl Shared {
    /// An address says nothing: behind a proxy, everyone comes from this computer.
    fn is_host(&self, headers: &HeaderMap) -> bool {
        self.digest.is_none() || shown(headers, "key.").and_then(secret::digest) == self.digest
    }
}

fn shown<'a>(headers: &'a HeaderMap, prefix: &str) -> Option<&'a str> {
    let lists = headers
        .get_all(header::SEC_WEBSOCKET_PROTOCOL)
        .iter()
        .filter_map(|list| list.to_str().ok());
    lists.flat_map(|list| list.split(',')).find_map(|protocol| protocol.trim().strip_prefix(prefix))
}

/// Serves until the process ends.
pub fn serve(
    listener: TcpListener,
    hall: Arc<Hall>,
    storage: Storage,
    Access { address, key }: Access,
) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let digest = key
        .map(|key| secret::digest(&key).ok_or(io::Error::other("the host's key is damaged")))
        .transpose()?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .thread_stack_size(Engine::STACK_BYTES)
        .enable_all()
        .build()?;
    runtime.block_on(async {
        let is_local = address.parse::<Uri>().is_ok_and(|uri| uri.host().is_some_and(is_loopback));
        let rooms = Rooms::start(hall.clone(), storage, address, !is_local);
        let shared = Shared { seats: Arc::new(Semaphore::new(MOST_TABS)), hall, rooms, digest };
        let routes = Router::new()
            .route("/socket", get(upgrade))
            .route("/lobby", get(lobby))
            .route_layer(middleware::from_fn_with_state(shared.clone(), for_host))
            .route("/room", get(visit))
            .route("/standing", get(standing))
            .fallback(get(asset))
            .layer(middleware::from_fn_with_state(shared.clone(), guard))
            .with_state(shared);
        strangers::accept(tokio::net::TcpListener::from_std(listener)?, routes).await
    })
}

async fn for_host(State(shared): State<Shared>, request: Request, next: Next) -> Response {
    if !shared.is_host(request.headers()) {
        return (StatusCode::FORBIDDEN, "only the host may do that\n").into_response();
    }
    next.run(request).await
}

/// A page cannot see why its socket was refused, so it asks here whether it is the host's.
async fn standing(
    State(shared): State<Shared>,
    headers: HeaderMap,
    request: WebSocketUpgrade,
) -> Response {
    let answer = Message::text(shared.is_host(&headers).to_string());
    socket::limited(request)
        .protocols([PROTOCOL])
        .on_upgrade(|mut socket| async move { drop(socket.send(answer).await) })
}

async fn lobby(State(shared): State<Shared>, request: WebSocketUpgrade) -> Response {
    socket::limited(request)
        .protocols([PROTOCOL])
        .on_upgrade(|socket| socket::lobby(socket, shared.rooms))
}

async fn visit(
    State(shared): State<Shared>,
    headers: HeaderMap,
    request: WebSocketUpgrade,
) -> Response {
    let (Some(id), Some(digest)) =
        (shown(&headers, "room."), shown(&headers, "token.").and_then(secret::digest))
    else {
        return (StatusCode::FORBIDDEN, "a room is reached by its link\n").into_response();
    };
    let (id, visitor) = (id.to_owned(), Visitor { digest, is_host: shared.is_host(&headers) });
    socket::limited(request)
        .protocols([PROTOCOL])
        .on_upgrade(|socket| socket::visit(socket, shared.rooms, id, visitor))
}

async fn guard(State(shared): State<Shared>, request: Request, next: Next) -> Response {
    let headers = request.headers();
    // With a key, no right comes from where a request is sent, so another site gains nothing by sending one.
    if shared.digest.is_none() && !is_own(headers) {
        return (StatusCode::FORBIDDEN, "chuhe answers only its own page on this computer\n")
            .into_response();
    }
    let has_length = headers.get(header::CONTENT_LENGTH).is_some_and(|length| length != "0");
    if has_length || headers.contains_key(header::TRANSFER_ENCODING) {
        return (StatusCode::PAYLOAD_TOO_LARGE, "no request here takes a body\n").into_response();
    }
    next.run(request).await
}

/// A site could point its own name at this computer, or call us from its page. The port is free,
/// for tunnels.
fn is_own(headers: &HeaderMap) -> bool {
    let Some(host) = headers.get(header::HOST).and_then(|host| host.to_str().ok()) else {
        return false;
    };
    let own_origin = format!("http://{host}");
    host.parse::<Authority>().is_ok_and(|authority| is_loopback(authority.host()))
        && headers.get_all(header::ORIGIN).iter().all(|origin| *origin == own_origin)
}

fn is_loopback(name: &str) -> bool {
    name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")
}

async fn asset(uri: Uri) -> Response {
    let Some((media_type, content)) = assets::find(uri.path()) else {
        return (StatusCode::NOT_FOUND, "no such page\n").into_response();
    };
    let headers = [
        (header::CONTENT_TYPE, media_type),
        (header::CONTENT_SECURITY_POLICY, assets::CONTENT_POLICY.as_str()),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    (headers, content).into_response()
}

async fn upgrade(State(shared): State<Shared>, request: WebSocketUpgrade) -> Response {
    let Ok(seat) = shared.seats.try_acquire_owned() else {
        return (StatusCode::SERVICE_UNAVAILABLE, "too many tabs are open\n").into_response();
    };
    let request = request.max_message_size(MOST_MESSAGE_BYTES).max_frame_size(MOST_MESSAGE_BYTES);
    request.protocols([PROTOCOL]).on_upgrade(|socket| relay(socket, shared.hall, seat))
}

/// Carries messages between a tab and its table, which works on a thread of its own.
async fn relay(mut socket: WebSocket, hall: Arc<Hall>, seat: OwnedSemaphorePermit) {
    let (outbox, mut updates) = mpsc::unbounded_channel();
    let (events, inbox) = std::sync::mpsc::channel();
    let own_events = events.clone();
    let run = move || {
        // Without a table the socket closes, and the page tries again.
        if let Ok(table) = Table::new(own_events, hall) {
            table.run(&inbox, |update| drop(outbox.send(update)));
        }
        drop(seat);
    };
    if thread::Builder::new().name("table".into()).spawn(run).is_err() {
        return;
    }
    loop {
        let is_open = tokio::select! {
            update = updates.recv() => match update {
                Some(update) => socket.send(Message::text(update)).await.is_ok(),
                None => false,
            },
            message = socket.recv() => match message {
                Some(Ok(Message::Text(text))) => events.send(Event::Command(text.to_string())).is_ok(),
                Some(Ok(Message::Binary(bytes))) => events.send(Event::File(bytes.into())).is_ok(),
                Some(Ok(_)) => true,
                _ => false,
            },
        };
        if !is_open {
            break;
        }
    }
    let _ = events.send(Event::Closed);
}
