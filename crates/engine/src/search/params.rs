//! Every tuned number of the search, declared once.
//!
//! Margins are in score points and reductions in 1024ths of a ply. They are constants, unless the
//! `tune` feature turns each into a protocol option of the same name.

macro_rules! params {
    ($($name:ident = $value:literal;)*) => {
        $(
            #[inline(always)]
            pub fn $name() -> i32 {
                #[cfg(feature = "tune")]
                return values::$name.load(std::sync::atomic::Ordering::Relaxed);
                #[cfg(not(feature = "tune"))]
                $value
            }
        )*

        #[cfg(feature = "tune")]
        #[allow(non_upper_case_globals)]
        mod values {
            use std::sync::atomic::AtomicI32;
            $(pub static $name: AtomicI32 = AtomicI32::new($value);)*
        }

        #[cfg(feature = "tune")]
        pub static ALL: &[(&str, &std::sync::atomic::AtomicI32)] =
            &[$((stringify!($name), &values::$name)),*];
    };
}

params! {
    aspiration_depth = 4;
    aspiration_window = 16;
    aspiration_growth_percent = 75;

    reverse_futility_depth = 5;
    reverse_futility_margin = 48;
    reverse_futility_growth = 17;
    reverse_futility_offset = 20;
    reverse_futility_hanging = 52;
    reverse_futility_improving = 44;
    reverse_futility_surprise = 23;
    reverse_futility_reduced_percent = 94;
    null_move_depth = 3;
    null_move_base = 6000;
    null_move_per_depth = 150;
    null_move_eval_step = 179;
    null_move_verify_depth = 14;
    internal_iterative_reduction_depth = 4;
    second_look_reduction = 2;
    second_look_lead = 20;
    second_look_step = 93;
    second_look_most = 2;

    late_move_base = 6;
    late_move_growth = 31;
    late_move_principal = 6;
    futility_depth = 8;
    futility_base = 115;
    futility_margin = 39;
    futility_history = 252;
    futility_lateness = 35;
    futility_failed_before = 27;
    futility_general = 30;
    capture_futility_base = 60;
    capture_futility_margin = 45;
    history_prune_margin = 2731;
    quiet_exchange_margin = 120;
    quiet_exchange_growth = 28;
    capture_exchange_margin = 700;
    capture_exchange_history = 34;
    check_exchange_margin = 1000;
    quiescence_futility = 142;
    quiescence_moves = 1;

    singular_depth = 5;
    singular_entry_lag = 3;
    singular_depth_sixteenths = 6;
    singular_margin = 28;
    double_extension_margin = 19;

    reduction_base = 1443;
    reduction_growth = 271;
    reduction_capture = 330;
    reduction_principal = 1487;
    reduction_exact = 632;
    reduction_killer = 1656;
    reduction_hanging = 240;
    reduction_invasion = 516;
    reduction_cut_node = 1325;
    reduction_not_improving = 1050;
    reduction_check = 2146;
    reduction_history = 207;
    reduction_table_capture = 467;
    reduction_refuted_siblings = 1038;
    refuted_siblings = 2;
    deeper_margin = 68;
    shallower_margin = 9;

    history_bonus_per_depth = 444;
    history_bonus_offset = 55;
    history_bonus_max = 1850;
    history_parent_percent = 55;
    history_expected_parent_percent = 17;
    history_eval_weight = 4;
    history_eval_max = 640;
    history_eval_context_percent = 20;
    history_fade_percent = 55;
    history_table_percent = 85;
    check_bonus = 3985;
    capture_victim_weight = 10;
    even_exchange = 10;
    capture_rank_per_point = 34;
    correction_weight = 27;
    correction_move_weight = 46;

    worth_soldier = 61;
    worth_crossing = 88;
    worth_guard = 98;
    worth_horse = 499;
    worth_cannon = 520;
    worth_chariot = 1057;

    time_horizon = 13;
    time_horizon_sudden_death = 44;
    time_horizon_increments = 400;
    time_increment_percent = 90;
    time_hard_percent = 450;
    time_base_percent = 480;
    time_effort_weight = 160;
    time_stability_weight = 14;
    time_fall_points = 200;
    time_swing_weight = 40;
}
