//! A rule: a formula or a short procedure, and the few small cases that it gets wrong.

use std::fmt::Debug;
use std::sync::Arc;

use itertools::Itertools;

use crate::expr::python::{Python, identifier, indented, tuple};
use crate::expr::words::Words;
use crate::expr::{Expr, Op};
use crate::table::{Case, Table, Wording, abridged, listed, quoted};
use crate::value::{Computed, NoValue, Value};

/// More exceptions than this are counted, and not listed.
const MOST_LISTED: usize = 10;

/// One way to compute values. Most are an [`Expr`].
pub(crate) trait Form: Debug + Send + Sync {
    fn value(&self, key: &[Value]) -> Computed;

    /// The body of a function of these names.
    fn python(&self, python: &mut Python, names: &[String]) -> String;

    fn sentence(&self, words: &mut Words, wording: &Wording) -> String;

    fn formula(&self) -> Option<&Expr> {
        None
    }
}

impl Expr {
    /// The branches of a chain of conditions, and the value where none holds.
    fn branches(&self) -> (Vec<(&Expr, &Expr)>, &Expr) {
        let (mut branches, mut rest) = (Vec::new(), self);
        while let Expr::If(parts) = rest {
            branches.push((&parts[0], &parts[1]));
            rest = &parts[2];
        }
        (branches, rest)
    }

    /// Whether it only chooses among fixed values.
    fn is_choice(&self) -> bool {
        let (branches, otherwise) = self.branches();
        branches.iter().map(|it| it.1).chain([otherwise]).all(|it| it.constant().is_some())
    }
}

impl Form for Expr {
    fn value(&self, key: &[Value]) -> Computed {
        Expr::value(self, key)
    }

    fn python(&self, python: &mut Python, names: &[String]) -> String {
        let (branches, otherwise) = self.branches();
        if let ([(condition, _)], Some(Value::Truth(truth))) = (&branches[..], otherwise.constant())
        {
            let condition =
                if *truth { (*condition).clone().denied() } else { (*condition).clone() };
            return format!("return {}", python.expr(&condition, names));
        }
        let mut lines = Vec::new();
        for (condition, then) in branches {
            lines.push(format!("if {}:", python.expr(condition, names)));
            lines.push(format!("    return {}", python.result(then, names)));
        }
        lines.push(format!("return {}", python.result(otherwise, names)));
        lines.join("\n")
    }

    fn sentence(&self, words: &mut Words, wording: &Wording) -> String {
        if let Expr::Index(list, index) = self
            && let Some(Ok(values)) = list.constant().map(Value::items)
        {
            let (period, index) = (values.len(), words.of(index));
            let values = values.iter().map(abridged).join(", ");
            let subject = &wording.subject;
            return format!(
                "{subject} repeats with period {period}: as {index} goes from 0 up, it is {values}"
            );
        }
        if !self.is_choice() {
            return wording.is(&words.of(self));
        }
        let says = |value: &Expr| value.constant().map(|it| wording.says(it)).unwrap_or_default();
        let (branches, otherwise) = self.branches();
        let is_plain = otherwise.constant().is_some_and(|it| !it.is_number()) && !wording.is_advice;
        match branches[..] {
            [] if wording.is_advice => format!("always {}", says(otherwise)),
            [] => format!("{} in every case", says(otherwise)),
            [(condition, then)] if is_plain => {
                format!("{} exactly when {}", says(then), words.of(condition))
            }
            _ => {
                let mut clauses = branches
                    .iter()
                    .map(|(when, then)| format!("{} when {}", says(then), words.of(when)));
                format!("{}; and otherwise {}", clauses.join("; else "), says(otherwise))
            }
        }
    }

    fn formula(&self) -> Option<&Expr> {
        Some(self)
    }
}

/// What gives the value for any key.
#[derive(Clone, Debug)]
pub struct Rule {
    form: Arc<dyn Form>,
    exceptions: Vec<Case>,
    wording: Wording,
    /// The largest key of the table, whose parts show which are lists.
    example: Vec<Value>,
    is_whole: bool,
}

impl Rule {
    pub(crate) fn new(form: Arc<dyn Form>, exceptions: Vec<Case>, table: &Table) -> Self {
        let example = table.cases().last().map(|case| case.key.clone()).unwrap_or_default();
        let is_whole = table.cases().iter().all(|case| case.value.is_whole());
        Self { form, exceptions, wording: table.wording.clone(), example, is_whole }
    }

    /// How it speaks.
    pub fn wording(&self) -> &Wording {
        &self.wording
    }

    /// The cases that it has to list, because its formula gets them wrong.
    pub fn exceptions(&self) -> &[Case] {
        &self.exceptions
    }

    /// The value for a key, which has a part for each name.
    pub fn value(&self, key: &[Value]) -> Result<Value, NoValue> {
        if key.len() != self.wording.names.len() {
            return Err(NoValue::Undefined(
                "the key does not have the parts that the table's have",
            ));
        }
        let exception = self.exceptions.iter().find(|case| case.key == key);
        exception.map_or_else(|| self.form.value(key), |case| Ok(case.value.clone()))
    }

    /// The text of a function `rule`, with a parameter for each name.
    pub fn python(&self) -> String {
        let mut names: Vec<String> = Vec::new();
        for mut name in self.wording.names.iter().map(|name| identifier(name)) {
            while names.contains(&name) {
                name.push('_');
            }
            names.push(name);
        }
        let mut python = Python::new(self.is_whole);
        let mut body = self.form.python(&mut python, &names);
        if !self.exceptions.is_empty() {
            let join =
                |parts: Vec<String>| if parts.len() == 1 { parts.concat() } else { tuple(parts) };
            let mut entry = |case: &Case| {
                let key = join(case.key.iter().map(|it| python.value(it)).collect());
                format!("{key}: {},", python.value(&case.value))
            };
            let entries = self
                .exceptions
                .chunks(5)
                .map(|line| line.iter().map(&mut entry).join(" "))
                .join("\n");
            let hashable = |(name, part): (&String, &Value)| match part {
                Value::List(_) => format!("tuple({name})"),
                _ => name.clone(),
            };
            let key = join(names.iter().zip(&self.example).map(hashable).collect());
            let entries = indented(&entries);
            body = format!(
                "exceptions = {{\n{entries}\n}}\nif {key} in exceptions:\n    return exceptions[{key}]\n{body}"
            );
        }
        python.function(&names, &body)
    }

    /// The rule on one line, as a [`Claim`](crate::Claim) reads it, unless it is a procedure.
    pub fn formula(&self) -> Option<String> {
        let names = &self.wording.names;
        let key = if names.len() == 1 {
            Expr::Var(0)
        } else {
            Expr::List((0..names.len()).map(Expr::Var).collect())
        };
        let except = |rest: Expr, case: &Case| {
            let own =
                case.key.iter().exactly_one().cloned().unwrap_or_else(|all| all.cloned().collect());
            key.clone().op(Op::Eq, own).choose(case.value.clone(), rest)
        };
        let formula = self.form.formula().filter(|_| self.exceptions.len() <= MOST_LISTED)?.clone();
        Some(
            Python::new(self.is_whole)
                .result(&self.exceptions.iter().rev().fold(formula, except), names),
        )
    }

    fn spoken(&self, write: impl FnOnce(&mut Words) -> String) -> String {
        let speak = |(name, part): (&String, &Value)| match part {
            Value::List(_) => format!("the {name}"),
            _ => quoted(name),
        };
        let names = self.wording.names.iter().zip(&self.example).map(speak).collect_vec();
        let is_choice = self.form.formula().is_some_and(Expr::is_choice);
        let mut words = match &names[..] {
            [name] if name.starts_with('`') && !is_choice => {
                let mut words = Words::new(vec!["n".into()]);
                words.gloss(&format!("n is {name}"));
                words
            }
            _ => Words::new(names),
        };
        let text = write(&mut words);
        match words.glosses() {
            none if none.is_empty() => text,
            glosses => format!("{text}, where {}", listed(glosses, "and")),
        }
    }

    /// The rule in words, in lower case and with no full stop.
    pub fn sentence(&self) -> String {
        let main = self.spoken(|words| self.form.sentence(words, &self.wording));
        let Some(last) = self.exceptions.last() else { return main };
        if self.exceptions.len() > MOST_LISTED {
            let (count, last) = (self.exceptions.len(), self.wording.keys([&last.key[..]]));
            return format!("{main}, with {count} exceptions, the last at {last}");
        }
        let group = |value: &Value| {
            let cases = self.exceptions.iter().filter(|case| case.value == *value);
            format!(
                "{} for {}",
                self.wording.says(value),
                self.wording.keys(cases.map(|it| &it.key[..]))
            )
        };
        let values = self.exceptions.iter().map(|case| &case.value);
        if values.clone().all(Value::is_number) && !values.clone().all_equal() {
            let keys = self.wording.keys(self.exceptions.iter().map(|case| &case.key[..]));
            return format!(
                "{main}, except that for {keys} it is {}",
                listed(values.map(abridged), "and")
            );
        }
        format!("{main}, except that {}", values.unique().map(group).format(", and "))
    }

    /// The words after "move to where", if the rule has this value just where one condition holds.
    pub fn condition(&self, value: &Value) -> Option<String> {
        let (branches, otherwise) = self.form.formula()?.branches();
        let condition = match branches[..] {
            _ if self.exceptions.iter().any(|case| case.value != *value) => return None,
            [(condition, then)] if then.constant() == Some(value) => condition.clone(),
            [(condition, _)] if otherwise.constant() == Some(value) => condition.clone().denied(),
            _ => return None,
        };
        let keys = self.exceptions.iter().map(|case| &case.key[..]);
        let others = keys.clone().next().map(|_| format!(", or to {}", self.wording.keys(keys)));
        Some(self.spoken(|words| words.of(&condition)) + &others.unwrap_or_default())
    }
}
