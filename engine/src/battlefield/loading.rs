//! From a scenario file to the start of a battle.
//!
//! The battlefield reads the file and checks what all games share. [`Loading::open`] is then handed a
//! [`Draft`], and makes a battle of it in two steps: [`Draft::enlist`] and [`Draft::into_battle`].
//! Nothing fails on the way. A fault is reported at its place, and loading goes on with what is left.

use super::draft::List;
use super::{Battle, Draft, Enlisting, Sites, UnitKeys};
use crate::scenario::{Defaults, File, Form, Keys, Place, Reading, Setting, Tables, UnitType};
use crate::terrain::{Ground, Rows, TerrainKind};
use crate::{Hiding, Source, TableValues};

/// How a rule set begins a battle.
pub trait Loading: Enlisting {
    /// Its name in scenario files and commands.
    const NAME: &'static str;
    /// Its numbers, as TOML: tables that each have `source` or `reconstructed` numbers by key.
    const TABLES: &'static str;
    /// The order of the keys, where a scenario may give a table as a row of numbers.
    const COLUMNS: &'static [&'static str] = &[];
    /// Its own rows of terrain, as TOML: see [`Rows::with`].
    const TERRAIN: &'static str = "";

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
    const RULES: &'static str = R::NAME;
    const HIDING: &'static [Hiding] = R::HIDING;
    const DEFAULTS: Defaults = Defaults { toml: R::TABLES, columns: R::COLUMNS };
    type Options = R::Options;
    type Unit = UnitKeys<R>;

    fn types() -> Vec<&'static str> {
        UnitKeys::<R>::troop_types().map(|(name, _)| name).collect()
    }
}

impl<R: Loading> Battle<R> {
    /// The rule set's own numbers.
    pub fn built_in_tables() -> Tables {
        Tables::built_in(Self::DEFAULTS, &Place::root())
    }

    /// Its own types.
    pub fn built_in_types() -> Vec<UnitType<R::Type>> {
        let kind = |(number, (name, like)): (u8, (&str, _))| UnitType {
            name: name.into(),
            title: R::title(name, like),
            like,
            number,
        };
        (0..).zip(R::types()).map(kind).collect()
    }

    /// Reads a scenario, under the `stored` numbers of a record if there are any. `audit` may add
    /// faults, and is given the place of each objective.
    pub(super) fn read(
        source: &Source,
        stored: Option<&TableValues>,
        audit: impl FnOnce(&Self, &File<Self>, &[Place]),
    ) -> Reading<Self> {
        Reading::of(source, |file: File<Self>, root| {
            let (mut tables, mut types) =
                (Tables::built_in(Self::DEFAULTS, root), Self::built_in_types());
            let all_types = tables.adopt(&file, &mut types, R::tables_of);
            stored.into_iter().for_each(|stored| tables.restore(stored));
            let (setting, no_options) = (Setting::read(&file, source), Keys::blank());
            let (options, objectives) =
                (file.options.get().unwrap_or(&no_options), setting.objectives.clone());
            let list = |side: usize| {
                let keys = file.sides.items().get(side)?.get()?;
                Some(List { name: &keys.name, zone: &keys.zone, units: &keys.units })
            };
            let game = R::open(Draft {
                ground: ground(&setting, Rows::with(R::TERRAIN), R::is_all_mud(options)),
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
            audit(&game, &file, &objectives);
            Some(game)
        })
    }
}

fn ground(setting: &Setting, rows: Rows, all_mud: bool) -> Ground {
    let (ground, is_sound) =
        (Ground::new(&setting.board.terrain, rows, all_mud), setting.terrain.is_sound());
    for (bridge, (_, place)) in ground.bridges.iter().zip(setting.features(TerrainKind::Bridge)) {
        place.faults([(is_sound && !bridge.spans_water(), "this bridge is not over a river")]);
    }
    ground
}
