//! Sets of signs in AVX2 and AVX-512 registers.
//!
//! Turning tiles over is a shuffle at each of three scales: of 32-bit words, of the bytes in a
//! word, and of the bits in a byte, which takes a table for each of its nibbles.

use std::arch::x86_64::{__m256i, __m512i, _MM_HINT_T0};

use bytemuck::{must_cast, must_cast_ref};
pub(super) use pulp::x86::{V3 as Avx2, V4 as Avx512};

use super::vector::Vector;

/// Two shuffles of 64 bytes that are looked up together.
#[derive(Clone, Copy)]
#[repr(align(128))]
struct Shuffles([[u8; 64]; 2]);

macro_rules! shuffles {
    (|$tiles:ident in $choices:literal, $byte:ident| $first:expr, $second:expr) => {{
        let mut table = [Shuffles([[0; 64]; 2]); $choices];
        let mut index = 0;
        while index < $choices * 64 {
            let ($tiles, $byte) = (index / 64, index % 64);
            table[$tiles].0[0][$byte] = $first as u8;
            table[$tiles].0[1][$byte] = $second as u8;
            index += 1;
        }
        table
    }};
}

/// For the first three tiles: what becomes of the low nibble of a byte, and of the high one.
static NIBBLES: [Shuffles; 8] = shuffles!(
    |tiles in 8, byte| turn_byte(byte % 16, tiles), turn_byte(byte % 16 * 16, tiles)
);

/// For the next six: where words come from, and then bytes.
static PLACES: [Shuffles; 64] = shuffles!(
    |tiles in 64, byte| (byte / 4) ^ (tiles / 4), (byte % 16) ^ (tiles % 4)
);

const fn turn_byte(bits: usize, tiles: usize) -> usize {
    match bits {
        0 => 0,
        _ => 1 << (bits.trailing_zeros() as usize ^ tiles) | turn_byte(bits & (bits - 1), tiles),
    }
}

impl Shuffles {
    #[inline(always)]
    fn whole(&self) -> [__m512i; 2] {
        must_cast(self.0)
    }

    #[inline(always)]
    fn halves(&self) -> [__m256i; 2] {
        let quarters: &[[u8; 32]; 4] = must_cast_ref(&self.0);
        [must_cast(quarters[0]), must_cast(quarters[2])]
    }
}

impl Vector for Avx2 {
    type Register = __m256i;

    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        self.vectorize(work)
    }

    #[inline(always)]
    fn or(self, a: __m256i, b: __m256i) -> __m256i {
        self.avx2._mm256_or_si256(a, b)
    }

    #[inline(always)]
    fn blend(self, mask: __m256i, a: __m256i, b: __m256i) -> __m256i {
        self.or(self.avx2._mm256_and_si256(mask, a), self.avx2._mm256_andnot_si256(mask, b))
    }

    #[inline(always)]
    fn turn(self, bits: __m256i, tiles: usize) -> __m256i {
        let Self { avx, avx2, .. } = self;
        let ([words, bytes], [low, high]) =
            (PLACES[tiles / 8 % 32].halves(), NIBBLES[tiles % 8].halves());
        let bits = avx2._mm256_shuffle_epi8(avx2._mm256_permutevar8x32_epi32(bits, words), bytes);
        let (nibble, shifted) = (avx._mm256_set1_epi8(0x0f), avx2._mm256_srli_epi16::<4>(bits));
        self.or(
            avx2._mm256_shuffle_epi8(low, avx2._mm256_and_si256(bits, nibble)),
            avx2._mm256_shuffle_epi8(high, avx2._mm256_and_si256(shifted, nibble)),
        )
    }

    #[inline(always)]
    fn prefetch(self, register: *const __m256i) {
        self.sse._mm_prefetch::<_MM_HINT_T0>(register.cast());
    }
}

impl Vector for Avx512 {
    type Register = __m512i;

    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        self.vectorize(work)
    }

    #[inline(always)]
    fn or(self, a: __m512i, b: __m512i) -> __m512i {
        self.avx512f._mm512_or_si512(a, b)
    }

    #[inline(always)]
    fn blend(self, mask: __m512i, a: __m512i, b: __m512i) -> __m512i {
        self.or(self.avx512f._mm512_and_si512(mask, a), self.avx512f._mm512_andnot_si512(mask, b))
    }

    #[inline(always)]
    fn turn(self, bits: __m512i, tiles: usize) -> __m512i {
        let Self { avx512f: f, avx512bw: bw, .. } = self;
        let ([words, bytes], [low, high]) =
            (PLACES[tiles / 8 % 64].whole(), NIBBLES[tiles % 8].whole());
        let bits = bw._mm512_shuffle_epi8(f._mm512_permutexvar_epi32(words, bits), bytes);
        let (nibble, shifted) = (f._mm512_set1_epi8(0x0f), bw._mm512_srli_epi16::<4>(bits));
        self.or(
            bw._mm512_shuffle_epi8(low, f._mm512_and_si512(bits, nibble)),
            bw._mm512_shuffle_epi8(high, f._mm512_and_si512(shifted, nibble)),
        )
    }

    #[inline(always)]
    fn prefetch(self, register: *const __m512i) {
        self.sse._mm_prefetch::<_MM_HINT_T0>(register.cast());
    }
}
