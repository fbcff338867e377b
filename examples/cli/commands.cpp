// A command is one header in commands/ and one row here. They share this file because each would
// otherwise compile the same measures again.

#include "commands/boundaries.hpp"
#include "commands/explain.hpp"
#include "commands/inspect.hpp"
#include "commands/interactions.hpp"
#include "commands/nearest.hpp"
#include "commands/predict.hpp"
#include "commands/probabilities.hpp"
#include "commands/regions.hpp"

namespace explore::cli {

std::span<const Command> commands() {
  static constexpr Command table[] = {
      {"explain", "How close each decision was, and what would change it",
       uses::measure | uses::density | uses::distance, run_explain,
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
      {"regions", "The linear regions in a neighbourhood", uses::measure | uses::box, run_regions,
       "fetal.json --instance=135,0,58,53,1 --radius 0.01 --polytopes --json"},
      {"inspect", "What was understood of a model", 0, run_inspect,
       "credit.onnx --data training.csv --write-schema schema.json"},
  };
  return table;
}

}  // namespace explore::cli
