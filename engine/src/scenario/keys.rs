//! One declaration of a key serves reading it, the schema, the comments of `new` and the editor's forms.
//!
//! A table's keys are declared by asking for them, usually through [`keys!`](crate::keys). To
//! describe the table, the same is done with no file, and what was asked for is noted.

use super::defaults::Defaults;
use super::{Given, Place};
use crate::names;
use std::ops::Range;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// What a key takes, as far as a schema or a form cares.
#[derive(Clone)]
pub(super) enum Kind {
    Text,
    Prose,
    Number,
    Length,
    Flag,
    Point,
    Area,
    Points,
    Bearing,
    Side,
    /// A name, a point or a zone.
    Place,
    /// A unit's tag, name or type.
    Unit,
    /// The name of an event.
    Event,
    /// A table of the language of conditions.
    Condition,
    /// Names, then other spellings of them.
    Choice(Vec<&'static str>, Vec<&'static str>),
    /// One of these, or a type that the scenario adds.
    Type(Vec<&'static str>),
    /// Numbers under any keys.
    Numbers,
    /// The rule set's tables, and those of added types.
    Tables(Defaults),
    /// A weight for each role and term.
    Weights,
    List(Box<Takes>),
    /// A list, or one item without its brackets.
    OneOrMore(Box<Takes>),
    Table(Vec<Key>),
}

/// All that is declared of a key's value.
#[derive(Clone)]
pub(super) struct Takes {
    pub(super) kind: Kind,
    pub(super) range: Option<[i32; 2]>,
    pub(super) default: Option<serde_json::Value>,
    pub(super) required: bool,
    /// Whether users are told of it.
    pub(super) listed: bool,
}

#[derive(Clone)]
pub(crate) struct Key {
    pub(super) name: &'static str,
    pub(super) about: &'static str,
    pub(super) takes: Takes,
}

impl Key {
    /// What it means, its range and its default.
    pub(super) fn help(&self) -> String {
        let mut help = self.about.trim().to_owned();
        if let Some([least, most]) = self.takes.range {
            help += &format!(" From {least} to {most}.");
        }
        if let Some(number) = self.takes.default.as_ref().and_then(serde_json::Value::as_f64) {
            help += &format!(" {number} unless given.");
        }
        help
    }
}

type Read<T> = Box<dyn Fn(Option<&DeValue>, Place) -> T>;

/// How the value of a key is read into a `T`.
pub struct Value<T> {
    pub(super) takes: Takes,
    pub(super) read: Read<T>,
}

impl<T: 'static> Value<Given<T>> {
    /// `read` reports the fault whenever it gives nothing.
    pub(super) fn new(kind: Kind, read: impl Fn(&DeValue, &Place) -> Option<T> + 'static) -> Self {
        let read = move |written: Option<&DeValue>, place: Place| {
            let value = written.filter(|_| !place.is_overrun()).and_then(|toml| read(toml, &place));
            if written.is_some() && value.is_none() {
                place.lose();
            }
            Given { value, written: written.is_some(), place }
        };
        let takes = Takes { kind, range: None, default: None, required: false, listed: true };
        Self { takes, read: Box::new(read) }
    }

    /// Goes on to check or convert what was read. `then` reports the fault whenever it gives nothing.
    pub(super) fn then<U: 'static>(
        self,
        then: impl Fn(Given<T>) -> Option<U> + 'static,
    ) -> Value<Given<U>> {
        self.map(move |given| {
            let (written, place) = (given.written, given.place.clone());
            let value = given.value.is_some().then(|| then(given)).flatten();
            if written && value.is_none() {
                place.lose();
            }
            Given { value, written, place }
        })
    }

    /// It may not be left out.
    pub fn required(mut self) -> Self {
        self.takes.required = true;
        self
    }

    /// It is `usual` unless given.
    pub fn or(mut self, usual: T) -> Value<T>
    where
        T: Copy + Into<serde_json::Value>,
    {
        self.takes.default = Some(usual.into());
        self.map(move |given| given.or(usual))
    }
}

impl<T: 'static> Value<T> {
    pub(super) fn map<U>(self, map: impl Fn(T) -> U + 'static) -> Value<U> {
        let Self { takes, read } = self;
        Value { takes, read: Box::new(move |written, place| map(read(written, place))) }
    }

    pub(super) fn shown_as(mut self, kind: Kind) -> Self {
        self.takes.kind = kind;
        self
    }

    /// Users are told of it only if it is `listed`.
    pub(super) fn listed_if(mut self, listed: bool) -> Self {
        self.takes.listed = listed;
        self
    }
}

/// A table whose keys are declared.
pub trait Keyed: 'static {
    /// Asks for each key, whatever the others hold.
    fn read(keys: &mut Keys) -> Self;
}

/// For a table with no keys of a rule set's own.
impl Keyed for () {
    fn read(_: &mut Keys) {}
}

/// Declares a table's keys: a struct with a field for each, whose comment is its help.
///
/// ```
/// use sandtable_engine::battlefield::keys::{Given, flag, whole};
///
/// sandtable_engine::keys! {
///     pub struct UnitKeys {
///         /// It has been under fire before.
///         veteran: bool = flag(false),
///         /// How many shots it has.
///         powder: Given<u8> = whole(0..=12),
///     }
/// }
/// ```
#[macro_export]
macro_rules! keys {
    ($(#[$meta:meta])* $vis:vis struct $name:ident $(<$form:ident: $bound:path>)? {
        $(#[doc = $about:literal] $key:ident: $kind:ty = $value:expr,)*
    }) => {
        $(#[$meta])*
        $vis struct $name $(<$form: $bound>)? {
            $(#[doc = $about] #[allow(dead_code)] $vis $key: $kind,)*
            $(form: std::marker::PhantomData<$form>,)?
        }

        impl $(<$form: $bound>)? $crate::battlefield::keys::Keyed for $name $(<$form>)? {
            fn read(keys: &mut $crate::battlefield::keys::Keys) -> Self {
                Self {
                    $($key: keys.get(stringify!($key).trim_start_matches("r#"), $value, $about),)*
                    $(form: std::marker::PhantomData::<$form>,)?
                }
            }
        }
    };
}

/// What stands for a declared key in a file.
enum Found<'a> {
    Value(&'a Spanned<DeValue<'a>>),
    /// Only an unknown key, which is more like it than like any other.
    Perhaps(Range<usize>),
}

/// A table that is being read.
pub struct Keys<'a> {
    place: Place,
    found: Vec<(&'static str, Found<'a>)>,
    /// What has been asked for, if it is only being described.
    asked: Option<Vec<Key>>,
}

impl<'a> Keys<'a> {
    /// The keys of a table, in the order in which they are best written.
    pub(super) fn of<T: Keyed>() -> Vec<Key> {
        let mut keys = Self { place: Place::root(), found: Vec::new(), asked: Some(Vec::new()) };
        T::read(&mut keys);
        keys.asked.unwrap_or_default()
    }

    /// A table that has none of its keys.
    pub(crate) fn blank<T: Keyed>() -> T {
        T::read(&mut Self { place: Place::root(), found: Vec::new(), asked: None })
    }

    /// The keys that users are told of.
    pub(crate) fn listed<T: Keyed>() -> Vec<Key> {
        Self::of::<T>().into_iter().filter(|key| key.takes.listed).collect()
    }

    /// Matches a table's keys with the `declared` ones. Any other is a fault, unless the table is
    /// only being `skimmed`.
    pub(super) fn open(
        table: &'a DeTable<'a>,
        declared: &[&'static str],
        place: Place,
        skimmed: bool,
    ) -> Self {
        let (mut found, mut strays) = (Vec::new(), Vec::new());
        for (key, value) in table {
            match declared.iter().find(|&&name| name == key.get_ref()) {
                Some(&name) => found.push((name, Found::Value(value))),
                None => strays.push((key, value)),
            }
        }
        strays.sort_by_key(|(key, _)| key.span().start);
        for (key, value) in strays.into_iter().take_while(|_| !place.is_overrun()) {
            let given = key.get_ref();
            let (message, meant) = match names::find("key", given, declared.iter().zip(declared)) {
                Ok(&name) => (format!("write the key `{given}` as `{name}`"), Some(name)),
                Err(unknown) => {
                    let nearest = declared.iter().find(|&&name| Some(name) == unknown.nearest());
                    (unknown.to_string(), nearest.copied())
                }
            };
            let is_slip = meant.is_some_and(|meant| names::is_slip(given, meant));
            if skimmed && !is_slip {
                continue;
            }
            place.note(Some(key.span()), message);
            if !is_slip {
                place.note_stray();
            }
            let free = meant.filter(|&meant| found.iter().all(|&(name, _)| name != meant));
            let stand_in = if is_slip { Found::Value(value) } else { Found::Perhaps(key.span()) };
            found.extend(free.map(|name| (name, stand_in)));
        }
        Self { place, found, asked: None }
    }

    /// Declares a key, and reads it.
    pub fn get<T>(&mut self, name: &'static str, value: Value<T>, about: &'static str) -> T {
        let found = self.found.iter().find(|(own, _)| *own == name).map(|(_, found)| found);
        let (written, span) = match found {
            Some(Found::Value(toml)) => (Some(toml.get_ref()), Some(toml.span())),
            Some(Found::Perhaps(span)) => (None, Some(span.clone())),
            None => (None, None),
        };
        let place = self.place.child(name, span);
        if found.is_none() && value.takes.required {
            place.fault(format_args!("missing key `{name}`"));
        }
        if written.is_none() && (found.is_some() || value.takes.required) {
            place.lose();
        }
        if let Some(asked) = &mut self.asked {
            asked.push(Key { name, about, takes: value.takes });
        }
        (value.read)(written, place)
    }

    /// Declares some keys of which a file gives one at most, and reads that.
    pub(crate) fn get_one_of<T>(
        &mut self,
        names: &[&'static str],
        value: fn() -> Value<Given<T>>,
        about: &'static str,
    ) -> Given<T> {
        let all = Vec::from_iter(names.iter().map(|name| self.get(name, value(), about)));
        let mut given = all.into_iter().filter(Given::is_given);
        let first = given.next().unwrap_or_else(|| self.get_if(false, "size", value(), about));
        given.for_each(|other| other.fault(format_args!("`{}` says this already", first.key())));
        first
    }

    /// The same for a key that only some rule sets have. It is as if left out under any other.
    pub(crate) fn get_if<T>(
        &mut self,
        has: bool,
        name: &'static str,
        value: Value<T>,
        about: &'static str,
    ) -> T {
        if has {
            self.get(name, value, about)
        } else {
            (value.read)(None, self.place.child(name, None))
        }
    }
}
