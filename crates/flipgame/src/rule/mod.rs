//! What a move may do.

mod parse;

use std::fmt;

pub use parse::ParseRuleError;

/// The bits of an octal digit: where in a run its cells may be flipped.
const WHOLE: u8 = 1;
const END: u8 = 2;
const INSIDE: u8 = 4;

/// Which cells a move may flip. The default is the Flip Game, 0.07.
///
/// | Text | Meaning |
/// |---|---|
/// | `flip`, `dawsons-kayles` | 0.07 |
/// | `kayles`, `dawsons-chess`, `officers` | 0.77, 0.137, 0.6 |
/// | `0.137`, `.137`, `4.07` | An octal code of up to 255 digits |
/// | `flip:3`, `flip:1,5`, `flip:2-4` | Flip that many adjacent cells anywhere |
/// | `take:1,3,4` | Flip that many cells at an end of a run: a subtraction game |
/// | `grundy` | Split a run into two unequal runs |
///
/// Digit k of a code says how k adjacent cells may be flipped. It adds 1 for a whole run, 2 for
/// either end of a longer run, and 4 for the inside of a run. A leading 4 allows a split that
/// flips nothing. Names ignore letter case and apostrophes. `Display` writes the code.
///
/// ```
/// use flipgame::Rule;
///
/// assert_eq!("Dawson's-Kayles".parse::<Rule>()?, Rule::default());
/// assert_eq!("take:1,3,4".parse::<Rule>()?.to_string(), "0.3033");
/// # Ok::<(), flipgame::ParseRuleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    /// The nonzero digits, by ascending place.
    digits: Vec<Digit>,
    /// Grundy's game: the two parts of a split must differ.
    unequal_parts: bool,
}

/// One nonzero digit of an octal code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Digit {
    /// The digit's place: how many cells its moves flip.
    pub(crate) cells: u64,
    bits: u8,
}

impl Digit {
    /// May the cells be a whole run?
    pub(crate) fn clears(self) -> bool {
        self.bits & WHOLE != 0
    }

    /// May they be at an end of a longer run?
    pub(crate) fn shortens(self) -> bool {
        self.bits & END != 0
    }

    /// May they have `+` on both sides?
    pub(crate) fn splits(self) -> bool {
        self.bits & INSIDE != 0
    }
}

impl Rule {
    /// The octal game whose code has these digits, the one before the point first.
    fn octal(code: &[u8]) -> Self {
        let digits = (0..).zip(code).map(|(cells, &bits)| Digit { cells, bits });
        Self { digits: digits.filter(|digit| digit.bits != 0).collect(), unequal_parts: false }
    }

    pub(crate) fn digits(&self) -> &[Digit] {
        &self.digits
    }

    /// Whether the rule has an octal code, so that the periodicity theorem covers it.
    pub(crate) fn is_octal(&self) -> bool {
        !self.unequal_parts
    }

    /// The place of the code's last nonzero digit.
    pub(crate) fn most_cells(&self) -> u64 {
        self.digits.last().map_or(0, |digit| digit.cells)
    }

    pub(crate) fn splits(&self) -> bool {
        self.digits.iter().any(|digit| digit.splits())
    }

    /// May `digit`'s cells be flipped so that `left` and `right` cells of their run remain?
    #[inline]
    pub(crate) fn allows(&self, digit: Digit, left: u64, right: u64) -> bool {
        match (left, right) {
            (0, 0) => digit.clears(),
            (0, _) | (_, 0) => digit.shortens(),
            _ => digit.splits() && !(self.unequal_parts && left == right),
        }
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::octal(&[0, 0, WHOLE | END | INSIDE])
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.unequal_parts {
            return f.pad("grundy");
        }
        let mut code = vec!['0'; self.most_cells().max(1) as usize + 1];
        for digit in &self.digits {
            code[digit.cells as usize] = char::from(b'0' + digit.bits);
        }
        code.insert(1, '.');
        f.pad(&String::from_iter(code))
    }
}
