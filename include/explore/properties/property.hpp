#pragma once

#include <optional>
#include <vector>

#include "explore/explainers/rules/rule_condition.hpp"
#include "explore/sensitivity/changes.hpp"
#include "explore/sensitivity/check.hpp"

namespace explore {

/// What is claimed of a whole model. Give just one member.
///
/// The *lead* is the score of class 1 minus that of class 0, or a regressor's value. With more classes it is
/// the score of VerifyOptions::of_class over the best other.
struct Property {
  /// No change of only these features alters the class. A column of a one-hot group stands for the group.
  std::vector<Index> ignores{};
  std::optional<Index> increasing{};  ///< Raising this feature alone never lowers the lead.
  std::optional<Index> decreasing{};  ///< Or never raises it.
  /// This model predicts the same class. Features, categories and classes are matched by name where both
  /// models have the same names, and otherwise features and classes by position.
  std::optional<PreparedModel<double>> same_as{};
  std::optional<Index> always{};  ///< This class is predicted.
};

/// The domain is each feature's range or categories, and a missing value where the background has one.
struct VerifyOptions {
  // These narrow it. A feature that they name is never missing.
  std::vector<Within> within{};
  std::vector<Levels> levels{};

  /// Whose lead. Without it, a model of more than two classes has the effect of the class that shows most.
  std::optional<Index> of_class{};
  Budget budget{};
  int threads = 0;  ///< For the background's rows. 0 is all.
};

/// A region in which the property is proven to fail for everybody, in the way that it does for the witness. A
/// feature that the property changes has the witness's two values there.
struct ViolatingRegion {
  std::vector<RuleCondition<double>> conditions{};  ///< On the other features, beyond those of the domain.
  Index rows = 0;                                   ///< Of the background, that meet them.
};

struct Verification {
  Verdict verdict = Verdict::unknown;
  std::vector<RuleCondition<double>> domain{};  ///< For each feature or one-hot group.
  std::vector<Index> changed{};  ///< The features in which the two points of a pair may differ.

  /// If `violated`: one point, or the two before and after a change. The models have been run there.
  std::vector<Vector<double>> witness{};
  std::vector<Index>
      witness_classes{};  ///< At both points, of both models, or the only one. Not of a regressor.
  std::vector<double> witness_leads{};  ///< Likewise.
  /// The background row that is nearest to its first point, in L2 and units of range. Another category
  /// counts 1.
  std::optional<Index> nearest_row{};
  std::optional<double> distance_from_data{};
  std::optional<ViolatingRegion> region{};

  /// The greatest change, fall, rise or difference of the lead that was found. Empty for `always`.
  std::optional<double> effect{};
  std::optional<double> effect_bound{};  ///< Proven: none passes it. It may be infinite.
  std::vector<Vector<double>>
      effect_points{};  ///< Where it is reached, as the witness is given. Empty if it is 0.
  Index of_class = 1;   ///< Whose lead that is.

  /// The background's rows for which it fails: some change from the row's own values shows that.
  std::vector<Index> rows{};
  Index rows_in_domain = 0;
  Index rows_undecided = 0;  ///< Of those, the rows that may fail too.

  /// `exact` if there is a verdict, the effect is the greatest and every row is decided. Otherwise `bounded`.
  Status status = Status::bounded;
  std::optional<StopReason> stopped_by{};  ///< Empty if it is `exact`.
  Progress work{};
};

}  // namespace explore
