#pragma once

#include <cmath>
#include <map>
#include <utility>
#include <vector>

#include "explore/core/error.hpp"
#include "explore/core/types.hpp"

namespace explore {

/// What a term that occurs n > 0 times counts for.
enum class Counting {
  occurrences,  ///< n.
  presence,     ///< 1.
  logarithm,    ///< 1 + log(n).
};

/// What the terms' values are divided by.
enum class TextNorm { none, l1, l2 };

/// A word, or a phrase of several in a row, that is one of a model's features.
struct TextTerm {
  std::vector<Index> words;
  Index feature = 0;
  double weight = 1;  ///< Multiplies its count, as an inverse document frequency does. Not negative.
};

/// A text as a model of word counts sees it. Its different words are numbered from 0. The features that
/// belong to no term are 0.
struct CountedText {
  Index words = 0;
  std::vector<Index> tokens{};    ///< The word at each place.
  std::vector<TextTerm> terms{};  ///< All that removing words could leave in the text.
  Counting counting = Counting::occurrences;
  TextNorm norm = TextNorm::none;
};

namespace detail {

/// Where a search stands with each word.
enum class WordState : char { open, kept, removed };
using WordStates = std::vector<WordState>;

/// The values of a text's terms once some words are removed. Their neighbours then form new phrases.
class TermCounter {
 public:
  /// `text` must outlive the counter. `features` is the model's number of them.
  /// @throws Error if the text names a word or a feature that does not exist.
  TermCounter(const CountedText& text, Index features) : text_(&text) {
    for (const Index word : text.tokens) check_word(word);
    std::vector<bool> is_taken(features);
    for (Index t = 0; t < std::ssize(text.terms); ++t) {
      const TextTerm& term = text.terms[t];
      if (term.feature < 0 || term.feature >= features || is_taken[term.feature]) {
        fail("term ", t, " is feature ", term.feature, ". Give each term its own, of the model's ", features,
             ".");
      }
      if (term.words.empty() || !(term.weight >= 0 && std::isfinite(term.weight)))
        fail("term ", t, " has the weight ", term.weight, ". Give it words, and a weight of 0 or more.");
      is_taken[term.feature] = true;
      add_phrase(t);
      is_bag_ = is_bag_ && term.words == std::vector<Index>{t};
    }
    is_bag_ = is_bag_ && std::ssize(text.terms) == text.words;
    whole_ = counted(WordStates(text.words, WordState::open));
  }

  /// Whether term i is just word i, so that a removal zeroes one value and at most rescales the others.
  [[nodiscard]] bool is_bag() const { return is_bag_; }
  [[nodiscard]] TextNorm norm() const { return text_->norm; }
  /// The values of the whole text, before the norm.
  [[nodiscard]] const Vector<double>& whole() const { return whole_; }
  /// Roughly the operations of a call of values().
  [[nodiscard]] Index cost() const {
    return 4 * whole_.size() + (is_bag_ ? 0 : 30 * std::ssize(text_->tokens));
  }

  [[nodiscard]] Vector<double> values(const WordStates& states) const {
    Vector<double> left = is_bag_ ? whole_ : counted(states);
    for (Index word = 0; is_bag_ && word < left.size(); ++word) {
      if (states[word] == WordState::removed) left[word] = 0;
    }
    if (norm() == TextNorm::none) return left;
    const double size = norm() == TextNorm::l1 ? left.sum() : left.norm();
    if (size > 0) left /= size;
    return left;
  }

 private:
  static constexpr Index no_term = -1;

  /// A node of the trie of phrases.
  struct Prefix {
    Index term = no_term;
    std::map<Index, Index> longer{};  ///< By the next word.
  };

  void check_word(Index word) const {
    if (word < 0 || word >= text_->words)
      fail("the text names word ", word, ", but has ", text_->words, " words. Number them from 0.");
  }

  void add_phrase(Index term) {
    Index node = 0;
    for (const Index word : text_->terms[term].words) {
      check_word(word);
      node = prefixes_[node].longer.try_emplace(word, std::ssize(prefixes_)).first->second;
      if (node == std::ssize(prefixes_)) prefixes_.emplace_back();
    }
    if (prefixes_[node].term != no_term) fail("term ", term, " has the words of another. Give it once.");
    prefixes_[node].term = term;
  }

  [[nodiscard]] Vector<double> counted(const WordStates& states) const {
    std::vector<Index> tokens;
    tokens.reserve(text_->tokens.size());
    for (const Index word : text_->tokens) {
      if (states[word] != WordState::removed) tokens.push_back(word);
    }
    Vector<double> counts = Vector<double>::Zero(std::ssize(text_->terms));
    for (std::size_t start = 0; start < tokens.size(); ++start) {
      const Prefix* prefix = prefixes_.data();
      for (std::size_t place = start; place < tokens.size(); ++place) {
        const auto next = prefix->longer.find(tokens[place]);
        if (next == prefix->longer.end()) break;
        prefix = &prefixes_[next->second];
        if (prefix->term != no_term) counts[prefix->term] += 1;
      }
    }
    for (Index t = 0; t < counts.size(); ++t) {
      if (counts[t] == 0) continue;
      if (text_->counting == Counting::presence) counts[t] = 1;
      if (text_->counting == Counting::logarithm) counts[t] = 1 + std::log(counts[t]);
      counts[t] *= text_->terms[t].weight;
    }
    return counts;
  }

  const CountedText* text_;
  std::vector<Prefix> prefixes_{Prefix{}};
  bool is_bag_ = true;
  Vector<double> whole_;
};

}  // namespace detail
}  // namespace explore
