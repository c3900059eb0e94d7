//! A type, as its definition and its attributes give it.

use proc_macro2::{Group, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::ext::IdentExt;
use syn::{Attribute, Data, DeriveInput, Error, Expr, Generics, Ident, Member, Result};

/// Each key, and whether it takes a value.
type Keys = &'static [(&'static str, bool)];

const OF_TYPES: Keys = &[
    ("name", true),
    ("was", true),
    ("version", true),
    ("from", true),
    ("unsaved", false),
    ("menu", false),
    ("serde", false),
];
/// `short` gives a value whose fields are the defaults, and are left out. `written` gives a type that stands for this
/// one in text. `derived` gives a test for values that are not saved, and `spawned` a function that is called with
/// the scene and the node once a component has come from text.
const OF_ENGINE_TYPES: Keys = &[
    ("component", false),
    ("drawable", false),
    ("value", false),
    ("screen", false),
    ("setting", false),
    ("short", true),
    ("written", true),
    ("derived", true),
    ("spawned", true),
];
const OF_FIELDS: Keys = &[
    ("name", true),
    ("was", true),
    ("default", true),
    ("range", true),
    ("with", true),
    ("skip", false),
];
const OF_VARIANTS: Keys = &[("name", true), ("was", true)];

pub struct Options(Vec<(&'static str, Option<Expr>)>);

impl Options {
    fn of(attributes: &[Attribute], keys: &[Keys]) -> Result<Self> {
        let mut options = Vec::new();
        for attribute in attributes.iter().filter(|it| it.path().is_ident("describe")) {
            attribute.parse_nested_meta(|meta| {
                let mut known = keys.iter().copied().flatten();
                let Some(&(key, has_value)) = known.find(|(key, _)| meta.path.is_ident(key)) else {
                    let keys = Vec::from_iter(keys[0].iter().map(|(key, _)| *key));
                    return Err(meta.error(format_args!("expected one of: {}", keys.join(", "))));
                };
                let value = || match key {
                    "from" | "written" => {
                        Ok(Expr::Verbatim(meta.value()?.parse::<syn::Type>()?.to_token_stream()))
                    }
                    _ => meta.value()?.parse(),
                };
                options.push((key, has_value.then(value).transpose()?));
                Ok(())
            })?;
        }
        Ok(Self(options))
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.iter().any(|(known, _)| *known == key)
    }

    pub fn all(&self, key: &'static str) -> impl Iterator<Item = &Expr> {
        self.0
            .iter()
            .filter(move |(known, _)| *known == key)
            .filter_map(|(_, value)| value.as_ref())
    }

    pub fn get(&self, key: &'static str) -> Option<&Expr> {
        self.all(key).next()
    }

    fn name(&self, own: &str) -> TokenStream {
        self.get("name").map_or(quote!(#own), ToTokens::to_token_stream)
    }
}

pub struct Type {
    pub ident: Ident,
    pub name: TokenStream,
    pub generics: Generics,
    pub options: Options,
    pub is_built_in: bool,
    pub is_enum: bool,
    /// A struct has one.
    pub variants: Vec<Variant>,
}

pub struct Variant {
    /// What comes after the type's name in a pattern.
    pub path: TokenStream,
    pub name: TokenStream,
    pub options: Options,
    pub shape: Shape,
    pub fields: Vec<Field>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Unit,
    Newtype,
    Tuple,
    Named,
}

pub struct Field {
    pub member: Member,
    /// What a pattern binds it to.
    pub binding: Ident,
    pub name: TokenStream,
    pub ty: syn::Type,
    pub doc: String,
    pub options: Options,
}

impl Type {
    pub fn of(mut input: DeriveInput, is_built_in: bool) -> Result<Self> {
        let (ident, (_, arguments, _)) = (&input.ident, input.generics.split_for_impl());
        let arguments = arguments.as_turbofish();
        let own = quote!(#ident #arguments);
        let fields = match &mut input.data {
            Data::Struct(data) => Vec::from_iter(&mut data.fields),
            Data::Enum(data) => data.variants.iter_mut().flat_map(|it| &mut it.fields).collect(),
            Data::Union(_) => Vec::new(),
        };
        // They are used inside other types, where `Self` would mean those.
        for field in fields {
            field.ty = syn::parse2(with_self_as(field.ty.to_token_stream(), &own))?;
            for attribute in &mut field.attrs {
                if let syn::Meta::List(list) = &mut attribute.meta {
                    list.tokens = with_self_as(list.tokens.clone(), &own);
                }
            }
        }
        let keys = [OF_TYPES, if is_built_in { OF_ENGINE_TYPES } else { &[] }];
        let options = Options::of(&input.attrs, &keys)?;
        let (name, is_enum) =
            (options.name(&input.ident.unraw().to_string()), matches!(input.data, Data::Enum(_)));
        let variants = match input.data {
            Data::Struct(data) => {
                vec![Variant::of(quote!(), name.clone(), Options(Vec::new()), data.fields)?]
            }
            Data::Enum(data) => {
                let variant = |syn::Variant { attrs, ident, fields, .. }| {
                    let options = Options::of(&attrs, &[OF_VARIANTS])?;
                    Variant::of(
                        quote!(::#ident),
                        options.name(&ident.unraw().to_string()),
                        options,
                        fields,
                    )
                };
                data.variants.into_iter().map(variant).collect::<Result<_>>()?
            }
            Data::Union(_) => {
                return Err(Error::new(input.ident.span(), "a union cannot be described"));
            }
        };
        check_names(variants.iter().filter(|_| is_enum).map(|it| &it.name))?;
        variants
            .iter()
            .filter(|it| it.shape == Shape::Named)
            .try_for_each(|it| check_names(it.kept().map(|field| &field.name)))?;
        if options.has("unsaved") && !input.generics.params.is_empty() {
            let advice = "a generic type is left out with `Game::unsaved_component`";
            return Err(Error::new(input.ident.span(), advice));
        } else if options.has("from") && !options.has("version") {
            return Err(Error::new(input.ident.span(), "`from` needs a `version`"));
        } else if options.has("serde") && options.has("version") {
            return Err(Error::new(
                input.ident.span(),
                "a type with its own serde cannot have a `version`",
            ));
        } else if input.generics.lifetimes().next().is_some() {
            return Err(Error::new(input.ident.span(), "a type that borrows cannot be described"));
        }
        Ok(Self {
            ident: input.ident,
            name,
            generics: input.generics,
            options,
            is_built_in,
            is_enum,
            variants,
        })
    }

    pub fn has(&self, key: &str) -> bool {
        self.options.has(key)
    }

    /// Its generics, with `bound` on each type.
    pub fn bounded(&self, bound: TokenStream) -> Generics {
        let mut generics = self.generics.clone();
        generics.type_params_mut().for_each(|param| param.bounds.push(syn::parse_quote!(#bound)));
        generics
    }
}

impl Variant {
    fn of(
        path: TokenStream,
        name: TokenStream,
        options: Options,
        fields: syn::Fields,
    ) -> Result<Self> {
        let is_named = matches!(fields, syn::Fields::Named(_));
        let field = |(index, field): (usize, syn::Field)| {
            let options = Options::of(&field.attrs, &[OF_FIELDS])?;
            let own =
                field.ident.as_ref().map_or(index.to_string(), |ident| ident.unraw().to_string());
            let lines =
                field.attrs.iter().filter(|it| it.path().is_ident("doc")).filter_map(|line| {
                    let value = line.meta.require_name_value().ok()?.value.to_token_stream();
                    Some(syn::parse2::<syn::LitStr>(value).ok()?.value().trim().to_owned())
                });
            Ok(Field {
                doc: Vec::from_iter(lines).join(" "),
                member: field.ident.map_or(index.into(), Member::Named),
                binding: format_ident!("field_{index}", span = Span::mixed_site()),
                name: options.name(&own),
                ty: field.ty,
                options,
            })
        };
        let fields: Vec<Field> =
            fields.into_iter().enumerate().map(field).collect::<Result<_>>()?;
        let shape = match fields.iter().filter(|field| !field.options.has("skip")).count() {
            _ if is_named => Shape::Named,
            0 => Shape::Unit,
            1 => Shape::Newtype,
            _ => Shape::Tuple,
        };
        Ok(Self { path, name, options, shape, fields })
    }

    /// The fields that are written.
    pub fn kept(&self) -> impl Iterator<Item = &Field> + Clone {
        self.fields.iter().filter(|field| !field.options.has("skip"))
    }

    /// Its fields with their bindings, as a pattern or as a value.
    pub fn braces(&self) -> TokenStream {
        let fields =
            self.fields.iter().map(|Field { member, binding, .. }| quote!(#member: #binding));
        quote!({ #(#fields),* })
    }
}

impl Field {
    /// The name of its type without the path or the arguments.
    pub fn outer_type(&self) -> String {
        let mut ty = &self.ty;
        while let syn::Type::Group(group) = ty {
            ty = &group.elem;
        }
        match ty {
            syn::Type::Array(_) => "array".to_owned(),
            syn::Type::Path(ty) => {
                ty.path.segments.last().map(|it| it.ident.to_string()).unwrap_or_default()
            }
            _ => String::new(),
        }
    }

    /// The module that writes and reads it, if its type does not.
    pub fn module(&self) -> Option<TokenStream> {
        let is_function = self.ty.to_token_stream().to_string().starts_with("fn");
        let own = self.options.get("with").map(ToTokens::to_token_stream);
        own.or_else(|| is_function.then(|| quote!(__d::function)))
    }

    pub fn has_static_text(&self) -> bool {
        self.ty.to_token_stream().to_string().replace(' ', "").contains("&'staticstr")
    }
}

fn with_self_as(tokens: TokenStream, own: &TokenStream) -> TokenStream {
    let replace = |token| match token {
        TokenTree::Ident(name) if name == "Self" => own.clone(),
        TokenTree::Group(group) => {
            let mut new = Group::new(group.delimiter(), with_self_as(group.stream(), own));
            new.set_span(group.span());
            new.into_token_stream()
        }
        other => other.into(),
    };
    tokens.into_iter().map(replace).collect()
}

/// Fails unless each of `names` is one word, and unlike the others.
fn check_names<'a>(names: impl Iterator<Item = &'a TokenStream>) -> Result<()> {
    let mut seen = Vec::new();
    for tokens in names {
        let name = syn::parse2::<syn::LitStr>(tokens.clone())?.value();
        let is_word = name.chars().all(|it| it.is_alphanumeric() || it == '_')
            && name.starts_with(|it: char| !it.is_numeric());
        if !is_word || seen.contains(&name) {
            let cause = format!("`{name}` must be one word, and no other's name");
            return Err(Error::new_spanned(tokens, cause));
        }
        seen.push(name);
    }
    Ok(())
}
