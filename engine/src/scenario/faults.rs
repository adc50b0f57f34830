//! Faults as values, and the places in a file that they belong to.
//!
//! Reading never stops at a fault. It notes it, and goes on with what is left. Each value keeps its
//! [`Place`], which knows whether anything in it was at fault, so a later check can tell when it
//! would only repeat an earlier one.

use crate::geometry::{Area, Point};
use crate::{Error, Source};
use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::rc::Rc;

/// The most faults that are reported.
const MOST_FAULTS: usize = 50;
/// After this many, the rest of a file is passed over, so that a huge one is refused soon.
const MOST_NOTED: usize = 500;

#[derive(PartialEq)]
struct Fault {
    /// None for a number that the file did not give, such as a record's.
    span: Option<Range<usize>>,
    message: String,
}

/// What all the places of one file share.
struct Log {
    faults: RefCell<Vec<Fault>>,
    /// The table that its points must lie on.
    table: Cell<Area>,
}

struct Node {
    key: &'static str,
    span: Range<usize>,
    parent: Option<Place>,
    log: Rc<Log>,
    /// It has a fault of its own.
    faulted: Cell<bool>,
    /// It, or something in it, is not what its author meant.
    unsound: Cell<bool>,
    /// One of its keys could not be read at all.
    lacking: Cell<bool>,
}

/// A key, a value or a table in a scenario file. That of a key which was left out is its table's line.
#[derive(Clone)]
pub struct Place(Rc<Node>);

impl Place {
    /// A whole file, with no faults yet.
    pub(crate) fn root() -> Self {
        let table = Cell::new(Area::spanning(Point::default(), Point::inches(240, 240)));
        Self::new("", 0..0, None, Rc::new(Log { faults: RefCell::default(), table }))
    }

    fn new(key: &'static str, span: Range<usize>, parent: Option<Self>, log: Rc<Log>) -> Self {
        let (faulted, unsound, lacking) = Default::default();
        Self(Rc::new(Node { key, span, parent, log, faulted, unsound, lacking }))
    }

    /// The place of one of its keys.
    pub(super) fn child(&self, key: &'static str, span: Option<Range<usize>>) -> Self {
        Self::new(key, span.unwrap_or(self.span()), Some(self.clone()), self.0.log.clone())
    }

    /// The place of one of its items.
    pub(crate) fn item(&self, span: Range<usize>) -> Self {
        self.child(self.key(), Some(span))
    }

    pub(crate) fn key(&self) -> &'static str {
        self.0.key
    }

    pub(crate) fn span(&self) -> Range<usize> {
        self.0.span.clone()
    }

    /// How many keys and items it lies within.
    pub(crate) fn depth(&self) -> usize {
        self.0.parent.as_ref().map_or(0, |parent| 1 + parent.depth())
    }

    pub(super) fn table(&self) -> &Cell<Area> {
        &self.0.log.table
    }

    /// Whether all that it holds was read as its author meant. A check that needs it whole is
    /// skipped otherwise.
    pub fn is_sound(&self) -> bool {
        !self.0.unsound.get()
    }

    /// Whether a fault has been found in it as a whole.
    pub fn has_fault(&self) -> bool {
        self.0.faulted.get()
    }

    /// Reports a fault here, unless it has one already, or lacks a key that might have put it right.
    pub fn fault(&self, message: impl ToString) {
        if !self.0.faulted.replace(true) && !self.0.lacking.get() {
            self.note(Some(self.span()), message);
        }
        self.doubt();
    }

    /// Reports the first of these faults that is found.
    pub fn faults<const N: usize>(&self, faults: [(bool, &str); N]) {
        faults.into_iter().filter(|&(found, _)| found).for_each(|(_, fault)| self.fault(fault));
    }

    /// Reports a fault that would be none if one of these `others` were not as it was read, unless
    /// one of them is unsound.
    pub fn fault_given(&self, others: &[&Place], message: impl ToString) {
        if others.iter().all(|other| other.is_sound()) { self.fault(message) } else { self.doubt() }
    }

    /// Reports a fault that leaves nothing in doubt, such as a slip of one letter.
    pub(super) fn note(&self, span: Option<Range<usize>>, message: impl ToString) {
        if !self.is_overrun() {
            self.0.log.faults.borrow_mut().push(Fault { span, message: message.to_string() });
        }
    }

    /// Marks it unsound, because of a fault that is reported elsewhere.
    pub(crate) fn doubt(&self) {
        self.0.unsound.set(true);
        self.0.parent.iter().for_each(Self::doubt);
    }

    /// The same, when nothing is left of its value.
    pub(super) fn lose(&self) {
        self.doubt();
        self.0.parent.iter().for_each(|parent| parent.0.lacking.set(true));
    }

    /// Notes that one of its keys is unknown, and so might be any that it lacks.
    pub(super) fn note_stray(&self) {
        self.0.lacking.set(true);
    }

    /// Whether a key that was left out may be there after all, under a name that is unknown.
    pub(crate) fn may_be_astray(&self) -> bool {
        self.0.parent.as_ref().is_some_and(|parent| parent.0.lacking.get())
    }

    pub(crate) fn is_overrun(&self) -> bool {
        self.0.log.faults.borrow().len() >= MOST_NOTED
    }

    /// All of the file's faults, in its own order.
    pub(crate) fn errors(&self, source: &Source) -> Vec<Error> {
        self.errors_by(|span, message| source.fault(span, message))
    }

    /// The same, where `locate` knows the file and the line of a span.
    pub(crate) fn errors_by(&self, locate: impl Fn(Range<usize>, String) -> Error) -> Vec<Error> {
        let mut faults = self.0.log.faults.take();
        debug_assert!(self.is_sound() || !faults.is_empty(), "a fault went unreported");
        // A type's copy of a faulty number has no place of its own.
        if faults.iter().any(|fault| fault.span.is_some()) {
            faults.retain(|fault| fault.span.is_some());
        }
        faults.sort_by_key(|fault| fault.span.as_ref().map(|span| span.start));
        faults.dedup();
        capped(faults.into_iter().map(|Fault { span, message }| match span {
            Some(span) => locate(span, message),
            None => Error::Invalid(message),
        }))
    }
}

/// The first faults, and a note if there are others.
pub(super) fn capped(mut faults: impl Iterator<Item = Error>) -> Vec<Error> {
    let mut errors = Vec::from_iter(faults.by_ref().take(MOST_FAULTS));
    let more = "there may be more faults; mend these, and check again";
    errors.extend(faults.next().map(|_| Error::Invalid(more.into())));
    errors
}
