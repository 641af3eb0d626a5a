//! Damage Control, and the other actions of a crew.

flights! { SPACE:
    each_of_a_crew_has_a_slot_and_a_squadron_has_one {
        "initiative; order is Ace Pilot Gunner Mech Foe Wing Captain Chief",
    }
    damage_control_is_harder_the_worse_the_track {
        "Freighter loses 6 systems; Mech attempts systems: sss; pool is ggp; Freighter strain is 3",
        "Freighter loses 7 systems; Mech attempts systems: -; pool is ggpp; Mech attempts systems: s
         Freighter strain is 6",
        "Freighter loses 14 systems; Mech attempts systems: -; pool is ggpp",
        "Freighter loses 15 systems; Mech attempts systems: -; pool is ggppp",
        "rules.damage_control_strain=one; Freighter loses 6 systems; Mech attempts systems: sss
         Freighter strain is 5",
    }
    the_hull_has_one_try given "Freighter.start_hull_trauma=10" {
        "Mech attempts hull: sss; pool is ggpp; Freighter wounds is 7",
        "Mech attempts hull: -; Gunner attempts hull; Gunner attempts manual; pool is none",
        "Mech attempts manual: ss; pool is ggppp; skill is Athletics; Freighter wounds is 9",
        "Mech attempts manual: sss; Freighter wounds is 8; Mech attempts hull; pool is none",
    }
    a_critical_hit_is_repaired_at_its_severity {
        "Freighter crits: 5; Mech attempts critical: -; pool is ggp; Mech attempts critical: s
         Freighter crits is 0",
        "Freighter crits: 60; Mech attempts critical: s; pool is ggpp
         Freighter zones is [2, 1, 0, 0]",
        "Freighter crits: 95; Freighter crits: 85; Mech attempts critical: s; pool is ggppp
         Freighter top is 2; Mech attempts critical: s; Freighter top is 3",
        "Freighter crits 100: 20; Mech attempts critical: s; Gunner ready Turret is yes",
        "Freighter crits 100: 35; Mech attempts critical: s; pool is ggpppp
         Freighter thresholds is (20, 14)",
        "Freighter crits: 100; Mech attempts critical; pool is none",
    }
    a_copilot_and_a_navigator_ease_a_hazard given "environment.hazard=2" {
        "Gunner attempts copilot: s; pool is ggppk; Pilot steers short Foe: s; pool is ggrppkkk
         later; Pilot steers close Foe: s; pool is ggrrpkkk",
        "Mech attempts course: s; pool is ggpp; skill is Astrogation; Pilot steers short Foe: s
         pool is ggrrpkk",
        "Mech.cunning=5; Mech attempts course: sssss; pool is gggggppp; skill is Perception
         Pilot steers short Foe: s; pool is ggrrpk",
    }
    boosted_shields_last_a_round_for_each_success {
        "Mech attempts shields: ss; pool is ggppp; Freighter strain is 1; Foe at Pilot is ggppkkk
         Mech waits; Foe at Pilot is ggppkkk; Mech waits; Foe at Pilot is ggppkk",
        "Foe attempts shields; pool is none",
    }
    fire_discipline_helps_the_next_gunners {
        "Mech attempts discipline: ss; pool is ggppp; Gunner attacks Foe: -; pool is ggbpp
         Pilot at Foe is ggpp",
        "Mech attempts discipline: sss; Gunner attacks Foe: -; Pilot at Foe is ggbpp",
        "Mech attempts discipline: saaa; Gunner attacks Foe: s; Raider strain is 1; Mech waits
         Gunner attacks Foe: s; Raider strain is 1",
    }
    slicing_weakens_one_zone {
        "Mech attempts slice Cruiser: s; pool is ggppp; Ace at Captain is ggpk; Mech waits
         Ace at Captain is ggpkk",
        "Foe attempts slice Fighter: s; Foe at Ace is ggppk",
        "Mech attempts slice Cruiser: saa; Cruiser strain is 1",
        "Mech attempts slice Raider: !; Foe ready Lasers is no",
    }
    spoofing_hinders_guided_weapons_only {
        "Mech attempts spoof: s; pool is ggpp; Foe at Pilot Missiles is ggrpkk
         Foe at Pilot Lasers is ggppkk; Mech waits; Foe at Pilot Missiles is ggppkk",
        "Mech attempts spoof: saa; Foe at Pilot Missiles is ggrrkk",
    }
    a_hulk_is_restarted_after_the_fight given "Freighter.start_hull_trauma=20; Foe attacks Pilot: s 70" {
        "afterwards: - -; Freighter fate is adrift",
        "afterwards: s s; pool is ggppp ggpp; Freighter fate is flying; Freighter wounds is 19
         Freighter top is 1; Gunner ready Turret is no",
        "Freighter.armor=6; afterwards: s s; Foe attacks Pilot: s 40; hits is 70",
    }
    a_day_at_rest_takes_off_one_system_strain {
        "recovery.first_aid=false; recovery.nights=2; Freighter loses 5 systems; afterwards
         Freighter strain is 3",
    }
    overloaded_shields_are_repaired_after_the_fight {
        "Freighter crits: 100; afterwards: s ss; Freighter zones is [2, 1, 0, 0]",
    }
}
