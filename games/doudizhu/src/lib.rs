//! Dou Dizhu, for its own program and for `chuhe serve`. Any item may change in any release.

#![allow(missing_docs, reason = "the items serve only chuhe's programs")]
#![forbid(unsafe_code)]

pub mod ai;
pub mod protocol;
pub mod rules;
pub mod scores;
pub mod ui;
