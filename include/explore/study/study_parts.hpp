#pragma once

#include <mutex>
#include <utility>

#include "explore/data/data.hpp"
#include "explore/model/missing_values.hpp"
#include "explore/regions/prepared_model.hpp"

namespace explore::detail {

/// What all copies of a Study, and its answers, share.
struct StudyParts {
  StudyParts(Data given, PreparedModel<double> ready, Names classes)
      : data(std::move(given)), model(std::move(ready)), own_classes(std::move(classes)) {}

  Data data;
  PreparedModel<double> model;
  Names own_classes;  ///< As the model came.
  mutable std::mutex mutex;
  mutable bool ranges_checked = false;  ///< Under the mutex.
};

/// Trees learn to score the numbers that stand for a missing value as they score that.
template <class Model>
void route_missing_values(Model& model) {
  if constexpr (std::same_as<Model, TreeEnsemble<double>>) {
    model = with_missing_values_routed(model);
  } else if constexpr (std::same_as<Model, AnyModel<double>>) {
    if (model.ensemble() != nullptr) model = AnyModel<double>(with_missing_values_routed(*model.ensemble()));
    if (const Composite<double>* held = AnyModelAccess::composite(model)) {
      Composite<double> routed = *held;
      routed.change_trees(with_missing_values_routed<double>);
      model = AnyModel<double>(std::move(routed));
    }
  }
}

/// The model with the data's names, kinds and ranges.
template <Classifier Model>
[[nodiscard]] PreparedModel<double> prepare_for(Model model, const Data& data) {
  // A model that checks its instances must know of the categories that a schema has added.
  if constexpr (requires { model.set_features(data.features()); }) model.set_features(data.features());
  if (!data.options().missing.empty()) route_missing_values(model);
  PreparedModel<double> ready = PreparedAccess::prepare(model, data.options().rule);
  ready.set_features(data.features());
  if (!data.classes().empty()) ready.set_classes(data.classes());
  return ready;
}

}  // namespace explore::detail
