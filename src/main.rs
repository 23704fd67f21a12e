//! The `snl` command.

fn main() -> std::process::ExitCode {
    snl::cli::main()
}
