//! A trained network, and its file.
//!
//! The file is safetensors: one F32 tensor for each [`Part`], with a row for each input and then one
//! of biases. Its one item of metadata, `sandtable`, is a JSON object.

use super::FEATURES;
use super::part::Part;
use crate::layer::Layer;
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensorError, SafeTensors};
use sandtable_engine::{Digest, printable};
use serde::{Deserialize, Serialize};
use std::io::Read;
use std::path::Path;
use std::sync::{Arc, LazyLock};

const FORMAT: u32 = 1;
/// The widths that a network can have.
pub const WIDTHS: [usize; 4] = [32, 64, 128, 256];
const MOST_BYTES: u64 = 4 << 20;
/// With no weight beyond this, no sum can overflow.
const HEAVIEST: f32 = 100.0;

/// What a model has in place of a rule set's name, if it is for any.
pub const ALL_RULES: &str = "all";

/// The weights of a network.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    head: Head,
    layers: Vec<Layer>,
    /// That of its file, if that is of the first features.
    stored_as: Option<Digest>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
struct Head {
    format: u32,
    features: u32,
    rules: String,
    width: usize,
}

/// Why some weights are not a model.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ModelError(String);

fn fault<T>(why: impl AsRef<str>) -> Result<T, ModelError> {
    Err(ModelError(printable(why.as_ref())))
}

fn unreadable(error: SafeTensorError) -> ModelError {
    use SafeTensorError::{HeaderTooSmall, InvalidHeaderLength, MetadataIncompleteBuffer};
    ModelError(match error {
        HeaderTooSmall | InvalidHeaderLength | MetadataIncompleteBuffer => {
            "it is cut short, or is not as long as its header says".into()
        }
        _ => "it is not a safetensors file".into(),
    })
}

fn digest(bytes: &[u8]) -> Digest {
    let mut digest = Digest::default();
    bytes.iter().for_each(|&byte| digest.add(byte.into()));
    digest
}

impl Model {
    /// A model whose numbers, for each part, are what `rows` gives.
    pub fn new(
        rules: &str,
        width: usize,
        mut rows: impl FnMut(Part) -> Result<Vec<f32>, ModelError>,
    ) -> Result<Self, ModelError> {
        if !WIDTHS.contains(&width) {
            return fault(format!("its width is {width}, and must be one of {WIDTHS:?}"));
        }
        let layer = |&(name, part): &(&str, Part)| {
            let (rows, (inputs, outputs)) = (rows(part)?, part.shape(width));
            if rows.len() != (inputs + 1) * outputs {
                return fault(format!("`{name}` has the wrong number of weights"));
            }
            match rows.iter().find(|weight| !(-HEAVIEST..=HEAVIEST).contains(*weight)) {
                Some(weight) => fault(format!(
                    "`{name}` has a weight of {weight:e}, and each must be finite and within ±{HEAVIEST}"
                )),
                None => Ok(Layer::new(&rows, outputs)),
            }
        };
        Ok(Self {
            layers: Part::ALL.iter().map(layer).collect::<Result<_, _>>()?,
            head: Head { format: FORMAT, features: FEATURES, rules: rules.into(), width },
            stored_as: None,
        })
    }

    /// The model that comes with Sandtable.
    pub fn shipped() -> Arc<Self> {
        static SHIPPED: LazyLock<Arc<Model>> = LazyLock::new(|| {
            Arc::new(Model::from_bytes(sandtable_models::NETWORK).expect("tested to be sound"))
        });
        SHIPPED.clone()
    }

    /// Reads a model's file.
    pub fn load(path: &Path) -> Result<Self, ModelError> {
        let mut bytes = Vec::new();
        // Opening a pipe would wait for ever.
        let read = path.metadata().and_then(|file| match file.is_file() {
            true => std::fs::File::open(path)?.take(MOST_BYTES + 1).read_to_end(&mut bytes),
            false => Err(std::io::Error::other("it is not a file")),
        });
        let model = match read {
            Err(error) => fault(error.to_string()),
            Ok(length) if length as u64 > MOST_BYTES => fault("it is over 4 MB, as no model is"),
            Ok(_) => Self::from_bytes(&bytes),
        };
        model.or_else(|why| fault(format!("cannot use the model {}: {why}", path.display())))
    }

    /// Reads the bytes of a model's file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ModelError> {
        let (_, header) = SafeTensors::read_metadata(bytes).map_err(unreadable)?;
        let head = header.metadata().as_ref().and_then(|items| items.get("sandtable"));
        let Some(head) = head.and_then(|head| serde_json::from_str::<serde_json::Value>(head).ok())
        else {
            return fault("it holds tensors, but they are not a Sandtable model");
        };
        for (key, known) in [("format", FORMAT), ("features", FEATURES)] {
            if !(1..=known).any(|version| head[key] == version) {
                let given = &head[key];
                return fault(format!(
                    "its `{key}` is version {given}, and this Sandtable reads up to version {known}"
                ));
            }
        }
        let head = Head::deserialize(head).or_else(|why| fault(format!("in its header, {why}")))?;
        let tensors = SafeTensors::deserialize(bytes).map_err(unreadable)?;
        let is_old = head.features < FEATURES;
        let model = Self::new(&head.rules, head.width, |part| {
            let (name, (inputs, outputs)) = (Part::ALL[part as usize].0, part.shape(head.width));
            // Inputs that are newer than the model get no weight.
            let lacked = if is_old { part.later_rows(head.width) } else { 0..0 };
            let (wanted, mut rows) = ([inputs + 1 - lacked.len(), outputs], Vec::new());
            if wanted[0] > 0 {
                let tensor =
                    tensors.tensor(name).or_else(|_| fault(format!("it lacks `{name}`")))?;
                let (kind, shape) = (tensor.dtype(), tensor.shape());
                if kind != Dtype::F32 || shape != wanted {
                    return fault(format!(
                        "`{name}` is {kind} {shape:?}, and should be F32 {wanted:?}"
                    ));
                }
                rows.extend(tensor.data().as_chunks().0.iter().copied().map(f32::from_le_bytes));
            }
            let gap = lacked.start * outputs;
            rows.splice(gap..gap, vec![0.0; lacked.len() * outputs]);
            Ok(rows)
        })?;
        Ok(Self { stored_as: is_old.then(|| digest(bytes)), ..model })
    }

    /// The bytes of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let bytes = |part| self.rows(part).into_iter().flat_map(f32::to_le_bytes).collect();
        let data: [Vec<u8>; _] = Part::ALL.map(|(_, part)| bytes(part));
        let tensors = Part::ALL.iter().zip(&data).map(|(&(name, part), data)| {
            let (inputs, outputs) = part.shape(self.width());
            let tensor = TensorView::new(Dtype::F32, vec![inputs + 1, outputs], data);
            (name, tensor.expect("its shape was checked"))
        });
        let head = serde_json::to_string(&self.head).expect("it is plain data");
        let items = Some([("sandtable".to_owned(), head)].into());
        safetensors::serialize(tensors, items).expect("its header is small")
    }

    /// A hash of its file.
    pub fn digest(&self) -> Digest {
        self.stored_as.unwrap_or_else(|| digest(&self.to_bytes()))
    }

    /// The name of its rule set, or [`ALL_RULES`].
    pub fn rules(&self) -> &str {
        &self.head.rules
    }

    /// Whether it is for the rule set of this name.
    pub fn plays(&self, rules: &str) -> bool {
        [rules, ALL_RULES].contains(&self.rules())
    }

    /// The size of its widest hidden layers.
    #[inline]
    pub fn width(&self) -> usize {
        self.head.width
    }

    /// The weights of each input of a part in turn, and then its biases.
    pub fn rows(&self, part: Part) -> Vec<f32> {
        self.layer(part).rows()
    }

    #[inline(always)]
    pub(super) fn layer(&self, part: Part) -> &Layer {
        &self.layers[part as usize]
    }
}
