#pragma once

#include <string>
#include <vector>

#include "explore/present/advice.hpp"
#include "explore/present/layout.hpp"
#include "explore/present/record.hpp"
#include "explore/study/study.hpp"

namespace explore::detail {

[[nodiscard]] inline std::string_view kind_in_words(const Feature<double>& feature) {
  return json::kind_names.at(static_cast<std::size_t>(feature.kind));
}

[[nodiscard]] inline std::string_view change_in_words(const Feature<double>& feature) {
  return json::change_names.at(static_cast<std::size_t>(feature.change));
}

[[nodiscard]] inline std::string_view exactness_in_words(const Abilities& abilities) {
  if (abilities.only_runs) return "It can only be run, so answers will come from samples.";
  if (abilities.exact) return "Answers will be exact where the time limit allows.";
  return "It is curved or has parts of unlike kinds, so answers will be proven bounds.";
}

[[nodiscard]] inline std::string outputs_in_words(const Data& data) {
  if (!data.options().regressor) return concat("Its classes are ", listed(data.classes()), ".");
  if (data.classes().empty()) return "It is a regressor.";
  return concat("It is a regressor, whose bands are ", listed(data.classes()), ".");
}

[[nodiscard]] inline std::string inspection_text(const Study& study) {
  std::vector<Names> rows{{"feature", "kind", "values", "may change", "may be missing"}};
  for (const Feature<double>& f : study.model().features()) {
    const std::string range = std::isnan(f.min) ? "" : concat(rounded(f.min, 7), " to ", rounded(f.max, 7));
    Names numbers;
    for (const double value : f.missing_values) numbers.push_back(in_full(value));
    const std::string may_be_missing = numbers.empty() ? "yes" : "yes, also as " + listed(numbers);
    rows.push_back({f.name, concat(kind_in_words(f)), f.categories.empty() ? range : listed(f.categories, 8),
                    f.change == Change::any ? "" : concat(change_in_words(f)),
                    f.accepts_missing ? may_be_missing : ""});
  }
  const std::string_view exactness = exactness_in_words(geometry_of(study.model()).abilities());
  const std::string& name = study.data().options().model_name;
  const std::string what = concat(name == StudyOptions{}.model_name ? "The model" : name, " is ",
                                  PreparedAccess::parts(study.model()).summary.in_words, ". ",
                                  outputs_in_words(study.data()), " ", exactness);
  return concat(paragraph(what, 0), "\n", aligned("lllll", rows), "\n",
                paragraph(ranges_in_words(study.data()), 0));
}

inline void add_facts(const Study& study, Record& record) {
  const PreparedModel<double>& model = study.model();
  const ModelSummary& summary = PreparedAccess::parts(model).summary;
  Json features = Json::array();
  for (std::size_t i = 0; i < model.features().size(); ++i) {
    const Feature<double>& f = model.features()[i];
    const RangeSource source = study.data().range_sources()[i];
    features.push_back({{"name", f.name},
                        {"kind", kind_in_words(f)},
                        {"min", f.min},
                        {"max", f.max},
                        {"range_from", source == RangeSource::none ? Json() : Json(to_string(source))},
                        {"categories", f.categories},
                        {"change", change_in_words(f)},
                        {"accepts_missing", f.accepts_missing},
                        {"missing_values", f.missing_values}});
  }
  record.add("kind", summary.kind);
  record.add_column("features", features.size());
  record.add_key("features", std::move(features));
  record.add_column("classes", study.data().classes().size());
  record.add_key("classes", study.data().classes());
  for (const auto& [part, count] : summary.sizes) record.add(part, count);
  record.add("exact", geometry_of(model).abilities().exact);
  record.add("regressor", study.data().options().regressor);
}

}  // namespace explore::detail
