//! Tests of the program and the library from outside, in one binary so that they link once.

mod bad_input;
mod client;
mod corpus;
mod perft;
mod protocol;
mod real_clients;
mod training;
mod user_reports;
mod repetition;
