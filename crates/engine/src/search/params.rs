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
    aspiration_window = 14;

    reverse_futility_depth = 5;
    reverse_futility_margin = 55;
    reverse_futility_growth = 17;
    reverse_futility_offset = 19;
    reverse_futility_hanging = 52;
    reverse_futility_improving = 46;
    reverse_futility_surprise = 22;
    reverse_futility_reduced_percent = 84;
    razor_depth = 3;
    razor_margin = 246;
    null_move_depth = 3;
    null_move_base = 6024;
    null_move_per_depth = 254;
    null_move_eval_step = 184;
    null_move_verify_depth = 14;
    internal_iterative_reduction_depth = 4;
    probcut_depth = 7;
    probcut_reduction = 4;
    probcut_margin = 183;
    second_look_reduction = 2;
    second_look_lead = 20;
    second_look_step = 93;

    late_move_base = 6;
    late_move_growth = 33;
    late_move_principal = 7;
    futility_depth = 8;
    futility_base = 106;
    futility_margin = 33;
    futility_history = 246;
    futility_lateness = 43;
    futility_failed_before = 25;
    futility_general = 26;
    capture_futility_base = 63;
    capture_futility_margin = 49;
    history_prune_margin = 2617;
    quiet_exchange_margin = 38;
    quiet_exchange_growth = 30;
    capture_exchange_margin = 357;
    capture_exchange_history = 33;
    check_exchange_margin = 394;
    quiescence_futility = 140;
    quiescence_moves = 1;

    singular_depth = 6;
    singular_entry_lag = 3;
    singular_depth_sixteenths = 7;
    singular_margin = 30;
    double_extension_margin = 20;

    reduction_base = 1083;
    reduction_growth = 291;
    reduction_capture = 344;
    reduction_principal = 1287;
    reduction_exact = 678;
    reduction_killer = 1454;
    reduction_hanging = 240;
    reduction_invasion = 526;
    reduction_cut_node = 1399;
    reduction_not_improving = 1030;
    reduction_check = 2282;
    reduction_history = 185;
    reduction_table_capture = 515;
    reduction_refuted_siblings = 892;
    refuted_siblings = 2;
    deeper_margin = 67;
    shallower_margin = 8;

    history_bonus_per_depth = 424;
    history_bonus_offset = 55;
    history_bonus_max = 1939;
    history_parent_percent = 48;
    history_expected_parent_percent = 15;
    history_eval_weight = 3;
    history_eval_max = 433;
    history_table_percent = 82;
    check_bonus = 4631;
    capture_victim_weight = 11;
    even_exchange = 10;
    correction_weight = 34;
    correction_move_weight = 39;

    worth_soldier = 61;
    worth_crossing = 88;
    worth_guard = 98;
    worth_horse = 499;
    worth_cannon = 520;
    worth_chariot = 1057;

    time_horizon = 24;
    time_horizon_sudden_death = 44;
    time_increment_percent = 65;
    time_hard_percent = 450;
    time_effort_base = 165;
    time_effort_weight = 110;
    time_instability_percent = 130;
    time_stability_step = 7;
    time_fall_weight = 20;
}
