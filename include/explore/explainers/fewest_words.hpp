#pragma once

#include <limits>
#include <memory>
#include <optional>
#include <vector>

#include "explore/explainers/word_search.hpp"
#include "explore/regions/words/word_models.hpp"

namespace explore {

struct TextPrediction {
  Index class_index = 0;
  Vector<double> confidence{};  ///< The model's own, in each class.
};

struct FewestWordsOptions {
  DecisionRule decision{};
  std::optional<Index> target{};  ///< Otherwise any other class.
  std::vector<Index> fixed{};     ///< Words that stay.
  Index max_changes = std::numeric_limits<Index>::max();
  Budget budget{};
};

/// Words whose removal gives another class.
struct WordRemoval {
  std::vector<Index> words{};  ///< Rising. Empty if the text has the target's class already.
  TextPrediction prediction{};
};

struct FewestWords {
  TextPrediction prediction{};  ///< Of the whole text.
  std::optional<WordRemoval> removal{};
  Index lower_bound = 0;  ///< No removal of fewer words will do.
  Status status = Status::bounded;
  std::optional<StopReason> stopped_by = detail::not_run;
  Progress work{};
};

namespace detail {

[[nodiscard]] inline Decision<double> decision_on_text(const AnyModel<double>& model,
                                                       const DecisionRule& rule) {
  if (model.link().gives_value()) fail("the model is a regressor, and has no class. Give a classifier.");
  return {std::ssize(model.classes()), model.link(), rule};
}

[[nodiscard]] inline TextPrediction prediction_at(const AnyModel<double>& model,
                                                  const Decision<double>& decision, const Vector<double>& x) {
  const auto scores = [&](const Vector<double>& at) { return model.scores(at); };
  const auto confidence = [&](const Vector<double>& at) { return model.confidence(at); };
  return {argmax<double>(decision.score_map()(scores(x))), decision.confidence(scores, confidence, x)};
}

/// The words as a search starts with them.
/// @throws Error if the options do not fit the text or the classes.
[[nodiscard]] inline WordStates first_states(const CountedText& text, const FewestWordsOptions& options,
                                             Index classes) {
  if (options.target && (*options.target < 0 || *options.target >= classes))
    fail("the target is ", *options.target, ". Give one of the ", classes, " classes, counted from 0.");
  if (options.max_changes < 0) fail("max_changes is ", options.max_changes, ". Give 0 or more.");
  WordStates states(text.words, WordState::open);
  for (const Index word : options.fixed) {
    if (word < 0 || word >= text.words)
      fail("word ", word, " is fixed, but the text has ", text.words, " words. Number them from 0.");
    states[word] = WordState::kept;
  }
  return states;
}

}  // namespace detail

/// The class of a text, and the model's confidence.
/// @throws Error if the text or the rule does not fit the model.
[[nodiscard]] inline TextPrediction predict_text(const AnyModel<double>& model, const CountedText& text,
                                                 const DecisionRule& rule = {}) {
  using namespace detail;
  const TermCounter counter(text, std::ssize(model.features()));
  const Vector<double> values = counter.values(WordStates(text.words, WordState::open));
  return prediction_at(model, decision_on_text(model, rule), instance_of(model, text, values));
}

/// The fewest words whose removal alters the class of a text. A word goes with all its occurrences.
///
/// Linear models, networks and trees are bounded where term i is word i. With phrases, or with another kind
/// of model, the proof tries every smaller set of words, and so ends only for a few.
/// @throws Error if the text or the options do not fit the model.
[[nodiscard]] inline FewestWords fewest_words(const AnyModel<double>& model, const CountedText& text,
                                              const FewestWordsOptions& options = {}) {
  using namespace detail;
  const Decision<double> decision = decision_on_text(model, options.decision);
  const TermCounter counter(text, std::ssize(model.features()));
  const WordStates start = first_states(text, options, decision.classes());
  const auto predict_at = [&](const WordStates& states) {
    return prediction_at(model, decision, instance_of(model, text, counter.values(states)));
  };
  return metered(options.budget, [&](Meter& meter) {
    FewestWords result{.prediction = predict_at(start)};
    const Index own_class = result.prediction.class_index;
    if (options.target == own_class) {
      result.removal = WordRemoval{.prediction = result.prediction};
      result.status = Status::exact;
      result.stopped_by = std::nullopt;
      return result;
    }
    const std::unique_ptr<WordModel> on_words = word_model_of(model, text, counter);
    const WordGoal goal{.deciding = decision.score_map(),
                        .own_class = own_class,
                        .target = options.target,
                        .most_words = options.max_changes};
    WordSearch search(*on_words, counter, goal, start, meter);
    result.stopped_by = search.run();
    result.lower_bound = search.lower_bound();
    if (search.best()) {
      WordRemoval removal{.prediction = predict_at(*search.best())};
      for (Index word = 0; word < text.words; ++word) {
        if ((*search.best())[word] == WordState::removed) removal.words.push_back(word);
      }
      // The whole model adds in another order, and so may fall on the other side of a tie.
      const Index reached = removal.prediction.class_index;
      if (reached != own_class && reached == options.target.value_or(reached)) {
        result.removal = std::move(removal);
      } else {
        result.stopped_by = graver(result.stopped_by, StopReason::arithmetic);
      }
    }
    if (!result.stopped_by) result.status = result.removal ? Status::exact : Status::none;
    return result;
  });
}

}  // namespace explore
