//! Picking a few plans that really differ, and measuring them on fresh seeds.

use super::field::{Field, Fixture, Mix, Played, Player, drawn};
use super::oracle::{mix, tidied};
use super::reply::replies;
use super::{Findings, Found, Search};
use crate::Entrant;
use crate::stats::{Mean, solve};
use sandtable_engine::plan::Plan;
use sandtable_engine::{Board, Error, Rng, Side, derive_seed};

/// The plans that are reported, unless the mix needs more.
const FEW: usize = 4;
/// Two plans differ if a unit under one is, on the mean, this many inches from where it is under the other.
const APART: f32 = 3.0;
/// The games in which that is measured.
const TRACKED: usize = 8;
/// The games behind each figure, for each thousand of a search; and the same against a slow enemy.
const MEASURED: [usize; 2] = [200, 20];

fn distance(one: &[Played], other: &[Played]) -> f32 {
    let turns = one.iter().zip(other).flat_map(|(a, b)| a.track.iter().zip(&b.track));
    let places = turns.flat_map(|(a, b)| a.iter().zip(b));
    let gaps = Vec::from_iter(places.filter_map(|(&a, &b)| Some(a?.distance(b?).to_inches())));
    gaps.iter().sum::<f32>() / gaps.len().max(1) as f32
}

/// The first so many plans, which are `needed`, and then the best of the rest that are unlike any before.
pub(super) fn different(
    field: &dyn Field,
    (side, plans, needed): (Side, Vec<Plan>, usize),
    enemy: &Mix,
    rng: &mut Rng,
) -> Result<Vec<Plan>, Error> {
    let played =
        field.series((side, &Vec::from_iter(&plans)), enemy, rng.bits(), 0..4 * TRACKED)?;
    let value = |&number: &usize| played[number].iter().map(|game| game.value).sum::<f64>();
    let (mut kept, mut rest) = (Vec::from_iter(0..needed), Vec::from_iter(needed..plans.len()));
    rest.sort_by(|a, b| value(b).total_cmp(&value(a)));
    for number in rest {
        let differs =
            |&other: &usize| distance(&played[number][..TRACKED], &played[other]) >= APART;
        if kept.len() < FEW && kept.iter().all(differs) {
            kept.push(number);
        }
    }
    Ok(kept.into_iter().map(|number| plans[number].clone()).collect())
}

fn score(games: &[Played]) -> Mean {
    Mean::of_games(games.iter().map(|game| game.score))
}

fn found(board: &Board, plan: &Plan, score: Mean, share: f64) -> Found {
    let part = |group: &sandtable_engine::plan::Group| {
        let tags = Vec::from_iter(group.units.iter().map(|&unit| board.tag(unit))).join(", ");
        format!(" {tags}: {}", group.describe(board))
    };
    let summary = format!("{}.{}", plan.name, String::from_iter(plan.groups.iter().map(part)));
    let Mean { mean: score, low, high, .. } = score;
    Found { name: plan.name.clone(), summary, score, low, high, share, plan: plan.clone() }
}

/// The enemy is an `agent`, or else the plans of his best mix.
pub(super) fn judge(
    field: &dyn Field,
    search: &Search,
    own: Vec<Plan>,
    (agent, theirs): (Option<&Entrant>, &[Plan]),
    rng: &mut Rng,
) -> Result<Findings, Error> {
    let (side, board, is_slow) = (search.side, field.board(), agent.is_some_and(Entrant::is_slow));
    let games = (search.games as usize * MEASURED[usize::from(is_slow)] / 1000).max(8);
    let players = Vec::from_iter(theirs.iter().map(Player::Plan).chain(agent.map(Player::Agent)));
    let (plans, seed) = (Vec::from_iter(&own), rng.bits());
    let column = |&player| field.series((side, &plans), &vec![(player, 1.0)], seed, 0..games);
    let columns = players.iter().map(column).collect::<Result<Vec<_>, _>>()?;
    // The margin settles only what the scores leave open.
    let gain = |games: &[Played]| games.iter().map(|it| it.score + 0.01 * it.value).sum::<f64>();
    let row = |number: usize| Vec::from_iter(columns.iter().map(|column| gain(&column[number])));
    let shares = solve(&Vec::from_iter((0..own.len()).map(row))).map(|shares| tidied(&shares));
    let ours = mix(&own, &shares[0]);
    let enemy = Vec::from_iter(players.iter().copied().zip(shares[1].iter().copied()));

    let scores = field.series((side, &plans), &enemy, rng.bits(), 0..games)?;
    let mut ranked = Vec::from_iter(0..own.len());
    ranked.sort_by(|&a, &b| {
        let order = |number: usize| (shares[0][number] > 0.0, score(&scores[number]).mean);
        order(b).partial_cmp(&order(a)).unwrap_or(std::cmp::Ordering::Equal)
    });
    let answers = field.series((!side, &Vec::from_iter(theirs)), &ours, rng.bits(), 0..games)?;
    let answers = theirs.iter().zip(&answers).zip(&shares[1]);

    let exploit = replies(field, (!side, theirs), &ours, 2 * search.games as usize, rng)?.remove(0);
    let (seed, exploiter) = (rng.bits(), vec![(Player::Plan(&exploit), 1.0)]);
    let [usual, exploited] = [&enemy, &exploiter].map(|enemy| {
        let fixture = |game: usize| {
            let seed = derive_seed(seed, game as u64);
            Fixture {
                side,
                own: drawn(&ours, derive_seed(seed, 7)),
                enemy: drawn(enemy, !seed),
                seed,
            }
        };
        field.play_all(&Vec::from_iter((0..if is_slow { games } else { 2 * games }).map(fixture)))
    });
    let (usual, exploited) = (usual?, exploited?);
    let losses = usual.iter().zip(&exploited).map(|(a, b)| a.score - b.score);
    let his_score = Mean::of_games(exploited.iter().map(|game| 1.0 - game.score));
    Ok(Findings {
        plans: ranked
            .iter()
            .map(|&it| found(board, &own[it], score(&scores[it]), shares[0][it]))
            .collect(),
        replies: answers
            .map(|((plan, games), &share)| found(board, plan, score(games), share))
            .collect(),
        table: ranked
            .iter()
            .map(|&it| columns.iter().map(|column| score(&column[it])).collect())
            .collect(),
        value: score(&usual),
        exploit: found(board, &exploit, his_score, 0.0),
        exploitability: Mean::of(losses, [-1.0, 1.0]),
        rounds: 0,
        settled: false,
        games: field.games(),
    })
}
