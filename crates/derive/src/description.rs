//! The code that enters a type in the registry.

use crate::model::{Field, Type};
use proc_macro2::TokenStream;
use quote::quote;
use syn::Expr;

pub fn code(of: &Type) -> TokenStream {
    let Type { ident, name, is_built_in, .. } = of;
    let is_wanted =
        !is_built_in || ["component", "value", "screen", "unsaved"].iter().any(|it| of.has(it));
    if !is_wanted || !of.generics.params.is_empty() {
        return quote!();
    }
    let (start, fields) =
        if of.has("unsaved") { (quote!(unsaved), None) } else { (quote!(of), fields(of)) };
    let (former, is_menu, roles) = (of.options.all("was"), of.has("menu"), roles(of));
    let is_setting = of.has("setting");
    let derived = of.options.get("derived").map(|test| {
        quote!(description.is_derived = Some(|value| value.downcast_ref::<#ident>().is_some_and(#test));)
    });
    // The bound is for any lifetime so that it is no error where it does not hold.
    let bundle = (!is_built_in)
        .then(|| quote!(impl ::footlight::Bundle for #ident where for<'a> #ident: ::footlight::Component {}));
    quote! {
        static DESCRIPTION: __d::Description = {
            let mut description = __d::Description::#start::<#ident>(#name);
            description.former_names = &[#(#former),*];
            description.is_built_in = #is_built_in;
            description.is_menu = #is_menu;
            description.is_setting = #is_setting;
            description.list_roles = |roles| { #roles };
            #fields
            #derived
            description
        };
        __d::inventory::submit!(__d::derived::Entry(&DESCRIPTION));
        impl __d::Described for #ident {}
        #bundle
    }
}

fn roles(of: &Type) -> TokenStream {
    let ident = &of.ident;
    let probe = (!of.is_built_in).then(|| {
        quote! {
            use __d::NoRole as _;
            let probe = __d::RoleProbe::<#ident>(::core::marker::PhantomData);
            probe.drawable(roles);
        }
    });
    if of.has("unsaved") {
        return quote!(#probe);
    } else if !of.is_built_in {
        return quote! {
            #probe
            probe.component(roles);
            probe.screen(roles);
            probe.module(roles);
        };
    }
    let spawned = of.options.get("spawned").map(|hook| quote!(.spawned(#hook)));
    let component = of
        .has("component")
        .then(|| quote!(roles.add(::footlight_scene::ComponentRole::of::<#ident>()#spawned);));
    let value = (of.has("component") || of.has("value"))
        .then(|| quote!(roles.add(__d::ValueRole::of::<#ident>());));
    let screen =
        of.has("screen").then(|| quote!(roles.add(::footlight_core::ScreenRole::of::<#ident>());));
    let drawable = of
        .has("drawable")
        .then(|| quote!(roles.add(::footlight_2d::DrawableRole::of::<#ident>());));
    quote!(#component #value #screen #drawable)
}

fn is_list(field: &Field) -> bool {
    matches!(&*field.outer_type(), "Vec" | "VecDeque" | "array")
}

fn fields(of: &Type) -> Option<TokenStream> {
    let (ident, variant) = (&of.ident, of.variants.first().filter(|_| !of.is_enum)?);
    let fields = variant.kept().map(|field @ Field { name, doc, options, .. }| {
        let (former, is_list) = (options.all("was"), is_list(field));
        let range = options.get("range").map_or(quote!(None), range);
        quote!(__d::Field {
            name: #name,
            former_names: &[#(#former),*],
            doc: if cfg!(debug_assertions) { #doc } else { "" },
            range: #range,
            is_list: #is_list,
        })
    });
    let arms =
        variant.kept().enumerate().map(|(index, field @ Field { member, .. })| {
            match &*field.outer_type() {
                _ if is_list(field) => quote!(#index => Some(own.#member.get_mut(item)?),),
                "Option" => quote!(#index => Some(own.#member.as_mut()?),),
                _ => quote!(#index => Some(&mut own.#member),),
            }
        });
    let skipped =
        variant.fields.iter().filter(|field| field.options.has("skip") && !of.is_built_in);
    let skipped = Vec::from_iter(skipped.map(|field| &field.member));
    let keep = (!skipped.is_empty()).then(|| {
        quote!(description.keep_skipped = |new, old| {
            if let Some((new, old)) = new.downcast_mut::<#ident>().zip(old.downcast_ref::<#ident>()) {
                #(new.#skipped = ::core::clone::Clone::clone(&old.#skipped);)*
            }
        };)
    });
    Some(quote! {
        description.fields = const { &[#(#fields),*] };
        description.reach = |value, field, item| {
            let own = value.downcast_mut::<#ident>()?;
            match field { #(#arms)* _ => None }
        };
        #keep
    })
}

fn range(range: &Expr) -> TokenStream {
    match range {
        Expr::Range(range)
            if range.end.is_none() || matches!(range.limits, syn::RangeLimits::Closed(_)) =>
        {
            let least =
                range.start.as_ref().map_or(quote!(f64::NEG_INFINITY), |it| quote!((#it) as f64));
            let most = range.end.as_ref().map_or(quote!(f64::INFINITY), |it| quote!((#it) as f64));
            quote!(Some((#least, #most)))
        }
        _ => syn::Error::new_spanned(range, "expected a range such as `0..=10` or `0.0..`")
            .to_compile_error(),
    }
}
