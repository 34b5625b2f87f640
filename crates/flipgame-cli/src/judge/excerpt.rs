//! The part of a tool's message that concerns the user.

use super::language;
use super::source::Source;
use super::workspace::Workspace;

const MAX_CHARACTERS: usize = 600;
const FIRST_LINES: usize = 24;
const LAST_LINES: usize = 12;

/// Lines about the judge's adapters, and about the machinery that calls them.
const NOISE: &[&str] = &[
    "flipgame_adapter",
    "flipgameSolve",
    "flipgameServe",
    "flipgame_main",
    "FlipgameAdapter",
    "# solution",
    "at java.base/jdk.internal.reflect",
    "at java.base/java.lang.reflect",
    "node:internal/",
    "__libc_start",
    " in _start ",
];

pub fn abridged(text: &str) -> String {
    match text.char_indices().nth(MAX_CHARACTERS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// Speaks of the user's file rather than of its copy.
pub fn renamed(message: &str, workspace: &Workspace, source: &Source) -> String {
    let copy = language::copy_name(source);
    let directory = workspace.path("").display().to_string();
    let message = message.replace(&format!("file://{directory}"), "").replace(&directory, "");
    message.replace(&format!("./{copy}"), &copy).replace(&copy, &source.name)
}

/// The start and the end of a message, since languages put the cause at either.
pub fn excerpt(message: &str) -> String {
    let mut lines: Vec<&str> = Vec::new();
    for line in from_the_error(message).lines() {
        // A compiler's complaint about an adapter's call concerns the solution's signature.
        if line.contains("rror") && !line.contains(" at ") || !is_noise(line) {
            lines.push(line);
        }
        // After this line the sanitizer prints a map of memory.
        if line.starts_with("SUMMARY: AddressSanitizer") {
            break;
        }
    }
    // The sanitizer numbers the frames of an endless recursion.
    lines.dedup_by_key(|line| {
        line.split_once(" in ")
            .filter(|_| line.trim_start().starts_with('#'))
            .map_or(*line, |(_, frame)| frame)
    });
    if lines.len() > FIRST_LINES + LAST_LINES + 1 {
        lines.splice(FIRST_LINES..lines.len() - LAST_LINES, ["…"]);
    }
    lines.into_iter().map(abridged).collect::<Vec<_>>().join("\n").trim().into()
}

fn is_noise(line: &str) -> bool {
    NOISE.iter().any(|noise| line.contains(noise))
}

/// Leaves out all but the last few debug prints before a report whose start is known.
fn from_the_error(message: &str) -> &str {
    const STARTS: [&str; 6] = [
        "Traceback (most recent call last)",
        "ERROR: AddressSanitizer",
        "panic: ",
        "fatal error: ",
        "panicked at",
        "java.lang.",
    ];
    let start = STARTS.iter().filter_map(|start| message.find(start)).min().unwrap_or(0);
    &message[message[..start].rmatch_indices('\n').nth(4).map_or(0, |(end, _)| end + 1)..]
}
