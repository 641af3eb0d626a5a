//! The `longodds` program.

fn main() -> std::process::ExitCode {
    longodds::cli::main()
}
