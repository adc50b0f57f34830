//! Melee: who fights, who is beaten, and who gives way or pursues.

use super::event::{Cause, OwnEvent};
use super::parts::{Body, BookGame, Crowd, Umpire};
use super::state::Attack;
use super::{aftermath, ambush, blows, losses, morale, retire, totals};
use crate::battlefield::{Contact, Formation};
use crate::book::format::{Clash, Harm, Party, Strikers, Trait};
use crate::geometry::{Distance, Face, Footprint, Path};
use crate::{Side, Throw, UnitId};

/// Corners that touch by less than this are not in contact.
const GRAZE: i32 = 10;

/// One party to a contact, as it stands or as it would.
#[derive(Clone, Copy)]
pub(super) struct Fighter {
    pub(super) unit: UnitId,
    pub(super) formation: Formation,
    pub(super) footprint: Footprint,
    pub(super) stands: u8,
    /// The face that is in contact.
    pub(super) face: Face,
    /// It has been struck in flank or rear, here or by someone else.
    pub(super) outflanked: bool,
    /// It is the one that made this contact.
    pub(super) attacks: bool,
}

/// A unit that has made a contact, with its front.
pub(super) fn attacker(game: &BookGame, unit: UnitId) -> Fighter {
    Fighter { attacks: true, ..defender(game, unit, Face::Front) }
}

/// A unit that is attacked on `face`.
pub(super) fn defender(game: &BookGame, unit: UnitId, face: Face) -> Fighter {
    let body = &game.state[unit];
    let struck_aside = |c: &Contact| c.defender == unit && c.face != Face::Front;
    let outflanked = game.row(unit).has_flanks
        && (face != Face::Front || game.state.contacts.iter().any(struck_aside));
    let (formation, footprint, stands) = (body.formation, body.footprint, body.strength);
    Fighter { unit, formation, footprint, stands, face, outflanked, attacks: false }
}

/// The stands that strike. Where ranks count, they are the files in contact and one more on each side, as
/// deep as the chart allows.
pub(super) fn striking(game: &BookGame, own: &Fighter, enemy: &Fighter) -> u8 {
    let row = game.row_in(own.unit, own.formation);
    if row.melee_ranks == u8::MAX {
        return row.fighters(own.stands);
    }
    let block = row.block(own.stands);
    let (files, ranks, pitch) = match own.face {
        Face::Front | Face::Rear => (block.files, block.ranks, row.pitch),
        Face::Left | Face::Right => (block.ranks, block.files, Distance::inches(1)),
    };
    let line = own.footprint.fronting(own.face);
    let middle = line.local(enemy.footprint.centre).x + line.half_width.0;
    let reach = enemy.footprint.fronting(enemy.face).half_width.0 - GRAZE;
    // File `n` covers the inch from `n * pitch`, counted from the left.
    let last_file = i32::from(files) - 1;
    let first = ((middle - reach - 100).div_euclid(pitch.0) + 1).clamp(0, last_file);
    let last = (middle + reach).div_euclid(pitch.0).clamp(first, last_file);
    let fighting = ((last + 1).min(last_file) - (first - 1).max(0) + 1) as u8;
    let deep = match own.formation {
        _ if own.outflanked => 1,
        // A column's depth tells only in the attack.
        Formation::Column if !own.attacks => {
            let line = game.row_in(own.unit, game.profile(own.unit).formations[0]);
            row.melee_ranks.min(line.melee_ranks)
        }
        _ => row.melee_ranks,
    };
    own.stands.min(fighting.saturating_mul(deep.min(ranks)))
}

fn party(game: &BookGame, own: &Fighter, enemy: &Fighter) -> Party {
    let Fighter { unit, formation, footprint, stands, .. } = *own;
    let body = Body { formation, footprint, strength: stands, engaged: true, ..game.state[unit] };
    let mut party = game.party(unit, &body);
    // One that is not yet in contact is being weighed for a charge.
    let charges = own.attacks && game.quarry(unit).is_none();
    party.traits |= Trait::Attacking.when(own.attacks)
        | Trait::Outflanked.when(own.outflanked)
        | Trait::Charging.when(charges)
        | Trait::Moved.when(charges);
    if game.chart().asks.melee_cover {
        game.shelter(&mut party, &footprint, (!own.attacks).then_some(enemy.footprint.centre));
    }
    party
}

/// One party's blow at the other.
pub(super) fn clash(game: &BookGame, own: &Fighter, enemy: &Fighter) -> Clash {
    let face = if game.row(enemy.unit).has_flanks { enemy.face } else { Face::Front };
    Clash { face, ..Clash::new(party(game, own, enemy), party(game, enemy, own), game.state.turn) }
}

/// Whether a defender will not stand against its attacker.
pub(super) fn gives_way(game: &BookGame, attack: &Clash) -> bool {
    game.chart().melee.gives_way.as_ref().is_some_and(|when| when.holds(attack))
}

/// Whether a party strikes in this round.
pub(super) fn strikes(game: &BookGame, own: &Fighter) -> bool {
    match game.chart().melee.strikers {
        Strikers::Both => true,
        Strikers::Active if game.chart().turn.in_turn => game.side(own.unit) == game.leading_side(),
        Strikers::Active => own.attacks,
    }
}

/// Notes a blow. No stand strikes twice, however many enemies its unit touches.
pub(super) fn strike(
    game: &mut BookGame,
    own: Fighter,
    enemy: Fighter,
    cause: Cause,
    umpire: &mut Umpire,
) -> Result<(), Throw> {
    let busy: u8 = game.state.attacks.iter().filter(|a| a.by == own.unit).map(|a| a.stands).sum();
    let (melee, free) = (
        &game.chart().melee.fighting,
        game.row(own.unit).fighters(own.stands).saturating_sub(busy),
    );
    let stands = striking(game, &own, &enemy).min(free);
    if stands == 0 && !melee.is_per_kill() && !melee.is_opposed() {
        game.state.attacks.push(Attack::new(own.unit, enemy.unit, 0, 0));
        return Ok(());
    }
    blows::strike(game, (own.unit, enemy.unit), (&clash(game, &own, &enemy), stands), cause, umpire)
}

fn parties(game: &BookGame, contact: &Contact) -> (Fighter, Fighter) {
    (attacker(game, contact.attacker), defender(game, contact.defender, contact.face))
}

/// Fights a round of each contact that is `due`, and judges what follows.
pub(super) fn melee(
    game: &mut BookGame,
    is_due: impl Fn(&BookGame, &Contact) -> bool,
    umpire: &mut Umpire,
) -> Result<(), Throw> {
    let (is_opposed, may_give_way) =
        (game.chart().melee.fighting.is_opposed(), game.chart().melee.gives_way.is_some());
    let flees = |game: &BookGame, contact: &Contact| {
        let (charger, target) = parties(game, contact);
        may_give_way && gives_way(game, &clash(game, &charger, &target))
    };
    for index in 0..game.state.contacts.len() {
        let contact = game.state.contacts[index];
        if !is_due(game, &contact) {
            continue;
        }
        let (charger, target) = parties(game, &contact);
        if is_opposed || strikes(game, &charger) {
            strike(game, charger, target, Cause::Melee, umpire)?;
        }
        if !is_opposed && strikes(game, &target) && !flees(game, &contact) {
            strike(game, target, charger, Cause::Melee, umpire)?;
        }
    }
    if game.state.attacks.is_empty() {
        return Ok(());
    }
    losses::inflict(game, Cause::Melee, umpire)?;
    while let Some(&Contact { attacker, defender, .. }) =
        game.state.contacts.iter().find(|it| is_due(game, it) && flees(game, it))
    {
        umpire.tell(OwnEvent::Broke { unit: defender });
        game.state.attacks.retain(|attack| attack.by != defender && attack.at != defender);
        game.retire(defender, game.centre(attacker), false, umpire);
    }
    find_the_beaten(game, umpire);
    aftermath::effects(game, umpire)?;
    aftermath::tests(game, false, umpire)?;
    totals::compare(game, Cause::Melee, umpire)?;
    pursue(game, umpire);
    break_off(game, umpire);
    game.state.attacks.clear();
    if game.chart().fires_after_melee {
        game.state.units.iter_mut().for_each(|body| body.own.locked = body.engaged);
    }
    morale::after_alarms(game, umpire)
}

/// In each fight, the side that lost more is beaten.
fn find_the_beaten(game: &mut BookGame, umpire: &mut Umpire) {
    if !game.chart().has_winners() {
        return;
    }
    totals::group_into_fights(game);
    for index in 0..game.state.attacks.len() {
        let (attacks, Attack { by, at, fight, .. }) =
            (&game.state.attacks, game.state.attacks[index]);
        let lost = |side: Side| {
            attacks
                .iter()
                .filter(|it| it.fight == fight && game.side(it.at) == side)
                .map(|it| i32::from(it.lost))
                .sum::<i32>()
        };
        let margin = lost(game.side(at)) - lost(game.side(by));
        let has_victor = || attacks.iter().any(|it| it.at == at && game.state[it.by].on_table());
        if margin > 0
            && game.state[at].on_table()
            && attacks[..index].iter().all(|it| it.at != at)
            && has_victor()
        {
            let face = game
                .state
                .contacts
                .iter()
                .find(|it| (it.attacker, it.defender) == (by, at))
                .map(|it| it.face);
            let (winner, loser) =
                (defender(game, by, Face::Front), defender(game, at, face.unwrap_or(Face::Front)));
            let harm = game.chart().melee.beaten.by(margin, &clash(game, &winner, &loser));
            umpire.tell(OwnEvent::Beaten { unit: at, by: margin.min(255) as u8 });
            let attack = &mut game.state.attacks[index];
            attack.harm = attack.harm.and(Harm { beaten: true, ..harm });
        }
    }
}

/// Pursuers who are left with no enemy go straight on, and fight again if that brings them up to the beaten.
fn pursue(game: &mut BookGame, umpire: &mut Umpire) {
    let most = game.chart().melee.pursuit;
    for index in (0..game.state.attacks.len()).take(if game.chart().melee.pursuers.is_nobody() {
        0
    } else {
        usize::MAX
    }) {
        let Attack { by: unit, at: enemy, .. } = game.state.attacks[index];
        let (body, foe) = (game.state[unit], game.state[enemy]);
        let is_first = game.state.attacks[..index].iter().all(|it| it.by != unit);
        let has_won = aftermath::harm_to(game, unit).is_none()
            && (!foe.on_table() || aftermath::harm_to(game, enemy).beaten);
        if !(is_first
            && has_won
            && body.on_table()
            && body.shaken == 0
            && !body.engaged
            && game.chart().melee.pursuers.has(game.row(unit).traits))
        {
            continue;
        }
        let crowd = Crowd::in_sight(game, unit);
        let face = foe.footprint.face_toward(body.at());
        let berth = body.footprint.berths(&foe.footprint, face).next().filter(|berth| {
            foe.on_table()
                && body.at().within(berth.centre, most + Distance(50))
                && crowd.has_room(berth)
                && crowd.has_way(body.at(), berth.centre)
        });
        let Some(place) =
            berth.or_else(|| retire::fall_back(game, unit, body.footprint.facing, most).place)
        else {
            continue;
        };
        if place.centre != body.at() {
            game.state[unit].footprint = place;
            umpire.tell(OwnEvent::Pursued { unit, to: place.centre, target: berth.map(|_| enemy) });
            if berth.is_some() {
                game.engage(Contact::new(unit, enemy, face));
            }
            ambush::look_along(game, unit, body.at(), &Path::to(place.centre), umpire);
        }
    }
}

/// A charger that has fought, and is still in contact, draws off if it has room to.
fn break_off(game: &mut BookGame, umpire: &mut Umpire) {
    for index in (0..game.state.attacks.len()).take(if game.chart().melee.breaks_off {
        usize::MAX
    } else {
        0
    }) {
        let Attack { by, at, .. } = game.state.attacks[index];
        if game.quarry(by) == Some(at)
            && !aftermath::harm_to(game, at).beaten
                | !game.chart().melee.pursuers.has(game.row(by).traits)
        {
            retire::recoil(game, by, game.centre(at), umpire);
        }
    }
}
