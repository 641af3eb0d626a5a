//! Disputed readings and house rules. Each switch is read in one place.

use crate::text::{Word, nearest, same, words};

words! {
    /// Which game's personal combat is played.
    #[derive(Default)]
    pub enum Ruleset {
        #[default]
        StarWars = "star-wars" | "edge of the empire" | "age of rebellion" | "force and destiny",
        Genesys = "genesys",
    }
}

words! {
    pub enum ChasePace { Slowest = "slowest", Fastest = "fastest" }
}

/// What a switch can be set to.
trait Setting: Copy {
    fn read(typed: &str) -> Result<Self, String>;
    fn write(self) -> String;
    fn choices() -> Vec<&'static str>;
}

impl<W: Word> Setting for W {
    fn read(typed: &str) -> Result<Self, String> {
        W::parse(typed).ok_or_else(|| W::advice(typed))
    }

    fn write(self) -> String {
        self.name().into()
    }

    fn choices() -> Vec<&'static str> {
        W::ALL.iter().map(|word| word.name()).collect()
    }
}

/// A switch that is a number, or "none".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Number(pub Option<u8>);

impl Setting for Number {
    fn read(typed: &str) -> Result<Self, String> {
        match typed.trim().parse() {
            Ok(number @ 0..=200) => Ok(Self(Some(number))),
            _ if same(typed, "none") => Ok(Self(None)),
            _ => Err("use a whole number from 0 to 200, or \"none\"".into()),
        }
    }

    fn write(self) -> String {
        self.0.map_or("none".into(), |number| number.to_string())
    }

    fn choices() -> Vec<&'static str> {
        Vec::new()
    }
}

words! { pub enum YesNo { Yes = "yes" | "on" | "true", No = "no" | "off" | "false" } }
words! { pub enum OnOff { On = "on" | "yes" | "true", Off = "off" | "no" | "false" } }
words! { pub enum Soaking { Soaked = "soaked", Ignored = "ignored" } }
words! { pub enum BlastVsMinions { PerMember = "per_member", Once = "once", None = "none" } }
words! { pub enum MinionMultiCrit { OnePerHit = "one_per_hit", EachPayment = "each_payment" } }
words! { pub enum MinionCrit {
    AddWounds = "add_wounds", RemoveMember = "remove_member", FinishWounded = "finish_wounded",
} }
words! { pub enum MinionFalls { Exceed = "exceed", Reach = "reach" } }
words! { pub enum ThreatStrain { Wounds = "wounds", Skip = "skip" } }
words! { pub enum MinionHealing { None = "none", Survivors = "survivors", Revive = "revive" } }
words! { pub enum FirstSuccess { Counts = "counts", ExtraOnly = "extra_only" } }
words! { pub enum DefensiveStacks { Yes = "yes" | "true", BestWeapon = "best_weapon" } }
words! { pub enum EngagedPenalty { AnyTarget = "any_target", EngagedTarget = "engaged_target" } }
words! { pub enum AutoFire {
    Printed = "printed", Cost3 = "cost_3", Rising = "rising", OnePerTarget = "one_per_target",
} }
words! { pub enum BlastSuccesses { Added = "added", RatingOnly = "rating_only" } }
words! { pub enum BoostPassing { OncePerRoll = "once_per_roll", Repeatable = "repeatable" } }
words! { pub enum DeadSlots { Keep = "keep", DropOwn = "drop_own", DropLast = "drop_last" } }
words! { pub enum WakeThreshold { AtOrBelow = "at_or_below", Below = "below" } }
words! { pub enum CritMerge { Separate = "separate", Merged = "merged" } }
words! { pub enum WoundCap { Double = "2x", Triple = "3x" } }
words! { pub enum StimpackDraw { Included = "included", Separate = "separate" } }
words! { pub enum StrainRecovery { Successes = "successes", PlusAdvantage = "plus_advantage" } }
words! { pub enum SquadronDamage { Pooled = "pooled", PerShip = "per_ship" } }
words! { pub enum DamageControl { PerSuccess = "per_success", One = "one" } }
words! { pub enum AdvantageScope { Ship = "ship", Pilot = "pilot" } }
words! { pub enum LinkedAmmo { PerAttack = "per_attack", PerHit = "per_hit" } }
words! { pub enum VehicleScale { Ten = "10", Five = "5" } }

/// One switch, as the docs, the schema and the page present it.
#[derive(Clone, Debug)]
pub struct Switch {
    pub name: &'static str,
    pub about: &'static str,
    pub default: String,
    /// Empty for a switch that takes a number or "none".
    pub choices: Vec<&'static str>,
}

macro_rules! switches {
    ($($name:ident: $type:ty = $default:expr, $about:literal;)+) => {
        /// The readings in force.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Switches { $(#[doc = $about] pub $name: $type),+ }

        impl Default for Switches {
            fn default() -> Self {
                Self { $($name: $default),+ }
            }
        }

        impl Switches {
            /// Every switch there is.
            pub fn all() -> Vec<Switch> {
                vec![$(Switch {
                    name: stringify!($name),
                    about: $about,
                    default: Self::default().$name.write(),
                    choices: <$type as Setting>::choices(),
                }),+]
            }

            /// Sets a switch by name. The error says what was wrong and what would do.
            pub fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
                $(if same(name, stringify!($name)) {
                    self.$name = Setting::read(value)
                        .map_err(|advice| format!("`{name}` cannot be \"{value}\"; {advice}"))?;
                    return Ok(());
                })+
                Err(match nearest(name, [$(stringify!($name)),+]) {
                    Some(near) => format!("there is no rule `{name}`; did you mean `{near}`?"),
                    None => format!("there is no rule `{name}`"),
                })
            }

            /// The name and value of each switch that is not at its default.
            pub fn changed(&self) -> Vec<(&'static str, String)> {
                let (mut changed, default) = (Vec::new(), Self::default());
                $(if self.$name != default.$name {
                    changed.push((stringify!($name), self.$name.write()));
                })+
                changed
            }
        }
    };
}

switches! {
    blast_vs_minions: BlastVsMinions = BlastVsMinions::PerMember,
        "How many Blast hits a minion group takes: one for each other member, one, or none.";
    minion_multi_crit: MinionMultiCrit = MinionMultiCrit::OnePerHit,
        "Whether paying for a critical injury again on one hit drops another minion.";
    minion_crit: MinionCrit = MinionCrit::AddWounds,
        "How a critical injury takes a minion out of its group.";
    minion_falls: MinionFalls = MinionFalls::Exceed,
        "Whether a minion falls when wounds exceed its share or when they reach it.";
    minion_spillover: OnOff = OnOff::On,
        "Whether one hit can drop more than one minion.";
    minion_rank_cap: Number = Number(Some(5)),
        "The most skill ranks that a group can have.";
    minion_threat_strain: ThreatStrain = ThreatStrain::Wounds,
        "Whether Threat may be spent to wound minions and rivals through strain.";
    minion_healing: MinionHealing = MinionHealing::None,
        "Whether healing helps a minion group, and whether it brings members back.";
    rival_death: YesNo = YesNo::No,
        "Whether a rival past its wound threshold is killed outright.";
    rival_strain: OnOff = OnOff::Off,
        "Whether rivals have a strain track of their own.";
    first_success_damage: FirstSuccess = FirstSuccess::Counts,
        "Whether the first success adds to damage.";
    defence_cap: Number = Number(Some(4)),
        "The most defence that anyone can have.";
    cover_stacks: YesNo = YesNo::No,
        "Whether cover and a guarded stance add to the defence of armour.";
    defensive_stacks: DefensiveStacks = DefensiveStacks::Yes,
        "Whether several Defensive or Deflection weapons add up.";
    engaged_penalty: EngagedPenalty = EngagedPenalty::AnyTarget,
        "Whether an engaged shooter is hindered on every shot or only on shots at that enemy.";
    autofire: AutoFire = AutoFire::Printed,
        "What each extra Auto-fire hit costs.";
    autofire_cap: Number = Number(None),
        "The most extra hits that Auto-fire can add.";
    stun_quality_soak: Soaking = Soaking::Ignored,
        "Whether soak reduces the strain from the Stun quality.";
    burn_soak: Soaking = Soaking::Soaked,
        "Whether soak reduces Burn damage.";
    blast_successes: BlastSuccesses = BlastSuccesses::Added,
        "Whether successes add to Blast damage.";
    boost_passing: BoostPassing = BoostPassing::OncePerRoll,
        "Whether one roll can pass the next ally more than one Boost die.";
    dead_slots: DeadSlots = DeadSlots::Keep,
        "What becomes of the initiative slots of the fallen.";
    wake_threshold: WakeThreshold = WakeThreshold::AtOrBelow,
        "How far wounds must be healed for the fallen to rise.";
    downed_hit_crit: YesNo = YesNo::No,
        "Whether each wounding hit on someone already down causes a critical injury.";
    threshold_crit_bonus: YesNo = YesNo::Yes,
        "Whether Vicious and Lethal Blows add to the critical injury for going down.";
    threshold_crit_merge: CritMerge = CritMerge::Separate,
        "Whether a paid critical injury and the one for going down are two rolls or one.";
    threshold_crit_extra: Number = Number(Some(0)),
        "A number added to the critical injury roll for going down.";
    wound_cap: WoundCap = WoundCap::Double,
        "Where wounds stop being counted, as a multiple of the threshold.";
    stimpack_draw: StimpackDraw = StimpackDraw::Included,
        "Whether drawing a stimpack takes a manoeuvre of its own.";
    strain_recovery: StrainRecovery = StrainRecovery::Successes,
        "What recovers strain on the check after an encounter.";
    squadron_damage: SquadronDamage = SquadronDamage::Pooled,
        "Whether a minion squadron pools its hull trauma.";
    damage_control_strain: DamageControl = DamageControl::PerSuccess,
        "How much system strain a Damage Control check removes.";
    vicious_vs_vehicles: YesNo = YesNo::No,
        "Whether Vicious adds to critical hits on vehicles.";
    advantage_scope: AdvantageScope = AdvantageScope::Ship,
        "Who benefits from Gain the Advantage.";
    linked_ammo: LinkedAmmo = LinkedAmmo::PerAttack,
        "Whether each Linked hit uses up ammunition.";
    adversary_in_vehicle: YesNo = YesNo::Yes,
        "Whether a pilot's Adversary ranks guard the vehicle.";
    vehicle_scale: VehicleScale = VehicleScale::Ten,
        "How many personal points make one vehicle point.";
    chase_pace: ChasePace = ChasePace::Slowest,
        "Which of a quarry that keeps together makes its one check in a chase.";
}
