//! Chases between vehicles. The fighter has speed 5 and the raider 4.

/// Rulings for a chase with only those two in it.
macro_rules! duels {
    ($($name:ident { $($ruling:literal),+ $(,)? })+) => {$(
        #[test]
        fn $name() {
            let given = "Pilot.count=0; Gunner.count=0; Mech.count=0; Wing.count=0; Captain.count=0
                Chief.count=0; range=medium; chase.quarry=party";
            super::hold(super::SPACE, given, &[$($ruling),+]);
        }
    )+};
}

duels! {
    a_win_moves_one_band_and_one_more_for_each_point_of_speed {
        "chase: ss s; pool is ggb gg; Ace range Foe is extreme",
        "chase: s ss; Ace range Foe is short",
        "Raider.speed=5; chase: s -; Ace range Foe is long",
        "range=short; Raider.speed=3; chase: s -; Ace range Foe is extreme",
        "Raider.speed=3; chase: s -; ending is got_away",
        "chase.quarry=adversaries; chase: s ss; ending is caught",
        "chase.quarry=adversaries; chase: ss s; Ace range Foe is long",
        "Fighter.start_speed=4; chase: s -; Ace range Foe is long",
    }
    handling_counts_and_threat_is_system_strain {
        "Raider.handling=-2; chase: - tt; pool is ggb ggkk; Raider strain is 2",
        "chase: x -; hits is none",
    }
    a_hazard_goes_by_each_crafts_own_speed {
        "environment.hazard=1; chase: - -; pool is ggbrrpppk ggrrppk",
        "environment.hazard=0; chase: ssx 75 -; hits is 65; Ace range Foe is extreme",
        "environment.hazard=0; chase: - x 75; hits is 75",
        // It is the round's one check.
        "environment.hazard=0; Ace plays; pool is none",
    }
    a_craft_that_is_going_nowhere_fails {
        "Fighter.start_speed=0; chase: s; ending is caught",
        "Raider.start_speed=0; chase: -; Ace range Foe is medium",
        "Fighter.start={ held_by = 'Raider', tractor_rating = 2 }; chase: -; pool is gg",
    }
    no_one_flies_between_bands_and_the_quarry_shows_its_aft {
        "Ace cannot steer long Foe; Foe cannot steer short Ace",
        "range=close; Fighter.Torpedoes.arcs=fore; Ace plays; doings is none",
    }
    speeders_chase_on_personal_bands {
        "scale=personal; Fighter.planetary=true; Ace.skills.Piloting (Planetary)=1; chase: s -
         pool is ygb gg; Ace range Foe is extreme",
        "scale=personal; chase.quarry=adversaries; Foe.aboard=none; range=extreme; chase: - s
         ending is caught",
    }
    talents_change_the_speed_that_counts {
        "Ace.talents.Full Throttle=1; range=short; Ace attempts throttle: s; later; Ace steers faster
         chase: s -; Ace range Foe is extreme",
        "willing; Foe.talents.Debilitating Shot=1; range=short; Foe attacks Ace Missiles: saa; later
         Fighter speed is 4; chase: s -; Ace range Foe is medium",
        "willing; Ace.talents.Natural Pilot=1; chase: - ss s; Ace range Foe is extreme; chase: - s",
    }
    pilots_go_flat_out_in_the_open {
        "tactics=typical; Fighter.start_speed=2; Ace plays: -; Fighter speed is 5",
        "tactics=typical; Raider.speed=5; Ace.talents.Full Throttle=1; Ace plays: s
         Fighter speed is 6",
    }
}

flights! { SPACE:
    a_formation_goes_at_its_slowest_and_all_of_it_risks_the_hazard given "range=medium
        chase.quarry=party; Captain.count=0; Chief.count=0" {
        "chase: s - ss; pool is ggk gg gg; Ace range Foe is long; ending is caught",
        "environment.hazard=0; chase: - t - -; pool is ggrrpk ggbrrppp ggrrpp ggrrppp
         Fighter strain is 1",
    }
}

#[test]
fn a_poor_pilot_is_slower_among_rocks_and_no_one_is_in_the_open() {
    let opening = |dice: u8, hazard: &str| {
        let away = ["Pilot", "Gunner", "Mech", "Wing", "Captain", "Chief"];
        let mut changes = away.map(|it| format!("{it}.count=0")).to_vec();
        changes.extend([
            format!("Ace.agility={dice}"),
            format!("Ace.skills.Piloting (Space)={}", dice - 1),
            format!("environment.hazard={hazard}"),
        ]);
        let setting = ["range=medium", "chase.quarry=party", "tactics=typical", "Raider.speed=3"];
        let changes: Vec<&str> = changes.iter().map(String::as_str).chain(setting).collect();
        let mut bench = super::Bench::changed(super::SPACE, &changes);
        bench.play_out("chase: - -");
        bench.field.vehicle(bench.id("Fighter")).speed
    };
    let speeds = [opening(1, "2"), opening(5, "2"), opening(1, "none"), opening(5, "none")];
    assert!(
        speeds[0] < speeds[1] && speeds[1] <= speeds[2] && speeds[2] == speeds[3],
        "{speeds:?}"
    );
}
