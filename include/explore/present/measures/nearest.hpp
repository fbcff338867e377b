#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "explore/present/advice.hpp"
#include "explore/present/image_text.hpp"
#include "explore/present/limits.hpp"
#include "explore/present/record.hpp"

namespace explore::detail {

[[nodiscard]] inline std::string nearest_verdict(const Telling& told,
                                                 const NearestBoundary<double>& nearest) {
  const std::optional<Index> target = told.asked.nearest->target;
  if (nearest.status == Status::none)
    return concat("No allowed change of the numbers leads to ", told.goal(target), ".");
  if (!nearest.boundary)
    return concat("The search stopped before it found the least change that leads to ", told.goal(target),
                  ".");
  const BoundaryPoint<double>& boundary = *nearest.boundary;
  if (boundary.to_class == told.answer.class_index && boundary.distance == 0)
    return concat("It is ", told.goal(target), " already.");
  const Vector<double> steps = printed_steps(told.model, told.x, boundary);
  const double largest = told.shares_of_range(steps).maxCoeff();
  // A far point that is not proven nearest says nothing of how clear the decision is.
  const bool proven_far = nearest.lower_bound > 0.9 * boundary.distance && !target;
  const std::string_view judgement = largest < 0.02  ? "This is a very close decision: "
                                     : largest < 0.1 ? "This is a fairly close decision: "
                                     : proven_far    ? "This decision takes a large change to reverse: "
                                                     : "A large change would reverse it: ";
  const std::string at_most = percent(largest, Rounding::up);
  return concat(
      judgement, told.steps_in_words(boundary, steps), " would make it ", told.classes[boundary.to_class],
      largest == 0 ? "." : concat(", and no feature moves by more than ", at_most, " of its range."));
}

[[nodiscard]] inline std::string nearest_proof(const Telling& told, const NearestBoundary<double>& nearest) {
  const std::string limits = SearchLimits(told, *told.asked.nearest).in_words(nearest.status);
  if (nearest.status == Status::none) return concat("That is proven ", limits, ".");
  const std::string distance = nearest.boundary
                                   ? concat("The distance is ", rounded(nearest.boundary->distance), " (",
                                            units_in_words(told.asked.request), ")")
                                   : "";
  if (nearest.status == Status::exact) return concat(distance, ", proven the least ", limits, ".");
  return concat(distance, distance.empty() ? "It" : "; it",
                " is proven only that no boundary is nearer than ",
                rounded(nearest.lower_bound, 4, Rounding::down), " ", limits, ". ",
                advice(told.asked, nearest, {"features", "fix"}));
}

/// For each feature, its value just past the boundary. Empty if it stays.
[[nodiscard]] inline Names values_at_boundary(const Telling& told, const NearestBoundary<double>& nearest) {
  Names cells(told.x.size());
  if (!nearest.boundary) return cells;
  const Vector<double> point =
      PastBoundary<double>(told.model, told.x, *nearest.boundary, Shown::values).find();
  for (Index i = 0; i < point.size(); ++i) {
    const double step = point[i] - told.x[i];
    if (!(std::abs(step) > 0)) continue;
    cells[i] = is_a_hair(told.features[i], {told.x[i], nearest.boundary->direction[i], step})
                   ? concat(step < 0 ? "just under " : "just over ", told.value(i))
                   : told.value(point, i);
  }
  return cells;
}

[[nodiscard]] inline std::string alone_cell(const Telling& told, Move move,
                                            const FeatureDistances<double>& distances) {
  const Feature<double>& feature = told.features[move.feature];
  const std::optional<SingleChange<double>>& change = move.up ? distances.up : distances.down;
  if (!has_axis(feature) || std::isnan(told.x[move.feature])) return "";
  if (!change)
    return (move.up ? distances.up_status : distances.down_status) == Status::none
               ? "-"
               : std::string(not_searched);
  const std::string amount = amount_text(
      feature, {told.x[move.feature], change->amount, printed_amount(told.model, told.x, move, *change)});
  return told.classes.size() > 2 ? concat(amount, " (", told.classes[change->to_class], ")") : amount;
}

/// Ranks the features by their share of the nearest step, after those that alter the class alone.
[[nodiscard]] inline Vector<double> closeness_by_feature(const Telling& told) {
  const std::optional<BoundaryPoint<double>>& boundary = told.answer.nearest->boundary;
  Vector<double> sizes =
      told.shares_of_range(boundary ? boundary->direction : Vector<double>::Zero(told.x.size()));
  for (Index i = 0; i < sizes.size(); ++i) {
    const FeatureDistances<double>& alone = told.answer.featurewise->features[i];
    if (alone.down || alone.up) sizes[i] += 1;
  }
  return sizes;
}

/// What `explain` says of an image in place of the table.
[[nodiscard]] inline std::string single_pixels_sentence(const Telling& told) {
  const std::vector<FeatureDistances<double>>& all = told.answer.featurewise->features;
  const auto count = static_cast<std::size_t>(std::count_if(
      all.begin(), all.end(), [](const FeatureDistances<double>& one) { return one.down || one.up; }));
  if (count > 0) return concat(" Of its values, ", count, " can alter the class alone; nearest lists them.");
  return told.answer.featurewise->status == Status::bounded ? "" : " No single value can alter the class.";
}

[[nodiscard]] inline std::string distances_table(const Telling& told) {
  const Names at_boundary = values_at_boundary(told, *told.answer.nearest);
  std::vector<Names> rows{
      {"feature", "value", "at the boundary", "alone, down by", "alone, up by", "alone, switched to"}};
  bool any_ruled_out = false;
  bool any_unknown = false;
  for (Index i = 0; i < told.x.size(); ++i) {
    const FeatureDistances<double>& distances = told.answer.featurewise->features[i];
    const std::string down = alone_cell(told, {i, false}, distances);
    const std::string up = alone_cell(told, {i, true}, distances);
    any_ruled_out = any_ruled_out || down == "-" || up == "-";
    any_unknown = any_unknown || down == not_searched || up == not_searched;
    rows.push_back({told.feature_names[i], told.value(i), at_boundary[i], down, up,
                    listed(other_categories(told.features, i, distances), 6)});
  }
  const std::string key = concat(
      "\"Alone\" is the least change of that one feature that alters the class",
      any_ruled_out || !any_unknown ? "; - means that none in its range does" : "",
      any_unknown ? concat("; ", not_searched, " means that it was not searched to the end") : "", ".");
  return concat(feature_table(told, "lrrrrl", rows, closeness_by_feature(told)), "\n", paragraph(key));
}

/// Empty unless the search for feature-wise distances stopped early.
[[nodiscard]] inline std::string featurewise_doubt(const Telling& told) {
  const FeaturewiseDistances<double>& featurewise = *told.answer.featurewise;
  if (featurewise.status != Status::bounded) return "";
  const bool found_any = std::any_of(featurewise.features.begin(), featurewise.features.end(),
                                     [](const FeatureDistances<double>& one) { return one.down || one.up; });
  std::string doubt =
      found_any ? "Each change of one feature alone does alter the class, but a smaller one may exist."
                : "A change of one feature alone may exist.";
  if (featurewise.stopped_by == StopReason::time || featurewise.stopped_by == StopReason::cells)
    doubt += concat(" To search on, ", raise_the_limit(told.asked, *featurewise.stopped_by), ".");
  return doubt;
}

/// The nearest boundary and the feature-wise distances.
[[nodiscard]] inline std::string distances_text(const Telling& told) {
  const NearestBoundary<double>& nearest = *told.answer.nearest;
  const std::string lead = concat(nearest_verdict(told, nearest), " ", nearest_proof(told, nearest));
  const bool is_brief = is_image(told) && told.asked.request.question == Question::explain;
  const std::string text =
      is_brief ? section(lead + single_pixels_sentence(told), "") : section(lead, distances_table(told));
  const std::string doubt = featurewise_doubt(told);
  return doubt.empty() ? text : text + section(doubt, "");
}

inline void add_featurewise(const Telling& told, Record& record) {
  const FeaturewiseDistances<double>& featurewise = *told.answer.featurewise;
  Json list = Json::array();
  for (std::size_t i = 0; i < featurewise.features.size(); ++i) {
    const FeatureDistances<double>& distances = featurewise.features[i];
    const std::string& name = told.feature_names[i];
    const bool is_category = told.features[i].kind == FeatureKind::category;
    Json entry{{"feature", name}};
    for (const auto& [way, change] : {std::pair{"down", distances.down}, {"up", distances.up}}) {
      entry[way] = change ? Json(change->amount) : Json();
      if (!is_category) record.add_column(concat(way, ":", name), entry[way]);
      entry[concat(way, "_to_class")] = change ? Json(change->to_class) : Json();
    }
    if (!has_axis(told.features[i])) {
      const Names names = other_categories(told.features, static_cast<Index>(i), distances);
      const std::vector<CategoryChange>& changes = is_category ? distances.categories : distances.levels;
      const auto add_column = is_category ? &Record::add_column : &Record::add_final_column;
      (record.*add_column)(concat("categories:", name), listed(names, names.size()), ColumnType::text);
      entry["categories"] = Json::array();
      for (std::size_t k = 0; k < names.size(); ++k)
        entry["categories"].push_back({{"category", names[k]}, {"to_class", changes[k].to_class}});
    }
    entry["down_status"] = to_string(distances.down_status);
    entry["up_status"] = to_string(distances.up_status);
    list.push_back(std::move(entry));
  }
  record.add_key("featurewise", std::move(list));
  record.add_ending("featurewise_", featurewise, told.asked.request);
}

/// `prefix` is that of the nearest boundary's status.
inline void add_distances(const Telling& told, std::string_view prefix, Record& record) {
  const NearestBoundary<double>& nearest = *told.answer.nearest;
  const auto& boundary = nearest.boundary;
  record.add("distance", boundary ? Json(boundary->distance) : Json());
  record.add_point("point", told.features, boundary ? values_of(told, boundary->point) : Json());
  record.add_each("direction", told.feature_names, boundary ? list_of(boundary->direction) : Json());
  record.add("to_class", boundary ? Json(boundary->to_class) : Json(), ColumnType::whole_number);
  record.add("to_label", boundary ? Json(told.classes[boundary->to_class]) : Json(), ColumnType::text);
  record.add("lower_bound", nearest.lower_bound);
  record.add_ending(prefix, nearest, told.asked.request);
  SearchLimits(told, *told.asked.nearest).add_to(record);
  add_featurewise(told, record);
}

[[nodiscard]] inline std::string by_class_text(const Telling& told) {
  std::vector<Names> rows{{"class", "distance", "status", "reached by"}};
  for (Index k = 0; k < std::ssize(told.answer.by_class); ++k) {
    if (k == told.answer.class_index) continue;
    const NearestBoundary<double>& nearest = told.answer.by_class[k];
    Names& row = rows.emplace_back(Names{told.classes[k],
                                         nearest.status == Status::none ? "-" : std::string(not_searched),
                                         concat(to_string(nearest.status)), ""});
    if (!nearest.boundary) continue;
    row[1] = rounded(nearest.boundary->distance);
    row[3] = told.steps_in_words(*nearest.boundary, printed_steps(told.model, told.x, *nearest.boundary));
  }
  return section("The nearest boundary of each class:", aligned("lrll", rows));
}

inline void add_by_class(const Telling& told, Record& record) {
  Json list = Json::array();
  for (Index k = 0; k < std::ssize(told.answer.by_class); ++k) {
    const NearestBoundary<double>& nearest = told.answer.by_class[k];
    const auto& boundary = nearest.boundary;
    Json entry{{"to_class", k},
               {"to_label", told.classes[k]},
               {"distance", boundary ? Json(boundary->distance) : Json()},
               {"point", boundary ? values_of(told, boundary->point) : Json()},
               {"direction", boundary ? list_of(boundary->direction) : Json()},
               {"lower_bound", nearest.lower_bound},
               {"status", to_string(nearest.status)}};
    entry.update(Record::ending_of(nearest, told.asked.request));
    record.add_column(concat("distance:", told.classes[k]), entry["distance"]);
    record.add_column(concat("status:", told.classes[k]), entry["status"]);
    record.add_last_column(concat("stopped_by:", told.classes[k]), entry["stopped_by"], ColumnType::text);
    list.push_back(std::move(entry));
  }
  record.add_key("by_class", std::move(list));
}

}  // namespace explore::detail
