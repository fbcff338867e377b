#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "explore/present/audit/overview.hpp"
#include "explore/present/layout.hpp"

// An audit's summary for a terminal.
namespace explore::detail {

[[nodiscard]] inline std::string chart_text(const Chart& chart) {
  constexpr double widest_bar = 24;
  const double top = ticks_of(chart).back().first;
  std::vector<Names> rows{{"", "", "", ""}};
  for (const ChartItem& item : chart.items) {
    const auto width = static_cast<std::size_t>(std::lround(widest_bar * item.value.value_or(0) / top));
    rows.push_back({item.label, item.text, std::string(width, '#'), item.detail});
  }
  const std::string table = aligned("lrll", rows);
  return section(concat(chart.title, ".", chart.note.empty() ? "" : " ", chart.note), table.substr(1));
}

/// Charts of the same groups become the columns of tables, a few to each.
[[nodiscard]] inline std::string intervals_text(const std::vector<Chart>& charts) {
  constexpr std::size_t columns_a_table = 3;
  std::string text;
  for (std::size_t first = 0; first < charts.size(); first += columns_a_table) {
    std::vector<Names> rows{{""}};
    std::string key;
    for (const ChartItem& item : charts[first].items) rows.push_back({item.label});
    for (std::size_t c = first; c < std::min(first + columns_a_table, charts.size()); ++c) {
      rows[0].push_back(charts[c].title);
      key += concat(key.empty() ? "" : " ", charts[c].title, ": ", charts[c].note);
      for (std::size_t k = 0; k < charts[c].items.size(); ++k) {
        const ChartItem& item = charts[c].items[k];
        rows[k + 1].push_back(item.ends.empty() ? item.text : concat(item.text, " (", item.ends, ")"));
      }
    }
    text += section(key, aligned("l" + std::string(rows[0].size() - 1, 'r'), rows));
  }
  return text;
}

[[nodiscard]] inline std::string section_text(const Section& part) {
  std::string text = concat("\n", paragraph(part.title, 0));
  for (const std::string& sentences : part.text) text += section(sentences, "");
  if (part.table) {
    std::vector<Names> rows{part.table->head};
    rows.insert(rows.end(), part.table->lines.begin(), part.table->lines.end());
    text += "\n" + aligned(part.table->alignment, rows);
  }
  if (!part.charts.empty() && part.charts[0].kind == Chart::Kind::intervals) {
    text += intervals_text(part.charts);
  } else {
    for (const Chart& chart : part.charts) text += chart_text(chart);
  }
  return part.verdict_text.empty() ? text : text + section(part.verdict_text, "");
}

[[nodiscard]] inline std::string summary_text(const AuditSummary& summary) {
  const AuditPlan& plan = plan_of(summary);
  if (summary.rows == 0) return "There are no rows to audit.\n";
  const std::string decision = decision_in_words(*plan.inquiry, percent);
  std::string text = concat(paragraph(ranges_in_words(plan.study.data()), 0),
                            decision.empty() ? "" : paragraph(decision, 0), "\n");
  for (const std::string& sentence : overview_of(summary)) text += paragraph(sentence, 0);
  for (const Section& part : sections_of(summary)) text += section_text(part);
  if (plan.favourable) return text;
  return concat(text, "\nFor reasons and recourse, name the class that people want with ",
                plan.inquiry->names.option("favourable"), ".\n");
}

}  // namespace explore::detail
