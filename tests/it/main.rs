//! Tests of the program and the library from outside, in one binary so that they link once.

mod corpus;
mod repetition;
