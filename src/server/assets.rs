//! The page's files, inside the binary. Their URLs mirror their places under `web`, so that
//! imports resolve alike in a browser and in an editor.

use crate::pages::SHARED_ASSETS;

macro_rules! embed {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../../web/board/", $name)))),*] };
}

const OWN_ASSETS: &[(&str, &str)] = embed![
    "index.html",
    "icon.svg",
    "app.css",
    "analysis.js",
    "app.js",
    "dialogs.js",
    "editor.js",
    "files.js",
    "input.js",
    "link.js",
    "panels.js",
    "players.js",
    "settings.js",
    "sound.js",
    "store.js",
    "tree.js"
];

/// The media type and the content.
pub fn find(path: &str) -> Option<(&'static str, &'static str)> {
    let (assets, wanted) = match path.rsplit_once('/')? {
        ("", "") => (OWN_ASSETS, "index.html"),
        ("/board", name) => (OWN_ASSETS, name),
        ("/shared", name) => (&SHARED_ASSETS[..], name),
        _ => return None,
    };
    let &(name, content) = assets.iter().find(|&&(name, _)| name == wanted)?;
    let media_type = match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some((media_type, content))
}
