//! A table's rows, printed as they are computed.

use std::io::Write;
use std::ops::RangeInclusive;

use anyhow::Result;

use super::source::Source;
use crate::output::Output;

const BATCH: u64 = 1 << 14;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// `HEAP VALUE`, as the OEIS takes it.
    BFile,
    Csv,
    Json,
}

pub fn write(
    out: &mut Output,
    source: &mut Source,
    heaps: RangeInclusive<u64>,
    format: Format,
) -> Result<()> {
    let (from, to) = heaps.into_inner();
    let batch = match (&source, format) {
        (Source::Normal(_), _) => BATCH,
        // A search can reach its limit at any heap. Rows before it stand; half an array cannot.
        (Source::Misere { .. }, Format::Json) => to - from + 1,
        (Source::Misere { .. }, _) => 1,
    };
    let (header, separator, footer): (&[u8], &[u8], &[u8]) = match format {
        Format::BFile => (b"", b" ", b""),
        Format::Csv => (b"heap,value\n", b",", b""),
        Format::Json => (b"[", b",", b"]\n"),
    };
    let mut first = from;
    while first <= to {
        let values = source.values(first..=to.min(first + batch - 1))?;
        if first == from {
            out.write_all(header)?;
        }
        for (heap, value) in (first..).zip(values) {
            if format != Format::Json {
                out.number(heap)?;
            }
            if format != Format::Json || heap > from {
                out.write_all(separator)?;
            }
            out.number(value)?;
            if format != Format::Json {
                out.write_all(b"\n")?;
            }
        }
        out.flush()?;
        first += batch;
    }
    Ok(out.write_all(footer)?)
}
