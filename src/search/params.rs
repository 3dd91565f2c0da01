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
    aspiration_window = 18;

    reverse_futility_depth = 8;
    reverse_futility_margin = 42;
    razor_depth = 3;
    razor_margin = 170;
    null_move_depth = 3;
    null_move_base = 4096;
    null_move_per_depth = 280;
    null_move_eval_step = 120;
    null_move_verify_depth = 14;
    unguided_reduction_depth = 4;
    probable_cut_depth = 5;
    probable_cut_reduction = 4;
    probable_cut_margin = 170;
    regret_reduction = 3;
    settled_margin = 120;

    late_move_base = 4;
    late_move_growth = 16;
    futility_depth = 8;
    futility_base = 65;
    futility_margin = 60;
    history_prune_margin = 2500;
    quiet_exchange_margin = 25;
    capture_exchange_margin = 110;
    quiescence_futility = 100;
    quiescence_moves = 2;

    singular_depth = 6;
    singular_margin = 20;
    double_extension_margin = 20;

    reduction_base = 800;
    reduction_growth = 420;
    reduction_capture = 1024;
    reduction_principal = 1024;
    reduction_cut_node = 1400;
    reduction_not_improving = 700;
    reduction_check = 1024;
    reduction_history = 130;
    reduction_table_capture = 800;
    reduction_refuted_siblings = 800;
    refuted_siblings = 2;
    deeper_margin = 50;

    history_bonus_per_depth = 200;
    history_bonus_offset = 80;
    history_bonus_max = 1800;
    history_parent_percent = 50;
    history_eval_weight = 6;
    history_eval_max = 600;
    history_table_percent = 60;
    check_bonus = 5000;
    capture_victim_weight = 12;
    even_exchange = 25;
    correction_weight = 40;
    correction_move_weight = 40;

    time_horizon = 24;
    time_horizon_sudden_death = 44;
    time_increment_percent = 65;
    time_hard_percent = 450;
    time_effort_base = 165;
    time_effort_weight = 110;
    time_instability_percent = 130;
    time_stability_step = 7;
}
