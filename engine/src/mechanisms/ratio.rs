//! The column of an odds table.

/// The odds, rounded in the defender's favour, as steps from even: 2 for 3:1, and -1 for 1:2. There are
/// none without an attack.
#[inline]
pub(crate) fn column(attack: u32, defence: u32) -> Option<i32> {
    match attack >= defence {
        _ if attack == 0 => None,
        true => Some((attack / defence.max(1)) as i32 - 1),
        false => Some(1 - defence.div_ceil(attack) as i32),
    }
}

/// Such as `3:1`.
pub(crate) fn name(column: i32) -> String {
    format!("{}:{}", 1 + column.max(0), 1 - column.min(0))
}

/// The column that has such a name.
pub(crate) fn parse(name: &str) -> Option<i32> {
    let (attack, defence) = name.split_once(':')?;
    let [attack, defence] = [attack, defence].map(|it| it.trim().parse::<u8>().ok());
    Some([attack?, defence?])
        .filter(|odds| odds.contains(&1) && !odds.contains(&0))
        .and_then(|[attack, defence]| column(attack.into(), defence.into()))
}
