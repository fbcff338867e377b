#pragma once

#include <algorithm>
#include <memory>
#include <utility>

#include "explore/explainers/sampled/sampled_counterfactuals.hpp"
#include "explore/sensitivity/sampled_probabilities.hpp"
#include "explore/study/agreement.hpp"
#include "explore/study/anchor_plan.hpp"
#include "explore/study/inquiry.hpp"

namespace explore::detail {

[[nodiscard]] inline Budget budget_of(const Request& request) {
  return {.seconds = request.time_limit.value_or(Budget::default_seconds),
          .cells = request.cell_limit,
          .cancelled = request.cancelled,
          .in_full = request.time_limit.has_value()};
}

/// Runs an inquiry's measures on one row. Each gets the whole budget.
class Examination {
 public:
  /// `confidence` is empty, or the model's own at the row, where a BatchRunner has given that already.
  [[nodiscard]] static Answer run(std::shared_ptr<const Inquiry> inquiry, Row row, const Budget& budget,
                                  int threads, Vector<double> confidence = {}) {
    Answer answer = blank_answer(std::move(inquiry), std::move(row));
    answer.confidence = std::move(confidence);
    Examination(answer, budget, threads).fill_in();
    return answer;
  }

  /// Without any measure.
  [[nodiscard]] static Answer prediction(std::shared_ptr<const Inquiry> inquiry, Row row) {
    Answer answer = blank_answer(std::move(inquiry), std::move(row));
    const Budget unused;
    Examination(answer, unused, 1).find_prediction();
    return answer;
  }

  /// The measures of `explain` that an inquiry runs, in their order.
  [[nodiscard]] static std::vector<Question> measures_of(const Inquiry& asked) {
    std::vector<Question> measures;
    if (asked.nearest) measures.push_back(Question::nearest);
    if (asked.probabilities) measures.push_back(Question::probabilities);
    if (asked.counterfactual) measures.push_back(Question::counterfactual);
    if (asked.anchor_plan) measures.push_back(Question::anchor);
    if (asked.shap) measures.push_back(Question::shap);
    if (asked.lime) measures.push_back(Question::lime);
    return measures;
  }

  /// Adds one of them to an answer. A counterfactual starts from the nearest boundary, if that is there.
  static void add(Answer& answer, Question measure, const Budget& budget, int threads) {
    Examination(answer, budget, threads).run_measure(measure);
  }

 private:
  [[nodiscard]] static Answer blank_answer(std::shared_ptr<const Inquiry> inquiry, Row row) {
    Answer answer;
    answer.x = row.x;
    const PreparedModel<double>& model = inquiry->model();
    check_size(model.features(), row.x.size(), "the instance");
    for (const OneHotGroup& group : one_hot_groups(model.features())) {
      if (geometry_of(model).abilities().stepwise)
        answer.x = inquiry->names.with_zeros_restored(answer.x, group.columns);
    }
    answer.true_class = row.true_class;
    if (row.number) answer.name = concat("Row ", *row.number);
    if (row.id) answer.name += concat(" (", printable(*row.id), ")");
    answer.row = std::move(row);
    answer.inquiry = std::move(inquiry);
    return answer;
  }

  /// An answer is held until it is whole, so its list of polytopes needs a limit of its own.
  static constexpr std::size_t most_polytope_bytes = std::size_t{256} << 20;

  Examination(Answer& answer, const Budget& budget, int threads)
      : answer_(answer),
        asked_(*answer.inquiry),
        model_(asked_.model()),
        x_(answer.x),
        budget_(budget),
        threads_(threads) {}

  void find_prediction() {
    const bool wants_scores = asked_.request.question == Question::predict;
    if (const SharedRunner<double> runner = runner_of(model_)) {
      if (answer_.confidence.size() == 0) answer_.confidence = runner->run_one(x_);
      answer_.class_index = runner->class_of(answer_.confidence.data());
      if (wants_scores) answer_.scores = answer_.confidence;
      return;
    }
    answer_.class_index = decision_of(model_).has_classes() ? predict(model_, x_) : 0;
    answer_.confidence = confidence_before_bands(model_, x_);
    if (asked_.is_regressor()) answer_.value = answer_.confidence[1];
    if (wants_scores) answer_.scores = PreparedAccess::parts(model_).own_scores(x_);
  }

  void fill_in() {
    find_prediction();
    const Index classes = std::ssize(model_.classes());
    if (const Index truth = answer_.true_class.value_or(0); truth < 0 || truth >= classes)
      fail("the true class is ", truth, ". Give one from 0 to ", classes - 1, ".");
    if (answer_.row.reference) answer_.agrees = agrees_with(*answer_.row.reference, answer_);
    if (asked_.request.question == Question::regions) find_regions();
    if (asked_.request.question == Question::range) {
      answer_.range = within_budget([&](Meter& meter) {
        return find_range(model_, x_, box_around_x(), {meter, asked_.request.engine});
      });
    }
    if (asked_.boundaries)
      answer_.boundaries =
          within_budget([&](Meter& meter) { return find_boundaries(model_, x_, *asked_.boundaries, meter); });
    if (asked_.interactions)
      answer_.interactions = within_budget(
          [&](Meter& meter) { return find_interactions(model_, x_, *asked_.interactions, meter); });
    for (const Question measure : measures_of(asked_)) run_measure(measure);
  }

  void run_measure(Question measure) {
    if (measure == Question::nearest) find_distances();
    if (measure == Question::probabilities) find_probabilities();
    if (measure == Question::counterfactual && !is_favoured()) find_changes();
    if (measure == Question::anchor) find_anchors(*asked_.anchor_plan);
    if (measure == Question::shap) find_shap_values();
    if (measure == Question::lime && !is_called_off())
      answer_.lime = within_budget([&](Meter& meter) { return asked_.lime_at(x_, *asked_.lime, meter); });
  }

  template <class Measure>
  [[nodiscard]] std::invoke_result_t<Measure, Meter&> within_budget(const Measure& measure) const {
    return metered(budget_, measure);
  }

  template <class Options>
  [[nodiscard]] Options with_threads(Options options) const {
    options.threads = threads_;
    return options;
  }

  [[nodiscard]] Box<double> box_around_x() const {
    return support(asked_.neighbourhood->around(x_).marginals);
  }

  void find_probabilities() {
    const Density<double> density = asked_.neighbourhood->around(x_);
    const ProbabilityOptions options = with_threads(*asked_.probabilities);
    answer_.probabilities = within_budget([&](Meter& meter) {
      if (only_runs(model_)) return sampled_probabilities(model_, density, options, meter);
      return probabilities_of(model_, density, options, meter);
    });
    answer_.varied =
        Mixture<double>(model_.features(), density, options.switch_chances, options.features).varied();
  }

  /// The feature-wise distances and the nearest boundary share one time limit.
  void find_distances() {
    Meter both(budget_);
    Meter alone(both, share_for::featurewise);
    answer_.featurewise = find_featurewise(model_, x_, alone);
    const Progress before = answer_.featurewise->work = both.work();
    answer_.nearest = find_nearest(model_, x_, asked_.background(), *asked_.nearest, both);
    answer_.nearest->work = {both.cells() - before.cells, both.seconds() - before.seconds};
    if (asked_.request.question == Question::nearest && asked_.request.by_class) {
      Meter meter(budget_);
      answer_.by_class = find_nearest_by_class(model_, x_, asked_.background(), *asked_.nearest, meter);
    }
  }

  /// A measure that starts when the request is cancelled still runs the model a few times. Where that is
  /// dear, `explain` leaves the measure out.
  [[nodiscard]] bool is_called_off() const {
    return only_runs(model_) && asked_.request.question == Question::explain && budget_.cancelled &&
           budget_.cancelled();
  }

  void find_anchors(const AnchorPlan& plan) {
    if (plan.wants_box()) {
      answer_.anchor = within_budget([&](Meter& meter) {
        return find_anchor(model_, x_, asked_.background(), with_threads(*asked_.anchor), meter);
      });
    }
    if (plan.wants_rule(answer_.anchor))
      answer_.data_anchor = within_budget([&](Meter& meter) { return plan.find_rule(x_, threads_, meter); });
  }

  [[nodiscard]] bool is_favoured() const {
    return asked_.audit && asked_.audit->favourable == answer_.class_index;
  }

  void find_changes() {
    const Matrix<double>& background = asked_.background();
    // That of an audit was found within other limits.
    const NearestBoundary<double>* nearest = answer_.nearest && !asked_.audit ? &*answer_.nearest : nullptr;
    answer_.counterfactuals = within_budget([&](Meter& meter) {
      if (only_runs(model_)) {
        return sample_counterfactuals(model_, x_, background, *asked_.counterfactual,
                                      asked_.request.trade_off, asked_.request.seed, meter);
      }
      if (asked_.request.trade_off)
        return find_trade_off(model_, x_, background, *asked_.counterfactual, meter);
      return find_counterfactuals(model_, x_, background, *asked_.counterfactual, meter, nearest);
    });
  }

  void find_shap_values() {
    if (is_called_off()) return;
    answer_.shap =
        within_budget([&](Meter& meter) { return shap_of(*asked_.shap_background, x_, threads_, meter); });
    if (!asked_.favoured_background || is_favoured() || is_called_off()) return;
    answer_.against_favoured = within_budget(
        [&](Meter& meter) { return shap_of(*asked_.favoured_background, x_, threads_, meter); });
  }

  [[nodiscard]] static std::size_t bytes_of(const Piece<double>& piece) {
    Index numbers =
        piece.region.T.size() + piece.region.c.size() + piece.region.M.size() + piece.region.l.size();
    for (const ClassSubspace<double>& part : piece.subspaces) numbers += part.M.size() + part.l.size();
    for (const DecisionBoundary<double>& part : piece.boundaries)
      numbers += part.normal.size() + part.M.size() + part.l.size();
    return sizeof(piece) + sizeof(double) * static_cast<std::size_t>(numbers);
  }

  void find_regions() {
    const Box<double> box = box_around_x();
    const RegionOptions options{budget_, asked_.request.engine, threads_};
    if (!asked_.request.polytopes) {
      answer_.regions = count_regions(model_, box, options);
      return;
    }
    std::size_t bytes = 0;
    const auto keep = [&](const Piece<double>& piece) {
      answer_.polytopes.push_back(piece);
      bytes += bytes_of(piece);
      return bytes < most_polytope_bytes;
    };
    answer_.regions = for_each_region(model_, box, keep, options);
    if (bytes >= most_polytope_bytes) answer_.regions->stopped_by = StopReason::capacity;
  }

  Answer& answer_;
  const Inquiry& asked_;
  const PreparedModel<double>& model_;
  const Vector<double>& x_;
  const Budget& budget_;
  int threads_;
};

}  // namespace explore::detail
