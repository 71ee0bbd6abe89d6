//! Run with no arguments, it checks the library's items. With any, it is the command line.

mod rules;
mod specs;
mod values;

fn main() -> std::process::ExitCode {
    if std::env::args().len() > 1 {
        return outwit::main();
    }
    values::answers();
    values::jobs();
    values::scenes();
    values::stops();
    values::programs();
    values::wrappers();
    println!("The released items work.");
    std::process::ExitCode::SUCCESS
}
