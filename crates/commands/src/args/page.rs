//! The flags of `play`, `serve` and `site`.

use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use clap::Args;
use outwit_query::Patience;

use super::options::seconds;

#[derive(Args)]
pub(crate) struct ThinkArgs {
    /// How long the opponent or a hint may think before settling for less than perfect play [default: 1]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    think: Option<Duration>,
}

impl ThinkArgs {
    pub(crate) fn patience(&self) -> Patience {
        patience(self.think.unwrap_or(Patience::USUAL))
    }
}

pub(crate) fn patience(time: Duration) -> Patience {
    const FOR_EVER: Duration = Duration::from_secs(1 << 32);
    static BEGAN: OnceLock<Instant> = OnceLock::new();
    let clock = || BEGAN.get_or_init(Instant::now).elapsed();
    Patience { clock, time: time.min(FOR_EVER) }
}

#[derive(Args)]
pub(crate) struct SiteArgs {
    /// The folder to write to
    #[arg(value_name = "DIR")]
    pub(crate) folder: PathBuf,
    /// The puzzles to show [default: all]
    #[arg(value_name = "PUZZLE")]
    pub(crate) puzzles: Vec<String>,
    /// Write one puzzle as one HTML file, which opens from disk
    #[arg(long)]
    pub(crate) single: bool,
    /// The crate whose program is built for WebAssembly
    #[arg(long = "crate", value_name = "DIR", default_value = ".")]
    pub(crate) source: PathBuf,
    /// A folder with the `cargo` and `rustc` to build it with, in place of those on the PATH
    #[arg(long, value_name = "DIR")]
    pub(crate) toolchain: Option<PathBuf>,
}
