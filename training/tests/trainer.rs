//! The real trainer, on the smallest battle.

use sandtable_agents::network::{Model, Pass, WIDTHS, playthrough};
use sandtable_engine::{Rng, Scenario};
use sandtable_eval::Tournament;
use sandtable_training::learner::{Batch, Net, untrained};
use sandtable_training::{Device, Plan, Run, Stage};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

fn plan(generations: u32, battles: u32, pairs: u32) -> Plan {
    let mut plan = Plan::new("scruby").unwrap();
    (plan.scenarios, plan.generated, plan.width) = (vec!["scruby-outpost".into()], 0.0, 32);
    (plan.generations, plan.battles, plan.pairs) = (generations, battles, pairs);
    plan
}

fn finish(folder: &Path, plan: Plan) -> Run {
    let mut run = Run::open(folder, plan).unwrap();
    while !run.is_finished() {
        run.advance(&|_, _, _| ()).unwrap();
    }
    run
}

fn model(folder: &Path, generation: u32) -> std::path::PathBuf {
    folder.join(format!("models/{generation:03}.safetensors"))
}

#[test]
fn the_loss_falls_and_play_improves() {
    let folder = tempfile::tempdir().unwrap();
    let mut plan = plan(9, 10, 100);
    plan.width = 64;
    let run = finish(folder.path(), plan);
    let first = &run.generations()[0];
    assert!(first.imitation && first.losses.policy < first.first_losses.policy / 3.0, "{first:?}");
    assert!(first.losses.lead < first.first_losses.lead / 1.5, "{first:?}");
    for later in &run.generations()[1..] {
        assert_eq!(later.promoted, later.against_best.unwrap().score > 0.5);
    }
    let agents = [run.best(), model(folder.path(), 1)];
    let agents = agents.map(|path| format!("policy:model={}", path.display()).parse().unwrap());
    let outpost = vec![Scenario::load("scruby-outpost").unwrap()];
    let pairing = &Tournament::new(outpost, agents.into()).pairs(400).run().unwrap().pairings[0];
    assert!(pairing.low > 0.53, "{pairing:?}");
}

#[test]
fn a_run_that_is_sharded_and_killed_at_each_stage_ends_as_a_whole_one() {
    let [whole, broken] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let (whole, broken, plan) = (whole.path(), broken.path(), plan(2, 2, 4));
    finish(whole, plan.clone());
    let open = || Run::open(broken, plan.clone()).unwrap();
    open().store().unwrap();
    assert_eq!(open().play((2, 2), &|_, _, _| ()).unwrap(), 1);
    for generation in 0..2 {
        for fatal in [Stage::Playing, Stage::Learning, Stage::Testing] {
            let watch = |stage, done, _| assert!(stage != fatal || done == 0, "killed");
            catch_unwind(AssertUnwindSafe(|| open().advance(&watch).is_ok())).unwrap_err();
            assert_eq!(open().generations().len(), generation);
        }
        open().advance(&|_, _, _| ()).unwrap();
    }
    let [whole, broken] = [whole, broken].map(|folder| Model::load(&model(folder, 2)).unwrap());
    assert!(whole == broken);
}

#[test]
fn an_absent_device_is_refused_before_any_work_and_the_run_goes_on_elsewhere() {
    let (folder, plan) = (tempfile::tempdir().unwrap(), plan(1, 1, 2));
    let on = |device| Run::open(folder.path(), plan.clone()).unwrap().on(device);
    let error = on(Device::Cuda(99)).advance(&|_, _, _| ()).unwrap_err().to_string();
    assert!(error.contains("no device `cuda:99`") && error.contains("`cpu`"), "{error}");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    assert_eq!(on(Device::Cpu).advance(&|_, _, _| ()).unwrap().number, 1);
}

#[test]
fn fine_tuning_begins_from_the_shipped_model_and_must_beat_it() {
    let (folder, mut plan) = (tempfile::tempdir().unwrap(), plan(1, 1, 10));
    plan.from = Some("shipped".into());
    let (run, shipped) = (finish(folder.path(), plan), Model::shipped());
    let [start, tuned] = [0, 1].map(|number| Model::load(&model(folder.path(), number)).unwrap());
    let first = &run.generations()[0];
    assert!(start == *shipped && tuned != start && !first.imitation);
    assert!(Model::load(&run.best()).unwrap() == if first.promoted { tuned } else { start });
}

#[test]
fn a_run_of_format_one_goes_on_and_a_damaged_lesson_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples");
    let lessons = folder.path().join("lessons/001/00000.lessons");
    std::fs::create_dir_all(lessons.parent().unwrap()).unwrap();
    std::fs::copy(samples.join("run-1.json"), folder.path().join("run.json")).unwrap();
    let mut plan = Run::plan_in(folder.path()).unwrap().unwrap();
    plan.generations = 1;
    let bytes = std::fs::read(samples.join("1.lessons")).unwrap();

    std::fs::write(&lessons, &bytes[..bytes.len() - 9]).unwrap();
    let mut run = Run::open(folder.path(), plan.clone()).unwrap();
    let error = run.advance(&|_, _, _| ()).unwrap_err().to_string();
    assert!(error.contains("00000.lessons") && error.contains("delete it"), "{error}");

    std::fs::write(&lessons, bytes).unwrap();
    let generation = finish(folder.path(), plan).generations()[0].clone();
    assert!(generation.games == 1 && generation.losses.lead < generation.first_losses.lead);
}

#[test]
fn both_forward_passes_agree_with_tch() {
    for name in ["scruby-column", "tafelblitz-crossroads", "bungstarter"] {
        let scenario = Scenario::load(name).unwrap();
        let mut positions = playthrough(&scenario, 1);
        // The learner keeps its inputs at half precision, and all must be given the same.
        for one in &mut positions {
            let rows = [
                &mut one.facts[..],
                &mut one.setting,
                one.units.as_flattened_mut(),
                one.objectives.as_flattened_mut(),
                one.actions.as_flattened_mut(),
            ];
            rows.into_iter()
                .flatten()
                .for_each(|input| *input = half::f16::from_f32(*input).to_f32());
        }
        let fresh = WIDTHS.map(|width| untrained(name, width, &mut Rng::new(1)).unwrap());
        for model in fresh.iter().chain([&*Model::shipped()]) {
            let net = Net::new(model, tch::Device::Cpu);
            for position in positions.iter().step_by(11) {
                let said = net.forward(&Batch::of(position));
                let theirs = tch::Tensor::cat(
                    &[said.scores, said.leads, said.odds.sigmoid(), said.merits],
                    0,
                );
                let theirs = Vec::<f32>::try_from(theirs.detach()).unwrap();
                for mut pass in [Pass::default(), Pass::portable()] {
                    let mut ours = vec![0.0; position.actions.len()];
                    let value = pass.run(model, position, &mut ours);
                    ours.extend([value.lead, value.score, pass.merit()]);
                    assert_eq!(ours.len(), theirs.len());
                    for (ours, theirs) in ours.iter().zip(&theirs) {
                        assert!((ours - theirs).abs() < 1e-4, "{name}: {ours} against {theirs}");
                    }
                }
            }
        }
    }
}
