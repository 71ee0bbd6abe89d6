//! What a function of the package was called with, as a request and a budget.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use outwit_query::{Error, Given, Request, Result, Setup, StrategySpec, Text};
use outwit_registry::host::{
    AnyPuzzle, Named, Registration, Registry, StrategyEntry, intern, inventory,
};
use outwit_registry::{AnyStrategy, Budget, Cx};
use outwit_runner::read;
use outwit_system::{Supervisor, default_memory};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyString};

use crate::interpreter::{host_alone, host_sharing};
use crate::listing::Listing;
use crate::own::start_at;
use crate::spell::Naming;
use crate::strategy::Recipe;
use crate::value::Value;
use crate::watch::watcher;

/// A `Request` of `outwit._request`.
#[derive(FromPyObject)]
pub(crate) struct Call {
    pub(crate) question: String,
    puzzle: String,
    /// Rules in Python.
    listing: Option<Listing>,
    /// A strategy in Python for a built-in puzzle.
    recipe: Option<Recipe>,
    /// Each other keyword as `name=value`: a parameter, or a flag that only some questions have.
    settings: Vec<String>,
    #[pyo3(from_py_with = flags)]
    flags: Vec<(Text, Given)>,
    /// The start as a value, in a tuple of one or none. Its text is among the flags.
    #[pyo3(from_py_with = position)]
    position: Option<Value>,
    strategy_file: Option<PathBuf>,
    pub(crate) proof: Option<PathBuf>,
    pub(crate) force: bool,
    pub(crate) naming: Naming,
    timeout: Option<f64>,
    memory: Option<String>,
    threads: Option<usize>,
    nodes: Option<u64>,
}

/// From a dict of the question's flags. None and False mean that one is not given.
fn flags(dict: &Bound<'_, PyAny>) -> PyResult<Vec<(Text, Given)>> {
    let mut flags = Vec::new();
    for item in dict.call_method0("items")?.try_iter()? {
        let (name, value): (String, Bound<'_, PyAny>) = item?.extract()?;
        let given = match value.extract::<Vec<String>>() {
            _ if value.is_none() => None,
            _ if value.is_instance_of::<PyBool>() => value.is_truthy()?.then_some(Given::On),
            Ok(items) if !value.is_instance_of::<PyString>() => {
                Some(Given::List(items.into_iter().map(Text::argument).collect()))
            }
            _ => Some(Given::typed(value.str()?)),
        };
        flags.extend(given.map(|given| (Text::argument(name), given)));
    }
    Ok(flags)
}

pub(crate) fn position(tuple: &Bound<'_, PyAny>) -> PyResult<Option<Value>> {
    tuple.try_iter()?.next().map(|position| Value::new(&position?)).transpose()
}

impl Call {
    pub(crate) fn has_own_rules(&self) -> bool {
        self.listing.is_some()
    }

    pub(crate) fn supervisor(&self) -> Result<Supervisor> {
        let time = self.timeout.map(Duration::try_from_secs_f64).transpose();
        let memory = self.memory.as_deref().map(str::parse::<bytesize::ByteSize>).transpose();
        let mut budget = Budget::default();
        budget.time = time.map_err(|_| Error::input("`timeout` must be a number of seconds"))?;
        let memory =
            memory.map_err(|_| Error::input("`memory` must be bytes, or as in \"4GiB\""))?;
        budget.memory = Some(memory.map_or_else(default_memory, |size| size.0));
        (budget.threads, budget.nodes) = (self.threads, self.nodes);
        let host = if self.question == "conform" { host_sharing } else { host_alone };
        Ok(Supervisor {
            watcher: Some(watcher),
            host: (self.listing.is_some() || self.recipe.is_some()).then_some(host),
            ..Supervisor::new(budget)
        })
    }

    /// The built-in puzzles, and whatever the call has brought.
    pub(crate) fn registry(&mut self) -> Result<Registry> {
        let mut registry = Registry::linked()?;
        self.listing.take().into_iter().for_each(|it| registry.replace(it.register()));
        if let Some(recipe) = self.recipe.take() {
            let name = Setup::of_words(&registry, &self.puzzle, &[])?.entry.name;
            let mut entries = inventory::iter::<Registration>().map(|it| (it.0)());
            let mut entry = entries.find(|it| it.name == name).expect("it was linked");
            let (name, maker) = (intern(&recipe.name), recipe.maker());
            let make = Box::new(move |cx: &Cx<AnyPuzzle>| maker(cx).map(AnyStrategy::new));
            let item = StrategyEntry { make, side: None };
            entry.strategies.insert(0, Named { name, about: "", item });
            registry.replace(entry);
        }
        Ok(registry)
    }

    pub(crate) fn setup(&self, registry: &Registry) -> Result<Setup> {
        Setup::of_words(registry, &self.puzzle, &self.settings)
    }

    pub(crate) fn seed(&self) -> Option<u64> {
        self.flags.iter().find_map(|(name, given)| match given {
            Given::Typed(seed) if name.value == "seed" => seed.value.parse().ok(),
            _ => None,
        })
    }

    pub(crate) fn request(self, registry: &Registry) -> Result<Request> {
        let mut request = Request::new(self.setup(registry)?, &Text::argument(&self.question))?;
        let mut defaults = (request.setup.entry.defaults)();
        let params: Vec<_> = defaults.fields().iter().map(|field| field.name).collect();
        let own = request.question.flags.iter().map(|flag| flag.name.replace('-', "_"));
        let own: Vec<_> = own.filter(|name| !params.contains(&name.as_str())).collect();
        let settings = request.setup.settings.extract_if(.., |it| own.contains(&it.key.value));
        for setting in settings.collect::<Vec<_>>() {
            match setting.value.text() {
                "None" | "false" => {}
                "true" => request.set(&setting.key, Given::On)?,
                text => request.set(&setting.key, Given::typed(text))?,
            }
        }
        self.flags.into_iter().try_for_each(|(name, given)| request.set(&name, given))?;
        if let Some(position) = self.position {
            request.setup.start_value = Some(Arc::new(move |it| start_at(it, position.clone())));
        }
        if let Some(path) = &self.strategy_file {
            request.strategy = Some(StrategySpec::file(&path.display().to_string(), read(path)?)?);
        }
        Ok(request)
    }
}
