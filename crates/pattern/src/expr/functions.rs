//! The functions that a formula may call: what each computes, its Python, and its words.

use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed};

use super::integers::{self, is_square, natural};
use crate::value::{Computed, NoValue, Value};

const LONGEST_RANGE: i64 = 1_000_000;

#[derive(Debug)]
pub(crate) struct Function {
    pub(super) name: &'static str,
    /// How many arguments it takes; `None` if it takes several, or one list.
    pub(super) arity: Option<usize>,
    pub(super) apply: fn(&[Value]) -> Computed,
    /// With `{0}` and `{1}` for the arguments, and `{0!}` for one that must bind tightly. If it is
    /// empty, the call is written as it is.
    pub(super) words: &'static str,
    /// What a reader may need to be told of those words.
    pub(super) gloss: &'static str,
    /// What Python needs before it can be called.
    pub(super) python: &'static str,
}

impl Function {
    const fn new(name: &'static str, arity: usize, apply: fn(&[Value]) -> Computed) -> Self {
        Self { name, arity: Some(arity), apply, words: "", gloss: "", python: "" }
    }

    const fn of_several(name: &'static str, apply: fn(&[Value]) -> Computed) -> Self {
        Self { arity: None, ..Self::new(name, 0, apply) }
    }

    const fn words(self, words: &'static str) -> Self {
        Self { words, ..self }
    }

    const fn gloss(self, gloss: &'static str) -> Self {
        Self { gloss, ..self }
    }

    const fn python(self, python: &'static str) -> Self {
        Self { python, ..self }
    }

    pub(super) fn named(name: &str) -> Option<&'static Self> {
        FUNCTIONS.iter().find(|it| it.name == name)
    }

    pub(super) fn names() -> impl Iterator<Item = &'static str> {
        FUNCTIONS.iter().map(|it| it.name)
    }

    pub(super) fn is_condition(&self) -> bool {
        self.name.starts_with("is_") || ["all", "any"].contains(&self.name)
    }
}

fn several(arguments: &[Value]) -> &[Value] {
    match arguments {
        [Value::List(items)] => items,
        _ => arguments,
    }
}

fn extreme(item: Option<&Value>) -> Computed {
    item.cloned().ok_or(NoValue::Undefined("an empty list has no largest or smallest item"))
}

fn fold(arguments: &[Value], first: i64, step: fn(BigInt, BigInt) -> BigInt) -> Computed {
    let all =
        several(arguments).iter().try_fold(first.into(), |all, it| Ok(step(all, it.whole()?)));
    all.map(|it: BigInt| it.into())
}

fn count(count: impl TryInto<i64>) -> Computed {
    count.try_into().map(Value::Int).or(Err(NoValue::TooLarge))
}

fn range(arguments: &[Value]) -> Computed {
    let bounds: Vec<_> =
        arguments.iter().map(Value::small).collect::<Option<_>>().ok_or(NoValue::TooFar)?;
    let (from, to, step) = match bounds[..] {
        [to] => (0, to, 1),
        [from, to] => (from, to, 1),
        [from, to, step @ 1..=LONGEST_RANGE] => (from, to, step),
        _ => {
            return Err(NoValue::Undefined(
                "a range has an end, and perhaps a start and a step up",
            ));
        }
    };
    if to.saturating_sub(from) / step > LONGEST_RANGE {
        return Err(NoValue::TooFar);
    }
    Ok((from..to).step_by(step as usize).collect())
}

/// Each prime that divides it, and how often.
fn prime_powers(n: &Value) -> Result<Vec<(u32, BigInt)>, NoValue> {
    let factors = integers::prime_factors(n)?;
    let powers = factors.items()?.iter().dedup_with_count();
    powers.map(|(times, prime)| Ok((times as u32, prime.whole()?))).collect()
}

fn is_power(arguments: &[Value]) -> Computed {
    let n = arguments[0].whole()?;
    if !n.is_positive() || arguments[1].small() == Some(2) {
        return Ok((n.is_positive() && n.magnitude().count_ones() == 1).into());
    }
    let digits = integers::digits(&arguments[0], &arguments[1])?;
    let (first, rest) = digits.items()?.split_at(1);
    Ok((first[0].small() == Some(1) && !rest.iter().any(Value::is_true)).into())
}

fn is_fibonacci(arguments: &[Value]) -> Computed {
    let n = arguments[0].whole()?;
    let five = &n * &n * 5;
    Ok((!n.is_negative() && (is_square(&(&five + 4)) || is_square(&(&five - 4)))).into())
}

static FUNCTIONS: &[Function] = &[
    Function::new("abs", 1, |x| Ok(x[0].rational()?.abs().into())).words("|{0}|"),
    Function::new("Fraction", 2, |x| x[0].over(&x[1])).python("from fractions import Fraction"),
    Function::new("int", 1, |x| Ok(x[0].rational()?.trunc().into())),
    Function::new("floor", 1, |x| x[0].floor()).words("⌊{0}⌋").python("from math import floor"),
    Function::new("ceil", 1, |x| x[0].negated()?.floor()?.negated())
        .words("⌈{0}⌉")
        .python("from math import ceil"),
    Function::of_several("min", |x| extreme(several(x).iter().min_by(|a, b| a.compare(b)))),
    Function::of_several("max", |x| extreme(several(x).iter().max_by(|a, b| a.compare(b)))),
    Function::new("sum", 1, |x| x[0].items()?.iter().try_fold(Value::Int(0), |sum, it| sum.plus(it))),
    Function::new("prod", 1, |x| x[0].items()?.iter().try_fold(Value::Int(1), |all, it| all.times(it)))
        .python("from math import prod"),
    Function::new("len", 1, |x| count(x[0].items()?.len())),
    Function::new("all", 1, |x| Ok(x[0].items()?.iter().all(Value::is_true).into())),
    Function::new("any", 1, |x| Ok(x[0].items()?.iter().any(Value::is_true).into())),
    Function::new("sorted", 1, |x| Ok(x[0].items()?.iter().cloned().sorted_by(Value::compare).collect())),
    Function::new("set", 1, |x| Ok(x[0].items()?.iter().unique().cloned().collect())),
    Function::of_several("range", range),
    Function::of_several("xor", |x| fold(x, 0, |a, b| a ^ b)).python(
        "def xor(numbers):\n    total = 0\n    for number in numbers:\n        total ^= number\n    return total",
    ),
    Function::of_several("gcd", |x| fold(x, 0, |a, b| a.gcd(&b))).python("from math import gcd"),
    Function::of_several("lcm", |x| fold(x, 1, |a, b| a.lcm(&b))).python("from math import lcm"),
    Function::new("isqrt", 1, |x| Ok(natural(&x[0])?.sqrt().into()))
        .words("⌊√{0!}⌋")
        .python("from math import isqrt"),
    Function::new("ilog", 2, |x| match integers::digits(&x[0], &x[1])?.items()?.len() {
        0 => Err(NoValue::Undefined("0 has no logarithm")),
        digits => count(digits - 1),
    })
    .words("⌊log{1!} {0!}⌋")
    .python("def ilog(n, base):\n    power = 0\n    while n >= base:\n        n, power = n // base, power + 1\n    return power"),
    Function::new("factorial", 1, |x| integers::factorial(&x[0]))
        .words("{0!}!")
        .python("from math import factorial"),
    Function::new("comb", 2, |x| integers::binomial(&x[0], &x[1]))
        .words("C({0}, {1})")
        .python("from math import comb"),
    Function::new("fibonacci", 1, |x| integers::fibonacci(&x[0]))
        .words("F({0})")
        .gloss("F is the Fibonacci sequence with F(1) = F(2) = 1")
        .python("def fibonacci(n):\n    a, b = 0, 1\n    for _ in range(n):\n        a, b = b, a + b\n    return a"),
    Function::new("harmonic", 1, |x| integers::harmonic(&x[0]))
        .words("H({0})")
        .gloss("H(k) is 1 + 1/2 + … + 1/k")
        .python("def harmonic(n):\n    from fractions import Fraction\n    return sum(Fraction(1, k) for k in range(1, n + 1))"),
    Function::new("derangements", 1, |x| integers::derangements(&x[0]))
        .words("D({0})")
        .gloss("D(k) counts the derangements of k things")
        .python("def derangements(n):\n    count = 1\n    for k in range(1, n + 1):\n        count = k * count + (-1) ** k\n    return count"),
    Function::new("golden", 1, |x| integers::golden(&x[0]))
        .words("⌊φ·{0!}⌋")
        .gloss("φ is the golden ratio")
        .python("def golden(n):\n    from math import isqrt\n    return (n + isqrt(5 * n * n)) // 2"),
    Function::new("bit_count", 1, |x| count(x[0].whole()?.magnitude().count_ones()))
        .words("the number of binary ones in {0}")
        .python("def bit_count(n):\n    return bin(n).count(\"1\")"),
    Function::new("bit_length", 1, |x| count(x[0].whole()?.bits()))
        .words("the number of binary digits of {0}")
        .python("bit_length = int.bit_length"),
    Function::new("valuation", 2, |x| integers::valuation(&x[0], &x[1]))
        .words("the number of times that {1} divides {0}")
        .python("def valuation(n, factor):\n    times = 0\n    while n and n % factor == 0:\n        n, times = n // factor, times + 1\n    return times"),
    Function::new("digits", 2, |x| integers::digits(&x[0], &x[1]))
        .python("def digits(n, base):\n    found = []\n    while n > 0:\n        n, digit = divmod(n, base)\n        found.append(digit)\n    return found[::-1]"),
    Function::new("zeckendorf", 1, |x| integers::zeckendorf(&x[0]))
        .python("def zeckendorf(n):\n    parts, a, b = [], 1, 2\n    while a <= n:\n        parts, a, b = [a, *parts], b, a + b\n    found = []\n    for part in parts:\n        found.append(int(part <= n))\n        n -= part * found[-1]\n    return found"),
    Function::new("prime_factors", 1, |x| integers::prime_factors(&x[0]))
        .python("def prime_factors(n):\n    found, p = [], 2\n    while p * p <= n:\n        if n % p:\n            p += 1\n        else:\n            found.append(p)\n            n //= p\n    return found + [n] * (n > 1)"),
    Function::new("divisor_count", 1, |x| {
        count(prime_powers(&x[0])?.iter().map(|(times, _)| times + 1).product::<u32>())
    })
    .words("the number of divisors of {0}")
    .python("def divisor_count(n):\n    from math import isqrt\n    return sum(2 - (d * d == n) for d in range(1, isqrt(n) + 1) if n % d == 0) or 1"),
    Function::new("divisor_sum", 1, |x| {
        let sum = |(times, prime): (u32, BigInt)| (prime.pow(times + 1) - 1) / (prime - 1);
        Ok(prime_powers(&x[0])?.into_iter().map(sum).product::<BigInt>().into())
    })
    .words("the sum of the divisors of {0}")
    .python("def divisor_sum(n):\n    from math import isqrt\n    return sum(sum({d, n // d}) for d in range(1, isqrt(n) + 1) if n % d == 0) or 1"),
    Function::new("totient", 1, |x| {
        let coprime = |n: BigInt, (_, prime): (u32, BigInt)| n / &prime * (prime - BigInt::one());
        Ok(prime_powers(&x[0])?.into_iter().fold(x[0].whole()?, coprime).into())
    })
    .words("Euler's totient of {0}")
    .python("def totient(n):\n    count, p = n, 2\n    while p * p <= n:\n        if n % p == 0:\n            count -= count // p\n        while n % p == 0:\n            n //= p\n        p += 1\n    return count - count // n if n > 1 else count"),
    Function::new("is_prime", 1, |x| integers::is_prime(&x[0].whole()?).map(Value::from))
        .words("{0} is prime")
        .python("def is_prime(n):\n    from math import isqrt\n    return n > 1 and all(n % d for d in range(2, isqrt(n) + 1))"),
    Function::new("is_square", 1, |x| Ok(is_square(&x[0].whole()?).into()))
        .words("{0} is a square")
        .python("def is_square(n):\n    from math import isqrt\n    return n >= 0 and isqrt(n) ** 2 == n"),
    Function::new("is_power", 2, is_power)
        .words("{0} is a power of {1}")
        .python("def is_power(n, base):\n    while n > 1 and n % base == 0:\n        n //= base\n    return n == 1"),
    Function::new("is_fibonacci", 1, is_fibonacci)
        .words("{0} is a Fibonacci number")
        .python("def is_fibonacci(n):\n    a, b = 0, 1\n    while a < n:\n        a, b = b, a + b\n    return a == n"),
];
