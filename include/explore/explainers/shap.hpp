#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "explore/explainers/row_samples.hpp"
#include "explore/explainers/shap_games.hpp"

namespace explore {

struct ShapOptions {
  Output output = Output::confidence;
  std::optional<Index> class_index{};  ///< Whose output. Default: the predicted class.
  Index exact_until = 15;  ///< Above this many features, sample unless the output is a sum over trees.
  /// Pairs of opposite orders, rounded up to give each row equally many. The default budget takes at most
  /// twice as many, and fewer where they are slow and the values are clear.
  Index samples = 4096;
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
  Scalar base = 0;        ///< The mean output over the background, or the rows that a limit let it reach.
  Scalar output = 0;      ///< At the instance.
  Index class_index = 0;
  Status status = Status::estimated;
  std::optional<StopReason> stopped_by{};  ///< `tolerance` if they were sampled by choice, and in full.
  Progress work{};
};

namespace detail {

/// What SHAP keeps for all instances of one model, background and set of options. Each part is made when an
/// instance first needs it. Any threads may use this at a time.
template <std::floating_point Scalar>
class ShapBackground {
 public:
  /// The rows are checked already. They and the model must outlive this.
  ShapBackground(const BlackBox<Scalar>& black_box, const Matrix<Scalar>& background, ShapOptions given)
      : model(black_box), rows(background), options(std::move(given)) {}

  [[nodiscard]] BackgroundOutputs<Scalar>& outputs() const {
    return outputs_.get(model, rows, options.output, options.seed);
  }
  /// Null if the model has none. A one-hot group's value stands at its first column.
  [[nodiscard]] ScoreShapley<Scalar>* score_shapley() const { return solver_.get(model, rows).solver.get(); }

  const BlackBox<Scalar>& model;
  const Matrix<Scalar>& rows;
  const ShapOptions options;

 private:
  struct Solver {
    Solver(const BlackBox<Scalar>& black_box, const Matrix<Scalar>& background) {
      if (!black_box.coalitions) return;
      const Vector<Scalar> with_no_level = Vector<Scalar>::Zero(background.cols());
      solver = black_box.coalitions->score_shapley(background, speakers(black_box.features, with_no_level));
    }
    std::unique_ptr<ScoreShapley<Scalar>> solver;
  };

  Lazy<BackgroundOutputs<Scalar>> outputs_;
  Lazy<Solver> solver_;
};

/// Shapley values are linear in the game, so those against a background are the mean of those against each of
/// its rows. Rows are solved exactly while the budget lasts, and the rest are sampled.
template <std::floating_point Scalar>
class Shapley {
 public:
  /// All must outlive this.
  Shapley(const ShapBackground<Scalar>& background, const Vector<Scalar>& x, int threads, Meter& meter)
      : background_(background),
        options_(background.options),
        x_(x),
        rows_(background.rows.rows()),
        class_(background.model.explained_class(options_.class_index, x)),
        at_rows_(background.outputs()),
        games_(background.model, x, background.rows, at_rows_, options_.output, class_),
        meter_(meter),
        threads_(meter.counts_cells() || background.model.runner ? 1 : threads),
        sum_(Vector<double>::Zero(x.size())),
        errors_(sum_) {
    if (rows_ == 0) fail("SHAP compares with a background, and it has no rows. Give some.");
    if (options_.samples < 2 || options_.exact_until > 24) {
      fail("samples is ", options_.samples, " and exact_until ", options_.exact_until,
           ". Give at least 2 samples, and at most 24 features.");
    }
  }

  [[nodiscard]] ShapValues<Scalar> run() {
    Meter for_base(meter_, share_for::background_outputs);
    const std::span<const Index> reached = at_rows_.reach(for_base, threads_);
    const double base = at_rows_.mean(reached, class_);
    if (std::ssize(reached) == rows_) {
      add_exact_rows(base);
    } else {
      stopped_by_ = for_base.reason();
    }
    if (solved_rows_ < rows_) add_sampled_rows(reached);
    Vector<double> values = sum_ / static_cast<double>(rows_);
    errors_ /= static_cast<double>(rows_);

    // Each row's values add up, so what is left over is rounding, or comes from rows that were not sampled.
    const Vector<double> doubt = errors_.sum() > 0 ? errors_.cwiseAbs2().eval() : values.cwiseAbs().eval();
    if (doubt.sum() > 0) values += (games_.at_x() - base - values.sum()) / doubt.sum() * doubt;
    return {.values = values.cast<Scalar>(),
            .errors = errors_.cast<Scalar>(),
            .base = static_cast<Scalar>(base),
            .output = static_cast<Scalar>(games_.at_x()),
            .class_index = class_,
            .status = solved_rows_ == rows_ ? Status::exact : Status::estimated,
            .stopped_by = stopped_by_};
  }

 private:
  /// Tasks run in waves, so that few results are held at a time.
  static constexpr Index tasks_a_wave = 32;

  void add_exact_rows(double base) {
    Meter share(meter_, share_for::exact_shapley);
    try {
      if (ScoreShapley<Scalar>* solver = games_.explains_a_score() ? background_.score_shapley() : nullptr) {
        add_all_rows(*solver, base, share);
      } else if (all_games_are_small(share)) {
        add_rows_by_coalitions(share);
      }
    } catch (const GaveOut& gave_out) {
      stopped_by_ = gave_out.reason;
    }
  }

  void add_all_rows(ScoreShapley<Scalar>& solver, double base, Meter& meter) {
    const Vector<double> sum = solver.summed_values(x_, class_, meter, threads_);
    if (!games_.add_up(sum / static_cast<double>(rows_), base)) throw GaveOut(StopReason::arithmetic);
    for (Index i = 0; i < sum.size(); ++i) sum_[games_.player_of(i)] += sum[i];
    solved_rows_ = rows_;
  }

  /// @throws GaveOut for `outlook` if they are, but all together would outlast the meter's patience.
  [[nodiscard]] bool all_games_are_small(Meter& meter) const {
    const bool must_be_small = x_.size() <= options_.exact_until;
    double seconds = 0;
    for (Index row = 0; row < rows_ && !(must_be_small && seconds > meter.patience()); ++row) {
      if (row % 1024 == 1023) meter.charge(0);
      const Index players = std::ssize(games_.against(row).players);
      if (players > options_.exact_until) return false;
      if (games_.shortcuts() != nullptr) seconds += games_.shortcuts()->seconds_for_all_coalitions(players);
    }
    if (seconds > meter.patience()) throw GaveOut(StopReason::outlook);
    return true;
  }

  void add_rows_by_coalitions(Meter& meter) {
    // Trees gain from taking many rows together, and threads from having many tasks. A runner fills its calls
    // from all.
    const Index rows_a_task = background_.model.runner ? rows_ : std::clamp<Index>(rows_ / 16, 1, 128);
    is_solved_.resize(rows_);
    for (Index first = 0; first < rows_ && !meter.out(); first += tasks_a_wave * rows_a_task) {
      std::vector<std::vector<Game>> games(tasks_a_wave);
      std::vector<std::vector<Vector<double>>> values(tasks_a_wave);
      parallel_for(tasks_a_wave, threads_, [&](std::size_t task) {
        const Index begin = first + static_cast<Index>(task) * rows_a_task;
        if (begin >= rows_ || !meter.spend(0)) return;
        for (Index row = begin; row < std::min(begin + rows_a_task, rows_); ++row)
          games[task].push_back(games_.against(row));
        values[task] = games_.solve(games[task], meter);
      });
      for (Index task = 0; task < tasks_a_wave; ++task) {
        for (std::size_t g = 0; g < values[task].size(); ++g) add_solved(games[task][g], values[task][g]);
      }
    }
    if (solved_rows_ < rows_ && meter.out()) stopped_by_ = graver(stopped_by_, meter.reason());
  }

  void add_solved(const Game& game, const Vector<double>& values) {
    if (!games_.add_up(values, at_rows_.at(game.row, class_))) {
      stopped_by_ = StopReason::arithmetic;  // Sampling then runs the model itself.
      return;
    }
    for (Index k = 0; k < values.size(); ++k) sum_[game.players[k]] += values[k];
    is_solved_[game.row] = true;
    ++solved_rows_;
  }

  /// `reached` is in a random order.
  void add_sampled_rows(std::span<const Index> reached) {
    std::vector<Index> rows;
    for (const Index row : reached) {
      if (is_solved_.empty() || !is_solved_[row]) rows.push_back(row);
    }
    const Index cycle = std::ssize(rows);
    Index wanted = (options_.samples + cycle - 1) / cycle * cycle;
    if (meter_.is_thrifty()) wanted = std::min(wanted, 2 * options_.samples);

    RowSamples<double> samples(x_.size(), cycle, rows_ - solved_rows_);
    Random random(options_.seed);
    while (samples.draws() < wanted && !is_clear_enough(samples)) {
      if (!add_wave(rows, wanted, random.bits(), samples)) {
        stopped_by_ = graver(stopped_by_, meter_.reason());
        break;
      }
    }
    stopped_by_ = graver(stopped_by_, StopReason::tolerance);
    const auto weight = static_cast<double>(rows_ - solved_rows_);
    sum_ += weight * samples.mean();
    errors_ = weight * samples.errors();
  }

  [[nodiscard]] double seconds_a_sample() const {
    constexpr double seconds_to_shuffle_a_player = 5e-8;
    const double shuffling = static_cast<double>(x_.size()) * seconds_to_shuffle_a_player;
    return games_.shortcuts() == nullptr
               ? 0
               : shuffling + 2 * games_.shortcuts()->seconds_for_an_order(x_.size());
  }

  /// Unless the caller chose the samples or the limit, slow ones stop once the errors are small beside the
  /// largest value.
  [[nodiscard]] bool is_clear_enough(const RowSamples<double>& samples) const {
    constexpr double slow_share_of_patience = 0.05;
    constexpr double readable_error = 0.1;
    const double seconds = static_cast<double>(samples.draws()) * seconds_a_sample();
    if (options_.samples != ShapOptions{}.samples || !(seconds > slow_share_of_patience * meter_.patience()))
      return false;
    return samples.errors().maxCoeff() <= readable_error * samples.mean().cwiseAbs().maxCoeff();
  }

  [[nodiscard]] Index samples_in_a_task() const {
    constexpr double seconds_a_task = 0.01;
    if (background_.model.runner) {
      const Index points_a_sample = 2 * (x_.size() + 1);
      return std::max<Index>(2, background_.model.points_at_a_time() / points_a_sample);
    }
    // Nothing is known of the pace of a model that must be run.
    const double affordable = games_.shortcuts() == nullptr ? 16 : seconds_a_task / seconds_a_sample();
    return static_cast<Index>(std::clamp(affordable, 2.0, 256.0));
  }

  /// False if the meter ran out. The first task of all is done even then, so that there is an estimate.
  [[nodiscard]] bool add_wave(const std::vector<Index>& rows, Index wanted, std::uint64_t seed,
                              RowSamples<double>& samples) const {
    constexpr Index calls_a_wave = 8;
    const Index samples_a_task = samples_in_a_task();
    const Index tasks = background_.model.runner ? calls_a_wave : tasks_a_wave;
    const Index first = samples.draws();
    const Index end = std::min(wanted, first + tasks * samples_a_task);
    std::vector<std::optional<Matrix<double>>> gains((end - first + samples_a_task - 1) / samples_a_task);
    parallel_for(gains.size(), threads_, [&](std::size_t task) {
      const Index begin = first + static_cast<Index>(task) * samples_a_task;
      std::vector<Index> own_rows;
      for (Index n = begin; n < std::min(begin + samples_a_task, end); ++n)
        own_rows.push_back(rows[n % rows.size()]);
      const auto may_go_on = [&] { return begin == 0 || meter_.spend(0); };
      if (!may_go_on()) return;
      gains[task] = games_.sample(own_rows, seed + task, may_go_on);
      meter_.book(own_rows.size());
    });
    for (const std::optional<Matrix<double>>& of_task : gains) {
      if (!of_task) return false;
      for (Index n = 0; n < of_task->cols(); ++n) samples.add(of_task->col(n));
    }
    return true;
  }

  const ShapBackground<Scalar>& background_;
  const ShapOptions& options_;
  const Vector<Scalar>& x_;
  Index rows_;
  Index class_;
  BackgroundOutputs<Scalar>& at_rows_;
  ShapGames<Scalar> games_;
  Meter& meter_;
  int threads_;
  Vector<double> sum_;     ///< Of the values against all rows.
  Vector<double> errors_;  ///< Of that sum.
  Index solved_rows_ = 0;
  std::vector<bool> is_solved_;  ///< By row, where they are solved one by one.
  Stop stopped_by_;
};

template <std::floating_point Scalar>
[[nodiscard]] ShapValues<Scalar> shap_of(const ShapBackground<Scalar>& background, const Vector<Scalar>& x,
                                         int threads, Meter& meter) {
  return Shapley<Scalar>(background, x, threads, meter).run();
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
  const detail::ShapBackground<typename Model::Scalar> shared(black_box, background, options);
  return detail::metered(options.budget, [&](detail::Meter& meter) {
    return detail::shap_of(shared, x, options.threads, meter);
  });
}

}  // namespace explore
