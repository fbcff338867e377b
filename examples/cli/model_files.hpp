#pragma once

#include "explore/model/any_model.hpp"
#include "table.hpp"

// The library's readers, compiled once.
namespace explore::cli {

[[nodiscard]] AnyModel<double> load_model(const std::string& path);
/// Applies a schema file, and says for each feature whether it gave a range.
std::vector<bool> load_schema(const std::string& path, AnyModel<double>& model);
[[nodiscard]] std::string schema_text(const Features& features, const Names& classes);

}  // namespace explore::cli
