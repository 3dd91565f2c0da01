use proptest::prelude::*;

use super::*;
use crate::board::testing::seeded;
use crate::cpu::{Backend, with_cpu};

fn each(lane: impl Fn(usize, usize) -> u8) -> [Half; 2] {
    [0, 1].map(|side| std::array::from_fn(|n| lane(side, n)))
}

fn check<C: Cpu>(cpu: C, all: [[Half; 2]; 8]) {
    let ([a, b, ..], lanes) = (all, all.map(|halves| Lanes::new(cpu, halves)));
    let [x, y, ..] = lanes;
    let truth = |is| u8::MAX * u8::from(is);
    let pairs = |of: &dyn Fn(u8, u8) -> u8| each(|side, n| of(a[side][n], b[side][n]));
    assert_eq!((x + y - 3).halves(), pairs(&|a, b| a.wrapping_add(b).wrapping_sub(3)));
    assert_eq!((x & !y | x ^ y >> 3).halves(), pairs(&|a, b| a & !b | a ^ b >> 3));
    assert_eq!(x.at_least(y).halves(), pairs(&|a, b| truth(a >= b)));
    assert_eq!(x.at_least(y).choose(y, x).halves(), x.min(y).halves());
    assert_eq!(x.saturating_sub(y).halves(), pairs(&u8::saturating_sub));
    let signed_sum = |a, b| (a as i8).saturating_add(b as i8) as u8;
    assert_eq!(x.saturating_add_signed(y).halves(), pairs(&signed_sum));
    assert_eq!(x.count_ones().halves(), pairs(&|a, _| a.count_ones() as u8));
    assert_eq!(x.swapped().halves(), [a[1], a[0]]);
    let word = |n: usize| 11 * u16::from(a[n / 16][n % 16]) + u16::from(b[n / 16][n % 16]);
    assert_eq!(x.widened(11, y, [0, 900]), std::array::from_fn(|n| word(n) + [0, 900][n / 16]));
    assert_eq!(x.words(y)[1][7], u16::from_be_bytes([a[1][7], b[1][7]]));

    let entry = |table: &[u8], index: u8| table.get(usize::from(index)).copied().unwrap_or(0);
    assert_eq!(x.at(y & 0x8f).halves(), each(|side, n| entry(&a[side], b[side][n] & 0x8f)));
    let table = all.as_flattened().as_flattened().first_chunk().unwrap();
    let expected = pairs(&|a, _| entry(table, (a & 0x5f).min(89)));
    assert_eq!((x & 0x5f).min(89).look_up_long(table).halves(), expected);

    let is_high = |n: usize| a.as_flattened()[n] >= 128;
    assert_eq!(x.at_least(128).bits(), (0..32).map(|n| u32::from(is_high(n)) << n).sum::<u32>());
    let sum =
        |side: usize, n: usize| all.get(n).map_or(0, |it| it[side].map(|a| a >> 4).iter().sum());
    assert_eq!(Lanes::sums(lanes.map(|it| it >> 4)).halves(), each(sum));
    let is_empty =
        |side: usize, n: usize| all.get(n).is_none_or(|it| it[side].iter().all(|&a| a < 245));
    let sparse = lanes.map(|it| it & it.at_least(245));
    assert_eq!(Lanes::are_empty(sparse).halves(), each(|side, n| truth(is_empty(side, n))));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_backend_works_lane_by_lane(all: [[Half; 2]; 8]) {
        for backend in Backend::supported() {
            with_cpu!(backend, cpu => check(cpu, all));
        }
    }

    #[test]
    #[allow(unused_unsafe, reason = "some targets need none")]
    fn plain_arithmetic_agrees_with_the_vectors(a: Half, b: Half) {
        macro_rules! compare {
            ($($function:ident)+: $a:expr, $b:expr) => {$(
                // SAFETY: every processor of the target has these vectors.
                let expected: Half = cast(unsafe { narrow::$function(cast($a), cast($b)) });
                prop_assert_eq!(portable::$function($a, $b), expected, "{}", stringify!($function));
            )+};
        }
        compare!(add sub bitand bitor bitxor min max equals interleaved: a, b);
        compare!(saturating_sub saturating_add_signed: a, b);
        compare!(at: a, b.map(|index| index & 0x8f));
        compare!(sums_of_pairs: portable::shr(a, 1), portable::shr(b, 1));
        // SAFETY: as above.
        let (shifted, bits, any) = unsafe {
            let sparse = [a, b].map(|half| cast(portable::shr(half, 7)));
            let any = narrow::any_of_pairs(sparse[0], sparse[1]);
            (narrow::shr(cast(a), 3), narrow::bits(cast(portable::equals(portable::shr(a, 7), [1; 16]))), any)
        };
        prop_assert_eq!((portable::shr(a, 3), portable::bits(a)), (cast(shifted), bits));
        let any = portable::min(cast(any), [1; 16]);
        prop_assert_eq!(portable::any_of_pairs(portable::shr(a, 7), portable::shr(b, 7)), any);
    }
}
