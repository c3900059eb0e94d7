//! The code for `Serialize`.

use crate::model::{Field, Shape, Type, Variant};
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

pub fn code(of: &Type) -> TokenStream {
    let (Type { ident, name, .. }, generics) = (of, of.bounded(quote!(__ser::Serialize)));
    let (parameters, arguments, clause) = generics.split_for_impl();
    let version =
        of.options.get("version").map(|it| quote!(__d::derived::note_version(#name, #it);));
    let written = of.options.get("written").map(|written| {
        quote! {
            if !__d::is_brief() {
                return __ser::Serialize::serialize(&<#written>::from(self), to);
            }
        }
    });
    let body = if of.is_enum && of.variants.iter().all(|variant| variant.fields.is_empty()) {
        let (paths, names) =
            (of.variants.iter().map(|it| &it.path), of.variants.iter().map(|it| &it.name));
        let indices = 0..of.variants.len() as u32;
        quote! {
            let index: u32 = match *self { #(Self #paths {} => #indices,)* };
            const NAMES: &[&str] = &[#(#names),*];
            to.serialize_unit_variant(#name, index, NAMES[index as usize])
        }
    } else {
        let arms = (0..).zip(&of.variants).map(|(index, variant)| {
            let (path, braces, body) =
                (&variant.path, variant.braces(), variant_code(of, index, variant));
            quote!(Self #path #braces => { #body })
        });
        quote!(match self { #(#arms)* })
    };
    quote! {
        impl #parameters __ser::Serialize for #ident #arguments #clause {
            fn serialize<__S: __ser::Serializer>(&self, to: __S) -> ::core::result::Result<__S::Ok, __S::Error> {
                #version
                #written
                #body
            }
        }
    }
}

/// `place`, which is a reference to `field`, as one that can be serialized.
fn value(field: &Field, place: TokenStream) -> TokenStream {
    let (ty, Some(module)) = (&field.ty, field.module()) else {
        return quote_spanned!(field.ty.span()=> #place);
    };
    quote!(&{
        struct __With<'a>(&'a #ty);
        impl __ser::Serialize for __With<'_> {
            fn serialize<__S: __ser::Serializer>(&self, to: __S) -> ::core::result::Result<__S::Ok, __S::Error> {
                #module::serialize(self.0, to)
            }
        }
        __With(#place)
    })
}

fn variant_code(of: &Type, index: u32, variant: &Variant) -> TokenStream {
    let (name, own, count) = (&of.name, &variant.name, variant.kept().count());
    let values = Vec::from_iter(
        variant.kept().map(|field @ Field { binding, .. }| value(field, quote!(#binding))),
    );
    let names = variant.kept().map(|field| &field.name);
    let head = if of.is_enum { quote!(#name, #index, #own) } else { quote!(#name) };
    match (variant.shape, of.is_enum) {
        (Shape::Unit, false) => quote!(to.serialize_unit_struct(#head)),
        (Shape::Unit, true) => quote!(to.serialize_unit_variant(#head)),
        (Shape::Newtype, false) => quote!(to.serialize_newtype_struct(#head, #(#values)*)),
        (Shape::Newtype, true) => quote!(to.serialize_newtype_variant(#head, #(#values)*)),
        (Shape::Tuple, is_enum) => {
            let (open, kind) = match is_enum {
                true => (quote!(serialize_tuple_variant), quote!(__ser::SerializeTupleVariant)),
                false => (quote!(serialize_tuple_struct), quote!(__ser::SerializeTupleStruct)),
            };
            quote! {
                let mut to = to.#open(#head, #count)?;
                #(#kind::serialize_field(&mut to, #values)?;)*
                #kind::end(to)
            }
        }
        (Shape::Named, is_enum) => {
            let (open, kind) = match is_enum {
                true => (quote!(serialize_struct_variant), quote!(__ser::SerializeStructVariant)),
                false => (quote!(serialize_struct), quote!(__ser::SerializeStruct)),
            };
            let (all, bits) = (quote!(!(!0_u128 << #count)), 0..count);
            let kept = of.options.get("short").map_or(all.clone(), |plain| {
                let usual = variant
                    .kept()
                    .map(|field @ Field { member, .. }| value(field, quote!(&plain.#member)));
                quote! {
                    if __d::derived::is_short(to.is_human_readable()) {
                        let plain: Self = #plain;
                        __d::derived::changed(&[#([#values, #usual]),*]).into()
                    } else {
                        #all
                    }
                }
            });
            let tests = bits.map(|bit| {
                if of.has("short") { quote!(kept >> #bit & 1 != 0) } else { quote!(true) }
            });
            let count =
                if of.has("short") { quote!(kept.count_ones() as usize) } else { quote!(#count) };
            let kept = of.has("short").then(|| quote!(let kept: u128 = #kept;));
            quote! {
                #kept
                let mut to = to.#open(#head, #count)?;
                #(if #tests { #kind::serialize_field(&mut to, #names, #values)?; })*
                #kind::end(to)
            }
        }
    }
}
