//! Lets a hot loop use the wider instructions of the processor that it finds itself on.

/// Calls `work`, compiled for AVX2 if the processor has that. Only what is inlined into it gains, so it should be
/// `#[inline(always)]`. AVX2 alone, without FMA, gives the same results as the baseline does.
#[inline(always)]
pub fn wide<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if std::is_x86_feature_detected!("avx2") && std::is_x86_feature_detected!("bmi1") {
        #[target_feature(enable = "avx2,bmi1")]
        fn wide<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        #[expect(unsafe_code, reason = "there is no safe way to choose at run time")]
        // SAFETY: the processor has those.
        return unsafe { wide(work) };
    }
    work()
}
