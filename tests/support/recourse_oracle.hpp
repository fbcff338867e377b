#pragma once

// What the options of recourse mean, worked out by enumeration for small models of these features:
// two numbers in [-1, 1], an integer in [-2, 2] and a category of three.

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "explore/explainers/counterfactual.hpp"
#include "support/brute_force.hpp"

namespace explore::test {

struct RecourseSubject {
  PreparedModel<double> model;
  /// Empty for trees, whose thresholds are multiples of 1/4. A network has one hidden layer, and these are
  /// its sums: a column for each number, one for each category, and the bias.
  Mat neurons;

  [[nodiscard]] bool is_network() const { return neurons.size() > 0; }
};

inline RecourseSubject random_recourse_subject(Random& random, bool is_network, Index classes) {
  std::vector<Feature<double>> mixed = features(4);
  mixed[2] = {.name = "x2", .min = -2, .max = 2, .kind = FeatureKind::integer};
  mixed[3].kind = FeatureKind::category;
  mixed[3].categories = {"a", "b", "c"};
  if (!is_network) return {PreparedModel(random_forest(random, mixed, classes, 6, 3)), {}};
  std::vector<Layer<double>> layers = random_network(random, {5, 6, classes}).layers();
  layers[0].weights.rightCols(3) *= 0.3;
  Mat neurons = Mat::Zero(6, 7);
  neurons.leftCols(3) = layers[0].weights.leftCols(3);
  neurons.middleCols(4, 2) = layers[0].weights.rightCols(2);
  neurons.col(6) = layers[0].bias;
  const std::vector<EncodedInput<double>> encoding{{0}, {1}, {2}, {3, {0, 1, 0, 0}}, {3, {0, 0, 1, 0}}};
  return {PreparedModel(Network<double>(layers, mixed, {}, encoding)), neurons};
}

class RecourseOracle {
 public:
  /// All must outlive this.
  RecourseOracle(const RecourseSubject& subject, const Vec& x, const CounterfactualOptions& options)
      : subject_(subject), x_(x), options_(options), allowed_(options.allowed), ends_{-limits(), limits()} {
    for (const Index i : allowed_.fixed) ends_.lower[i] = ends_.upper[i] = x[i];
    for (const Index i : allowed_.only_up) ends_.lower[i] = x[i];
    for (const Within& limit : allowed_.within) {
      ends_.lower[limit.feature] = std::max(ends_.lower[limit.feature], limit.lower);
      ends_.upper[limit.feature] = std::min(ends_.upper[limit.feature], limit.upper);
    }
  }

  [[nodiscard]] double distance(const Vec& z) const {
    const Vec costs = vec({std::abs(z[0] - x_[0]) / 2, std::abs(z[1] - x_[1]) / 2, std::abs(z[2] - x_[2]) / 4,
                           z[3] == x_[3] ? 0.0 : 1.0});
    const Norm norm = options_.metric.norm;
    return norm == Norm::l1 ? costs.sum() : norm == Norm::l2 ? costs.norm() : costs.maxCoeff();
  }

  [[nodiscard]] bool is_allowed(const Vec& z) const {
    if ((z.array() < ends_.lower.array()).any() || (z.array() > ends_.upper.array()).any()) return false;
    if (z[2] != std::round(z[2]) || (z.array() != x_.array()).count() > allowed_.max_changes.value_or(4))
      return false;
    for (const auto& [i, size] : allowed_.step) {
      if (std::abs(std::remainder(z[i] - x_[i], size)) > 1e-14) return false;
    }
    for (const auto& [i, codes] : allowed_.levels) {
      if (std::count(codes.begin(), codes.end(), z[i]) == 0) return false;
    }
    for (const LinearRule& rule : allowed_.require) {
      double sum = 0;
      for (const auto& [i, coefficient] : rule.terms) sum += coefficient * z[i];
      const double rounding = rule.lower == rule.upper ? 1e-11 : 1e-14;
      if (sum < rule.lower - rounding || sum > rule.upper + rounding) return false;
    }
    return !options_.near_background || is_near_a_row(z);
  }

  [[nodiscard]] Box<double> box_of(const Vec& z) const {
    Box<double> box{z, z};
    for (Index i = 0; i < 3; ++i) {
      if (ends_.lower[i] == x_[i] && ends_.upper[i] == x_[i]) continue;
      if (options_.or_more && z[i] > x_[i]) box.upper[i] = ends_.upper[i];
      if (options_.or_more && z[i] < x_[i]) box.lower[i] = ends_.lower[i];
      const double error = i == 2 ? std::floor(4 * options_.margin) : 2 * options_.margin;
      box.lower[i] = std::max(box.lower[i] - error, -limits()[i]);
      box.upper[i] = std::min(box.upper[i] + error, limits()[i]);
    }
    return box;
  }

  /// Whether z is a counterfactual as the options define one, if it is allowed.
  [[nodiscard]] bool holds(const Vec& z) const {
    const Index target = predict(subject_.model, z);
    if (options_.target ? target != *options_.target : target == predict(subject_.model, x_)) return false;
    return confidence(subject_.model, z)[target] >= options_.least_confidence && holds_in(box_of(z), target);
  }

  /// A forest is constant between two thresholds, and a network's leads are least where two of the box's
  /// sides and its neurons' lines meet.
  [[nodiscard]] bool holds_in(const Box<double>& box, Index target) const {
    for (double whole = box.lower[2]; whole <= box.upper[2]; ++whole) {
      const Vec rest = vec({0, 0, whole, box.lower[3]});
      for (const Vec& point : subject_.is_network() ? vertices(box, rest) : cells(box, rest)) {
        if (predict(subject_.model, point) != target) return false;
      }
    }
    return true;
  }

  /// Allowed points all over the domain. For trees they meet every cell of the set that holds.
  [[nodiscard]] std::vector<Vec> grid() const {
    std::vector<std::vector<double>> values{{}, {}, {-2, -1, 0, 1, 2}, {0, 1, 2}};
    for (const Index i : {0, 1}) {
      values[i] = steps_from(-1, subject_.is_network() ? 1.0 / 16 : 1.0 / 8);
      const bool has_step = std::any_of(allowed_.step.begin(), allowed_.step.end(),
                                        [&](const StepSize& step) { return step.feature == i; });
      if (subject_.is_network() || has_step) continue;
      for (const double threshold : steps_from(-1, 0.25))
        values[i].insert(values[i].end(), {threshold - 1e-6, threshold + 1e-6});
    }
    std::vector<Vec> points;
    for_each_combination(values, [&](const Vec& z) {
      if (is_allowed(z)) points.push_back(z);
    });
    return points;
  }

 private:
  [[nodiscard]] static Vec limits() { return vec({1, 1, 2, 2}); }

  [[nodiscard]] bool is_near_a_row(const Vec& z) const {
    for (const auto& row : options_.background.rowwise()) {
      const Vec off = (row.transpose() - z).cwiseAbs().cwiseQuotient(2 * limits());
      if (off.maxCoeff() <= *options_.near_background && off[3] == 0 &&
          predict(subject_.model, row.transpose()) == predict(subject_.model, z))
        return true;
    }
    return false;
  }

  [[nodiscard]] static std::vector<Vec> cells(const Box<double>& box, const Vec& rest) {
    std::vector<std::vector<double>> values{{}, {}, {rest[2]}, {rest[3]}};
    for (const Index i : {0, 1}) {
      values[i] = steps_from(-1, 0.125);
      for (double& value : values[i]) value = std::clamp(value, box.lower[i], box.upper[i]);
      values[i].erase(std::unique(values[i].begin(), values[i].end()), values[i].end());
    }
    std::vector<Vec> points;
    for_each_combination(values, [&](const Vec& point) { points.push_back(point); });
    return points;
  }

  [[nodiscard]] std::vector<Vec> vertices(const Box<double>& box, const Vec& rest) const {
    struct Line {
      double a, b, c;  // a x0 + b x1 = c
    };
    std::vector<Line> lines{
        {1, 0, box.lower[0]}, {1, 0, box.upper[0]}, {0, 1, box.lower[1]}, {0, 1, box.upper[1]}};
    for (const auto& sum : subject_.neurons.rowwise())
      lines.push_back({sum[0], sum[1], -sum[2] * rest[2] - sum[3 + std::lround(rest[3])] - sum[6]});
    std::vector<Vec> points;
    for (std::size_t j = 0; j < lines.size(); ++j) {
      for (std::size_t k = 0; k < j; ++k) {
        const Line& p = lines[j];
        const Line& q = lines[k];
        const double determinant = p.a * q.b - p.b * q.a;
        if (determinant == 0) continue;
        Vec& point = points.emplace_back(rest);
        point[0] = std::clamp((p.c * q.b - p.b * q.c) / determinant, box.lower[0], box.upper[0]);
        point[1] = std::clamp((p.a * q.c - p.c * q.a) / determinant, box.lower[1], box.upper[1]);
      }
    }
    return points;
  }

  const RecourseSubject& subject_;
  const Vec& x_;
  const CounterfactualOptions& options_;
  const AllowedChanges& allowed_;
  Box<double> ends_;
};

}  // namespace explore::test
