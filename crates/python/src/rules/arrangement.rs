//! A subclass of `outwit.Arrangement`, and the model that it fills.

use outwit_arrange::Filling;
use outwit_model::node::{Entries, Op};
use outwit_model::problem::Choice;
use outwit_registry::{
    Arrangement, Assignment, Fill, Model, Piece, Scene, Solo, Square, Stop, Term, Turning,
};
use pyo3::Borrowed;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::dialect::Dialect;
use crate::interpreter::attached;
use crate::method::Method;
use crate::raised::raise;
use crate::read::Read;
use crate::reply::exception;
use crate::value::Value;

/// A `Statement` of `outwit._kinds.arrangement`.
#[derive(FromPyObject)]
struct Statement {
    rules: Method,
    show: Option<Method>,
    scene: Option<Method>,
    select: Method,
}

pub(crate) struct PyArrangement(Statement);

impl FromPyObject<'_, '_> for PyArrangement {
    type Error = PyErr;

    fn extract(methods: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let module = methods.py().import("outwit._kinds.arrangement")?;
        module.call_method1("Statement", (methods.get_item("binding")?,))?.extract().map(Self)
    }
}

/// A value as the package has it: an integer, or the text of anything else.
#[derive(FromPyObject, IntoPyObject)]
enum Code {
    Number(i64),
    Thing(String),
}

impl From<Code> for outwit_model::Value {
    fn from(code: Code) -> Self {
        match code {
            Code::Number(number) => number.into(),
            Code::Thing(name) => name.into(),
        }
    }
}

impl From<&outwit_model::Value> for Code {
    fn from(value: &outwit_model::Value) -> Self {
        value.number().map_or_else(|| Self::Thing(value.to_string()), Self::Number)
    }
}

fn codes<'a>(assignment: &Assignment<'a>) -> Vec<(&'a str, Code)> {
    assignment.iter().filter_map(|(name, value)| Some((name, (&value?).into()))).collect()
}

impl Read for Fill {
    const WANTED: &str = "an unknown's name and a value for it";

    fn read(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        object.extract::<(String, Code)>().map(|(name, code)| Self::new(name, code))
    }
}

impl Arrangement for PyArrangement {
    fn rules(&self, m: &Model) {
        let draft = attached(|py| Py::new(py, Draft::default()).unwrap_or_else(|it| raise(py, it)));
        let _: Option<String> = self.0.rules.get((&draft,));
        m.take_from(&draft.get().0);
    }

    fn show(&self, assignment: &Assignment) -> Option<String> {
        self.0.show.as_ref()?.get((codes(assignment),))
    }

    fn scene(&self, assignment: &Assignment) -> Option<Scene> {
        self.0.scene.as_ref()?.get((codes(assignment),))
    }

    fn select(&self, assignment: &Assignment, cells: &[usize]) -> Option<Fill> {
        self.0.select.get((codes(assignment), cells))
    }
}

/// A strategy sees the moves so far, and gives the next, as text.
impl Dialect for Solo<Filling> {
    fn binding(&self) -> Option<&Py<PyAny>> {
        None
    }

    fn seen(&self, position: &Vec<Choice>) -> Result<Value, Fill> {
        Ok(Value::of_text(Some(&outwit_registry::Puzzle::show_view(self, position))))
    }

    fn meant(&self, position: &Vec<Choice>, choice: Value) -> Result<Fill, Stop> {
        let text = attached(|py| choice.given(py).to_string());
        outwit_registry::Puzzle::parse_move(self, position, &text)
    }
}

/// A model, whose terms are the numbers of their nodes. `outwit.Model` is its face.
#[pyclass(frozen, module = "outwit._native")]
#[derive(Default)]
pub(crate) struct Draft(Model);

impl Draft {
    fn terms(&self, nodes: Vec<usize>) -> Vec<Term<'_>> {
        nodes.into_iter().map(|node| self.0.term(node)).collect()
    }

    /// Raises the mistake in what was just stated, so that its traceback shows the author's line.
    fn checked(&self, py: Python<'_>) -> PyResult<()> {
        self.0.check().map_err(|stop| exception(py, &stop.into()))
    }

    fn labelled(
        &self,
        py: Python<'_>,
        clue: outwit_model::ClueRef,
        label: Option<&str>,
    ) -> PyResult<()> {
        if let Some(label) = label {
            clue.label(label);
        }
        self.checked(py)
    }
}

#[pymethods]
impl Draft {
    fn unknown(&self, py: Python<'_>, name: &str, values: Vec<Code>) -> PyResult<usize> {
        let term = self.0.unknown(name, values);
        self.checked(py).map(|()| term.node())
    }

    fn constant(&self, value: Code) -> usize {
        self.0.constant(value).node()
    }

    fn unary(&self, sign: &str, node: usize) -> usize {
        let term = self.0.term(node);
        if sign == "~" { !term } else { term.abs() }.node()
    }

    fn binary(&self, sign: &str, left: usize, right: usize) -> PyResult<usize> {
        let op = Op::of_sign(sign).ok_or_else(|| PyValueError::new_err("no such operator"))?;
        Ok(self.0.term(left).binary(op, self.0.term(right)).node())
    }

    /// `fill` is given the values of each term. It gives bytes for a test, or else integers.
    fn tabulate(&self, nodes: Vec<usize>, fill: &Bound<'_, PyAny>) -> PyResult<usize> {
        let entries = |columns: &[Vec<outwit_model::Value>]| {
            let codes: Vec<Vec<Code>> =
                columns.iter().map(|it| it.iter().map(Code::from).collect()).collect();
            let results = fill.call1((codes,))?;
            match results.cast::<PyBytes>() {
                Ok(truths) => {
                    Ok(Entries::Truths(truths.as_bytes().iter().map(|&it| it != 0).collect()))
                }
                Err(_) => results.extract().map(Entries::Numbers),
            }
        };
        self.0.tabulate(&self.terms(nodes), entries).map(Term::node)
    }

    fn require(&self, py: Python<'_>, node: usize, label: Option<&str>) -> PyResult<()> {
        self.labelled(py, self.0.require(self.0.term(node)), label)
    }

    fn different(&self, py: Python<'_>, nodes: Vec<usize>, label: Option<&str>) -> PyResult<()> {
        self.labelled(py, self.0.different(self.terms(nodes)), label)
    }

    fn connected(
        &self,
        py: Python<'_>,
        nodes: Vec<usize>,
        links: Vec<(usize, usize)>,
        label: Option<&str>,
    ) -> PyResult<()> {
        self.labelled(py, self.0.connected(self.terms(nodes), links), label)
    }

    fn aim(&self, py: Python<'_>, node: usize, is_maximum: bool) -> PyResult<()> {
        let term = self.0.term(node);
        if is_maximum {
            self.0.maximize(term)
        } else {
            self.0.minimize(term)
        }
        self.checked(py)
    }

    fn symmetry(&self, py: Python<'_>, pairs: Vec<(usize, usize)>) -> PyResult<()> {
        self.0.symmetry(pairs.into_iter().map(|(from, to)| (self.0.term(from), self.0.term(to))));
        self.checked(py)
    }

    fn show(&self, node: usize) -> String {
        format!("{:?}", self.0.term(node))
    }
}

/// The name and the squares of each piece that this text means.
#[pyfunction]
pub(crate) fn pieces(py: Python<'_>, text: &str) -> PyResult<Vec<(String, Vec<Square>)>> {
    let pieces = Piece::read(text).map_err(|stop| exception(py, &stop.into()))?;
    Ok(pieces.iter().map(|it| (it.name().into(), it.squares().into())).collect())
}

/// The squares of a picture.
#[pyfunction]
pub(crate) fn squares(picture: &str) -> Vec<Square> {
    Piece::drawn(picture)
}

/// Every way to lay a piece in a region.
#[pyfunction]
pub(crate) fn placings(
    piece: Vec<Square>,
    region: Vec<Square>,
    turn: bool,
    flip: bool,
) -> Vec<Vec<Square>> {
    Piece::new("", piece).placings(region, Turning::new(turn, flip))
}
