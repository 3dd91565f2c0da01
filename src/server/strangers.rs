//! Taking connections. Until one has become a WebSocket it is a stranger's, and cannot stay long.

use std::collections::VecDeque;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};

/// A further one takes the place of the oldest, so idle ones cannot keep a guest out.
const MOST_STRANGERS: usize = 200;
const LONGEST_STAY: Duration = Duration::from_secs(60);
const MOST_HEADER_BYTES: usize = 32 << 10;

pub async fn accept(listener: TcpListener, routes: Router) -> ! {
    let mut strangers = VecDeque::<JoinHandle<_>>::new();
    loop {
        let accepted = listener.accept().await;
        strangers.retain(|task| !task.is_finished());
        if accepted.is_err() || strangers.len() >= MOST_STRANGERS {
            strangers.pop_front().inspect(|oldest| oldest.abort());
        }
        let Ok((stream, _)) = accepted else {
            // Most likely the process may open no more files.
            sleep(Duration::from_millis(20)).await;
            continue;
        };
        // Small messages follow each other closely, and must not wait to be joined.
        let _ = stream.set_nodelay(true);
        let service = TowerToHyperService::new(routes.clone());
        let connection = http1::Builder::new()
            .max_buf_size(MOST_HEADER_BYTES)
            .serve_connection(TokioIo::new(stream), service);
        strangers.push_back(tokio::spawn(timeout(LONGEST_STAY, connection.with_upgrades())));
        tokio::task::yield_now().await;
    }
}
