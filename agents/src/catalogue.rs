//! The built-in agents, listed, and the doctrines that suit a side.

use crate::doctrine::{BUILT_IN, Style, suits};
use crate::spec::{KINDS, Spec};
use sandtable_engine::{RuleSet, Scenario, Side, Visitor};
use serde::Serialize;

/// One line of the list of agents.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Listing {
    /// A valid name for a [`Spec`].
    pub name: String,
    /// How it plays.
    pub about: String,
    /// The sides of the scenario that it suits, if one was given.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub suits: Vec<String>,
}

fn name_of(style: &Style) -> String {
    format!("doctrine:{}", style.name)
}

/// The names of the doctrines that suit one side of a scenario, such as `doctrine:horns`.
pub fn suited_doctrines(scenario: &Scenario, side: Side) -> Vec<String> {
    struct Suited(Side);

    impl Visitor for Suited {
        type Output = Vec<String>;

        fn visit<G: RuleSet>(self, start: &G) -> Vec<String> {
            let suited = BUILT_IN.styles.iter().filter(|style| suits(style, start.view(self.0)));
            suited.map(name_of).collect()
        }
    }

    scenario.visit(Suited(side))
}

/// The built-in agents. Given a scenario, it leaves out those that suit neither side.
pub fn catalogue(scenario: Option<&Scenario>) -> Vec<Listing> {
    let plain = KINDS.into_iter().map(|(name, _, about)| (name.to_owned(), about));
    let doctrines = BUILT_IN.styles.iter().map(|style| (name_of(style), &*style.about));
    let listing =
        |(name, about): (String, &str)| Listing { name, about: about.into(), suits: vec![] };
    let mut listings: Vec<_> = plain.chain(doctrines).map(listing).collect();
    let Some(scenario) = scenario else { return listings };
    let plays =
        |name: &&str| name.parse().and_then(|spec: Spec| spec.check(scenario.rules())).is_ok();
    for side in Side::BOTH {
        let mut suited = suited_doctrines(scenario, side);
        suited.extend(KINDS.into_iter().map(|(name, ..)| name).filter(plays).map(String::from));
        for listing in listings.iter_mut().filter(|listing| suited.contains(&listing.name)) {
            listing.suits.push(scenario.board().sides[side].name.clone());
        }
    }
    listings.retain(|listing| !listing.suits.is_empty());
    listings
}
