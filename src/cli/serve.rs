//! `chuhe serve`.

use std::io::{Write, stderr, stdout};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener, UdpSocket};

use anyhow::{Context, Result, anyhow};

use super::library::LibraryFlag;
use super::tables::TablesFlag;
use crate::server::{self, Access, BookLookup, Hall, Storage};

/// Browsers store a page's settings under its address, so that should seldom change.
const USUAL_PORT: u16 = 9010;

/// Play and analyse in the browser, alone or with guests
#[derive(clap::Args)]
#[command(after_help = "Examples:
  chuhe serve
  chuhe serve --port 8000 --no-open
  chuhe serve --listen 0.0.0.0
  chuhe serve --listen 127.0.0.1:9010 --public-url https://games.example.org")]
pub struct Arguments {
    /// Let invited players in at this address, such as 0.0.0.0 for every network, with or without a port
    #[arg(long, value_name = "ADDRESS", value_parser = address)]
    listen: Option<(IpAddr, Option<u16>)>,
    /// What guests' links begin with, behind a proxy [default: this computer's address]
    #[arg(long, value_name = "URL", requires = "listen", value_parser = public_url)]
    public_url: Option<String>,
    /// The port; 0 is any free one [default: 9010, or any if that is taken]
    #[arg(long, value_name = "P")]
    port: Option<u16>,
    /// Only print the address, and start no browser
    #[arg(long)]
    no_open: bool,
    /// An .obk opening book whose moves the analysis board lists
    #[cfg(feature = "book")]
    #[arg(long, value_name = "FILE")]
    book: Option<std::path::PathBuf>,
    #[command(flatten)]
    tables: TablesFlag,
    #[command(flatten)]
    library: LibraryFlag,
}

fn address(text: &str) -> Result<(IpAddr, Option<u16>), &'static str> {
    let text = text.replace("localhost", "127.0.0.1");
    let port_alone =
        text.trim_start_matches(':').parse().map(|port| (Ipv4Addr::UNSPECIFIED.into(), Some(port)));
    let with_port = text.parse().map(|address: SocketAddr| (address.ip(), Some(address.port())));
    let without = text.trim_matches(['[', ']']).parse().map(|ip| (ip, None));
    with_port
        .or(without)
        .or(port_alone)
        .map_err(|_| "expected an address such as 0.0.0.0 or 192.168.1.5:9010")
}

fn public_url(text: &str) -> Result<String, &'static str> {
    let (scheme, name) = text.trim_end_matches('/').split_once("://").unwrap_or_default();
    let is_plain = ["http", "https"].contains(&scheme)
        && !name.is_empty()
        && !name.contains(['/', '#', '?', ' ']);
    is_plain
        .then(|| format!("{scheme}://{name}/"))
        .ok_or("expected an address with no path, such as https://games.example.org")
}

/// The address by which other devices reach this one. Choosing a route sends nothing.
fn on_network(bound: SocketAddr) -> Option<SocketAddr> {
    const ELSEWHERE: (Ipv4Addr, u16) = (Ipv4Addr::new(192, 0, 2, 1), 9);
    if !bound.ip().is_unspecified() {
        return Some(bound);
    }
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
    socket.connect(ELSEWHERE).ok()?;
    Some(SocketAddr::new(socket.local_addr().ok()?.ip(), bound.port()))
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (book, tables) = (book(arguments)?, arguments.tables.folder()?);
    arguments.library.open()?;
    let hall = Hall::new(arguments.library.path(), book, tables);
    let (ip, port) = arguments.listen.unwrap_or((Ipv4Addr::LOCALHOST.into(), None));
    let listen = |port| {
        TcpListener::bind((ip, port))
            .with_context(|| format!("cannot listen on port {port} of {ip}"))
    };
    // Guests' links would not outlast a restart on another port.
    let port = port.or(arguments.port).or(arguments.listen.map(|_| USUAL_PORT));
    let listener = port.map_or_else(|| listen(USUAL_PORT).or_else(|_| listen(0)), listen)?;
    let bound = listener.local_addr()?;
    let own = if ip.is_unspecified() { (Ipv4Addr::LOCALHOST, bound.port()).into() } else { bound };

    let path = arguments.library.path().with_added_extension("rooms");
    let (mut storage, named) =
        (Storage::new(path.clone()), |cause| anyhow!("{}: {cause}", path.display()));
    let key = arguments.listen.map(|_| storage.host_key()).transpose().map_err(named)?;
    storage.load().map_err(named).unwrap_or_else(server::warn);
    let for_guests =
        arguments.public_url.clone().or_else(|| Some(format!("http://{}/", on_network(bound)?)));
    let access = Access {
        key,
        address: for_guests.unwrap_or_else(|| {
            server::warn("this computer's address is unknown; name it after --listen");
            format!("http://{own}/")
        }),
    };

    let (address, note) = match &access.key {
        None => (format!("http://{own}/"), "The board is at that address.".to_owned()),
        Some(key) => (
            format!("http://{own}/rooms#key={key}"),
            format!(
                "That address is the host's: keep it to yourself. Open a room there, and share the room's link, which begins with {}.",
                access.address
            ),
        ),
    };
    writeln!(stdout(), "{address}")?;
    let _ = writeln!(stderr(), "{note} Ctrl-C stops it.");
    if !arguments.no_open
        && let Err(error) = open::that_detached(&address)
    {
        server::warn(format_args!("cannot start a browser: {error}"));
    }
    Ok(server::serve(listener, hall.into(), storage, access)?)
}

#[cfg(feature = "book")]
fn book(arguments: &Arguments) -> Result<Option<BookLookup>> {
    use std::sync::{Arc, Mutex, PoisonError};

    let Some(path) = &arguments.book else { return Ok(None) };
    let book = chuhe_record::book::Book::open(path);
    let book = Mutex::new(book.with_context(|| format!("cannot open {}", path.display()))?);
    Ok(Some(Arc::new(move |position| {
        let entries = book.lock().unwrap_or_else(PoisonError::into_inner).entries(position);
        let entries = entries.unwrap_or_default().into_iter();
        entries.map(|entry| (entry.mv, [entry.wins, entry.draws, entry.losses])).collect()
    })))
}

#[cfg(not(feature = "book"))]
fn book(_: &Arguments) -> Result<Option<BookLookup>> {
    Ok(None)
}
