//! Rulings on units that are named by their tags, for the tests of any rule set.

use sandtable_engine::geometry::{Distance, Facing, Point};
use sandtable_engine::terrain::TerrainKind;
use sandtable_engine::{Menu, Ruling, Side, UnitId, Wargame};

/// A ruling on units where they stand. Places and ranges are in inches.
#[derive(Clone, Copy, Debug)]
pub enum Call {
    Place(&'static str, i32, i32),
    Strength(&'static str, u8),
    Range(&'static str, &'static str, i32),
    Sight(&'static str, &'static str, bool),
    Cover(&'static str, TerrainKind),
    Allow(&'static str),
    Withhold(&'static str),
    Arrive(&'static str, i32, i32),
}

impl Call {
    /// One of each kind on `unit`.
    pub fn all(unit: &'static str, enemy: &'static str) -> [Self; 9] {
        [
            Self::Place(unit, 20, 30),
            Self::Strength(unit, 0),
            Self::Range(unit, enemy, 5),
            Self::Range(enemy, unit, 5),
            Self::Sight(enemy, unit, true),
            Self::Cover(unit, TerrainKind::Open),
            Self::Allow(unit),
            Self::Withhold(unit),
            Self::Arrive(unit, 20, 30),
        ]
    }

    pub fn on(self, game: &impl Wargame) -> Ruling {
        let id = |tag| game.board().unit(tag).unwrap();
        let centre = |unit: UnitId| {
            let own = Side::BOTH.map(|side| game.units(side).filter(move |info| info.side == side));
            own.into_iter().flatten().find(|info| info.id == unit).unwrap().footprint.centre
        };
        let pair = |a, b| ([id(a), id(b)], [centre(id(a)), centre(id(b))]);
        let facing = Facing::NORTH;
        match self {
            Self::Place(tag, x, y) => {
                Ruling::Place { unit: id(tag), at: Point::inches(x, y), facing }
            }
            Self::Strength(tag, strength) => Ruling::Strength { unit: id(tag), strength },
            Self::Range(a, b, inches) => {
                let (units, at) = pair(a, b);
                Ruling::Range { units, at, range: Distance::inches(inches) }
            }
            Self::Sight(a, b, sees) => {
                let (units, at) = pair(a, b);
                Ruling::Sight { units, at, sees }
            }
            Self::Cover(tag, ground) => {
                Ruling::Cover { unit: id(tag), at: centre(id(tag)), ground }
            }
            Self::Allow(tag) => Ruling::Allow { unit: id(tag) },
            Self::Withhold(tag) => Ruling::Withhold { unit: id(tag) },
            Self::Arrive(tag, x, y) => {
                Ruling::Arrive { unit: id(tag), at: Point::inches(x, y), facing }
            }
        }
    }
}

/// Whether an order of the side to act is legal now, and whether it is on its unit's menu.
pub fn legal_and_listed<G: Wargame>(game: &G, unit: UnitId, order: Option<G::Order>) -> [bool; 2] {
    let mut menu = Menu::new();
    game.menu_for(unit, &mut menu);
    let listed = menu.iter().any(|action| Some(action.order) == order);
    [order.is_some_and(|order| game.check(&order).is_ok()), listed]
}
