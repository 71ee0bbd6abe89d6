//! A class of rules as an entry of the registry.

use std::sync::Arc;

use outwit_registry::host::{Entry, Field, intern};
use outwit_registry::{Params, Spec, Stop};
use pyo3::conversion::FromPyObjectOwned;
use pyo3::prelude::*;

use crate::dialect::Dialect;
use crate::interpreter::attached;
use crate::params::Fields;
use crate::raised::raise;
use crate::reply::BadInput;
use crate::rules::arrangement::PyArrangement;
use crate::rules::contest::PyContest;
use crate::rules::deduction::PyDeduction;
use crate::rules::duel::PyDuel;
use crate::rules::gamble::PyGamble;
use crate::rules::process::PyProcess;
use crate::rules::puzzle::PyPuzzle;
use crate::rules::solitaire::PySolitaire;
use crate::strategy::Recipe;

/// A `Listing` of `outwit._listing`.
#[derive(FromPyObject)]
pub(crate) struct Listing {
    name: String,
    about: String,
    kind: String,
    fields: Fields,
    build: Py<PyAny>,
    strategies: Vec<Recipe>,
    fixed_length: bool,
    unit: Option<[String; 2]>,
    sides: Option<[String; 2]>,
    cases: Vec<String>,
}

/// The parameters carry their class, so that `Spec`'s constructors can take plain functions.
#[derive(Clone, Default)]
struct Given {
    fields: Fields,
    /// From the fields' JSON to the rules' methods, by name.
    build: Option<Arc<Py<PyAny>>>,
}

impl Params for Given {
    fn fields(&mut self) -> Vec<Field<'_>> {
        self.fields.fields()
    }
}

fn build<R: for<'py> FromPyObjectOwned<'py>>(given: &Given) -> Result<R, Stop> {
    let build = given.build.as_ref().expect("an entry's defaults have its class");
    attached(|py| {
        let methods = build.bind(py).call1((given.fields.json(),));
        methods.and_then(|it| it.extract().map_err(Into::into)).map_err(|error| {
            if !error.is_instance_of::<BadInput>(py) {
                raise(py, error);
            }
            let message = error.value(py).to_string();
            match error.value(py).getattr("param").and_then(|it| it.extract::<String>()) {
                Ok(param) => Stop::bad_param(intern(&param), message),
                Err(_) => Stop::bad_input(message),
            }
        })
    })
}

impl Listing {
    pub(crate) fn register(self) -> Entry {
        let name = intern(&self.name);
        match self.kind.as_str() {
            "Solitaire" => self.finish(Spec::solitaire(name, build::<PySolitaire>)),
            "Duel" => self.finish(Spec::duel(name, build::<PyDuel>)),
            "Deduction" => self.finish(Spec::deduction(name, build::<PyDeduction>)),
            "Gamble" => self.finish(Spec::gamble(name, build::<PyGamble>)),
            "Arrangement" => self.finish(Spec::arrangement(name, build::<PyArrangement>)),
            "Contest" => self.finish(Spec::contest(name, build::<PyContest>)),
            "Process" => self.finish(Spec::process(name, build::<PyProcess>)),
            _ => self.finish(Spec::puzzle(name, build::<PyPuzzle>)),
        }
    }

    fn finish<P: Dialect>(self, mut spec: Spec<P, Given>) -> Entry {
        if let Some([one, several]) = &self.unit {
            spec = spec.unit(intern(one), intern(several));
        }
        if let Some([player, adversary]) = &self.sides {
            spec = spec.sides(intern(player), intern(adversary));
        }
        for recipe in self.strategies {
            spec = spec.strategy(intern(&recipe.name), intern(&recipe.about), recipe.maker());
        }
        let mut entry = spec.about(intern(&self.about)).into_entry();
        let defaults = Given { fields: self.fields, build: Some(self.build.into()) };
        entry.defaults = Box::new(move || Box::new(defaults.clone()));
        entry.cases = self.cases.iter().map(|case| intern(case)).collect();
        entry.is_fixed_length = self.fixed_length;
        entry
    }
}
