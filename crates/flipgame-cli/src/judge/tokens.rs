//! Just enough lexing to tell code from comments and strings, in all seven languages.

use super::language::Language;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token<'a> {
    /// A word, one symbol, or a string with its quotes.
    pub text: &'a str,
    /// Its first byte in the source.
    pub start: usize,
    /// How many braces are open before it.
    pub depth: usize,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

pub struct Tokens<'a>(pub Vec<Token<'a>>);

impl<'a> Tokens<'a> {
    pub fn new(language: Language, source: &'a str) -> Self {
        let mut tokens: Vec<Token> = Vec::new();
        let (mut start, mut depth) = (0, 0_usize);
        while let Some(first) = source[start..].chars().next() {
            let rest = &source[start..];
            if let Some(length) = comment(language, rest) {
                start += length;
                continue;
            }
            let previous = tokens.last().map_or("", |token| token.text);
            let length = string(language, rest, previous).or_else(|| word(rest));
            let text = &rest[..length.unwrap_or(first.len_utf8())];
            if !first.is_whitespace() {
                tokens.push(Token { text, start, depth });
            }
            depth = (depth + usize::from(text == "{")).saturating_sub(usize::from(text == "}"));
            start += text.len();
        }
        Self(tokens)
    }

    /// Each place where these tokens follow each other. `_` stands for any token.
    pub fn find(&self, pattern: &[&str]) -> impl Iterator<Item = &[Token<'a>]> {
        self.0.windows(pattern.len()).filter(move |window| {
            window.iter().zip(pattern).all(|(token, &text)| text == "_" || token.text == text)
        })
    }

    pub fn has(&self, pattern: &[&str]) -> bool {
        self.find(pattern).next().is_some()
    }

    /// Whether the pattern starts outside all braces.
    pub fn has_outermost(&self, pattern: &[&str]) -> bool {
        self.find(pattern).any(|found| found[0].depth == 0)
    }
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_' || character == '$'
}

fn word(rest: &str) -> Option<usize> {
    // C++ writes 1'000'000.
    let is_number = rest.starts_with(|first: char| first.is_ascii_digit());
    let end = rest.find(|next| !(is_in_word(next) || is_number && next == '\''));
    Some(end.unwrap_or(rest.len())).filter(|&length| length > 0)
}

/// The length of `rest` up to the end of the first `close` from `start` on, or all of it.
fn through(rest: &str, start: usize, close: &str) -> usize {
    rest[start..].find(close).map_or(rest.len(), |found| start + found + close.len())
}

fn comment(language: Language, rest: &str) -> Option<usize> {
    if language == Language::Python {
        return rest.starts_with('#').then(|| through(rest, 0, "\n"));
    }
    if rest.starts_with("//") {
        return Some(through(rest, 0, "\n"));
    }
    if !rest.starts_with("/*") {
        return None;
    }
    let (mut end, mut open) = (2, 1);
    while open > 0 && end < rest.len() {
        let (step, change) = match &rest.as_bytes()[end..] {
            [b'*', b'/', ..] => (2, -1),
            [b'/', b'*', ..] if language == Language::Rust => (2, 1),
            _ => (1, 0),
        };
        end += step;
        open += change;
    }
    Some(end)
}

fn string(language: Language, rest: &str, previous: &str) -> Option<usize> {
    use Language::*;
    match (language, rest.as_bytes()) {
        (Python | Java, [b'"', b'"', b'"', ..]) | (Python, [b'\'', b'\'', b'\'', ..]) => {
            escaped(rest, &rest[..3], true)
        }
        (Cpp, [b'R', b'"', ..]) => {
            let open = rest.find('(')?;
            Some(through(rest, open, &format!("){}\"", &rest[2..open])))
        }
        (Rust, [b'r', b'"' | b'#', ..]) => {
            let open = rest.len() - rest[1..].trim_start_matches('#').len();
            let close = format!("\"{}", &rest[1..open]);
            rest[open..].starts_with('"').then(|| through(rest, open + 1, &close))
        }
        // A lifetime or a label, unless it is escaped or closed at once.
        (Rust, [b'\'', next, ..]) if *next != b'\\' && rest.chars().nth(2) != Some('\'') => None,
        (Go, [b'`', ..]) => Some(through(rest, 1, "`")),
        (JavaScript, [b'`', ..]) | (Rust, [b'"', ..]) => escaped(rest, &rest[..1], true),
        // A regular expression, since no division can start here.
        (JavaScript, [b'/', ..]) if previous == "return" || "(,=:[!&|?{;>".contains(previous) => {
            escaped(rest, "/", false)
        }
        (_, [b'"' | b'\'', ..]) => escaped(rest, &rest[..1], false),
        _ => None,
    }
}

/// The length of a string that `quote` opens and closes, and in which a backslash escapes.
fn escaped(rest: &str, quote: &str, spans_lines: bool) -> Option<usize> {
    let bytes = rest.as_bytes();
    let mut end = quote.len();
    loop {
        match bytes.get(end) {
            None => return Some(rest.len()),
            Some(b'\n') if !spans_lines => return Some(end),
            Some(b'\\') => end += 2,
            Some(_) if bytes[end..].starts_with(quote.as_bytes()) => {
                return Some(end + quote.len());
            }
            Some(_) => end += 1,
        }
    }
}

#[cfg(test)]
mod tests {
    use clap::ValueEnum;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::Language::*;
    use super::*;

    #[test]
    fn comments_and_strings_hide_code() {
        for (language, source) in [
            (C, "// hidden\n/* hidden */ '\"' \"\\\" hidden\" shown"),
            (C, "/* /* hidden */ shown"),
            (Cpp, "1'000 R\"x(\" )\" hidden)x\" shown"),
            (Go, "`\\` \"hidden\" `\nhidden` shown"),
            (Java, "\"\"\"\n\" hidden\n\"\"\" shown"),
            (JavaScript, "s.split(/'hidden/); `\nhidden`; a / shown / b"),
            (Python, "# hidden\n'''\nhidden ' ''' 7 // shown"),
            (Rust, "/* /* */ hidden */ r#\"\" hidden\"# '\"' '\\'' &'a shown &'a \"\nhidden\""),
        ] {
            let tokens = Tokens::new(language, source);
            assert!(tokens.has(&["shown"]) && !tokens.has(&["hidden"]), "{source}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_text_gives_tokens_in_order(pieces in prop::collection::vec(
            prop::sample::select("\"'`/*#\\\n rR(){}é1".chars().collect::<Vec<_>>()), 0..24,
        )) {
            let source: String = pieces.into_iter().collect();
            for &language in Language::value_variants() {
                let Tokens(tokens) = Tokens::new(language, &source);
                prop_assert!(tokens.windows(2).all(|pair| pair[0].end() <= pair[1].start));
            }
        }
    }
}
