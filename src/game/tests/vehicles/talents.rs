//! The talents of pilots and crews.

flights! { SPACE:
    skilled_jockey_removes_setback_from_piloting given "environment.hazard=2" {
        "Pilot.talents=['Skilled Jockey 2']; Pilot steers short Foe: s; pool is ggrrpk",
    }
    full_throttle_adds_a_speed_for_cunning_rounds given "Pilot.talents=['Full Throttle']" {
        "Pilot attempts throttle: s; pool is ggpppk; Pilot steers faster; Freighter speed is 4
         Pilot waits; Freighter top is 4; Pilot waits; later; Freighter speed is 3",
        "Pilot attempts throttle: -; Freighter top is 3",
        "tactics=typical; Freighter.defense=0; objective.hold_out=3; Pilot plays: -
         doings is Evade FullThrottle",
    }
    fire_control_makes_targets_larger given "Captain.talents=['Fire Control']" {
        "Chief at Ace is ggpppk; Captain attempts control; Chief at Ace is ggppk; Captain waits
         Chief at Ace is ggpppk",
        "tactics=typical; Captain.play.focus=['Ace']; Cruiser.Battery.count=1
         Cruiser.Beam.arcs=['aft']; Cruiser.defense=0; Captain plays; doings is FireControl",
    }
    master_pilot_buys_a_second_action given "tactics=typical; Ace.talents=['Master Pilot']" {
        "Fighter.defense=0; Ace plays: - -; doings is Torpedoes MasterPilot Lasers; Ace strain is 2",
        "Ace takes 8 strain; Ace plays: -; doings is AngleDeflectors Torpedoes",
        "Fighter.planetary=true; Fighter.defense=0; Ace plays: -; doings is Aim Torpedoes",
    }
    fine_tuning_and_solid_repairs_mend_more given "Mech.talents=['Fine Tuning 2', 'Solid Repairs 1']" {
        "Freighter loses 6 systems; Mech attempts systems: s; Freighter strain is 3",
        "Freighter.start_hull_trauma=6; Mech attempts hull: s; Freighter wounds is 4",
        "Freighter.start_hull_trauma=6; Mech attempts hull: -; Freighter wounds is 6",
    }
    adversary_guards_the_ship_that_it_flies_or_commands {
        "Foe.talents=['Adversary 2']; Ace at Foe is ggrr",
        "Foe.talents=['Adversary 2']; rules.adversary_in_vehicle=no; Ace at Foe is ggpp",
        "Chief.talents=['Adversary 2']; Ace at Captain is ggpkk",
        "Chief.talents=['Starship Adversary 1']; rules.adversary_in_vehicle=no
         Ace at Captain is ggrkk",
    }
    brilliant_evasion_keeps_one_foe_off given "Ace.talents=['Brilliant Evasion']; Foe.agility=3" {
        "Ace attempts evasion Raider: s; pool is ggbppp; Foe reaching Ace is no
         Foe reaching Pilot is yes; Wing reaching Ace is yes; Ace waits; Foe reaching Ace is no
         Ace waits; Foe reaching Ace is yes",
        "Ace considers evasion Raider; Pilot cannot consider evasion Raider",
        "Ace attempts evasion Raider: -; later; Ace cannot consider evasion Raider",
        "Fighter.start_speed=0; Ace cannot consider evasion Raider",
        "tactics=typical; Raider.Lasers.damage=20; Ace takes 8 strain; Ace plays: -; skill is none",
        "tactics=typical; Raider.Lasers.damage=20; Fighter.defense=0; Ace takes 8 strain
         Fighter.weapons.Torpedoes=false; Raider.armor=6
         Ace plays: -; skill is Piloting (Space); later; Ace plays: -; skill is none",
    }
    defensive_driving_and_tricky_target_are_the_pilots {
        "Ace.talents=['Defensive Driving 2']; Foe at Ace is ggppkkk",
        "Pilot.talents=['Defensive Driving 3']; Foe at Pilot is ggppkkkk",
        "Gunner.talents=['Defensive Driving 1', 'Tricky Target']; Chief at Pilot is ggppkk",
        "Pilot.talents=['Tricky Target']; Chief at Pilot is ggpppkk; Gunner at Captain is ggppkk",
    }
    dead_to_rights_adds_half_agility given "tactics=typical; Ace.agility=3" {
        "Ace.talents=['Dead to Rights']; destiny={ light = 1, dark = 0 }; Ace attacks Foe: s
         Raider wounds is 7; destiny is 0 1",
    }
    improved_dead_to_rights_adds_all_of_it given "tactics=typical; Ace.agility=3" {
        "Ace.talents=['Dead to Rights (Improved)']; destiny={ light = 1, dark = 0 }
         Ace attacks Foe: s; Raider wounds is 8",
    }
    natural_pilot_rerolls_once given "tactics=typical; Ace.talents=['Natural Pilot']" {
        "Ace attacks Foe: - s; Raider wounds is 5; Ace attacks Foe: -",
    }
    talents_for_hand_weapons_and_dodging_stay_on_the_ground given "tactics=typical" {
        "range=short; Ace.talents=['Point Blank 2']; Ace attacks Foe Torpedoes: s; Raider wounds is 9",
        "Ace.talents=['Dodge 2']; Foe attacks Ace: -; pool is ggppk",
    }
}
