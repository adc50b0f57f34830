//! The exact odds of one volley, from the functions that resolve fire in play.

use super::chart::Chart;
use super::field::cover_class;
use super::fire::Shots;
use super::house::House;
use super::parts::Sword;
use super::rules::EDITION;
use super::troops::{Class, Troop, Weapon};
use crate::battlefield::Formation;
use crate::battlefield::Tables;
use crate::mechanisms::hits::{binomial, together};
use crate::terrain::{Rows, TerrainKind};
use crate::{Error, Odds, OddsQuery};
use serde_json::json;

pub(super) const CLASSES: [&str; 4] = ["I", "II", "III", "IV"];

struct Unit {
    troop: Troop,
    formation: Formation,
    prone: bool,
    figures: u8,
}

/// The formation may be `prone`.
fn unit(text: &str) -> Result<Unit, Error> {
    let (troop, stance, count) = Sword::unit_in_query(&EDITION, text, "formation", |troop| {
        let standing = Formation::named(troop.formations()).map(|(name, own)| (name, Some(own)));
        standing.chain(troop.is_infantry().then_some(("prone", None)))
    })?;
    let (formation, prone) =
        (stance.flatten().unwrap_or(troop.formations()[0]), stance == Some(None));
    let figures = count.map_or(troop.establishment().0.max(1), |count| count as u8);
    Ok(Unit { troop, formation, prone, figures })
}

/// The chance of each number of hits, once these dice are thrown too.
fn with_shots(chances: Vec<f64>, Shots { dice, needs }: Shots) -> Vec<f64> {
    let dice = if needs > 0 { dice } else { 0 };
    together(&chances, &Vec::from_iter(binomial(dice, f64::from(needs) / 20.0)))
}

pub(super) fn of(shot: &OddsQuery) -> Result<Odds, Error> {
    let chart = Chart::new(&Tables::of(&EDITION), &[], House::ALL_ON);
    let target = unit(&shot.at)?;
    let class = match target.troop.class {
        Class::Launch => 2,
        _ => Chart::class_of(target.formation, target.prone)
            .max(cover_class(Rows::with(EDITION.terrain)[shot.cover].cover)),
    };
    let (mut chances, mut out_of_range) = (vec![1.0], Vec::new());
    let mut text = format!("The target is class {}.\n", CLASSES[usize::from(class)]);
    if shot.cover == TerrainKind::Jungle && shot.range > chart.fire.jungle_range {
        text += "At this range it must be at the jungle's edge, or it cannot be seen.\n";
    }
    for name in &shot.by {
        let Unit { troop, figures, .. } = unit(name)?;
        let weapon: Weapon = troop
            .weapon
            .ok_or_else(|| Error::Invalid(format!("`{}` has nothing to fire", troop.name)))?;
        let range = chart.range(&troop, weapon, false);
        if shot.range > range {
            text += &format!("{} cannot reach: its range is {range}.\n", name.trim());
            out_of_range.push(name);
            continue;
        }
        let shots = chart.shots(&troop, weapon, false, figures, shot.range, class);
        text += &format!(
            "{} throws {}D20, and hits on {} or less.\n",
            name.trim(),
            shots.dice,
            shots.needs
        );
        chances = with_shots(chances, shots);
    }
    let mean: f64 = (0..).zip(&chances).map(|(hits, chance)| f64::from(hits) * chance).sum();
    let likely = (0..).zip(&chances).filter(|(_, chance)| **chance >= 0.0005);
    let likely: Vec<_> =
        likely.map(|(hits, chance): (u32, _)| format!("{hits}: {:.1}%", 100.0 * chance)).collect();
    text += &format!(
        "Expect {mean:.2} hits. {}\nThe base game's numbers are reconstructed.",
        likely.join(", ")
    );
    let figures = [
        ("hits", json!(chances)),
        ("mean", json!(mean)),
        ("class", json!(class + 1)),
        ("out_of_range", json!(out_of_range)),
    ];
    Ok(Odds::new(figures, text))
}
