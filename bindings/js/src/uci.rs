//! The engine's loop, for `searcher.js`.

use std::io::{self, Write};

use chuhe_protocol::InlineServer;
use js_sys::Function;
use wasm_bindgen::prelude::*;

/// Passes each line on as soon as it is written. The loop writes only whole ones.
struct Lines(Function);

impl Write for Lines {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for line in String::from_utf8_lossy(bytes).lines() {
            self.0.call1(&JsValue::NULL, &line.into()).map_err(|_| io::ErrorKind::BrokenPipe)?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[wasm_bindgen]
pub struct Uci(InlineServer<Lines>);

#[wasm_bindgen]
impl Uci {
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "(line: string) => void")] say: Function,
        fairy: bool,
    ) -> Self {
        Self(InlineServer::new(Lines(say), fairy))
    }

    /// Returns when the command is done, a search included.
    pub fn send(&mut self, line: &str) -> Result<(), JsError> {
        Ok(self.0.send(line.as_bytes())?)
    }
}
