//! Tests of the program and the library from outside, in one binary so that they link once.

mod api;
mod arena;
mod arena_faults;
mod arena_perft;
mod authors;
mod bad_input;
#[cfg(feature = "book")]
mod book;
mod client;
mod coach;
mod convert;
mod corpus;
mod endings;
mod help;
mod judge;
mod levels;
#[cfg(feature = "library")]
mod library;
#[cfg(feature = "web")]
mod library_sharing;
mod match_flags;
mod match_resuming;
mod matches;
mod mock;
mod notation;
mod outputs;
mod perft;
mod play;
mod play_files;
mod protocol;
mod rate;
mod real_clients;
mod records;
mod records_binary;
mod records_corpus;
mod records_encoding;
mod records_markup;
mod records_prose;
mod records_round_trip;
mod records_text;
mod repetition;
mod repetition_corpus;
mod repetition_labels;
mod review;
#[cfg(feature = "web")]
mod room_client;
#[cfg(feature = "web")]
mod rooms;
#[cfg(feature = "web")]
mod serve;
mod solve;
mod tables;
mod tables_in_use;
mod training;
mod training_loop;
mod truth;
mod user_reports;
