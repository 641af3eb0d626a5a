//! What crews choose to do.

flights! { SPACE:
    a_pilot_closes_angles_the_deflectors_and_then_aims given "tactics=typical" {
        "range=medium; Ace plays: -; doings is Fly AngleDeflectors Torpedoes; later; Ace plays: -
         doings is Aim Lasers",
        "range=long; Darts.system_strain=8; Wing plays; doings is Fly Fly; paid is free action",
        "range=long; Fighter.start_speed=0; Ace plays; doings is PunchIt Fly",
    }
    a_crewed_ship_closes_to_bring_its_short_guns_to_bear given "tactics=typical; range=short" {
        "Cruiser.Stern.damage=8; Cruiser.Stern.arcs=['fore']; Captain plays: -
         Captain range Ace is engaged",
        "Cruiser.Stern.damage=1; Captain plays: -; Captain range Ace is short",
    }
    torpedoes_are_saved_for_targets_worth_them given "tactics=typical; Fighter.defense=0" {
        "Ace.play.focus=['Wing']; Ace plays: -; weapon is Lasers",
        "Ace.play.focus=['Foe']; Ace plays: -; weapon is Torpedoes",
        "Ace.play.focus=['Captain']; Ace plays: -; weapon is Torpedoes",
    }
    a_pilot_in_danger_evades_turn_after_turn given "tactics=typical; Fighter.defense=0" {
        "Fighter.start_hull_trauma=9; Ace plays: -; doings is Evade Torpedoes; later; Ace plays: -
         doings is Evade Lasers",
    }
    a_pilot_leaves_the_only_gun_to_the_gunner given "tactics=typical; Freighter.defense=0" {
        "objective.hold_out=3; Pilot plays: -; doings is Evade SpoofMissiles",
        "Gunner plays: -; doings is Aim Turret",
    }
    a_ship_with_time_on_its_side_does_not_close given "tactics=typical; Freighter.defense=0" {
        "objective.hold_out=3; range=medium; Pilot plays: -; Pilot range Foe is medium",
        "objective.escape=long; Pilot plays; Pilot range Foe is medium",
    }
    a_pilot_with_nothing_to_do_slows_down_in_a_hazard given "tactics=typical; environment.hazard=1" {
        "Freighter.defense=0; Freighter.speed=5; Pilot plays: - -; Freighter speed is 4",
        "Cruiser.defense=0; Cruiser.start_speed=1; Captain plays: -; Cruiser speed is 0",
    }
    a_pilot_lets_a_worse_one_cross_a_hazard given "tactics=typical; environment.hazard=1
        range=medium; Fighter.defense=0; Ace.play.focus=Foe; Fighter.start_speed=1" {
        "Ace.skills.Piloting (Space)=5; Ace plays: - -; doings is SpoofMissiles",
        "Fighter.handling=-3; Fighter.system_strain=3; Fighter.speed=1; Ace plays: - -
         doings is Fly SpoofMissiles",
    }
    a_pilot_with_gunners_evades_and_gains_the_advantage given "tactics=typical; Freighter.defense=0
        Freighter.speed=5; Freighter.hull=200; Pilot.play.focus=Foe" {
        "Pilot.skills.Piloting (Space)=3; Pilot plays: s; doings is Evade GainAdvantage
         Gunner at Foe is ggpp; Foe at Pilot is ggrp",
    }
    an_engineer_repairs given "tactics=typical; Freighter.defense=0; Mech.intellect=4" {
        "Freighter loses 8 systems; Mech plays: -; doings is RepairSystems",
        "Freighter crits: 95; Mech plays: -; doings is RepairCritical",
        "Freighter.start_hull_trauma=5; Mech plays: -; doings is RepairHull",
        "Fighter.defense=0; Fighter loses 11 systems; Ace plays: -; doings is RepairSystems",
    }
}
