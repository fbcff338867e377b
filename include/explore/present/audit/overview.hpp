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
  return summary.flips.at(3);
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
             brief_percent(fragile_below), " of the neighbourhood keeps the class.");
  if (summary.flips.empty()) return fragile;
  const FlipCount& flips = headline_flips(summary);
  return concat(fragile, " An error of ", size_text(plan, flips.size),
                plan.inquiry->request.units == Units::raw ? " in raw units" : " of the ranges", " can flip ",
                flips.at_most > flips.rows ? "at least " : "", rows_with_share(flips.rows, summary.rows),
                ".");
}

[[nodiscard]] inline std::string recourse_sentence(const AuditSummary& summary) {
  const AuditPlan& plan = plan_of(summary);
  const Statistic& access = summary.access;
  const std::size_t unknown = access.of - access.count - summary.without_recourse;
  return concat("Of the ", counted(access.of, "row"), " outside ", class_name(plan, *plan.favourable),
                ", recourse was found for ", access.count == access.of ? "all" : count_text(access.count),
                summary.without_recourse > 0
                    ? concat(", and is proven not to exist for ", count_text(summary.without_recourse))
                    : "",
                unknown > 0 ? concat("; for ", count_text(unknown), " it is not settled.") : ".");
}

/// The least favoured group whose interval lies under the most favoured one's rate, and the rows that flip.
[[nodiscard]] inline std::string group_sentence(const GroupComparison& comparison) {
  const AuditGroup* least = nullptr;
  const AuditGroup* most = nullptr;
  std::size_t flipped = 0;
  std::size_t rows = 0;
  for (const AuditGroup& group : comparison.groups) {
    const Statistic& ratio = group.favoured_ratio;
    if (is_the_reference(group)) most = &group;
    if (ratio.value && ratio.upper < 1 && (least == nullptr || ratio.upper < least->favoured_ratio.upper))
      least = &group;
    flipped += group.flipped.count;
    rows += group.rows;
  }
  Names findings;
  if (least != nullptr && most != nullptr) {
    findings.push_back(concat(cell_text(least->value), " is favoured in ",
                              brief_percent(*least->favoured.value), " of its rows, and ",
                              cell_text(most->value), " in ", brief_percent(*most->favoured.value)));
  } else if (most != nullptr && comparison.groups.size() > 1) {
    findings.emplace_back("no group's favoured rate is clearly below the highest");
  }
  if (flipped > 0) {
    findings.push_back(concat("a change of it alone flips ", rows_with_share(flipped, rows)));
  } else if (comparison.ignored && comparison.ignored->verdict == Verdict::proven) {
    findings.emplace_back("no change of it alone alters the class, which is proven");
  }
  if (findings.empty()) return "";
  return concat("By ", comparison.column, ": ", findings[0], findings.size() > 1 ? "; " + findings[1] : "",
                ".");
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
  add(summary.access.of > 0, summary.inexact_recourse, "searches for recourse", "unfinished");
  add(asked.shap.has_value(), summary.sampled_shap, "SHAP values", "sampled");
  return concat(exact.empty() ? "" : concat("All ", listed(exact), " are exact."),
                exact.empty() || others.empty() ? "" : " ",
                others.empty() ? "" : concat("The ", listed(others), "."));
}

/// The findings in a few sentences. The summary has rows.
[[nodiscard]] inline Names overview_of(const AuditSummary& summary) {
  Names sentences{classes_sentence(summary), fragility_sentence(summary)};
  if (summary.access.of > 0) sentences.push_back(recourse_sentence(summary));
  for (const GroupComparison& comparison : summary.groupings) sentences.push_back(group_sentence(comparison));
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
