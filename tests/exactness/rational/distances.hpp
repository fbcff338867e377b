#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <stdexcept>
#include <tuple>
#include <utility>

#include "exactness/rational/linear_programs.hpp"
#include "explore/core/types.hpp"

namespace explore::test::oracle {

/// The point where n forms of n variables are all 0, if there is just one.
inline std::optional<Point> solve(System forms) {
  const std::size_t n = forms.size();
  for (std::size_t k = 0; k < n; ++k) {
    std::size_t pivot = k;
    while (pivot < n && forms[pivot][k] == 0) ++pivot;
    if (pivot == n) return std::nullopt;
    std::swap(forms[k], forms[pivot]);
    for (std::size_t r = 0; r < n; ++r) {
      if (r != k && forms[r][k] != 0) forms[r] = mix(forms[r], -forms[r][k] / forms[k][k], forms[k]);
    }
  }
  Point x;
  for (std::size_t k = 0; k < n; ++k) x.emplace_back(-forms[k].back() / forms[k][k]);
  return x;
}

inline bool holds(const System& system, const Point& x) {
  return std::all_of(system.begin(), system.end(), [&](const Form& form) { return value(form, x) >= 0; });
}

/// The origin's projection onto the flat where all of `tight` are 0, if it is also the nearest point at which
/// they hold: that is, if it is a sum of their normals without negative multipliers.
inline std::optional<Point> projection(const System& tight, std::size_t d) {
  const std::size_t size = tight.size();
  System gram(size, Form(size + 1));
  for (std::size_t i = 0; i < size; ++i) {
    for (std::size_t j = 0; j < size; ++j)
      gram[i][j] = value(tight[i], {tight[j].begin(), tight[j].end() - 1}) - tight[i].back();
    gram[i][size] = tight[i].back();
  }
  const std::optional<Point> multipliers = solve(gram);
  if (!multipliers) return std::nullopt;
  Point x(d);
  for (std::size_t i = 0; i < size; ++i) {
    if ((*multipliers)[i] < 0) return std::nullopt;
    x = mix(x, (*multipliers)[i], tight[i]);
  }
  return x;
}

/// The nearest point to the origin of a few constraints, and those that hold it there. Tries every subset.
inline std::pair<Point, System> nearest_of_few(const System& few, std::size_t d) {
  for (std::size_t subset = std::size_t{1} << few.size(); subset > 0; --subset) {
    System tight;
    for (std::size_t i = 0; i < few.size(); ++i) {
      if (((subset - 1) >> i) % 2 == 1) tight.push_back(few[i]);
    }
    if (const auto x = projection(tight, d); x && holds(few, *x)) return {*x, tight};
  }
  throw std::logic_error("the oracle was asked for the nearest point of an empty set");
}

/// Each violated constraint moves the point strictly farther, so no set of tight constraints comes twice.
inline double l2_distance(const System& system) {
  const std::size_t d = system.front().size() - 1;
  Point x(d);
  System tight;
  while (!holds(system, x)) {
    const auto is_lower = [&](const Form& a, const Form& b) { return value(a, x) < value(b, x); };
    tight.push_back(*std::min_element(system.begin(), system.end(), is_lower));
    std::tie(x, tight) = nearest_of_few(tight, d);
  }
  Q square = 0;
  for (const Q& coordinate : x) square += coordinate * coordinate;
  return std::sqrt(square.get_d());
}

/// L1 or L-infinity, as a linear program. The variables are each coordinate's rise, then each one's fall,
/// then the length.
inline double polyhedral_distance(const System& system, Norm norm) {
  const std::size_t d = system.front().size() - 1;
  const Form length = widened(Form(2 * d + 1), 1);
  System rows;
  for (const Form& form : system) {
    Form row(length.size());
    for (std::size_t k = 0; k < d; ++k) {
      row[k] = form[k];
      row[d + k] = -form[k];
    }
    row.back() = form.back();
    rows.push_back(row);
  }
  // The length covers the sum of all the moves, or each of them.
  for (std::size_t k = 0; k < d; ++k) {
    if (k == 0 || norm == Norm::linf) rows.push_back(length);
    rows.back()[k] = -1;
    rows.back()[d + k] = -1;
  }
  return least(length, rows).value().get_d();
}

}  // namespace explore::test::oracle
