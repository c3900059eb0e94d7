//! Refuses the Fluent files that would overflow the library's stack or fill the memory.

use fluent_bundle::FluentResource;
use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};
use footlight_core::{Error, Result};

/// Opening braces and parentheses in one message.
const MOST_BRACKETS: usize = 200;
/// Digits that `NUMBER` may be asked for.
const MOST_DIGITS: f64 = 18.0;
/// Calls and braces directly inside one another.
const DEEPEST: usize = 4;

/// The library's parser recurses without limit, and it pads a number to any length.
pub(super) fn check_source(file: &str, source: &str) -> Result {
    let fail = |line: usize, cause| Err(Error::new(format_args!("{file}:{}: {cause}", line + 1)));
    let mut brackets = 0;
    for (index, line) in source.lines().enumerate() {
        // Which brackets close cannot be told without parsing, but none outlasts its message.
        let is_name = |name: &str| {
            !name.starts_with(' ')
                && name.trim_end().chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
        };
        if line.starts_with('#') || line.split_once('=').is_some_and(|(name, _)| is_name(name)) {
            brackets = 0;
        }
        brackets += line.matches(['{', '(']).count();
        if brackets > MOST_BRACKETS {
            return fail(index, format!("a message can have {MOST_BRACKETS} brackets"));
        }
    }
    // An option's name, colon and value may each be on a line of its own.
    for (at, name) in source.match_indices("FractionDigits") {
        let Some(rest) = source[at + name.len()..].trim_start().strip_prefix(':') else { continue };
        let digits = rest.trim_start().split(|c: char| !c.is_ascii_digit()).next();
        if digits.and_then(|digits| digits.parse().ok()).is_some_and(|n: f64| n > MOST_DIGITS) {
            let line = source[..at].matches('\n').count();
            return fail(line, format!("a number can have {MOST_DIGITS} digits"));
        }
    }
    Ok(())
}

/// The library follows up to a hundred messages, each from inside the deepest call of the one before.
pub(super) fn check_nesting(file: &str, resource: &FluentResource) -> Result {
    for entry in resource.entries() {
        let (name, value, attributes) = match entry {
            Entry::Message(it) => (it.id.name, it.value.as_ref(), &it.attributes),
            Entry::Term(it) => (it.id.name, Some(&it.value), &it.attributes),
            _ => continue,
        };
        if !value.into_iter().chain(attributes.iter().map(|it| &it.value)).all(is_shallow) {
            let cause = format!("calls and braces can be nested {DEEPEST} deep");
            return Err(Error::new(format_args!("{file}: in `{name}`: {cause}")));
        }
    }
    Ok(())
}

fn is_shallow(pattern: &Pattern<&str>) -> bool {
    pattern.elements.iter().all(|element| match element {
        PatternElement::Placeable { expression } => fits(expression, DEEPEST),
        PatternElement::TextElement { .. } => true,
    })
}

fn fits(expression: &Expression<&str>, room: usize) -> bool {
    match expression {
        Expression::Inline(inline) => fits_inline(inline, room),
        Expression::Select { selector, variants } => {
            fits_inline(selector, room) && variants.iter().all(|variant| is_shallow(&variant.value))
        }
    }
}

fn fits_inline(inline: &InlineExpression<&str>, room: usize) -> bool {
    match inline {
        _ if room == 0 => false,
        InlineExpression::Placeable { expression } => fits(expression, room - 1),
        InlineExpression::FunctionReference { arguments, .. }
        | InlineExpression::TermReference { arguments: Some(arguments), .. } => {
            let named = arguments.named.iter().map(|it| &it.value);
            arguments.positional.iter().chain(named).all(|it| fits_inline(it, room - 1))
        }
        _ => true,
    }
}
