#pragma once

#include <mutex>
#include <utility>

#include "explore/data/data.hpp"
#include "explore/regions/prepared_model.hpp"

namespace explore::detail {

/// What all copies of a Study, and its answers, share.
struct StudyParts {
  StudyParts(Data given, PreparedModel<double> ready) : data(std::move(given)), model(std::move(ready)) {}

  Data data;
  PreparedModel<double> model;
  mutable std::mutex mutex;
  mutable bool ranges_checked = false;  ///< Under the mutex.
};

/// The model with the data's names, kinds and ranges.
template <Explainable Model>
[[nodiscard]] PreparedModel<double> prepare_for(Model model, const Data& data) {
  // A model that checks its instances must know of the categories that a schema has added.
  if constexpr (requires { model.set_features(data.features()); }) model.set_features(data.features());
  PreparedModel<double> ready(model, data.options().rule);
  ready.set_features(data.features());
  ready.set_classes(data.classes());
  return ready;
}

}  // namespace explore::detail
