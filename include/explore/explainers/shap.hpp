#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <numeric>
#include <optional>
#include <vector>

#include "explore/core/one_hot.hpp"
#include "explore/core/parallel.hpp"
#include "explore/explainers/black_box.hpp"

namespace explore {

struct ShapOptions {
  Output output = Output::confidence;
  std::optional<Index> class_index{};  ///< Whose output. Default: the predicted class.
  Index exact_until = 15;  ///< Above this many features, sample unless the output is a sum over trees.
  Index samples = 4096;    ///< Pairs of opposite orders, rounded up to give each row equally many.
  std::uint64_t seed = 0;
  Budget budget{};
  int threads = 0;  ///< 0 is all.
};

/// Interventional Shapley values. Invariant: they add up to output - base, whatever the status.
template <std::floating_point Scalar>
struct ShapValues {
  /// One for each feature. A one-hot group's stands at the column that is set, or else at its first.
  Vector<Scalar> values;
  Vector<Scalar> errors;  ///< Three standard errors of each value. Not a proof; 0 where exact.
  Scalar base = 0;        ///< The mean output over the background.
  Scalar output = 0;      ///< At the instance.
  Index class_index = 0;
  Status status = Status::estimated;
  std::optional<StopReason> stopped_by{};  ///< `tolerance` if they were sampled by choice, and in full.
  Progress work{};
};

namespace detail {

/// The Shapley values of a game whose entry S is the worth of the coalition with the bits of S.
[[nodiscard]] inline Vector<double> shapley_of_table(Vector<double> worth, Index players) {
  // value_i = sum over S with i of (w(|S| - 1) + w(|S|)) worth(S) - sum over all S of w(|S|) worth(S).
  std::vector<double> w{0};  // Shifted by one.
  for (Index size = 0; size <= players; ++size) w.push_back(shapley_weight(players, size));
  const double empty = worth[0];
  double common = 0;
  for (Index s = 0; s < worth.size(); ++s) {
    const int size = std::popcount(static_cast<std::uint64_t>(s));
    common += w[size + 1] * (worth[s] - empty);
    worth[s] = (w[size] + w[size + 1]) * (worth[s] - empty);
  }
  Vector<double> values(players);
  for (Index k = players - 1; k >= 0; --k) {
    const Index half = Index{1} << k;
    values[k] = worth.segment(half, half).sum() - common;
    worth.head(half) += worth.segment(half, half);
  }
  return values;
}

template <class Item>
void shuffle(std::vector<Item>& items, Random& random) {
  for (Index k = std::ssize(items); k > 1; --k) std::swap(items[k - 1], items[random.below(k)]);
}

/// Shapley values are linear in the game, so those against a background are the mean of those against each of
/// its rows. Rows are solved exactly while the budget lasts, and the rest are sampled.
template <std::floating_point Scalar>
class Shapley {
 public:
  /// `background` is checked already. All must outlive this.
  Shapley(const BlackBox<Scalar>& model, const Vector<Scalar>& x, const Matrix<Scalar>& background,
          const ShapOptions& options, Meter& meter)
      : model_(model),
        x_(x),
        background_(background),
        options_(options),
        class_(model.explained_class(options.class_index, x)),
        player_of_(speakers(model.features, x)),
        features_of_(x.size()),
        meter_(meter),
        threads_(meter_.counts_cells() ? 1 : options.threads) {
    for (Index i = 0; i < x.size(); ++i) features_of_[player_of_[i]].push_back(i);
    if (background.rows() == 0) fail("SHAP compares with a background, and it has no rows. Give some.");
    if (options.samples < 2 || options.exact_until > 24) {
      fail("samples is ", options.samples, " and exact_until ", options.exact_until,
           ". Give at least 2 samples, and at most 24 features.");
    }
  }

  [[nodiscard]] ShapValues<Scalar> run() {
    const auto rows = static_cast<double>(background_.rows());
    at_x_ = output(x_);
    for (Index r = 0; r < background_.rows(); ++r) at_rows_.push_back(output(background_.row(r)));
    const double base = std::accumulate(at_rows_.begin(), at_rows_.end(), 0.0) / rows;

    Vector<double> values = Vector<double>::Zero(x_.size());
    Vector<double> variances = values;
    const std::vector<Index> unsolved = add_exact_rows(values);
    if (!unsolved.empty()) add_sampled_rows(unsolved, values, variances);
    values /= rows;
    variances /= rows * rows;

    // Each row's values add up, so what is left over is rounding, or comes from rows that were sampled
    // unevenly.
    const Vector<double> doubt = variances.sum() > 0 ? variances : values.cwiseAbs();
    if (doubt.sum() > 0) values += (at_x_ - base - values.sum()) / doubt.sum() * doubt;
    return {values.cast<Scalar>(),
            (3 * variances.cwiseSqrt()).template cast<Scalar>(),
            static_cast<Scalar>(base),
            static_cast<Scalar>(at_x_),
            class_,
            unsolved.empty() ? Status::exact : Status::estimated,
            stopped_by_};
  }

 private:
  static constexpr Index batch = 256;
  static constexpr Index least_samples = 16;  ///< Taken even when the budget is spent.

  [[nodiscard]] double output(const Vector<Scalar>& z) const {
    return static_cast<double>(model_.outputs(options_.output, z)[class_]);
  }

  /// For each row of the scores that decide.
  [[nodiscard]] Vector<double> outputs_of(Matrix<double> scores) const {
    scores.col(0).array() -= static_cast<double>(model_.decision.handicap());
    if (explains_a_score()) return scores.col(class_);
    const Link& link = *model_.decision.link();
    Vector<double> outputs = Vector<double>::Ones(scores.rows());
    if (!LinkAccess::is_softmax(link)) {
      for (Index s = 0; s < scores.rows(); ++s) outputs[s] = link.confidence<double>(scores.row(s))[class_];
      return outputs;
    }
    for (Index k = 0; k < scores.cols(); ++k) {
      if (k != class_) outputs.array() += (scores.col(k) - scores.col(class_)).array().exp();
    }
    return outputs.cwiseInverse();
  }

  [[nodiscard]] bool explains_a_score() const {
    return options_.output == Output::score || model_.decision.confidence_is_score();
  }

  /// Whether one row's values add up to the difference between the model's own outputs.
  [[nodiscard]] bool adds_up(const Vector<double>& values, Index row) const {
    const double size = 1 + std::abs(at_x_) + std::abs(at_rows_[row]) + values.cwiseAbs().sum();
    const double rounding = size * std::sqrt(static_cast<double>(std::numeric_limits<Scalar>::epsilon()));
    const double slack = model_.coalitions ? 2 * model_.coalitions->slack() : 0;
    return std::abs(at_x_ - at_rows_[row] - values.sum()) <= rounding + slack;
  }

  /// A player in which the row equals x has the value 0 and changes no other's.
  [[nodiscard]] std::vector<Index> players_against(Index row) const {
    std::vector<Index> players;
    for (Index i = 0; i < x_.size(); ++i) {
      const auto differs = [&](Index j) { return !same_value(x_[j], background_(row, j)); };
      if (std::any_of(features_of_[i].begin(), features_of_[i].end(), differs)) players.push_back(i);
    }
    return players;
  }

  [[nodiscard]] Game<Scalar> game_against(Index row) const { return {x_, background_.row(row), player_of_}; }

  void take(Index player, const Vector<Scalar>& from, Vector<Scalar>& z) const {
    for (const Index i : features_of_[player]) z[i] = from[i];
  }

  /// Returns the rows that it left out.
  std::vector<Index> add_exact_rows(Vector<double>& sum) {
    const bool additive = explains_a_score() && model_.coalitions && model_.coalitions->solves_scores();
    std::vector<Index> rows(background_.rows());
    std::iota(rows.begin(), rows.end(), 0);
    const auto too_many = [&](Index row) { return std::ssize(players_against(row)) > options_.exact_until; };
    if (!additive && std::any_of(rows.begin(), rows.end(), too_many)) return rows;

    Meter share(meter_, share_for::exact_shapley);
    std::vector<std::optional<Vector<double>>> solved(rows.size());
    parallel_for(rows.size(), threads_, [&](std::size_t r) {
      if (!share.spend()) return;
      solved[r] = additive ? model_.coalitions->score_shapley(class_, game_against(rows[r]))
                           : by_coalitions(rows[r], share);
    });
    for (const Index row : rows) {
      if (!solved[row]) {
        stopped_by_ = graver(stopped_by_, share.reason());
      } else if (adds_up(*solved[row], row)) {
        sum += *solved[row];
      } else {
        stopped_by_ = graver(stopped_by_, StopReason::arithmetic);
        solved[row].reset();  // Sampling runs the model itself.
      }
    }
    std::erase_if(rows, [&](Index row) { return solved[row].has_value(); });
    return rows;
  }

  [[nodiscard]] std::optional<Vector<double>> by_coalitions(Index row, Meter& meter) const {
    const std::vector<Index> players = players_against(row);
    const Game<Scalar> game = game_against(row);
    Vector<double> worth(Index{1} << players.size());
    if (model_.coalitions && (explains_a_score() || model_.decision.link() != nullptr)) {
      const auto note = [&](Index first, Matrix<double> scores) {
        const Index count = scores.rows();
        worth.segment(first, count) = outputs_of(std::move(scores));
        return first + count == worth.size() || meter.spend();
      };
      if (!model_.coalitions->for_each_block(players, game, note)) return std::nullopt;
    } else {
      Vector<Scalar> z = game.other;
      for (Index s = 0; s < worth.size(); ++s) {
        if (s % batch == batch - 1 && !meter.spend()) return std::nullopt;
        for (Index k = 0; k < std::ssize(players); ++k)
          take(players[k], (s >> k & 1) != 0 ? x_ : game.other, z);
        worth[s] = output(z);
      }
    }
    Vector<double> values = Vector<double>::Zero(x_.size());
    values(players) = shapley_of_table(std::move(worth), std::ssize(players));
    return values;
  }

  /// The mean gains along a random order and its reverse, which is exact for games of pairs.
  [[nodiscard]] Vector<double> sample(Index row, std::uint64_t seed) const {
    Random random(seed);
    std::vector<Index> order = players_against(row);
    shuffle(order, random);
    Vector<double> gains = Vector<double>::Zero(x_.size());
    const Vector<Scalar> other = background_.row(row);
    Vector<Scalar> z = other;
    double before = output(z);
    for (const bool joining : {true, false}) {  // Leaving in one order is joining in its reverse.
      for (const Index i : order) {
        take(i, joining ? x_ : other, z);
        const double after = output(z);
        gains[i] += (joining ? after - before : before - after) / 2;
        before = after;
      }
    }
    return gains;
  }

  void add_sampled_rows(std::vector<Index> rows, Vector<double>& sum, Vector<double>& variances) {
    Random random(options_.seed);
    shuffle(rows, random);
    const Index count = std::ssize(rows);
    const Index wanted = (options_.samples + count - 1) / count * count;
    Vector<double> mean = Vector<double>::Zero(x_.size());
    Vector<double> squares = mean;
    double taken = 0;
    for (Index first = 0; first < wanted && (first == 0 || !meter_.out()); first += batch) {
      const std::uint64_t seed = random.bits();
      std::vector<std::optional<Vector<double>>> gains(std::min(batch, wanted - first));
      parallel_for(gains.size(), threads_, [&](std::size_t k) {
        const Index n = first + static_cast<Index>(k);
        if (meter_.spend() || n < least_samples) gains[k] = sample(rows[n % count], seed + k);
      });
      for (const auto& gain : gains) {
        if (!gain) continue;
        const Vector<double> surprise = *gain - mean;
        mean += surprise / ++taken;
        squares += surprise.cwiseProduct(*gain - mean);
      }
    }
    const bool took_all = taken == static_cast<double>(wanted);
    stopped_by_ = graver(stopped_by_, took_all ? StopReason::tolerance : meter_.reason());
    const auto weight = static_cast<double>(count);
    sum += weight * mean;
    variances = weight * weight / (taken * (taken - 1)) * squares;
  }

  const BlackBox<Scalar>& model_;
  const Vector<Scalar>& x_;
  const Matrix<Scalar>& background_;
  const ShapOptions& options_;
  Index class_;
  std::vector<Index> player_of_;                 ///< By feature, as in Game.
  std::vector<std::vector<Index>> features_of_;  ///< The reverse.
  Meter& meter_;
  int threads_;
  double at_x_ = 0;
  std::vector<double> at_rows_;
  Stop stopped_by_;
};

template <std::floating_point Scalar>
[[nodiscard]] ShapValues<Scalar> shap_of(const BlackBox<Scalar>& model, const Vector<Scalar>& x,
                                         const Matrix<Scalar>& background, const ShapOptions& options,
                                         Meter& meter) {
  return Shapley<Scalar>(model, x, background, options, meter).run();
}
EXPLORE_COMPILED_ONCE(shap_of);

}  // namespace detail

/// How much each feature's value moves the output from its mean over `background`, which has a row for each
/// instance. A category or a one-hot group is one feature, and a missing value is a value like any other.
template <Classifier Model>
[[nodiscard]] ShapValues<typename Model::Scalar> shap(const Model& model, const Instance<Model>& x,
                                                      const Matrix<typename Model::Scalar>& background,
                                                      const ShapOptions& options = {}) {
  const detail::BlackBox<typename Model::Scalar> black_box(model);
  detail::check_rows(black_box.features, background);
  return detail::metered(options.budget, [&](detail::Meter& meter) {
    return detail::shap_of(black_box, x, background, options, meter);
  });
}

}  // namespace explore
