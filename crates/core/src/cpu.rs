//! Run-time choice of instruction set.
//!
//! Hot code is generic over a [`Cpu`] token and marked `#[inline(always)]`, so each token gets
//! its own copy. A function that is not inlined compiles for the oldest processors, so every
//! recursive function re-enters through [`Cpu::run`].

use once_cell::sync::Lazy;

/// The vector instructions that a token allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vectors {
    /// Only what the compiler finds by itself.
    Scalar,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "aarch64")]
    Neon,
    #[cfg(target_feature = "simd128")]
    Simd128,
}

/// Proof that the processor has an instruction set.
pub trait Cpu: Copy + Send + Sync + 'static {
    const VECTORS: Vectors;

    /// Calls `work` with this instruction set enabled for all that is inlined into it. The call
    /// is never inlined itself, so all callers of a large step share one copy of it.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;
}

/// What every processor of the target has.
#[derive(Clone, Copy, Debug)]
pub struct Baseline;

impl Cpu for Baseline {
    #[cfg(not(target_feature = "simd128"))]
    const VECTORS: Vectors = Vectors::Scalar;
    /// WebAssembly cannot choose at run time, so the build does.
    #[cfg(target_feature = "simd128")]
    const VECTORS: Vectors = Vectors::Simd128;

    #[inline(never)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

impl Vectors {
    /// How many bytes the vector registers hold in all.
    pub const fn register_bytes(self) -> usize {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => 2048,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => 512,
            #[cfg(target_arch = "aarch64")]
            Self::Neon => 512,
            _ => 256,
        }
    }
}

/// Declares a token, so that the features it enables are the very ones it was tested for.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! token {
    ($name:ident, $detected:ident, $($feature:tt),+) => {
        #[derive(Clone, Copy, Debug)]
        pub struct $name(());

        impl $name {
            fn detect() -> Option<Backend> {
                ($(std::arch::$detected!($feature))&&+).then_some(Backend::$name(Self(())))
            }
        }

        impl Cpu for $name {
            const VECTORS: Vectors = Vectors::$name;

            #[inline(always)]
            fn run<R>(self, work: impl FnOnce() -> R) -> R {
                $(#[target_feature(enable = $feature)])+
                #[inline(never)]
                fn enabled<R>(work: impl FnOnce() -> R) -> R {
                    work()
                }
                // SAFETY: only `detect` makes the token, after finding each of these features.
                unsafe { enabled(work) }
            }
        }
    };
}

#[cfg(target_arch = "x86_64")]
token!(Avx2, is_x86_feature_detected, "avx2", "bmi1", "bmi2", "fma", "lzcnt", "popcnt");
// The later extensions rule out the early processors that slow down for wide vectors.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
token!(
    Avx512, is_x86_feature_detected,
    "avx512bw", "avx512dq", "avx512vl", "avx512vbmi", "avx512vbmi2", "avx512bitalg",
    "bmi1", "bmi2", "lzcnt", "popcnt"
);
#[cfg(target_arch = "aarch64")]
token!(Neon, is_aarch64_feature_detected, "neon");

/// One of the tokens, chosen at run time.
#[derive(Clone, Copy, Debug)]
pub enum Backend {
    Baseline(Baseline),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
}

impl Backend {
    pub const BASELINE: Self = Self::Baseline(Baseline);

    /// All that this processor supports, the slowest first.
    pub fn supported() -> impl Iterator<Item = Self> + Clone {
        let found = [
            Some(Self::BASELINE),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect(),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect(),
            #[cfg(target_arch = "aarch64")]
            Neon::detect(),
        ];
        found.into_iter().flatten()
    }

    /// The fastest that this processor supports.
    pub fn best() -> Self {
        static BEST: Lazy<Option<Backend>> = Lazy::new(|| Backend::supported().last());
        BEST.unwrap_or(Self::BASELINE)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Baseline(_) => "scalar",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => "neon",
        }
    }
}

/// Evaluates an expression with the backend's token bound: `with_cpu!(backend, cpu => f(cpu))`.
#[doc(hidden)]
#[macro_export]
macro_rules! with_cpu {
    ($backend:expr, $cpu:ident => $body:expr) => {
        match $backend {
            $crate::cpu::Backend::Baseline($cpu) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::cpu::Backend::Avx2($cpu) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::cpu::Backend::Avx512($cpu) => $body,
            #[cfg(target_arch = "aarch64")]
            $crate::cpu::Backend::Neon($cpu) => $body,
        }
    };
}
pub use with_cpu;
