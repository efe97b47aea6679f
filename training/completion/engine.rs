//! The engine as the trainer of the completion prior needs it. Each line of input is one JSON request.
//!
//! - `examples`: requests also have `truths`, and their examples come out as little-endian 32-bit floats.
//! - `serve WEIGHTS`: each answer comes out as a line of JSON with the time that it took, as the benchmark expects.

use std::{
    env, fs,
    io::{self, Write},
    time::Instant,
};

use serde::Deserialize;
use serde_json::json;
use smart_format::completion::{CompleteRequest, training};
use smart_format::sheet::Value;

type Outcome = Result<(), Box<dyn std::error::Error>>;

#[derive(Deserialize)]
struct Task {
    request: CompleteRequest,
    #[serde(default)]
    truths: Vec<Value>,
}

fn main() -> Outcome {
    let arguments: Vec<String> = env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["examples"] => write_examples(),
        ["serve", weights] => serve(&training::Prior::from_bytes(&fs::read(weights)?)),
        _ => Err("usage: examples | serve WEIGHTS".into()),
    }
}

/// An example is its task's number, whether it is numeric, and two tables: each is its height, its width and its rows.
fn write_examples() -> Outcome {
    let mut output = io::BufWriter::new(io::stdout().lock());
    for (number, line) in io::stdin().lines().enumerate() {
        let Task { request, truths } = serde_json::from_str(&line?)?;
        for example in training::examples(&request, &truths)? {
            let values = example.values.iter().map(|(right, features)| [&[f32::from(*right)], &features[..]].concat());
            let estimates = example.estimates.iter().map(|(measures, features)| [measures, &features[..]].concat());
            let mut floats = vec![number as f32, f32::from(example.numeric)];
            for table in [values.collect::<Vec<_>>(), estimates.collect()] {
                floats.extend([table.len(), table.first().map_or(0, Vec::len)].map(|size| size as f32));
                floats.extend(table.concat());
            }
            floats.iter().try_for_each(|float| output.write_all(&float.to_le_bytes()))?;
        }
    }
    Ok(output.flush()?)
}

fn serve(prior: &training::Prior) -> Outcome {
    for line in io::stdin().lines() {
        let Task { request, .. } = serde_json::from_str(&line?)?;
        let start = Instant::now();
        let answer = training::complete_with(&request, prior);
        let ms = start.elapsed().as_secs_f64() * 1000.0;
        match answer {
            Ok(result) => println!("{}", json!({ "result": result, "ms": ms })),
            Err(error) => println!("{}", json!({ "error": error.to_string(), "ms": ms })),
        }
    }
    Ok(())
}
