//! The page with no server. `outwit site` does the work, on a crate that links the chosen puzzles.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use clap::Args;

use crate::workspace::{Workspace, succeed};

#[derive(Args)]
pub(crate) struct Site {
    /// The folder to write to
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The puzzles to show [default: all]
    #[arg(value_name = "PUZZLE")]
    puzzles: Vec<String>,
    /// Write one puzzle as one HTML file, which opens from disk
    #[arg(long)]
    single: bool,
    /// Replace files there that Outwit did not write
    #[arg(long)]
    force: bool,
    /// A folder with a `cargo` and a `rustc` that have the WebAssembly target
    #[arg(long, value_name = "DIR")]
    toolchain: Option<PathBuf>,
}

impl Site {
    pub(crate) fn run(&self, workspace: &Workspace) -> Result<()> {
        let source = workspace.target.join("site-engine");
        self.write_crate(workspace, &source)?;
        succeed(&mut workspace.cargo("build --release --package outwit"))?;
        let mut outwit = Command::new(workspace.target.join("release/outwit"));
        outwit.env("CARGO_TARGET_DIR", source.join("target"));
        outwit.arg("site").arg(std::path::absolute(&self.folder)?).args(&self.puzzles);
        outwit.arg("--crate").arg(&source).args(self.single.then_some("--single"));
        outwit.args(self.force.then_some("--force"));
        if let Some(toolchain) = &self.toolchain {
            outwit.arg("--toolchain").arg(std::path::absolute(toolchain)?);
        }
        succeed(&mut outwit)
    }

    fn write_crate(&self, workspace: &Workspace, source: &Path) -> Result<()> {
        let mut linked = vec![("wasm".to_owned(), workspace.root.join("crates/wasm"))];
        for name in self.puzzles.iter().map(|name| name.to_lowercase()) {
            let folder = workspace.root.join("puzzles").join(&name);
            ensure!(folder.is_dir(), "there is no puzzle `{name}`; `cargo outwit list` names them");
            linked.push((name, folder));
        }
        if self.puzzles.is_empty() {
            linked.push(("catalog".into(), workspace.root.join("crates/catalog")));
        }
        linked.sort();
        linked.dedup();
        let mut manifest =
            "[workspace]\n\n[package]\nname = \"site-engine\"\nedition = \"2024\"\n\n\
                            [dependencies]\n"
                .to_owned();
        let mut program = "fn main() {}\n".to_owned();
        for (name, folder) in linked {
            manifest += &format!("outwit-{name} = {{ path = {:?} }}\n", folder.to_string_lossy());
            program += &format!("use outwit_{} as _;\n", name.replace('-', "_"));
        }
        fs::create_dir_all(source.join("src"))?;
        fs::write(source.join("Cargo.toml"), manifest)?;
        fs::write(source.join("src/main.rs"), program)?;
        fs::copy(workspace.root.join("Cargo.lock"), source.join("Cargo.lock"))?;
        Ok(())
    }
}
