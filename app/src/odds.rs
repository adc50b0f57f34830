//! `sandtable odds`.

use crate::failure::Failure;
use crate::output::Output;
use sandtable_engine::OddsQuery;
use sandtable_engine::geometry::Distance;
use sandtable_engine::terrain::TerrainKind;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  sandtable odds scruby --by 'regulars:closed*8' --at 'spearmen*12' --range 10
  sandtable odds tafelblitz --by 't34-85*2' --at german-rifles:dug-in --range 6 --cover forest
  sandtable odds sword --by 'british*10' --at 'zulu:mass*20' --range 12
  sandtable odds shieldwall --by knights --at spears --melee")]
pub(crate) struct Args {
    /// The rule set, or the path of a rule book
    rules: String,
    /// A unit that fires, as TYPE[:FORMATION][*COUNT]; repeat for more
    #[arg(long, required = true, value_name = "UNIT")]
    by: Vec<String>,
    /// The target
    #[arg(long, value_name = "UNIT")]
    at: String,
    /// The range
    #[arg(long, value_name = "INCHES", value_parser = range, allow_negative_numbers = true, required_unless_present = "melee")]
    range: Option<Distance>,
    /// Give the odds of a charge instead, under a rule book
    #[arg(long, conflicts_with = "range")]
    melee: bool,
    /// The terrain that the target is in or behind, such as woods, building, wall or fort
    #[arg(long, default_value = "open", value_name = "KIND", value_parser = TerrainKind::parse)]
    cover: TerrainKind,
}

fn range(text: &str) -> Result<Distance, &'static str> {
    let inches = text.trim().trim_end_matches('"').parse().ok().filter(|&inches| inches >= 0.0);
    inches.and_then(Distance::from_inches).ok_or("give inches, from 0 to 1000")
}

pub(crate) fn run(args: Args, out: &mut Output) -> Result<(), Failure> {
    let mut shot = OddsQuery::new(args.by, args.at, args.range.unwrap_or_default());
    (shot.cover, shot.melee) = (args.cover, args.melee);
    let odds = sandtable_engine::odds(&args.rules, &shot)?;
    out.result(&odds, || odds.text.clone())
}
