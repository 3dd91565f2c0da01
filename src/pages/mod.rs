//! The files under `web/`, and what the review page and the browser board have in common.

mod review;
mod steps;
#[cfg(all(test, feature = "web"))]
mod types;
mod worksheet;

pub use review::{Review, html, is_ours};
#[cfg(feature = "web")]
pub use steps::{Names, Side, Step, checked_point};
pub use worksheet::{is_worksheet, worksheet};

#[derive(rust_embed::Embed)]
#[folder = "web"]
struct Assets;

/// The text of a file, by its path under `web/`. A page gets the catalogue of messages.
pub fn asset(path: &str) -> Option<String> {
    let text = String::from_utf8(Assets::get(path)?.data.into_owned()).ok()?;
    Some(text.replacen(
        "/* catalogue */",
        &serde_json::json!(chuhe_core::words::CATALOGUE).to_string(),
        1,
    ))
}
