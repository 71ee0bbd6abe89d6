//! The command line, with three puzzles of its own.

mod rules;
mod specs;

fn main() -> std::process::ExitCode {
    outwit::main()
}
