#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "explore/study/answer.hpp"
#include "explore/study/chosen_neighbourhood.hpp"
#include "explore/study/study_parts.hpp"

namespace explore::detail {

/// Whether the answers depend on the features' ranges.
[[nodiscard]] constexpr bool needs_ranges(Question question) {
  return question != Question::predict && question != Question::shap;
}

/// A request, checked against a study and worked out once for all rows: the options of each measure that it
/// runs. Those hold no budget, which is each row's own, and no background, which is the study's.
struct Inquiry {
  std::shared_ptr<const StudyParts> study;
  Request request;
  Resolver names;

  std::optional<ChosenNeighbourhood> neighbourhood;
  std::optional<NearestOptions> nearest;
  std::optional<ProbabilityOptions> probabilities;
  std::optional<BoundaryOptions> boundaries;
  std::optional<InteractionOptions> interactions;
  std::optional<CounterfactualOptions> counterfactual;
  std::optional<AnchorOptions> anchor;
  std::optional<ShapOptions> shap;
  std::optional<LimeOptions> lime;
  bool shap_lacks_data = false;  ///< So `explain` leaves it out.

  /// @throws Error if the request does not fit the study.
  Inquiry(std::shared_ptr<const StudyParts> parts, Request asked)
      : study(std::move(parts)), request(std::move(asked)), names(study->data) {
    if (needs_ranges(request.question)) check_ranges();
    plan(request.question);
  }

  [[nodiscard]] const PreparedModel<double>& model() const { return study->model; }
  [[nodiscard]] const Matrix<double>& background() const { return study->data.background(); }

 private:
  /// Once a study, so that it warns once.
  void check_ranges() const {
    const std::scoped_lock lock(study->mutex);
    if (!study->ranges_checked) DataAccess::check_ranges(study->data);
    study->ranges_checked = true;
  }

  void plan(Question question) {
    switch (question) {
      case Question::explain:
        return plan_explanation();
      case Question::predict:
        return;
      case Question::probabilities:
        neighbourhood.emplace(names, request);
        probabilities = {.features = neighbourhood->varying(),
                         .switch_chances = names.switch_chances(request),
                         .engine = request.engine};
        return;
      case Question::nearest:
        nearest = with_distance<NearestOptions>();
        return;
      case Question::boundaries:
        boundaries = with_distance<BoundaryOptions>();
        boundaries->count = request.count.value_or(boundaries->count);
        return;
      case Question::interactions:
        interactions = {.features = names.features("features", request.features), .units = request.units};
        return;
      case Question::counterfactual:
        return plan_counterfactual();
      case Question::anchor:
        anchor = {.precision = request.precision,
                  .features = names.features("features", request.features),
                  .seed = request.seed,
                  .engine = request.engine};
        return;
      case Question::shap:
        shap = with_output<ShapOptions>();
        if (background().rows() == 0)
          fail("SHAP compares with reference data. Give ", names.option("background", "FILE"), ".");
        return;
      case Question::lime:
        neighbourhood.emplace(names, request);
        lime = with_output<LimeOptions>();
        return;
      case Question::regions:
        neighbourhood.emplace(names, request);
        return;
    }
  }

  void plan_explanation() {
    plan(Question::nearest);
    plan(Question::probabilities);
    const std::vector all{Question::counterfactual, Question::anchor, Question::shap, Question::lime};
    shap_lacks_data = !request.methods && background().rows() == 0;
    for (const Question method : request.methods.value_or(all)) {
      if (std::count(all.begin(), all.end(), method) == 0)
        fail(names.option("methods"), " may hold only counterfactual, anchor, shap and lime.");
      if (method != Question::shap || !shap_lacks_data) plan(method);
    }
  }

  void plan_counterfactual() {
    counterfactual = with_distance<CounterfactualOptions>();
    counterfactual->count = request.count.value_or(1);
    counterfactual->least_confidence = request.least_confidence;
    counterfactual->near_background = request.near_background;
    if (request.near_background && background().rows() == 0)
      fail(names.option("near_background"), " needs reference data. Give ",
           names.option("background", "FILE"), ".");
  }

  template <class Options>
  [[nodiscard]] Options with_distance() const {
    return {.metric = names.metric(request),
            .allowed = names.allowed_changes(request),
            .target = names.class_index("target", request.target),
            .engine = request.engine};
  }

  template <class Options>
  [[nodiscard]] Options with_output() const {
    Options options{.output = request.output,
                    .class_index = names.class_index("of_class", request.of_class),
                    .seed = request.seed};
    options.samples = request.samples.value_or(options.samples);
    return options;
  }
};

}  // namespace explore::detail
