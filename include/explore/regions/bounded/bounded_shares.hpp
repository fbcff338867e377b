#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "explore/regions/bounded/bounded_model.hpp"

namespace explore::detail {

/// The chance that the sum of widths[k] * U_k is at most `level`, for independent U_k uniform on [0, 1]: the
/// simplices at a box's corners, added and taken away in turn. It loses digits unless the widths are alike.
[[nodiscard]] inline double share_under(const std::vector<double>& widths, double level) {
  double sum = 0;
  for (unsigned corner = 0; corner < 1U << widths.size(); ++corner) {
    double height = level;
    for (std::size_t k = 0; k < widths.size(); ++k) height -= (corner >> k & 1U) != 0 ? widths[k] : 0;
    if (height <= 0) continue;
    double volume = std::popcount(corner) % 2 == 0 ? 1 : -1;
    for (std::size_t k = 0; k < widths.size(); ++k)
      volume *= height / (widths[k] * static_cast<double>(k + 1));
    sum += volume;
  }
  return sum;
}

/// Each class's mass under a BoundedModel. It splits the box with the most unproven mass. Within a box, a
/// class gets the part where its leads are positive whatever their rests.
template <std::floating_point Scalar>
class BoundedShares {
 public:
  /// All must outlive this.
  BoundedShares(const BoundedModel<Scalar>& model, const std::vector<Marginal<Scalar>>& marginals,
                Meter& meter)
      : model_(model),
        marginals_(marginals),
        root_(support(marginals)),
        axes_(varying_axes(root_)),
        work_(meter),
        settled_(Vector<double>::Zero(model.classes())) {
    for (const Marginal<Scalar>& marginal : marginals) is_whole_.push_back(marginal.is_whole());
  }

  /// A stepwise model goes on to the end, and any other until the unproven mass is under `width`.
  [[nodiscard]] Shares<Scalar> run(double width) {
    Stop stop;
    try {
      add(root_, 1);
      while (!open_.empty()) {
        if (unproven_ < width && !model_.encloser->is_stepwise()) throw GaveOut(StopReason::tolerance);
        if (open_.size() > most_open_boxes(root_.lower.size())) throw GaveOut(StopReason::capacity);
        work_.foresee(std::min(unproven_, 1.0), width);
        split_worst_box();
      }
      if (has_lost_mass_) stop = StopReason::arithmetic;
    } catch (const GaveOut& gave_out) {
      stop = gave_out.reason;
    }
    for (const auto& [unproven, cell] : open_) settled_ += cell.proven;
    const Shares<double> found = stop ? Shares<double>{settled_, stop} : checked_whole(settled_);
    return {found.proven.template cast<Scalar>(), found.stopped_by};
  }

 private:
  struct Cell {
    Box<Scalar> box;
    double mass;
    Vector<double> proven;
    BoxSplit<Scalar> split;
  };

  void split_worst_box() {
    auto worst = open_.extract(open_.begin());
    unproven_ -= worst.key();
    const Cell& cell = worst.mapped();
    const auto parts = cell.split.parts_of(cell.box);
    const Index i = cell.split.feature;
    const auto mass_to = [&](Scalar value) { return static_cast<double>(marginals_[i].cdf(value)); };
    const double before = mass_to(cell.box.lower[i] - (is_whole_[i] ? 1 : 0));
    const double whole = mass_to(cell.box.upper[i]) - before;
    const double left = whole > 0
                            ? cell.mass * std::clamp((mass_to(parts[0].upper[i]) - before) / whole, 0.0, 1.0)
                            : cell.mass;
    add(parts[0], left);
    add(parts[1], cell.mass - left);
  }

  void add(const Box<Scalar>& box, double mass) {
    if (!(mass > 0)) return;
    const Patch<Scalar> patch(axes_, box, centre(box));
    const Enclosure<Scalar> enclosure = model_.encloser->enclose(patch);
    work_.charge(enclosure.operations);
    if (enclosure.is_constant() || varying_axes(box).empty()) {
      settled_[argmax(model_.scores(box.lower))] += mass;
      return;
    }
    Vector<double> proven(model_.classes());
    for (Index own = 0; own < proven.size(); ++own) {
      double lost = 0;
      for (Index rival = 0; rival < proven.size() && lost < 1; ++rival) {
        if (rival != own) lost += share_lost(model_.lead(enclosure, patch, own, rival), patch, rival < own);
      }
      proven[own] = mass * std::max(0.0, 1 - lost);
      if (lost > 0) continue;
      settled_[own] += mass;
      return;
    }
    const auto split = best_split(enclosure, patch, root_, is_whole_);
    has_lost_mass_ = has_lost_mass_ || !split;
    if (!split) return;
    const double unproven = std::max(0.0, mass - proven.sum());
    unproven_ += unproven;
    open_.emplace(unproven, Cell{box, mass, std::move(proven), *split});
  }

  /// At least the share of the patch in which a lead does not win. The few steepest uniform axes are
  /// measured, and the rest are taken at their worst.
  [[nodiscard]] double share_lost(const Enclosed<>& lead, const Patch<Scalar>& patch, bool loses_ties) const {
    constexpr std::size_t most_measured = 5;
    constexpr double least_width = 1.0 / 64;  // Of the greatest, which keeps share_under within `rounding`.
    constexpr double rounding = 1e-6;
    if (lead.range.lower > 0 || (lead.range.lower == 0 && !loses_ties)) return 0;
    if (lead.range.upper <= 0 || lead.slopes.size() == 0) return 1;
    double least = lead.rest.lower;
    std::vector<double> widths;
    for (Index k = 0; k < patch.dimension(); ++k) {
      const Interval<double> part = lead.slopes[k] * patch.steps(k);
      least += part.lower;
      const Marginal<Scalar>& marginal = marginals_[axes_[k]];
      if (marginal.is_flat() && !marginal.is_whole() && part.upper > part.lower)
        widths.push_back(part.upper - part.lower);
    }
    std::sort(widths.begin(), widths.end(), std::greater{});
    while (!widths.empty() && (widths.size() > most_measured || widths.back() < least_width * widths.front()))
      widths.pop_back();
    if (widths.empty() || -least >= std::accumulate(widths.begin(), widths.end(), 0.0)) return 1;
    return std::min(1.0, share_under(widths, -least) + rounding);
  }

  const BoundedModel<Scalar>& model_;
  const std::vector<Marginal<Scalar>>& marginals_;
  Box<Scalar> root_;
  std::vector<Index> axes_;
  std::vector<bool> is_whole_;
  BoxWork work_;
  Vector<double> settled_;                            ///< The mass of the boxes that have one class.
  std::multimap<double, Cell, std::greater<>> open_;  ///< By unproven mass.
  double unproven_ = 0;
  bool has_lost_mass_ = false;
};

}  // namespace explore::detail
