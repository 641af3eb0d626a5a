//! Each choice that a combatant can make: its name in the log, and its words in the story.

use crate::game::{
    Action, CrewAction, Manoeuvre, Mishap, PilotManoeuvre, Purchase, SquadMishap, SquadPurchase,
};
use crate::game::{Id, Mode, Setup, Style};
use crate::rules::RangeBand;
use crate::text::Word;

/// Something chosen.
#[derive(serde::Serialize)]
pub struct Wording<'p> {
    /// Never changes: programs read it.
    pub what: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<&'p str>,
    /// A weapon, a quality, a range band or a defence zone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detail: Option<&'p str>,
    /// With `{target}` and `{detail}`. Empty where the next event says it all.
    #[serde(skip)]
    words: &'static str,
}

fn choice(what: &'static str, words: &'static str) -> Wording<'static> {
    Wording { what, target: None, detail: None, words }
}

impl<'p> Wording<'p> {
    fn at(self, target: &'p str) -> Self {
        Self { target: Some(target), ..self }
    }

    fn with(self, detail: &'p str) -> Self {
        Self { detail: Some(detail), ..self }
    }

    pub fn phrase(&self) -> String {
        // Piece by piece, so that a name with braces in it is left as it is.
        let filled = self.words.split(['{', '}']).map(|piece| match piece {
            "target" => self.target.unwrap_or_default(),
            "detail" => self.detail.unwrap_or_default(),
            words => words,
        });
        filled.collect()
    }
}

pub fn weapon_name(setup: &Setup, owner: Id, weapon: usize) -> &str {
    setup.stats(owner).weapons.get(weapon).map_or("a weapon", |weapon| &weapon.name)
}

/// "Pistol and Knife", "Rifle on Auto-fire".
pub fn weapons_used(setup: &Setup, mode: &Mode) -> String {
    let name = |weapon| weapon_name(setup, mode.owner, weapon);
    match (mode.style, &mode.second) {
        (_, Some((second, _))) => format!("{} and {}", name(mode.weapon), name(*second)),
        (Style::AutoFire, _) => format!("{} on Auto-fire", name(mode.weapon)),
        (Style::Stun, _) => format!("{} to stun", name(mode.weapon)),
        _ => name(mode.weapon).into(),
    }
}

/// The name of `id`, or of the vehicle that it is aboard.
fn body(setup: &Setup, id: Id) -> &str {
    setup.name(setup.body(id))
}

pub fn manoeuvre(setup: &Setup, who: Id, what: Manoeuvre) -> Wording<'_> {
    use Manoeuvre::*;
    match what {
        Aim => choice("aim", "aims"),
        TakeCover => choice("take_cover", "takes cover"),
        GuardedStance => choice("guarded_stance", "takes a guarded stance"),
        Assist(ally) => choice("assist", "assists {target}").at(setup.name(ally)),
        DropProne => choice("drop_prone", "drops prone"),
        Stand => choice("stand", "stands up"),
        Close(other) => choice("close", "moves toward {target}").at(body(setup, other)),
        Withdraw(other) => choice("withdraw", "moves away from {target}").at(body(setup, other)),
        Draw { weapon, .. } => {
            choice("draw", "readies {detail}").with(weapon_name(setup, who, weapon))
        }
        Prepare(weapon) => {
            choice("prepare", "prepares {detail}").with(weapon_name(setup, setup.body(who), weapon))
        }
        ReadyStimpack => choice("ready_stimpack", "takes out a stimpack"),
        Stimpack(patient) => {
            let words = match setup.stats(patient).is_droid {
                true if patient == who => "uses a repair patch",
                true => "uses a repair patch on {target}",
                false if patient == who => "uses a stimpack",
                false => "uses a stimpack on {target}",
            };
            choice("stimpack", words).at(setup.name(patient))
        }
        Commit { .. } => choice("commit", ""),
        ReadyTalent(_) | Talent(_) => choice("talent", ""),
        AngleDeflectors { to, .. } => {
            choice("angle_deflectors", "angles the deflectors to {detail}").with(to.name())
        }
        Pilot(what) => helm(setup, what),
        FormSquad => choice("form_squad", "calls the squad together"),
        Formation(formation) => {
            choice("formation", "orders the {detail} formation").with(formation.name())
        }
        MasterPilot => choice("extra_action", "takes one more action, as a Master Pilot"),
    }
}

fn helm(setup: &Setup, what: PilotManoeuvre) -> Wording<'_> {
    match what {
        PilotManoeuvre::Accelerate => choice("accelerate", "accelerates"),
        PilotManoeuvre::Decelerate => choice("decelerate", "throttles back"),
        PilotManoeuvre::PunchIt => choice("punch_it", "punches it"),
        PilotManoeuvre::Evade => choice("evade", "flies evasively"),
        PilotManoeuvre::StayOnTarget => choice("stay_on_target", "stays on target"),
        PilotManoeuvre::Fly(other, gap) => {
            let band: RangeBand = setup.scale.band(gap);
            choice("fly", "makes for {detail} range of {target}")
                .at(body(setup, other))
                .with(band.word(setup.scale))
        }
    }
}

pub fn action(setup: &Setup, who: Id, what: Action) -> Wording<'_> {
    use Action::*;
    match what {
        Treat(patient) => choice("treat", "treats the wounds of {target}").at(setup.name(patient)),
        Operate(patient) => {
            choice("operate", "treats a critical injury of {target}").at(setup.name(patient))
        }
        Douse => choice("douse", "rolls to put out the flames"),
        BreakFree => choice("break_free", "struggles to break free"),
        LoseThem => choice("lose_them", "tries to lose them"),
        Commit { .. } => choice("commit", ""),
        Talent(_) => choice("talent", ""),
        Crew(what) => crew_action(setup, who, what),
    }
}

fn crew_action(setup: &Setup, who: Id, what: CrewAction) -> Wording<'_> {
    use CrewAction::*;
    match what {
        GainAdvantage(foe) => choice("gain_advantage", "tries to gain the advantage over {target}")
            .at(body(setup, foe)),
        BrilliantEvasion(foe) => {
            choice("brilliant_evasion", "tries to shake off {target}").at(body(setup, foe))
        }
        FullThrottle => choice("full_throttle", "goes to full throttle"),
        BreakTractor => choice("break_tractor", "fights the tractor beam"),
        RepairSystems => choice("repair_systems", "tries Damage Control on the systems"),
        RepairHull => choice("repair_hull", "tries Damage Control on the hull"),
        RepairCritical => choice("repair_critical", "works on a critical hit"),
        ManualRepairs => choice("manual_repairs", "patches the hull by hand"),
        Copilot => choice("copilot", "helps at the controls"),
        PlotCourse => choice("plot_course", "plots a course"),
        BoostShields => choice("boost_shields", "tries to boost the shields"),
        FireDiscipline => choice("fire_discipline", "directs the gunners"),
        FireControl => choice("fire_control", "takes over fire control"),
        SliceSystems(foe) => {
            choice("slice_systems", "slices the systems of {target}").at(body(setup, foe))
        }
        SpoofMissiles => choice("spoof_missiles", "spoofs incoming missiles"),
        BlanketBarrage(weapon) => choice("blanket_barrage", "lays a blanket barrage with {detail}")
            .with(weapon_name(setup, setup.body(who), weapon)),
    }
}

pub fn purchase(setup: &Setup, what: Purchase) -> Wording<'_> {
    use Purchase::*;
    match what {
        Critical => choice("critical", "a critical"),
        Hit(victim) => choice("extra_hit", "another hit, on {target}").at(body(setup, victim)),
        SecondWeapon => choice("second_weapon", "the second weapon hits too"),
        Quality(quality) => choice("quality", "triggers {detail}").with(quality.name()),
        Ignite(victim) => choice("ignite", "sets {target} alight").at(setup.name(victim)),
        Talent(_) => choice("talent", ""),
        RecoverStrain => choice("recover_strain", ""),
        BoostNextAlly => choice("boost_next_ally", "a Boost die for the next ally to roll"),
        Boost(ally) => {
            choice("boost", "a Boost die on the next check of {target}").at(setup.name(ally))
        }
        Setback => choice("setback", "a Setback die on the target's next check"),
        Manoeuvre => choice("manoeuvre", "a free manoeuvre"),
        Expose => choice("expose", "the target has no defence for the rest of the round"),
        IgnoreEnvironment => choice("ignore_environment", "ignores the conditions for a turn"),
        Defend(melee) => choice("defend", "+1 {detail} defence for a turn").with(if melee {
            "melee"
        } else {
            "ranged"
        }),
        Disarm => choice("disarm", "disarms the target"),
        Hinder => choice("hinder", "upgrades the difficulty of the target's next check"),
        Upgrade(ally) => {
            choice("upgrade", "upgrades the next check of {target}").at(setup.name(ally))
        }
        Disable => choice("disable", "disables the target in place of damage"),
        Destroy => choice("destroy", "destroys something of the target's"),
        Unsettle => choice("unsettle", "spoils the target's aim"),
        PilotManoeuvre => choice("pilot_manoeuvre", "a free turn of the helm"),
        Barrage => choice("barrage", "the whole barrage strikes home"),
        Squad(SquadPurchase::Formation(formation)) => {
            choice("formation", "orders the {detail} formation").with(formation.name())
        }
        Squad(SquadPurchase::Attack) => choice("squad_attack", "the squad attacks too"),
        Squad(SquadPurchase::Separate) => {
            choice("separate_minion", "one of the target's squad is out of position")
        }
        Squad(SquadPurchase::Remove) => choice("remove_minion", "one of the target's squad is out"),
    }
}

pub fn mishap(setup: &Setup, what: Mishap) -> Wording<'_> {
    use Mishap::*;
    match what {
        Strain => choice("strain", ""),
        LoseFooting => choice("lose_footing", "loses the benefit of an earlier manoeuvre"),
        OpponentManoeuvres => choice("opponent_manoeuvres", "the target gets a free manoeuvre"),
        BoostTarget => choice("boost_target", "a Boost die on the target's next check"),
        Setback => choice("setback", "a Setback die on the attacker's next check"),
        Prone => choice("prone", "loses balance"),
        OutOfAmmo => choice("out_of_ammo", "runs dry"),
        Upgrade => choice("upgrade", "upgrades the difficulty of the attacker's next check"),
        DamageWeapon => choice("damage_weapon", "the weapon suffers"),
        Riposte => choice("riposte", "the target turns the attack back"),
        OverTheLedge => choice("over_the_ledge", "goes over the edge"),
        ShieldFails => choice("shield_fails", "the shield generator fails"),
        Detonate => choice("detonate", "the detonator goes off too soon"),
        BurnAlly(ally) => choice("burn_ally", "sets {target} alight").at(setup.name(ally)),
        LoseSpeed => choice("lose_speed", "loses speed"),
        LastSlot => choice("last_slot", "drops to the last initiative slot"),
        Collision => choice("collision", "a collision"),
        Flak => choice("flak", "flies into the barrage"),
        Squad(SquadMishap::Separated) => {
            choice("minion_separated", "one of the squad is out of position")
        }
        Squad(SquadMishap::LeaderExposed) => {
            choice("leader_exposed", "the squad cannot take the next attack that hits")
        }
        Squad(SquadMishap::FormationBreaks) => choice("formation_breaks", "the formation breaks"),
        Squad(SquadMishap::Collision) => {
            choice("squadron_collision", "two of the squadron collide")
        }
        Squad(SquadMishap::Ends) => choice("squad_ends", "the squad falls apart"),
    }
}
