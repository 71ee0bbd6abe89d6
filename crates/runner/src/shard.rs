//! Shards: the part of a count or a sweep that one run did, and the joining of them all.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use outwit_query::flags::MAX_ROUNDS;
use outwit_query::{Error, Given, Request, Result, Setup, Task, Text};
use outwit_registry::host::Registry;
use outwit_registry::{Job, Shard};
use outwit_system::Origin;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;
use twox_hash::XxHash64;

use crate::sweep::row::Row;
use crate::sweep::table::Layout;

const FORMAT: &str = "outwit shard";
/// The `version` that shards are written with, and the latest that is read.
const VERSION: u64 = 1;

/// One run's share of a job.
#[derive(Debug, Serialize, Deserialize)]
pub struct ShardFile {
    shard: usize,
    of: usize,
    /// The job's identity.
    job: String,
    /// The line of an [`Origin`]. Release 0.1 wrote none.
    #[serde(default)]
    origin: String,
    work: Work,
}

/// What a job's shards hold.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Work {
    /// Parts of a count.
    Count(CountParts),
    /// Rows of a sweep.
    Sweep {
        /// Its columns.
        layout: Layout,
        /// How many cells the whole sweep has.
        cells: usize,
        /// The rows.
        rows: Vec<Row>,
    },
}

/// A count, and the finished parts that its engine needs.
#[derive(Debug, Serialize, Deserialize)]
pub struct CountParts {
    puzzle: String,
    params: Vec<String>,
    start: Option<String>,
    engine: Option<String>,
    max_rounds: Option<u64>,
    /// The words of each part, in decimal.
    parts: BTreeMap<String, Vec<String>>,
}

impl CountParts {
    /// The parts that this run of a count finished.
    pub fn new(task: &Task, job: &Job) -> Self {
        let Task { instance, request, .. } = task;
        let given = instance.params.iter().filter(|param| param.given);
        let decimal = |(name, words): (&String, &Vec<u64>)| {
            (name.clone(), words.iter().map(u64::to_string).collect())
        };
        Self {
            puzzle: instance.entry.name.into(),
            params: given.map(|param| format!("{}={}", param.name, param.ron)).collect(),
            start: instance.start_text(),
            engine: request.setup.engine.as_ref().map(|name| name.value.clone()),
            max_rounds: request.number(MAX_ROUNDS),
            parts: job.parts().iter().map(decimal).collect(),
        }
    }

    /// Gives the parts to the job, and returns the question that its engine can now finish.
    pub fn resume(self, registry: &Registry, job: &Job) -> Result<Request> {
        for (name, words) in self.parts {
            let words = words.iter().map(|word| word.parse()).try_collect();
            job.parts()
                .insert(name, words.map_err(|_| Error::input("a shard's parts are not numbers"))?);
        }
        let mut setup = Setup::of_words(registry, &self.puzzle, &self.params)?;
        (setup.start, setup.engine) =
            (self.start.map(Text::argument), self.engine.map(Text::argument));
        let request = Request::new(setup, &Text::argument("count"))?;
        self.max_rounds.iter().try_fold(request, |it, most| it.with(MAX_ROUNDS, Given::typed(most)))
    }
}

fn checksum(content: &str) -> String {
    format!("{:016x}", XxHash64::oneshot(0, content.as_bytes()))
}

/// A shard's file, with its content still the text that the checksum is of.
#[derive(Deserialize)]
struct Envelope<'a> {
    #[serde(default)]
    format: Value,
    #[serde(default)]
    version: Value,
    #[serde(default)]
    checksum: Value,
    #[serde(borrow)]
    content: Option<&'a RawValue>,
}

impl ShardFile {
    /// A share of the job with this identity.
    pub fn new(shard: Shard, job: String, origin: &Origin, work: Work) -> Self {
        Self { shard: shard.number, of: shard.of, job, origin: origin.to_string(), work }
    }

    /// The one line of its file.
    pub fn to_json(&self) -> String {
        let content = serde_json::to_string(self).expect("our own types can be written");
        let checksum = checksum(&content);
        format!(
            r#"{{"format":"{FORMAT}","version":{VERSION},"checksum":"{checksum}","content":{content}}}"#
        )
    }

    /// A shard has no limit on its size but the job's memory.
    fn load(path: &Path, job: &Job) -> Result<Self> {
        let refuse = |why: String| Error::input(format!("{} is refused: {why}", path.display()));
        let not_a_shard = |error| refuse(format!("it is not a whole shard ({error})"));
        let bytes = path.metadata().map_or(0, |file| file.len());
        job.afford(2 * u128::from(bytes), &format!("reading {}", path.display()))?;
        let text = outwit_system::read_text_within(path, bytes.max(outwit_system::MAX_FILE_BYTES))?;
        let file: Envelope = serde_json::from_str(&text).map_err(not_a_shard)?;
        let Some(content) = file.content.filter(|_| file.format == FORMAT).map(RawValue::get)
        else {
            return Err(refuse("it is not a shard; perhaps its run was stopped".into()));
        };
        if file.version.as_u64().is_none_or(|version| !(1..=VERSION).contains(&version)) {
            return Err(refuse(format!(
                "it has version {}, and this release reads {VERSION}",
                file.version
            )));
        }
        if file.checksum == checksum(content) {
            return serde_json::from_str(content).map_err(not_a_shard);
        }
        // It may only have been laid out again, as by `jq`.
        let compact = serde_json::from_str::<Value>(content).map_err(not_a_shard)?.to_string();
        if file.checksum != checksum(&compact) {
            return Err(refuse("it is damaged (its checksum differs)".into()));
        }
        serde_json::from_str(&compact).map_err(not_a_shard)
    }

    /// Its job in a user's words. A sweep's identity ends with its options, as a JSON list.
    fn describe(&self) -> String {
        let job = self.job.rfind(" [[").map_or(&*self.job, |options| &self.job[..options]);
        format!("one of {} shards of `{job}`", self.of)
    }
}

/// Joins the shards of one job, of which each must be there once, and unless forced, all of one
/// origin. Returns that too.
pub fn merge(paths: &[PathBuf], job: &Job, force: bool) -> Result<(Work, Origin)> {
    const MOST_NAMED: usize = 20;
    let files: Vec<_> = paths
        .iter()
        .map(|path| ShardFile::load(path, job).map(|it| (path.display(), it)))
        .try_collect()?;
    let (first_path, first) = files.first().ok_or_else(|| Error::input("there is no shard"))?;
    let mut seen = BTreeMap::new();
    for (path, file) in &files {
        if (&file.job, file.of) != (&first.job, first.of) {
            let error = Error::input(format!("{path} is foreign: it is {}", file.describe()));
            return Err(error.help(match file.describe() == first.describe() {
                true => format!(
                    "{first_path} was run with another strategy, start, side, seed, engine or limit"
                ),
                false => format!("{first_path} is {}", first.describe()),
            }));
        }
        if let Some(other) = seen.insert(file.shard, path) {
            return Err(Error::input(format!(
                "shard {}/{} is repeated: {other} and {path}",
                file.shard, file.of
            )));
        }
    }
    let missing = (1..=first.of).filter(|number| !seen.contains_key(number)).take(MOST_NAMED);
    let missing = missing.map(|number| format!("{number}/{}", first.of)).join(", ");
    if !missing.is_empty() {
        return Err(Error::input(format!("these shards are missing: {missing}")));
    }
    let mut origins = files.iter().map(|(path, file)| (path, Origin::parse(&file.origin)));
    let (model, origin) =
        origins.find(|it| !it.1.is_empty()).unwrap_or((first_path, Origin::default()));
    for (path, other) in origins.filter(|_| !force) {
        if let Some(what) = origin.difference(&other) {
            return Err(outdated(format!(
                "{path} is foreign: {what} changed between {model} and it"
            )));
        }
    }
    let mut works = files.into_iter().map(|(_, file)| file.work);
    let mut whole = works.next().expect("there is a first");
    for work in works {
        match (&mut whole, work) {
            (Work::Count(all), Work::Count(more)) => all.parts.extend(more.parts),
            (Work::Sweep { rows, .. }, Work::Sweep { rows: more, .. }) => rows.extend(more),
            _ => return Err(Error::input("the shards are of different kinds")),
        }
    }
    if let Work::Sweep { rows, cells, .. } = &mut whole {
        rows.sort_by_key(|row| row.index);
        if !rows.iter().map(|row| row.index).eq(0..*cells) {
            return Err(Error::input("the shards do not hold each cell once"));
        }
    }
    Ok((whole, origin))
}

/// The refusal of shards that were made from something that has changed.
pub fn outdated(why: String) -> Error {
    Error::input(why).help_with_option(
        "run the old shards again; or, if the change alters no answer, merge them with",
        "force",
    )
}
