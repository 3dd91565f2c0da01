//! The tuned numbers of the planner and the policy. A wasted turn costs about 100.

macro_rules! weights {
    ($($name:ident = $value:literal +- $step:literal,)*) => {
        #[derive(Clone, Copy, Debug)]
        pub struct Weights {
            $(pub $name: f32,)*
        }

        impl Weights {
            pub const TUNED: Self = Self { $($name: $value as f32,)* };

            /// Each weight with its name and the step by which the tuner perturbs it.
            pub fn each_mut(&mut self) -> Vec<(&'static str, &mut f32, f32)> {
                vec![$((stringify!($name), &mut self.$name, $step as f32),)*]
            }
        }
    };
}

weights! {
    // What it costs to hold a combination; a slope is the saving from the 3 to the ace.
    solo = 124 +- 10,
    solo_slope = 53 +- 10,
    solo_ace = 38 +- 10,
    solo_two = 6 +- 10,
    black_joker = -25 +- 15,
    red_joker = -117 +- 15,
    pair = 100 +- 10,
    pair_slope = 52 +- 10,
    pair_ace = -3 +- 10,
    pair_two = -55 +- 15,
    trio = 76 +- 10,
    trio_slope = 71 +- 15,
    trio_ace = -29 +- 15,
    trio_two = -26 +- 20,
    chain = 93 +- 10,
    chain_slope = 62 +- 15,
    chain_card = -1 +- 2,
    pair_chain = 43 +- 15,
    plane = 22 +- 20,
    bomb = -197 +- 20,
    rocket = -187 +- 20,
    // Leading.
    lead_rank = -87 +- 15,
    lead_card = 17 +- 3,
    lead_solo = -7 +- 10,
    lead_pair = -1 +- 10,
    lead_guard_solo_rank = 32 +- 15,
    lead_recapture = 59 +- 10,
    lead_unbeatable = -14 +- 15,
    lead_last_but_one = 14 +- 25,
    lead_lets_out_solo = -345 +- 40,
    lead_lets_out_pair = -126 +- 30,
    lead_blocks_rank = 310 +- 40,
    lead_solo_at_two = 10 +- 20,
    lead_feeds_solo = 377 +- 50,
    lead_guard_feeds_solo = 67 +- 40,
    lead_feeds_pair = 75 +- 30,
    lead_feeds_rank = -187 +- 40,
    // Answering an opponent.
    beat_as_landlord = 20 +- 10,
    beat_as_follower = 75 +- 10,
    beat_as_guard = 61 +- 10,
    beat_last_chance = -6 +- 10,
    beat_urgency = 404 +- 30,
    beat_momentum = 57 +- 30,
    beat_rank = 13 +- 15,
    beat_guard_rank = 27 +- 15,
    beat_card = 6 +- 3,
    beat_unbeatable = 6 +- 15,
    beat_explosive = -22 +- 20,
    beat_blocks_rank = 265 +- 40,
    // Answering the partner.
    overtake_as_follower = 18 +- 20,
    overtake_as_guard = 22 +- 15,
    overtake_rank = -22 +- 20,
    overtake_card = -20 +- 8,
    overtake_urgency = -102 +- 30,
    overtake_momentum = 50 +- 30,
    overtake_blocks_rank = 159 +- 40,
    // Any play that keeps the lead and leaves at most one play that could be beaten.
    closing = 520 +- 50,
    // Any play that keeps the lead for a follower whose partner has one card.
    handing_over = 151 +- 50,
}
