//! A log file that several threads write.

use std::fmt::Display;
use std::fs::File;
use std::io::Write;
use std::sync::Arc;
use std::time::SystemTime;

/// The default writes nothing.
#[derive(Clone, Default)]
pub struct Log {
    file: Option<Arc<File>>,
    traffic: bool,
}

impl Log {
    /// `file` must be open for appending. With `traffic`, it gets every line to and from engines.
    pub fn new(file: File, traffic: bool) -> Self {
        Self { file: Some(Arc::new(file)), traffic }
    }

    pub fn note(&self, text: impl Display) {
        if let Some(mut file) = self.file.as_deref() {
            let now = humantime::format_rfc3339_micros(SystemTime::now());
            // A log that cannot be written is no reason to stop a match.
            let _ = file.write_all(format!("{now} {text}\n").as_bytes());
        }
    }

    pub(super) fn traffic(&self, engine: &str, arrow: &str, text: &str) {
        if self.traffic {
            text.lines().for_each(|line| self.note(format_args!("{engine} {arrow} {line}")));
        }
    }
}
