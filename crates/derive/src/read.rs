//! The code for `Deserialize`.

use crate::model::{Field, Options, Shape, Type, Variant};
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

pub fn code(of: &Type) -> TokenStream {
    let (Type { ident, name, .. }, generics) = (of, of.bounded(quote!(__de::DeserializeOwned)));
    let (parameters, arguments, clause) = generics.split_for_impl();
    let each = without_defaults(&generics);
    let current = match of.options.get("written") {
        Some(written) => quote! {
            let written: #written = __de::Deserialize::deserialize(from)?;
            Self::try_from(written).map_err(__de::Error::custom)
        },
        None if of.is_enum => enum_code(of),
        None => struct_code(of),
    };
    let signature = quote!(__D: __de::Deserializer<'de>);
    let result = quote!(::core::result::Result<Self, __D::Error>);
    if of.is_built_in && !of.has("version") {
        return quote! {
            impl<'de, #each> __de::Deserialize<'de> for #ident #arguments #clause {
                fn deserialize<#signature>(from: __D) -> #result { #current }
            }
        };
    }
    let version = of.options.get("version").map_or(quote!(1), |version| quote!(#version));
    let migration = of.options.get("from").map(|old| {
        quote! {
            if version < #version {
                let old: #old = __d::derived::Versioned::read_version(from, version)?;
                return <Self as ::core::convert::TryFrom<#old>>::try_from(old).map_err(__de::Error::custom);
            }
        }
    });
    let former = of.options.all("was");
    quote! {
        impl #parameters __d::derived::Versioned for #ident #arguments #clause {
            fn read_version<'de, #signature>(from: __D, version: u32) -> #result {
                #migration
                if version != #version {
                    return Err(__d::derived::wrong_version(#name, version, #version));
                }
                #current
            }
        }

        impl<'de, #each> __de::Deserialize<'de> for #ident #arguments #clause {
            fn deserialize<#signature>(from: __D) -> #result {
                let version = __d::derived::saved_version(&[#name #(, #former)*], #version);
                __d::derived::Versioned::read_version(from, version)
            }
        }
    }
}

/// A visitor that has `methods`.
fn visitor(of: &Type, methods: TokenStream) -> TokenStream {
    let (Type { ident, name, .. }, generics) = (of, of.bounded(quote!(__de::DeserializeOwned)));
    let (_, arguments, clause) = generics.split_for_impl();
    let each = without_defaults(&generics);
    quote!({
        struct __Reader<T>(::core::marker::PhantomData<T>);
        impl<'de, #each> __de::Visitor<'de> for __Reader<#ident #arguments> #clause {
            type Value = #ident #arguments;

            fn expecting(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.write_str(#name)
            }

            #methods
        }
        __Reader::<#ident #arguments>(::core::marker::PhantomData)
    })
}

fn seed<'a>(
    names: impl Iterator<Item = (&'a TokenStream, &'a Options)> + Clone,
    is_variant: bool,
) -> TokenStream {
    let former = names.clone().enumerate();
    let former = former.flat_map(|(index, (_, options))| {
        options.all("was").map(move |was| quote!((#was, #index)))
    });
    let names = names.map(|(name, _)| name);
    quote!(__d::derived::Name { names: &[#(#names),*], former: &[#(#former),*], is_variant: #is_variant })
}

fn struct_code(of: &Type) -> TokenStream {
    let (name, variant) = (&of.name, &of.variants[0]);
    let (count, names) = (variant.kept().count(), variant.kept().map(|field| &field.name));
    let build = build(of, variant);
    match variant.shape {
        Shape::Unit => {
            let reader = visitor(
                of,
                quote! {
                    fn visit_unit<__E: __de::Error>(self) -> ::core::result::Result<Self::Value, __E> { #build }
                },
            );
            quote!(from.deserialize_unit_struct(#name, #reader))
        }
        Shape::Newtype => {
            let read = read_each(variant, quote!(Some(__de::Deserialize::deserialize(from)?)));
            let reader = visitor(
                of,
                quote! {
                    fn visit_newtype_struct<__D: __de::Deserializer<'de>>(
                        self,
                        from: __D,
                    ) -> ::core::result::Result<Self::Value, __D::Error> {
                        #read
                        #build
                    }
                },
            );
            quote!(from.deserialize_newtype_struct(#name, #reader))
        }
        Shape::Tuple => {
            let reader = fields_visitor(of, variant);
            quote!(from.deserialize_tuple_struct(#name, #count, #reader))
        }
        Shape::Named => {
            let reader = fields_visitor(of, variant);
            quote!(from.deserialize_struct(#name, &[#(#names),*], #reader))
        }
    }
}

fn enum_code(of: &Type) -> TokenStream {
    let seed = seed(of.variants.iter().map(|it| (&it.name, &it.options)), true);
    let is_plain = of.variants.iter().all(|variant| variant.fields.is_empty());
    let unit = quote!(__de::VariantAccess::unit_variant(from)?;);
    let arms = of.variants.iter().enumerate().map(|(index, variant)| {
        let (count, names) = (variant.kept().count(), variant.kept().map(|field| &field.name));
        let (build, reader) = (build(of, variant), fields_visitor(of, variant));
        let read = read_each(variant, quote!(Some(__de::VariantAccess::newtype_variant(from)?)));
        match variant.shape {
            Shape::Unit if is_plain => quote!(#index => { #build }),
            Shape::Unit => quote!(#index => { #unit #build }),
            Shape::Newtype => quote!(#index => { #read #build }),
            Shape::Tuple => quote!(#index => __de::VariantAccess::tuple_variant(from, #count, #reader),),
            Shape::Named => quote!(#index => __de::VariantAccess::struct_variant(from, &[#(#names),*], #reader),),
        }
    });
    let unit = is_plain.then_some(&unit);
    let reader = visitor(
        of,
        quote! {
            fn visit_enum<__A: __de::EnumAccess<'de>>(self, from: __A) -> ::core::result::Result<Self::Value, __A::Error> {
                let (index, from) = from.variant_seed(#seed)?;
                #unit
                match index {
                    #(#arms)*
                    _ => Err(__de::Error::custom("there is no such variant")),
                }
            }
        },
    );
    let (name, names) = (&of.name, of.variants.iter().map(|it| &it.name));
    quote!(from.deserialize_enum(#name, &[#(#names),*], #reader))
}

/// The option of `field` that comes from `read`, which gives an option of any type that serde can read.
fn read_one(field: &Field, read: &TokenStream) -> TokenStream {
    let (ty, module) = (&field.ty, field.module().map(|module| quote!(#module::deserialize)));
    match module.or_else(|| field.has_static_text().then(|| quote!(__d::derived::read_lasting))) {
        Some(function) => quote!({
            struct __With(#ty);
            impl<'de> __de::Deserialize<'de> for __With {
                fn deserialize<__D: __de::Deserializer<'de>>(from: __D) -> ::core::result::Result<Self, __D::Error> {
                    #function(from).map(__With)
                }
            }
            let read: ::core::option::Option<__With> = #read;
            read.map(|it| it.0)
        }),
        None => quote_spanned!(ty.span()=> #read),
    }
}

fn read_each(variant: &Variant, read: TokenStream) -> TokenStream {
    let each = variant.kept().map(|field @ Field { binding, ty, .. }| {
        let read = read_one(field, &read);
        quote!(let #binding: ::core::option::Option<#ty> = #read;)
    });
    quote!(#(#each)*)
}

fn fields_visitor(of: &Type, variant: &Variant) -> TokenStream {
    let (build, in_order) = (build(of, variant), read_each(variant, quote!(from.next_element()?)));
    let by_name = (variant.shape == Shape::Named).then(|| {
        let seed = seed(variant.kept().map(|it| (&it.name, &it.options)), false);
        let (bindings, types) = (variant.kept().map(|it| &it.binding), variant.kept().map(|it| &it.ty));
        let arms = variant.kept().enumerate().map(|(index, field @ Field { binding, .. })| {
            let read = read_one(field, &quote!(Some(from.next_value()?)));
            quote!(#index => #binding = #read,)
        });
        quote! {
            fn visit_map<__A: __de::MapAccess<'de>>(self, mut from: __A) -> ::core::result::Result<Self::Value, __A::Error> {
                #(let mut #bindings: ::core::option::Option<#types> = None;)*
                while let Some(index) = from.next_key_seed(#seed)? {
                    match index {
                        #(#arms)*
                        _ => _ = from.next_value::<__de::IgnoredAny>()?,
                    }
                }
                #build
            }
        }
    });
    visitor(
        of,
        quote! {
            fn visit_seq<__A: __de::SeqAccess<'de>>(self, mut from: __A) -> ::core::result::Result<Self::Value, __A::Error> {
                #in_order
                #build
            }

            #by_name
        },
    )
}

/// Makes the value from an option of each field that is written. One that is missing takes its own default, or else
/// what the type's default has, or else the default of its type.
fn build(of: &Type, variant: &Variant) -> TokenStream {
    let Type { ident, .. } = of;
    let plain = of.options.get("short").map(|plain| {
        let plain = quote!(#plain).to_string().replace("Self", &ident.to_string());
        let plain: TokenStream = plain.parse().unwrap_or_default();
        quote!(let plain: Self::Value = #plain;)
    });
    let probe =
        |ty: TokenStream| quote!(__d::derived::Probe::<#ty>(::core::marker::PhantomData).usual());
    let fields = variant.fields.iter().map(|Field { member, binding, name, ty, options, .. }| {
        let read = if options.has("skip") { quote!(None) } else { quote!(#binding) };
        let missing = quote!(return Err(__d::derived::missing(#name)));
        let usual = match options.get("default") {
            Some(default) => quote!(#default),
            None if plain.is_some() => quote!(plain.#member),
            None if of.is_built_in && options.has("skip") => quote!(::core::default::Default::default()),
            None if of.is_built_in => missing,
            None => {
                let (whole, own) = (probe(quote!(Self::Value)), probe(quote!(#ty)));
                let whole = match of.is_enum || !of.generics.params.is_empty() {
                    true => quote!(None),
                    false => quote!(#whole.and_then(|whole| __d::derived::Probe::<#ty>(::core::marker::PhantomData).copy(&whole.#member))),
                };
                match options.has("skip") {
                    true => quote!(#whole.unwrap_or_else(<#ty as ::core::default::Default>::default)),
                    false => quote!(match #whole.or_else(|| #own) { Some(usual) => usual, None => #missing }),
                }
            }
        };
        quote!(#member: match #read { Some(read) => read, None => #usual })
    });
    let path = &variant.path;
    quote!(#plain Ok(#ident #path { #(#fields),* }))
}

fn without_defaults(generics: &syn::Generics) -> TokenStream {
    let mut generics = generics.clone();
    generics.type_params_mut().for_each(|param| param.default = None);
    generics.const_params_mut().for_each(|param| param.default = None);
    let params = generics.params;
    quote!(#params)
}
