//! The `outwit` command, with the puzzles that come with it.

use outwit_catalog as _;

fn main() -> std::process::ExitCode {
    outwit::main()
}
