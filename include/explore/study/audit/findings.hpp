#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "explore/study/study.hpp"

namespace explore {
namespace detail {
struct AuditPlan;
}

/// One measure of one row. All is empty where it was not taken.
struct AuditFigure {
  std::optional<double> value{};
  std::optional<double> lower{};  ///< Proven.
  std::optional<double> upper{};  ///< Proven, for a share.
  std::optional<double> error{};  ///< Of an estimate.
  std::optional<Status> status{};
  std::optional<StopReason> stopped_by{};
};

/// A row's place in one grouping.
struct GroupEntry {
  Value value{};  ///< A category, a number, the name of a band, or nothing where it is missing.
  /// Whether a change of this feature alone alters the class. Empty if that is not known.
  std::optional<bool> flips{};
  std::string change{};  ///< Those that do, as in "to Male" or "down by 3".
};

/// A feature that sets a row apart from the favoured ones.
struct Reason {
  Index feature = 0;
  double effect = 0;  ///< Its SHAP value against them.
};

/// What an audit keeps of one row, in the user's terms. It is a line of its table, and the summary is made
/// from these alone.
struct AuditRow {
  std::size_t number = 0;
  std::optional<std::string> id{};
  std::vector<Value> instance{};
  Index class_index = 0;
  double confidence = 0;  ///< Under cuts, the confidence or the value that is cut.
  bool labelled = false;
  std::optional<Index> true_class{};
  std::optional<bool> agrees{};

  AuditFigure distance{};  ///< To the nearest boundary, whatever the limits of recourse.
  std::optional<Index> to_class{};
  std::optional<Index> leading_feature{};  ///< It moves furthest on the way there.
  AuditFigure stays{};                     ///< The share of the neighbourhood that keeps the class.
  std::vector<GroupEntry> groups{};

  std::vector<double> shap{};  ///< For the audit's one class. Empty without SHAP.
  AuditFigure shap_trust{};    ///< Their status and greatest error.

  // For a row outside the favourable class.
  std::vector<Reason> reasons{};  ///< The main one first.
  AuditFigure reasons_trust{};
  AuditFigure recourse{};           ///< Its distance. The status `none` is the proof that there is none.
  std::vector<Value> changed_to{};  ///< For each feature, its value in the recourse if that differs.
  std::string advice{};

  std::shared_ptr<const detail::AuditPlan> plan{};  ///< Not for users.
};

/// Is given each row in order, from any thread but one at a time.
using AuditRowHandler = std::function<void(const AuditRow&)>;

/// A figure of some rows. Its 95% interval is for the population of which they are a sample.
struct Statistic {
  std::optional<double> value{};  ///< Empty without rows. A median may be infinite.
  double lower = 0;
  double upper = 0;
  std::size_t of = 0;     ///< The rows that it is taken over.
  std::size_t count = 0;  ///< For a rate, those that it counts.
  /// A median is `bounded` if searches that did not finish leave it open. The true one is then less.
  Status status = Status::exact;
};

/// The figures of the whole file, or of one group.
struct AuditTally {
  std::size_t rows = 0;
  std::vector<std::size_t> class_counts{};
  Statistic favoured{};
  Statistic errors{};            ///< Among the rows with a true class.
  Statistic wrongly_refused{};   ///< Among those whose true class is the favourable one.
  Statistic wrongly_favoured{};  ///< Among those with another.
  Statistic fragile{};           ///< Less than 75% of the neighbourhood keeps the class.
  Statistic mean_stays{};
  Statistic median_distance{};       ///< A row with no boundary counts as infinitely far.
  Statistic access{};                ///< Recourse was found, among the rows outside the favourable class.
  std::size_t without_recourse = 0;  ///< Proven. It is unknown for the rest.
  Statistic median_cost{};           ///< Of the recourse that was found.
};

struct AuditGroup : AuditTally {
  Value value{};
  Statistic favoured_ratio{};  ///< To the rate of the comparison's reference.
  Statistic flipped{};         ///< By a change of the grouping's own feature, where that is known.
};

struct GroupComparison {
  std::string column{};
  std::vector<AuditGroup> groups{};
  /// The group whose favoured rate is most surely high: its interval begins highest.
  std::optional<std::size_t> reference{};
  std::optional<CheckedClaim> ignored{};  ///< What `verify` says, where it can.
};

/// The decisions that a change of some size can alter.
struct FlipCount {
  double size = 0;
  std::size_t rows = 0;
  std::size_t at_most = 0;  ///< With those for which a search left it open.
};

/// The rows whose share that stays is at least `from` and under `to`. The last band includes 1.
struct StayBand {
  double from = 0;
  double to = 0;
  std::size_t rows = 0;
  Statistic errors{};
};

struct FeatureTally {
  std::optional<double> mean_shap{};  ///< Of the absolute values.
  std::size_t leads = 0;              ///< The rows of which it is the leading feature.
  std::size_t main_reason = 0;        ///< Those of which it is the first reason.
};

struct AuditSummary : AuditTally {
  /// False if the request was cancelled. It then holds the rows until then, and no page was written.
  bool complete = false;
  std::size_t outside_ranges = 0;  ///< Rows with a number beyond its range.
  std::size_t inexact_distances = 0;
  std::size_t inexact_shares = 0;
  std::size_t inexact_recourse = 0;  ///< Neither proven the least, nor proven not to exist.
  std::size_t sampled_shap = 0;
  Statistic agreement{};  ///< With the reference answers.
  std::vector<FlipCount> flips{};
  std::vector<StayBand> bands{};
  std::vector<AuditRow> most_fragile{};  ///< By the share that stays, and then by distance.
  std::vector<FeatureTally> features{};
  std::vector<GroupComparison> groupings{};

  std::shared_ptr<const detail::AuditPlan> plan{};  ///< Not for users.
};

}  // namespace explore
