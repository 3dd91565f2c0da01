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

    reverse_futility_depth = 8;
    reverse_futility_margin = 42;
    reverse_futility_growth = 19;
    reverse_futility_offset = 18;
    reverse_futility_hanging = 50;
    reverse_futility_improving = 52;
    razor_depth = 3;
    razor_margin = 215;
    null_move_depth = 3;
    null_move_base = 5700;
    null_move_per_depth = 258;
    null_move_eval_step = 190;
    null_move_verify_depth = 14;
    internal_iterative_reduction_depth = 4;
    probcut_depth = 6;
    probcut_reduction = 4;
    probcut_margin = 170;
    hindsight_extension_reduction = 2;
    hindsight_reduction_margin = 90;

    late_move_base = 6;
    late_move_growth = 32;
    late_move_principal = 6;
    futility_depth = 8;
    futility_base = 50;
    futility_margin = 34;
    futility_history = 256;
    history_prune_margin = 2700;
    quiet_exchange_margin = 40;
    quiet_exchange_growth = 31;
    capture_exchange_margin = 340;
    capture_exchange_history = 32;
    check_exchange_margin = 380;
    quiescence_futility = 126;
    quiescence_moves = 1;

    singular_depth = 6;
    singular_margin = 28;
    double_extension_margin = 20;

    reduction_base = 1050;
    reduction_growth = 281;
    reduction_capture = 300;
    reduction_principal = 1400;
    reduction_exact = 700;
    reduction_killer = 1200;
    reduction_invasion = 600;
    reduction_cut_node = 1366;
    reduction_not_improving = 1150;
    reduction_check = 1900;
    reduction_history = 154;
    reduction_table_capture = 500;
    reduction_refuted_siblings = 1000;
    refuted_siblings = 2;
    deeper_margin = 64;
    shallower_margin = 8;

    history_bonus_per_depth = 380;
    history_bonus_offset = 51;
    history_bonus_max = 1800;
    history_parent_percent = 49;
    history_expected_parent_percent = 16;
    history_eval_weight = 3;
    history_eval_max = 424;
    history_table_percent = 80;
    check_bonus = 4637;
    capture_victim_weight = 11;
    even_exchange = 10;
    correction_weight = 27;
    correction_move_weight = 33;

    worth_soldier = 67;
    worth_crossing = 95;
    worth_guard = 101;
    worth_horse = 430;
    worth_cannon = 491;
    worth_chariot = 1053;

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
