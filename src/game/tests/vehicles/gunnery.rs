//! Firing a vehicle's weapons, and spending the symbols.

flights! { SPACE:
    difficulty_goes_by_silhouette_alone {
        "Raider.silhouette=6; Raider.defense=0; Ace at Foe is ggp",
        "Raider.silhouette=5; Ace at Foe is ggp",
        "Raider.silhouette=4; Ace at Foe is ggpp",
        "Ace at Foe is ggpp",
        "Raider.silhouette=2; Ace at Foe is ggpp",
        "Raider.silhouette=1; Ace at Foe is ggppp",
        "Raider.silhouette=1; Gunner at Foe is ggpppp",
        "Raider.silhouette=0; Gunner at Foe is ggppppp",
        "Raider.silhouette=0; Fighter.silhouette=9; Ace at Foe is ggppppp",
        "range=short; Fighter.start_speed=0; Fighter.handling=3; Ace at Foe Torpedoes is ggpp",
    }
    range_only_limits_reach given "range=short" {
        "Ace reaching Foe Lasers is no; Ace reaching Foe Torpedoes is yes",
    }
    hull_trauma_is_damage_past_armour {
        "Ace attacks Foe Lasers: ss; Raider wounds is 6; Foe wounds is 0",
        "Raider.armor=9; Ace attacks Foe Lasers: ssaaa; Raider wounds is 0; hits is none",
        "Raider.armor=8; Ace attacks Foe Torpedoes: s; Raider wounds is 7",
        "Fighter.Lasers.Pierce=5; Ace attacks Foe Lasers: s; Raider wounds is 5",
        "Foe attacks Ace Ion: ss; Fighter strain is 4; Fighter wounds is 0",
    }
    a_small_ship_picks_the_zone_and_a_large_one_cannot {
        "Foe at Pilot is ggppkk",
        "Freighter.defense.aft=3; Foe at Pilot is ggppkkk",
        "Ace at Captain is ggpkk; Cruiser faces port; Ace at Captain is ggpk",
        "Cruiser faces aft; Ace at Captain is ggp",
        "Fighter.defense=4; Ace angles aft fore; Foe at Ace is ggppkkkk",
    }
    a_weapon_fires_once_a_round_and_only_into_its_arcs {
        "Gunner attacks Foe: -; Pilot ready Turret is no; later; Pilot ready Turret is yes",
        "Chief ready Battery is yes; Chief ready Stern is no; Cruiser faces aft
         Chief ready Battery is no; Chief ready Stern is yes; Chief ready Beam is yes",
        "Cruiser.Battery.count=2; Chief attacks Ace: -; Captain ready Battery is yes
         Captain attacks Ace: -; Captain ready Battery is no",
    }
    linked_hits_again_up_to_its_rating {
        "Fighter.Lasers.crit=9; Ace attacks Captain Lasers: sssaaaa; Ace buys hit Captain
         Cruiser wounds is 8; Ace cannot buy hit Captain",
    }
    torpedoes_are_slow_and_run_out given "Fighter.Torpedoes.crit=9" {
        "Ace attacks Captain Torpedoes: -; later; Ace ready Torpedoes is no; later
         Ace ready Torpedoes is yes; Ace attacks Captain Torpedoes: -; later; later; later
         Ace ready Torpedoes is no",
        "Ace attacks Captain Torpedoes: saa; Ace buys hit Captain; Cruiser wounds is 18
         later; later; Ace ready Torpedoes is yes",
        "rules.linked_ammo=per_hit; Ace attacks Captain Torpedoes: saa; Ace buys hit Captain
         later; later; Ace ready Torpedoes is no",
        "rules.linked_ammo=per_hit; Fighter.Torpedoes.Limited Ammo=1
         Ace attacks Captain Torpedoes: saa; Ace cannot buy hit Captain",
    }
    a_missed_torpedo_comes_round_again_or_goes_off_nearby {
        "Ace attacks Foe Torpedoes: aaa; Ace buys guided; later: s; pool is ggp; Raider wounds is 9",
        "Foe attacks Pilot Missiles: aaa; Foe buys guided; later: -; pool is gggpkk",
        "Ace attacks Foe Torpedoes: aa; Ace cannot buy guided",
        "Ace attacks Captain Torpedoes: aaa; Ace buys blast; Cruiser wounds is 6",
        "Fighter.Torpedoes.crit=9; Ace attacks Captain Torpedoes: saa; Ace cannot buy blast",
    }
    a_tractor_beam_holds_without_harm given "Chief attacks Ace Beam: sssss" {
        "Fighter wounds is 0; Ace cannot steer short Foe; Ace cannot steer evasive",
        "Ace attempts escape: -; pool is ggbpppp; Ace cannot steer short Foe",
        "Ace attempts escape: s; Ace steers short Foe",
        "Cruiser loses 21 systems; later; Ace steers short Foe",
    }
    a_concentrated_barrage_adds_its_weapons_once given "Freighter.silhouette=5" {
        "Chief volleys Pilot Battery 4: saa; Freighter wounds is 10; Captain ready Battery is no",
        "Chief volleys Pilot Battery 4: s; Freighter wounds is 6",
    }
    an_overwhelming_barrage_hits_ships_no_smaller given "tactics=typical" {
        "Chief volleys Ace Battery 4: sa; Fighter wounds is 6; Freighter wounds is 6",
        "Chief volleys Pilot Battery 4: sa; Fighter wounds is 0; Freighter wounds is 6",
        "Ace.start.range=medium; Fighter.silhouette=4; Chief volleys Pilot Battery 4: sa
         Fighter wounds is 0",
        "Freighter.silhouette=5; Freighter.Turret.count=10; Freighter.Turret.damage=2
         Freighter.Turret.crit=9; Gunner volleys Foe Turret 10: sa; dealt is 1 1 1",
    }
    a_blanket_barrage_hinders_and_hits_fighters given "Chief begins" {
        "Chief attempts blanket Battery: s; pool is ggpp; Ace at Captain is ggrkk
         Captain ready Battery is no",
        "Chief attempts blanket Battery: saaaa; Ace at Captain is ggrrkk",
        "Chief attempts blanket Battery: -; Ace at Captain is ggpkk",
        "Fighter.silhouette=5; Chief attempts blanket Battery: s; Ace at Captain is ggppkk",
        "Chief attempts blanket Battery: s; Ace attacks Captain: tt; Ace incurs flak
         Fighter wounds is 1",
        "Chief attempts blanket Battery: s; Ace attacks Captain: x; Ace incurs flak
         Fighter wounds is 5",
        "Chief attempts blanket Battery: s; Chief ends; later; Ace at Captain is ggrkk
         Chief waits; Ace at Captain is ggpkk",
    }
    advantage_buys_the_vehicle_rows {
        "Gunner attacks Foe: a; Gunner buys boost; Ace at Foe is ggbpp",
        "Gunner attacks Foe: aa; Gunner buys boost Ace; Ace at Foe is ggbpp",
        "Ace attacks Foe: aa; Ace buys setback; Foe at Ace is ggppkk",
        "Ace begins; Ace attacks Foe: aa; Ace buys manoeuvre; manoeuvres is 1 1",
        "Ace attacks Foe: !f; Ace buys hinder; Foe at Ace is ggrpk",
        "Ace attacks Foe: !f; Ace buys upgrade Gunner; Gunner at Foe is ygpp",
        "Ace takes 2 strain; Ace attacks Foe: aaa; Ace cannot buy strain; Ace cannot buy expose",
        "Foe steers steady; Foe makes aim; Ace attacks Foe: aaa; Ace gains unsettle
         Foe at Ace is ggppk",
        "Ace begins; Ace steers faster; Ace attacks Foe: aaa; Ace gains helm evasive; doings is Evade
         Fighter strain is 0",
        "Gunner begins; Gunner attacks Foe: aaa; Gunner cannot gain helm",
        "environment.hazard=2; Ace begins; Ace attacks Foe: aaa; Ace buys ignore-environment
         Ace steers short Foe: s; pool is ggbrrppp",
    }
    a_component_can_be_bought_in_place_of_damage given "tactics=typical" {
        "Ace.play.spend=['disable']; Ace attacks Foe: saaa; Raider wounds is 0
         Foe ready Lasers is no; later; later; Foe ready Lasers is yes",
        "Ace.play.spend=['destroy']; Ace attacks Foe: !!; Raider wounds is 0; later; later
         Foe ready Lasers is no",
    }
    threat_buys_the_vehicle_rows {
        "Ace attacks Foe: tt; Ace suffers strain; Ace suffers strain; Fighter strain is 2
         Ace strain is 0",
        "Ace attacks Foe: t; Ace incurs slowing; Fighter speed is 4",
        "Gunner attacks Foe: t; Gunner cannot incur slowing",
        "Ace steers evasive; Ace attacks Foe: t; Ace suffers footing; Foe at Ace is ggppk",
        "Ace attacks Foe: tt; Ace suffers boost; Foe at Ace is ggbppk",
        "Ace attacks Foe: tt; Ace suffers setback; Ace at Foe is ggppk",
        "Ace attacks Foe: x; Ace suffers upgrade; Ace at Foe is ggrp",
        "initiative; Ace attacks Foe: ttt; Ace incurs delay; later
         order is Pilot Gunner Mech Foe Wing Captain Chief Ace",
        "Ace attacks Foe: x; Ace suffers damage; later; Ace ready Lasers is no; later
         Ace ready Lasers is yes",
        "Ace attacks Foe: xss; Ace incurs collision: 75 70; hits is 65 70",
        "Ace attacks Foe: x; Ace incurs collision: 75 70; hits is 70 70",
        "Ace attacks Foe: xttt; Ace cannot suffer empty; Ace cannot suffer prone",
    }
}

flights! { GROUND:
    a_vehicle_hits_a_person_ten_times_as_hard {
        "Driver at Soldier is ggppp; Driver attacks Soldier: ss; Soldier wounds is 55",
        "Driver attacks Soldier: saaaa 1; crit is 51",
        "rules.vehicle_scale=5; Driver attacks Soldier: ss; Soldier wounds is 25",
        "range=extreme; Driver reaching Soldier is yes",
    }
    a_hand_weapon_needs_ten_for_each_point {
        "Soldier at Driver is ggp",
        "Soldier attacks Driver Rifle: sssssaaa; Walker wounds is 0; hits is none",
        "Walker.armor=0; Soldier attacks Driver Rifle: s; Walker wounds is 1",
        "Soldier attacks Driver Tube: sssssssss; Walker wounds is 1",
        "Soldier attacks Driver Tube: ssssssssss; Walker wounds is 2",
        "Soldier attacks Driver Tube: saa 70; hits is 70",
        "Walker.armor=3; Soldier attacks Driver Tube: saa; hits is none",
        "rules.vehicle_scale=5; Soldier attacks Driver Tube: s; Walker wounds is 3",
    }
    all_the_personal_bands_lie_within_one_move {
        "Walker.speed=1; Driver steers extreme Soldier; Driver range Soldier is extreme",
    }
    a_hull_breach_in_an_atmosphere_destabilizes {
        "Walker crits 100: 30; Walker thresholds is (5, 4)",
    }
}
