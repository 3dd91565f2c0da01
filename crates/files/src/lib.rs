//! The one way in which commands write files.
//!
//! A file that the user names becomes an [`Output`], which checks what is there first. [`replace`]
//! alone is for the files that chuhe names itself.

#![allow(missing_docs, reason = "most items serve only the other crates of chuhe")]

mod identity;
pub mod interrupt;
mod output;
mod replace;

pub use identity::FileSet;
pub use output::{FileKind, Output};
pub use replace::{remove_unfinished, replace, unfinished_target};
