#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "explore/present/audit/words.hpp"

// The sections on the file as a whole.
namespace explore::detail {

[[nodiscard]] inline Json band_filter(const StayBand& band) {
  return {{"stays", {band.from, band.to == 1 ? 2 : band.to}}, {"label", "Stays " + band_name(band)}};
}

[[nodiscard]] inline Chart flips_chart(const AuditSummary& summary) {
  const AuditPlan& plan = plan_of(summary);
  const Request& request = plan.inquiry->request;
  Chart chart{.kind = Chart::Kind::columns,
              .unit = Chart::Unit::share,
              .title = "Decisions that an error of each size can flip",
              .note = concat("The size is the distance (", units_in_words(request), ").")};
  if (request.units == Units::range && request.weights.empty()) {
    chart.note += request.norm == Norm::linf
                      ? " 1% lets every feature move by a hundredth of its range."
                      : " 1% is a hundredth of one feature's range, or less of each of several.";
  }
  for (const FlipCount& flips : summary.flips) {
    const std::string size = size_text(plan, flips.size);
    ChartItem item = count_item(size, flips.rows, summary.rows);
    item.filter = {{"within", flips.size}, {"label", "Distance up to " + size}};
    if (flips.at_most > flips.rows) {
      item.interval = {*item.value, share_of(flips.at_most, summary.rows)};
      item.detail += concat(" for certain, and at most ", count_text(flips.at_most));
    }
    chart.items.push_back(std::move(item));
  }
  if (summary.inexact_distances > 0)
    chart.note += " A whisker reaches to the most that the searches leave open.";
  return chart;
}

[[nodiscard]] inline Section fragility_section(const AuditSummary& summary) {
  const Inquiry& asked = *plan_of(summary).inquiry;
  Section section{.id = "fragility", .title = "How fragile the decisions are"};
  if (asked.nearest) {
    section.text.emplace_back(
        "A row's distance is the least change of its numbers that alters the class, "
        "whether or not anyone could make that change on purpose.");
    section.charts.push_back(flips_chart(summary));
  }
  section.text.push_back(
      concat("Stays is the share of a row's neighbourhood that keeps its class. The neighbourhood is ",
             neighbourhood_in_words(asked),
             asked.request.switches.empty() ? "" : ", and categories that may switch", "."));
  Chart shares{
      .kind = Chart::Kind::columns, .unit = Chart::Unit::share, .title = "Rows by the share that stays"};
  for (const StayBand& band : summary.bands) {
    shares.items.push_back(count_item(band_name(band), band.rows, summary.rows));
    shares.items.back().filter = band_filter(band);
  }
  section.charts.push_back(std::move(shares));
  return section;
}

[[nodiscard]] inline Section most_fragile_section(const AuditSummary& summary) {
  const AuditPlan& plan = plan_of(summary);
  const auto name = [](const Names& names, std::optional<Index> k) { return k ? names[*k] : ""; };
  const bool is_labelled = summary.errors.of > 0;
  const bool has_distances = plan.inquiry->nearest.has_value();
  SummaryTable table{{"row", "predicted", plan.inquiry->is_regressor() ? "value" : "confidence", "stays"},
                     "llrr"};
  if (has_distances) {
    table.head.insert(table.head.end(), {"distance", "to class", "mostly by"});
    table.alignment += "rll";
  }
  if (is_labelled) {
    table.head.emplace_back("true class");
    table.alignment += "l";
  }
  for (const AuditRow& row : summary.most_fragile) {
    Names line{row_name(row), plan.classes()[row.class_index], confidence_text(row), stays_text(row.stays)};
    if (has_distances) {
      line.insert(line.end(), {searched_text(row.distance), name(plan.classes(), row.to_class),
                               name(plan.feature_names(), row.leading_feature)});
    }
    if (is_labelled) line.push_back(name(plan.classes(), row.true_class));
    table.lines.push_back(std::move(line));
    table.row_numbers.push_back(row.number);
  }
  std::string ranking = "They are ranked by the share that stays.";
  if (summary.most_fragile.front().stays.value == 1 && summary.inexact_shares == 0) {
    ranking = "No row is in doubt: each one's whole neighbourhood keeps its class.";
  } else if (has_distances) {
    ranking += " Distance only breaks ties, since a row may sit on a boundary with a mere sliver behind it.";
  }
  return {.id = "most-fragile",
          .title = "The most fragile decisions",
          .text = {ranking},
          .table = std::move(table)};
}

/// The items with the greatest values above 0.
[[nodiscard]] inline Chart ranked(Chart chart) {
  constexpr std::size_t most = 12;
  std::erase_if(chart.items, [](const ChartItem& item) { return !(item.value > 0); });
  std::stable_sort(chart.items.begin(), chart.items.end(),
                   [](const ChartItem& a, const ChartItem& b) { return a.value > b.value; });
  if (chart.items.size() <= most) return chart;
  chart.note += concat(" These are the first ", most, " of ", chart.items.size(), ".");
  chart.items.erase(chart.items.begin() + most, chart.items.end());
  return chart;
}

[[nodiscard]] inline Section features_section(const AuditSummary& summary) {
  const AuditPlan& plan = plan_of(summary);
  const Inquiry& asked = *plan.inquiry;
  const std::size_t refused = summary.rows - summary.favoured.count;
  Chart shap{Chart::Kind::bars, Chart::Unit::number, "Mean size of the SHAP value"};
  Chart leads{Chart::Kind::bars, Chart::Unit::share, "The way to the nearest boundary",
              "The share of the rows in which each feature moves furthest."};
  Chart reasons{Chart::Kind::bars, Chart::Unit::share, "The main reason"};
  if (asked.shap) {
    shap.note = concat("Of ", shap_subject(plan, asked.shap->output, asked.shap->class_index), ", against ",
                       counted(asked.audit->reference.rows(), "background row"), ".");
  }
  if (plan.reasons > 0) {
    reasons.note = concat("The share of the rows ", not_favoured(plan),
                          " against which each feature counts most. By ", effects_note(plan));
  }
  for (std::size_t i = 0; i < summary.features.size(); ++i) {
    const FeatureTally& feature = summary.features[i];
    const std::string& name = plan.feature_names()[i];
    shap.items.push_back(
        {.label = name, .value = feature.mean_shap, .text = rounded(feature.mean_shap.value_or(0), 3)});
    leads.items.push_back(count_item(name, feature.leads, summary.rows));
    reasons.items.push_back(count_item(name, feature.main_reason, refused));
    reasons.items.back().filter = {{"reason", i}, {"label", "Main reason " + name}};
  }
  Section section{.id = "features", .title = "The features that decide"};
  for (const Chart& chart : {ranked(shap), ranked(leads), ranked(reasons)}) {
    if (!chart.items.empty()) section.charts.push_back(chart);
  }
  return section;
}

[[nodiscard]] inline Section errors_section(const AuditSummary& summary) {
  const ChartItem all = rate_item("", summary.errors);
  Chart chart{Chart::Kind::columns, Chart::Unit::share, "Wrong predictions, by the share that stays",
              "With 95% intervals."};
  for (const StayBand& band : summary.bands) {
    chart.items.push_back(rate_item(band_name(band), band.errors));
    chart.items.back().filter = band_filter(band);
  }
  return {.id = "errors",
          .title = "Errors against fragility",
          .text = {concat("Of the rows with a true class, the model gets ", all.text, " wrong (", all.detail,
                          ").")},
          .charts = {std::move(chart)}};
}

[[nodiscard]] inline Section recourse_section(const AuditSummary& summary) {
  const AuditPlan& plan = plan_of(summary);
  const std::size_t refused = summary.access.of;
  const std::size_t unknown = refused - summary.access.count - summary.without_recourse;
  Section section{.id = "recourse",
                  .title = "Recourse",
                  .text = {concat("A row's recourse is the least allowed change that makes it ",
                                  class_name(plan, plan.favourable.value()), ". ", recourse_limits(plan))}};
  if (summary.median_cost.value) {
    const ChartItem cost = item_of("", summary.median_cost, Chart::Unit::number);
    const std::string_view weighted = plan.inquiry->request.weights.empty() ? "" : " times its weight";
    section.text.push_back(concat("Its cost is its distance, in which a switched category counts as 1",
                                  weighted, ". The median is ", cost.text, " (", cost.detail, ")."));
  }
  Chart chart{Chart::Kind::bars, Chart::Unit::share, "The rows " + not_favoured(plan)};
  const auto add = [&](const std::string& label, std::size_t count, const char* status) {
    chart.items.push_back(count_item(label, count, refused));
    chart.items.back().filter = {{"recourse", status}, {"label", "Recourse " + label}};
  };
  add("found", summary.access.count, "found");
  add("proven not to exist", summary.without_recourse, "none");
  if (unknown > 0) add("not settled", unknown, "unknown");
  section.charts.push_back(std::move(chart));
  return section;
}

}  // namespace explore::detail
