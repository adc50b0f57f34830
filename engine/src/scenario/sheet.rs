//! Reads a file whose keys depend on what else it says, as a rule book's do. Each key is asked for when it
//! is wanted, and any that nobody asked for is a fault.

use super::values::{misfit, number};
use super::{Given, Place, Value};
use crate::names;
use toml::de::{DeTable, DeValue};

/// The most keys and lists that a table may lie within.
const DEEPEST: usize = 20;

/// A value that is yet to be read, or the lack of one. It derefs to its place.
#[derive(Clone)]
pub(crate) struct Field<'a> {
    toml: Option<&'a DeValue<'a>>,
    place: Place,
}

impl std::ops::Deref for Field<'_> {
    type Target = Place;

    fn deref(&self) -> &Place {
        &self.place
    }
}

impl<'a> Field<'a> {
    /// A whole file.
    pub(crate) fn root(toml: &'a DeValue<'a>, place: &Place) -> Self {
        Self { toml: Some(toml), place: place.clone() }
    }

    pub(crate) fn toml(&self) -> Option<&'a DeValue<'a>> {
        self.toml
    }

    pub(crate) fn is_given(&self) -> bool {
        self.toml.is_some()
    }

    /// It, if the file has it.
    pub(crate) fn given(self) -> Option<Self> {
        self.is_given().then_some(self)
    }

    pub(crate) fn read<T>(&self, value: Value<T>) -> T {
        (value.read)(self.toml, self.place.clone())
    }

    pub(crate) fn number(&self) -> Given<f64> {
        self.read(number())
    }

    /// A word that stands for it, such as one of several in its text.
    pub(crate) fn word(&self, word: &str) -> Given<String> {
        Given { value: Some(word.into()), written: true, place: self.place.clone() }
    }

    /// The items of a list, or else it alone. `what` names them, in the plural.
    pub(crate) fn items(&self, most: usize, what: &str) -> Vec<Self> {
        let Some(list) = self.toml.and_then(DeValue::as_array) else {
            return Vec::from_iter(self.clone().given());
        };
        if let Some(extra) = list.get(most) {
            self.place.item(extra.span()).fault(format_args!("the limit is {most} {what}"));
        }
        let item = |item: &'a toml::Spanned<_>| Self {
            toml: Some(item.get_ref()),
            place: self.place.item(item.span()),
        };
        list.iter().take(most).map(item).collect()
    }

    /// The keys of a table, which may be any words, in the order of the file.
    pub(crate) fn entries(&self, most: usize, what: &str) -> Vec<(Given<String>, Self)> {
        let mut entries = Vec::new();
        self.table(|sheet| entries = sheet.rest(most, what));
        entries
    }

    /// Has `read` ask for its keys. If it was left out, so were they all.
    pub(crate) fn table<T>(&self, read: impl FnOnce(&mut Sheet<'a>) -> T) -> T {
        let table = self.toml.and_then(|toml| match toml.as_table() {
            Some(_) if self.depth() > DEEPEST => {
                self.fault("this is nested too deeply");
                None
            }
            Some(_) if self.is_overrun() => None,
            table => table.or_else(|| misfit(toml, self, "a table of keys")),
        });
        let (asked, needed, place) = (Vec::new(), Vec::new(), self.place.clone());
        let mut sheet = Sheet { table, place, asked, needed, is_open: false };
        let value = read(&mut sheet);
        sheet.close();
        value
    }

    /// The same, unless it was left out.
    pub(crate) fn section<T>(&self, read: impl FnOnce(&mut Sheet<'a>) -> T) -> Option<T> {
        self.is_given().then(|| self.table(read))
    }
}

/// A table that is being read. It derefs to its place.
pub(crate) struct Sheet<'a> {
    table: Option<&'a DeTable<'a>>,
    place: Place,
    asked: Vec<&'static str>,
    needed: Vec<Field<'a>>,
    /// Its other keys have been taken too.
    is_open: bool,
}

impl std::ops::Deref for Sheet<'_> {
    type Target = Place;

    fn deref(&self) -> &Place {
        &self.place
    }
}

impl<'a> Sheet<'a> {
    /// A key that may be left out.
    pub(crate) fn key(&mut self, name: &'static str) -> Field<'a> {
        self.asked.extend(Some(name).filter(|name| !self.asked.contains(name)));
        let found = self.table.and_then(|table| table.get(name));
        let place = self.place.child(name, found.map(toml::Spanned::span));
        Field { toml: found.map(toml::Spanned::get_ref), place }
    }

    /// The key that it is under.
    pub(crate) fn key_name(&self) -> &'static str {
        self.place.key()
    }

    /// One that may not.
    pub(crate) fn need(&mut self, name: &'static str) -> Field<'a> {
        let field = self.key(name);
        self.needed.extend((!field.is_given()).then(|| field.clone()));
        field
    }

    /// Whether it has any key that has not been asked for.
    pub(crate) fn has_strays(&self) -> bool {
        !self.unasked().is_empty()
    }

    /// Reports a key as unknown, with the likeliest of those asked for. Says whether it is like any.
    pub(crate) fn suggest(&self, key: &Given<String>) -> bool {
        let given = key.or(String::new());
        let meant = self.asked.iter().find(|meant| names::is_slip(&given, meant));
        meant
            .inspect(|meant| {
                key.fault(format_args!("unknown key `{given}`; did you mean `{meant}`?"))
            })
            .is_some()
    }

    /// Takes no notice of the keys that have not been asked for.
    pub(crate) fn skip_the_rest(&mut self) {
        self.is_open = true;
    }

    /// Those keys, in the order of the file, each with its value.
    pub(crate) fn rest(&mut self, most: usize, what: &str) -> Vec<(Given<String>, Field<'a>)> {
        self.is_open = true;
        let mut rest = self.unasked();
        if let Some((_, extra)) = rest.get(most) {
            extra.fault(format_args!("the limit is {most} {what}"));
        }
        rest.truncate(most);
        rest
    }

    fn unasked(&self) -> Vec<(Given<String>, Field<'a>)> {
        let all = self.table.into_iter().flatten();
        let mut rest =
            Vec::from_iter(all.filter(|(key, _)| !self.asked.contains(&&**key.get_ref())));
        rest.sort_by_key(|(key, _)| key.span().start);
        let entry = |(key, value): (&toml::Spanned<_>, &'a toml::Spanned<_>)| {
            let name = Some(String::from(std::borrow::Cow::clone(key.get_ref())));
            let name = Given { value: name, written: true, place: self.place.item(key.span()) };
            (name, Field { toml: Some(value.get_ref()), place: self.place.item(value.span()) })
        };
        rest.into_iter().map(entry).collect()
    }

    fn close(mut self) {
        for (key, _) in self.unasked().iter().filter(|_| !self.is_open && !self.place.is_overrun())
        {
            let given = key.or(String::new());
            let (message, meant) =
                match names::find("key", &given, self.asked.iter().zip(&self.asked)) {
                    Ok(name) => {
                        (format!("write the key `{given}` as `{name}`"), Some(name.to_string()))
                    }
                    Err(unknown) => (unknown.to_string(), unknown.nearest().map(String::from)),
                };
            key.fault(message);
            self.needed.retain(|field| Some(field.key()) != meant.as_deref());
        }
        for field in self.needed.iter().filter(|_| self.table.is_some()) {
            field.fault(format_args!("missing key `{}`", field.key()));
        }
    }
}
