#pragma once

#include "commands/nearest.hpp"
#include "commands/probabilities.hpp"
#include "commands/side_by_side.hpp"
#include "console.hpp"
#include "pictures.hpp"

namespace explore::cli {

/// What closes the explanation of several rows: the most fragile decisions, and the features that decide.
class FileSummary {
 public:
  struct Decision {
    std::size_t row = 0;
    Index predicted = 0;
    double stays = 0;  ///< The predicted class's share of the neighbourhood.
    bool exact = false;
    std::optional<BoundaryPoint<double>> boundary{};
    std::optional<Index> leading{};  ///< The feature that moves by most of its range to the boundary.
  };

  explicit FileSummary(const Job& job) : job_(&job), leads_(job.features().size()) {}

  void add(const Decision& decision) {
    ++rows_;
    if (!decision.exact) ++inexact_;
    if (decision.leading) ++leads_[*decision.leading];
    if (decision.boundary) fragile_.emplace(decision.boundary->distance, decision);
    if (fragile_.size() > most_listed) fragile_.erase(std::prev(fragile_.end()));
  }

  [[nodiscard]] std::string text() const {
    if (rows_ < 2) return "";
    std::string text = concat("\nSummary of ", counted(rows_, "row"),
                              inexact_ == 0 ? ", with exact distances and shares.\n"
                                            : concat(", ", inexact_, " of them not exact.\n"));
    if (fragile_.empty()) return text + section("No boundary was found for any of them.", "");
    text += section(
        concat("The most fragile decisions, by their distance to a boundary (", units_of(*job_), "):"),
        fragile_table());
    return text +
           section("The features that most often decide, by moving furthest on the way to the boundary:",
                   leading_table());
  }

 private:
  static constexpr std::size_t most_listed = 10;

  [[nodiscard]] std::string fragile_table() const {
    std::vector<Names> rows{{"row", "predicted", "distance", "to class", "stays in", "mostly by", "status"}};
    for (const auto& [distance, d] : fragile_) {
      rows.push_back({concat(d.row), job_->classes()[d.predicted], rounded(distance),
                      job_->classes()[d.boundary->to_class], percent(d.stays),
                      d.leading ? job_->feature_names()[*d.leading] : "", d.exact ? "" : "not exact"});
    }
    return aligned("rlrlrll", rows);
  }

  [[nodiscard]] std::string leading_table() const {
    std::multimap<std::size_t, std::size_t, std::greater<>> by_count;
    for (std::size_t i = 0; i < leads_.size(); ++i) by_count.emplace(leads_[i], i);
    std::vector<Names> rows{{"feature", "rows", "share"}};
    for (const auto& [count, i] : by_count) {
      if (count == 0 || rows.size() > most_listed) break;
      rows.push_back({job_->feature_names()[i], concat(count),
                      percent(static_cast<double>(count) / static_cast<double>(rows_))});
    }
    return aligned("lrr", rows);
  }

  const Job* job_;
  std::size_t rows_ = 0;
  std::size_t inexact_ = 0;
  std::multimap<double, Decision> fragile_;
  std::vector<std::size_t> leads_;
};

inline void run_explain(Job& job) {
  const NearestMeasure nearest(job);
  const ProbabilityMeasure probabilities(job);
  const SideBySide explainers(job);
  FileSummary summary(job);
  Pictures pictures(job);
  job.for_each_instance([&](const Case& c, Answer& answer) {
    const NearestMeasure::Result near = nearest(c);
    const ClassProbabilities<double> shares = probabilities(c);
    answer.add_each("confidence", job.classes(), list_of(job.model().confidence(c.row.x)));
    nearest.tell(c, near, answer, "nearest_status");
    probabilities.tell(c, shares, answer, "probabilities_status");
    const SideBySide::Result explained = explainers(c);
    explainers.tell(c, near.nearest, explained, answer);

    FileSummary::Decision decision{c.row.number.value_or(0), c.predicted, shares.probabilities[c.predicted],
                                   shares.status == Status::exact && near.nearest.status != Status::bounded,
                                   near.nearest.boundary};
    if (decision.boundary && decision.boundary->distance > 0) {
      decision.leading = detail::argmax(shares_of_range(job, c.row.x, decision.boundary->direction));
    }
    std::optional<Findings<double>> findings;
    if (pictures.wanted()) {
      findings = pictures.start(c.row);
      findings->probabilities = shares;
      findings->nearest = near.nearest;
      findings->featurewise = near.featurewise;
      findings->counterfactuals = explained.counterfactuals;
      findings->anchor = explained.anchor;
      findings->shap = explained.shap;
      findings->lime = explained.lime;
    }
    answer.when_printed = [&summary, &pictures, decision, findings] {
      summary.add(decision);
      if (findings) pictures.add(*findings);
    };
  });
  if (job.format() == Format::text) print(summary.text());
  pictures.write();
}

}  // namespace explore::cli
