//! What the two sides of a generated battle fight for, and where they begin.

use super::armies::{Armies, Mission, Role, Terms};
use super::country;
use super::layout::{Layout, Spot};
use toml::Value;

/// What a mission tells the two sides.
pub(super) struct Orders {
    pub(super) title: &'static str,
    pub(super) briefing: String,
    /// Unless the rule set says otherwise.
    pub(super) turns: i32,
    pub(super) roles: [Role; 2],
    /// The southern and the northern edge of each side's zone.
    pub(super) zones: [(i32, i32); 2],
}

impl Mission {
    /// Puts its objectives and their works on the table.
    pub(super) fn lay_out(
        self,
        layout: &mut Layout,
        Armies { table, stakes, .. }: &Armies,
        terms: &Terms,
        [south, north]: [&str; 2],
    ) -> Orders {
        use Role::*;
        let (width, depth, road) = (layout.width, layout.depth, layout.road);
        let (near, far) = (table.margin, depth - table.margin);
        let mut zones = [(near, near + table.zone), (far - table.zone, far)];
        // The line that a defender in the south holds.
        let line = near + 13;
        let part = |percent: i32| ((stakes * percent + 50) / 100).max(1);
        let held = |percent, side: &str| {
            format!("points = {}, held_by = {}", part(percent), Value::from(side))
        };
        let (title, briefing, turns, roles) = match self {
            Self::Meeting => {
                let pays =
                    |end, turn| format!("points = {}, each_turn = {}", part(end), part(turn));
                let terms = [pays(32, 6), pays(21, 4)];
                three_places(layout, &table.places, depth / 2, table.villages, terms);
                let briefing = "Two forces meet on the march. The ground between them pays its holder every turn.";
                ("A Meeting on the March", briefing.into(), 9, [Advancing; 2])
            }
            Self::Wells => {
                let skew = layout.rng.between(-3, 3);
                let terms = format!("points = {}", part(50));
                layout.objective("the western wells", (width / 4 + 2, depth / 2 + skew), &terms);
                layout.objective(
                    "the eastern wells",
                    (width * 3 / 4 - 2, depth / 2 - skew),
                    &terms,
                );
                let briefing = "Both sides need the water. Hold the wells at nightfall.";
                ("The Wells", briefing.into(), 8, [Advancing; 2])
            }
            Self::Post => {
                let aside = layout.rng.pick(&[-1, 1]) * layout.rng.between(11, 13);
                layout.objective("the Post", (road, line), &held(60, south));
                layout.objective("the Stores", (road + aside, line + 3), &held(40, south));
                let (west, east, back, front) = (road - 6, road + 6, line - 3, line + 3);
                layout.line("wall", &[(west, back), (west, front), (east, front), (east, back)]);
                layout.rectangle("building", [(road + 2, line - 6), (road + 5, line - 4)]);
                zones[0].1 = line + 7;
                let briefing = format!(
                    "{south} troops hold a walled post and the stores beside it. Their enemy comes in strength to take them."
                );
                ("The Walled Post", briefing, 10, [Defending, Advancing])
            }
            Self::Position | Self::RiverLine => {
                three_places(layout, &table.places, line, true, [held(41, south), held(29, south)]);
                zones[0].1 = line + 8;
                let (title, ground, turns) = match self {
                    Self::Position => ("A Prepared Position", "a prepared position", 10),
                    _ => {
                        country::river(layout, table, line + 11, 1);
                        ("A River Line", "a river with two crossings", 11)
                    }
                };
                let briefing = format!(
                    "{south} troops hold {ground}. Their enemy must take the three villages."
                );
                (title, briefing, turns, [Defending, Advancing])
            }
            Self::Stockade => {
                let y = depth * 2 / 3;
                layout.objective("the village", (road, y), &held(100, north));
                layout.landmarks.push(((road, y), 10));
                layout.rectangle("palisade", [(road - 6, y - 5), (road + 6, y + 5)]);
                for y in [y - 5, y + 5] {
                    layout.line("gate", &[(road - 2, y), (road + 2, y)]);
                }
                let briefing = "A column marches on a palisaded village. Hold it at nightfall.";
                ("The Stockade", briefing.into(), 11, [Advancing, Defending])
            }
            Self::Breakthrough => {
                let exit = format!("points = {}, exit_for = {}", terms.exit, Value::from(south));
                layout.objective("the Pass", (road, depth - 5), &exit);
                layout.objective("the Halting Place", (road, depth / 2), &held(40, north));
                let briefing = format!(
                    "{south} troops must march across the table and leave by the pass. Their enemy bars the way."
                );
                ("The Road North", briefing, 12, [Marching, Advancing])
            }
        };
        let has_room = layout.river.is_none() && self != Self::Stockade;
        if has_room && layout.rng.one_in(table.river) {
            country::river(layout, table, depth / 2 + 8, 2);
        }
        Orders { title, briefing, turns, roles, zones }
    }
}

/// A place on the road and one to each side, along the line `y`. `terms` are the middle's and a flank's.
fn three_places(
    layout: &mut Layout,
    names: &[String; 3],
    y: i32,
    villages: bool,
    terms: [String; 2],
) {
    let spread = layout.rng.between(13, layout.width / 2 - 9);
    for (name, east) in names.iter().zip([0, -spread, spread]) {
        let at = (layout.road + east, y);
        layout.objective(name, at, &terms[usize::from(east != 0)]);
        if villages {
            village(layout, name, at);
        }
    }
    if villages {
        layout.line("road", &[(0, y), (layout.width, y)]);
    }
}

/// Two or three buildings round a crossing of roads.
fn village(layout: &mut Layout, name: &str, (x, y): Spot) {
    for (east, north) in [(-4, 1), (1, 1), (1, -4)].into_iter().take(2 + layout.rng.below(2)) {
        layout.rectangle("building", [(x + east, y + north), (x + east + 3, y + north + 3)]);
        layout.with(&format!("name = {}", Value::from(name)));
    }
}
