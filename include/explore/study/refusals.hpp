#pragma once

#include <string_view>

#include "explore/data/data.hpp"
#include "explore/regions/prepared_model.hpp"
#include "explore/study/request.hpp"

// What a study cannot say of a model that can only be run, or of a regressor.
namespace explore::detail {

[[nodiscard]] inline bool only_runs(const PreparedModel<double>& model) {
  return geometry_of(model).abilities().only_runs;
}

/// @throws Error if the model can only be run. `cure` is a sentence.
inline void require_regions(const PreparedModel<double>& model, std::string_view what,
                            std::string_view cure) {
  if (only_runs(model)) fail(what, " needs the model's regions, and a black box can only be run. ", cure);
}

/// @throws Error if the model is a regressor without cuts.
inline void require_classes(const Data& data) {
  if (!data.classes().empty()) return;
  const OptionNames option{data.options().style};
  fail(data.options().model_name, " is a regressor, and this question is about classes. Give ",
       option("cuts"),
       " with the values at which your decision changes, or ask for predict, range, shap or lime.");
}

/// @throws Error if the question needs regions that the model cannot give.
inline void check_question(const PreparedModel<double>& model, Question question) {
  switch (question) {
    case Question::nearest:
      return require_regions(model, "nearest", "Ask for counterfactual, which finds a valid change.");
    case Question::boundaries:
      return require_regions(model, "boundaries",
                             "Ask for counterfactual with a count, for changes that differ.");
    case Question::interactions:
      return require_regions(model, "interactions",
                             "Ask for counterfactual with a trade-off, for what further changes gain.");
    case Question::anchor:
      return require_regions(
          model, "anchor",
          "Ask for probabilities, which estimate how far the class holds, or for an anchor for the data.");
    case Question::regions:
      return require_regions(model, "regions", "Ask for probabilities, which estimate each class's share.");
    case Question::range:
      return require_regions(model, "range",
                             "Ask for probabilities, which estimate how far the class holds.");
    case Question::explain:
    case Question::predict:
    case Question::probabilities:
    case Question::counterfactual:
    case Question::shap:
    case Question::lime:
      return;
  }
}

}  // namespace explore::detail
