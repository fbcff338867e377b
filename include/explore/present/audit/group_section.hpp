#pragma once

#include <concepts>
#include <string>

#include "explore/present/audit/words.hpp"
#include "explore/present/measures/verification.hpp"

namespace explore::detail {

/// " for age from 18 to 29", or nothing for a category.
[[nodiscard]] inline std::string range_of(const AuditPlan& plan, const GroupColumn& column) {
  const Feature<double>& feature = plan.features()[column.feature.value()];
  if (!has_axis(feature)) return "";
  return concat(" for ", column.name, " from ", in_full(feature.min), " to ", in_full(feature.max));
}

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
            .text = {"The intervals are 95% intervals, for the population that the rows were drawn from. "
                     "A difference between groups does not say what causes it."}} {}

  /// A chart with an item for each group. It is left out if none has rows for it.
  template <std::invocable<const AuditGroup&> ItemOf>
  void add(std::string title, std::string note, Chart::Unit unit, const ItemOf& item_for) {
    Chart chart{Chart::Kind::intervals, unit, std::move(title), std::move(note)};
    bool has_any = false;
    for (const AuditGroup& group : comparison_.groups) {
      ChartItem item = item_for(group);
      item.label = cell_text(group.value);
      item.filter = {{"group", {index_, item.label}},
                     {"label", concat(comparison_.column, ": ", item.label)}};
      has_any = has_any || !item.detail.empty();
      chart.items.push_back(std::move(item));
    }
    if (has_any) section_.charts.push_back(std::move(chart));
  }

  void add_rate(std::string title, std::string note, Statistic AuditGroup::*rate) {
    add(std::move(title), std::move(note), Chart::Unit::share,
        [&](const AuditGroup& group) { return rate_item("", group.*rate); });
  }

  void add_median(std::string title, std::string note, Statistic AuditGroup::*median) {
    add(std::move(title), std::move(note), Chart::Unit::number,
        [&](const AuditGroup& group) { return item_of("", group.*median, Chart::Unit::number); });
  }

  /// Of two classes, one's rate says all.
  void add_class_rates() {
    const Index classes = std::ssize(plan_.classes());
    for (Index k = classes == 2 ? 1 : 0; k < classes; ++k) {
      add("Predicted " + class_name(plan_, k), "Of all its rows.", Chart::Unit::share,
          [&](const AuditGroup& group) { return rate_item("", rate_of(group.class_counts[k], group.rows)); });
    }
    add_rate("Wrong", "Of the rows with a true class.", &AuditGroup::errors);
  }

  void add_ratios(const AuditGroup& reference) {
    add("Ratio", concat("That rate, over that of ", in_quotes(cell_text(reference.value)), "."),
        Chart::Unit::number, [&](const AuditGroup& group) -> ChartItem {
          if (&group == &reference) return {.label = "", .value = 1, .text = "1", .detail = "the reference"};
          return item_of("", group.favoured_ratio, Chart::Unit::number);
        });
  }

  void add_rates() {
    if (!plan_.favourable) return add_class_rates();
    const std::string favourable = class_name(plan_, *plan_.favourable);
    add_rate("Favoured", concat("Predicted ", favourable, "."), &AuditGroup::favoured);
    if (comparison_.reference) add_ratios(comparison_.groups[*comparison_.reference]);
    add_rate("Wrongly refused", concat("Of the rows that truly are ", favourable, "."),
             &AuditGroup::wrongly_refused);
    add_rate("Wrongly favoured", "Of the rows that truly are not.", &AuditGroup::wrongly_favoured);
  }

  void add_fragility() {
    add_rate("Fragile", concat("Under ", fragile_below_text(), " stays."), &AuditGroup::fragile);
    add_median("Distance", "The median, to the nearest boundary.", &AuditGroup::median_distance);
    add_rate("Flipped", concat("By a change of ", comparison_.column, " alone, where that is known."),
             &AuditGroup::flipped);
  }

  void add_recourse() {
    add_rate("Access to recourse", "Found, of the rows that are not favoured.", &AuditGroup::access);
    add_median("Cost of recourse", "The median distance of those found.", &AuditGroup::median_cost);
  }

  void add_counts() {
    SummaryTable table{{comparison_.column, "rows"}, "lr" + std::string(plan_.classes().size() + 1, 'r')};
    for (Index k = 0; k < std::ssize(plan_.classes()); ++k) table.head.push_back(class_name(plan_, k));
    table.head.emplace_back("mean stays");
    for (const AuditGroup& group : comparison_.groups) {
      Names line{cell_text(group.value), count_text(group.rows)};
      for (const std::size_t count : group.class_counts) line.push_back(rows_share(count, group.rows));
      const ChartItem stays = item_of("", group.mean_stays, Chart::Unit::share);
      line.push_back(concat(stays.text, " (", stays.ends, ")"));
      table.lines.push_back(std::move(line));
    }
    section_.table = std::move(table);
  }

  [[nodiscard]] static std::string rows_share(std::size_t count, std::size_t rows) {
    return concat(count_text(count), " (", one_decimal(share_of(count, rows)), ")");
  }

  [[nodiscard]] std::string verdict_text() const {
    const GroupColumn& column = plan_.groups[index_];
    const std::string proxies = " Other features may still stand in for it.";
    if (!column.namesakes.empty()) {
      return concat("No input of the model is named ", column.name, ", but ", listed(column.namesakes, 5),
                    " may encode it. No change of those was tried.");
    }
    if (!column.feature) return concat("No input of the model is named ", column.name, ".", proxies);
    if (!column.can_vary())
      return concat("The range of ", column.name, " holds one value, so no change of it was tried.");
    if (!comparison_.ignored) return "The model can only be run, so nothing is proven of it as a whole.";
    const std::string range = range_of(plan_, column);
    return concat(ClaimTelling(*comparison_.ignored).in_brief(),
                  range.empty() ? "" : concat(" It was checked", range, "."),
                  comparison_.ignored->verdict == Verdict::proven ? proxies : "");
  }

  void add_verdict() {
    if (comparison_.ignored) section_.verdict = verdict_in_json(comparison_.ignored->verdict);
    section_.verdict_text = verdict_text();
  }

  const AuditPlan& plan_;
  std::size_t index_;
  const GroupComparison& comparison_;
  Section section_;
};

}  // namespace explore::detail
