#pragma once

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "explore/model/decision.hpp"
#include "explore/regions/words/word_model.hpp"

namespace explore::detail {

/// What a WordSearch is to find.
struct WordGoal {
  ScoreMap<double> deciding;  ///< From the model's scores to those of which the highest wins.
  Index own_class = 0;
  std::optional<Index> target{};  ///< Otherwise any class but its own.
  Index most_words = 0;
};

/// The fewest removals that reach a class. A greedy descent finds some. Then branch and bound refutes 1, 2,
/// 3, ... removals in turn, so that wherever it stops, the count that it has come to is a lower bound.
class WordSearch {
 public:
  /// `start` has no word removed, and does not meet the goal.
  WordSearch(WordModel& model, const TermCounter& counter, WordGoal goal, WordStates start, Meter& meter)
      : model_(&model),
        counter_(&counter),
        goal_(std::move(goal)),
        start_(std::move(start)),
        has_bounds_(model.has_bounds() && counter.is_bag()),
        patience_(meter.patience()),
        meter_(meter) {
    goal_.most_words = std::min(goal_.most_words, count(start_, WordState::open));
  }

  /// Empty if the search was finished.
  [[nodiscard]] Stop run() {
    try {
      list_rivals();
      for (const Rival& rival : rivals_) descend_towards(rival);
      deepen();
    } catch (const GaveOut& out) {
      return out.reason;
    }
    return std::nullopt;
  }

  [[nodiscard]] const std::optional<WordStates>& best() const { return best_; }
  /// No fewer removals meet the goal.
  [[nodiscard]] Index lower_bound() const { return lower_bound_; }

 private:
  /// The words that a step of the descent tries, of those whose removal promises most.
  static constexpr Index shortlist = 16;
  static constexpr double operations_a_second = 1.5e9;

  /// A class that would meet the goal, with the leads that it needs for that.
  struct Rival {
    std::vector<ClassLead> leads;
  };

  [[nodiscard]] static Index count(const WordStates& states, WordState state) {
    return std::count(states.begin(), states.end(), state);
  }

  [[nodiscard]] ClassLead lead_of(Index ahead, Index behind) const {
    const ScoreMap<double>& map = goal_.deciding;
    return {(map.weights.row(ahead) - map.weights.row(behind)).transpose(),
            map.offsets[ahead] - map.offsets[behind]};
  }

  /// The nearest comes first. Without a target, a rival need only pass the text's own class.
  void list_rivals() {
    const Index classes = goal_.deciding.offsets.size();
    if (goal_.target) rivals_.emplace_back();
    for (Index k = 0; k < classes; ++k) {
      if (k == goal_.target.value_or(goal_.own_class)) continue;
      if (goal_.target) {
        rivals_.front().leads.push_back(lead_of(*goal_.target, k));
      } else {
        rivals_.push_back({{lead_of(k, goal_.own_class)}});
      }
    }
    const Vector<double> scores = scores_of(start_);
    std::stable_sort(rivals_.begin(), rivals_.end(), [&](const Rival& a, const Rival& b) {
      return least_lead(a, scores) > least_lead(b, scores);
    });
    // The weakest lead is bounded last, so that its gains choose the word to branch on.
    std::vector<ClassLead>& leads = rivals_.front().leads;
    std::stable_sort(leads.begin(), leads.end(), [&](const ClassLead& a, const ClassLead& b) {
      return value_of(a, scores) > value_of(b, scores);
    });
  }

  [[nodiscard]] Vector<double> scores_of(const WordStates& states) {
    meter_.charge(counter_->cost());
    return model_->scores(counter_->values(states), meter_);
  }

  [[nodiscard]] static double value_of(const ClassLead& lead, const Vector<double>& scores) {
    return lead.weights.dot(scores) + lead.offset;
  }

  [[nodiscard]] static const ClassLead& weakest(const Rival& rival, const Vector<double>& scores) {
    return *std::min_element(
        rival.leads.begin(), rival.leads.end(),
        [&](const ClassLead& a, const ClassLead& b) { return value_of(a, scores) < value_of(b, scores); });
  }

  [[nodiscard]] static double least_lead(const Rival& rival, const Vector<double>& scores) {
    return value_of(weakest(rival, scores), scores);
  }

  [[nodiscard]] bool meets_goal(const Vector<double>& scores) const {
    const Index winner = argmax<double>(goal_.deciding(scores));
    return goal_.target ? winner == *goal_.target : winner != goal_.own_class;
  }

  /// The most removals that would improve on what is known.
  [[nodiscard]] Index most_of_use() const {
    return best_ ? count(*best_, WordState::removed) - 1 : goal_.most_words;
  }

  /// The open words that are worth a try, for this lead.
  [[nodiscard]] std::vector<Index> candidates(const WordStates& states, const ClassLead& lead) {
    std::vector<Index> words;
    for (Index word = 0; word < std::ssize(states); ++word) {
      if (states[word] == WordState::open) words.push_back(word);
    }
    if (!has_bounds_ || std::ssize(words) <= shortlist) return words;
    const Removals texts(*counter_, states, 1);
    model_->prepare(texts, meter_);
    (void)model_->may_reach_zero(texts, lead, gains_, meter_);
    std::partial_sort(words.begin(), words.begin() + shortlist, words.end(), [&](Index a, Index b) {
      return gains_[a] != gains_[b] ? gains_[a] > gains_[b] : a < b;
    });
    words.resize(shortlist);
    return words;
  }

  /// Removes the word that helps the rival most, again and again. It goes somewhat past the count that is of
  /// use, since early removals often turn out needless.
  void descend_towards(const Rival& rival) {
    WordStates states = start_;
    Vector<double> scores = scores_of(states);
    std::vector<Index> removed;
    while (!meets_goal(scores)) {
      if (std::ssize(removed) >= most_of_use() + most_of_use() / 2) return;
      std::optional<Index> chosen;
      for (const Index word : candidates(states, weakest(rival, scores))) {
        states[word] = WordState::removed;
        Vector<double> tried = scores_of(states);
        states[word] = WordState::open;
        if (chosen && least_lead(rival, tried) <= least_lead(rival, scores)) continue;
        chosen = word;
        scores = std::move(tried);
      }
      if (!chosen) return;
      states[*chosen] = WordState::removed;
      removed.push_back(*chosen);
    }
    keep_if_better(states);
    for (const Index word : removed) {
      states[word] = WordState::open;
      if (!meets_goal(scores_of(states))) states[word] = WordState::removed;
      keep_if_better(states);
    }
  }

  void keep_if_better(const WordStates& states) {
    if (count(states, WordState::removed) <= most_of_use()) best_ = states;
  }

  void deepen() {
    double last_work = 0;
    while (lower_bound_ <= most_of_use()) {
      const std::int64_t before = meter_.operations();
      WordStates states = start_;
      if (extend(states, lower_bound_, 0)) {
        best_ = states;
        return;
      }
      ++lower_bound_;
      const auto work = static_cast<double>(meter_.operations() - before);
      if (lower_bound_ <= most_of_use() && is_next_count_hopeless(last_work, work))
        throw GaveOut(StopReason::outlook);
      last_work = work;
    }
  }

  /// Takes the work to grow as it last did. Small counts of work foretell little.
  [[nodiscard]] bool is_next_count_hopeless(double last_work, double work) const {
    const double allowed = patience_ * operations_a_second;
    const double left = allowed - static_cast<double>(meter_.operations());
    return work > allowed / 50 && work * std::max(1.0, work / std::max(last_work, work / 100)) > left;
  }

  /// Whether exactly `removals` more meet the goal, which `states` then shows. Fewer are refuted already, and
  /// so are the rivals before `first_rival`.
  [[nodiscard]] bool extend(WordStates& states, Index removals, Index first_rival) {
    if (removals == 0) return meets_goal(scores_of(states));
    std::vector<Index> tried;
    for (Index open = count(states, WordState::open); open >= removals; --open) {
      if (has_bounds_) first_rival = first_hopeful(states, removals, first_rival);
      if (first_rival == std::ssize(rivals_)) break;
      const Index word = most_promising(states);
      states[word] = WordState::removed;
      if (extend(states, removals - 1, first_rival)) return true;
      states[word] = WordState::kept;
      tried.push_back(word);
    }
    for (const Index word : tried) states[word] = WordState::open;
    return false;
  }

  /// The first rival from `first` on that no bound refutes, or their number. It leaves its gains.
  [[nodiscard]] Index first_hopeful(const WordStates& states, Index removals, Index first) {
    meter_.charge(counter_->cost());
    const Removals texts(*counter_, states, removals);
    model_->prepare(texts, meter_);
    for (; first < std::ssize(rivals_); ++first) {
      const std::vector<ClassLead>& leads = rivals_[first].leads;
      const auto may_hold = [&](const ClassLead& lead) {
        return model_->may_reach_zero(texts, lead, gains_, meter_);
      };
      if (std::all_of(leads.begin(), leads.end(), may_hold)) break;
    }
    return first;
  }

  /// Of the open words, of which there is one.
  [[nodiscard]] Index most_promising(const WordStates& states) const {
    Index chosen = std::find(states.begin(), states.end(), WordState::open) - states.begin();
    for (Index word = chosen; has_bounds_ && word < std::ssize(states); ++word) {
      if (states[word] == WordState::open && gains_[word] > gains_[chosen]) chosen = word;
    }
    return chosen;
  }

  WordModel* model_;
  const TermCounter* counter_;
  WordGoal goal_;
  WordStates start_;
  bool has_bounds_;
  double patience_;
  BatchedMeter meter_;
  std::vector<Rival> rivals_;
  Vector<double> gains_;  ///< Of the last bound.
  std::optional<WordStates> best_;
  Index lower_bound_ = 1;
};

}  // namespace explore::detail
