//! The page's files, at URLs that mirror their places under `web/`.

use std::sync::LazyLock;

use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

use crate::pages::asset;

const PAGE: &str = "board/index.html";

/// It allows one inline script, the import map that both pages have.
pub static CONTENT_POLICY: LazyLock<String> = LazyLock::new(|| {
    let page = asset(PAGE).unwrap_or_default();
    let map = page.split_once(r#""importmap">"#).and_then(|(_, rest)| rest.split_once('<'));
    let hash = BASE64_STANDARD.encode(Sha256::digest(map.expect("the page has an import map").0));
    format!(
        "default-src 'self'; script-src 'self' 'sha256-{hash}'; base-uri 'none'; frame-ancestors 'none'"
    )
});

/// The media type and the content.
pub fn find(path: &str) -> Option<(&'static str, String)> {
    let (media_type, path) = match path.rsplit_once('.') {
        None if path == "/" => ("text/html; charset=utf-8", PAGE),
        None if ["/rooms", "/xiangqi", "/checkers", "/doudizhu"]
            .contains(&path.trim_end_matches('/')) =>
        {
            ("text/html; charset=utf-8", "room/index.html")
        }
        Some((_, "css")) => ("text/css; charset=utf-8", path),
        Some((_, "js")) => ("text/javascript; charset=utf-8", path),
        Some((_, "svg")) => ("image/svg+xml", path),
        _ => return None,
    };
    Some((media_type, asset(path.trim_start_matches('/'))?))
}
