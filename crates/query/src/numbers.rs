//! Numbers that come from chance, in words and as JSON.

use outwit_engine::{Payoff, Quantity};
use serde_json::{Value, json};

/// A longer fraction is left to the JSON.
const LONGEST_FRACTION: usize = 24;
const DIGITS: i32 = 7;

/// To seven significant digits.
pub(crate) fn decimal(value: f64) -> String {
    rounded(value, f64::round)
}

fn rounded(value: f64, round: fn(f64) -> f64) -> String {
    if value == 0.0 || !value.is_finite() {
        return value.to_string();
    }
    let power = value.abs().log10().floor() as i32;
    let digits = round(value / 10f64.powi(power.max(-300)) * 10f64.powi(DIGITS - 1));
    let short: f64 = format!("{digits}e{}", power.max(-300) + 1 - DIGITS).parse().unwrap_or(value);
    if (-5..15).contains(&power) { short.to_string() } else { format!("{short:e}") }
}

/// In a chart.
pub(crate) fn chance_text(chance: f64) -> String {
    if chance < 1e-6 { decimal(chance) } else { format!("{chance:.6}") }
}

/// As in `3`, `625/144 (4.340278)`, `about 0.5305927`, `between 3.1 and 3.4` or `at least 3.1`.
pub(crate) fn number_text(number: &Quantity) -> String {
    let near = decimal(number.near());
    let (low, high) = (rounded(number.low(), f64::floor), rounded(number.high(), f64::ceil));
    match (number.exact().filter(|it| it.len() <= LONGEST_FRACTION), number.estimate()) {
        (Some(fraction), _) if fraction.contains('/') => format!("{fraction} ({near})"),
        (Some(whole), _) => whole,
        (_, Some(estimate)) => estimate_text(estimate, number),
        _ if number.is_tight() => format!("about {near}"),
        _ if number.high() == f64::INFINITY => format!("at least {low}"),
        _ if number.low() == f64::NEG_INFINITY => format!("at most {high}"),
        _ => format!("between {low} and {high}"),
    }
}

/// With only as many places as the interval warrants.
fn estimate_text(estimate: f64, number: &Quantity) -> String {
    let (low, high) = (number.low(), number.high());
    if low == high || !(high - low).is_finite() {
        return format!("about {}", decimal(estimate));
    }
    let places = (1.0 - (high - low).log10().floor()).clamp(0.0, 15.0) as usize;
    format!("about {estimate:.places$} ({low:.places$} to {high:.places$})")
}

/// As in `1 box` or `177/14 (12.64286) presses`.
pub(crate) fn counted_number(number: &Quantity, [one, several]: [&str; 2]) -> String {
    let text = number_text(number);
    format!("{text} {}", if text == "1" { one } else { several })
}

/// A bound that is infinite becomes null.
pub(crate) fn number_json(number: &Quantity) -> Value {
    let mut json = json!({"exact": number.exact(), "low": number.low(), "high": number.high()});
    if let Some(estimate) = number.estimate() {
        json["estimate"] = estimate.into();
    }
    json
}

/// What follows the word "pays".
pub(crate) fn payoff_text(payoff: &Payoff) -> String {
    match payoff {
        Payoff::Finite(number) => number_text(number),
        Payoff::Rises => "more than any limit".into(),
        Payoff::Falls => "less than any limit".into(),
        Payoff::NoLimit => "a sum that has no limit".into(),
    }
}

/// The field `name`, which is null where the payoff is no number. `name_limit` then says why.
pub(crate) fn payoff_fields(name: &str, payoff: &Payoff) -> Value {
    let limit = match payoff {
        Payoff::Finite(number) => return json!({name: number_json(number)}),
        Payoff::Rises => "infinity",
        Payoff::Falls => "-infinity",
        Payoff::NoLimit => "none",
    };
    json!({name: null, format!("{name}_limit"): limit})
}
