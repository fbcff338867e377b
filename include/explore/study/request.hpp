#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "explore/data/given_box.hpp"
#include "explore/explainers/black_box.hpp"
#include "explore/sensitivity/changes.hpp"

namespace explore {

/// What is asked of each row. They are the program's commands of the same names.
enum class Question {
  explain,  ///< nearest, probabilities and the explainers of `methods`.
  predict,
  probabilities,
  nearest,  ///< With the feature-wise distances.
  boundaries,
  interactions,
  counterfactual,
  anchor,
  shap,
  lime,
  regions,
  range,
};

/// A setting for all features, and for some their own.
template <class Setting>
struct PerFeature {
  std::optional<Setting> all{};
  std::vector<std::pair<std::string, Setting>> named{};

  [[nodiscard]] bool empty() const { return !all && named.empty(); }
};

/// How far a feature varies each way, in shares of its range or of its value.
struct Radius {
  Radius(double both) : Radius(both, both) {}
  Radius(double lower, double upper) : down(lower), up(upper) {}

  double down;
  double up;
};

/// One feature's error in raw units, uniform within each bin.
struct ErrorHistogram {
  std::string feature{};
  std::vector<double> edges{};
  std::vector<double> weights{};
};

/// The values that one feature must end up within, in raw units.
struct FeatureLimits {
  std::string feature{};
  double lower = -detail::infinity<double>;
  double upper = detail::infinity<double>;
};

/// The categories that one feature may take.
struct FeatureLevels {
  std::string feature{};
  std::vector<std::string> levels{};
};

/// How far a batch has come.
struct BatchProgress {
  std::optional<std::size_t> row{};  ///< The number of a row that is being worked on.
  Progress work{};                   ///< Of its current measure.
  std::size_t rows_done = 0;
};

static_assert(
    detail::meet_vectors<std::pair<std::string, double>, std::pair<std::string, Radius>, ErrorHistogram,
                         FeatureLimits, FeatureLevels, std::optional<Span>, std::vector<std::string>>());

/// A question with its options, which are the program's of the same names (docs/program.md). Features and
/// classes are named as in a table. An option that does not apply to the question is not read.
struct Request {
  Question question = Question::explain;
  std::vector<std::string> features{};  ///< Only these vary. Empty means all.

  // The neighbourhood. Give at most one of the first five and `relative`.
  PerFeature<Radius> radius{};  ///< Default 0.1.
  Spans box{};
  PerFeature<double> gaussian{};  ///< Features that it leaves out get 0.05.
  std::optional<double> ball{};
  std::vector<ErrorHistogram> histogram{};
  PerFeature<double> switches{};  ///< The chance that a category is another one.

  // Distance and allowed changes.
  Norm norm = Norm::l2;
  Units units = Units::range;
  PerFeature<double> weights{};
  std::string target{};
  std::vector<std::string> fix{};
  std::vector<std::string> only_up{};
  std::vector<std::string> only_down{};
  std::vector<FeatureLimits> within{};
  std::vector<std::string> integer{};  ///< As in StudyOptions, for this request. In every measure.
  std::vector<std::vector<std::string>> one_hot{};  ///< Each group is one category, in every measure.
  std::optional<Index> max_changes{};

  // For single questions.
  bool by_class = false;         ///< nearest.
  bool polytopes = false;        ///< regions.
  std::optional<Index> count{};  ///< boundaries and counterfactual.
  bool trade_off = false;        ///< counterfactual.

  // The explainers.
  /// Which of counterfactual, anchor, shap and lime `explain` runs. Default: all that it has the data for.
  std::optional<std::vector<Question>> methods{};
  double least_confidence = 0;
  std::optional<double> near_background{};
  double precision = 1;
  Output output = Output::confidence;
  std::string of_class{};
  std::optional<Index> samples{};
  std::uint64_t seed = 0;

  // Effort.
  /// Seconds for one measure of one row, which are then used in full. 0 is no limit. Default: up to 10.
  std::optional<double> time_limit{};
  std::uint64_t cell_limit = 0;  ///< Budget::cells for the same.
  int threads = 0;               ///< 0 is all. Several rows run side by side, and a single row gets them all.
  Engine engine{};
  bool work = false;                  ///< Present the work done with every answer, which makes runs differ.
  std::function<bool()> cancelled{};  ///< Asked from any thread.
  std::function<void(const BatchProgress&)> on_progress{};  ///< From any thread, but one at a time.

  PerFeature<Radius> relative{};  ///< A neighbourhood in shares of each value. Features left out get 0.1.
  /// An estimate of the probabilities is refined until its error is under this. Default: 0.001, or 0.0001 if
  /// a limit is given.
  std::optional<double> tolerance{};

  // An anchor for the data.
  bool for_data = false;
  std::optional<Index> conditions{};  ///< The most features in its rule. Default 5.
  /// Its least precision. Default: `precision` if that is under 1, and otherwise 0.95.
  std::optional<double> precision_for_data{};

  // Recourse (docs/recourse.md). The first three also limit `nearest` and `boundaries`.
  std::vector<FeatureLevels> levels{};
  PerFeature<double> step{};           ///< In raw units. 0 is none, whatever the schema says.
  std::vector<std::string> require{};  ///< Linear rules, such as "debt <= 0.4*income + 10".
  bool or_more = false;
  std::optional<double> margin{};  ///< A share of each range. Default: the schema's, or 0.
};

}  // namespace explore
