//! The folder of endgame tables.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use chuhe_engine::Tables;

use super::Session;
use crate::reply::excerpt;

impl<W: Write> Session<W> {
    pub(super) fn open_tables(&mut self, folder: Option<&Path>) -> Result<(), String> {
        let open = |folder: &Path| {
            let name = excerpt(&folder.to_string_lossy());
            let tables = Tables::open(folder).map_err(|error| format!("{name}: {error}"))?;
            tables.check_headers();
            Ok::<_, String>(Arc::new(tables))
        };
        self.tables = folder.map(open).transpose()?;
        self.engine().set_tables(self.tables.clone());
        if self.tables.as_ref().is_some_and(|tables| tables.endings().is_empty()) {
            let _ = self.say(&self.voice.message("warning: that folder has no table of chuhe's"));
        }
        Ok(())
    }

    /// Names the files that have been left out.
    pub(super) fn warn_of_tables(&mut self) -> io::Result<()> {
        let problems =
            self.tables.as_ref().map(|tables| tables.take_problems()).unwrap_or_default();
        problems.iter().try_for_each(|it| self.say(&self.voice.message(&format!("warning: {it}"))))
    }
}
