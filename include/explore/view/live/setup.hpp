#pragma once

#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "explore/study/row_warnings.hpp"
#include "explore/view/dots.hpp"
#include "explore/view/live/settings.hpp"

namespace explore::detail {

[[nodiscard]] inline bool same_values(const Vector<double>& a, const Vector<double>& b) {
  return (a.array() == b.array() || (a.array().isNaN() && b.array().isNaN())).all();
}

/// The served study under one choice of settings. Its warnings go to the page, and not to the study's
/// listener.
class LiveSetup {
 public:
  /// `given` is the inquiry that the server began with, and `drawn` are the rows that pictures show.
  /// @throws Error if the settings do not fit the model.
  LiveSetup(const Inquiry& given, LiveSettings chosen, const std::vector<const Row*>& drawn)
      : settings(std::move(chosen)) {
    const StudyParts& study = *given.study;
    const DecisionRule& old_rule = study.data.options().rule;
    const DecisionRule rule = with_cutoffs(old_rule, settings.cutoffs);
    const bool has_moved = rule.threshold != old_rule.threshold || rule.cuts != old_rule.cuts;
    keeps_true_classes = !has_moved || !given.is_regressor();
    Data data = DataAccess::with_rule(study.data, rule);
    DataAccess::set_on_warning(data,
                               [heard = heard_](const std::string& message) { heard->push_back(message); });
    const auto parts = std::make_shared<const StudyParts>(
        std::move(data), has_moved ? PreparedAccess::moved_to(study.model, rule) : study.model,
        study.own_classes);

    inquiry = std::make_shared<const Inquiry>(parts, with_settings(given.request, settings, study.data));
    of_request_ = std::exchange(*heard_, {});
    for (const Row* row : drawn)
      observations.push_back({row->x, keeps_true_classes ? row->true_class : std::nullopt});
    dots.emplace(inquiry->model(), observations);
  }

  /// Those of the settings, and of this answer.
  [[nodiscard]] Names warnings(const Answer& answer) const {
    const std::scoped_lock lock(mutex_);
    *heard_ = of_request_;
    RowWarnings(*inquiry).note(answer);
    return *heard_;
  }

  /// The last slice is kept. It serves each measure's reply, and any instance that is dragged within it.
  [[nodiscard]] std::shared_ptr<const Slice> slice_through(const Vector<double>& x, FeaturePair pair,
                                                           const Budget& budget) const {
    const PreparedModel<double>& model = inquiry->model();
    // The slice depends on the pair's own values only by its window.
    const Window window = window_for<double>(model.features(), x, pair, std::nullopt);
    Vector<double> key(x.size() + 2);
    key << x, window.upper.x, window.upper.y;
    key[pair.horizontal] = window.lower.x;
    key[pair.vertical] = window.lower.y;
    {
      const std::scoped_lock lock(mutex_);
      if (slice_ && slice_->pair == pair && same_values(slice_key_, key)) return slice_;
    }
    auto made =
        std::make_shared<const Slice>(slice_of(model, x, pair, {{}, budget, inquiry->request.engine}));
    if (budget.cancelled()) return made;
    const std::scoped_lock lock(mutex_);
    slice_ = made;
    slice_key_ = key;
    return made;
  }

  LiveSettings settings;
  std::shared_ptr<const Inquiry> inquiry;
  bool keeps_true_classes = true;  ///< A regressor's were bands between the cuts that it was given.
  std::vector<Observation<double>> observations;
  std::optional<Dots<double>> dots;  ///< Set by the constructor.

 private:
  Names of_request_;
  mutable std::mutex mutex_;  ///< For the rest.
  std::shared_ptr<Names> heard_ = std::make_shared<Names>();
  mutable std::shared_ptr<const Slice> slice_;
  mutable Vector<double> slice_key_;
};

}  // namespace explore::detail
