//! The Landwehr house rules (14–33). Each is on unless a scenario turns it off by its name.

macro_rules! house_rules {
    ($($name:ident,)+) => {
        #[derive(Clone, Copy, Debug)]
        pub(super) struct House {
            $(pub(super) $name: bool,)+
        }

        impl House {
            pub(super) const ALL_ON: Self = Self { $($name: true,)+ };

            pub(super) fn switches(&mut self) -> impl Iterator<Item = (&'static str, &mut bool)> {
                [$((stringify!($name), &mut self.$name),)+].into_iter()
            }
        }
    };
}

house_rules! {
    joker,
    commands,
    even_squares,
    open_spacing,
    charge_range,
    pack_turns,
    small_figures,
    sheltered_gunners,
    officers_in_square,
    enfilade,
    wounded_fight,
    outnumbering,
    wide_arc,
    pistol_cards,
    cut_off,
    diamonds,
    dervish_range,
    long_jezails,
    throwing_spears,
    white_shields,
    platoons,
    wagons,
    guards,
    arab_fire,
    arab_zeal,
}
