#pragma once

#include "explore/regions/prepared_model.hpp"

// Preparing a model instantiates every engine, so one file does it for the whole program.
namespace explore::cli {

[[nodiscard]] PreparedModel<double> prepare(const AnyModel<double>& model, const DecisionRule& rule);
[[nodiscard]] Engine engine_named(std::string_view name);

}  // namespace explore::cli
