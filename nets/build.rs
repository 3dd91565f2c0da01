//! Chooses the net to build in: the file that `CHUHE_NET` names, or else the committed one.

fn main() {
    println!("cargo::rerun-if-env-changed=CHUHE_NET");
    let named = std::env::var("CHUHE_NET").ok().filter(|path| !path.is_empty());
    println!("cargo::rustc-env=CHUHE_NET_FILE={}", named.as_deref().unwrap_or("chuhe.net"));
}
