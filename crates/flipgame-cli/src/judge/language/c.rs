//! C and C++.

use anyhow::Result;

use super::{Job, Language, supplied};
use crate::cases::Problem;
use crate::judge::process::Launch;
use crate::judge::source::{Function, Source};
use crate::judge::tokens::Tokens;
use crate::judge::workspace::{CompileError, Workspace};
use crate::output;

/// Leaks are no failure, and freed memory should not count against the limit for long.
const SANITIZER_OPTIONS: &str =
    "detect_leaks=0:handle_abort=1:handle_sigill=1:quarantine_size_mb=8:malloc_context_size=0";

/// Older sanitizers fail at random in a position-independent program on newer Linux kernels.
const SANITIZER: &[&str] = if cfg!(target_os = "linux") {
    &["-fsanitize=address", "-no-pie"]
} else {
    &["-fsanitize=address"]
};

fn compiler(workspace: &Workspace, language: Language) -> Result<Launch> {
    Ok(if language == Language::C {
        let compiler = workspace.tool(&["gcc", "cc", "clang"], "C")?;
        compiler.with(["-std=gnu11", "-Werror=implicit-function-declaration"])
    } else {
        let compiler = workspace.tool(&["g++", "c++", "clang++"], "C++")?;
        let probe = compiler.clone().with(["-std=gnu++2b", "-E", "-xc++", "/dev/null"]);
        let standard = if workspace.run(&probe)?.has_succeeded() { "2b" } else { "17" };
        compiler.with([&format!("-std=gnu++{standard}"), "-D_GLIBCXX_ASSERTIONS"])
    })
}

pub fn has_main(workspace: &Workspace, source: &Source) -> Result<bool> {
    let defines_main = |tokens: &Tokens| tokens.has_outermost(&["main", "("]);
    let tokens = source.tokens();
    let has_conditions = ["if", "ifdef", "ifndef"].iter().any(|word| tokens.has(&["#", word]));
    if !(has_conditions && defines_main(&tokens)) {
        return Ok(defines_main(&tokens));
    }
    // Only the preprocessor knows whether a main under `#ifdef LOCAL` is there.
    let file = super::copy_name(source);
    workspace.write(&file, &source.text)?;
    let preprocessor = compiler(workspace, source.language)?.with(["-E", "-P", &file]);
    let expanded = workspace.compile(&preprocessor, "--version")?;
    Ok(defines_main(&Tokens::new(source.language, &expanded)))
}

pub fn build(job: &Job, file: &str) -> Result<Launch> {
    let Job { workspace, source, .. } = job;
    let compiler = compiler(workspace, source.language)?.with(["-O2", "-g1", "-o", "solution"]);
    let solution = || {
        let built = workspace.launch_built("solution");
        built.map(|launch| launch.with_variable("ASAN_OPTIONS", SANITIZER_OPTIONS))
    };

    workspace.write(file, "int main(void) { return 0; }\n")?;
    let sanitizing = compiler.clone().with(SANITIZER);
    let sanitizer_works = workspace.run(&sanitizing.clone().with([file]))?.has_succeeded()
        && workspace.run(&solution()?)?.has_succeeded();
    if !sanitizer_works {
        output::note("AddressSanitizer does not work here, so memory errors may go unseen");
    }
    let compiler = if sanitizer_works { sanitizing } else { compiler };

    workspace.write(file, &source.text)?;
    let compile = |compiler: Launch| workspace.compile(&compiler.with(["-lm"]), "--version");
    let prelude = job.supply(supplied!("flipgame_prelude.h"))?;
    let with_prelude = compiler.clone().with(["-include", prelude]);
    match job.function {
        Some(function) => compile(with_prelude.with(adapter_words(job, file, function)?)),
        // A program's own names may clash with the prelude's, so it is first tried as it stands.
        None => match compile(compiler.with([file])) {
            Err(error) if error.is::<CompileError>() => compile(with_prelude.with([file])),
            compiled => compiled,
        },
    }?;
    solution()
}

fn adapter_words(job: &Job, file: &str, function: Function) -> Result<Vec<String>> {
    let adapter = job.supply(match job.source.language {
        Language::C => supplied!("flipgame_adapter.c"),
        _ => supplied!("flipgame_adapter.cpp"),
    })?;
    let tokens = job.source.tokens();
    let has_class = tokens.has(&["class", "Solution"]) || tokens.has(&["struct", "Solution"]);
    let mut words = ["-include", file, adapter].map(String::from).to_vec();
    words.push(format!("-DFLIPGAME_FUNCTION={}", function.name));
    words.extend(has_class.then(|| "-DFLIPGAME_METHOD".into()));
    words.extend((function.problem == Problem::Moves).then(|| "-DFLIPGAME_MOVES".into()));
    Ok(words)
}
