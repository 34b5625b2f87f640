//! The library as its users see it.

mod cases;
mod flip_game;
mod oracle;
mod positions;
