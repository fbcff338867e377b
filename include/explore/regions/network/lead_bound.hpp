#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <vector>

#include "explore/regions/network/ball_network.hpp"

namespace explore::detail {

/// What is known of a BallNetwork's rows at the wanted points of one cell.
struct RowBounds {
  /// A limit or a condition counts as a neuron that was split, is on, and is read by none.
  std::vector<Interval<float>> ranges;
  std::vector<std::int8_t> signs;  ///< A row that was split has this sign. Others have 0.

  [[nodiscard]] bool is_open(Index r) const { return ranges[r].lower < 0 && ranges[r].upper > 0; }
  [[nodiscard]] bool is_on(Index r) const { return ranges[r].lower >= 0 && ranges[r].upper > 0; }
  /// Of an open neuron: on its range, max(z, 0) <= slope * (z - lower).
  [[nodiscard]] float chord_slope(Index r) const {
    return ranges[r].upper / (ranges[r].upper - ranges[r].lower);
  }
};

/// The dual variables of a LeadBound, which a cell passes on to its parts.
struct LeadMultipliers {
  /// For an open neuron, the slope of the line below it, from 0 to 1. For a row that was split, the
  /// multiplier of its sign, from 0 up.
  std::vector<float> of_rows;
  float price = 0;
  /// The last best point. An axis that costs less than 1 is smoothed towards that, and not towards 0, so that
  /// the smoothing does not keep the bound from converging.
  Chunks centre;
  std::vector<float> steps;  ///< The last step of each deep row's multiplier, with its sign.
};

/// A plane that no wanted point of the cell is below, and how each planar neuron went into it.
struct LeadCut {
  Chunks normal;
  float constant = 0;
  float terms = 0;
  /// weight * max(z, 0) was replaced by slope * z + offset. Deeper neurons have a weight only.
  Chunks weights;
  std::vector<float> slopes;
  std::vector<float> offsets;

  [[nodiscard]] FloatPlane plane() const { return {normal.data(), constant, terms}; }
};

/// At any wanted y, gradient . y - price * (sum of cost * y^2) / 2 is within `height` of its maximum.
struct LeadDome {
  Chunks gradient;
  float price = 0;
  float height = 0;
};

/// Bounds the lead in a cell from above, by the dual of the triangle relaxation (Beta-CROWN).
///
/// Going back through the rows, it adds each split row times its multiplier, and replaces each open neuron by
/// its chord or by a line below it. The plane that is left is maximised as in BallDual. Planar rows take
/// exact steps. Deeper ones follow the sign of their value at the best point, by steps that halve when it
/// flips.
class LeadBound {
 public:
  /// The least bound of `passes`, which is negative only if the cell holds no wanted point. Otherwise
  /// `multipliers`, cut() and point() are those that gave it.
  float improve(const BallNetwork& network, const ClippedBall& ball, const RowBounds& known,
                LeadMultipliers& multipliers, int passes) {
    float best = 0;
    run_on(unit_, Improvement{*this, network, ball, known, multipliers, passes, best});
    return best;
  }

  [[nodiscard]] const LeadCut& cut() const { return cut_; }
  [[nodiscard]] const LeadDome& dome() const { return dome_; }
  /// Where the relaxed lead is highest.
  [[nodiscard]] const Chunks& point() const { return best_point_; }
  /// How much of the bound allows for rounding.
  [[nodiscard]] float rounding() const { return rounding_; }

  /// The value of each row at point(), in the network itself.
  const std::vector<float>& values(const BallNetwork& network) {
    outputs_.assign(whole_chunks(network.neurons()), 0);
    values_.resize(network.size());
    run_on(unit_, Evaluation{*this, network});
    return values_;
  }

 private:
  /// A deep row's steps, as shares of its weight. They stay large enough to follow the next split.
  static constexpr float first_step = 0.2F;
  static constexpr float least_step = 0.03F;
  static constexpr float most_step = 0.3F;
  static constexpr float step_growth = 1.3F;
  static constexpr float shrinking_on_failure = 0.7F;
  /// Above smoothing_price, since with a centre the smoothing costs nothing in the end.
  static constexpr float centred_smoothing_price = 0.5F;
  /// Steps a little longer than the exact one make up for the coordinates that the box holds still.
  static constexpr float overshoot = 1.2F;

  /// A planar row's factor may be anywhere in `allowed`.
  struct Adjustable {
    Index row;
    Interval<float> allowed;
  };

  struct Improvement {
    LeadBound& lead;
    const BallNetwork& network;
    const ClippedBall& ball;
    const RowBounds& known;
    LeadMultipliers& multipliers;
    int passes;
    float& best;

    template <int bytes>
    [[gnu::always_inline]] inline void run() const {
      best = lead.make_passes<bytes>(network, ball, known, multipliers, passes);
    }
  };

  struct Evaluation {
    LeadBound& lead;
    const BallNetwork& network;

    template <int bytes>
    [[gnu::always_inline]] inline void run() const {
      lead.evaluate<bytes>(network);
    }
  };

  template <int bytes>
  [[nodiscard, gnu::always_inline]] float make_passes(const BallNetwork& network, const ClippedBall& ball,
                                                      const RowBounds& known, LeadMultipliers& multipliers,
                                                      int passes) {
    width_ = whole_chunks(ball.dimension);
    trial_ = multipliers;
    trial_.centre.resize(width_);
    trial_.steps.resize(network.size());
    chord_shares_.assign(network.neurons(), -1);
    float best = infinity<float>;
    for (int pass = 0; pass < passes; ++pass) {
      if (pass > 0) step_deep_rows<bytes>(network, known);
      substitute<bytes>(network, known);
      const float bound = sweep<bytes>(network, ball, known);
      if (bound < 0) return bound;
      if (pass > 0 && !(bound < best)) {
        multipliers.steps = trial_.steps;
        for (float& step : multipliers.steps) step *= shrinking_on_failure;
        continue;
      }
      best = bound;
      multipliers = trial_;
      keep_cut<bytes>(network, ball, known);
    }
    return best;
  }

  template <int bytes>
  [[gnu::always_inline]] void evaluate(const BallNetwork& network) {
    for (Index r = 0; r < network.size(); ++r) {
      values_[r] = value_of<bytes>(network, r, best_point_.data());
      if (r < network.neurons()) outputs_[r] = std::max(values_[r], 0.0F);
    }
  }

  template <int bytes>
  [[gnu::always_inline]] static void add_chunks(float* to, const float* from, float factor, Index begin,
                                                Index end) {
    using Chunk = Floats<chunk_size, bytes>;
    for (Index k = begin & -chunk_size; k < end; k += chunk_size)
      (Chunk::at(to + k) + factor * Chunk::at(from + k)).store(to + k);
  }

  template <int bytes>
  [[nodiscard, gnu::always_inline]] float value_of(const BallNetwork& network, Index r,
                                                   const float* point) const {
    using Chunk = Floats<chunk_size, bytes>;
    const BallNetwork::Row& row = network.row(r);
    Chunk sum = 0;
    for (Index k = 0; k < width_ && row.reads_point; k += chunk_size)
      sum += Chunk::at(network.normal(r) + k) * Chunk::at(point + k);
    for (Index j = row.first_input & -chunk_size; j < row.end_of_inputs; j += chunk_size)
      sum += Chunk::at(network.weights(r) + j) * Chunk::at(outputs_.data() + j);
    return sum.sum() + row.constant;
  }

  /// Sets gradient_ and constant_ to the plane above the lead, for the trial multipliers.
  template <int bytes>
  [[gnu::always_inline]] void substitute(const BallNetwork& network, const RowBounds& known) {
    gradient_.assign(width_, 0);
    weights_.assign(whole_chunks(network.size()), 0);
    factors_.resize(network.size());
    adjustable_.clear();
    float constant = 0;
    float terms = 0;
    for (Index r = network.lead(); r >= 0; --r) {
      const BallNetwork::Row& row = network.row(r);
      const float weight = weights_[r];
      const float multiplier = trial_.of_rows[r];
      float factor = known.is_on(r) ? weight : 0;
      if (r == network.lead()) {
        factor = 1;
      } else if (const float sign = known.signs[r]; sign != 0) {
        const float far = sign * infinity<float>;
        if (row.is_planar()) adjustable_.push_back({r, {std::min(factor, far), std::max(factor, far)}});
        factor += sign * multiplier;
      } else if (known.is_open(r) && weight > 0) {
        factor = weight * known.chord_slope(r);
        constant -= factor * known.ranges[r].lower;
        terms -= factor * known.ranges[r].lower;
      } else if (known.is_open(r) && weight < 0) {
        if (row.is_planar()) adjustable_.push_back({r, {weight, 0}});
        factor = weight * multiplier;
      }
      factors_[r] = factor;
      if (factor == 0) continue;
      if (row.reads_point) add_chunks<bytes>(gradient_.data(), network.normal(r), factor, 0, width_);
      add_chunks<bytes>(weights_.data(), network.weights(r), factor, row.first_input, row.end_of_inputs);
      constant += factor * row.constant;
      terms += std::abs(factor) * row.terms;
    }
    constant_ = constant;
    terms_ = terms;
  }

  /// Within the box, on the axes from k on.
  template <class Chunk>
  [[nodiscard, gnu::always_inline]] static Chunk clamped(const Chunk& y, const ClippedBall& ball, Index k) {
    return y.max(Chunk::at(&ball.lower[k])).min(Chunk::at(&ball.upper[k]));
  }

  /// Steps each planar row and the price once, and returns the bound.
  template <int bytes>
  [[gnu::always_inline]] float sweep(const BallNetwork& network, const ClippedBall& ball,
                                     const RowBounds& known) {
    using Chunk = Floats<chunk_size, bytes>;
    float& price = trial_.price;
    float* gradient = gradient_.data();
    if (price == 0)
      price = std::sqrt(std::inner_product(gradient, gradient + width_, gradient, 0.0F)) / ball.radius +
              least_price;
    const float inverse = 1 / price;
    float* centre = trial_.centre.data();
    for (const auto& [r, allowed] : adjustable_) {
      const BallNetwork::Row& row = network.row(r);
      const float* normal = network.normal(r);
      Chunk sum = 0;
      for (Index k = 0; k < width_; k += chunk_size)
        sum += clamped(Chunk::at(gradient + k) * inverse + Chunk::at(centre + k), ball, k) *
               Chunk::at(normal + k);
      const float wanted = factors_[r] - overshoot * price * (sum.sum() + row.constant);
      const float factor = std::clamp(wanted, allowed.lower, allowed.upper);
      const float change = factor - factors_[r];
      if (change == 0) continue;
      factors_[r] = factor;
      add_chunks<bytes>(gradient, normal, change, 0, width_);
      constant_ += change * row.constant;
      terms_ += std::abs(change) * row.terms;
      trial_.of_rows[r] = known.signs[r] == 0  ? factor / allowed.lower
                          : known.signs[r] > 0 ? factor - allowed.lower
                                               : allowed.upper - factor;
    }

    point_.resize(width_);
    Chunk square = 0;
    Chunk gain = 0;
    Chunk in_ball = 0;
    Chunk in_box = 0;
    for (Index k = 0; k < width_; k += chunk_size) {
      const Chunk slope = Chunk::at(gradient + k);
      const Chunk cost = Chunk::at(&ball.cost[k]);
      const Chunk smoothed = clamped(slope * inverse + Chunk::at(centre + k), ball, k);
      (smoothed * (1 - cost)).store(centre + k);
      smoothed.store(&point_[k]);
      square += cost * smoothed.square();
      gain += (slope * smoothed).abs();
      Chunk y = clamped(slope * inverse / cost.max(least_price), ball, k);
      if (const Chunk step = Chunk::at(&ball.steps[k]); step.sum() > 0) {
        const Chunk count = (y - Chunk::at(&ball.offsets[k])) / step.max(least_price);
        y += (count.rounded() - count) * step;
      }
      in_ball += y * (slope - cost * y * (price / 2));
      in_box += (slope * Chunk::at(&ball.lower[k])).max(slope * Chunk::at(&ball.upper[k]));
    }
    const float ball_term = price * ball.radius * ball.radius / 2;
    const float highest = std::min(in_box.sum(), in_ball.sum() + ball_term);
    const float rounding = rounding_allowance(terms_ + 2 * ball_term, steps(network), ball);
    sweep_price_ = price;
    ball_bound_ = constant_ + in_ball.sum() + ball_term + rounding;
    price = std::max({price * std::sqrt(square.sum()) / ball.radius, price * least_price_ratio,
                      gain.sum() * centred_smoothing_price, least_price});
    return constant_ + highest + rounding;
  }

  [[nodiscard]] Index steps(const BallNetwork& network) const {
    return network.size() + 2 * std::ssize(adjustable_);
  }

  /// The cut leaves out the planar splits, which whoever uses it has anyway.
  template <int bytes>
  [[gnu::always_inline]] void keep_cut(const BallNetwork& network, const ClippedBall& ball,
                                       const RowBounds& known) {
    best_point_ = point_;
    dome_.price = sweep_price_;
    dome_.height = ball_bound_;
    dome_.gradient = gradient_;
    rounding_ = rounding_allowance(terms_, steps(network), ball);
    cut_.normal = gradient_;
    cut_.constant = constant_ + rounding_;
    cut_.terms = terms_ + rounding_;
    cut_.weights = weights_;
    cut_.slopes = factors_;
    cut_.offsets.resize(network.neurons());
    for (Index j = 0; j < network.neurons(); ++j)
      cut_.offsets[j] = weights_[j] > 0 ? -factors_[j] * known.ranges[j].lower : 0;
    for (const Adjustable& planar : adjustable_) {
      const Index r = planar.row;
      const float factor = static_cast<float>(known.signs[r]) * trial_.of_rows[r];
      if (factor == 0) continue;
      add_chunks<bytes>(cut_.normal.data(), network.normal(r), -factor, 0, width_);
      cut_.constant -= factor * network.row(r).constant;
    }
  }

  /// A row's value in the relaxed network, at the best point, is the bound's slope by its factor. A neuron
  /// whose weight changes sign moves only halfway between hinge and chord, which damps the steps.
  template <int bytes>
  [[gnu::always_inline]] void step_deep_rows(const BallNetwork& network, const RowBounds& known) {
    outputs_.assign(whole_chunks(network.neurons()), 0);
    for (Index r = 0; r < network.lead(); ++r) {
      const bool is_split = known.signs[r] != 0;
      const bool is_planar = network.row(r).is_planar();
      if (known.ranges[r].upper <= 0 && (is_planar || !is_split)) continue;
      const float z = value_of<bytes>(network, r, point_.data());
      if (known.is_open(r)) {
        const float wanted = weights_[r] > 0 ? 1 : 0;
        float& share = chord_shares_[r];
        share = share < 0 ? wanted : (share + wanted) / 2;
        const float hinge = std::max(z, 0.0F);
        outputs_[r] = hinge + share * (known.chord_slope(r) * (z - known.ranges[r].lower) - hinge);
      } else if (r < network.neurons() && known.is_on(r)) {
        outputs_[r] = z;
      }
      if (is_planar || !(is_split || (known.is_open(r) && weights_[r] < 0))) continue;
      float& step = trial_.steps[r];
      const float size = step == 0 ? first_step : std::abs(step) * (step * z > 0 ? step_growth : 0.5F);
      step = std::copysign(std::clamp(size, least_step, most_step), z);
      float& multiplier = trial_.of_rows[r];
      if (is_split) {
        const float unit = std::max({std::abs(weights_[r]), multiplier, r < network.neurons() ? 0 : 1.0F});
        multiplier = std::max(0.0F, multiplier - static_cast<float>(known.signs[r]) * step * unit);
      } else {
        multiplier = std::clamp(multiplier + step, 0.0F, 1.0F);
      }
    }
  }

  VectorUnit unit_ = widest_vector_unit();
  Index width_ = 0;
  LeadMultipliers trial_;
  Chunks gradient_;
  float constant_ = 0;
  float terms_ = 0;
  Chunks weights_;              ///< Of each neuron's output, when it was replaced.
  std::vector<float> factors_;  ///< Of each row, in the plane.
  std::vector<Adjustable> adjustable_;
  Chunks point_;
  Chunks outputs_;
  std::vector<float> chord_shares_;
  std::vector<float> values_;
  float sweep_price_ = 0;  ///< That of the last sweep's bound.
  float ball_bound_ = 0;   ///< That bound, without the box's own.
  LeadCut cut_;
  LeadDome dome_;
  Chunks best_point_;
  float rounding_ = 0;
};

}  // namespace explore::detail
