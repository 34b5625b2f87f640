//! From a file to something that runs, in each language.
//!
//! A function is joined to a small adapter from `adapters/`. The user's lines keep their numbers.

mod c;
mod go;
mod java;
mod javascript;
mod python;
mod rust;

use std::path::Path;

use anyhow::Result;
use clap::ValueEnum;

use super::process::Launch;
use super::source::{Function, Source};
use super::workspace::Workspace;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Language {
    #[value(alias = "py")]
    Python,
    C,
    #[value(name = "c++", aliases = ["cpp", "cc", "cxx"])]
    Cpp,
    Java,
    #[value(name = "javascript", aliases = ["js", "cjs", "mjs"])]
    JavaScript,
    Go,
    #[value(alias = "rs")]
    Rust,
}

/// A solution to build.
pub struct Job<'a> {
    pub workspace: &'a Workspace<'a>,
    pub source: &'a Source,
    /// The function to call, unless the file is a whole program.
    pub function: Option<Function>,
}

impl Language {
    pub fn of_file(path: &Path) -> Option<Self> {
        Self::from_str(path.extension()?.to_str()?, true).ok()
    }
}

/// Whether the file has a `main`, or is a script that reads standard input or does nothing but print.
pub fn is_program(workspace: &Workspace, source: &Source) -> Result<bool> {
    let tokens = source.tokens();
    let only_prints = |words: &[&str]| {
        let is_function = tokens.has(&["Solution"]) || !source.functions().is_empty();
        !is_function && words.iter().any(|word| tokens.has(&[word]))
    };
    Ok(match source.language {
        Language::Python => python::reads_input(&tokens) || only_prints(&["print", "stdout"]),
        Language::C | Language::Cpp => c::has_main(workspace, source)?,
        Language::Java => tokens.has(&["void", "main", "("]),
        Language::JavaScript => {
            javascript::reads_input(&tokens) || only_prints(&["console", "stdout"])
        }
        Language::Go => tokens.has_outermost(&["func", "main", "("]),
        Language::Rust => tokens.has_outermost(&["fn", "main", "("]),
    })
}

/// The name of the source's copy in the workspace, which messages must not show.
pub fn copy_name(source: &Source) -> String {
    match source.language {
        Language::Python => "solution.py".into(),
        Language::C => "solution.c".into(),
        Language::Cpp => "solution.cpp".into(),
        Language::Java => java::file_name(&source.tokens()),
        Language::JavaScript => javascript::file_name(&source.tokens()).into(),
        Language::Go => "solution.go".into(),
        Language::Rust => "solution.rs".into(),
    }
}

pub fn build(job: &Job) -> Result<Launch> {
    let file = &copy_name(job.source);
    let launch = match job.source.language {
        Language::Python => python::build(job, file),
        Language::C | Language::Cpp => c::build(job, file),
        Language::Java => java::build(job, file),
        Language::JavaScript => javascript::build(job, file),
        Language::Go => go::build(job, file),
        Language::Rust => rust::build(job, file),
    };
    let is_adapter = job.function.is_some() || job.source.language == Language::Python;
    Ok(Launch { is_adapter, ..launch? })
}

/// A file of `adapters/`: its name and its text.
struct Supplied(&'static str, &'static str);

macro_rules! supplied {
    ($name:literal) => {
        super::Supplied($name, include_str!(concat!("../adapters/", $name)))
    };
}
use supplied;

impl Job<'_> {
    /// Writes the file, and returns its name.
    fn supply(&self, Supplied(name, text): Supplied) -> Result<&'static str> {
        self.workspace.write(name, text)?;
        Ok(name)
    }
}

/// Turns these bytes into spaces, so that the rest keeps its lines and columns.
fn blank(text: &mut String, range: std::ops::Range<usize>) {
    let blanks = text[range.clone()].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' });
    text.replace_range(range, &blanks.collect::<String>());
}
