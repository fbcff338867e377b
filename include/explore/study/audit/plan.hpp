#pragma once

#include <algorithm>
#include <memory>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "explore/study/audit/group_column.hpp"
#include "explore/study/audit/options.hpp"
#include "explore/study/study.hpp"

namespace explore::detail {

/// An audit's request and options, checked against a study and worked out once for all rows.
struct AuditPlan {
  /// SHAP's time grows with its reference rows, and beyond this many its values hardly move.
  static constexpr std::size_t most_reference_rows = 1024;

  Study study;
  std::optional<Index> favourable;
  std::shared_ptr<const Inquiry> inquiry;
  std::vector<GroupColumn> groups;
  std::optional<std::vector<Question>> methods;  ///< As they were asked for.
  Index reasons = 0;                             ///< The most for one row. 0 if none are sought.

  /// @throws Error if they do not fit the study.
  AuditPlan(Study given, const Request& request, const AuditOptions& options)
      : study(std::move(given)), methods(request.methods) {
    require_classes(study.data());
    const Resolver names(study.data());
    if (!request.target.empty()) {
      fail(names.option("target"), " does not apply to an audit. Name the class that recourse leads to with ",
           names.option("favourable"), ".");
    }
    if (options.reasons < 1) fail(names.option("reasons"), " is ", options.reasons, ". Give 1 or more.");
    favourable = names.class_index("favourable", options.favourable);
    inquiry = std::make_shared<const Inquiry>(StudyAccess::parts(study), for_each_row(request), scope());
    if (favourable && inquiry->shap) reasons = std::min(options.reasons, std::ssize(features()));
    if (reasons > 0 && !inquiry->favoured_background) {
      warn(study.data(), concat("no row of ", DataAccess::background_name(study.data()), " is predicted ",
                                classes()[*favourable], ", so there is none to rank reasons against. Give ",
                                names.option("background", "FILE"), " with some."));
    }
    for (const Grouping& grouping : options.group) {
      const GroupColumn column(*inquiry, grouping);
      const auto is_the_same = [&](const GroupColumn& other) { return other.name == column.name; };
      if (std::any_of(groups.begin(), groups.end(), is_the_same))
        fail(names.option("group"), " names ", in_quotes(column.name), " twice. Name each column once.");
      groups.push_back(column);
      if (column.namesakes.empty()) continue;
      warn(study.data(),
           concat(column.name, " is no feature, but ", listed(column.namesakes, 5), " may encode it. To see ",
                  "whether it flips decisions, give one of those to ", names.option("group"),
                  ", and all of them to ", names.option("one_hot"), "."));
    }
    warn_of_free_groups();
    warn_of_idle_limits();
  }

  [[nodiscard]] const Features<double>& features() const { return inquiry->model().features(); }
  [[nodiscard]] const Names& feature_names() const { return inquiry->names.feature_names(); }
  [[nodiscard]] const Names& classes() const { return inquiry->model().classes(); }

  /// A table's labels are outcomes, which say nothing of the band that a confidence belongs in.
  [[nodiscard]] bool can_use_labels() const {
    return inquiry->is_regressor() || !decision_of(inquiry->model()).has_bands();
  }

  /// For the rows that are drawn: all the explainers that were asked for, within the same limits.
  [[nodiscard]] std::shared_ptr<const Inquiry> inquiry_for_pictures(std::optional<Index> target) const {
    Request request = inquiry->request;
    request.methods = methods;
    return std::make_shared<const Inquiry>(
        StudyAccess::parts(study), std::move(request),
        AuditScope{.favourable = target, .reference = inquiry->audit->reference, .has_warned = true});
  }

 private:
  void warn_of_idle_limits() const {
    const Request& request = inquiry->request;
    const bool has_limits = !request.fix.empty() || !request.only_up.empty() || !request.only_down.empty() ||
                            !request.within.empty() || !request.levels.empty() || !request.step.empty() ||
                            !request.require.empty() || request.max_changes;
    if (!has_limits || favourable) return;
    warn(
        study.data(),
        concat("limits on changes bind only the recourse, and the distances ignore them. For recourse, give ",
               inquiry->names.option("favourable"), "."));
  }

  void warn_of_free_groups() const {
    if (!inquiry->counterfactual) return;
    const AllowedChanges& allowed = inquiry->counterfactual->allowed;
    Names free;
    for (const GroupColumn& column : groups) {
      const auto names_it = [&](const std::vector<Index>& list) {
        return std::count(list.begin(), list.end(), column.feature) > 0;
      };
      if (column.feature && !names_it(allowed.fixed) && !names_it(allowed.only_up) &&
          !names_it(allowed.only_down))
        free.push_back(column.name);
    }
    if (free.empty()) return;
    warn(study.data(),
         concat("recourse may advise a change of ", listed(free), ", by which the rows are grouped. ",
                "If nobody could make that change, name it with ", inquiry->names.option("fix"), "."));
  }

  [[nodiscard]] bool wants(Question method) const {
    if (!methods) return method != Question::shap || study.data().background().rows() > 0;
    return std::count(methods->begin(), methods->end(), method) > 0;
  }

  [[nodiscard]] Request for_each_row(Request request) const {
    request.question = Question::explain;
    request.methods.emplace();
    if (wants(Question::shap)) request.methods->push_back(Question::shap);
    if (favourable && wants(Question::counterfactual)) request.methods->push_back(Question::counterfactual);
    if (request.of_class.empty() && !study.data().options().regressor) {
      const Names& all = study.data().classes();
      // Of two scores, the first may be a constant 0.
      const bool needs_second = request.output == Output::score && all.size() == 2;
      request.of_class = favourable && !needs_second ? all[*favourable] : all.back();
    }
    return request;
  }

  [[nodiscard]] AuditScope scope() const {
    AuditScope result{.favourable = favourable};
    if (!wants(Question::shap)) return result;
    const Matrix<double>& background = study.data().background();
    std::vector<Index> rows(background.rows());
    std::iota(rows.begin(), rows.end(), 0);
    result.reference = background(sample_of(rows), Eigen::all);
    if (!favourable) return result;
    std::vector<Index> predicted;
    BlackBox<double>(study.model()).predict_all(background.transpose(), predicted);
    std::erase_if(rows, [&](Index r) { return predicted[r] != *favourable; });
    result.favoured = background(sample_of(rows), Eigen::all);
    return result;
  }

  /// At random, since every n-th row of a table may be of one kind.
  [[nodiscard]] static std::vector<Index> sample_of(std::vector<Index> rows) {
    if (rows.size() <= most_reference_rows) return rows;
    Random random(0);
    for (std::size_t k = 0; k < most_reference_rows; ++k)
      std::swap(rows[k], rows[k + random.below(static_cast<std::int64_t>(rows.size() - k))]);
    rows.resize(most_reference_rows);
    std::sort(rows.begin(), rows.end());
    return rows;
  }
};

}  // namespace explore::detail
