//! Thresholds, critical hits, collisions and squadrons.

use crate::rules::vehicle::CriticalHit;
use crate::text::Word;

#[test]
fn the_critical_table_has_its_rows_and_severities() {
    let tops = [9, 18, 27, 36, 45, 54, 63, 72, 81, 90, 99, 108, 117, 126, 133, 138, 144, 153, 999];
    let severities = [1, 1, 1, 1, 1, 1, 2, 2, 2, 3, 3, 3, 3, 3, 4, 4, 4, 4, 4];
    for roll in 1..=200 {
        let row = tops.iter().position(|&top| roll <= top).unwrap();
        let hit = CriticalHit::rolled(roll);
        assert_eq!((hit, hit.severity()), (CriticalHit::ALL[row], severities[row]), "{roll}");
    }
}

flights! { SPACE:
    past_its_hull_threshold_a_ship_drifts_or_is_destroyed {
        "Ace attacks Foe: ssssss; Raider wounds is 10; Raider fate is flying",
        "Ace attacks Foe: sssssss 70; Raider fate is adrift; Foe state is down",
        "Foe.kind=rival; Ace attacks Foe: sssssss; Raider fate is destroyed",
        "Foe.kind=rival; Raider.silhouette=4; Ace attacks Foe: sssssss 70; Raider fate is adrift",
        "Foe attacks Ace: ssssssssaaa 70 60; hits is 70 70; Fighter fate is adrift",
    }
    past_its_system_threshold_a_ship_shuts_down {
        "Fighter loses 10 systems; later; Fighter speed is 5; Ace ready Lasers is yes",
        "Fighter loses 11 systems; Fighter speed is 5; Ace ready Lasers is no; Foe at Ace is ggpp
         later; Fighter speed is 0; Ace attempts systems: s; Ace ready Lasers is yes
         Foe at Ace is ggppk",
    }
    a_critical_roll_gains_ten_for_each_earlier_hit_and_payment {
        "Ace attacks Captain: saaa 65; hits is 65; Ace attacks Captain: saaaaaa! 40; hits is 70",
        "Fighter.Lasers.Vicious=2; Ace.talents=['Lethal Blows 1']; Ace attacks Captain: saaa 45
         hits is 45",
        "Fighter.Lasers.Vicious=2; Ace.talents=['Lethal Blows 1']; rules.vicious_vs_vehicles=yes
         Ace attacks Captain: saaa 45; hits is 65",
    }
    easy_critical_hits {
        "Fighter crits: 9; Fighter strain is 1",
        "Freighter crits: 10; Pilot strain is 1; Mech strain is 1; Gunner at Foe is ggppk",
        "Freighter crits: 19; Freighter zones is [1, 1, 0, 0]; Freighter strain is 0",
        "Raider crits: 27; Raider strain is 1",
        "tactics=typical; Fighter.start_speed=3; Fighter crits: 28; Ace plays: - -; paid is none
         skill is Piloting (Space); later; Ace plays: s -; paid is none; later; Ace plays: -
         skill is none",
        "Freighter crits: 37; Gunner at Foe is ggppkk; Mech immobilised is 1; Pilot waits
         Gunner at Foe is ggpp",
        "Raider crits: 46; Foe ready Lasers is no; Foe ready Ion is yes; later
         Foe ready Lasers is no; later; Foe ready Lasers is yes",
    }
    average_critical_hits {
        "Cruiser crits: 55; Cruiser zones is [1, 0, 0, 2]",
        "Raider crits: 63; Raider strain is 2",
        "Raider crits: 64; Raider crits is 1; Raider strain is 0",
        "Fighter crits: 73; Ace cannot steer punch; Ace steers slower; Ace cannot steer slower",
    }
    hard_critical_hits {
        "Cruiser crits: 82; Cruiser zones is [0, 0, 0, 2]",
        "Raider crits: 90; Raider strain is 4",
        "Fighter crits: 91; Fighter speed is 4; Fighter crits: 81; Fighter top is 3",
        "Cruiser.speed=1; Cruiser crits: 99; Cruiser top is 1",
        "Cruiser crits: 100; Cruiser zones is [0, 0, 0, 0]; Cruiser strain is 2; Cruiser soak is 5",
        "Raider crits 8: 100; Raider soak is 1; Raider strain is 2",
        "Fighter crits 9: 100; Fighter speed is 0; Ace cannot steer faster",
        "Raider crits 18: 100; later; later; later; Foe ready Lasers is no",
    }
    daunting_critical_hits {
        "Fighter crits 27: 100; later; later; Ace plays: -; Ace wounds is 0; later; Ace plays: -
         Ace wounds is 3",
        "Cruiser crits 33: 100; later; later; later; later; later; later; Chief plays: -
         Chief wounds is 0",
        "Freighter crits 34: 100; Freighter thresholds is (10, 7)",
        "Freighter.start_hull_trauma=11; Freighter crits 38: 100 60; Freighter fate is adrift",
        "Fighter crits 39: 100; Fighter strain is 2; Ace plays: -; Ace wounds is 2",
        "Freighter crits 45: 100; Mech takes 13 strain; later; Freighter fate is flying; later
         Freighter fate is destroyed; Pilot state is down; Mech state is dead",
        "Freighter crits 54: 100; Freighter fate is destroyed; Pilot state is dead
         Mech state is dead",
    }
    defence_eases_a_collision {
        "Freighter collides lightly: 90; hits is 70",
        "Freighter collides lightly: 20; hits is none",
        "Freighter collides hard: 80; hits is 70",
        "Freighter collides hard: 5; Freighter crits is 1",
    }
    a_squadron_fights_as_a_minion_group {
        "Wing at Ace is yyppk; Ace attacks Wing: ss; Darts alive is 3",
        "Ace attacks Wing: sss; Darts alive is 2; Wing at Ace is ygppk",
        "Ace attacks Wing: sssssssss; Darts alive is 1; Wing at Ace is ggppk",
        "Ace attacks Wing: saaa; Darts alive is 2; hits is none",
        "Darts loses 4 systems; Darts alive is 3; Darts loses 5 systems; Darts alive is 1",
        "Darts collides lightly: 1; Darts alive is 2",
        "Ace attacks Wing: sssssssssssssss; Darts fate is destroyed; Wing state is down",
    }
    a_squadron_can_take_damage_ship_by_ship given "rules.squadron_damage=per_ship" {
        "Ace attacks Wing: sssssssss; Darts alive is 2",
        "Darts loses 9 systems; Darts alive is 2",
        "Darts loses 4 systems; Darts alive is 3; Darts loses 9 systems; Darts alive is 2",
        "Ace attacks Wing: saaa 95; Darts alive is 3; Darts top is 4; Ace attacks Wing: s
         Darts alive is 2; Darts top is 5; Darts crits is 0",
        "Ace attacks Wing: sss; Darts crits: 10; Wing alive is 2",
    }
}
