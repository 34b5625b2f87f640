//! Judges a user's own solution: build it, try it on the suite, shrink what fails, report.

mod excerpt;
mod language;
mod process;
mod reason;
mod reply;
mod report;
mod runner;
mod schedule;
mod shrink;
mod source;
mod suite;
mod tokens;
mod trial;
mod workspace;

use std::ffi::{OsStr, OsString};
use std::time::Duration;

use anyhow::{Context, Result, bail};

use crate::cases::Problem;
use crate::output;
use excerpt::{excerpt, renamed};
use language::Job;
pub use language::Language;
use process::{Event, Launch, Supervisor};
pub use report::{Report, Verdict};
use runner::{Response, Runner};
use source::Function;
pub use source::Source;
use suite::Tier;
use trial::Trial;
use workspace::{CompileError, Workspace};

/// A board must fit in a pipe, and its next boards in the limit on output.
pub const MAX_LENGTH: usize = 2000;

pub enum Solution {
    File(Source),
    /// A line for the shell.
    Command(OsString),
}

pub struct Judge {
    pub problem: Option<Problem>,
    pub seed: u64,
    pub max_length: Option<usize>,
    /// The time for one board.
    pub timeout: Duration,
}

impl Judge {
    pub fn judge(&self, solution: &Solution) -> Result<Report> {
        let supervisor = Supervisor::new()?;
        let report = Workspace::new(&supervisor).and_then(|workspace| match solution {
            Solution::Command(command) => self.command(&workspace, command),
            Solution::File(source) => self.file(&workspace, source).or_else(|error| {
                let CompileError(message) = error.downcast()?;
                Ok(Report::compile_error(renamed(&excerpt(&message), &workspace, source)))
            }),
        });
        supervisor.finish()?;
        report
    }

    fn command(&self, workspace: &Workspace, command: &OsStr) -> Result<Report> {
        let shell = Launch { directory: None, ..workspace.launch("/bin/sh") };
        let mut runner = Runner::new(
            workspace.supervisor,
            shell.with(["-c"]).with([command]),
            false,
            self.timeout,
        );
        let first = runner.warm_up()?;
        // The shell's statuses for what is not executable and what is not there.
        if matches!(first.event, Event::Exited(status) if matches!(status.code(), Some(126 | 127)))
        {
            bail!("cannot run the command: {}", excerpt(&first.errors));
        }
        let problem = self.program_problem(&mut runner, None)?;
        self.try_suite(Trial { runner, problem }, None, str::to_owned)
    }

    fn file(&self, workspace: &Workspace, source: &Source) -> Result<Report> {
        let is_program = language::is_program(workspace, source)?;
        let function = if is_program { None } else { Some(self.function(source)?) };
        let job = Job { workspace, source, function };
        let mut runner =
            Runner::new(workspace.supervisor, language::build(&job)?, !is_program, self.timeout);
        let problem = match function {
            Some(function) => function.problem,
            None => self.program_problem(&mut runner, source.functions().first())?,
        };
        let rename = |message: &str| renamed(message, workspace, source);
        let report = self.try_suite(Trial { runner, problem }, function, rename)?;
        // A main that only tries the function on an example fails at once.
        if let (None, Some(function)) = (function, source.functions().first())
            && report.verdict != Verdict::Accepted
            && report.passed < 3
        {
            output::note(format_args!(
                "the file is judged as a whole program; without its main, {} is judged",
                function.name
            ));
        }
        Ok(report)
    }

    fn function(&self, source: &Source) -> Result<Function> {
        let functions = source.functions();
        let usual = |problem| Function::spellings(problem, source.language)[0];
        let name = &source.name;
        match (self.problem, &functions[..]) {
            (None, []) => bail!(
                "{name} defines neither {} nor {}, and is no whole program, which has a main or \
                 reads standard input",
                usual(Problem::Win).name,
                usual(Problem::Moves).name
            ),
            (None, [first, others @ ..]) => {
                for other in others {
                    let (first, other) = (first.name, other.name);
                    output::note(format_args!("judging {first}; --problem moves judges {other}"));
                }
                Ok(*first)
            }
            // A syntax error may hide the function, so the compiler has the last word.
            (Some(problem), []) => Ok(usual(problem)),
            (Some(problem), [first, ..]) => {
                let found = functions.iter().find(|function| function.problem == problem);
                found.copied().with_context(|| {
                    format!(
                        "{name} defines {}, but --problem asks for {}",
                        first.name,
                        usual(problem).name
                    )
                })
            }
        }
    }

    /// A program shows its problem by the form of its output, since a function in it may be a
    /// mere helper.
    fn program_problem(&self, runner: &mut Runner, named: Option<&Function>) -> Result<Problem> {
        if let Some(problem) = self.problem {
            return Ok(problem);
        }
        let named = named.map(|function| function.problem);
        for board in ["++", "+"] {
            if let Response::Answered(output) = runner.ask(board)?
                // Silence is a list of no boards, but weaker evidence than a name.
                && (named.is_none() || !output.trim().is_empty())
                && let Some(problem) = reply::problem_of(&output)
            {
                return Ok(problem);
            }
        }
        Ok(named.unwrap_or_else(|| {
            output::note("the output shows no problem, so it is judged as win; --problem sets it");
            Problem::Win
        }))
    }

    fn try_suite(
        &self,
        mut trial: Trial,
        function: Option<Function>,
        rename: impl Fn(&str) -> String,
    ) -> Result<Report> {
        let (subject, last_tier) = match (function, trial.problem) {
            (Some(function), _) => (function.name, Tier::Thorough),
            (None, Problem::Win) => ("the program for win", Tier::Ample),
            (None, Problem::Moves) => ("the program for moves", Tier::Ample),
        };
        let max_length = self.max_length.unwrap_or(trial.problem.max_length());
        let outcome = trial.run(&suite::suite(trial.problem, max_length, self.seed, last_tier)?)?;
        Report::new(&trial, outcome, subject, rename)
    }
}
