//! A whole rule set, and the engine's traits for a battle under any.

use super::{
    Battle, Commanding, Correcting, Describing, Event, Loading, Narrating, Order, Picturing,
    Scoring, State, Supposing, Umpire, version_1,
};
use crate::geometry::{Distance, Footprint, Point};
use crate::plan::{Condition, Plan};
use crate::story::{Incident, Progress, Prospect, Sky, Synopsis, Victory};
use crate::{
    Action, Badge, Board, Chore, Dice, Digest, Edition, Errand, Errands, Error, Forecast, Game,
    Gesture, Gist, Goal, Kit, Listing, Mark, Menu, Mission, Models, Odds, OddsQuery, Outcome,
    Picture, Posture, Refusal, Rng, RuleSet, Ruling, Side, Sink, Source, Standing, StepError,
    Stride, TableValues, Toll, UnitId, UnitInfo, Usage, Wargame,
};

/// A game on the battlefield. Each of the traits that it needs is one job's questions.
pub trait Rules:
    Commanding + Correcting + Describing + Loading + Narrating + Picturing + Scoring + Supposing
{
    /// The exact odds of one shot.
    fn odds(edition: &'static Edition, _shot: &OddsQuery) -> Result<Odds, Error> {
        Err(Error::Invalid(format!("`{}` has no table of odds", edition.name)))
    }
}

impl<R: Rules> Game for Battle<R> {
    type Order = Order<R>;
    type Event = Event<R::Event>;
    type State = State<R>;

    #[inline]
    fn to_act(&self) -> Option<Side> {
        self.decider()
    }

    #[inline]
    fn menu(&self, menu: &mut Menu<Order<R>>) {
        menu.clear();
        if self.to_act().is_some() {
            R::list(self, menu);
        }
    }

    fn check(&self, order: &Order<R>) -> Result<(), Refusal> {
        R::judge(self, order).map(drop)
    }

    #[inline]
    fn step(
        &mut self,
        order: &Order<R>,
        dice: &mut impl Dice,
        events: &mut impl Sink<Self::Event>,
    ) -> Result<(), StepError> {
        let plan = R::judge(self, order)?;
        if !self.state.rulings.is_empty() {
            R::spend_leave(self, order);
        }
        let umpire = &mut Umpire::new(dice, events);
        R::carry_out(self, order, plan, umpire).map_err(StepError::NeedsDice)?;
        self.is_decided(umpire);
        Ok(())
    }

    fn rule(
        &mut self,
        ruling: &Ruling,
        dice: &mut impl Dice,
        events: &mut impl Sink<Self::Event>,
    ) -> Result<(), StepError> {
        self.apply_ruling(ruling, &mut Umpire::new(dice, events))
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        self.to_act().is_none().then(|| self.result())
    }

    #[inline]
    fn payoff(&self, side: Side) -> Option<f32> {
        self.outcome().map(|outcome| self.worth_of(outcome, side))
    }

    fn state(&self, side: Option<Side>) -> State<R> {
        let mut game = self.clone();
        if let Some(side) = side {
            game.forget_secrets(side);
            game.state.tale.iter_mut().for_each(|tale| tale.blind = [false; 2]);
        }
        game.state
    }

    fn redraw_secrets(&mut self, side: Side, rng: &mut Rng) {
        self.hide_at_random(side, rng);
    }

    fn has_secrets(&self, side: Side) -> bool {
        let keeps = |(number, event): (u8, &Incident)| {
            let by_lot = event.arrival().is_some_and(|it| it.side == side && it.is_by_lot());
            self.is_pending(number, event) && (by_lot || !event.is_thrown_before(!side))
        };
        self.hidden_of(side).next().is_some()
            || self.events_in_play().any(keeps)
            || self.victories_in_play().any(|(_, victory)| !victory.is_known_to(!side))
    }

    fn witness(&self, event: &Self::Event, side: Side) -> Option<Self::Event> {
        self.witnessed(*event, side)
    }

    fn reveals(event: &Self::Event) -> bool {
        match event {
            Event::Own(own) => R::reveals(own),
            Event::Happened { surprise, .. } => *surprise,
            Event::Lull { .. } | Event::Decided { .. } => true,
            _ => false,
        }
    }

    fn digest(order: &Order<R>, digest: &mut Digest) {
        order.digest(digest);
    }

    fn validate(&self) -> Result<(), String> {
        self.invariants().and_then(|()| R::check_history(self))
    }
}

impl<R: Rules> Wargame for Battle<R> {
    #[inline]
    fn board(&self) -> &Board {
        &self.fixed.board
    }

    #[inline]
    fn standing(&self) -> Standing {
        Standing { turn: self.state.turn, points: self.state.points }
    }

    #[inline]
    fn units(&self, side: Side) -> impl Iterator<Item = UnitInfo> {
        self.picture(side)
    }

    fn holder(&self, objective: usize) -> Option<Side> {
        self.state.holders.get(objective).copied().flatten()
    }

    fn suspect(&self, hiding_place: usize) -> bool {
        self.is_suspect(hiding_place)
    }

    fn menu_for(&self, unit: UnitId, menu: &mut Menu<Order<R>>) {
        menu.clear();
        if self.is_commanded(unit) {
            R::list_for(self, unit, menu);
        }
    }

    #[inline]
    fn forecast(&self, order: &Order<R>) -> Forecast {
        if self.judge_command(order.unit()).is_ok() {
            R::forecast(self, order)
        } else {
            Forecast::default()
        }
    }

    #[inline]
    fn march(&self, unit: UnitId, from: Point, to: Point) -> Distance {
        self.march_length(unit, from, to)
    }

    fn travel_time(&self, unit: UnitId, from: Point, to: Point) -> Option<f32> {
        self.time_on_foot(unit, from, to)
    }

    fn route(&self, unit: UnitId, from: Point, to: Point) -> Vec<Point> {
        let known = self.time_on_foot(unit, from, to).is_some();
        if known { self.fare(unit).route(from, to) } else { vec![to] }
    }

    fn travel_time_carried(
        &self,
        side: Side,
        unit: UnitId,
        carrier: UnitId,
        to: Point,
    ) -> Option<f32> {
        self.time_carried(side, (unit, carrier), to)
    }

    fn step_toward(&self, unit: UnitId, goal: Point) -> Option<Order<R>> {
        self.best_step(unit, goal)
    }

    #[inline]
    fn deeds(&self, menu: &mut Menu<Order<R>>) -> bool {
        menu.clear();
        menu.brief = true;
        if self.to_act().is_some() {
            R::list(self, menu);
        }
        menu.omits_moves
    }

    #[inline]
    fn stride(&self, unit: UnitId, stride: &Stride) -> Option<Order<R>> {
        self.make_stride(unit, stride)
    }

    #[inline]
    fn set_up(&self, unit: UnitId, stride: &Stride) -> Option<Order<R>> {
        self.set_up_near(unit, stride)
    }

    #[inline]
    fn set_down(&self, carrier: UnitId, stop: Point, goal: Point) -> Option<Order<R>> {
        self.drive_and_set_down(carrier, [stop, goal])
    }

    #[inline]
    fn carries(&self, carrier: UnitId, passenger: UnitId) -> bool {
        self.is_troops(carrier)
            && self.is_troops(passenger)
            && R::handling(self, carrier, passenger).is_some()
    }

    #[inline]
    fn unit(&self, side: Side, unit: UnitId) -> Option<UnitInfo> {
        (self.is_troops(unit) && self.state[unit].in_play()).then(|| self.portrait(side, unit))
    }

    #[inline]
    fn in_posture(&self, side: Side, unit: UnitId, posture: Posture) -> Option<UnitInfo> {
        self.drawn_up_as(side, unit, posture)
    }

    #[inline]
    fn retouch(&self, side: Side, units: &mut Vec<UnitInfo>, afresh: bool) {
        self.retouch_units(side, units, afresh);
    }

    #[inline]
    fn lost(&self, side: Side) -> f32 {
        self.share_lost(side)
    }

    #[inline]
    fn is_so(&self, condition: &Condition, side: Option<Side>) -> bool {
        self.holds_at(condition, self.now(side))
    }

    fn prospects(&self, side: Side) -> impl Iterator<Item = Prospect<'_>> {
        self.events_known_to(side).map(move |(number, event)| {
            let (mut progress, seen) = (self.progress_of(number), event.is_thrown_before(side));
            progress.tries *= u8::from(seen);
            progress.coming.take_if(|_| event.arrival().is_some_and(|it| it.side != side));
            let pending =
                progress.times < event.times && event.tries.is_none_or(|it| progress.tries < it);
            Prospect { event, progress: Progress { event: number, ..progress }, pending }
        })
    }

    fn victories(&self, side: Side) -> impl Iterator<Item = &Victory> {
        self.victories_in_play().map(|(_, victory)| victory).filter(move |it| it.is_known_to(side))
    }

    fn orders(&self, side: Side) -> &[Plan] {
        &self.fixed.story.orders[side]
    }

    #[inline]
    fn sky(&self) -> Sky {
        self.state.sky
    }

    fn mustered(&self, side: Side, start: &Self) -> Self {
        self.with_all_who_may_come(side, start)
    }

    #[inline]
    fn prize(&self, side: Side, objective: usize) -> Goal {
        self.prize_for(side, objective)
    }

    fn nearness(&self, condition: &Condition, side: Side) -> f32 {
        self.nearness_of(condition, true, side)
    }

    #[inline]
    fn positions(&self) -> impl Iterator<Item = Point> {
        self.fixed.ground.cover.all().iter().chain(self.fixed.ground.crests.all()).copied()
    }

    fn watchers(&self, side: Side, point: Point) -> impl Iterator<Item = UnitId> {
        self.watchers_of(side, point)
    }

    #[inline]
    fn exposure(&self, firer: Point, target: &Footprint) -> f32 {
        R::exposure(self, firer, target)
    }

    #[inline]
    fn firepower(
        &self,
        side: Side,
        (firer, from): (UnitId, Point),
        (target, at): (UnitId, Point),
    ) -> f32 {
        let (from, at) = (self.table().clamp(from), self.table().clamp(at));
        if self.is_troops(firer) && self.is_troops(target) {
            R::firepower(self, side, (firer, from), (target, at))
        } else {
            0.0
        }
    }

    #[inline]
    fn toll(&self, weight: f32) -> Toll {
        R::toll(self, weight)
    }

    #[inline]
    fn bears(&self, unit: &UnitInfo, enemy: &UnitInfo) -> bool {
        R::bears(self, unit, enemy)
    }

    #[inline]
    fn reach(&self, unit: &UnitInfo, gap: Distance) -> f32 {
        R::reach(self, unit, gap)
    }

    #[inline]
    fn volleys(&self, side: Side, pair: [&UnitInfo; 2], firing: [bool; 2]) -> [f32; 2] {
        R::volleys(self, side, pair, firing)
    }

    #[inline]
    fn onset(&self, chargers: &[(&UnitInfo, f32)], target: &UnitInfo) -> f32 {
        R::onset(self, chargers, target)
    }

    #[inline]
    fn is_general(&self) -> bool {
        R::is_general(self)
    }

    #[inline]
    fn mission(&self) -> Option<Mission> {
        R::mission(self)
    }

    #[inline]
    fn errands(&self, picture: &Picture, unit: &UnitInfo) -> Errands {
        R::errands(self, picture, unit)
    }

    #[inline]
    fn to_go(
        &self,
        picture: &Picture,
        errand: &Errand,
        unit: &UnitInfo,
        forecast: &Forecast,
    ) -> f32 {
        R::to_go(self, picture, errand, unit, forecast)
    }

    #[inline]
    fn chore(
        &self,
        picture: &Picture,
        errand: Option<&Errand>,
        action: &Action<Order<R>>,
        forecast: &Forecast,
    ) -> Option<Chore> {
        R::chore(self, picture, errand, action, forecast)
    }

    fn marks(&self, side: Side) -> impl Iterator<Item = Mark> {
        R::marks(self, side)
    }

    #[inline]
    fn kit(&self, unit: UnitId) -> Kit {
        if self.is_troops(unit) { R::kit(self, unit) } else { Kit::default() }
    }
}

impl<R: Rules> RuleSet for Battle<R> {
    fn load(source: &Source, tables: Option<&TableValues>) -> Result<Self, Error> {
        Self::read(source, tables, |_, _, _| ()).sound()
    }

    fn tables(&self) -> &TableValues {
        &self.fixed.tables
    }

    fn restore(&self, state: State<R>) -> Result<Self, String> {
        // Cloning into this game's lists keeps the room that they have.
        let mut game = self.clone();
        let (blank, mut state) = (self.state.tale.as_ref().map(|_| Box::default()), state);
        state.tale = state.tale.or(blank);
        game.state.clone_from(&state);
        game.take_landscape();
        R::reopen(&mut game);
        game.invariants().map(|()| game)
    }

    fn upgrade_state(&self, version_1: serde_json::Value) -> serde_json::Value {
        version_1::upgrade(self, version_1)
    }

    fn state_bytes(&self) -> usize {
        let State { holders, units, contacts, own, tale, .. } = &self.state;
        let tale = tale.as_ref().map_or(0, |tale| size_of_val(&**tale) + tale.bytes());
        size_of::<Self>()
            + holders.bytes()
            + units.bytes()
            + contacts.bytes()
            + R::bytes(own)
            + tale
    }

    fn odds(edition: &'static Edition, shot: &OddsQuery) -> Result<Odds, Error> {
        R::odds(edition, shot)
    }

    fn unit_of(order: &Order<R>) -> Option<UnitId> {
        order.unit()
    }

    fn may_be_a_hold(order: &Order<R>) -> bool {
        !matches!(order, Order::Own(_))
    }

    fn prompt(&self) -> String {
        self.question(self.check(&Order::Begin).is_ok())
    }

    fn minutes_to_move(&self) -> Option<(Side, u8)> {
        R::minutes_to_move(self)
    }

    fn describe(&self, action: &Action<Order<R>>) -> String {
        self.action_in_words(action, &self.forecast(&action.order))
    }

    fn particulars(&self, unit: UnitId, side: Side) -> Option<String> {
        let left = self.is_troops(unit).then(|| self.volleys_left(unit)).flatten();
        let left = left.map(|left| {
            format!("; ammunition for {}", super::count(left, self.fixed.board.turn_word()))
        });
        let words = self.unit_in_words(unit, side).filter(|_| !self.is_awaited(unit))?;
        Some(words + left.filter(|_| self.state[unit].in_play()).as_deref().unwrap_or_default())
    }

    fn narrate(&self, event: &Self::Event) -> String {
        self.tell(event)
    }

    fn badge(&self, unit: UnitId, side: Side) -> Option<Badge> {
        self.badge_of(unit, side)
    }

    fn models(&self, unit: UnitId) -> Models {
        let leaders = if self.is_troops(unit) { R::leaders(self, unit) } else { 0 };
        Models { leaders, wounded: self.kit(unit).wounded, quarry: self.quarry(unit) }
    }

    fn listing(&self, unit: UnitId) -> Option<Listing> {
        self.listing_of(unit)
    }

    fn synopsis(&self, sides: [bool; 2]) -> Synopsis {
        self.synopsis_for(sides)
    }

    fn scenario_for(&self, side: Side) -> String {
        self.text_for(side)
    }

    fn points_decide(&self) -> bool {
        R::points_decide(self) && self.fixed.story.victories.is_empty()
    }

    fn reminders(&self) -> Vec<String> {
        R::reminders(self)
    }

    fn gist(&self, event: &Self::Event) -> Gist {
        self.gist_of(event)
    }

    fn verbs() -> Vec<Usage> {
        R::VERBS.iter().map(|verb| verb.usage).collect()
    }

    fn order_help(&self) -> String {
        self.help()
    }

    fn order_for(&self, unit: UnitId, gesture: &Gesture) -> Result<Order<R>, String> {
        self.compose(unit, gesture)
    }

    fn read_order(&self, unit: UnitId, text: &str) -> Result<Order<R>, String> {
        self.parse(unit, text)
    }
}
