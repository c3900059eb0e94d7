//! Footlight's `Describe` derive. The `footlight` crate documents it.
//!
//! It writes serde's traits itself, since a derive cannot ask for another, and so that a missing field takes its
//! default and an unknown one is judged by where the text came from.

mod description;
mod model;
mod read;
mod write;

use model::Type;
use proc_macro::TokenStream;
use quote::quote;

/// Describes a game's type.
#[proc_macro_derive(Describe, attributes(describe))]
pub fn describe(input: TokenStream) -> TokenStream {
    expand(input, false)
}

/// Describes one of the engine's types. It is entered in the registry only if it says what it is: a `component`,
/// a `value`, a `screen` or `unsaved`.
#[proc_macro_derive(DescribeInEngine, attributes(describe))]
pub fn describe_in_engine(input: TokenStream) -> TokenStream {
    expand(input, true)
}

fn expand(input: TokenStream, is_built_in: bool) -> TokenStream {
    let code = |of: Type| {
        let root = if is_built_in {
            quote!(::footlight_describe)
        } else {
            quote!(::footlight::__describe)
        };
        let serde =
            (!of.has("unsaved") && !of.has("serde")).then(|| [write::code(&of), read::code(&of)]);
        let (serde, description) = (serde.into_iter().flatten(), description::code(&of));
        quote! {
            #[allow(clippy::all, unused, non_camel_case_types)]
            const _: () = {
                use #root as __d;
                use ::core::option::Option::{None, Some};
                use ::core::result::Result::{Err, Ok};
                use __d::derived::NoDefault as _;
                use __d::serde::{de as __de, ser as __ser};
                #(#serde)*
                #description
            };
        }
    };
    let parsed = syn::parse(input).and_then(|input| Type::of(input, is_built_in));
    parsed.map_or_else(|error| error.to_compile_error(), code).into()
}

/// Describes a function.
#[proc_macro_attribute]
pub fn described(_: TokenStream, item: TokenStream) -> TokenStream {
    let function = syn::parse_macro_input!(item as syn::ItemFn);
    let (name, output) = (&function.sig.ident, &function.sig.output);
    let inputs = function.sig.inputs.iter().filter_map(|input| match input {
        syn::FnArg::Typed(input) => Some(&input.ty),
        syn::FnArg::Receiver(_) => None,
    });
    // A function that may be inlined can have several addresses.
    quote! {
        #[inline(never)]
        #function
        const _: () = {
            use ::footlight::__describe as __d;
            static POINTER: fn(#(#inputs),*) #output = #name;
            __d::inventory::submit!(__d::derived::Function(stringify!(#name), &POINTER));
        };
    }
    .into()
}
