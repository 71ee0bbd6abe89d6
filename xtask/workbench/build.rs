//! Writes a `use` for each puzzle whose feature is on. The linker drops a crate that nothing names.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let features = env::var("CARGO_CFG_FEATURE").unwrap_or_default().replace('-', "_");
    let lines = features.split_terminator(',').map(|name| format!("use {name} as _;\n"));
    let folder = env::var_os("OUT_DIR").expect("cargo gives a build script its folder");
    fs::write(Path::new(&folder).join("linked.rs"), lines.collect::<String>())
}
