#include "model_files.hpp"

#include "explore/io/read_model.hpp"
#include "explore/io/schema.hpp"

namespace explore::cli {

AnyModel<double> load_model(const std::string& path) {
  return read_model<double>(path);
}

std::vector<bool> load_schema(const std::string& path, AnyModel<double>& model) {
  const Schema<double> schema = read_schema<double>(path);
  std::vector<bool> has_range(model.features().size());
  detail::within(path, [&] {
    const std::vector<Index> matches = detail::match_features(schema.features, model.features());
    for (std::size_t k = 0; k < matches.size(); ++k) {
      has_range[matches[k]] = schema.features[k].min || schema.features[k].max;
    }
    apply_schema(schema, model);
  });
  return has_range;
}

std::string schema_text(const Features& features, const Names& classes) {
  return to_schema_json(features, classes);
}

}  // namespace explore::cli
