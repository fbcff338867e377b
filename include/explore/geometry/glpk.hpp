#pragma once

// GLPK is under the GPL, so nothing else includes this header. Link explore::glpk to use it.

#include <glpk.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>
#include <vector>

#include "explore/geometry/engine.hpp"

namespace explore {
namespace detail {

/// Keeps one GLPK problem, and changes only the rows that differ from the last polytope, so that the
/// basis carries over. GLPK computes in double, and its state belongs to the thread that made it.
template <class Real>
class GlpkSolver final : public LinearSolver<Real> {
 public:
  Real maximise(const Halfspaces<Real>& polytope, const Real* objective, Real /*enough*/) override {
    const Index d = polytope.dimension();
    if (polytope.size() == 0) return polytope.range(objective).upper;
    if (!load(polytope)) return -infinity<Real>;
    const Real size = largest_coefficient(objective, d);
    for (Index k = 0; k < d; ++k) glp_set_obj_coef(problem_.get(), column(k), finite(objective[k] / size));

    glp_smcp options;
    glp_init_smcp(&options);
    options.msg_lev = GLP_MSG_OFF;
    options.it_lim = 1000 + 20 * static_cast<int>(polytope.size() + d);
    // The default of 1e-7 would swallow thin regions. Where the tight one fails, start again from no basis.
    for (const double tolerance : {1e-14, 1e-14, 1e-13}) {
      options.tol_bnd = options.tol_dj = tolerance;
      options.tol_piv = 1e-13;
      if (glp_simplex(problem_.get(), &options) == 0) {
        const int status = glp_get_status(problem_.get());
        if (status == GLP_OPT)
          return static_cast<Real>(glp_get_obj_val(problem_.get())) * size + objective[d];
        if (status == GLP_NOFEAS && options.meth != GLP_PRIMAL) return -infinity<Real>;
      }
      glp_std_basis(problem_.get());
      options.meth = GLP_DUALP;
    }
    throw GaveOut(StopReason::arithmetic);
  }

 private:
  static int column(Index k) { return static_cast<int>(k) + 1; }

  /// GLPK aborts on some bad numbers and misreads others.
  static double finite(Real value) {
    if (!std::isfinite(static_cast<double>(value))) throw GaveOut(StopReason::arithmetic);
    return static_cast<double>(value);
  }

  static Real largest_coefficient(const Real* function, Index d) {
    Real largest = zero_tolerance<Real>;
    for (Index k = 0; k < d; ++k) largest = std::max(largest, std::abs(function[k]));
    return largest;
  }

  /// False if the box is empty.
  bool load(const Halfspaces<Real>& polytope) {
    const Index d = polytope.dimension();
    if (d == 0) throw GaveOut(StopReason::arithmetic);
    if (!problem_ || glp_get_num_cols(problem_.get()) != d) {
      problem_.reset(glp_create_prob());
      glp_set_obj_dir(problem_.get(), GLP_MAX);
      glp_add_cols(problem_.get(), static_cast<int>(d));
      loaded_.clear();
    }
    glp_prob* problem = problem_.get();
    for (Index k = 0; k < d; ++k) {
      const double lower = finite(polytope.lower[k]);
      const double upper = finite(polytope.upper[k]);
      if (lower > upper) return false;
      glp_set_col_bnds(problem, column(k), lower == upper ? GLP_FX : GLP_DB, lower, upper);
    }
    const auto differs =
        std::mismatch(loaded_.begin(), loaded_.end(), polytope.rows.begin(), polytope.rows.end());
    const Index kept = (differs.first - loaded_.begin()) / (d + 1);
    const int stale = glp_get_num_rows(problem) - static_cast<int>(kept);
    std::vector<int> numbers(1 + std::max<Index>(d, stale));  // GLPK counts from 1.
    if (stale > 0) {
      std::iota(numbers.begin(), numbers.end(), static_cast<int>(kept));
      glp_del_rows(problem, stale, numbers.data());
      glp_std_basis(problem);
    }
    loaded_.resize(kept * (d + 1));
    std::iota(numbers.begin(), numbers.end(), 0);
    std::vector<double> values(d + 2);
    for (Index r = kept; r < polytope.size(); ++r) {
      const Real* row = polytope.row(r);
      const Real size = largest_coefficient(row, d);
      for (Index k = 0; k <= d; ++k) {
        values[k + 1] =
            std::abs(row[k]) > size * std::numeric_limits<double>::epsilon() ? finite(row[k] / size) : 0;
      }
      const int number = glp_add_rows(problem, 1);
      glp_set_mat_row(problem, number, static_cast<int>(d), numbers.data(), values.data());
      glp_set_row_bnds(problem, number, GLP_LO, -values[d + 1], 0);
      loaded_.insert(loaded_.end(), row, row + d + 1);
    }
    return true;
  }

  std::unique_ptr<glp_prob, decltype(&glp_delete_prob)> problem_{nullptr, glp_delete_prob};
  std::vector<Real> loaded_;
};

}  // namespace detail

/// Each cell keeps its inequalities, and GLPK tests them. The slowest engine, for cross-checks.
/// It never calls glp_free_env, which would destroy the host program's own problems.
[[nodiscard]] inline Engine glpk_engine() {
  return detail::EngineAccess::with_solver<detail::GlpkSolver>();
}

}  // namespace explore
