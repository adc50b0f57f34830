//! Why the executor gave an order, as a value. It is put into words only for orders that are really given.

use sandtable_engine::UnitId;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Why {
    #[default]
    NoChoice,
    /// It cannot move now, and has nothing to shoot at.
    Idle,
    /// The rules' own errands and stores are left to the doctrine.
    Doctrine,
    MovesFirst,
    MovesSecond,
    /// It has most need to act.
    Activates,
    Resolves,
    /// The worst that the card can do to the enemy.
    Harms,
    SetsUp,
    Hides,
    /// It is on its way to its post.
    Advances,
    /// It cannot get any nearer.
    HeldUp,
    AtPost,
    Digs,
    /// Its first task has yet to start.
    Waits,
    WaitsForTheRest,
    /// It has time in hand, and stays hidden.
    Lurks,
    /// It goes only as far as is out of an enemy's reach.
    StopsShort(UnitId),
    /// It goes to where its own weapon just reaches him.
    TakesRange(UnitId),
    TakesCover,
    Closes(UnitId),
    Halts(UnitId),
    GivesGround(UnitId),
    Guards(UnitId),
    Searches,
    Fires(UnitId),
    Charges(UnitId),
    /// Its orders are to let the enemy come nearer.
    HoldsFire,
    /// Firing would cost it its move.
    KeepsMoving,
    NoGoodShot,
    Shaken,
    Recovers,
    Rejoins,
    Works,
    Demolishes,
    AwaitsALift(UnitId),
    Fetches(UnitId),
    Carries(UnitId),
    SetsDown(UnitId),
    /// It sets its passenger down short, because of the fire ahead.
    SetsDownShort(UnitId),
    /// It does so because another unit needs it more.
    SetsDownEarly(UnitId),
    KeepsClear,
}

impl Why {
    /// Whether another order might serve the same task better. The rest are the task itself.
    pub(crate) fn is_a_matter_of_judgement(self) -> bool {
        use Why::*;
        matches!(
            self,
            Advances
                | AtPost
                | Closes(_)
                | Halts(_)
                | StopsShort(_)
                | TakesRange(_)
                | TakesCover
                | Fires(_)
                | Charges(_)
                | NoGoodShot
                | HeldUp
        )
    }
}
