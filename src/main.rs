//! The `longodds` program.

fn main() -> std::process::ExitCode {
    longodds::unstable::main()
}
