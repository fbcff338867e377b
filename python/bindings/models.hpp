#pragma once

#include <mutex>

#include "explore/io/read_model.hpp"
#include "explore/io/schema.hpp"
#include "explore/model/black_box_model.hpp"
#include "explore/model/pipeline.hpp"
#include "gil.hpp"
#include "options.hpp"

namespace explore::python {

using Model = AnyModel<double>;
using Features = std::vector<Feature<double>>;

/// From dictionaries with the keys of the model file.
[[nodiscard]] inline Features features_of(const std::vector<nb::dict>& given) {
  Features features(given.size());
  for (std::size_t i = 0; i < given.size(); ++i) {
    Feature<double>& feature = features[i];
    read(given[i], "name", feature.name);
    read_choice(given[i], "kind", feature.kind,
                {{"number", FeatureKind::number},
                 {"integer", FeatureKind::integer},
                 {"category", FeatureKind::category}});
    read(given[i], "categories", feature.categories);
    read(given[i], "accepts_missing", feature.accepts_missing);
    read(given[i], "accepts_unknown", feature.accepts_unknown);
    read(given[i], "missing_values", feature.missing_values);
  }
  return features;
}

[[nodiscard]] inline nb::list feature_objects(const Features& features) {
  nb::list list;
  for (const Feature<double>& feature : features) {
    nb::dict entry;
    entry["name"] = text_object(feature.name);
    entry["kind"] = feature.kind == FeatureKind::category  ? "category"
                    : feature.kind == FeatureKind::integer ? "integer"
                                                           : "number";
    entry["categories"] = text_objects(feature.categories);
    entry["accepts_missing"] = feature.accepts_missing;
    entry["accepts_unknown"] = feature.accepts_unknown;
    entry["missing_values"] = feature.missing_values;
    list.append(entry);
  }
  return list;
}

/// The feature, its values by category and if missing, and the steps.
using GivenStep = std::tuple<std::string, double, std::vector<double>, std::vector<double>>;
using GivenColumn = std::tuple<Index, std::vector<double>, double, std::vector<GivenStep>>;

[[nodiscard]] inline std::vector<PipelineColumn> pipeline_of(const std::vector<GivenColumn>& given) {
  using Kind = ColumnStep::Kind;
  const std::map<std::string, Kind> kinds{
      {"add", Kind::add},           {"multiply", Kind::multiply},
      {"divide", Kind::divide},     {"round_to_float", Kind::round_to_float},
      {"impute", Kind::impute},     {"flag_missing", Kind::flag_missing},
      {"at_least", Kind::at_least}, {"at_most", Kind::at_most},
      {"bins", Kind::bins}};
  std::vector<PipelineColumn> columns;
  for (const auto& [feature, by_category, if_missing, steps] : given) {
    columns.push_back({.source = {feature, by_category, if_missing}});
    for (const auto& [kind, operand, edges, values] : steps)
      columns.back().steps.push_back({kinds.at(kind), operand, edges, values});
  }
  return columns;
}

/// A Python function that any thread may call. It runs once at a time, since few are written for more.
class SharedFunction {
 public:
  /// `function` must outlive every call. A reference of our own would be hidden from Python's collector.
  explicit SharedFunction(nb::handle function) : function_(function) {}

  /// The caller does not hold the GIL.
  [[nodiscard]] Matrix<double> operator()(const Matrix<double>& points) {
    const std::scoped_lock alone(mutex_);
    const WithGil gil;
    return matrix_of(call(function_, nb::cast(array_of(points))));
  }

 private:
  nb::handle function_;
  std::mutex mutex_;
};

[[nodiscard]] inline BlackBoxModel<double> black_box_of(nb::handle function,
                                                        const std::vector<nb::dict>& features,
                                                        Names classes) {
  const auto shared = std::make_shared<SharedFunction>(function);
  return {[shared](const Matrix<double>& points) { return (*shared)(points); }, features_of(features),
          std::move(classes)};
}

inline void bind_models(nb::module_& module) {
  using Unlocked = nb::call_guard<WithoutGil>;
  nb::class_<Model>(module, "Model")
      .def_static("read",
                  [](const nb::bytes& path) {
                    const std::string name(path.c_str(), path.size());
                    const WithoutGil released;
                    return read_model(name);
                  })
      .def_static(
          "parse", [](std::string_view text) { return parse_json_model(text); }, Unlocked())
      .def("features", [](const Model& model) { return feature_objects(model.features()); })
      .def("gives_value", [](const Model& model) { return model.link().gives_value(); })
      .def("classes", [](const Model& model) { return text_objects(model.classes()); })
      .def(
          "to_json", [](const Model& model) { return to_json(model); }, Unlocked())
      .def("with_schema",
           [](Model model, std::string_view schema) {
             apply_schema(parse_schema(schema), model);
             return model;
           })
      .def("behind_pipeline", [](const Model& model, const std::vector<nb::dict>& given_features,
                                 const std::vector<GivenColumn>& columns) {
        Features features = features_of(given_features);
        const WithoutGil released;
        return behind_pipeline(model, std::move(features), pipeline_of(columns));
      });
}

}  // namespace explore::python
