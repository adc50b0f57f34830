//! From a scenario file to the start of a battle.
//!
//! The battlefield reads the file and checks what all games share. [`Loading::open`] is then handed a
//! [`Draft`], and makes a battle of it in two steps: [`Draft::enlist`] and [`Draft::into_battle`].
//! Nothing fails on the way. A fault is reported at its place, and loading goes on with what is left.

use super::draft::{Latecomer, List};
use super::landscapes::{Landscapes, reshape};
use super::{Battle, Draft, Enlisting, Formation, Rules, Sites, UnitKeys};
use crate::names::fold;
use crate::plan::Plan;
use crate::scenario::{
    File, Form, Key, Keys, Place, Reading, Setting, Tables, UnitType, Vocabulary,
};
use crate::story::{Effect, Origin, Signing, Story};
use crate::terrain::{Ground, Rows, TerrainKind};
use crate::{Edition, Faults, Hiding, Side, Source, TableValues};
use std::sync::Arc;

/// How a rule set begins a battle.
pub trait Loading: Enlisting {
    /// The rule set that a scenario is fought under. Only a rule book's depends on the text.
    fn edition(scenario: &Source) -> Result<&'static Edition, Faults>;

    /// The tables that a type which the scenario adds begins with. `like` names its model.
    fn tables_of(values: &TableValues, own: &UnitType<Self::Type>, like: &str) -> TableValues {
        values.get(like).map(|table| (own.name.clone(), table.clone())).into_iter().collect()
    }

    /// Whether the whole table is soft ground.
    fn is_all_mud(_options: &Self::Options) -> bool {
        false
    }

    /// The battle before set-up.
    fn open(draft: Draft<Self>) -> Battle<Self>;
}

impl<R: Loading> Form for Battle<R> {
    const HIDING: &'static [Hiding] = R::HIDING;
    type Options = R::Options;
    type Unit = UnitKeys<R>;
}

impl<R: Loading> Battle<R> {
    /// The keys of an edition's scenarios.
    pub(super) fn keys_of(edition: &'static Edition) -> Vec<Key> {
        let kinds = || R::types(edition).map(|(_, kind)| kind);
        let has = |formation: &&Formation| kinds().any(|it| R::formations(it).contains(formation));
        let vocabulary = Vocabulary {
            edition,
            types: R::types(edition).map(|(name, _)| name).collect(),
            troops: UnitKeys::<R>::troop_types(edition).map(|(name, _)| name).collect(),
            formations: R::FORMATIONS.iter().filter(has).map(|it| it.name()).collect(),
            size_keys: R::SIZE_KEYS,
            passengers: R::has_passengers(edition),
        };
        vocabulary.fill(Keys::listed::<File<Self>>())
    }

    /// An edition's own types.
    pub fn built_in_types(edition: &'static Edition) -> Vec<UnitType<R::Type>> {
        let kind = |(number, (name, like)): (u8, (&str, _))| UnitType {
            name: name.into(),
            title: R::title(name, like),
            like,
            number,
        };
        (0..).zip(R::types(edition)).map(kind).collect()
    }
}

impl<R: Rules> Battle<R> {
    /// Reads a scenario, under the `stored` numbers of a record if there are any. `audit` may add
    /// faults, and is given the place of each objective.
    pub(super) fn read(
        source: &Source,
        stored: Option<&TableValues>,
        audit: impl FnOnce(&Self, &File<Self>, &[Place]),
    ) -> Reading<Self> {
        Self::read_changed(source, stored, &[], audit)
    }

    /// The same, on the table that these `changes` leave.
    pub(super) fn read_changed(
        source: &Source,
        stored: Option<&TableValues>,
        changes: &[&Effect],
        audit: impl FnOnce(&Self, &File<Self>, &[Place]),
    ) -> Reading<Self> {
        let edition = match R::edition(source) {
            Ok(edition) => edition,
            Err(faults) => return Reading::failed(faults.into_errors()),
        };
        Reading::of(source, |file: File<Self>, root| {
            if edition.book.is_none() {
                file.rules.choose("rule set", [(edition.name, ())]);
                let fault = "only a rule book has mechanisms to change; use `[tables]`";
                file.book.faults([(file.book.is_given(), fault)]);
            }
            let (mut tables, mut types) =
                (Tables::built_in(edition, root), Self::built_in_types(edition));
            let models = Vec::from_iter(UnitKeys::<R>::troop_types(edition).map(|it| it.0));
            let all_types = tables.adopt(&file, (&mut types, &models), R::tables_of);
            stored.into_iter().for_each(|stored| tables.restore(stored));
            let (mut setting, no_options) = (Setting::read(&file, source, edition), Keys::blank());
            if !changes.is_empty() {
                reshape(&mut setting.board, changes);
            }
            let (options, objectives) =
                (file.options.get().unwrap_or(&no_options), setting.objectives.clone());
            let list = |side: usize| {
                let keys = file.sides.items().get(side)?.get()?;
                Some(List { name: &keys.name, zone: &keys.zone, units: &keys.units })
            };
            let mut game = R::open(Draft {
                latecomers: latecomers(&file, &setting),
                read_story: &|setting: &Setting, signed: &[Signing]| {
                    Story::read(&file, setting, signed)
                },
                ground: ground(&setting, Rows::with(edition.terrain), R::is_all_mud(options)),
                sites: Sites::of_places(&setting.board),
                setting,
                tables,
                types: &types,
                all_types,
                options,
                recruits: Vec::new(),
                goings: Vec::new(),
                most_contacts: 1,
                lists: [0, 1].map(list),
                no_keys: &Keys::blank(),
            });
            game.take_orders(&file);
            game.landscapes = Landscapes::of(&game.fixed);
            audit(&game, &file, &objectives);
            Some(game)
        })
    }

    /// Reads the plans that the sides are given, unless a fault in their troops would be blamed on those.
    fn take_orders(&mut self, file: &File<Self>) {
        let is_whole =
            file.events.is_sound() && file.sides.each().all(|(it, _)| it.units.is_sound());
        for (side, (keys, _)) in Side::BOTH.into_iter().zip(file.sides.each()).filter(|_| is_whole)
        {
            let orders = Plan::read_orders(&keys.plan, self, side);
            if let Some(story) =
                Arc::get_mut(&mut self.fixed).and_then(|it| Arc::get_mut(&mut it.story))
            {
                story.orders[side] = orders;
            }
        }
    }
}

/// The entries of those who arrive or change sides. Those of secret events come last, so that the tags of
/// the others show no gap.
fn latecomers<'file, R: Loading>(
    file: &'file File<Battle<R>>,
    setting: &Setting,
) -> Vec<Latecomer<'file, R>> {
    let mut events = Vec::from_iter((0..).zip(file.events.each()));
    events.sort_by_key(|(_, (event, _))| event.secret);
    let mut entries = Vec::new();
    for (number, (event, _)) in events {
        if let Some((arrival, side)) = event.arrive.get().zip(event.reinforced(setting)) {
            entries.extend(
                arrival.units.each().map(|(keys, at)| (side, Origin::Arrives(number), keys, at)),
            );
        }
        let Some(defection) = event.defect.get() else { continue };
        let Some(side) = setting.side(&defection.side) else { continue };
        let Some(own) = file.sides.items().get(side as usize).and_then(|it| it.get()) else {
            continue;
        };
        let named =
            || own.units.each().filter_map(|(keys, place)| Some((keys.name.get()?, keys, place)));
        let mut names = Vec::new();
        for word in defection.units.items() {
            let choices = named().map(|(name, ..)| (name, fold(name)));
            names.extend(word.choose_among("named unit", choices, own.units.is_sound()));
        }
        let leavers = named().filter(|(name, ..)| names.contains(&fold(name)));
        entries
            .extend(leavers.map(|(_, keys, place)| (!side, Origin::Turncoat(number), keys, place)));
    }
    entries
}

fn ground(setting: &Setting, rows: Rows, all_mud: bool) -> Ground {
    let (ground, is_sound) =
        (Ground::new(&setting.board.terrain, rows, all_mud), setting.terrain.is_sound());
    for (bridge, (_, place)) in ground.bridges.iter().zip(setting.features(TerrainKind::Bridge)) {
        place.faults([(is_sound && !bridge.spans_water(), "this bridge is not over a river")]);
    }
    ground
}
