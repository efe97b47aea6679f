//! Serves the rule learner as JSON Lines, with any weights, for the trainer and for cross-validation.

use std::{error::Error, io, time::Instant};

use serde::Deserialize;
use serde_json::json;
use smart_format::rules::{LearnRequest, Ranker};

#[derive(Deserialize)]
#[serde(tag = "call", content = "request", rename_all = "camelCase")]
enum Call {
    /// Answers with the weights that are now in use.
    UseRanker {
        weights: String,
        trees: bool,
        breadth: usize,
    },
    LearnRules(LearnRequest),
    Trace {
        request: LearnRequest,
        wanted: Vec<Vec<usize>>,
    },
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut ranker = Ranker::trained()?.clone();
    for line in io::stdin().lines() {
        let call = serde_json::from_str(&line?)?;
        let start = Instant::now();
        let result = match call {
            Call::UseRanker { weights, trees, breadth } => {
                ranker = Ranker::parse(&weights)?;
                (ranker.trees, ranker.breadth) = (trees, breadth);
                serde_json::to_string(&json!({ "weights": ranker.weights() }))?
            }
            Call::LearnRules(request) => serde_json::to_string(&ranker.learn(&request)?)?,
            Call::Trace { request, wanted } => serde_json::to_string(&ranker.trace(&request, &wanted)?)?,
        };
        println!(r#"{{"result":{result},"ms":{}}}"#, start.elapsed().as_secs_f64() * 1e3);
    }
    Ok(())
}
