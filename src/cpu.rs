//! Run-time choice of instruction set.
//!
//! Hot code is generic over a [`Cpu`] token and marked `#[inline(always)]`, so each token gets
//! its own copy. A function that is not inlined compiles for the oldest processors, so every
//! recursive function re-enters through [`Cpu::run`].

use once_cell::sync::Lazy;

/// Proof that the processor has an instruction set.
pub trait Cpu: Copy + Send + Sync + 'static {
    /// Whether AVX2 intrinsics may run.
    const AVX2: bool;

    /// Calls `work` with this instruction set enabled for all that is inlined into it.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;
}

/// What every processor of the target has.
#[derive(Clone, Copy, Debug)]
pub struct Baseline;

impl Cpu for Baseline {
    const AVX2: bool = false;

    #[inline(never)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// AVX2 with the bit instructions and FMA of the same generation.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

#[cfg(target_arch = "x86_64")]
impl Cpu for Avx2 {
    const AVX2: bool = true;

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,fma,lzcnt,popcnt")]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: only `detect` makes the token, after finding each of these features.
        unsafe { enabled(work) }
    }
}

/// One of the tokens, chosen at run time.
#[derive(Clone, Copy, Debug)]
pub enum Backend {
    Baseline(Baseline),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
}

impl Backend {
    pub const BASELINE: Self = Self::Baseline(Baseline);

    /// The fastest that this processor supports.
    pub fn best() -> Self {
        static BEST: Lazy<Backend> = Lazy::new(detect);
        *BEST
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Baseline(_) => "scalar",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
        }
    }
}

fn detect() -> Backend {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("fma")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
    {
        return Backend::Avx2(Avx2(()));
    }
    Backend::BASELINE
}

/// Evaluates an expression with the backend's token bound: `with_cpu!(backend, cpu => f(cpu))`.
macro_rules! with_cpu {
    ($backend:expr, $cpu:ident => $body:expr) => {
        match $backend {
            $crate::cpu::Backend::Baseline($cpu) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::cpu::Backend::Avx2($cpu) => $body,
        }
    };
}
pub(crate) use with_cpu;
