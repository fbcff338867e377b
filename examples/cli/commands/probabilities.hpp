#pragma once

#include "settings.hpp"
#include "wording.hpp"

namespace explore::cli {

/// The class probability vector: how it is asked for, computed and told.
class ProbabilityMeasure {
 public:
  explicit ProbabilityMeasure(const Job& job)
      : job_(&job),
        neighbourhood_(job),
        options_{.features = varying_features(job), .switch_chances = {}, .engine = job.engine()} {
    const Features& features = job.features();
    for (const std::string& chance : value_for_each("--switch", job.options().switches, features, "0")) {
      options_.switch_chances.push_back(number_in("--switch", chance));
    }
    bool switches = false;
    for (std::size_t i = 0; i < features.size(); ++i) {
      switches = switches || (features[i].kind == FeatureKind::category && options_.switch_chances[i] != 0);
    }
    if (!switches && std::any_of(options_.switch_chances.begin(), options_.switch_chances.end(),
                                 [](double p) { return p != 0; })) {
      fail(
          "--switch names no category. It applies to the features that explore inspect lists as categories.");
    }
  }

  [[nodiscard]] ClassProbabilities<double> operator()(const Case& c) const {
    ProbabilityOptions options = options_;
    options.budget = c.budget;
    options.threads = c.threads;
    return class_probabilities(job_->model(), c.row.x, neighbourhood_, options);
  }

  void tell(const Case& c, const ClassProbabilities<double>& result, Answer& answer,
            std::string_view status_key) const {
    answer.add_each("probabilities", job_->classes(), list_of(result.probabilities));
    answer.add_each("lower", job_->classes(), list_of(result.lower));
    answer.add_each("upper", job_->classes(), list_of(result.upper));
    answer.add("error", result.error);
    answer.add(status_key, to_string(result.status));
    if (answer.format() == Format::text) answer.text += section(sentence(c, result), table(c, result));
  }

 private:
  [[nodiscard]] std::string sentence(const Case& c, const ClassProbabilities<double>& result) const {
    const std::string finding =
        concat("The prediction stays ", job_->classes()[c.predicted], " in ",
               result.status == Status::exact ? "" : "about ", percent(result.probabilities[c.predicted]),
               " of the neighbourhood (", neighbourhood_.description(),
               job_->options().switches.empty() ? "" : ", and categories that may switch", "). ");
    if (result.status == Status::exact) return finding + "The shares are exact.";
    const std::string estimate = concat("The shares are estimates, probably within ",
                                        rounded(100 * result.error, 2), " percentage points");
    if (result.status == Status::bounded) {
      return concat(finding, estimate, "; only their bounds are proven. ",
                    way_to_exact(*job_, "--radius or --features"));
    }
    return concat(finding, estimate,
                  ", and not proven. For proven ones, use --radius, --box or --histogram.");
  }

  [[nodiscard]] std::string table(const Case& c, const ClassProbabilities<double>& result) const {
    const Point confidence = job_->model().confidence(c.row.x);
    std::vector<Names> rows{{"class", "share of the neighbourhood", "proven bounds", "model confidence"}};
    for (Index k = 0; k < confidence.size(); ++k) {
      // Rounded outwards, so that the printed bounds hold too.
      const std::string bounds = concat(percent(std::floor(1e4 * result.lower[k]) / 1e4), " to ",
                                        percent(std::ceil(1e4 * result.upper[k]) / 1e4));
      rows.push_back({job_->classes()[k], percent(result.probabilities[k]),
                      result.status == Status::bounded ? bounds : "", percent(confidence[k])});
    }
    return aligned("lrrr", rows);
  }

  const Job* job_;
  ChosenNeighbourhood neighbourhood_;
  ProbabilityOptions options_;
};

inline void run_probabilities(Job& job) {
  const ProbabilityMeasure measure(job);
  job.for_each_instance(
      [&](const Case& c, Answer& answer) { measure.tell(c, measure(c), answer, "status"); });
}

}  // namespace explore::cli
