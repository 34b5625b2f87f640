use std::io::Write;

use anyhow::Result;
use clap::CommandFactory;

use crate::output::Output;

/// Print shell completions
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  flipgame completions bash > ~/.local/share/bash-completion/completions/flipgame
  flipgame completions fish > ~/.config/fish/completions/flipgame.fish")]
pub struct Args {
    /// The shell to print them for
    shell: clap_complete::Shell,
}

impl Args {
    pub fn run(self, out: &mut Output) -> Result<()> {
        // The generator panics on a failed write, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut super::Cli::command(), "flipgame", &mut script);
        Ok(out.write_all(&script)?)
    }
}
