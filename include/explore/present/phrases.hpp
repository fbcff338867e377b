#pragma once

#include <algorithm>
#include <limits>
#include <set>
#include <string>
#include <vector>

#include "explore/present/cells.hpp"
#include "explore/study/inquiry.hpp"

// What several measures say of a study, a request and a row.
namespace explore::detail {

template <class Found>
[[nodiscard]] const Inquiry& inquiry_of(const Found& found) {
  if (!found.inquiry) fail("these findings did not come from a Study. Ask one for them.");
  return *found.inquiry;
}

/// One answer, with what every account of it needs at hand.
struct Telling {
  /// `told` must outlive this.
  explicit Telling(const Answer& told)
      : answer(told),
        asked(inquiry_of(told)),
        model(asked.model()),
        features(model.features()),
        feature_names(asked.names.feature_names()),
        classes(model.classes()),
        x(told.x) {}

  const Answer& answer;
  const Inquiry& asked;
  const PreparedModel<double>& model;
  const Features<double>& features;
  const Names& feature_names;
  const Names& classes;
  const Vector<double>& x;

  [[nodiscard]] const std::string& predicted() const { return classes[answer.class_index]; }

  [[nodiscard]] bool is_regressor() const { return asked.is_regressor(); }
  [[nodiscard]] bool has_classes() const { return decision_of(model).has_classes(); }
  [[nodiscard]] bool has_bands() const { return decision_of(model).has_bands(); }
  /// The names of the model's scores and confidences, which under cuts are not those of the classes.
  [[nodiscard]] Names own_classes() const { return has_bands() ? bare_codes(2) : classes; }
  /// The model's confidence in its class. Under cuts, the one that they are made in. A regressor's value.
  [[nodiscard]] double confidence() const {
    return answer.confidence[has_bands() || is_regressor() ? 1 : answer.class_index];
  }
  [[nodiscard]] double confidence(const Counterfactual<double>& found) const {
    return has_bands() ? confidence_before_bands(model, found.point)[1] : found.confidence;
  }

  /// A confidence, or a regressor's value.
  [[nodiscard]] std::string output_text(double output, Rounding way = Rounding::nearest) const {
    constexpr int digits = 6;
    if (!is_regressor()) return percent(output, way);
    // Rounding must not take it into another band.
    const double shown = to_digits(output, digits, way);
    const std::vector<double>& cuts = asked.study->data.options().rule.cuts;
    const auto is_passed = [&](double cut) { return (shown > cut) != (output > cut); };
    return std::any_of(cuts.begin(), cuts.end(), is_passed) ? in_full(output) : rounded(shown, digits);
  }

  /// Feature i of a point, in the user's terms.
  [[nodiscard]] std::string value(const Vector<double>& point, Index i) const {
    const auto unknown = answer.row.new_categories.find(i);
    if (unknown == answer.row.new_categories.end()) return value_text(features[i], point[i]);
    return value_text(features[i], point[i], unknown->second);
  }
  [[nodiscard]] std::string value(Index i) const { return value(x, i); }

  /// Each feature's step as a share of its range, without its sign.
  [[nodiscard]] Vector<double> shares_of_range(const Vector<double>& steps) const {
    const Box<double> domain = domain_around(features, x);
    const Eigen::ArrayXd ranges = domain.upper - domain.lower;
    return (steps.array() == 0).select(0, steps.array().abs() / (ranges > 0).select(ranges, 1));
  }

  /// "lowering a by 2 and raising b by 0.5", the largest first, for a boundary and its printed_steps.
  [[nodiscard]] std::string steps_in_words(const BoundaryPoint<double>& boundary,
                                           const Vector<double>& steps) const {
    constexpr std::size_t most = 3;
    const Vector<double> shares = shares_of_range(steps);
    std::vector<Index> moved;
    for (Index i = 0; i < shares.size(); ++i) {
      if (shares[i] > 0) moved.push_back(i);
    }
    std::stable_sort(moved.begin(), moved.end(), [&](Index a, Index b) { return shares[a] > shares[b]; });
    Names words;
    for (const Index i : moved) {
      if (words.size() == most) break;
      words.push_back(concat(steps[i] < 0 ? "lowering " : "raising ", feature_names[i], " by ",
                             amount_text(features[i], {x[i], boundary.direction[i], steps[i]})));
    }
    if (moved.size() > most)
      words.push_back(concat("making ", counted(moved.size() - most, "smaller change")));
    return words.empty() ? "the slightest change" : listed(words);
  }

  /// The target of a search, or what stands for any.
  [[nodiscard]] std::string goal(std::optional<Index> target) const {
    return target ? classes[*target] : "another class";
  }
};

[[nodiscard]] inline std::string units_in_words(const Request& request) {
  const std::string_view norm = request.norm == Norm::linf ? "L-infinity"
                                : request.norm == Norm::l1 ? "L1"
                                                           : "L2";
  return concat(norm, request.weights.empty() ? "" : ", weighted", ", in ",
                request.units == Units::raw ? "raw" : "range", " units");
}

[[nodiscard]] inline std::string share_or_own(const std::vector<double>& down, const std::vector<double>& up,
                                              std::string_view of = "range") {
  const bool alike = down == up && std::count(down.begin(), down.end(), down[0]) == std::ssize(down);
  if (!alike) return concat("each feature's own share of its ", of);
  return concat(given_percent(down[0], rounded(100 * down[0]) + "%"), " of each ", of);
}

/// Completes "The neighbourhood is ...".
[[nodiscard]] inline std::string neighbourhood_in_words(const Inquiry& asked) {
  const ChosenNeighbourhood::Shape& shape = asked.neighbourhood->shape();
  std::string words = "the box of " + asked.names.option("box");
  if (const auto* cuboid = std::get_if<Cuboid>(&shape)) {
    words = "changes of up to " + share_or_own(cuboid->down, cuboid->up);
  } else if (const auto* relative = std::get_if<Relative>(&shape)) {
    words = "changes of up to " + share_or_own(relative->down, relative->up, "value");
  } else if (const auto* gaussian = std::get_if<Gaussian>(&shape)) {
    words = "normal errors with a deviation of " + share_or_own(gaussian->deviations, gaussian->deviations);
  } else if (const auto* ball = std::get_if<Ball>(&shape)) {
    words = concat("a ball with a radius of ", given_percent(ball->radius, percent(ball->radius)),
                   " of the ranges");
  } else if (std::holds_alternative<Histograms>(shape)) {
    words = "the errors of " + asked.names.option("histogram");
  }
  Names varying;
  for (const Index i : asked.neighbourhood->varying()) varying.push_back(asked.names.feature_names()[i]);
  return varying.empty() ? words : concat(words, ", in ", listed(varying), " only");
}

/// A sentence on where the ranges came from.
[[nodiscard]] inline std::string ranges_in_words(const Data& data) {
  const std::set used(data.range_sources().begin(), data.range_sources().end());
  const std::string& schema = data.options().schema_name;
  Names sources;
  if (used.contains(RangeSource::schema))
    sources.push_back(concat("the schema", schema.empty() ? "" : " ", schema));
  if (used.contains(RangeSource::model)) sources.emplace_back("the model file");
  if (used.contains(RangeSource::background)) {
    sources.push_back(concat("the least and greatest values in ", counted(data.background().rows(), "row"),
                             " of ", DataAccess::background_name(data)));
  }
  if (used.contains(RangeSource::box)) sources.push_back(OptionNames{data.options().style}("box"));
  return sources.empty() ? "No feature has a range."
                         : concat("The features' ranges come from ", listed(sources), ".");
}

/// A sentence on the decision, where that has a threshold or cuts. `as_percent` is the medium's usual form.
[[nodiscard]] inline std::string decision_in_words(const Inquiry& asked,
                                                   std::string (*as_percent)(double, Rounding)) {
  const DecisionRule& rule = asked.study->data.options().rule;
  const auto level = [&](double p) { return given_percent(p, as_percent(p, Rounding::nearest)); };
  if (rule.threshold) {
    return concat("The model predicts ", asked.model().classes()[1],
                  " where its confidence in that is above ", level(*rule.threshold), ".");
  }
  Names cuts;
  for (const double cut : rule.cuts) cuts.push_back(asked.is_regressor() ? in_full(cut) : level(cut));
  if (cuts.empty()) return "";
  return concat("The classes are bands of the model's ", asked.is_regressor() ? "value" : "confidence",
                ", cut at ", listed(cuts), ".");
}

/// A phrase for the steps, one for each feature's levels, and one for each rule.
[[nodiscard]] inline Names recourse_limits_in_words(const Features<double>& features,
                                                    const AllowedChanges& allowed,
                                                    std::size_t most_listed = 8) {
  Names phrases;
  Names steps;
  for (const StepSize& step : allowed.step)
    steps.push_back(concat(in_full(step.size), " for ", features[step.feature].name));
  if (!steps.empty()) phrases.push_back("steps of " + listed(steps, most_listed));
  for (const auto& [i, codes] : allowed.levels) {
    Names levels;
    for (const double code : codes) levels.push_back(value_text(features[i], code));
    phrases.push_back(
        concat(features[i].name, levels.size() == 1 ? " as " : " among ", listed(levels, most_listed)));
  }
  for (const LinearRule& rule : allowed.require) {
    const std::string text = printable(rule.text);
    if (phrases.empty() || phrases.back() != text) phrases.push_back(text);  // A chain is several rules.
  }
  return phrases;
}

/// A phrase for each limit that the searches have besides the ranges. A list names `most_listed` at most.
[[nodiscard]] inline Names limits_in_words(const Inquiry& asked, std::size_t most_listed) {
  const Request& request = asked.request;
  Names limits;
  std::optional<Index> target = asked.nearest ? asked.nearest->target : std::nullopt;
  if (asked.counterfactual) target = asked.counterfactual->target;
  if (target && !asked.audit) limits.push_back("the target class " + asked.model().classes()[*target]);
  const auto add = [&](const Names& names, std::string_view how) {
    if (!names.empty()) limits.push_back(concat(listed(names, most_listed), " ", how));
  };
  add(request.features, "alone changing");
  const auto add_with_the_schemas = [&](Names names, Change change, std::string_view how) {
    for (const Feature<double>& feature : asked.study->data.features()) {
      if (feature.change == change && !find_feature(names, feature.name)) names.push_back(feature.name);
    }
    add(names, how);
  };
  add_with_the_schemas(request.fix, Change::fixed, "held");
  add_with_the_schemas(request.only_up, Change::only_up, "only rising");
  add_with_the_schemas(request.only_down, Change::only_down, "only falling");
  for (const FeatureLimits& within : request.within) {
    limits.push_back(concat(within.feature,
                            std::isfinite(within.lower) ? " from " + in_full(within.lower) : "",
                            std::isfinite(within.upper) ? " up to " + in_full(within.upper) : ""));
  }
  if (request.max_changes) limits.push_back("at most " + counted(*request.max_changes, "change"));
  if (const AllowedChanges* allowed = asked.allowed_changes()) {
    const Names further = recourse_limits_in_words(asked.model().features(), *allowed, most_listed);
    limits.insert(limits.end(), further.begin(), further.end());
  }
  if (!asked.counterfactual) return limits;
  const CounterfactualOptions& options = *asked.counterfactual;
  const auto add_for_counterfactuals = [&](std::string_view what, double share) {
    limits.push_back(
        concat(what, " of ", given_percent(share, rounded(100 * share) + "%"), " for counterfactuals"));
  };
  if (options.or_more) limits.emplace_back("counterfactuals that hold further on");
  if (options.near_background) limits.emplace_back("counterfactuals near a row of the background");
  if (options.margin > 0) add_for_counterfactuals("a margin", options.margin);
  if (options.least_confidence > 0) add_for_counterfactuals("a least confidence", options.least_confidence);
  return limits;
}

/// Within which limits a picture's searches are proven.
[[nodiscard]] inline std::string limits_note(
    const Inquiry& asked, std::size_t most_listed = std::numeric_limits<std::size_t>::max()) {
  std::string text = concat(asked.audit ? "Counterfactuals" : "Searches", " keep to the ranges");
  for (const std::string& limit : limits_in_words(asked, most_listed)) text += "; " + limit;
  return text + ".";
}

/// The user's note, and then how the model decides and how distances are measured.
[[nodiscard]] inline std::string request_note(const Inquiry& asked, std::string note) {
  for (const std::string& sentence : {decision_in_words(asked, brief_percent),
                                      concat("Distances are ", units_in_words(asked.request), ".")}) {
    note += concat(note.empty() || sentence.empty() ? "" : " ", sentence);
  }
  return note;
}

/// All that a reader of a figure must know of the request.
[[nodiscard]] inline std::string picture_note(const Inquiry& asked, const std::string& note) {
  return concat(request_note(asked, note), " ", limits_note(asked));
}

}  // namespace explore::detail
