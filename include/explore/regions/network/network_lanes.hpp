#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

#include "explore/core/vector_unit.hpp"
#include "explore/regions/frame.hpp"
#include "explore/regions/model_geometry.hpp"
#include "explore/regions/network/reduced_network.hpp"

namespace explore::detail {

/// Classifies blocks of samples by matrix products in `float`, on the network that is left within their box.
///
/// Invariant: a sample whose scores are within `float`'s usual rounding of a tie is classified by the model
/// itself. Rows are scaled to terms of about 1 and constants are summed beforehand, so that is rare.
template <std::floating_point Scalar>
class NetworkLanes final : public BlockClassifier {
 public:
  using Real = Working<Scalar>;

  /// `network` is `model` on the frame, whose box is the marginals' support. `model` must outlive this.
  NetworkLanes(const ModelGeometry<Scalar>& model, const ReducedNetwork<Real>& network, Frame<Scalar> frame,
               std::vector<Marginal<Scalar>> marginals, VectorUnit unit)
      : model_(model),
        frame_(std::move(frame)),
        marginals_(std::move(marginals)),
        unit_(unit),
        neurons_(network.neurons),
        outputs_(network.outputs),
        coordinates_(coordinates_by_influence(network)) {
    for (const Index k : coordinates_) features_.push_back(frame_.axis(k));
    Real size = 0;
    for (const auto& output : outputs_) size = std::max(size, output.magnitude);
    const Index rows = network.size() + std::ssize(outputs_);
    for (Index first = 0; first < rows; first += panels_.back().rows) {
      const Index end = first < network.size() ? network.size() : rows;
      add_panel(network, first, end, first < network.size() ? 1 : 1 / size);
    }
    // Roundings add up as a random walk does.
    doubt_ = 8 * std::numeric_limits<float>::epsilon() * std::sqrt(static_cast<float>(columns()));
  }

  [[nodiscard]] const std::vector<Index>& features() const override { return features_; }

  void classify(const SampleBlock& block, Classes& classes) const override {
    run_on(unit_, Kernel{*this, block, classes});
    Vector<Scalar> x = frame_.origin();
    for (Index n = 0; n < SampleBlock::size; ++n) {
      if (classes[n] != in_doubt) continue;
      for (Index a = 0; a < std::ssize(features_); ++a)
        x[features_[a]] = marginals_[features_[a]].quantile(block.share(a, n));
      classes[n] = static_cast<std::int32_t>(argmax(model_.scores(x)));
    }
  }

 private:
  static constexpr std::int32_t in_doubt = -1;
  static constexpr Index panel_height = 4;
  static constexpr Index strip = 64;  ///< The samples that go through the whole network together.

  /// One column's values for a strip. The columns are the block's axes, the constant 1, and then each row.
  struct alignas(64) Column : std::array<float, strip> {};

  /// Rows that do not read each other, and so share one pass over the columns.
  struct Panel {
    Index first_row = 0;
    Index rows = 0;
    Index first_read = 0;  ///< In `reads_`, and in `weights_` in units of `panel_height`.
    Index end_read = 0;
  };

  struct Kernel {
    const NetworkLanes& network;
    const SampleBlock& block;
    Classes& classes;

    template <int bytes>
    [[gnu::always_inline]] inline void run() const {
      std::vector<Column> columns(network.columns() + panel_height);
      Column* rows = &columns[network.features_.size() + 1];
      columns[network.features_.size()].fill(1);
      for (Index first = 0; first < SampleBlock::size; first += strip) {
        network.read_inputs(block, first, columns.data());
        for (const Panel& panel : network.panels_) {
          network.template multiply<bytes>(panel, columns.data(), rows + panel.first_row);
          network.activate(panel, rows);
        }
        network.decide(rows + network.neurons_.size(), &classes[first]);
      }
    }
  };

  [[nodiscard]] Index columns() const {
    return std::ssize(features_) + 1 + std::ssize(neurons_) + std::ssize(outputs_);
  }

  /// Sobol's first axes are its most even. This takes every neuron for half on.
  [[nodiscard]] static std::vector<Index> coordinates_by_influence(const ReducedNetwork<Real>& network) {
    std::vector<double> influence(network.dimension());
    std::vector<Real> slopes;
    for (Index k = 1; k < std::min<Index>(std::ssize(network.outputs), 16); ++k) {
      network.write_lead(k, 0, 0, slopes);
      for (Index j = network.size() - 1; j >= 0; --j) {
        add_lanes(slopes.data(), network.row(j), slopes[network.first() + j] / 2,
                  network.first() + network.neurons[j].inputs);
      }
      for (Index a = 0; a < network.dimension(); ++a)
        influence[a] += static_cast<double>(std::abs(slopes[a]));
    }
    return by_falling(influence);
  }

  /// Takes rows from `first` on, and before `end`.
  void add_panel(const ReducedNetwork<Real>& network, Index first, Index end, Real scale) {
    const auto inputs_of = [&](Index r) {
      return r < network.size() ? network.neurons[r].inputs : network.size();
    };
    Panel& panel = panels_.emplace_back(Panel{first, 1, std::ssize(reads_)});
    while (panel.rows < panel_height && first + panel.rows < end && inputs_of(first + panel.rows) <= first)
      ++panel.rows;
    const Index d = network.dimension();
    for (Index column = 0; column <= d + std::min(first, network.size()); ++column) {
      const Index source = column < d    ? coordinates_[column]
                           : column == d ? d
                                         : network.first() + column - d - 1;
      std::array<float, panel_height> weights{};
      for (Index r = 0; r < panel.rows; ++r)
        weights[r] = static_cast<float>(scale * network.row(first + r)[source]);
      if (weights == std::array<float, panel_height>{}) continue;
      reads_.push_back(static_cast<std::int32_t>(column));
      weights_.insert(weights_.end(), weights.begin(), weights.end());
    }
    panel.end_read = std::ssize(reads_);
  }

  /// In the frame, where the box is the unit cube.
  [[gnu::always_inline]] inline void read_inputs(const SampleBlock& block, Index first,
                                                 Column* columns) const {
    for (Index a = 0; a < std::ssize(features_); ++a) {
      const Marginal<Scalar>& marginal = marginals_[features_[a]];
      const std::int16_t* levels = &block.levels_of[a][first];
      const auto offset = static_cast<float>(block.offsets[a]);
      constexpr auto level = static_cast<float>(1 / SampleBlock::levels);
      const auto values = static_cast<double>(marginal.upper() - marginal.lower()) + 1;
      if (marginal.is_flat() && !marginal.is_whole()) {
        for (Index n = 0; n < strip; ++n) columns[a][n] = (static_cast<float>(levels[n]) + offset) * level;
      } else if (marginal.is_flat() && values < 1e9) {
        const auto step = static_cast<float>(1 / (values - 1));
        for (Index n = 0; n < strip; ++n)
          columns[a][n] =
              static_cast<float>(static_cast<std::int32_t>(block.share(a, first + n) * values)) * step;
      } else {
        for (Index n = 0; n < strip; ++n)
          columns[a][n] =
              static_cast<float>(frame_.local(coordinates_[a], marginal.quantile(block.share(a, first + n))));
      }
    }
  }

  /// Writes `panel_height` columns, of which the later panels overwrite those that are not this one's.
  template <int bytes>
  [[gnu::always_inline]] inline void multiply(const Panel& panel, const Column* columns, Column* rows) const {
    using Floats = typename Register<float, bytes>::Type;
    constexpr int width = bytes == 64 ? 4 : 2;  // The sums then fill half of the registers.
    for (Index n = 0; n < strip; n += width * Register<float, bytes>::lanes) {
      Floats sums[panel_height][width] = {};
      for (Index read = panel.first_read; read < panel.end_read; ++read) {
        const auto* inputs = reinterpret_cast<const Floats*>(&columns[reads_[read]][n]);
        EXPLORE_UNROLLED for (int r = 0; r < panel_height; ++r) {
          EXPLORE_UNROLLED for (int w = 0; w < width; ++w) sums[r][w] +=
              weights_[read * panel_height + r] * inputs[w];
        }
      }
      EXPLORE_UNROLLED for (int r = 0; r < panel_height; ++r) {
        EXPLORE_UNROLLED for (int w = 0; w < width; ++w) reinterpret_cast<Floats*>(&rows[r][n])[w] =
            sums[r][w];
      }
    }
  }

  [[gnu::always_inline]] inline void activate(const Panel& panel, Column* rows) const {
    for (Index r = panel.first_row; r < std::min(panel.first_row + panel.rows, std::ssize(neurons_)); ++r) {
      if (neurons_[r].smooth == nullptr) {
        for (float& value : rows[r]) value = value > 0 ? value : 0;
      } else {
        for (float& value : rows[r]) value = static_cast<float>(neurons_[r](value));
      }
    }
  }

  [[gnu::always_inline]] inline void decide(const Column* scores, std::int32_t* classes) const {
    Column best = scores[0];
    Column second;
    second.fill(-infinity<float>);
    std::array<std::int32_t, strip> leaders{};
    for (std::int32_t k = 1; k < std::ssize(outputs_); ++k) {
      for (Index n = 0; n < strip; ++n) {
        const float score = scores[k][n];
        const float loser = score > best[n] ? best[n] : score;
        leaders[n] = score > best[n] ? k : leaders[n];
        second[n] = second[n] > loser ? second[n] : loser;
        best[n] = score > best[n] ? score : best[n];
      }
    }
    for (Index n = 0; n < strip; ++n) classes[n] = best[n] - second[n] > doubt_ ? leaders[n] : in_doubt;
  }

  const ModelGeometry<Scalar>& model_;
  Frame<Scalar> frame_;
  std::vector<Marginal<Scalar>> marginals_;
  VectorUnit unit_;
  std::vector<typename ReducedNetwork<Real>::Neuron> neurons_;
  std::vector<typename ReducedNetwork<Real>::Output> outputs_;  ///< One for each class, in order.
  std::vector<Index> coordinates_;                              ///< The frame's, by the block's axis.
  std::vector<Index> features_;                                 ///< The same, as features.
  std::vector<Panel> panels_;
  std::vector<std::int32_t> reads_;  ///< The columns in which a panel has a weight.
  std::vector<float> weights_;
  float doubt_ = 0;  ///< In units of the size of the scores' terms.
};

}  // namespace explore::detail
