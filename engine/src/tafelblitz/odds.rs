//! The exact odds of one shot, from the functions that resolve fire in play.

use super::chart::{Chart, Stats};
use super::defence::Volley;
use super::event::Method;
use super::narrate::factor;
use super::parts::Tafelblitz;
use super::rules::EDITION;
use super::state::Attack;
use super::types::{Class, Shell, Type};
use super::wording::contest_in_words;
use crate::battlefield::Tables;
use crate::terrain::{Plot, Rows};
use crate::{Error, Odds, OddsQuery, UnitId};
use serde_json::json;

/// What may follow a type's name. Only the last is for firers.
#[derive(Clone, Copy, PartialEq)]
enum Stance {
    DugIn,
    Screened,
    OnSlope,
    CloseAssault,
}

const TARGET_STANCES: [(&str, Stance); 3] =
    [("dug-in", Stance::DugIn), ("screened", Stance::Screened), ("slope", Stance::OnSlope)];

fn unit(
    text: &str,
    stances: &[(&'static str, Stance)],
) -> Result<(&'static Type, Option<Stance>, u32), Error> {
    let (kind, stance, count) =
        Tafelblitz::unit_in_query(&EDITION, text, "stance", |_| stances.iter().copied())?;
    Ok((kind, stance, count.unwrap_or(1).into()))
}

pub(super) fn of(shot: &OddsQuery) -> Result<Odds, Error> {
    let tables = Tables::of(&EDITION);
    let (chart, plot) = (Chart::new(&tables), Plot::of(shot.cover, &Rows::with(EDITION.terrain)));
    let (target, stance, garrison) = unit(&shot.at, &TARGET_STANCES)?;
    let (foot, afv) = (target.class.is_foot(), target.class == Class::Afv);
    let room = target
        .army
        .filter(|_| foot && plot.building.is_some())
        .map_or(1, |army| chart.garrison(army));
    let faults = [
        (
            garrison > 1 && room == 1,
            "the target is one unit, unless it is infantry or weapons with `--cover building`"
                .to_owned(),
        ),
        (garrison as usize > room, format!("a building holds {room} such units")),
        (stance == Some(Stance::DugIn) && !foot, "only infantry and weapons dig in".to_owned()),
    ];
    if let Some((_, fault)) = faults.into_iter().find(|&(found, _)| found) {
        return Err(Error::Invalid(fault));
    }
    let screened = stance == Some(Stance::Screened);
    let (mut volley, mut out_of_range, mut text) = (Volley::NONE, Vec::new(), String::new());
    for name in &shot.by {
        let (kind, firing, count) = unit(name, &[("close-assault", Stance::CloseAssault)])?;
        let (stats, close) = (Stats::new(&tables, kind), firing.is_some());
        if close && (kind.class != Class::Infantry || shot.range > chart.near || (afv && screened))
        {
            return Err(Error::Invalid(format!(
                "a close assault is by infantry within {}, and not on a screened AFV",
                chart.near
            )));
        }
        let attack = match close {
            true => {
                Some((stats.plain_attack(target.class), Shell::I)).filter(|attack| attack.0 > 0)
            }
            false => chart.best_attack(&stats, target.class, shot.range),
        };
        let Some((attack, shell)) = attack else {
            text += &match stats.is_armed() {
                false => format!("{} has no weapon.\n", name.trim()),
                true if shot.range > stats.range => {
                    format!("{} cannot reach: its range is {}.\n", name.trim(), stats.range)
                }
                true => format!("{} cannot harm an AFV at that range.\n", name.trim()),
            };
            out_of_range.push(name);
            continue;
        };
        let manner = if close { Method::CloseAssault } else { Method::Fire };
        let attack = Attack::plain(
            UnitId(0),
            UnitId(0),
            (attack * count).min(u32::MAX / 2 - volley.factor),
            manner,
            shell,
        );
        volley = volley.with(&Attack { from_above: stance == Some(Stance::OnSlope), ..attack });
    }
    let plain = Stats::new(&tables, target).defence * garrison;
    let sheltered = chart
        .shelter(plot.cover, stance == Some(Stance::DugIn), foot && plot.fort.is_some())
        .of(plain);
    let mut contest = volley.against(&chart, [plain, sheltered], afv && screened);
    if volley.factor == 0 {
        (contest.defence, contest.modifier) = (sheltered, 0);
    }
    let mut tenths = chart.survival.tenths(contest);
    tenths.pinned *= u8::from(!(screened && target.class == Class::Infantry));
    text += &format!("The attack is {}.", contest_in_words(contest, tenths));
    let figures = [
        ("odds", json!(contest.column())),
        ("destroyed", json!(f64::from(tenths.destroyed) / 10.0)),
        ("pinned", json!(f64::from(tenths.pinned) / 10.0)),
        ("attack", json!(factor(contest.attack))),
        ("defence", json!(factor(contest.defence))),
        ("modifier", json!(contest.modifier)),
        ("out_of_range", json!(out_of_range)),
    ];
    Ok(Odds::new(figures, text))
}
