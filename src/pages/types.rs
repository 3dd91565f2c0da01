//! Generates `web/types.d.ts` from the types that the pages are sent, and checks that it is current.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use crate::server::{Command, News, Part, room_messages};

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/web/types.d.ts");
const HEADING: &str =
    "// Generated from the Rust types by `CHUHE_WRITE_TYPES=1 cargo test --lib types`.\n";

struct Declarations(Config, BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + ?Sized + 'static>(&mut self) {
        // Only our own types have a file.
        if T::output_path().is_some() {
            let text = format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.0));
            if self.1.insert(T::ident(&self.0), text).is_none() {
                T::visit_dependencies(self);
            }
        }
    }
}

#[test]
fn the_pages_have_the_current_types() {
    let mut found = Declarations(Config::new().with_large_int("number"), BTreeMap::new());
    found.visit::<Command>();
    found.visit::<News>();
    found.visit::<Part>();
    found.visit::<room_messages::RoomRequest>();
    found.visit::<room_messages::RoomNews>();
    found.visit::<room_messages::LobbyRequest>();
    found.visit::<room_messages::Lobby>();
    let text: String = [HEADING.to_owned()].into_iter().chain(found.1.into_values()).collect();
    let text: String = text.lines().map(|line| line.trim_end().to_owned() + "\n").collect();
    if std::env::var_os("CHUHE_WRITE_TYPES").is_some() {
        std::fs::write(PATH, &text).unwrap();
    }
    assert!(std::fs::read_to_string(PATH).unwrap().lines().eq(text.lines()), "stale: {HEADING}");
}
