#pragma once

#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "exactness/rational/forms.hpp"

namespace explore::test::oracle {

/// The least `cost` where the rows hold and no variable is negative; empty if there is no such point.
/// No coefficient of `cost` may be negative, so the origin is the cheapest point. Each step trades a variable
/// for a violated row and keeps that so. Choosing both by the lowest name (Bland's rule) rules out cycles.
inline std::optional<Q> least(Form cost, System rows) {
  const std::size_t n = cost.size() - 1;
  std::vector<std::size_t> variable_names(n);
  std::vector<std::size_t> row_names(rows.size());
  std::iota(variable_names.begin(), variable_names.end(), 0);
  std::iota(row_names.begin(), row_names.end(), n);
  while (true) {
    std::size_t violated = rows.size();
    for (std::size_t r = 0; r < rows.size(); ++r) {
      if (rows[r].back() >= 0) continue;
      if (violated == rows.size() || row_names[r] < row_names[violated]) violated = r;
    }
    if (violated == rows.size()) return cost.back();

    const Form row = rows[violated];
    const auto price = [&](std::size_t k) { return std::pair(Q(cost[k] / row[k]), variable_names[k]); };
    std::size_t raised = n;
    for (std::size_t k = 0; k < n; ++k) {
      if (row[k] > 0 && (raised == n || price(k) < price(raised))) raised = k;
    }
    if (raised == n) return std::nullopt;

    // The raised variable, in terms of the others and of the row's value, which takes its place.
    Form solved = times(-1 / row[raised], row);
    solved[raised] = 1 / row[raised];
    const auto substitute = [&](Form& form) {
      const Q factor = std::exchange(form[raised], 0);
      if (factor != 0) form = mix(form, factor, solved);
    };
    substitute(cost);
    for (Form& other : rows) substitute(other);
    rows[violated] = solved;
    std::swap(row_names[violated], variable_names[raised]);
  }
}

/// The form with one more variable, which comes last.
inline Form widened(Form form, const Q& coefficient) {
  form.insert(form.end() - 1, coefficient);
  return form;
}

/// Whether some point without negative coordinates has all of `closed` at least 0 and all of `strict` above.
/// It has if the strict forms can fall short of 1 by less than 1.
inline bool has_point(const System& closed, const System& strict) {
  System rows;
  for (const Form& form : closed) rows.push_back(widened(form, 0));
  for (const Form& form : strict) {
    rows.push_back(widened(form, 1));
    rows.back().back() -= 1;
  }
  const Form shortfall = widened(Form(rows.front().size() - 1), 1);
  const std::optional<Q> found = least(shortfall, rows);
  return found && *found < 1;
}

/// Whether a system that holds only points without negative coordinates has any volume.
inline bool has_volume(const System& system) {
  System constant;
  System varying;
  for (const Form& form : system) {
    if (is_constant(form)) {
      constant.push_back(form);
    } else {
      varying.push_back(form);
    }
  }
  return has_point(constant, varying);
}

/// Without the constraints that the others imply. The first `kept` stay in any case.
inline System without_redundant(System system, std::size_t kept) {
  for (std::size_t i = system.size(); i > kept; --i) {
    System others = system;
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(i - 1));
    if (!has_point(others, {times(-1, system[i - 1])})) system = others;
  }
  return system;
}

}  // namespace explore::test::oracle
