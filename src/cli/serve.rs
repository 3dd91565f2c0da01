//! `chuhe serve`.

use std::io::{Write, stderr, stdout};
use std::net::{Ipv4Addr, TcpListener};

use anyhow::{Context, Result};

use super::library::LibraryFlag;
use super::tables::TablesFlag;
use crate::server::{self, BookLookup, Hall};

/// Browsers store a page's settings under its address, so that should seldom change.
const USUAL_PORT: u16 = 9010;

/// Play and analyse on a board in the browser
#[derive(clap::Args)]
#[command(after_help = "Examples:
  chuhe serve
  chuhe serve --port 8000 --no-open")]
pub struct Arguments {
    /// The port on 127.0.0.1; 0 is any free one [default: 9010, or any if that is taken]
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

pub fn run(arguments: &Arguments) -> Result<()> {
    let (book, tables) = (book(arguments)?, arguments.tables.folder()?);
    arguments.library.open()?;
    let hall = Hall::new(arguments.library.path(), book, tables);
    let listen = |port| {
        TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .with_context(|| format!("cannot listen on port {port}"))
    };
    let listener =
        arguments.port.map_or_else(|| listen(USUAL_PORT).or_else(|_| listen(0)), listen)?;
    let address = format!("http://{}/", listener.local_addr()?);
    writeln!(stdout(), "{address}")?;
    let _ = writeln!(stderr(), "The board is at that address. Ctrl-C stops it.");
    if !arguments.no_open
        && let Err(error) = open::that_detached(&address)
    {
        let _ = writeln!(stderr(), "warning: cannot start a browser: {error}");
    }
    Ok(server::serve(listener, hall.into())?)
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
