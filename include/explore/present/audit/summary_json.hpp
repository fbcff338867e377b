#pragma once

#include <string>

#include "explore/present/audit/words.hpp"
#include "explore/present/present.hpp"

// An audit's summary as the object that --json prints.
namespace explore::detail {

[[nodiscard]] inline Json json_of(const Value& value) {
  return std::visit(
      []<class Held>(const Held& held) {
        if constexpr (std::same_as<Held, std::monostate>) {
          return Json();
        } else {
          return Json(held);
        }
      },
      value);
}

[[nodiscard]] inline Json rate_json(const Statistic& rate) {
  if (!rate.value) return {};
  return {
      {"count", rate.count}, {"of", rate.of}, {"rate", *rate.value}, {"interval", {rate.lower, rate.upper}}};
}

/// The key `name` has the figure, and `name_interval` its two ends.
inline void add_statistic(const std::string& name, const Statistic& figure, Json& object) {
  object[name] = or_null(figure.value);
  object[name + "_interval"] = figure.value ? Json{figure.lower, figure.upper} : Json();
}

inline void add_median(const std::string& name, const Statistic& median, Json& object) {
  add_statistic(name, median, object);
  object[name + "_status"] = median.value ? Json(to_string(median.status)) : Json();
}

inline void add_tally(const AuditTally& tally, Json& object) {
  object["rows"] = tally.rows;
  object["class_counts"] = tally.class_counts;
  add_median("median_distance", tally.median_distance, object);
  add_statistic("mean_stays", tally.mean_stays, object);
  object["fragile"] = rate_json(tally.fragile);
  object["favoured"] = rate_json(tally.favoured);
  object["errors"] = rate_json(tally.errors);
  object["wrongly_refused"] = rate_json(tally.wrongly_refused);
  object["wrongly_favoured"] = rate_json(tally.wrongly_favoured);
  object["access"] = rate_json(tally.access);
  object["without_recourse"] = tally.without_recourse;
  add_median("median_cost", tally.median_cost, object);
}

inline void add_groups(const AuditSummary& summary, Json& object) {
  object["groups"] = Json::array();
  Json verdicts = Json::array();
  for (const GroupComparison& comparison : summary.groupings) {
    for (const AuditGroup& group : comparison.groups) {
      Json entry{{"feature", comparison.column}, {"value", json_of(group.value)}};
      add_tally(group, entry);
      add_statistic("favoured_ratio", group.favoured_ratio, entry);
      entry["flipped"] = rate_json(group.flipped);
      object["groups"].push_back(std::move(entry));
    }
    if (comparison.ignored) verdicts.push_back(Json::parse(to_json(*comparison.ignored)));
  }
  object["verify"] = std::move(verdicts);
}

[[nodiscard]] inline Json summary_json(const AuditSummary& summary) {
  const AuditPlan& plan = plan_of(summary);
  const Inquiry& asked = *plan.inquiry;
  const auto label = [&](std::optional<Index> k) { return k ? Json(plan.classes()[*k]) : Json(); };
  Json object{{"classes", plan.classes()},
              {"favourable", label(plan.favourable)},
              {"of_class", label(asked.shap ? asked.shap->class_index : std::nullopt)}};
  add_tally(summary, object);
  object["outside_ranges"] = summary.outside_ranges;
  object["inexact_distances"] = summary.inexact_distances;
  object["inexact_shares"] = summary.inexact_shares;
  object["inexact_recourse"] = summary.inexact_recourse;
  object["sampled_shap"] = summary.sampled_shap;
  object["agreement"] = rate_json(summary.agreement);
  for (const char* list : {"flips", "bands", "most_fragile", "features"}) object[list] = Json::array();
  for (const FlipCount& flips : summary.flips)
    object["flips"].push_back({{"size", flips.size}, {"rows", flips.rows}, {"at_most", flips.at_most}});
  for (const StayBand& band : summary.bands) {
    object["bands"].push_back(
        {{"from", band.from}, {"to", band.to}, {"rows", band.rows}, {"errors", rate_json(band.errors)}});
  }
  for (const AuditRow& row : summary.most_fragile) {
    object["most_fragile"].push_back({{"row", row.number},
                                      {"id", or_null(row.id)},
                                      {"label", label(row.class_index)},
                                      {"stays", or_null(row.stays.value)},
                                      {"distance", or_null(row.distance.value)}});
  }
  for (std::size_t i = 0; i < summary.features.size(); ++i) {
    const FeatureTally& feature = summary.features[i];
    object["features"].push_back({{"feature", plan.feature_names()[i]},
                                  {"mean_shap", or_null(feature.mean_shap)},
                                  {"leads", feature.leads},
                                  {"main_reason", feature.main_reason}});
  }
  add_groups(summary, object);
  return object;
}

}  // namespace explore::detail
