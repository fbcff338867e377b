#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "explore/study/anchor_plan.hpp"
#include "explore/study/answer.hpp"
#include "explore/study/chosen_neighbourhood.hpp"
#include "explore/study/recourse_limits.hpp"
#include "explore/study/refusals.hpp"
#include "explore/study/request_warnings.hpp"
#include "explore/study/study_parts.hpp"

namespace explore::detail {

/// Whether the answers depend on the features' ranges.
[[nodiscard]] constexpr bool needs_ranges(Question question) {
  return question != Question::predict && question != Question::shap;
}

/// How an audit's `explain` differs. An error in the data keeps to no limits of recourse, so those bind the
/// counterfactual alone.
struct AuditScope {
  std::optional<Index>
      favourable{};            ///< If set, only rows of other classes get a counterfactual, to this one.
  Matrix<double> reference{};  ///< What SHAP compares with. Without rows, the background.
  Matrix<double> favoured{};   ///< What the reasons compare with. Without rows, there are none.
  bool has_warned = false;     ///< Another inquiry has given the request's warnings.
};

/// A request, checked against a study and worked out once for all rows: the options of each measure that it
/// runs. Those hold no budget, which is each row's own, and no background, which is the study's.
struct Inquiry {
  std::shared_ptr<const StudyParts> study;
  Request request;  ///< Without its callbacks, since answers keep this after those are gone.
  Resolver names;
  std::optional<AuditScope> audit;

  std::optional<ChosenNeighbourhood> neighbourhood;
  std::optional<NearestOptions> nearest;
  std::optional<ProbabilityOptions> probabilities;
  std::optional<BoundaryOptions> boundaries;
  std::optional<InteractionOptions> interactions;
  std::optional<CounterfactualOptions> counterfactual;
  std::optional<AnchorOptions> anchor;
  std::optional<AnchorPlan> anchor_plan;  ///< With `anchor`.
  std::optional<ShapOptions> shap;
  std::optional<LimeOptions> lime;
  bool shap_lacks_data = false;  ///< So `explain` leaves it out.

  // What SHAP and LIME keep for all rows. They explain a regressor's value, whatever its cuts.
  std::optional<BlackBox<double>> black_box;
  std::optional<ShapBackground<double>> shap_background;
  std::optional<ShapBackground<double>> favoured_background;
  std::optional<LimeBackground<double>> lime_background;

  /// @throws Error if the request does not fit the study.
  Inquiry(std::shared_ptr<const StudyParts> parts, Request asked, std::optional<AuditScope> scope = {})
      : study(std::move(parts)),
        request(what_applies(std::move(asked))),
        names(study->data),
        audit(std::move(scope)) {
    check_answerable(request.question);
    const std::array of_a_value{Question::predict, Question::range, Question::shap, Question::lime};
    if (std::count(of_a_value.begin(), of_a_value.end(), request.question) == 0) require_classes(study->data);
    check_numbers();
    if (only_runs(study->model)) request.output = Output::confidence;  // It has no other score.
    const bool warns = !audit || !audit->has_warned;
    if (!request.integer.empty() || !request.one_hot.empty() || audit) {
      Features<double> features = names.features_for(request);
      for (Feature<double>& feature : features) feature.change = audit ? Change::any : feature.change;
      own_model_.emplace(study->model);
      own_model_->set_features(std::move(features));
      if (warns) warn_of_groups(names, request);
    }
    if (needs_ranges(request.question)) check_ranges();
    plan(request.question);
    if (audit) limit_recourse_alone();
    if ((shap || lime) && is_regressor()) uncut_model_.emplace(PreparedAccess::without_cuts(model()));
    if (shap || lime) black_box.emplace(uncut_model_ ? *uncut_model_ : model());
    if (shap) plan_shap_backgrounds();
    if (lime) lime_background.emplace(black_box->features, background());
    if (warns && needs_ranges(request.question)) warn_of_request(names, model(), request);
    if (warns && allowed_changes() != nullptr) warn_of_long_steps(names, *allowed_changes());
  }
  /// Its parts point at each other.
  Inquiry(const Inquiry&) = delete;
  Inquiry& operator=(const Inquiry&) = delete;

  /// The study's, with the request's integers and one-hot groups.
  [[nodiscard]] const PreparedModel<double>& model() const { return own_model_ ? *own_model_ : study->model; }
  [[nodiscard]] const Matrix<double>& background() const { return study->data.background(); }

  /// Null unless it searches for a change.
  [[nodiscard]] const AllowedChanges* allowed_changes() const {
    if (counterfactual) return &counterfactual->allowed;
    if (nearest) return &nearest->allowed;
    return boundaries ? &boundaries->allowed : nullptr;
  }

  [[nodiscard]] bool is_regressor() const { return study->data.options().regressor; }

  [[nodiscard]] LimeExplanation<double> lime_at(const Vector<double>& x, const LimeOptions& options,
                                                Meter& meter) const {
    const Density<double> density = neighbourhood->around(x);
    LimeExplanation<double> fit = lime_of(*black_box, x, *lime_background, density, options, meter);
    const std::vector<double>& cuts = study->data.options().rule.cuts;
    if (is_regressor() && !cuts.empty())
      cut_into_bands(fit, BlackBox<double>(model()), cuts, density, options, meter);
    return fit;
  }

 private:
  [[nodiscard]] static Request what_applies(Request request) {
    request.cancelled = nullptr;
    request.on_progress = nullptr;
    if (request.question == Question::explain) {
      request.count.reset();
      request.trade_off = false;
    }
    if (request.question == Question::predict) {
      request.integer.clear();
      request.one_hot.clear();
    }
    if (request.question == Question::regions || request.question == Question::range) {
      request.gaussian = {};
      request.ball.reset();
      request.histogram.clear();
    }
    return request;
  }

  /// An anchor for the data only runs the model.
  void check_answerable(Question question) const {
    if (question != Question::anchor || !request.for_data) check_question(study->model, question);
  }

  void check_numbers() const {
    if (!(request.time_limit.value_or(0) >= 0))
      fail(names.option("time_limit"), " is ", *request.time_limit, ". Give seconds, or 0 for no limit.");
    if (request.count.value_or(1) < 1)
      fail(names.option("count"), " is ", *request.count, ". Give 1 or more.");
    if (request.samples.value_or(2) < 2)
      fail(names.option("samples"), " is ", *request.samples, ". Give 2 or more.");
    if (!(request.tolerance.value_or(0) >= 0))
      fail(names.option("tolerance"), " is ", *request.tolerance, ". Give a share, 0 or more.");
    if (!(request.precision > 0 && request.precision <= 1))
      fail(names.option("precision"), " is ", request.precision, ". Give a share above 0, up to 1.");
  }

  /// A user who gives a limit is willing to wait for one more digit. A model that must be run for each point
  /// gets what about ten calls can always give.
  [[nodiscard]] double default_tolerance() const {
    if (only_runs(model())) return 0.005;
    const double readable = ProbabilityOptions{}.tolerance;
    return request.time_limit || request.cell_limit > 0 ? readable / 10 : readable;
  }

  /// Once a study, so that it warns once.
  void check_ranges() const {
    check_automatic_integers(study->data, request);
    const std::scoped_lock lock(study->mutex);
    if (study->ranges_checked) return;
    DataAccess::check_ranges(study->data);
    warn_of_kinds(names, model());
    warn_of_likely_groups(names, model().features());
    study->ranges_checked = true;
  }

  void plan(Question question) {
    switch (question) {
      case Question::explain:
        return plan_explanation();
      case Question::predict:
        return;
      case Question::probabilities:
        neighbourhood.emplace(names, model().features(), request);
        probabilities = {.features = neighbourhood->varying(),
                         .switch_chances = names.switch_chances(request, model().features()),
                         .tolerance = request.tolerance.value_or(default_tolerance()),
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
        interactions = {.features = names.varying(request), .units = request.units};
        return;
      case Question::counterfactual:
        return plan_counterfactual();
      case Question::anchor:
        anchor = {.precision = request.precision,
                  .features = names.varying(request),
                  .seed = request.seed,
                  .engine = request.engine};
        anchor_plan.emplace(names, model(), request);
        return;
      case Question::shap:
        shap = with_output<ShapOptions>();
        if (background().rows() == 0)
          fail("SHAP compares with reference data. Give ", names.option("background", "FILE"), ".");
        return;
      case Question::lime:
        neighbourhood.emplace(names, model().features(), request);
        lime = with_output<LimeOptions>();
        return;
      case Question::regions:
      case Question::range:
        neighbourhood.emplace(names, model().features(), request);
        return;
    }
  }

  void plan_explanation() {
    if (!only_runs(model())) plan(Question::nearest);
    plan(Question::probabilities);
    const std::vector all{Question::counterfactual, Question::anchor, Question::shap, Question::lime};
    shap_lacks_data = !request.methods && background().rows() == 0;
    for (const Question method : request.methods.value_or(all)) {
      if (std::count(all.begin(), all.end(), method) == 0)
        fail(names.option("methods"), " may hold only counterfactual, anchor, shap and lime.");
      if (method == Question::anchor && !request.methods && !request.for_data && only_runs(model())) continue;
      check_answerable(method);
      if (method != Question::shap || !shap_lacks_data) plan(method);
    }
  }

  void plan_counterfactual() {
    counterfactual = with_distance<CounterfactualOptions>();
    counterfactual->count = request.count.value_or(1);
    counterfactual->least_confidence = request.least_confidence;
    counterfactual->near_background = request.near_background;
    if (request.near_background) {
      require_regions(model(), names.option("near_background"),
                      concat("Leave it out, or give limits with ", names.option("within"), "."));
    }
    if (request.near_background && background().rows() == 0)
      fail(names.option("near_background"), " needs reference data. Give ",
           names.option("background", "FILE"), ".");
    plan_recourse();
  }

  void plan_recourse() {
    const std::optional<Schema<double>>& schema = study->data.options().schema;
    counterfactual->or_more = request.or_more || (schema && schema->or_more);
    counterfactual->margin = request.margin.value_or(schema ? schema->margin.value_or(0) : 0);
    if (!(counterfactual->margin >= 0 && counterfactual->margin <= 1))
      fail(names.option("margin"), " is ", counterfactual->margin,
           ". Give a share of the range, from 0 to 1.");
    const std::string for_confidence =
        concat("Leave it out, or ask for a clear lead with ", names.option("least_confidence"), ".");
    if (counterfactual->or_more) require_regions(model(), names.option("or_more"), for_confidence);
    if (counterfactual->margin > 0) require_regions(model(), names.option("margin"), for_confidence);
    for (const LinearRule& rule : counterfactual->allowed.require) {
      if (rule.terms.size() == 1) continue;  // It only narrows a range.
      require_regions(model(), concat("the rule ", in_quotes(rule.text)),
                      concat("Leave it out, or limit each feature with ", names.option("within"), "."));
    }
  }

  void limit_recourse_alone() {
    if (nearest)
      nearest->allowed = names.allowed_changes({.features = request.features, .one_hot = request.one_hot});
    if (!counterfactual) return;
    counterfactual->target = audit->favourable;
    AllowedChanges& allowed = counterfactual->allowed;
    for (Index i = 0; i < std::ssize(study->data.features()); ++i) {
      const Change change = study->data.features()[i].change;
      if (change == Change::fixed) allowed.fixed.push_back(i);
      if (change == Change::only_up) allowed.only_up.push_back(i);
      if (change == Change::only_down) allowed.only_down.push_back(i);
    }
  }

  void plan_shap_backgrounds() {
    const bool has_own_reference = audit && audit->reference.rows() > 0;
    shap_background.emplace(*black_box, has_own_reference ? audit->reference : background(), *shap);
    if (!audit || audit->favoured.rows() == 0) return;
    ShapOptions of_favourable = *shap;
    if (!is_regressor()) of_favourable.class_index = audit->favourable;
    // A model with one output gives its first class the score 0, which no feature moves.
    of_favourable.output = Output::confidence;
    favoured_background.emplace(*black_box, audit->favoured, of_favourable);
  }

  template <class Options>
  [[nodiscard]] Options with_distance() const {
    return {.metric = names.metric(request),
            .allowed = with_recourse_limits(names, model().features(), request),
            .target = names.class_index("target", request.target),
            .engine = request.engine};
  }

  template <class Options>
  [[nodiscard]] Options with_output() const {
    if (is_regressor() && !request.of_class.empty())
      fail(names.option("of_class"),
           " is for a classifier, and SHAP and LIME explain a regressor's value. Leave it out.");
    Options options{.output = request.output,
                    .class_index = names.class_index("of_class", request.of_class),
                    .seed = request.seed};
    options.samples = request.samples.value_or(options.samples);
    return options;
  }

  std::optional<PreparedModel<double>> own_model_;
  std::optional<PreparedModel<double>> uncut_model_;
};

}  // namespace explore::detail
