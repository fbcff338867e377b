#pragma once

#include <map>

#include "conversions.hpp"
#include "explore/study/study.hpp"
#include "explore/view/picture_options.hpp"

// From the dictionaries of explore._options to the library's structs.
namespace explore::python {

template <class Choice>
void read_choice(const nb::dict& given, const char* key, Choice& field,
                 const std::map<std::string, Choice>& choices) {
  if (given.contains(key)) field = choices.at(nb::cast<std::string>(given[key]));
}

[[nodiscard]] inline Question question_named(const std::string& name) {
  const std::map<std::string, Question> questions{
      {"explain", Question::explain},
      {"predict", Question::predict},
      {"probabilities", Question::probabilities},
      {"nearest", Question::nearest},
      {"boundaries", Question::boundaries},
      {"interactions", Question::interactions},
      {"counterfactual", Question::counterfactual},
      {"anchor", Question::anchor},
      {"shap", Question::shap},
      {"lime", Question::lime},
      {"regions", Question::regions},
      {"range", Question::range},
      {"evaluate", Question::lime},  // It takes LIME's options.
      {"verify", Question::range},   // It reads no question.
  };
  return questions.at(name);
}

using Ends = std::pair<double, double>;

[[nodiscard]] inline double setting_of(double value) {
  return value;
}
[[nodiscard]] inline Radius setting_of(Ends ends) {
  return {ends.first, ends.second};
}

/// A list of (feature, setting), in which no feature stands for all.
template <class Given, class Setting>
void read_per_feature(const nb::dict& given, const char* key, PerFeature<Setting>& field) {
  using Entries = std::vector<std::pair<std::optional<std::string>, Given>>;
  for (const auto& [feature, value] : value_or<Entries>(given, key)) {
    if (feature) {
      field.named.emplace_back(*feature, setting_of(value));
    } else {
      field.all = setting_of(value);
    }
  }
}

inline void read_neighbourhood(const nb::dict& given, Request& request) {
  read(given, "features", request.features);
  read_per_feature<Ends>(given, "radius", request.radius);
  read_per_feature<Ends>(given, "relative", request.relative);
  read_per_feature<double>(given, "gaussian", request.gaussian);
  read_per_feature<double>(given, "switch", request.switches);
  read(given, "ball", request.ball);
  read(given, "tolerance", request.tolerance);
  for (const auto& span : value_or<std::vector<std::optional<Names>>>(given, "box"))
    request.box.push_back(span ? std::optional(Span{span->at(0), span->at(1)}) : std::nullopt);
  using Histogram = std::tuple<std::string, std::vector<double>, std::vector<double>>;
  for (const auto& [feature, edges, weights] : value_or<std::vector<Histogram>>(given, "histogram"))
    request.histogram.push_back({feature, edges, weights});
}

inline void read_distance(const nb::dict& given, Request& request) {
  read_choice(given, "norm", request.norm, {{"l1", Norm::l1}, {"l2", Norm::l2}, {"linf", Norm::linf}});
  read_choice(given, "units", request.units, {{"range", Units::range}, {"raw", Units::raw}});
  read_per_feature<double>(given, "weights", request.weights);
  read(given, "target", request.target);
  read(given, "fix", request.fix);
  read(given, "only_up", request.only_up);
  read(given, "only_down", request.only_down);
  read(given, "max_changes", request.max_changes);
  read_per_feature<double>(given, "step", request.step);
  read(given, "require", request.require);
  for (const auto& [feature, ends] : value_or<std::vector<std::pair<std::string, Ends>>>(given, "within"))
    request.within.push_back({feature, ends.first, ends.second});
  for (const auto& [feature, levels] : value_or<std::vector<std::pair<std::string, Names>>>(given, "levels"))
    request.levels.push_back({feature, levels});
}

inline void read_explainers(const nb::dict& given, Request& request) {
  if (given.contains("methods")) request.methods.emplace();
  for (const std::string& name : value_or<Names>(given, "methods"))
    request.methods->push_back(question_named(name));
  read(given, "trade_off", request.trade_off);
  read(given, "least_confidence", request.least_confidence);
  read(given, "near_background", request.near_background);
  read(given, "or_more", request.or_more);
  read(given, "margin", request.margin);
  read(given, "precision", request.precision);
  read(given, "precision", request.precision_for_data);
  read(given, "for_data", request.for_data);
  read(given, "conditions", request.conditions);
  read_choice(given, "output", request.output,
              {{"confidence", Output::confidence}, {"score", Output::score}});
  read(given, "of_class", request.of_class);
  read(given, "samples", request.samples);
  read(given, "seed", request.seed);
}

[[nodiscard]] inline Request request_of(const std::string& command, const nb::dict& given) {
  Request request{.question = question_named(command)};
  read_neighbourhood(given, request);
  read_distance(given, request);
  read_explainers(given, request);
  read(given, "integer", request.integer);
  read(given, "one_hot", request.one_hot);
  read(given, "by_class", request.by_class);
  read(given, "polytopes", request.polytopes);
  read(given, "count", request.count);
  read(given, "time_limit", request.time_limit);
  read(given, "cell_limit", request.cell_limit);
  read(given, "threads", request.threads);
  read(given, "work", request.work);
  read_choice(given, "engine", request.engine,
              {{"auto", Engine()}, {"vertices", Engine::vertices()}, {"simplex", Engine::simplex()}});
  return request;
}

[[nodiscard]] inline PictureOptions picture_options_of(const nb::dict& given) {
  PictureOptions options;
  read(given, "plot", options.plot);
  read(given, "note", options.note);
  read(given, "title", options.title);
  read(given, "show_regions", options.show_regions);
  read_choice(given, "view", options.view,
              {{"slice", ViewKind::slice},
               {"plane", ViewKind::plane},
               {"tour", ViewKind::tour},
               {"cube", ViewKind::cube},
               {"curve", ViewKind::curve},
               {"image", ViewKind::image}});
  read(given, "along", options.along);
  read(given, "views", options.views);
  return options;
}

[[nodiscard]] inline StudyOptions study_options_of(const nb::dict& given) {
  StudyOptions options;
  read(given, "threshold", options.rule.threshold);
  read(given, "argmin", options.rule.argmin);
  read(given, "cuts", options.rule.cuts);
  read(given, "regressor", options.regressor);
  read(given, "columns", options.columns);
  read(given, "classes", options.classes);
  read(given, "label", options.label);
  read(given, "id", options.id);
  read(given, "check_against", options.check_against);
  read(given, "missing", options.missing);
  read(given, "integer", options.integer);
  read(given, "continuous", options.continuous);
  read(given, "image", options.image);
  if (given.contains("schema")) {
    try {
      options.schema = parse_schema(nb::cast<std::string>(given["schema"]));
    } catch (const Error& error) {
      throw Error(std::string("`schema`: ") + error.what());
    }
  }
  return options;
}

}  // namespace explore::python
