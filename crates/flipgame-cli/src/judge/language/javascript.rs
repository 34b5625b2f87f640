use anyhow::{Result, ensure};

use super::{Job, supplied};
use crate::judge::process::Launch;
use crate::judge::tokens::Tokens;

pub fn reads_input(tokens: &Tokens) -> bool {
    let words = ["stdin", "readFileSync", "readFile", "readSync", "createReadStream"];
    words.into_iter().any(|word| tokens.has(&[word]))
}

/// Node tells a module from a script by the name.
pub fn file_name(tokens: &Tokens) -> &'static str {
    let imports = tokens.find(&["import", "_"]).any(|found| found[1].text != "(");
    let awaits = tokens.has_outermost(&["await"]) && !tokens.has(&["require", "("]);
    let is_module = imports || awaits || tokens.has_outermost(&["export"]);
    if is_module { "solution.mjs" } else { "solution.cjs" }
}

pub fn build(job: &Job, file: &str) -> Result<Launch> {
    let node = job.workspace.tool(&["node", "nodejs"], "JavaScript")?;
    let node = node.with_variable("FORCE_COLOR", "0");
    job.workspace.write(file, &job.source.text)?;
    job.workspace.compile(&node.clone().with(["--check", file]), "--version")?;
    let node = node.with(["--stack-size=7000"]);
    let Some(function) = job.function else { return Ok(node.with([file])) };

    let [bare, owner] = [function.name, "Solution"]
        .map(|name| format!("typeof {name} === 'undefined' ? undefined : {name}"));
    let found = format!(";globalThis.flipgameFound = {{ bare: {bare}, Owner: {owner} }};");
    job.workspace.write(file, &format!("{}{found}\n", job.source.text))?;
    let adapter = job.supply(supplied!("flipgame_adapter.cjs"))?;
    let checked = job.workspace.run(&node.clone().with(["--check", adapter]))?;
    ensure!(checked.has_succeeded(), "judging JavaScript needs Node.js 16 or later");
    Ok(node.with([adapter, file, function.name]))
}
