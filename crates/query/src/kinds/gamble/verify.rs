//! `verify` of a strategy in a gamble or a contest: what it gives up against best play, and where.

use std::cmp::Ordering;

use itertools::Itertools;
use outwit_engine::{Appraisal, Payoff, Slip};
use outwit_input::{Result, Status};
use outwit_kit::counted;
use outwit_registry::{Answer, Stop};
use outwit_search::GENERIC;
use serde_json::{Value, json};

use super::with_engine;
use crate::json::extend;
use crate::numbers::{decimal, number_json, payoff_fields, payoff_text};
use crate::question::{Expected, Question};
use crate::questions::verify;
use crate::report::Body;
use crate::task::Context;
use crate::words::indented;

pub(crate) const VERIFY: Question = Question {
    columns: &["holds", "payoff", "gives_up"],
    term: None,
    expects: &[
        ("holds", Expected::Flag),
        ("payoff", Expected::Number),
        ("best_payoff", Expected::Number),
        ("gives_up", Expected::Number),
        ("slip_count", Expected::Integer),
    ],
    has_play: false,
    check: |request| super::refuse_limits(request).and((verify::VERIFY.check)(request)),
    answer: |context| verify(context, &Wording { verb: "pays", amount: &payoff_text }),
    ..verify::VERIFY
};

/// How to say what a strategy gets.
pub(crate) struct Wording<'a> {
    pub(crate) verb: &'a str,
    pub(crate) amount: &'a dyn Fn(&Payoff) -> String,
}

struct Appraised<'a> {
    wording: &'a Wording<'a>,
    strategy: String,
    appraisal: Appraisal,
}

pub(crate) fn verify(context: &Context, wording: &Wording) -> Result<Body> {
    let Context { instance, cx, request, .. } = context;
    let spec = request.required_strategy()?;
    let (player, strategy) = (spec.make(instance, cx)?, spec.label(&instance.entry));
    let start = instance.start.as_ref();
    let found = with_engine(context, |engine| engine.appraise(cx, start, &player.strategy()));
    // A strategy that comes to a position where it has no legal move has no payoff.
    if let Err(Stop::GaveUp(reason)) = &found {
        let fields = json!({"holds": false, "payoff": null, "reason": reason});
        let body = Body::new(format!("{strategy} is refuted: {reason}."), fields);
        return Ok(Body { status: Status::Refuted, ..body }.credit(GENERIC, &Answer::search(())));
    }
    let (engine, appraisal) = found.map_err(|stop| spec.blame(&player, stop))?;
    let appraised = Appraised { wording, strategy, appraisal };
    let body = Body {
        details: appraised.details(),
        status: if appraised.holds() { Status::Answered } else { Status::Refuted },
        ..Body::new(appraised.sentence(), appraised.fields())
    };
    Ok(body.credit(engine, &Answer::search(()).method("strategy-iteration")))
}

impl Appraised<'_> {
    /// Whether it is not known to give up anything.
    fn holds(&self) -> bool {
        let Appraisal { payoff, best, gives_up, slip_count, .. } = &self.appraisal;
        gives_up.as_ref().map_or(payoff == best, |_| {
            payoff.compare(best) != Some(Ordering::Less) && *slip_count == 0
        })
    }

    fn sentence(&self) -> String {
        let (strategy, Appraisal { payoff, best, gives_up, .. }) =
            (&self.strategy, &self.appraisal);
        let Wording { verb, amount } = self.wording;
        let (pays, best_pays) = (amount(payoff), amount(best));
        match gives_up {
            Some(gap) if self.holds() && gap.exact().is_none() => {
                format!(
                    "{strategy} holds: it {verb} {pays}, and gives up at most {:.0e}.",
                    gap.high().max(f64::EPSILON) * 2.0
                )
            }
            _ if self.holds() => format!("{strategy} holds: it {verb} {pays}, as best play does."),
            Some(gap) => format!(
                "{strategy} gives up {}: it {verb} {pays}, and best play {best_pays}.",
                amount(&Payoff::Finite(gap.clone()))
            ),
            None => format!("{strategy} falls short: it {verb} {pays}, and best play {best_pays}."),
        }
    }

    fn fields(&self) -> Value {
        let Appraisal { payoff, best, gives_up, slips, slip_count } = &self.appraisal;
        let slip = |it: &Slip| json!({"position": it.position, "move": it.played, "best": it.best, "cost": it.cost});
        let mut fields = json!({"holds": self.holds()});
        extend(&mut fields, payoff_fields("payoff", payoff));
        extend(&mut fields, payoff_fields("best_payoff", best));
        extend(
            &mut fields,
            json!({
                "gives_up": gives_up.as_ref().map(number_json),
                "slip_count": slip_count,
                "slips": slips.iter().map(slip).collect_vec(),
            }),
        );
        fields
    }

    fn details(&self) -> String {
        let Appraisal { slips, slip_count, payoff, .. } = &self.appraisal;
        let slip = |Slip { position, played, best, cost }: &Slip| {
            let cost = if cost.is_finite() { decimal(*cost) } else { payoff_text(&Payoff::Rises) };
            format!("At {position} it plays {played}, and {best} is better by {cost}.")
        };
        match slip_count {
            0 if self.holds() || !matches!(payoff, Payoff::Finite(_)) => String::new(),
            0 => "No one move is at fault: it can go on for ever, and so never collects.".into(),
            _ => format!(
                "It meets {} in which its move is not the best. The dearest:\n{}",
                counted(slip_count, ["position", "positions"]),
                indented(&slips.iter().map(slip).join("\n"))
            ),
        }
    }
}
