//! What short formulas are made of. Each piece has a cost, by how often puzzles use it.

use itertools::Itertools;

use crate::expr::{Expr, Op};
use crate::table::Case;
use crate::value::Value;

/// A formula in `x`, its words if it needs any, and its cost.
type Piece = (&'static str, &'static str, usize);

const OF_A_LIST: &[Piece] = &[
    ("xor(x)", "the XOR of {0}", 1),
    ("sum(x)", "the sum of {0}", 1),
    ("max(x or [0])", "the largest of {0}", 1),
    ("min(x or [0])", "the smallest of {0}", 1),
    ("len(x)", "the count of {0}", 2),
    ("sum(it % 2 for it in x)", "the count of odd ones among {0}", 2),
    ("sum(it != 0 for it in x)", "the count of {0} that are not 0", 2),
    ("gcd(x or [0])", "the gcd of {0}", 3),
    ("sum(it == 1 for it in x)", "the count of ones among {0}", 3),
    ("sum(it > 1 for it in x)", "the count of {0} over 1", 3),
    ("sum(it == max(x) for it in x if it)", "the count of the largest among {0}", 3),
    ("sum(it == min(x) for it in x)", "the count of the smallest among {0}", 3),
    ("len(set(x))", "the count of different values among {0}", 3),
    ("prod(x)", "the product of {0}", 3),
    ("xor(x[::2])", "the XOR of every other one of {0} from the first", 3),
    ("xor(x[1::2])", "the XOR of every other one of {0} from the second", 3),
    ("xor(x[::-2])", "the XOR of every other one of {0} from the last", 3),
    ("sum(x[::2]) - sum(x[1::2])", "the alternating sum of {0}", 3),
    ("sum(i * x[i] for i in range(len(x)))", "the sum of {0}, each times its place from 0,", 3),
    (
        "xor(i + 1 for i in range(len(x)) if x[i] % 2)",
        "the XOR of the places, from 1, of the odd ones among {0}",
        3,
    ),
    (
        "xor(i for i in range(len(x)) if x[i] % 2)",
        "the XOR of the places, from 0, of the odd ones among {0}",
        3,
    ),
    ("xor(it + 1 for it in x)", "the XOR of one more than each of {0}", 3),
    ("xor(max(it - 1, 0) for it in x)", "the XOR of one less than each of {0}", 3),
    ("xor(it // 2 for it in x)", "the XOR of the halves of {0}", 3),
    ("xor(it % 3 for it in x)", "the XOR of {0}, each mod 3,", 3),
    ("xor(it % 4 for it in x)", "the XOR of {0}, each mod 4,", 3),
    ("xor(it % 5 for it in x)", "the XOR of {0}, each mod 5,", 4),
    ("xor(it % 6 for it in x)", "the XOR of {0}, each mod 6,", 4),
    (
        "xor(sorted(x)[i] - (sorted(x)[i - 1] + 1 if i else 0) for i in range(len(x))[::-2])",
        "the XOR of every other gap between {0}, from the last,",
        4,
    ),
    (
        "sum(sum(it >> i & 1 for it in x) % 3 != 0 for i in range(bit_length(max(x or [0]))))",
        "the count of binary places in which the ones of {0} are no multiple of 3",
        4,
    ),
    (
        "sum(sum(x[i] > it for it in [x[j] for j in range(i, len(x))]) for i in range(len(x)))",
        "the count of pairs out of order among {0}",
        4,
    ),
    ("x[0]", "the first of {0}", 2),
    ("x[-1]", "the last of {0}", 2),
    ("x[1]", "the second of {0}", 3),
    ("x[2]", "the third of {0}", 3),
    ("x[3]", "the fourth of {0}", 3),
    ("sorted(x)[1]", "the second smallest of {0}", 3),
    ("sorted(x)[-2]", "the second largest of {0}", 3),
];

const OF_TWO: &[(&str, usize)] = &[
    ("min(x, y)", 2),
    ("max(x, y)", 2),
    ("x + y", 2),
    ("abs(x - y)", 2),
    ("x * y", 2),
    ("x - y", 2),
    ("x ^ y", 3),
    ("gcd(x, y)", 3),
];

/// Where two numbers are two games side by side, these are often the games' values.
const OF_EACH: &[(&str, &str)] = &[
    ("x % 3", ""),
    ("x % 4", ""),
    ("bit_length(x)", ""),
    ("valuation(x, 2)", ""),
    ("x // (x & -x)", "the odd part of {0}"),
    ("(x + 1) // (x + 1 & -x - 1)", "the odd part of {0} + 1"),
    ("len(prime_factors(x))", "the number of prime factors of {0}, with repeats,"),
];

const OF_MANY: &[(&str, usize)] =
    &[("xor(x)", 2), ("sum(x)", 2), ("max(x)", 2), ("min(x)", 2), ("gcd(x)", 3)];

/// With the largest number that each is tried on.
const OF_A_NUMBER: &[(Piece, i64)] = &[
    (("x + 1", "", 1), i64::MAX),
    (("x - 1", "", 1), i64::MAX),
    (("2 * x", "", 1), i64::MAX),
    (("x // 2", "", 1), i64::MAX),
    (("x % 2", "", 2), i64::MAX),
    (("x ** 2", "", 2), i64::MAX),
    (("2 ** x", "", 2), 50),
    (("3 * x", "", 2), i64::MAX),
    (("x // 3", "", 2), i64::MAX),
    (("x % 3", "", 2), i64::MAX),
    (("x + 2", "", 2), i64::MAX),
    (("bit_count(x)", "", 2), i64::MAX),
    (("ilog(x, 2)", "", 2), i64::MAX),
    (("bit_length(x - 1)", "⌈log₂ {0!}⌉", 2), i64::MAX),
    (("x & -x", "the largest power of 2 that divides {0}", 2), i64::MAX),
    (("valuation(x, 2)", "", 2), i64::MAX),
    (("isqrt(x)", "", 2), i64::MAX),
    (("golden(x)", "", 2), i64::MAX),
    (("x // 4", "", 2), i64::MAX),
    (("x % 4", "", 3), i64::MAX),
    (("x * (x + 1) // 2", "C({0} + 1, 2)", 3), 1 << 24),
    (("2 ** ilog(x, 2)", "the largest power of 2 up to {0}", 3), i64::MAX),
    (("x // (x & -x)", "the odd part of {0}", 3), i64::MAX),
    (("isqrt(x - 1) + 1 if x else 0", "⌈√{0!}⌉", 3), i64::MAX),
    (("(isqrt(8 * x - 7) + 1) // 2 if x else 0", "the least k with {0} ≤ k(k + 1)/2", 3), i64::MAX),
    (("golden(x) - x", "⌊{0!}·(√5 − 1)/2⌋", 3), i64::MAX),
    (("isqrt(2 * x * x)", "⌊{0!}·√2⌋", 3), i64::MAX),
    (("ilog(x, 3)", "", 3), i64::MAX),
    (("len(digits(x - 1, 3))", "⌈log₃ {0!}⌉", 3), i64::MAX),
    (("3 ** x", "", 3), 31),
    (("fibonacci(x)", "", 3), 70),
    (("factorial(x)", "", 3), 17),
    (("len(prime_factors(x))", "the number of prime factors of {0}, with repeats,", 3), 1 << 20),
    (("divisor_count(x)", "", 3), 1 << 20),
    (("x // 5", "", 4), i64::MAX),
    (("x % 5", "", 4), i64::MAX),
    (("valuation(x, 3)", "", 4), i64::MAX),
    (("isqrt(3 * x * x)", "⌊{0!}·√3⌋", 4), i64::MAX),
    (("sum(digits(x, 3))", "the sum of the digits of {0} in base 3", 4), i64::MAX),
    (("sum(digits(x, 10))", "the sum of the digits of {0}", 4), i64::MAX),
    (("sum(zeckendorf(x))", "the fewest Fibonacci numbers that add up to {0}", 4), i64::MAX),
    (
        (
            "fibonacci(2 + min(i for i in range(len(zeckendorf(x))) if zeckendorf(x)[-1 - i]))",
            "the smallest Fibonacci number in the Zeckendorf sum for {0}",
            4,
        ),
        5000,
    ),
    (("len(set(prime_factors(x)))", "the number of different primes that divide {0}", 4), 1 << 20),
    (("min(prime_factors(x))", "the smallest prime factor of {0}", 4), 1 << 20),
    (("max(prime_factors(x))", "the largest prime factor of {0}", 4), 1 << 20),
    (("sum(prime_factors(x))", "the sum of the prime factors of {0}, with repeats,", 4), 1 << 20),
    (("totient(x)", "", 4), 1 << 20),
    (("divisor_sum(x)", "", 4), 1 << 20),
];

/// Conditions on one number; here the cost is in bits.
const PROPERTIES: &[Piece] = &[
    ("is_power(x, 2)", "", 3),
    ("is_square(x)", "", 4),
    ("is_prime(x)", "", 4),
    ("is_fibonacci(x)", "", 4),
    ("is_square(8 * x + 1)", "{0} is a triangular number", 5),
    ("is_power(x, 3)", "", 5),
    ("len(set(prime_factors(x))) == 1", "{0} is a power of a prime", 6),
    ("len(set(prime_factors(x))) == len(prime_factors(x))", "{0} is free of squares", 7),
    ("golden(golden(x) - x + 1) == x", "{0} is ⌊kφ⌋ for some k, with φ the golden ratio", 6),
];

/// The numbers that can be read off a key at once, the cheapest first.
pub(super) fn leaves(cases: &[Case]) -> Vec<(Expr, usize)> {
    const MOST_PAIRED: usize = 4;
    let (mut leaves, mut numbers) = (Vec::new(), Vec::new());
    for (index, part) in cases.last().into_iter().flat_map(|case| &case.key).enumerate() {
        let variable = [Expr::Var(index)];
        match part {
            Value::List(_) => leaves.extend(
                OF_A_LIST
                    .iter()
                    .map(|&(text, words, cost)| (Expr::idiom(text, words).of(&variable), cost)),
            ),
            Value::Int(_) | Value::Big(_) => numbers.push(Expr::Var(index)),
            _ => {
                let labels = cases.iter().map(|case| &case.key[index]).unique().take(8);
                leaves.extend(labels.map(|label| (Expr::Var(index).op(Op::Eq, label.clone()), 1)));
            }
        }
    }
    leaves.extend(numbers.iter().map(|number| (number.clone(), 1)));
    if numbers.len() > 2 {
        let all = [Expr::List(numbers.clone())];
        leaves.extend(OF_MANY.iter().map(|&(text, cost)| (Expr::template(text).of(&all), cost)));
    }
    for pair in numbers.iter().take(MOST_PAIRED).cloned().combinations(2) {
        let extra = usize::from(numbers.len() > 2);
        leaves.extend(
            OF_TWO.iter().map(|&(text, cost)| (Expr::template(text).of(&pair), cost + extra)),
        );
    }
    if numbers.len() == 2 {
        let of_each = OF_EACH.iter().map(|&(text, words)| Expr::idiom(text, words));
        let both = |each: Expr| [0, 1].map(|it| each.of(&numbers[it..]));
        leaves.extend(of_each.map(both).map(|[one, other]| (one.op(Op::Xor, other), 4)));
    }
    leaves.sort_by_key(|(_, cost)| *cost);
    leaves
}

/// A function of one whole number, which remembers its values for the small ones.
pub(super) struct Unary {
    pub(super) formula: Expr,
    pub(super) cost: usize,
    largest: i64,
    known: Vec<Option<Option<i64>>>,
}

impl Unary {
    const REMEMBERED: usize = 1 << 12;

    fn new(formula: Expr, cost: usize, largest: i64) -> Self {
        Self { formula, cost, largest, known: vec![None; Self::REMEMBERED] }
    }

    /// Only arithmetic is done on negative numbers, and on those too large to remember unless they
    /// are `close` to the key.
    pub(super) fn at(&mut self, x: i64, close: bool) -> Option<i64> {
        match &self.formula {
            Expr::Binary(op, left, right)
                if matches!(**left, Expr::Var(_)) && right.constant().is_some() =>
            {
                return op.on_words(x, right.constant()?.small()?);
            }
            Expr::Binary(op, left, right)
                if matches!(**right, Expr::Var(_)) && left.constant().is_some() =>
            {
                return op.on_words(left.constant()?.small()?, x);
            }
            _ if !(0..=self.largest).contains(&x) => return None,
            _ => {}
        }
        let compute = || self.formula.value(&[x.into()]).ok()?.small();
        match usize::try_from(x).ok().and_then(|it| self.known.get_mut(it)) {
            Some(known) => *known.get_or_insert_with(compute),
            None => close.then(compute)?,
        }
    }
}

pub(super) fn functions() -> Vec<Unary> {
    OF_A_NUMBER
        .iter()
        .map(|&((text, words, cost), largest)| Unary::new(Expr::idiom(text, words), cost, largest))
        .collect()
}

pub(super) fn properties() -> Vec<Unary> {
    let property =
        |text: &str, words: &str, bits| Unary::new(Expr::idiom(text, words), bits, 1 << 24);
    let mut all =
        PROPERTIES.iter().map(|&(text, words, bits)| property(text, words, bits)).collect_vec();
    for base in [3, 4] {
        for digits in (2..base).flat_map(|count| (0..base).combinations(count)) {
            let text =
                format!("all(it in ({}) for it in digits(x, {base}))", digits.iter().join(", "));
            let choices = crate::table::listed(digits.iter().map(usize::to_string), "or");
            all.push(property(
                &text,
                &format!("every digit of {{0}} in base {base} is {choices}"),
                4 + base,
            ));
        }
    }
    all.push(property("x & x >> 1 == 0", "{0} is free of neighbouring ones in binary", 7));
    all
}
