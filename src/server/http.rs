//! HTTP: who may ask, the assets, and the socket.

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
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};

use super::table::{Event, Table};
use super::{Hall, assets};

const MOST_TABS: usize = 64;
const MOST_MESSAGE_BYTES: usize = 16 << 20;

#[derive(Clone)]
struct Shared {
    seats: Arc<Semaphore>,
    hall: Arc<Hall>,
}

/// Serves until the process ends.
pub fn serve(listener: TcpListener, hall: Arc<Hall>) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let routes = Router::new()
        .route("/socket", get(upgrade))
        .fallback(get(asset))
        .layer(middleware::from_fn(guard))
        .with_state(Shared { seats: Arc::new(Semaphore::new(MOST_TABS)), hall });
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        // Small messages follow each other closely, and must not wait to be joined.
        let listener = axum::serve::ListenerExt::tap_io(
            tokio::net::TcpListener::from_std(listener)?,
            |stream| drop(stream.set_nodelay(true)),
        );
        axum::serve(listener, routes).await
    })
}

async fn guard(request: Request, next: Next) -> Response {
    let headers = request.headers();
    if !is_own(headers) {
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
    let is_loopback = |name: &str| name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost");
    let own_origin = format!("http://{host}");
    host.parse::<Authority>().is_ok_and(|authority| is_loopback(authority.host()))
        && headers.get_all(header::ORIGIN).iter().all(|origin| *origin == own_origin)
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
    request.on_upgrade(|socket| relay(socket, shared.hall, seat))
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
