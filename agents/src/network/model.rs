//! A trained network, and its file.
//!
//! The file is safetensors: one F32 tensor for each [`Part`], with a row for each input and then one
//! of biases. Its one item of metadata, `sandtable`, is a JSON object.

use super::FEATURES;
use super::part::Part;
use crate::layer::Layer;
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensorError, SafeTensors};
use sandtable_engine::printable;
use serde::{Deserialize, Serialize};
use std::io::Read;
use std::path::Path;
use std::sync::{Arc, OnceLock};

const FORMAT: u32 = 1;
/// The widths that a network can have.
pub const WIDTHS: [usize; 4] = [32, 64, 128, 256];
const MOST_BYTES: u64 = 2 << 20;
/// With no weight beyond this, no sum can overflow.
const HEAVIEST: f32 = 100.0;

/// The weights of a network for one rule set.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    head: Head,
    layers: Vec<Layer>,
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
        })
    }

    /// The model that comes with Sandtable for a rule set.
    pub fn shipped(rules: &str) -> Option<Arc<Self>> {
        use sandtable_models::SHIPPED;
        static READ: [OnceLock<Arc<Model>>; SHIPPED.len()] = [const { OnceLock::new() }; _];
        let (model, (_, bytes)) = READ.iter().zip(SHIPPED).find(|(_, (name, _))| *name == rules)?;
        let read = || Arc::new(Self::from_bytes(bytes).expect("tested to be sound"));
        Some(model.get_or_init(read).clone())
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
            Ok(length) if length as u64 > MOST_BYTES => fault("it is over 2 MB, as no model is"),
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
            if head[key] != known {
                let given = &head[key];
                return fault(format!(
                    "its `{key}` is version {given}, and this Sandtable reads version {known}"
                ));
            }
        }
        let head = Head::deserialize(head).or_else(|why| fault(format!("in its header, {why}")))?;
        let tensors = SafeTensors::deserialize(bytes).map_err(unreadable)?;
        Self::new(&head.rules, head.width, |part| {
            let (name, (inputs, outputs)) = (Part::ALL[part as usize].0, part.shape(head.width));
            let tensor = tensors.tensor(name).or_else(|_| fault(format!("it lacks `{name}`")))?;
            let (kind, shape, wanted) = (tensor.dtype(), tensor.shape(), [inputs + 1, outputs]);
            if kind != Dtype::F32 || shape != wanted {
                return fault(format!(
                    "`{name}` is {kind} {shape:?}, and should be F32 {wanted:?}"
                ));
            }
            Ok(tensor.data().as_chunks().0.iter().copied().map(f32::from_le_bytes).collect())
        })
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

    /// The name of its rule set.
    pub fn rules(&self) -> &str {
        &self.head.rules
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
