//! The Landwehr house rules (14–33). Each is on unless a scenario turns it off by its name.

macro_rules! house_rules {
    ($($name:ident: $about:literal,)+) => {
        #[derive(Clone, Copy, Debug)]
        pub(super) struct House {
            $(pub(super) $name: bool,)+
        }

        impl House {
            pub(super) const ALL_ON: Self = Self { $($name: true,)+ };

            pub(super) const ABOUT: &[(&str, &str)] = &[$((stringify!($name), $about),)+];

            /// `states` are in the order of [`Self::ABOUT`].
            pub(super) fn with(states: &[bool]) -> Self {
                let mut states = states.iter();
                Self { $($name: states.next() != Some(&false),)+ }
            }
        }
    };
}

house_rules! {
    joker: "Two packs and a joker, which ends the phase (14).",
    commands: "A card lets each command act with one unit (15).",
    even_squares: "A square's faces are equal (16).",
    open_spacing: "Open order leaves a base's width between files (16).",
    charge_range: "No charge that the dice could not carry home (17).",
    pack_turns: "A short-handed pack train turns slowly (18).",
    small_figures: "Close combat reaches less far with 15mm figures (19).",
    sheltered_gunners: "Gunners in a square fight last (20).",
    officers_in_square: "Leaders in a square keep their bonus (20).",
    enfilade: "A charger taken in the flank loses its bonus there (21).",
    wounded_fight: "The wounded defend themselves (22).",
    outnumbering: "Two against one each add 1 (23).",
    wide_arc: "Open order has a wider arc of fire (24).",
    pistol_cards: "A pistol's hit draws a card (24).",
    cut_off: "Troops parted from their pack animals run out of ammunition (25).",
    diamonds: "A diamond kills one of the wounded (26).",
    dervish_range: "Dervish rifles reach 24 inches (27).",
    long_jezails: "Jezails reach 36 inches from a halt or a short move (28).",
    throwing_spears: "Zulus may have spears to throw (29).",
    white_shields: "White Shields have better morale (30).",
    platoons: "Regular foot may divide in two (31).",
    wagons: "The Legion's wagons take the wounded (32).",
    guards: "The Legion may leave its wounded under guard as it charges (32).",
    arab_fire: "Arabs shoot less well, but for their marksmen (33).",
    arab_zeal: "Arabs close more readily (33).",
}
