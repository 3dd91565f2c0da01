//! The WebAssembly part of the npm package. Doc comments on its items go into its types.
//!
//! Every argument comes in as any value and is checked here, since the glue would take one of the
//! wrong type for a pointer.

#![forbid(unsafe_code)]

mod board;
mod engine;
mod files;
mod tables;
mod uci;
mod values;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("types.ts");
