//! Suggestions for misspelt names.

/// `; did you mean …?` with the closest of `known` to `wrong`, or nothing if none is close.
pub fn did_you_mean<S: AsRef<str>>(wrong: &str, known: impl IntoIterator<Item = S>) -> String {
    const LONGEST_NAME: usize = 256;
    if wrong.len() > LONGEST_NAME {
        return String::new();
    }
    let wrong = wrong.to_lowercase();
    let allowed = (wrong.chars().count() / 3).clamp(1, 3);
    let distance = |name: &S| {
        let name = name.as_ref().to_lowercase();
        // `Left` for `ArrowLeft` is a likelier slip than its distance says.
        let part = wrong.len() > 2 && name.ends_with(&wrong);
        strsim::osa_distance(&wrong, &name).min(if part { allowed } else { usize::MAX })
    };
    let scored = known.into_iter().map(|name| (distance(&name), name));
    match scored.filter(|(distance, _)| *distance <= allowed).min_by_key(|(distance, _)| *distance)
    {
        Some((_, name)) => format!("; did you mean `{}`?", name.as_ref()),
        None => String::new(),
    }
}
