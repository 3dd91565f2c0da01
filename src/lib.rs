//! A xiangqi (Chinese chess) engine.
