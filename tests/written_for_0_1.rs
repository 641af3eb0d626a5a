//! A program that uses all of 0.1.0's library, and was compiled against it. It never changes.

use longodds::*;

struct OneFile;

impl Files for OneFile {
    fn read(&self, _: &str) -> Result<Vec<u8>, String> {
        Ok(b"Name,Soak,Wounds,Strain,Talents\nKessa,3,12,12,Whistling\n".to_vec())
    }

    fn list(&self, folder: &str) -> Result<Vec<String>, String> {
        Ok(vec![folder.into()])
    }
}

fn is_shared<
    T: Clone + std::fmt::Debug + Send + Sync + Unpin + std::panic::UnwindSafe + 'static,
>() {
}

fn is_word<T>(words: &[T]) -> bool
where
    T: Copy + Ord + std::hash::Hash + std::fmt::Display,
    T: serde::Serialize + serde::de::DeserializeOwned,
{
    words.iter().all(|it| serde_json::from_value::<T>(it.to_string().into()).ok() == Some(*it))
}

#[test]
fn it_reads_and_changes_a_scenario() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    let text = b"range = 'short'\nparty = 'crew.csv'\nadversaries = ['Wampa']";
    let mut files = MemoryFiles::default();
    files.insert("crew.csv", OneFile.read("")?);
    files.add_library("crew.csv");
    assert_eq!((files.libraries().len(), OneFile.resolve("a/b.toml", "c")), (1, "a/c".into()));
    let mut scenario = Scenario::load("cave.toml", text, &OneFile)?;
    assert_eq!(scenario, Scenario::load("cave.toml", text, &files)?);
    scenario.set("Kessa.soak", "4")?;
    scenario.set_all([("range", "long")])?;
    assert_eq!(Scenario::from_toml(&scenario.to_toml())?.get("Kessa.soak")?, "4");
    let [unmodelled, _notes]: [Vec<String>; 2] = [scenario.unmodelled(), scenario.notes()];
    assert_eq!(unmodelled, ["Whistling"]);

    let error: Error = Scenario::from_toml("range = 'near'").unwrap_err();
    let Problem { message, file, line, help, .. } = error.problems()[0].clone();
    let _: (Option<String>, Option<usize>, Option<String>) = (file, line, help);
    assert!(error.to_string().contains(&message));
    assert_eq!(error.problems().iter().cloned().collect::<Error>(), error);
    assert!(serde_json::to_value(&Error::from(error.problems()[0].clone()).problems()[0]).is_ok());
    Ok(())
}

#[test]
fn it_plays_one_and_reads_the_figures() -> Result<(), Error> {
    let scenario =
        Scenario::from_toml("range = 'short'\nparty = 'starting'\nadversaries = ['Wampa']")?;
    let simulation = Simulation::new().seed(2).fights(100);
    let report: Report = simulation.run(&scenario)?;
    assert!(Simulation::default().precision(0.5).run(&scenario)?.fights() > report.fights());
    let wins @ Estimate { value, low, high, .. } = report.estimate(Figure::PartyWin);
    assert!(wins.covers(value) && low < high && wins.margin() > 0.0 && wins != Estimate::default());
    let verdict @ Verdict { difficulty, borderline, .. } = report.verdict();
    assert!(
        borderline != Some(difficulty) && verdict.to_string().contains(&difficulty.to_string())
    );
    let _: (Vec<String>, String) = (report.warnings(), report.to_json());
    assert!(serde_json::to_value(wins).is_ok() && simulation.run(&scenario)?.verdict() == verdict);
    Ok(())
}

#[test]
fn it_names_every_word_and_shares_every_type() {
    use Difficulty::*;
    use Figure::*;
    const IS_CHANCE: bool = PartyWin.is_chance();
    let chances = [PartyWin, PartyLoss, Draw, AnyPcDown, AnyPcDead, AnyPcDying, PartyWipe];
    let means = [MeanPcsDown, MeanRounds, MeanAttacks, MeanPcWounds, MeanPcStrain, MeanPcCriticals];
    assert!(chances.iter().all(|it| it.is_chance() == IS_CHANCE) && is_word(&chances));
    let ladder = [Simple, Easy, Average, Hard, Daunting, Formidable, Stalemate];
    assert!(is_word(&means) && is_word(&ladder) && ladder.is_sorted());
    is_shared::<(Scenario, Simulation, Report, MemoryFiles)>();
    is_shared::<(Error, Problem, Estimate, Verdict)>();
}
