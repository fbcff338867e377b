#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "explore/present/audit/overview.hpp"
#include "explore/present/audit/settings.hpp"
#include "explore/view/audit/listing.hpp"
#include "explore/view/page.hpp"
#include "explore/view/save.hpp"

// An audit's page: the report of its most fragile rows, with the two keys that report/audit/ describes.
namespace explore::detail {

[[nodiscard]] inline Json chart_json(const Chart& chart) {
  constexpr std::array kinds{"columns", "bars", "intervals"};
  Json object{
      {"kind", kinds.at(static_cast<std::size_t>(chart.kind))}, {"title", chart.title}, {"note", chart.note}};
  const auto ticks = ticks_of(chart);
  for (const auto& [at, text] : ticks) object["ticks"].push_back({{"at", at}, {"text", text}});
  for (const ChartItem& item : chart.items) {
    const Json lower = item.interval ? Json(item.interval->lower) : Json();
    const Json upper = item.interval ? Json(item.interval->upper) : Json();
    object["items"].push_back({{"label", item.label},
                               {"value", or_null(item.value)},
                               {"lower", lower},
                               {"upper", upper},
                               {"text", item.text},
                               {"ends", item.ends},
                               {"detail", item.detail},
                               {"filter", item.filter}});
  }
  return object;
}

[[nodiscard]] inline Json section_json(const Section& section) {
  Json object{{"id", section.id},        {"title", section.title}, {"text", section.text},
              {"charts", Json::array()}, {"table", nullptr},       {"verdict", nullptr}};
  for (const Chart& chart : section.charts) object["charts"].push_back(chart_json(chart));
  if (!section.verdict_text.empty())
    object["verdict"] = {{"status", section.verdict}, {"text", section.verdict_text}};
  if (!section.table) return object;
  const SummaryTable& table = *section.table;
  object["table"] = {{"head", table.head}, {"alignment", table.alignment}, {"rows", Json::array()}};
  for (std::size_t k = 0; k < table.lines.size(); ++k) {
    const Json number = table.row_numbers.empty() ? Json() : Json(table.row_numbers[k]);
    object["table"]["rows"].push_back({{"number", number}, {"cells", table.lines[k]}});
  }
  return object;
}

[[nodiscard]] inline Json tiles_json(const AuditSummary& summary) {
  const AuditPlan& plan = plan_of(summary);
  Json tiles = Json::array();
  const auto add = [&](const std::string& label, const std::string& text, const std::string& note) {
    tiles.push_back({{"label", label}, {"text", text}, {"note", note}});
  };
  const auto add_rate = [&](const std::string& label, const Statistic& rate, const std::string& note) {
    if (rate.value) add(label, one_decimal(*rate.value), note);
  };
  add("Rows", count_text(summary.rows), "each one examined");
  if (plan.favourable)
    add_rate("Favoured", summary.favoured, "predicted " + class_name(plan, *plan.favourable));
  add_rate("Fragile", summary.fragile, concat("under ", fragile_below_text(), " stays"));
  if (summary.median_distance.value)
    add("Median distance", item_of("", summary.median_distance, Chart::Unit::number).text,
        "to the nearest boundary");
  add_rate("Wrong", summary.errors, "of the rows with a true class");
  add_rate("With recourse", summary.access, "of the rows not favoured");
  return tiles;
}

[[nodiscard]] inline Json record_json(const AuditPlan& plan, const AuditOptions& options) {
  Json record = Json::array();
  for (const AuditSource& source : options.sources) {
    record.push_back(Json::array({source.role, source.name}));
    if (!source.sha256.empty()) record.push_back(Json::array({source.role + ", SHA-256", source.sha256}));
  }
  for (const auto& [name, value] : SettingsList::of(plan, options))
    record.push_back(Json::array({name, value}));
  return record;
}

[[nodiscard]] inline Json key_json() {
  const std::array<std::pair<const char*, const char*>, 7> marks{
      {{"0.05", "A row's figure without a mark is exact."},
       {"≤", "A change of this size was found, but a smaller one may exist. So a median may be smaller too."},
       {"≥", "No change was found, and it is proven that none is smaller than this."},
       {"≈", "An estimate from samples. Its error follows where that is 0.2 points or more."},
       {"none", "It is proven that there is none. In a median, that counts as infinitely far."},
       {"not found", "The search stopped with neither a change nor a bound."},
       {"may flip", "It is not known whether a change of that feature alters the class."}}};
  Json key;
  for (const auto& [mark, meaning] : marks) key.push_back(Json::array({mark, meaning}));
  return key;
}

/// `pictured` are the answers that the report draws.
[[nodiscard]] inline Json audit_json(const AuditSummary& summary, const AuditOptions& options,
                                     const std::vector<Answer>& pictured) {
  const AuditPlan& plan = plan_of(summary);
  Json object{{"lead", overview_of(summary)},
              {"warnings", options.warnings ? options.warnings() : Names()},
              {"tiles", tiles_json(summary)},
              {"record", record_json(plan, options)},
              {"key", key_json()},
              {"groups", Json::array()},
              {"favourable", or_null(plan.favourable)},
              {"labelled", summary.errors.of > 0},
              {"limits", plan.inquiry->counterfactual ? recourse_limits(plan) : ""},
              {"effects", plan.reasons > 0 ? effects_note(plan) : ""},
              {"regressor", plan.inquiry->is_regressor()},
              {"pictured", Json::array()}};
  for (const Section& section : sections_of(summary)) object["sections"].push_back(section_json(section));
  for (std::size_t g = 0; g < plan.groups.size(); ++g) {
    Names values;
    for (const AuditGroup& group : summary.groupings[g].groups) values.push_back(cell_text(group.value));
    object["groups"].push_back(
        {{"name", plan.groups[g].name}, {"values", values}, {"isInput", plan.groups[g].feature.has_value()}});
  }
  for (const Answer& answer : pictured)
    object["pictured"].push_back(Json::array({answer.row.number.value(), answer.name}));
  return object;
}

/// `report` is the page of the pictured answers, whose data the audit's joins.
inline void save_audit_page(const AuditSummary& summary, const AuditOptions& options,
                            const std::vector<Answer>& pictured, std::string_view report,
                            const Listing& listing) {
  const std::size_t inside_the_data = full_page().opening.size() + 1;
  const std::string audit = script_text(nlohmann::json(audit_json(summary, options, pictured)));
  save_stream(options.report, [&](std::ostream& page) {
    page << report.substr(0, inside_the_data) << "\"audit\":" << audit << ",\"auditRows\":[";
    listing.write_to(page);
    page << "]," << report.substr(inside_the_data);
  });
}

}  // namespace explore::detail
