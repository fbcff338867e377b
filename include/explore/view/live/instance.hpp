#pragma once

#include <algorithm>
#include <memory>
#include <mutex>
#include <tuple>
#include <utility>
#include <vector>

#include "explore/study/examination.hpp"
#include "explore/view/live/setup.hpp"

namespace explore::detail {

/// One instance under one setup, with the findings so far. Any number of threads may use it: each measure
/// runs on a copy, outside the lock. What was cancelled is not kept.
class LiveInstance {
 public:
  /// `source` is the row that x came from, or null. It must outlive this.
  LiveInstance(std::shared_ptr<const LiveSetup> setup, Vector<double> x, const Row* source)
      : setup_(std::move(setup)),
        x_(std::move(x)),
        source_(source),
        pending_(Examination::measures_of(*setup_->inquiry)) {
    const bool is_edited = source == nullptr || !same_values(source->x, x_);
    Row row = is_edited ? Row{.x = x_} : *source;
    if (!setup_->keeps_true_classes) row.true_class.reset();
    if (is_edited && source != nullptr) {
      row.number = source->number;
      row.id = source->id;
      for (const auto& [i, text] : source->new_categories) {
        if (source->x[i] == x_[i]) row.new_categories[i] = text;
      }
    }
    answer_ = Examination::prediction(setup_->inquiry, std::move(row));
    if (is_edited && source != nullptr) answer_.name += ", edited";
  }

  [[nodiscard]] bool is(const LiveSetup& setup, const Vector<double>& x, const Row* source) const {
    return setup_.get() == &setup && source_ == source && same_values(x_, x);
  }
  [[nodiscard]] const LiveSetup& setup() const { return *setup_; }

  /// The findings, and the measures that they still lack, in their order.
  [[nodiscard]] std::pair<Answer, std::vector<Question>> so_far() const {
    const std::scoped_lock lock(mutex_);
    return {answer_, pending_};
  }

  /// Does nothing if it is known already, or is not among the request's methods.
  void measure(Question question, const Budget& budget) {
    if (question == Question::counterfactual) measure(Question::nearest, budget);
    Answer found;
    std::vector<Question> pending;
    std::tie(found, pending) = so_far();
    if (std::count(pending.begin(), pending.end(), question) == 0) return;
    Examination::add(found, question, budget, setup_->inquiry->request.threads);
    if (budget.cancelled()) return;
    const std::scoped_lock lock(mutex_);
    std::erase(pending_, question);
    const auto take = [&](auto member) {
      if (!(answer_.*member)) answer_.*member = std::move(found.*member);
    };
    take(&Answer::nearest);
    take(&Answer::featurewise);
    take(&Answer::probabilities);
    take(&Answer::counterfactuals);
    take(&Answer::anchor);
    take(&Answer::data_anchor);
    take(&Answer::shap);
    take(&Answer::lime);
    if (question == Question::probabilities) answer_.varied = found.varied;
  }

 private:
  std::shared_ptr<const LiveSetup> setup_;
  Vector<double> x_;
  const Row* source_;
  mutable std::mutex mutex_;  ///< For the rest.
  Answer answer_;
  std::vector<Question> pending_;
};

}  // namespace explore::detail
