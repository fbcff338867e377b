// A command is one header in commands/ and one row here. They share this file because each would
// otherwise compile the same measures again.

#include "commands/boundaries.hpp"
#include "commands/evaluate.hpp"
#include "commands/explain.hpp"
#include "commands/inspect.hpp"
#include "commands/interactions.hpp"
#include "commands/nearest.hpp"
#include "commands/predict.hpp"
#include "commands/probabilities.hpp"
#include "commands/regions.hpp"
#include "commands/side_by_side.hpp"

namespace explore::cli {

std::span<const Command> commands() {
  static constexpr Command table[] = {
      {"explain", "How close each decision was, and what would change it",
       uses::measure | uses::density | uses::distance | uses::background, run_explain,
       "credit.onnx --data applicants.csv --background training.csv --threshold 0.2"},
      {"predict", "The model's class and its confidence", uses::instances, run_predict,
       "credit.onnx --data applicants.csv --csv"},
      {"probabilities", "Each class's share of a neighbourhood of the instance",
       uses::measure | uses::density, run_probabilities,
       "fetal.json --instance=135,0,58,53,1 --radius 0.05,histogram_width=0:0.2"},
      {"nearest", "The smallest change that alters the class", uses::measure | uses::distance, run_nearest,
       "credit.onnx --data applicants.csv --rows 0-9 --fix age --only-up income"},
      {"boundaries", "The different ways out of the class, nearest first", uses::measure | uses::distance,
       run_boundaries, "fetal.json --instance=135,0,58,53,1 --count 3"},
      {"interactions", "Pairs of features that alter the class sooner together",
       uses::measure | uses::features | uses::units, run_interactions, "fetal.json --instance=135,0,58,53,1"},
      {"counterfactual", "The nearest instances that really have another class",
       uses::measure | uses::distance | uses::background, run_method<CounterfactualMethod>,
       "credit.onnx --data applicants.csv --rows 7 --fix age --max-changes 2 --count 3"},
      {"anchor", "A rule under which the class is proven to hold",
       uses::measure | uses::features | uses::background, run_method<AnchorMethod>,
       "fetal.json --instance=133,0,46,69,3 --precision 0.95"},
      {"shap", "Each feature's Shapley value against reference data",
       uses::measure | uses::no_ranges | uses::background, run_method<ShapMethod>,
       "credit.onnx --data applicants.csv --background training.csv --background-rows 0-499"},
      {"lime", "A linear fit near the instance, and how faithful it is",
       uses::measure | uses::density | uses::background, run_method<LimeMethod>,
       "credit.onnx --data applicants.csv --background training.csv"},
      {"evaluate", "The fidelity and robustness of EXPLORE, LIME and a ROLEX-style baseline",
       uses::measure | uses::density | uses::background, run_evaluate,
       "fetal.json --data test.csv --background training.csv"},
      {"regions", "The linear regions in a neighbourhood", uses::measure | uses::box, run_regions,
       "fetal.json --instance=135,0,58,53,1 --radius 0.01 --polytopes --json"},
      {"inspect", "What was understood of a model", 0, run_inspect,
       "credit.onnx --data training.csv --write-schema schema.json"},
  };
  return table;
}

}  // namespace explore::cli
