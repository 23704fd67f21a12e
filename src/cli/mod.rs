//! The command line: flags, files and exit status. Each command's flags and `run` are in its own file.

mod analyze;
mod check;
mod compare;
mod diff;
mod explain;
mod failure;
mod figures;
mod fmt;
mod generate;
mod github;
mod impact;
mod import;
mod input;
mod licenses;
mod lsp;
mod manual;
mod margins;
mod measure_flags;
mod output;
mod play;
mod progress;
mod render;
mod replay;
mod serve;
mod simulate;
mod skills;
mod solve;
mod strategy;
mod test;

use std::process::ExitCode;

use clap::{ColorChoice, CommandFactory, FromArgMatches, Parser, Subcommand};
use failure::{Failure, Result};

/// Write Snakes and Ladders house rules, then check, play, analyse and print them.
#[derive(Parser)]
#[command(name = "snl", version, arg_required_else_help = true, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,
}

const EXAMPLES: &str = "Examples:
  snl play classic
  snl analyze classic --rule 'overshoot bounce' --players 2
  snl render goose";

#[derive(Subcommand)]
enum Command {
    Check(check::Check),
    Explain(explain::Explain),
    Play(play::Play),
    Resume(play::Resume),
    Test(test::Test),
    Fmt(fmt::Fmt),
    Solve(solve::Solve),
    Analyze(analyze::Analyze),
    Simulate(simulate::Simulate),
    Compare(compare::Compare),
    Diff(diff::Diff),
    Impact(impact::Impact),
    Strategy(strategy::Strategy),
    Import(import::Import),
    Generate(generate::Generate),
    Render(render::Render),
    Serve(serve::Serve),
    Lsp(lsp::Lsp),
    Completions(manual::Completions),
    Man(manual::Man),
    Licenses(licenses::Licenses),
}

/// Help and usage errors are printed before the arguments have been understood.
fn colour_asked_for() -> ColorChoice {
    let words: Vec<String> =
        std::env::args_os().map(|word| word.to_string_lossy().into()).take_while(|word| word != "--").collect();
    let values = words
        .windows(2)
        .filter_map(|pair| pair[1].strip_prefix("--color=").or((pair[0] == "--color").then_some(&pair[1])));
    values.filter_map(|value| value.parse().ok()).next_back().unwrap_or_default()
}

/// Runs the `snl` command. This is not part of the library's API.
pub fn main() -> ExitCode {
    let matches = Arguments::command().color(colour_asked_for()).get_matches();
    let arguments = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    match arguments.color {
        ColorChoice::Auto => {}
        ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
        ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
    }
    let result = match arguments.command {
        Command::Check(command) => command.run(),
        Command::Explain(command) => command.run(),
        Command::Play(command) => command.run(),
        Command::Resume(command) => command.run(),
        Command::Test(command) => command.run(),
        Command::Fmt(command) => command.run(),
        Command::Solve(command) => command.run(),
        Command::Analyze(command) => command.run(),
        Command::Simulate(command) => command.run(),
        Command::Compare(command) => command.run(),
        Command::Diff(command) => command.run(),
        Command::Impact(command) => command.run(),
        Command::Strategy(command) => command.run(),
        Command::Import(command) => command.run(),
        Command::Generate(command) => command.run(),
        Command::Render(command) => command.run(),
        Command::Serve(command) => command.run(),
        Command::Lsp(command) => command.run(),
        Command::Completions(command) => command.run(),
        Command::Man(command) => command.run(),
        Command::Licenses(command) => command.run(),
    };
    // Annotations that were held back are due whatever the result.
    let annotated = github::finish();
    ExitCode::from(result.and(annotated).map_or_else(Failure::report, |()| 0))
}
