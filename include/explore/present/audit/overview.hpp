#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "explore/present/audit/file_sections.hpp"
#include "explore/present/audit/group_section.hpp"

// What an audit says first, and the order of the rest.
namespace explore::detail {

/// The size of error that the overview speaks of: 1% of the ranges, or its like in raw units.
[[nodiscard]] inline const FlipCount& headline_flips(const AuditSummary& summary) {
  constexpr std::size_t sizes_a_power_of_ten = 3;
  return summary.flips.at(sizes_a_power_of_ten);
}

[[nodiscard]] inline std::string classes_sentence(const AuditSummary& summary) {
  Names parts;
  for (Index k = 0; k < std::ssize(summary.class_counts); ++k) {
    if (summary.class_counts[k] == 0) continue;
    parts.push_back(concat(class_name(plan_of(summary), k), " for ",
                           rows_with_share(summary.class_counts[k], summary.rows)));
  }
  return concat("Of ", counted(summary.rows, "row"), ", the model predicts ", listed(parts), ".");
}

[[nodiscard]] inline std::string fragility_sentence(const AuditSummary& summary) {
  const AuditPlan& plan = plan_of(summary);
  const std::string fragile =
      concat("In ", rows_with_share(summary.fragile.count, summary.rows), " the decision is fragile: under ",
             fragile_below_text(), " of the neighbourhood keeps the class.");
  if (summary.flips.empty()) return fragile;
  const FlipCount& flips = headline_flips(summary);
  return concat(fragile, " An error of size ", size_text(plan, flips.size), " (",
                units_in_words(plan.inquiry->request), ") can flip ",
                flips.at_most > flips.rows
                    ? concat("between ", count_text(flips.rows), " and ", counted(flips.at_most, "row"))
                    : rows_with_share(flips.rows, summary.rows),
                ".");
}

[[nodiscard]] inline std::string recourse_sentence(const AuditSummary& summary) {
  const Statistic& access = summary.access;
  Names parts;
  const auto add = [&](std::size_t count, const char* finding) {
    if (count > 0) parts.push_back(concat(finding, " for ", count == access.of ? "each" : count_text(count)));
  };
  add(access.count, "was found");
  add(summary.without_recourse, "is proven not to exist");
  add(access.of - access.count - summary.without_recourse, "is not settled");
  return concat("Of the ", counted(access.of, "row"), " ", not_favoured(plan_of(summary)), ", recourse ",
                listed(parts), ".");
}

/// The group whose ratio to the reference is most surely under 1.
[[nodiscard]] inline std::string rates_phrase(const GroupComparison& comparison) {
  if (!comparison.reference || comparison.groups.size() < 2) return "";
  const auto is_below = [](const AuditGroup& a, const AuditGroup& b) {
    return a.favoured_ratio.upper < b.favoured_ratio.upper;
  };
  const AuditGroup& least = *std::min_element(comparison.groups.begin(), comparison.groups.end(), is_below);
  const AuditGroup& reference = comparison.groups[*comparison.reference];
  const auto rate = [](const AuditGroup& group) {
    return concat(one_decimal(group.favoured.value.value()), " for ", in_quotes(cell_text(group.value)));
  };
  if (least.favoured_ratio.upper < 1)
    return concat("the favoured rate is ", rate(least), " against ", rate(reference));
  return "no group's favoured rate is clearly below the " + rate(reference);
}

[[nodiscard]] inline std::string flips_phrase(const AuditSummary& summary, std::size_t g) {
  const GroupComparison& comparison = summary.groupings[g];
  const GroupColumn& column = plan_of(summary).groups[g];
  if (!column.feature) return "";
  const std::string change = concat("change of ", column.name, " alone");
  std::size_t flipped = 0;
  std::size_t known = 0;
  for (const AuditGroup& group : comparison.groups) {
    flipped += group.flipped.count;
    known += group.flipped.of;
  }
  if (flipped == 0 && comparison.ignored && comparison.ignored->verdict == Verdict::proven)
    return concat("no ", change, " alters the class, which is proven within the ranges",
                  range_of(plan_of(summary), column));
  if (known == 0) return concat("it is not known whether a ", change, " flips any row");
  return concat(
      "a ", change, " flips ", rows_with_share(flipped, known),
      known < summary.rows ? concat(" of the ", count_text(known), " for which that is known") : "");
}

[[nodiscard]] inline std::string group_sentence(const AuditSummary& summary, std::size_t g) {
  const std::string rates = rates_phrase(summary.groupings[g]);
  const std::string flips = flips_phrase(summary, g);
  if (rates.empty() && flips.empty()) return "";
  return concat("By ", summary.groupings[g].column, ": ", rates, rates.empty() || flips.empty() ? "" : "; ",
                flips, ".");
}

/// How far the rows' figures are proven.
[[nodiscard]] inline std::string trust_sentence(const AuditSummary& summary) {
  const Inquiry& asked = *plan_of(summary).inquiry;
  Names exact;
  Names others;
  const auto add = [&](bool was_taken, std::size_t inexact, const char* what, const char* how) {
    if (!was_taken) return;
    if (inexact == 0) {
      exact.emplace_back(what);
    } else {
      others.push_back(concat(what, " are ", how, " in ", counted(inexact, "row")));
    }
  };
  add(asked.nearest.has_value(), summary.inexact_distances, "distances", "bounded");
  add(true, summary.inexact_shares, "shares", "estimated");
  add(summary.access.of > 0, summary.inexact_recourse, "searches for recourse", "not proven");
  add(asked.shap.has_value(), summary.sampled_shap, "SHAP values", "sampled");
  return concat(exact.empty() ? "" : concat("All ", listed(exact), " are exact."),
                exact.empty() || others.empty() ? "" : " ",
                others.empty() ? "" : concat("The ", listed(others), "."));
}

/// The findings in a few sentences. The summary has rows.
[[nodiscard]] inline Names overview_of(const AuditSummary& summary) {
  Names sentences{classes_sentence(summary), fragility_sentence(summary)};
  if (summary.access.of > 0) sentences.push_back(recourse_sentence(summary));
  for (std::size_t g = 0; g < summary.groupings.size(); ++g) sentences.push_back(group_sentence(summary, g));
  if (summary.outside_ranges > 0) {
    sentences.push_back(concat("In ", rows_with_share(summary.outside_ranges, summary.rows),
                               " a number lies outside its range. The range is widened for that row, ",
                               "but proofs about the whole model do not cover it."));
  }
  if (summary.agreement.of > 0) {
    sentences.push_back(concat("The answers agree with the table's own in ",
                               count_text(summary.agreement.count), " of ",
                               counted(summary.agreement.of, "row"), "."));
  }
  sentences.push_back(trust_sentence(summary));
  std::erase(sentences, "");
  return sentences;
}

/// Those that have something to show.
[[nodiscard]] inline std::vector<Section> sections_of(const AuditSummary& summary) {
  std::vector<Section> sections{fragility_section(summary), most_fragile_section(summary)};
  if (Section features = features_section(summary); !features.charts.empty())
    sections.push_back(std::move(features));
  if (summary.errors.of > 0) sections.push_back(errors_section(summary));
  if (summary.access.of > 0) sections.push_back(recourse_section(summary));
  for (std::size_t g = 0; g < summary.groupings.size(); ++g) sections.push_back(GroupSection::of(summary, g));
  return sections;
}

}  // namespace explore::detail
