//! The `outwit` command with one puzzle linked, so that the daily loop builds no other.

include!(concat!(env!("OUT_DIR"), "/linked.rs"));

#[global_allocator]
static METER: outwit_system::Meter = outwit_system::Meter;

fn main() -> std::process::ExitCode {
    outwit_commands::main()
}
