#pragma once

#include <gmpxx.h>

#include <algorithm>
#include <vector>

namespace explore::test::oracle {

using Q = mpq_class;
using Point = std::vector<Q>;
/// Coefficients, then a constant. As a constraint it means "at least 0".
using Form = std::vector<Q>;
using System = std::vector<Form>;

inline Form mix(const Form& a, const Q& factor, const Form& b) {
  Form result = a;
  for (std::size_t k = 0; k < a.size(); ++k) result[k] += factor * b[k];
  return result;
}

inline Form times(const Q& factor, const Form& form) {
  return mix(Form(form.size()), factor, form);
}

inline Q value(const Form& form, const Point& x) {
  Q sum = form.back();
  for (std::size_t k = 0; k < x.size(); ++k) sum += form[k] * x[k];
  return sum;
}

inline bool is_constant(const Form& form) {
  return std::all_of(form.begin(), form.end() - 1, [](const Q& q) { return q == 0; });
}

}  // namespace explore::test::oracle
