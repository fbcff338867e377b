#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "explore/sensitivity/mixture.hpp"

namespace explore::detail {

/// Draws from a mixture, and adds up each class's mass. Along one feature it can integrate exactly, which
/// leaves the quasi-random points a continuous integrand over the others.
template <std::floating_point Scalar>
class LineSampler {
 public:
  /// `order` lists the features that vary; the last is the one to integrate along.
  LineSampler(const ModelGeometry<Scalar>& geometry, const Mixture<Scalar>& mixture,
              const std::vector<Index>& order)
      : geometry_(geometry),
        mixture_(mixture),
        order_(order),
        line_(mixture.density().marginals[order.empty() ? 0 : order.back()]) {
    Box<Scalar> box = support(mixture.density().marginals);
    x_ = centre(box);
    if (mixture.density().coupling && !order.empty())
      draw_ = mixture.density().coupling(order, mixture.density().marginals);
    for (const auto& factor : mixture.switches()) {
      for (const auto& part : factor.parts) {
        for (std::size_t k = 0; k < factor.features.size(); ++k) {
          const Index i = factor.features[k];
          box.lower[i] = std::min(box.lower[i], part.marginals[k].lower());
          box.upper[i] = std::max(box.upper[i], part.marginals[k].upper());
        }
      }
    }
    tracer_ = geometry.tracer(box);
    if (draw_ || order.empty() || !line_.is_normal()) return;
    for (const Index i : order) {
      const Marginal<Scalar>& marginal = mixture.density().marginals[i];
      if (marginal.is_normal())
        std::tie(box.lower[i], box.upper[i]) =
            std::pair(marginal.quantile(tail), marginal.quantile(1 - tail));
    }
    if (!(box.lower[order.back()] < box.upper[order.back()])) return;
    core_ = box;
    core_tracer_ = geometry.tracer(box);
  }

  /// The numbers that one draw takes: for the features in order but the last, the categories, and the last.
  [[nodiscard]] Index dimension() const { return std::ssize(order_) + std::ssize(mixture_.switches()); }

  /// Adds one draw, with its last feature integrated exactly if the model can.
  void add(const double* uniforms, Vector<double>& masses) {
    const double weight = place(uniforms);
    if (!(weight > 0)) return;
    if (order_.empty()) {
      masses[tracer_->classify(x_)] += weight;
      return;
    }
    const double share = uniforms[dimension() - 1];
    const bool is_traced = add_line(weight, masses);
    if (may_lie_on_a_boundary()) {
      x_[order_.back()] = line_.quantile(share);
      if (is_traced) masses[traced_class()] -= weight;
      masses[argmax(geometry_.scores(x_))] += weight;
    } else if (!is_traced) {
      x_[order_.back()] = line_.quantile(share);
      masses[tracer_->classify(x_)] += weight;
    } else if (line_.is_normal()) {
      correct_tails(share, weight, masses);
    }
  }

  /// For each feature, how often it is the one that changes the class, when a draw is turned into one of
  /// another class a feature at a time, in random order.
  [[nodiscard]] std::vector<int> influence(Meter& meter) {
    Random random(0);
    std::vector<int> changes(x_.size());
    std::vector<double> uniforms(dimension());
    std::vector<Index> turns = order_;
    Vector<Scalar> last;
    Vector<Scalar> other;  // The latest draw whose class is not last's.
    Index last_class = -1;
    for (int trial = 0; trial < 2048 && meter.spend(); ++trial) {
      for (double& u : uniforms) u = random.uniform();
      (void)place(uniforms.data());
      x_[order_.back()] = line_.quantile(uniforms.back());
      const Index own = tracer_->classify(x_);
      if (std::exchange(last_class, own) != own) other = last;
      last = x_;
      if (other.size() == 0) continue;
      for (Index k = std::ssize(turns) - 1; k > 0; --k) std::swap(turns[k], turns[random.below(k + 1)]);
      Index kept = 0;
      for (Index changed = std::ssize(turns); changed - kept > 1;) {
        const Index middle = (kept + changed) / 2;
        for (Index k = 0; k < std::ssize(turns); ++k) x_[turns[k]] = (k < middle ? other : last)[turns[k]];
        if (tracer_->classify(x_) == own) {
          kept = middle;
        } else {
          changed = middle;
        }
      }
      ++changes[turns[kept]];
    }
    return changes;
  }

 private:
  /// A normal's tails hold most of a line's kinks and little of its mass, so this much at each end is not
  /// traced.
  static constexpr double tail = 0.005;

  /// A whole point may be a tie, which a tracer's rounding could give to either class. The model itself then
  /// classifies one point of each line, and any difference is made up for. So the estimate has no bias.
  [[nodiscard]] bool may_lie_on_a_boundary() const {
    return mixture_.density().marginals[order_.back()].is_whole() && !geometry_.abilities().stepwise;
  }

  /// That which add_line gave the current point.
  [[nodiscard]] Index traced_class() const {
    const auto holds = [&](const Stretch<Scalar>& stretch) { return x_[order_.back()] <= stretch.end; };
    return std::find_if(stretches_.begin(), stretches_.end() - 1, holds)->class_index;
  }

  /// Gives each tail the class at that end of the rest.
  bool add_line(double weight, Vector<double>& masses) {
    if (draw_ || !span_) {
      span_ = line_.is_normal() ? Interval<Scalar>{line_.quantile(tail), line_.quantile(1 - tail)}
                                : Interval<Scalar>{line_.lower(), line_.upper()};
    }
    const bool in_core = core_tracer_ && std::all_of(order_.begin(), order_.end() - 1, [&](Index i) {
                           return core_.lower[i] <= x_[i] && x_[i] <= core_.upper[i];
                         });
    if (!(span_->lower < span_->upper)) return false;
    if (!(in_core ? core_tracer_ : tracer_)->trace(x_, order_.back(), *span_, stretches_)) return false;
    double before = 0;
    for (const Stretch<Scalar>& stretch : stretches_) {
      const double upto = &stretch == &stretches_.back() ? 1 : static_cast<double>(line_.cdf(stretch.end));
      masses[stretch.class_index] += weight * (upto - std::exchange(before, upto));
    }
    return true;
  }

  /// One line in eight tries a point of a tail, and moves eight times their mass to its class. So the
  /// estimate has no bias.
  void correct_tails(double share, double weight, Vector<double>& masses) {
    if (std::min(share, 1 - share) >= 1.0 / 16) return;
    const bool low = share < 0.5;
    x_[order_.back()] = line_.quantile(low ? 16 * tail * share : 1 - 16 * tail * (1 - share));
    masses[(low ? stretches_.front() : stretches_.back()).class_index] -= 16 * tail * weight;
    masses[tracer_->classify(x_)] += 16 * tail * weight;
  }

  double place(const double* uniforms) {
    const Index across = std::max<Index>(0, std::ssize(order_) - 1);
    mixture_.draw_switches(uniforms + across, x_);
    if (draw_) return draw_(uniforms, x_, line_);
    for (Index k = 0; k < across; ++k)
      x_[order_[k]] = mixture_.density().marginals[order_[k]].quantile(uniforms[k]);
    return 1;
  }

  const ModelGeometry<Scalar>& geometry_;
  const Mixture<Scalar>& mixture_;
  std::vector<Index> order_;
  Marginal<Scalar> line_;
  std::optional<Interval<Scalar>> span_;  ///< The part of the line that is integrated.
  Draw<Scalar> draw_;
  Vector<Scalar> x_;
  std::unique_ptr<Tracer<Scalar>> tracer_;
  Box<Scalar> core_;  ///< Nearly all of a normal density lies here, where the model is much simpler.
  std::unique_ptr<Tracer<Scalar>> core_tracer_;
  std::vector<Stretch<Scalar>> stretches_;
};

/// The varying features, the most influential last and the others before it by falling influence, since
/// Sobol's first axes are its most even.
template <std::floating_point Scalar>
[[nodiscard]] std::vector<Index> sampling_order(const ModelGeometry<Scalar>& geometry,
                                                const Mixture<Scalar>& mixture, Meter& meter) {
  std::vector<Index> order = varying_axes(support(mixture.density().marginals));
  if (order.size() < 2) return order;
  Meter pilot(meter, share_for::sampling_pilot);
  const std::vector<int> changes = LineSampler<Scalar>(geometry, mixture, order).influence(pilot);
  std::stable_sort(order.begin(), order.end(), [&](Index a, Index b) { return changes[a] > changes[b]; });
  std::rotate(order.begin(), order.begin() + 1, order.end());
  return order;
}

}  // namespace explore::detail
