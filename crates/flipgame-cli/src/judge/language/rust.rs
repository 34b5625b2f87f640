use anyhow::Result;

use super::{Job, supplied};
use crate::judge::process::Launch;

/// Globs, which give way to the solution's own imports and names.
const IMPORTS: &str = "use std::{cmp::*, collections::*};\n";

pub fn build(job: &Job, file: &str) -> Result<Launch> {
    let Job { workspace, source, .. } = job;
    let rustc = workspace.tool(&["rustc"], "Rust")?;
    let tokens = source.tokens();
    let has_impl = tokens.has_outermost(&["impl", "Solution"]);
    let is_declared = ["struct", "enum", "type"].iter().any(|word| tokens.has(&[word, "Solution"]));

    let mut additions = String::from(IMPORTS);
    if has_impl && !is_declared {
        additions += "struct Solution;\n";
    }
    if let Some(function) = job.function {
        job.supply(supplied!("flipgame_adapter.rs"))?;
        let name = function.name;
        let is_method = has_impl && tokens.find(&["fn", name]).any(|found| found[0].depth > 0);
        let owner = if is_method { "Solution::" } else { "" };
        // `into` serves both String and &str.
        additions += &format!(
            "mod flipgame_adapter;\n\
             fn main() {{ flipgame_adapter::serve(|board| {owner}{name}(board.into())).unwrap() }}\n"
        );
    }
    workspace.write("flipgame_additions.rs", &additions)?;
    workspace.write(file, &format!("{}include!(\"flipgame_additions.rs\");\n", source.text))?;

    // As on LeetCode, arithmetic wraps.
    let rustc = rustc.with(["-O", "-Awarnings", "-Cstrip=debuginfo"]);
    let compile = |edition| {
        workspace.compile(
            &rustc.clone().with(["--edition", edition, "-o", "solution", file]),
            "--version",
        )
    };
    // Each edition takes code that the other refuses.
    compile("2021").or_else(|error| compile("2024").map_err(|_| error))?;
    Ok(workspace.launch_built("solution")?.with_variable("RUST_BACKTRACE", "0"))
}
