#pragma once

#include "explainers.hpp"
#include "explore/explainers/shap.hpp"
#include "wording.hpp"

namespace explore::cli {

/// Shapley values: how they are asked for, computed and told.
class ShapMethod {
 public:
  using Result = ShapValues<double>;

  explicit ShapMethod(const Job& job)
      : job_(&job),
        background_(background_of(job)),
        options_{
            .output = output_of(job), .class_index = explained_class_of(job), .seed = job.options().seed} {
    if (background_.rows() == 0) fail("SHAP compares with reference data. Give --background FILE.");
    if (job.options().samples) options_.samples = *job.options().samples;
  }

  [[nodiscard]] Result operator()(const Case& c) const {
    ShapOptions options = options_;
    options.budget = c.budget;
    options.threads = c.threads;
    return shap(job_->model(), c.row.x, background_, options);
  }

  [[nodiscard]] std::string sentence(const Result& result) const {
    return concat("The SHAP values move ", output_in_words(*job_, result.class_index), " from ",
                  rounded(result.base), ", its mean over ", counted(background_.rows(), "background row"),
                  ", to ", rounded(result.output), ". ",
                  result.status == Status::exact
                      ? "They are exact."
                      : concat("They are sampled, with three standard errors of up to ",
                               rounded(result.errors.maxCoeff(), 2), ".",
                               std::ssize(job_->features()) <= options_.exact_until
                                   ? " For exact ones, raise --time-limit or take fewer --background-rows."
                                   : ""),
                  constant_score_note(*job_, result.class_index, result.values));
  }

  [[nodiscard]] std::string text(const Case& c, const Result& result) const {
    std::vector<Names> rows{{"feature", "value", "SHAP value", "error"}};
    for (Index i = 0; i < c.row.x.size(); ++i) {
      rows.push_back({job_->feature_names()[i], job_->shown(c.row.x, i, c.row), with_sign(result.values[i]),
                      result.status == Status::exact ? "" : rounded(result.errors[i], 2)});
    }
    return section(sentence(result), aligned("lrrr", rows));
  }

  void add_keys(const Case& /*c*/, const Result& result, Keys keys) const {
    keys.add_each("values", job_->feature_names(), list_of(result.values));
    keys.add("base", result.base);
    keys.add("output", result.output);
    keys.add("of_class", result.class_index);
    keys.add_each("errors", job_->feature_names(), list_of(result.errors));
    keys.add("status", to_string(result.status));
  }

 private:
  const Job* job_;
  Matrix<double> background_;
  ShapOptions options_;
};

}  // namespace explore::cli
