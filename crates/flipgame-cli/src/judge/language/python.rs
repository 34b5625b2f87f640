use anyhow::Result;

use super::{Job, supplied};
use crate::judge::process::Launch;
use crate::judge::tokens::Tokens;

/// Compiles a file, and prints the real interpreter, since a version manager's shim is slow.
const CHECK: &str = "import sys; sys.tracebacklimit = 0; \
    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec'); print(sys.executable)";

pub fn reads_input(tokens: &Tokens) -> bool {
    let calls: [&[&str]; 5] =
        [&["input", "("], &["stdin"], &["fileinput"], &["open", "(", "0"], &["read", "(", "0"]];
    // A call may also stand inside an f-string.
    let is_input =
        |text: &str| text.contains("/dev/stdin") || text.contains('{') && text.contains("(input()");
    calls.iter().any(|call| tokens.has(call)) || tokens.0.iter().any(|token| is_input(token.text))
}

pub fn build(job: &Job, file: &str) -> Result<Launch> {
    let python = job.workspace.tool(&["python3", "python"], "Python")?;
    job.workspace.write(file, &job.source.text)?;
    let real = job.workspace.compile(&python.with(["-c", CHECK, file]), "--version")?;
    let python = job.workspace.launch(real.lines().last().unwrap_or_default());
    // With a fixed order of sets, a verdict can be repeated.
    let python = python.with_variable("PYTHONHASHSEED", "0").with_variable("PYTHONUTF8", "1");
    let python = python.with([job.supply(supplied!("flipgame_adapter.py"))?, file]);
    Ok(python.with(job.function.map(|function| function.name)))
}
