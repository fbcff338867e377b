#pragma once

#include <algorithm>
#include <string>

#include "explore/present/audit/words.hpp"
#include "explore/present/measures/verification.hpp"

namespace explore::detail {

/// The section that compares the groups of one column.
class GroupSection {
 public:
  [[nodiscard]] static Section of(const AuditSummary& summary, std::size_t g) {
    GroupSection writer(summary, g);
    writer.add_rates();
    writer.add_fragility();
    writer.add_recourse();
    writer.add_counts();
    writer.add_verdict();
    return std::move(writer.section_);
  }

 private:
  GroupSection(const AuditSummary& summary, std::size_t g)
      : plan_(plan_of(summary)),
        index_(g),
        comparison_(summary.groupings[g]),
        section_{
            .id = concat("group-", g),
            .title = "By " + comparison_.column,
            .text = {"Each figure has a 95% interval, for the population that the rows were drawn from. A "
                     "difference between groups does not say what causes it."}} {}

  enum class Kind { rate, share, number };

  /// It is left out if no group has the figure.
  void add(std::string title, std::string note, Statistic AuditGroup::*figure, Kind kind = Kind::rate) {
    Chart chart{Chart::Kind::intervals, kind == Kind::number ? Chart::Unit::number : Chart::Unit::share,
                std::move(title), std::move(note)};
    bool has_any = false;
    for (const AuditGroup& group : comparison_.groups) {
      const std::string name = cell_text(group.value);
      chart.items.push_back(kind == Kind::rate ? rate_item(name, group.*figure)
                                               : item_of(name, group.*figure, chart.unit));
      if (figure == &AuditGroup::favoured_ratio && is_the_reference(group))
        chart.items.back() = {.label = name, .value = 1, .text = "1", .detail = "the most favoured group"};
      chart.items.back().filter = {{"group", {index_, name}},
                                   {"label", concat(comparison_.column, ": ", name)}};
      has_any = has_any || (group.*figure).value;
    }
    if (has_any) section_.charts.push_back(std::move(chart));
  }

  void add_rates() {
    if (!plan_.favourable) return add("Wrong", "Of the rows with a true class.", &AuditGroup::errors);
    const std::string favourable = class_name(plan_, *plan_.favourable);
    add("Favoured", concat("Predicted ", favourable, "."), &AuditGroup::favoured);
    add("Ratio", "That rate, over the most favoured group's.", &AuditGroup::favoured_ratio, Kind::number);
    add("Wrongly refused", concat("Of the rows that truly are ", favourable, "."),
        &AuditGroup::wrongly_refused);
    add("Wrongly favoured", "Of the rows that truly are not.", &AuditGroup::wrongly_favoured);
  }

  void add_fragility() {
    add("Fragile", concat("Under ", brief_percent(fragile_below), " stays."), &AuditGroup::fragile);
    add("Distance", "The median, to the nearest boundary.", &AuditGroup::median_distance, Kind::number);
    add("Flipped", concat("By a change of ", comparison_.column, " alone."), &AuditGroup::flipped);
  }

  void add_recourse() {
    add("Access to recourse", "Found, of the rows that are not favoured.", &AuditGroup::access);
    add("Cost of recourse", "The median distance of those found.", &AuditGroup::median_cost, Kind::number);
  }

  void add_counts() {
    SummaryTable table{{comparison_.column, "rows"}, "lr" + std::string(plan_.classes().size() + 1, 'r')};
    for (Index k = 0; k < std::ssize(plan_.classes()); ++k) table.head.push_back(class_name(plan_, k));
    table.head.emplace_back("mean stays");
    for (const AuditGroup& group : comparison_.groups) {
      Names line{cell_text(group.value), count_text(group.rows)};
      for (const std::size_t count : group.class_counts) line.push_back(rows_share(count, group.rows));
      line.push_back(brief_percent(group.mean_stays.value.value()));
      table.lines.push_back(std::move(line));
    }
    section_.table = std::move(table);
  }

  [[nodiscard]] static std::string rows_share(std::size_t count, std::size_t rows) {
    return concat(count_text(count), " (", brief_percent(share_of(count, rows)), ")");
  }

  void add_verdict() {
    const std::string proxies = " Other features may still stand in for it.";
    if (!plan_.groups[index_].feature) {
      section_.verdict_text = concat(comparison_.column, " is not an input of the model.", proxies);
      return;
    }
    if (!comparison_.ignored) {
      section_.verdict_text = "The model can only be run, so nothing is proven of it as a whole.";
      return;
    }
    const ClaimTelling told(*comparison_.ignored);
    const Verdict verdict = comparison_.ignored->verdict;
    section_.verdict = verdict_in_json(verdict);
    section_.verdict_text = concat(told.in_brief(), verdict == Verdict::proven ? proxies : "");
  }

  const AuditPlan& plan_;
  std::size_t index_;
  const GroupComparison& comparison_;
  Section section_;
};

}  // namespace explore::detail
