//! String tables by language, in Fluent.

mod limits;

use crate::words::{Value, Words};
use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};
use fluent_syntax::ast::Entry;
use footlight_core::{Asset, Error, Handle, Loader, Resources, Result, Settings};
use footlight_formats::{Warnings, text};
use std::collections::BTreeSet;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, LazyLock};

const MOST_BYTES: usize = 16 << 20;

static BUILT_IN: LazyLock<Strings> = LazyLock::new(|| {
    let files =
        [("en", include_str!("../../text/en.ftl")), ("de", include_str!("../../text/de.ftl"))];
    let read = |(name, file): (&str, &str)| {
        Language::parse(&format!("{name}.ftl"), file.as_bytes()).expect("built-in text is sound")
    };
    Strings { languages: files.map(read).into(), missing: Warnings::default() }
});

/// A game's messages in each of its languages. Load it from the default language's file, such as
/// `text/en.ftl`, and it takes in the folder's other `.ftl` files. Its handle, as a resource of the
/// game, is where [`tr`](crate::tr) looks; the setting `ui.language` chooses the language.
pub struct Strings {
    /// The default is first.
    languages: Vec<Language>,
    missing: Warnings,
}

struct Language {
    name: String,
    resource: Arc<FluentResource>,
    bundle: FluentBundle<Arc<FluentResource>>,
}

impl Strings {
    /// The one language in `bytes`, which is named by its `file`, such as `en.ftl`.
    pub fn parse(file: &str, bytes: &[u8]) -> Result<Self> {
        Ok(Self { languages: vec![Language::parse(file, bytes)?], missing: Warnings::default() })
    }

    /// The code and the name of each language, the default first. The name is its message
    /// `language-name`, or else its code.
    pub fn languages(&self) -> impl Iterator<Item = (&str, String)> {
        self.languages.iter().map(|language| {
            let name = language.format("language-name", None);
            (&*language.name, name.unwrap_or_else(|| language.name.clone()))
        })
    }

    /// `words` in `language`. An empty one is the default.
    pub fn translate(&self, language: &str, words: &Words) -> String {
        translate(Some(self), language, words)
    }

    /// The keys that `language` lacks, sorted, of those that any of the game's languages or the
    /// engine has. It has the keys of its base language, as `pt-BR` has those of `pt`, and those that
    /// the engine has built in for either.
    pub fn lacking(&self, language: &str) -> Vec<String> {
        let tables = [self, &*BUILT_IN];
        let all = tables.iter().flat_map(|strings| &strings.languages);
        let mut keys = BTreeSet::from_iter(all.flat_map(Language::keys));
        for name in [language, base(language)] {
            let own = tables.iter().filter_map(|strings| strings.named(name));
            own.flat_map(Language::keys).for_each(|key| _ = keys.remove(&key));
        }
        keys.into_iter().collect()
    }

    fn named(&self, name: &str) -> Option<&Language> {
        self.languages.iter().find(|language| language.name.eq_ignore_ascii_case(name))
    }
}

/// `words` in `language`, from the game's own strings or the built-in ones.
pub(crate) fn translate(own: Option<&Strings>, language: &str, words: &Words) -> String {
    if !words.is_key {
        return words.text.to_string();
    }
    let mut arguments = FluentArgs::new();
    for (name, value) in &words.arguments {
        match &value.0 {
            Value::Number(number) => arguments.set(*name, *number),
            Value::Words(words) => arguments.set(*name, translate(own, language, words)),
        }
    }
    let default = own.map_or("en", |strings| &strings.languages[0].name);
    let tables = [own, words.text.starts_with("ui-").then(|| &*BUILT_IN)];
    [language, base(language), default, base(default), "en"]
        .into_iter()
        .flat_map(|name| tables.into_iter().filter_map(move |strings| strings?.named(name)))
        .find_map(|language| language.format(&words.text, Some(&arguments)))
        .or_else(|| Some(translate(own, language, words.fallback()?)))
        .unwrap_or_else(|| {
            let missing = &own.unwrap_or(&BUILT_IN).missing;
            missing.warn(format_args!("no language has the message `{}`", words.text));
            words.text.to_string()
        })
}

/// `pt` for `pt-BR`.
fn base(language: &str) -> &str {
    language.split(['-', '_']).next().unwrap_or_default()
}

impl Language {
    fn parse(file: &str, bytes: &[u8]) -> Result<Self> {
        let name = file.rsplit('/').next().unwrap_or(file);
        let name = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        let id = name.parse().map_err(|_| {
            Error::new(format_args!("{file}: name it after its language, like en.ftl or pt-BR.ftl"))
        })?;
        let source =
            text::document(file, bytes, MOST_BYTES)?.replace("\r\n", "\n").replace('\r', "\n");
        limits::check_source(file, &source)?;
        let parsed = catch_unwind(|| FluentResource::try_new(source))
            .map_err(|_| Error::new(format_args!("{file}: this is not Fluent")))?;
        let resource = parsed.map_err(|(resource, errors)| {
            let before = resource.source().bytes().take(errors[0].pos.start);
            let line = 1 + before.filter(|&byte| byte == b'\n').count();
            Error::new(format_args!("{file}:{line}: {}", text::excerpt(&errors[0].to_string())))
        })?;
        limits::check_nesting(file, &resource)?;
        let mut bundle = FluentBundle::new_concurrent(vec![id]);
        // The marks that isolate each argument would be drawn as boxes by most game fonts.
        bundle.set_use_isolating(false);
        bundle.add_builtins().map_err(Error::new)?;
        let resource = Arc::new(resource);
        let added = bundle.add_resource(Arc::clone(&resource));
        added.map_err(|errors| Error::new(&errors[0]).context(file))?;
        Ok(Self { name: name.to_owned(), resource, bundle })
    }

    /// All that it can [format](Self::format): its messages, and their attributes after a dot.
    fn keys(&self) -> Vec<String> {
        let mut keys = Vec::new();
        for entry in self.resource.entries() {
            if let Entry::Message(message) = entry {
                let name = message.id.name;
                keys.extend(message.value.as_ref().map(|_| name.to_owned()));
                keys.extend(message.attributes.iter().map(|it| format!("{name}.{}", it.id.name)));
            }
        }
        keys
    }

    fn format(&self, key: &str, arguments: Option<&FluentArgs<'_>>) -> Option<String> {
        let pattern = match key.split_once('.') {
            Some((key, name)) => self.bundle.get_message(key)?.get_attribute(name)?.value(),
            None => self.bundle.get_message(key)?.value()?,
        };
        // A missing argument is shown by its name, which is report enough. The library panics at some
        // numbers that it cannot find the plural of.
        let format =
            || self.bundle.format_pattern(pattern, arguments, &mut Vec::new()).into_owned();
        catch_unwind(AssertUnwindSafe(format)).ok()
    }
}

impl Asset for Strings {
    fn load(bytes: Vec<u8>, loader: &mut Loader<'_>) -> Result<Self> {
        let path = loader.path().to_owned();
        let mut strings = Self::parse(&path, &bytes)?;
        for name in loader.list(path.rsplit_once('/').map_or("", |(folder, _)| folder)) {
            let other = loader.resolve(&name);
            if name.to_lowercase().ends_with(".ftl") && other != path {
                // One broken translation should not cost the game its other languages.
                match loader.read(&other).and_then(|bytes| Language::parse(&other, &bytes)) {
                    Ok(language) => strings.languages.push(language),
                    Err(error) => log::error!("{error}"),
                }
            }
        }
        Ok(strings)
    }
}

impl fmt::Debug for Strings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Strings")?;
        f.debug_list().entries(self.languages.iter().map(|language| &language.name)).finish()
    }
}

/// `words` in the player's language, by the game's `resources` and `settings`.
pub fn translate_for(resources: &Resources, settings: &Settings, words: &Words) -> String {
    let own = resources.get::<Handle<Strings>>().and_then(|strings| strings.get().ok());
    translate(own.as_deref(), &settings.get("ui.language", String::new()), words)
}

footlight_core::describe_handle!(Strings, "Strings");
