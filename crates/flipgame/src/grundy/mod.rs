//! A rule's values: the definition, and the proof of their period.

mod definition;
mod period;
mod table;

pub use period::Period;
pub use table::Table;
