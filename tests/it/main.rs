//! Tests of the program and the library from outside, in one binary so that they link once.

mod arena;
mod arena_faults;
mod arena_perft;
mod bad_input;
mod client;
mod corpus;
mod matches;
mod mock;
mod perft;
mod protocol;
mod rate;
mod real_clients;
mod repetition;
mod training;
mod user_reports;
