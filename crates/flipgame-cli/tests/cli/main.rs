//! The program as its users run it.

mod arguments;
mod docs;
mod run;
mod solving;
mod streams;
