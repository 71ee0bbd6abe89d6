//! `table`: every position, with its value and all its best moves.

use itertools::Itertools;
use outwit_input::{Error, Result};
use outwit_kit::counted;
use outwit_registry::{Answer, Datum, Job, Puzzle, Stop, catching};
use outwit_search::{GENERIC, Table, Turns, Valuation};
use parking_lot::Mutex;
use serde_json::{Value, json};

use crate::instance::Instance;
use crate::json::{extend, outcome_name};
use crate::numbers::decimal;
use crate::question::flags::START;
use crate::question::{Expected, Question};
use crate::report::Body;
use crate::task::{Context, Row};

pub(crate) const TABLE: Question = Question {
    flags: &[START],
    columns: &["size"],
    term: Some("size"),
    expects: &[("size", Expected::Integer), ("positions", Expected::Anything)],
    streams: true,
    ..Question::new("table", "Every position, with its value and all its best moves", answer)
};

/// One answer holds so many rows. Those that are told one by one have no limit.
const MOST_GATHERED: usize = 100_000;
/// The columns are as wide as the first so many rows need.
const MEASURED: usize = 1000;

/// A position, and what it is worth.
pub struct TableRow {
    /// The position, as a state of the rules.
    pub position: Datum,
    /// All its best moves, as moves of the rules.
    pub best: Vec<Datum>,
    /// Its value as fields of JSON, such as `outcome` and `length`.
    pub value: Value,
}

/// Is told each row of a table.
pub type TellRow<'a> = &'a mut dyn FnMut(TableRow) -> Result<(), Stop>;

/// Which rows of a table are wanted.
#[derive(Clone, Copy, Default)]
pub struct Rows<'a> {
    /// A position to add, with all that can arise from it, in place of the starts.
    pub from: Option<&'a Datum>,
    /// How many rows the asker has from earlier calls.
    pub known: usize,
}

impl Instance {
    /// Tells the rows of the table, which is kept and added to from one call to the next. Returns
    /// the hooks that they rest on.
    pub fn table(&self, job: &Job, rows: Rows, tell: TellRow) -> Result<Vec<&'static str>> {
        catching(|| self.kind().table(self, job, rows, tell))?.map_err(|error| self.blame(error))
    }
}

/// The table of a game that is won or lost, from these starts.
pub(crate) fn of_outcomes(
    instance: &Instance,
    job: &Job,
    turns: Option<Turns>,
    starts: &mut dyn Iterator<Item = Datum>,
    known: usize,
    tell: TellRow,
) -> Result<Vec<&'static str>> {
    if !instance.shows_all() {
        let error = Error::input(format!(
            "`{}` hides something, so its positions have no values",
            instance.entry.name
        ));
        return Err(error.help("`explain` gives its whole strategy"));
    }
    let kept = instance.kept::<Mutex<Option<Table>>>();
    let mut kept = kept.lock();
    let table = kept.get_or_insert_with(|| Table::new(turns));
    table.extend(&instance.cx(job), starts)?;
    for number in known..table.size() {
        job.check()?;
        let Valuation { position, rating, best, grundy } = table.row(number);
        let mut value = json!({"outcome": outcome_name(rating.outcome), "length": rating.length});
        extend(&mut value, grundy.map(|it| json!({"grundy": it})).unwrap_or_default());
        tell(TableRow { position, best, value })?;
    }
    Ok(Vec::from_iter(table.uses_parts().then_some("parts")))
}

fn cell_text(value: &Value) -> String {
    /// A longer fraction is shown as a decimal.
    const LONGEST: usize = 16;
    match value {
        Value::Null => "-".into(),
        Value::String(text) => text.replace('\n', " "),
        Value::Array(items) => items.iter().map(cell_text).join("; "),
        // A number that comes from chance.
        Value::Object(_) => match value["exact"].as_str().filter(|it| it.len() <= LONGEST) {
            Some(exact) => exact.into(),
            None => value["low"].as_f64().map_or("-".into(), decimal),
        },
        other => other.to_string(),
    }
}

/// Lays rows out in columns, and hands them on.
struct Printer<'a> {
    context: &'a Context<'a>,
    /// The rows that wait for the widths to be known.
    waiting: Vec<Value>,
    widths: Vec<usize>,
    gathered: Vec<Row>,
}

impl Printer<'_> {
    fn flush(&mut self) -> Result<(), Stop> {
        let names = self
            .waiting
            .first()
            .and_then(Value::as_object)
            .map(|it| it.keys().cloned().collect_vec());
        let mut header = names.filter(|_| self.widths.is_empty());
        let cells = |row: &Value| {
            row.as_object().into_iter().flatten().map(|it| cell_text(it.1)).collect_vec()
        };
        if let Some(names) = &header {
            self.widths = names.iter().map(String::len).collect();
            for row in &self.waiting {
                self.widths
                    .iter_mut()
                    .zip(cells(row))
                    .for_each(|(width, it)| *width = it.chars().count().max(*width));
            }
        }
        for fields in std::mem::take(&mut self.waiting) {
            let line = |cells: Vec<String>| {
                let mut padded =
                    cells.iter().zip(&self.widths).map(|(cell, &width)| format!("{cell:<width$}"));
                padded.join("  ").trim_end().to_owned()
            };
            let row = Row {
                text: header.take().into_iter().chain([cells(&fields)]).map(line).join("\n"),
                fields,
            };
            match self.context.listener {
                Some(listener) => listener(row)?,
                None if self.gathered.len() < MOST_GATHERED => self.gathered.push(row),
                None => {
                    return Err(Stop::too_large(format!(
                        "one answer holds {MOST_GATHERED} positions"
                    )));
                }
            }
        }
        Ok(())
    }
}

fn answer(context: &Context) -> Result<Body> {
    let (rules, mut size) = (context.cx.rules, 0);
    let mut printer =
        Printer { context, waiting: Vec::new(), widths: Vec::new(), gathered: Vec::new() };
    let rests_on = context.instance.table(context.cx.job, Rows::default(), &mut |row| {
        let mut fields = json!({"position": rules.show_state(&row.position)});
        extend(&mut fields, row.value);
        fields["best"] = row.best.iter().map(|mv| rules.show_move(mv)).collect();
        printer.waiting.push(fields);
        size += 1;
        if size < MEASURED { Ok(()) } else { printer.flush() }
    })?;
    printer.flush()?;
    let sentence = match rests_on.contains(&"parts") {
        true => format!(
            "the game falls into {}. A sum of them is worth the XOR of their Grundy values.",
            counted(size, ["part", "different parts"])
        ),
        false => format!("{} can arise.", counted(size, ["position", "positions"])),
    };
    let (lines, rows): (Vec<_>, Vec<_>) =
        printer.gathered.into_iter().map(|it| (it.text, it.fields)).unzip();
    let body = Body::new(sentence, json!({"size": size, "positions": rows}));
    Ok(Body { details: lines.join("\n"), rests_on, ..body }
        .credit(GENERIC, &Answer::search(()).method("retrograde")))
}
