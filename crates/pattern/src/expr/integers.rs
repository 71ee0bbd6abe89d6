//! The number theory that formulas use.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

use crate::value::{Computed, MOST_BITS, NoValue, Value};

/// Digits are found by repeated division, so their number is limited.
const MOST_BITS_FOR_DIGITS: u64 = 20_000;

pub(super) fn natural(value: &Value) -> Result<BigInt, NoValue> {
    let number = value.whole()?;
    if number.is_negative() {
        Err(NoValue::Undefined("it needs a number from 0 up"))
    } else {
        Ok(number)
    }
}

fn at_most(value: &Value, most: u64) -> Result<u64, NoValue> {
    natural(value)?.to_u64().filter(|it| *it <= most).ok_or(NoValue::TooLarge)
}

fn modest(value: &Value) -> Result<BigInt, NoValue> {
    Some(natural(value)?).filter(|it| it.bits() <= MOST_BITS_FOR_DIGITS).ok_or(NoValue::TooFar)
}

/// The product of `count` numbers from `first` up, by halves.
fn rising(first: &BigInt, count: u64) -> BigInt {
    match count {
        0..8 => (0..count).map(|step| first + step).product(),
        _ => rising(first, count / 2) * rising(&(first + count / 2), count - count / 2),
    }
}

pub(super) fn factorial(n: &Value) -> Computed {
    Ok(rising(&BigInt::one(), at_most(n, 30_000)?).into())
}

pub(super) fn binomial(n: &Value, k: &Value) -> Computed {
    let (n, k) = (natural(n)?, natural(k)?);
    if k > n {
        return Ok(0.into());
    }
    let k = at_most(&(&n - &k).min(k).into(), MOST_BITS / n.bits().max(1))?;
    Ok((rising(&(n - k + 1), k) / rising(&BigInt::one(), k)).into())
}

/// By doubling: F(2k) = F(k)(2F(k+1) − F(k)), and F(2k+1) = F(k)² + F(k+1)².
pub(super) fn fibonacci(n: &Value) -> Computed {
    let n = at_most(n, MOST_BITS)?;
    let (mut this, mut next) = (BigInt::zero(), BigInt::one());
    for bit in (0..u64::BITS - n.leading_zeros()).rev() {
        let (even, odd) = (&this * (&next * 2 - &this), &this * &this + &next * &next);
        (this, next) = if n >> bit & 1 == 1 { (odd.clone(), even + odd) } else { (even, odd) };
    }
    Ok(this.into())
}

pub(super) fn harmonic(n: &Value) -> Computed {
    let n = at_most(n, 10_000)?;
    let below = (1..=n).fold(BigInt::one(), |all, k| {
        let shared = (&all % k).to_u64().unwrap_or(0).gcd(&k);
        all * (k / shared)
    });
    Value::from((1..=n).map(|k| &below / k).sum::<BigInt>()).over(&below.into())
}

pub(super) fn derangements(n: &Value) -> Computed {
    let step = |count: BigInt, k: u64| count * k + if k.is_multiple_of(2) { 1 } else { -1 };
    Ok((1..=at_most(n, 20_000)?).fold(BigInt::one(), step).into())
}

/// ⌊nφ⌋, which is ⌊(n + √(5n²))/2⌋.
pub(super) fn golden(n: &Value) -> Computed {
    let n = natural(n)?;
    Ok(((&n + (&n * &n * 5u8).sqrt()) / 2u8).into())
}

pub(super) fn is_square(n: &BigInt) -> bool {
    !n.is_negative() && n.sqrt().pow(2) == *n
}

/// The most significant first; 0 has none.
pub(super) fn digits(n: &Value, base: &Value) -> Computed {
    let (mut n, base) = (modest(n)?, natural(base)?);
    if base <= BigInt::one() {
        return Err(NoValue::Undefined("a base is at least 2"));
    }
    let mut digits = Vec::new();
    while !n.is_zero() {
        let (rest, digit) = n.div_rem(&base);
        digits.push(digit);
        n = rest;
    }
    Ok(digits.into_iter().rev().collect())
}

/// How often `factor` divides `n`; for 0, never.
pub(super) fn valuation(n: &Value, factor: &Value) -> Computed {
    let digits = digits(&n.whole()?.abs().into(), factor)?;
    Ok((digits.items()?.iter().rev().take_while(|it| !it.is_true()).count() as i64).into())
}

/// The digits of `n` as a sum of 1, 2, 3, 5, 8… with no two neighbours, the most significant first.
pub(super) fn zeckendorf(n: &Value) -> Computed {
    let mut n = modest(n)?;
    let (mut parts, mut this, mut next) = (Vec::new(), BigInt::one(), BigInt::from(2));
    while this <= n {
        parts.push(this.clone());
        (this, next) = (next.clone(), this + next);
    }
    let take = |part: BigInt| {
        let fits = part <= n;
        if fits {
            n -= part;
        }
        i64::from(fits)
    };
    Ok(parts.into_iter().rev().map(take).collect())
}

/// Miller and Rabin's test, which these bases make certain below 2^81.
pub(super) fn is_prime(n: &BigInt) -> Result<bool, NoValue> {
    const BASES: [u8; 13] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41];
    if *n <= BigInt::one() {
        return Ok(false);
    }
    if let Some(n) = n.to_u32() {
        return Ok((2..=n.isqrt()).all(|divisor| !n.is_multiple_of(divisor)));
    }
    if BASES.into_iter().any(|base| (n % base).is_zero()) {
        return Ok(false);
    }
    if n.bits() > 81 {
        return Err(NoValue::TooFar);
    }
    let less: BigInt = n - 1;
    let twos = less.trailing_zeros().unwrap_or(0);
    Ok(BASES.into_iter().all(|base| {
        let first = BigInt::from(base).modpow(&(&less >> twos), n);
        let squares = std::iter::successors(Some(first.clone()), |it| Some(it * it % n));
        first.is_one() || squares.take(twos as usize).any(|it| it == less)
    }))
}

/// With repeats, the smallest first.
pub(super) fn prime_factors(n: &Value) -> Computed {
    const LARGEST_DIVISOR: u64 = 3_000_000;
    let mut n = natural(n)?.to_u64().ok_or(NoValue::TooFar)?;
    let (mut factors, mut divisor) = (Vec::new(), 2);
    while divisor * divisor <= n && divisor <= LARGEST_DIVISOR {
        if n.is_multiple_of(divisor) {
            factors.push(divisor);
            n /= divisor;
        } else {
            divisor += 1;
        }
    }
    if divisor * divisor <= n && !is_prime(&n.into())? {
        return Err(NoValue::TooFar);
    }
    factors.extend((n > 1).then_some(n));
    Ok(factors.into_iter().map(BigInt::from).collect())
}
