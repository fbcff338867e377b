#pragma once

#include "explainers.hpp"
#include "explore/explainers/lime.hpp"
#include "wording.hpp"

namespace explore::cli {

/// LIME: how it is asked for, computed and told.
class LimeMethod {
 public:
  using Result = LimeExplanation<double>;

  explicit LimeMethod(const Job& job)
      : job_(&job),
        background_(background_of(job)),
        neighbourhood_(job),
        options_{
            .output = output_of(job), .class_index = explained_class_of(job), .seed = job.options().seed} {
    if (job.options().samples) options_.samples = *job.options().samples;
  }

  [[nodiscard]] Result operator()(const Case& c) const {
    LimeOptions options = options_;
    options.budget = c.budget;
    return lime(job_->model(), c.row.x, background_, neighbourhood_, options);
  }

  [[nodiscard]] std::string sentence(const Case& c, const Result& result) const {
    const Index own = result.surrogate.predict(c.row.x);
    return concat(
        "LIME's weights are fitted to ", output_in_words(*job_, result.class_index), " on ",
        counted(result.samples, "sample"),
        ", for one standard deviation or for having the category. Its class is the model's in ",
        percent(result.fidelity), " of the neighbourhood",
        own == c.predicted ? "." : concat(", but at the instance itself it is ", job_->classes()[own], "."),
        constant_score_note(*job_, result.class_index, result.weights));
  }

  [[nodiscard]] std::string text(const Case& c, const Result& result) const {
    std::vector<Names> rows{{"feature", "value", "weight", "standard deviation"}};
    for (Index i = 0; i < c.row.x.size(); ++i) {
      const bool scaled = !result.surrogate.is_category[i] && result.scale[i] > 0;
      rows.push_back({job_->feature_names()[i], job_->shown(c.row.x, i, c.row), with_sign(result.weights[i]),
                      scaled ? rounded(result.scale[i]) : ""});
    }
    return section(sentence(c, result), aligned("lrrr", rows));
  }

  void add_keys(const Case& c, const Result& result, Keys keys) const {
    keys.add_each("weights", job_->feature_names(), list_of(result.weights));
    keys.add("intercept", result.intercept);
    keys.add("fidelity", result.fidelity);
    keys.add_each("mean", job_->feature_names(), list_of(result.mean));
    keys.add_each("scale", job_->feature_names(), list_of(result.scale));
    keys.add("of_class", result.class_index);
    keys.add("surrogate_class", result.surrogate.predict(c.row.x));
    keys.add("samples", result.samples);
    keys.add("status", to_string(result.status));
  }

 private:
  const Job* job_;
  Matrix<double> background_;
  ChosenNeighbourhood neighbourhood_;
  LimeOptions options_;
};

}  // namespace explore::cli
