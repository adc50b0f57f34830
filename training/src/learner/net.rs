//! The network in tch. `agents/src/network/forward.rs` explains it.

use super::batch::{Batch, sums};
use sandtable_agents::network::{ACTION, FACTS, Model, ModelError, Part, SETTING};
use sandtable_engine::Rng;
use tch::nn::VarStore;
use tch::{Device, Tensor};

/// A model's weights as tensors that can learn.
pub struct Net {
    pub(super) store: VarStore,
    /// For each part, its weights and its biases.
    layers: Vec<[Tensor; 2]>,
    width: usize,
}

/// What the network says of a batch.
pub struct Said {
    /// For each action.
    pub scores: Tensor,
    /// For each position.
    pub leads: Tensor,
    /// For each position, the log-odds of its score.
    pub odds: Tensor,
    /// For each position, that of its plan.
    pub merits: Tensor,
}

/// A model that knows nothing.
pub fn untrained(rules: &str, width: usize, rng: &mut Rng) -> Result<Model, ModelError> {
    Model::new(rules, width, |part| {
        let (inputs, outputs) = part.shape(width);
        let reach = (6.0 / inputs as f32).sqrt() * if outputs < 4 { 0.1 } else { 0.7 };
        let weights = (0..inputs * outputs).map(|_| reach * (2.0 * rng.fraction() - 1.0));
        Ok(weights.chain(std::iter::repeat_n(0.0, outputs)).collect())
    })
}

fn ogive(x: &Tensor) -> Tensor {
    x * (x * x + 1.0).rsqrt()
}

fn means(rows: &Tensor, owners: &Tensor, groups: i64) -> Tensor {
    let ones = Tensor::ones(owners.size(), (rows.kind(), rows.device()));
    sums(rows, owners, groups) / sums(&ones, owners, groups).clamp_min(1.0).unsqueeze(1)
}

impl Net {
    /// A copy of `model` on `device`.
    pub fn new(model: &Model, device: Device) -> Self {
        let store = VarStore::new(device);
        let layer = |&(name, part): &(&str, Part)| {
            let (inputs, outputs) = part.shape(model.width());
            let rows = Tensor::from_slice(&model.rows(part)).view([-1, outputs as i64]);
            let root = store.root() / name;
            [
                root.var_copy("weights", &rows.narrow(0, 0, inputs as i64)),
                root.var_copy("biases", &rows.get(inputs as i64)),
            ]
        };
        let layers = Part::ALL.iter().map(layer).collect();
        Self { store, layers, width: model.width() }
    }

    /// The weights as they are now, as a model for these rules.
    pub fn model(&self, rules: &str) -> Result<Model, ModelError> {
        Model::new(rules, self.width, |part| {
            let rows = self.layers[part as usize].each_ref().map(|rows| rows.detach().view([-1]));
            Ok(Vec::try_from(Tensor::cat(&rows, 0).to(Device::Cpu)).unwrap_or_default())
        })
    }

    /// `sums`, or else the biases, plus the inputs that start at number `first`.
    fn add(&self, part: Part, sums: Option<&Tensor>, first: usize, inputs: &Tensor) -> Tensor {
        let [weights, biases] = &self.layers[part as usize];
        sums.unwrap_or(biases).addmm(inputs, &weights.narrow(0, first as i64, inputs.size()[1]))
    }

    fn apply(&self, part: Part, inputs: &Tensor) -> Tensor {
        self.add(part, None, 0, inputs)
    }

    /// The forward pass.
    pub fn forward(&self, batch: &Batch) -> Said {
        let ([facts, unit_rows, objective_rows, actions], owners) = (&batch.tables, &batch.owners);
        let (count, width, half) = (facts.size()[0], self.width, self.width / 2);
        let units = self.apply(Part::Unit, unit_rows).relu_();
        let objectives = self.apply(Part::Objective, objective_rows).relu_();
        let pooled = [
            facts.narrow(1, 0, FACTS as i64),
            means(&units, &batch.pools, 2 * count).view([count, width as i64]),
            means(&objectives, &owners[1], count),
        ];
        let context = self.apply(Part::Context, &Tensor::cat(&pooled, 1)).relu_();

        let outlooks = |outlook, embeddings: &Tensor, owners: &Tensor| {
            let common = self.apply(outlook, &context).index_select(0, owners);
            self.add(outlook, Some(&common), width, embeddings).relu_()
        };
        let of_units = outlooks(Part::UnitOutlook, &units, &owners[0]);
        let of_objectives = outlooks(Part::ObjectiveOutlook, &objectives, &owners[1]);
        let merits = means(&self.apply(Part::Merit, &of_units), &batch.pools, 2 * count);
        let merits = merits.view([count, 2]).select(1, 0);
        let total = |rows: &Tensor, fates: Tensor, owners| {
            sums(&(rows.narrow(1, 0, 2) * fates).sum_dim_intlist(1, false, None), owners, count)
        };
        let lost = ogive(&self.apply(Part::UnitFate, &of_units)) * 0.5 + 0.5;
        let won = ogive(&self.apply(Part::ObjectiveFate, &of_objectives));
        let overall = self.apply(Part::Overall, &context);
        let leads = facts.select(1, 0)
            + total(unit_rows, lost, &owners[0])
            + total(objective_rows, won, &owners[1])
            + overall.select(1, 0);
        let odds = &leads * (overall.select(1, 1) + 1.5).abs() + overall.select(1, 2);

        let [any_unit, any_objective] =
            [units, objectives].map(|rows| rows.constant_pad_nd([0, 0, 1, 0]));
        let (common, settings) =
            (self.apply(Part::Action, &context), facts.narrow(1, FACTS as i64, SETTING as i64));
        let common = self.add(Part::Action, Some(&common), width + 3 * half + ACTION, &settings);
        let mut hidden = common.index_select(0, &owners[2]);
        for (link, table) in [&any_unit, &any_unit, &any_objective].into_iter().enumerate() {
            let named = table.index_select(0, &batch.links[link]);
            hidden = self.add(Part::Action, Some(&hidden), width + link * half, &named);
        }
        let rows = actions.narrow(1, 0, ACTION as i64);
        let hidden = self.add(Part::Action, Some(&hidden), width + 3 * half, &rows).relu_();
        let scores =
            self.apply(Part::Score, &self.apply(Part::Blend, &hidden).relu_()).select(1, 0);
        Said { scores, leads, odds, merits }
    }
}
