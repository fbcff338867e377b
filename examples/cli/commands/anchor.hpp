#pragma once

#include "explainers.hpp"
#include "explore/explainers/anchor.hpp"
#include "explore/explainers/crossing.hpp"
#include "wording.hpp"

namespace explore::cli {

/// The anchor: how it is asked for, computed and told.
class AnchorMethod {
 public:
  using Result = Anchor<double>;

  explicit AnchorMethod(const Job& job)
      : job_(&job),
        options_{.precision = job.options().precision,
                 .features = varying_features(job),
                 .background = background_of(job),
                 .seed = job.options().seed,
                 .engine = job.engine()} {}

  [[nodiscard]] Result operator()(const Case& c) const {
    AnchorOptions options = options_;
    options.budget = c.budget;
    options.threads = c.threads;
    return anchor(job_->model(), c.row.x, options);
  }

  /// "58 to 71", "any" or the value that is held.
  [[nodiscard]] std::string cell(const Case& c, const Result& result, Index i) const {
    if (!(result.box.lower[i] < result.box.upper[i])) return job_->shown(c.row.x, i, c.row);
    return is_free(c, result, i) ? "any" : concat(end(c, result, i, false), " to ", end(c, result, i, true));
  }

  [[nodiscard]] std::string sentence(const Result& result) const {
    const bool pure = result.least_precision == 1;
    std::string text = concat(
        "The class is ", job_->classes()[result.class_index],
        pure ? " throughout the anchor, which is proven."
             : concat(" in ", percent(result.precision), " of the anchor's volume",
                      result.least_precision == result.precision
                          ? "."
                          : concat(", of which ", percent(result.least_precision), " is proven.")),
        " It covers ",
        result.coverage < 1e-3 ? concat(rounded(100 * result.coverage, 2), "%") : percent(result.coverage),
        " of the domain");
    if (result.background_coverage)
      text += concat(" and ", percent(*result.background_coverage), " of the background");
    if (result.status != Status::exact)
      return concat(text, ". A larger one may hold. ", way_to_exact(*job_, "--features"));
    return concat(text, options_.precision == 1 ? ", and no side can move further out." : ".");
  }

  [[nodiscard]] std::string text(const Case& c, const Result& result) const {
    std::string rule;
    for (const std::string& condition : conditions(c, result))
      rule += concat(rule.empty() ? "    if  " : "    and ", printable(condition), "\n");
    return section(sentence(result), rule.empty() ? "    for any values within the ranges\n" : rule);
  }

  void add_keys(const Case& c, const Result& result, Keys keys) const {
    keys.add_each("lower", job_->feature_names(), job_->values(result.box.lower, c.row));
    keys.add_each("upper", job_->feature_names(), job_->values(result.box.upper, c.row));
    keys.add_key("rule", conditions(c, result));
    keys.add("precision", result.precision);
    keys.add("least_precision", result.least_precision);
    keys.add("coverage", result.coverage);
    keys.add("background_coverage", or_null(result.background_coverage));
    keys.add("status", to_string(result.status));
  }

 private:
  [[nodiscard]] bool is_free(const Case& c, const Result& result, Index i) const {
    const Box<double> domain = detail::domain_around(job_->features(), c.row.x);
    return result.box.lower[i] == domain.lower[i] && result.box.upper[i] == domain.upper[i];
  }

  /// Rounded inwards but never past the instance, so that the rule holds as it is printed.
  [[nodiscard]] std::string end(const Case& c, const Result& result, Index i, bool upper) const {
    const double exact = (upper ? result.box.upper : result.box.lower)[i];
    const double x = c.row.x[i];
    const auto inside = [&](double value) {
      return std::min(x, exact) <= value && value <= std::max(x, exact);
    };
    const double whole = upper ? std::floor(exact) : std::ceil(exact);
    if (job_->features()[i].kind == FeatureKind::integer && inside(whole)) return in_full(whole);
    const double width = result.box.upper[i] - result.box.lower[i];
    for (const double share : {1e-3, 1e-5, 1e-7}) {
      const double unit = std::pow(10, std::floor(std::log10(share * width)));
      for (const double near : {exact, upper ? exact - unit : exact + unit}) {
        if (const double brief = detail::with_few_digits(near, 2 * unit); inside(brief))
          return in_full(brief);
      }
    }
    return in_full(exact);
  }

  [[nodiscard]] Names conditions(const Case& c, const Result& result) const {
    Names lines;
    for (Index i = 0; i < c.row.x.size(); ++i) {
      const std::string& name = job_->feature_names()[i];
      if (!(result.box.lower[i] < result.box.upper[i])) {
        lines.push_back(concat(name, " is ", job_->shown(c.row.x, i, c.row)));
      } else if (!is_free(c, result, i)) {
        lines.push_back(concat(end(c, result, i, false), " <= ", name, " <= ", end(c, result, i, true)));
      }
    }
    return lines;
  }

  const Job* job_;
  AnchorOptions options_;
};

}  // namespace explore::cli
