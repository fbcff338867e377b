#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "explore/geometry/halfspaces.hpp"
#include "explore/regions/bounded/patch.hpp"
#include "explore/regions/pairs/pair_space.hpp"

namespace explore::detail::pairs {

/// constant + slopes . symbols, give or take `error`.
struct Form {
  std::vector<double> slopes{};  ///< Those of later symbols are 0.
  double constant = 0;
  double error = 0;

  void reset(double value) {
    slopes.clear();
    constant = value;
    error = 0;
  }

  void add(double weight, const Form& other) {
    if (weight == 0) return;
    constant += weight * other.constant;
    error += std::abs(weight) * other.error;
    if (slopes.size() < other.slopes.size()) slopes.resize(other.slopes.size());
    add_scaled(slopes.data(), other.slopes.data(), weight, std::ssize(other.slopes));
  }

  void widen(Interval<double> span) {
    constant += middle(span);
    error += half_width(span);
  }

  [[nodiscard]] double slope(Index symbol) const { return symbol < std::ssize(slopes) ? slopes[symbol] : 0; }
  void set_slope(Index symbol, double value) {
    if (symbol >= std::ssize(slopes)) slopes.resize(symbol + 1);
    slopes[symbol] = value;
  }

  [[nodiscard]] double at(const std::vector<double>& symbols) const {
    return constant + dot(slopes.data(), symbols.data(), std::ssize(slopes));
  }

  /// Of its terms, which its rounding is a share of.
  [[nodiscard]] double size() const {
    double total = std::abs(constant) + error;
    for (const double one : slopes) total += std::abs(one);
    return total;
  }
};

/// The variables of the forms on one cell. Each lies from 0 to 1.
///
/// The values of an axis are mixtures of its *vertices*: the ends of its numbers, and its levels. Each vertex
/// but the first has a symbol for its share, so an axis's symbols add up to at most 1. After those of the
/// axes comes a symbol for each *doubt*: a bound's error, which whatever is computed from it then shares.
class Symbols {
 public:
  /// Keeps to `most` symbols. What gets none goes into a form's error.
  void lay_out(const Cell& cell, Index most) {
    axes_.resize(cell.size());
    count_ = 0;
    most_ = most;
    for (std::size_t a = 0; a < cell.size(); ++a) {
      Axis& axis = axes_[a];
      axis.vertices.clear();
      if (cell[a].has_numbers()) axis.vertices.push_back({cell[a].lower});
      if (cell[a].lower < cell[a].upper) axis.vertices.push_back({cell[a].upper});
      for (const Index level : cell[a].levels.list()) axis.vertices.push_back({.level = level});
      axis.first = count_;
      const Index wanted = std::ssize(axis.vertices) - 1;
      axis.count = count_ + wanted <= most ? wanted : 0;
      count_ += axis.count;
    }
    first_doubt_ = count_;
  }

  [[nodiscard]] Index count() const { return count_; }
  [[nodiscard]] Index first_doubt() const { return first_doubt_; }
  [[nodiscard]] const std::vector<Value>& vertices(Index a) const { return axes_[a].vertices; }

  /// Sets `form` to a function of one axis that is linear in its numbers.
  template <std::invocable<Value> Function>
  void write(Index a, const Function& f, Form& form) const {
    const Axis& axis = axes_[a];
    form.reset(f(axis.vertices[0]));
    for (Index k = 1; k < std::ssize(axis.vertices); ++k) {
      const double rise = f(axis.vertices[k]) - form.constant;
      if (axis.count == 0) {
        form.error = std::max(form.error, std::abs(rise));
      } else if (rise != 0) {
        form.set_slope(axis.first + k - 1, rise);
      }
    }
  }

  /// Adds anything within `span` to a form. Returns the symbol that this took, or -1 if none is left.
  [[nodiscard]] Index add_doubt(Form& form, Interval<double> span) {
    if (count_ >= most_) {
      form.widen(span);
      return -1;
    }
    form.constant += span.lower;
    form.set_slope(count_, span.upper - span.lower);
    return count_++;
  }

  /// What axis a adds to a form.
  [[nodiscard]] Interval<double> range_by(Index a, const Form& form) const {
    Interval<double> range;
    const Index end = std::min(axes_[a].first + axes_[a].count, std::ssize(form.slopes));
    for (Index s = axes_[a].first; s < end; ++s) range = hull(range, {form.slopes[s], form.slopes[s]});
    return range;
  }

  /// With room for its own rounding.
  [[nodiscard]] Interval<double> range_of(const Form& form) const {
    Interval<double> range = around(form.constant, form.error);
    for (Index a = 0; a < std::ssize(axes_) && axes_[a].first < std::ssize(form.slopes); ++a)
      range = range + range_by(a, form);
    for (Index s = first_doubt_; s < std::ssize(form.slopes); ++s)
      range = range + Interval<double>{std::min(form.slopes[s], 0.0), std::max(form.slopes[s], 0.0)};
    return range + around(0, 4 * std::numeric_limits<double>::epsilon() * magnitude(range));
  }

  /// The symbols at which a form is greatest.
  [[nodiscard]] std::vector<double> highest_corner(const Form& form) const {
    std::vector<double> symbols(count_);
    for (const Axis& axis : axes_) {
      Index best = axis.first;
      for (Index s = axis.first; s < axis.first + axis.count; ++s)
        best = form.slope(s) > form.slope(best) ? s : best;
      if (axis.count > 0 && form.slope(best) > 0) symbols[best] = 1;
    }
    for (Index s = first_doubt_; s < count_; ++s) symbols[s] = form.slope(s) > 0 ? 1 : 0;
    return symbols;
  }

  /// The share of each vertex of an axis.
  [[nodiscard]] std::vector<double> shares_at(Index a, const std::vector<double>& symbols) const {
    std::vector<double> shares(axes_[a].vertices.size());
    shares[0] = 1;
    for (Index k = 0; k < axes_[a].count; ++k) {
      shares[k + 1] = symbols[axes_[a].first + k];
      shares[0] -= shares[k + 1];
    }
    return shares;
  }

  /// The forms that must not be negative, for the shares of each axis to add up to 1.
  [[nodiscard]] std::vector<Form> limits() const {
    std::vector<Form> forms;
    for (const Axis& axis : axes_) {
      if (axis.count < 2) continue;
      Form& rest = forms.emplace_back(Form{.constant = 1});
      for (Index s = axis.first; s < axis.first + axis.count; ++s) rest.set_slope(s, -1);
    }
    return forms;
  }

 private:
  struct Axis {
    std::vector<Value> vertices;
    Index first = 0;  ///< Of its symbols.
    Index count = 0;
  };

  std::vector<Axis> axes_;
  Index count_ = 0;
  Index first_doubt_ = 0;
  Index most_ = 0;
};

}  // namespace explore::detail::pairs
