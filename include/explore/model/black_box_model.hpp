#pragma once

#include <cmath>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "explore/core/stop.hpp"
#include "explore/core/wording.hpp"
#include "explore/model/link.hpp"
#include "explore/model/signature.hpp"

namespace explore {

namespace detail {
struct BlackBoxAccess;
}

/// A model that can only be run, and best on many instances at once. A Study of it gives predictions,
/// probabilities, SHAP, LIME and valid counterfactuals from few calls, and proves nothing.
template <std::floating_point Real>
class BlackBoxModel : public detail::Signature<Real> {
 public:
  /// Takes a row for each instance (values, category codes, NaN for missing) and gives a row of confidences
  /// for each, a column a class. Called from any thread.
  using Function = std::function<Matrix<Real>(const Matrix<Real>&)>;

  /// @throws Error if there is no function, no feature or only one class.
  BlackBoxModel(Function confidences, std::vector<Feature<Real>> features, std::vector<std::string> classes)
      : detail::Signature<Real>(std::move(features), std::ssize(classes), classes),
        function_(std::move(confidences)) {
    if (!function_) detail::fail("the black box has no function. Give one from instances to confidences.");
    for (Index i = 0; i < std::ssize(this->features()); ++i) this->read_as_category(i);
  }

  /// The confidences, from one call.
  [[nodiscard]] Vector<Real> scores(const Vector<Real>& x) const {
    detail::check_instance(this->features(), x);
    return run(x.transpose()).transpose();
  }
  [[nodiscard]] Link link() const { return Link::votes(); }

 private:
  friend struct detail::BlackBoxAccess;

  [[nodiscard]] Matrix<Real> run(const Matrix<Real>& instances) const {
    Matrix<Real> confidences;
    try {
      confidences = function_(instances);
    } catch (const detail::GaveOut& stop) {
      // A measure would take it for the end of its own budget.
      detail::fail("the model's function gave out (", stop.what(), "). Let it run to its end.");
    }
    check(instances, confidences);
    return confidences;
  }

  void check(const Matrix<Real>& instances, const Matrix<Real>& confidences) const {
    using namespace detail;
    constexpr auto rounding = Real(1e-6);  // A sum in float32 may pass 1 by a few of its steps.
    const Index class_count = std::ssize(this->classes());
    if (confidences.rows() != instances.rows() || confidences.cols() != class_count) {
      fail("the model's function gave ", counted(confidences.rows(), "row"), " and ",
           counted(confidences.cols(), "column"), " for ", counted(instances.rows(), "instance"),
           ". Return a row for each instance, with a confidence for each of the ", class_count, " classes.");
    }
    for (Index r = 0; r < confidences.rows(); ++r) {
      for (Index k = 0; k < class_count; ++k) {
        if (confidences(r, k) >= -rounding && confidences(r, k) <= 1 + rounding) continue;
        Names values;
        for (Index i = 0; i < instances.cols(); ++i) values.push_back(concat(instances(r, i)));
        fail("the model's function gave ", confidences(r, k), " for the class ",
             in_quotes(this->classes()[k]), " at the values ", listed(values),
             ". Return confidences from 0 to 1, and not scores or labels.");
      }
    }
  }

  Function function_;
};

namespace detail {

struct BlackBoxAccess {
  /// One call of the function, with its result checked. The instances are valid.
  template <std::floating_point Real>
  [[nodiscard]] static Matrix<Real> run(const BlackBoxModel<Real>& model, const Matrix<Real>& instances) {
    return model.run(instances);
  }
};

}  // namespace detail
}  // namespace explore
