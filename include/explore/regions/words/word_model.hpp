#pragma once

#include "explore/core/budget.hpp"
#include "explore/regions/words/removals.hpp"

namespace explore::detail {

/// weights . scores + offset: how far one class is ahead of another.
struct ClassLead {
  Vector<double> weights;
  double offset = 0;
};

/// A model cut down to the terms of one text, so that nothing costs more for a larger vocabulary.
class WordModel {
 public:
  WordModel() = default;
  WordModel(const WordModel&) = delete;
  WordModel& operator=(const WordModel&) = delete;
  virtual ~WordModel() = default;

  /// `values` has an entry for each term.
  [[nodiscard]] virtual Vector<double> scores(const Vector<double>& values, BatchedMeter& meter) = 0;

  /// Whether the two functions below prove anything. They are asked only of a bag of words.
  [[nodiscard]] virtual bool has_bounds() const { return false; }

  /// Works out what the leads share, for the calls of may_reach_zero that follow.
  virtual void prepare(const Removals& /*texts*/, BatchedMeter& /*meter*/) {}

  /// False only if the lead is under 0 in all the texts. `gains` gets how much each word's removal promises.
  [[nodiscard]] virtual bool may_reach_zero(const Removals& /*texts*/, const ClassLead& /*lead*/,
                                            Vector<double>& /*gains*/, BatchedMeter& /*meter*/) {
    return true;
  }
};

}  // namespace explore::detail
