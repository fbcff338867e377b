#pragma once

#include <string_view>

#include "explore/core/feature.hpp"

namespace explore::detail {

/// `what` names a matrix with a row for each instance.
template <std::floating_point Scalar>
void check_rows(const Features<Scalar>& features, const Matrix<Scalar>& rows,
                std::string_view what = "the background") {
  Vector<Scalar> row;
  for (Index r = 0; r < rows.rows(); ++r) {
    try {
      check_instance(features, row = rows.row(r));
    } catch (const Error& error) {
      fail(what, ", row ", r, ": ", error.what());
    }
  }
}

/// Options hold their background in `double`.
template <std::floating_point Scalar>
[[nodiscard]] Matrix<Scalar> checked_background(const Features<Scalar>& features,
                                                const Matrix<double>& rows) {
  Matrix<Scalar> background = rows.cast<Scalar>();
  check_rows(features, background);
  return background;
}

}  // namespace explore::detail
