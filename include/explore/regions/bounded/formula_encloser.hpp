#pragma once

#include <algorithm>
#include <cmath>
#include <deque>
#include <limits>
#include <utility>
#include <vector>

#include "explore/core/shared_work.hpp"
#include "explore/model/composite/composite.hpp"
#include "explore/regions/bounded/curve_bounds.hpp"
#include "explore/regions/bounded/kernel_bounds.hpp"
#include "explore/regions/bounded/tree_bounds.hpp"

namespace explore::detail {

/// Encloses the nodes of a formula on one patch, each from those before it: affine arithmetic, with an
/// interval beside each form.
template <std::floating_point Scalar, std::same_as<double> Real = double>
class FormulaPass {
 public:
  using Norms = std::deque<Lazy<KernelNorms<Real>>>;

  /// `norms` has an entry for each machine. All must outlive this.
  FormulaPass(const Formula<Scalar>& formula, const Norms& norms, const Patch<Scalar>& patch)
      : formula_(formula), norms_(norms), patch_(patch), trees_(patch), steps_(patch.longest_steps()) {
    result_.blame.setZero(patch.dimension());
    values_.reserve(formula.nodes().size());
  }

  [[nodiscard]] Enclosure<Scalar> run(const Nodes& outputs) && {
    while (values_.size() < formula_.nodes().size())
      std::visit([&](const auto& node) { enclose(node); }, formula_.nodes()[values_.size()]);
    for (const Index output : outputs) result_.scores.push_back(values_[output]);
    result_.cuts = trees_.cuts();
    result_.operations += trees_.operations();
    return std::move(result_);
  }

 private:
  using Value = Enclosed<Real>;

  /// `size` is that of the terms which it was computed from, and gives the room for their rounding.
  void push(Value value, Real size) {
    const Real rounding = zero_tolerance<Real> / 16 * size;
    if (std::isfinite(rounding)) value.widen(rounding);
    value.tighten(patch_);
    values_.push_back(std::move(value));
    result_.operations += 150 + 6 * patch_.dimension();
  }

  /// Shares an error out among the axes, as far as each moves the number that was bent.
  void blame(Real error, const Vector<Real>& slopes) {
    if (slopes.size() == 0) return;
    const Vector<Real> moves = slopes.cwiseAbs().cwiseProduct(steps_);
    if (moves.sum() > 0 && std::isfinite(error)) result_.blame += error / moves.sum() * moves;
  }

  void enclose(const EncodedInput<Scalar>& input) {
    const auto value = static_cast<Real>(input(patch_.centre[input.feature]));
    Value result = Value::within(around(value, 0));
    const auto axis = std::lower_bound(patch_.axes.begin(), patch_.axes.end(), input.feature);
    if (axis != patch_.axes.end() && *axis == input.feature) {
      result.is_constant = false;
      result.slopes = Vector<Real>::Unit(patch_.dimension(), axis - patch_.axes.begin());
      result.range = result.rest + patch_.steps(axis - patch_.axes.begin());
    }
    push(std::move(result), 0);
  }

  void enclose(const SumNode& sum) {
    Value total = Value::within(around(sum.constant, 0));
    Real size = std::abs(sum.constant);
    for (const auto& [node, weight] : sum.terms) {
      total.add(weight, values_[node]);
      size += std::abs(weight) * magnitude(values_[node].range);
    }
    result_.operations += std::ssize(sum.terms) * (16 + patch_.dimension() / 2);
    push(std::move(total), size);
  }

  void enclose(const CurveNode& node) {
    const Value& argument = values_[node.argument];
    const Interval<Real> image = image_of(node.curve, argument.range);
    Value result = Value::within(image);
    // A level stretch has no rounding. A single point is no such stretch, and its slope is wanted.
    if (result.is_constant && node.curve.is_level_at(middle(argument.range)))
      return push(std::move(result), 0);
    result.is_constant = argument.is_constant;
    Real size = magnitude(image);
    if (argument.slopes.size() > 0) {
      const Line<Real> line = line_along(node.curve, argument.range);
      result = Value::within(around(line.offset, line.error));
      result.add(line.slope, argument);
      result.range = image;
      result.is_constant = false;
      size += std::abs(line.slope) * magnitude(argument.range);
      blame(line.error, argument.slopes);
      result_.operations += 300;
    }
    push(std::move(result), size);
  }

  /// own / (own + rest) has the slopes rest / total^2 and -own / total^2, and by the mean value theorem
  /// differs from its value in the middle by some such slopes times the steps there.
  void enclose(const RatioNode& node) {
    const Value& own = values_[node.own];
    const Value& rest = values_[node.rest];
    const Interval<Real> total = own.range + rest.range;
    Interval<Real> image{node(own.range.lower, rest.range.upper), node(own.range.upper, rest.range.lower)};
    if (own.range.lower <= 0 && rest.range.lower <= 0) image = hull(image, around(node.if_zero, 0));
    image = overlap(image, {0, 1});
    Value result = Value::within(image);
    if (own.range.lower >= 0 && rest.range.lower >= 0 && total.lower > 0) {
      Value linear = Value::within(around(node(middle(own.range), middle(rest.range)), 0));
      const auto add = [&](const Value& moved, Real sign, Interval<Real> other) {
        const Interval<Real> slopes{other.lower / (total.upper * total.upper),
                                    other.upper / (total.lower * total.lower)};
        const Real slope = sign * middle(slopes);
        linear.add(slope, moved);
        linear.rest =
            linear.rest + around(-slope * middle(moved.range), half_width(slopes) * half_width(moved.range));
      };
      add(own, 1, rest.range);
      add(rest, -1, own.range);
      // Of a single point, the slopes are wanted whatever the rounding.
      if (half_width(linear.rest) <= half_width(image) + zero_tolerance<Real>)
        result = {linear.slopes, linear.rest, image};
    }
    result.is_constant = own.is_constant && rest.is_constant;
    blame(half_width(result.rest) / 2, own.slopes);
    blame(half_width(result.rest) / 2, rest.slopes);
    push(std::move(result), 1);
  }

  /// It is close to the operand that has its rank at the centre.
  void enclose(const RankNode& node) {
    std::vector<Real> lowers;
    std::vector<Real> uppers;
    for (const Index operand : node.operands) {
      lowers.push_back(values_[operand].range.lower);
      uppers.push_back(values_[operand].range.upper);
    }
    const Interval<Real> image{node(lowers), node(uppers)};
    if (!std::isfinite(half_width(image))) return push(Value::within(image), 0);
    Nodes order = node.operands;
    std::stable_sort(order.begin(), order.end(), [&](Index a, Index b) { return likely(a) > likely(b); });
    const Value& chosen = values_[order[node.rank]];

    // It is at least the least of the chosen one and those ahead, and at most the greatest of the chosen one
    // and those behind.
    Interval<Real> gap;
    for (Index place = 0; place < std::ssize(order); ++place) {
      const Value& other = values_[order[place]];
      const bool is_ahead = place < node.rank;
      const bool stays_there =
          is_ahead ? other.range.lower >= chosen.range.upper : other.range.upper <= chosen.range.lower;
      if (place == node.rank || stays_there) continue;
      Value lead = other;
      lead.add(-1, chosen);
      lead.tighten(patch_);
      const Real overtaking =
          is_ahead ? std::min<Real>(0, lead.range.lower) : std::max<Real>(0, lead.range.upper);
      gap = hull(gap, around(overtaking, 0));
      blame(std::abs(overtaking) / static_cast<Real>(order.size()), lead.slopes);
    }
    result_.operations += 100 * std::ssize(order);
    const auto is_constant = [&](Index operand) { return values_[operand].is_constant; };
    push({chosen.slopes, chosen.rest + gap, image, std::all_of(order.begin(), order.end(), is_constant)}, 0);
  }

  [[nodiscard]] Real likely(Index node) const {
    const Real value = middle(values_[node].rest);
    return std::isnan(value) ? 0 : value;
  }

  void enclose(const TreesNode& first) {
    const std::size_t parted_before = trees_.trees_parted();
    const std::vector<Interval<Real>> scores = trees_.of(formula_.ensembles()[first.ensemble]);
    for (const Interval<Real>& score : scores)
      push({{}, score, score, trees_.trees_parted() == parted_before}, 0);
  }

  void enclose(const KernelNode& first) {
    const auto& [nodes, machine] = formula_.machines()[first.machine];
    std::vector<const Value*> inputs;
    for (const Index node : nodes) inputs.push_back(&values_[node]);
    KernelBounds<Scalar> bounds(*machine, norms_[first.machine].get(*machine), inputs, patch_);
    Real error = 0;
    for (Index k = 0; k < machine->coefficients.cols(); ++k) {
      Value output = bounds.output(k);
      output.is_constant = false;
      error = std::fmax(error, half_width(output.rest));
      push(std::move(output), 0);
    }
    if (std::isfinite(error)) result_.blame += error * bounds.shares_of_move();
    result_.operations += bounds.operations();
  }

  const Formula<Scalar>& formula_;
  const Norms& norms_;
  const Patch<Scalar>& patch_;
  TreeBounds<Scalar> trees_;
  Vector<Real> steps_;
  std::vector<Value> values_;
  Enclosure<Scalar> result_;
};

/// Of a Composite that has no core.
template <std::floating_point Scalar>
class FormulaEncloser final : public Encloser<Scalar> {
 public:
  explicit FormulaEncloser(Composite<Scalar> model)
      : model_(std::move(model)), norms_(model_.formula().machines().size()) {}

  [[nodiscard]] const Features<Scalar>& features() const override { return model_.features(); }
  [[nodiscard]] Vector<Scalar> scores(const Vector<Scalar>& x) const override { return model_.scores(x); }
  [[nodiscard]] const Composite<Scalar>* composite() const override { return &model_; }
  [[nodiscard]] bool is_stepwise() const override { return model_.is_stepwise(); }
  [[nodiscard]] LinearRegion<Scalar> region_at(const Vector<Scalar>& x) const override {
    return model_.region_at(x);
  }

  [[nodiscard]] Enclosure<Scalar> enclose(const Patch<Scalar>& patch) const override {
    return FormulaPass<Scalar>(model_.formula(), norms_, patch).run(model_.outputs());
  }

  /// A calibration may magnify a kernel's rounding, so each machine's is followed through to the scores.
  [[nodiscard]] double clearance(const Vector<Scalar>& x) const override {
    const Formula<Scalar>& formula = model_.formula();
    if (formula.machines().empty()) return 0;
    const std::vector<double> values = formula.values_at(x);
    double total = 0;
    for (Index m = 0; m < std::ssize(formula.machines()); ++m) {
      const double rounding = rounding_of(formula.machines()[m], values);
      if (rounding == 0) continue;
      const std::vector<double> nudged = formula.values_at(x, {.machine = m, .amount = rounding});
      Interval<double> shifts{0, 0};
      for (const Index score : model_.outputs()) {
        shifts.lower = std::min(shifts.lower, nudged[score] - values[score]);
        shifts.upper = std::max(shifts.upper, nudged[score] - values[score]);
      }
      total += shifts.upper - shifts.lower;
    }
    return total;
  }

 private:
  /// A kernel's terms may be far larger than their sum, and so is their rounding if they came in float32.
  [[nodiscard]] static double rounding_of(const typename Formula<Scalar>::Machine& machine,
                                          const std::vector<double>& values) {
    const auto& [inputs, kernel] = machine;
    const auto is_float = [](double number) { return static_cast<float>(number) == number; };
    if (!kernel->coefficients.unaryExpr(is_float).all()) return 0;
    Vector<double> z(std::ssize(inputs));
    for (Index i = 0; i < z.size(); ++i) z[i] = values[inputs[i]];
    const Vector<double> terms = kernel->kernels(kernel->arguments(z)).cwiseAbs();
    double largest = 0;
    for (const auto& of_output : kernel->coefficients.colwise())
      largest = std::max(largest, of_output.cwiseAbs().dot(terms));
    return std::numeric_limits<float>::epsilon() * largest;
  }

  Composite<Scalar> model_;
  typename FormulaPass<Scalar>::Norms norms_;
};

}  // namespace explore::detail
