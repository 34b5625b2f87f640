//! A rule's values: the definition, three tuned methods, and the proof of their period.

mod budget;
mod census;
mod crew;
mod definition;
mod full;
mod generator;
mod holes;
mod marks;
mod period;
mod rare;
mod shape;
mod sieve;
mod subtraction;
mod summary;
mod sweep;
mod table;
#[cfg(test)]
mod tests;
mod values;

pub use period::Period;
pub use summary::Summary;
pub use table::Table;
