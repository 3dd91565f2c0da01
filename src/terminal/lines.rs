//! The game line by line, for pipes and plain terminals.

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use ratatui_core::style::{Color, Modifier};
use ratatui_core::text::{Line, Span};

use super::board::Layout;
use super::desk::Tone;
use super::{Desk, Event, Host, Surface};

/// The rest of a longer line is dropped.
const LONGEST_LINE: u64 = 1 << 16;
const PATIENCE: Duration = Duration::from_secs(3600);

pub fn run(host: &mut Host, surface: Surface) -> io::Result<()> {
    let permits = spawn_reader(host.sender.clone())?;
    let mut is_reading = false;
    while !host.desk.has_quit {
        let is_searching = host.desk.session.is_searching();
        let has_news = host.desk.is_stale || !host.desk.notes.is_empty();
        print_notes(&mut host.desk)?;
        if host.desk.is_stale && (!is_searching || surface != Surface::Pipe) {
            print_board(&mut host.desk)?;
        }
        if surface != Surface::Pipe && (has_news || !is_reading) && !is_searching {
            write!(io::stdout(), "> ")?;
            io::stdout().flush()?;
        }
        if !is_reading && (!is_searching || surface != Surface::Pipe) {
            is_reading = permits.send(()).is_ok();
        }
        if let Some(Event::Line(line)) = host.wait(PATIENCE) {
            is_reading = false;
            host.desk.enter(&line);
        }
    }
    // Ctrl-C and Ctrl-D leave the cursor after the prompt.
    if is_reading && surface != Surface::Pipe {
        writeln!(io::stdout())?;
    }
    Ok(())
}

/// Reads one line for each permit, so that a script never runs ahead of the game.
fn spawn_reader(events: Sender<Event>) -> io::Result<Sender<()>> {
    let (permits, granted) = channel();
    let read = move || {
        for () in granted {
            let line = read_line(&mut io::stdin().lock());
            drop(events.send(line.map_or(Event::Quit, Event::Line)));
        }
    };
    thread::Builder::new().name("input".into()).spawn(read)?;
    Ok(permits)
}

/// A line in UTF-8, or failing that in GBK, as a Chinese Windows pipes it.
fn read_line(input: &mut impl BufRead) -> Option<String> {
    let mut bytes = Vec::new();
    input.take(LONGEST_LINE).read_until(b'\n', &mut bytes).ok().filter(|&count| count > 0)?;
    if bytes.len() as u64 == LONGEST_LINE && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n').ok()?;
    }
    let from_gbk = |bytes: &[u8]| encoding_rs::GBK.decode(bytes).0.into_owned();
    Some(String::from_utf8(bytes).unwrap_or_else(|error| from_gbk(error.as_bytes())))
}

pub fn print_notes(desk: &mut Desk) -> io::Result<()> {
    for note in desk.notes.drain(..) {
        match note.tone {
            Tone::Problem => drop(writeln!(io::stderr(), "{}", note.text)),
            _ => writeln!(io::stdout(), "{}", note.text)?,
        }
    }
    Ok(())
}

pub fn print_board(desk: &mut Desk) -> io::Result<()> {
    desk.is_stale = false;
    let [top, bottom] = desk.players(Instant::now());
    let board = desk.board(Layout { bottom: desk.bottom(), compact: false, boxes: false });
    let lines: Vec<_> = [top].iter().chain(&board).chain([&bottom]).map(with_escapes).collect();
    writeln!(io::stdout(), "\n{}\n{}", lines.join("\n"), desk.status())
}

/// A line with the styles that the board and the panel use.
fn with_escapes(line: &Line) -> String {
    let paint = |span: &Span| {
        let mut style = console::Style::new().force_styling(true);
        style = match span.style.fg {
            Some(Color::Indexed(ink)) => style.color256(ink),
            Some(Color::Red) => style.red(),
            _ => style,
        };
        if let Some(Color::Indexed(ground)) = span.style.bg {
            style = style.on_color256(ground);
        }
        let has = |modifier| span.style.add_modifier.contains(modifier);
        style = if has(Modifier::BOLD) { style.bold() } else { style };
        style = if has(Modifier::REVERSED) { style.reverse() } else { style };
        style.apply_to(&span.content).to_string()
    };
    line.iter().map(paint).collect()
}
