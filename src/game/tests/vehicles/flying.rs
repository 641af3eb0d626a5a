//! A pilot's manoeuvres and actions.

flights! { SPACE:
    speed_changes_by_one_or_is_punched given "Fighter.start_speed=2" {
        "Ace steers faster; Fighter speed is 3; later; Ace steers slower; Fighter speed is 2",
        "Ace steers punch; Fighter speed is 5; Fighter strain is 3; later; Ace steers faster
         Fighter speed is 5",
        "Cruiser.start_speed=0; Captain cannot steer punch",
    }
    a_small_ship_has_a_second_manoeuvre_for_two_system_strain {
        "Ace steers slower; Fighter strain is 0; Ace steers slower; Fighter strain is 2
         Ace cannot steer slower; later; Ace steers slower; Fighter strain is 2",
        "Captain steers slower; Captain cannot steer slower",
        "tactics=typical; range=long; Ace plays: -; paid is free strain; Ace strain is 2
         Fighter strain is 2",
    }
    a_move_takes_the_manoeuvres_that_its_speed_needs {
        "Fighter.start_speed=0; Ace cannot steer short Foe",
        "Ace cannot steer close Foe",
        "Fighter.start_speed=1; Ace steers short Foe; Ace range Foe is engaged
         Ace steers short Foe; Ace range Foe is short",
        "Fighter.start_speed=1; Ace cannot steer medium Foe",
        "Fighter.start_speed=2; Ace steers short Foe; Ace range Foe is short",
        "Fighter.start_speed=4; range=medium; Ace steers close Foe; Ace range Foe is medium
         Ace steers close Foe; Ace range Foe is engaged",
        "Fighter.start_speed=4; range=long; Ace cannot steer close Foe",
        "range=medium; Ace steers close Foe; Ace range Foe is engaged",
        "range=long; Ace steers close Foe; Ace range Foe is long; Ace steers close Foe
         Ace range Foe is engaged",
        "range=extreme; Ace steers long Foe; Ace range Foe is extreme; Ace steers long Foe
         Ace range Foe is long",
        "Pilot steers short Foe; Gunner range Foe is short",
    }
    evasive_manoeuvres_cut_both_ways_through_the_next_turn {
        "Ace begins; Ace steers evasive; Ace at Foe is ggrp; Foe at Ace is ggrpk; Ace ends; later
         Ace at Foe is ggrp; Ace waits; Foe at Ace is ggppk",
        "Ace steers evasive; Foe steers evasive; Ace at Foe is ggrr",
        "Pilot steers evasive; Gunner at Foe is ggrp",
        "Fighter.start_speed=2; Ace cannot steer evasive",
        "Cruiser.speed=3; Captain cannot steer evasive",
    }
    staying_on_target_cuts_both_ways_through_the_next_turn {
        "Ace begins; Ace steers steady; Ace at Foe is ygpp; Foe at Ace is ygppk; Ace ends; later
         Ace at Foe is ygpp; Ace waits; Foe at Ace is ggppk",
        "Fighter.start_speed=2; Ace cannot steer steady",
    }
    anyone_aboard_can_angle_the_deflectors_or_aim {
        "Mech angles aft fore; Freighter zones is [3, 0, 0, 0]; Foe at Pilot is ggppkkk",
        "Foe cannot angle aft fore; Raider zones is [0, 0, 0, 0]",
        "Gunner makes aim; Gunner at Foe is ggbpp",
    }
    a_hazard_goes_by_speed_and_silhouette given "environment.hazard=2" {
        "Ace steers short Foe: s; pool is ggbrrpppkk; Ace range Foe is short",
        "Freighter.start_speed=1; Pilot steers short Foe; Pilot steers short Foe: s
         pool is ggrpkkk",
        "Ace cannot steer short Foe: tt; Ace range Foe is engaged; Fighter strain is 2",
        "Ace steers short Foe: ssx 75; hits is 65",
        "Ace cannot steer short Foe: x 75; hits is 70",
    }
    a_ship_under_way_in_a_hazard_checks_each_round given "environment.hazard=2; range=long" {
        "Ace plays: s; pool is ggbrrpppkk; later; Ace plays: ftt; Fighter strain is 2",
        "Ace plays: ssx 75; hits is 65; later; Ace plays: x 75; hits is 80",
        "Wing plays: ssx 50; Darts alive is 2",
        "Gunner plays; pool is none; Pilot plays: -; pool is ggrrpkkk",
        "Fighter.start_speed=0; Ace plays; pool is none",
        "environment.hazard=none; Ace plays; pool is none",
        // The check for a move is that round's.
        "tactics=typical; Ace.play.range=medium; Fighter.speed=2; Fighter.system_strain=20
         Fighter.defense=0; Fighter.start_speed=1; Ace.agility=1; Fighter.handling=0
         Ace plays: s -; Ace range Foe is medium",
    }
    gaining_the_advantage_goes_by_the_two_speeds {
        "Ace attempts advantage Raider: -; pool is ggbp",
        "Raider.speed=5; Ace attempts advantage Raider: -; pool is ggbpp",
        "Raider.speed=6; Ace attempts advantage Raider: -; pool is ggbppp",
        "Raider.speed=6; Fighter.start_speed=4; Ace attempts advantage Raider: -; pool is ggbpppp",
        "Fighter.start_speed=3; Ace attempts advantage Raider; pool is none",
        "Fighter.silhouette=5; Ace attempts advantage Raider; pool is none",
    }
    the_advantage_ignores_evasion_and_picks_the_zone given "Raider.defense.fore=2" {
        "Ace steers evasive; Foe steers evasive; Ace attempts advantage Raider: s
         Ace at Foe is ggpp; Foe at Ace is ggrrk; Ace at Wing is ggrp",
        "Ace attempts advantage Raider: s; later; Ace at Foe is ggpp; later; Ace at Foe is ggppkk",
        "Ace attempts advantage Raider: -; Ace at Foe is ggppkk",
        "Freighter.speed=4; Pilot attempts advantage Raider: s; Gunner at Foe is ggpp",
        "Freighter.speed=4; rules.advantage_scope=pilot; Pilot attempts advantage Raider: s
         Gunner at Foe is ggppkk; Pilot at Foe is ggpp",
    }
    each_turn_of_the_tables_is_harder given "Raider.speed=5; Raider.defense.fore=2" {
        "Ace attempts advantage Raider: sss; Foe attempts advantage Fighter: s; pool is ggppp
         Ace at Foe is ggppkk; later; Ace attempts advantage Raider: -; pool is ggbpppp",
    }
    a_ship_has_one_pilot_only_action_a_round {
        "Ace attempts advantage Raider: -; Ace attempts advantage Raider; pool is none; later
         Ace attempts advantage Raider: -",
    }
}
