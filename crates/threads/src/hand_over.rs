//! Writes what other cores are going to read.

/// As `to.copy_from_slice(from)`, but past the caches where it can.
///
/// An ordinary write to memory that another core has read waits until that core has given up its copy. Between
/// cores that share no cache, that made building quads over twice as slow.
///
/// # Panics
/// If their lengths differ.
pub fn hand_over<T: Copy>(from: &[T], to: &mut [T]) {
    assert_eq!(from.len(), to.len());
    #[cfg(all(target_arch = "x86_64", not(miri)))]
    if size_of_val(from) >= 1024 {
        let (bytes, from, to) =
            (size_of_val(from), from.as_ptr().cast::<u8>(), to.as_mut_ptr().cast::<u8>());
        let head = to.addr().wrapping_neg() % 64;
        let body = (bytes - head) / 64 * 64;
        #[expect(unsafe_code, reason = "there is no safe streaming store")]
        // SAFETY: both have `bytes` and do not overlap. The body is aligned and not empty, and is fenced at once.
        return unsafe {
            std::ptr::copy_nonoverlapping(from, to, head);
            std::arch::asm!(
                "2:",
                "movdqu {value}, [{from} + {at}]",
                "movntdq [{to} + {at}], {value}",
                "add {at}, 16",
                "jnz 2b",
                "sfence",
                from = in(reg) from.add(head + body),
                to = in(reg) to.add(head + body),
                at = inout(reg) body.wrapping_neg() => _,
                value = out(xmm_reg) _,
                options(nostack),
            );
            std::ptr::copy_nonoverlapping(
                from.add(head + body),
                to.add(head + body),
                bytes - head - body,
            );
        };
    }
    to.copy_from_slice(from);
}

#[test]
fn it_copies_just_its_slice_at_any_alignment() {
    let from = Vec::from_iter((0..1400).map(|at| (at % 250 + 1) as u8));
    for (start, length) in
        (0..70).flat_map(|start| [0, 9, 1024, 1087, 1300].map(|length| (start, length)))
    {
        let mut to = vec![0; 1400];
        hand_over(&from[..length], &mut to[start..][..length]);
        assert_eq!(
            to,
            [&[0; 70][..start], &from[..length], &vec![0; 1400 - start - length]].concat()
        );
    }
}
