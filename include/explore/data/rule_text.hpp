#pragma once

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "explore/data/names.hpp"
#include "explore/sensitivity/linear_rules.hpp"

namespace explore::detail {

/// Reads a linear rule such as `debt <= 0.4*income + 10`, or a chain such as `1 <= a - b <= 5`.
///
///     rule    = sum relation sum {relation sum}
///     sum     = product {("+" | "-") product}
///     product = factor {("*" | "/") factor}
///     factor  = number ["%"] [factor] | name | "(" sum ")" | ("+" | "-") factor
///
/// A name is the longest feature's name that fits, so it may hold spaces and signs, or any text in quotes.
class RuleText {
 public:
  /// Both must outlive this.
  RuleText(const Features<double>& features, std::string_view text)
      : features_(features), names_(names_of(features)), text_(trimmed(text)), rest_(text_) {}

  /// One for each relation.
  /// @throws Error, which says what is wrong but does not quote the rule.
  [[nodiscard]] std::vector<LinearRule> read() {
    std::vector<LinearRule> rules;
    Sum left = sum(0);
    while (!at_end() || rules.empty()) {
      const Relation relation = read_relation();
      const Sum right = sum(0);
      left.add(right, -1);
      rules.push_back(rule_of(left, relation));
      left = right;
    }
    return rules;
  }

 private:
  enum class Relation { at_most, below, at_least, above, equal };

  struct Sum {
    std::map<Index, double> coefficients{};
    double constant = 0;
    bool is_percent = false;  ///< A number with that sign, and nothing else.

    void add(const Sum& other, double factor) {
      for (const auto& [i, coefficient] : other.coefficients) coefficients[i] += factor * coefficient;
      constant += factor * other.constant;
    }
    [[nodiscard]] Sum times(double factor) const {
      Sum product;
      product.add(*this, factor);
      return product;
    }
  };

  static constexpr int most_nesting = 64;
  /// Of the size of a rule's terms: a strict rule is one that is kept by so much.
  static constexpr double strictness = 1e-10;

  [[nodiscard]] static bool is_in_word(char c) {
    const bool is_letter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    return is_letter || (c >= '0' && c <= '9') || c == '_' || c == '.' ||
           static_cast<unsigned char>(c) >= 0x80;
  }
  /// The signs of typeset mathematics end a word, though they are no ASCII.
  [[nodiscard]] static bool goes_on_with_word(std::string_view text) {
    return !text.empty() && is_in_word(text.front()) && !text.starts_with("≤") && !text.starts_with("≥") &&
           !text.starts_with("−") && !text.starts_with("×");
  }

  [[nodiscard]] bool at_end() {
    rest_ = trimmed(rest_);
    return rest_.empty();
  }

  bool take(std::string_view sign) {
    if (at_end() || !rest_.starts_with(sign)) return false;
    rest_.remove_prefix(sign.size());
    return true;
  }

  [[noreturn]] void expect(std::string_view wanted) const {
    fail("expected ", wanted, rest_.empty() ? " at its end" : " at " + in_quotes(rest_),
         ". Write it like \"debt <= 0.4*income + 10\".");
  }

  [[nodiscard]] Relation read_relation() {
    if (take("<=") || take("≤")) return Relation::at_most;
    if (take(">=") || take("≥")) return Relation::at_least;
    if (take("==") || take("=")) return Relation::equal;
    if (take("<")) return Relation::below;
    if (take(">")) return Relation::above;
    expect("one of <=, >=, <, > and =");
  }

  [[nodiscard]] Sum sum(int depth) {
    Sum total = product(depth);
    while (true) {
      const bool adds = take("+");
      if (!adds && !take("-") && !take("−")) return total;
      const Sum next = product(depth);
      if (next.is_percent && !total.coefficients.empty())
        fail("it does not say what a percentage is of. Write it as in \"90% price\", or as a plain number.");
      total.add(next, adds ? 1 : -1);
    }
  }

  [[nodiscard]] Sum product(int depth) {
    Sum total = factor(depth);
    while (true) {
      const bool divides = take("/");
      if (!divides && !take("*") && !take("×")) return total;
      const Sum next = factor(depth);
      if (!next.coefficients.empty() && (divides || !total.coefficients.empty())) {
        fail("it ", divides ? "divides by a feature" : "multiplies two features",
             ", and so is not linear. Write a ratio as in \"debt <= 0.4*income\".");
      }
      if (divides && next.constant == 0) fail("it divides by 0. Check its numbers.");
      total = next.coefficients.empty() ? total.times(divides ? 1 / next.constant : next.constant)
                                        : next.times(total.constant);
    }
  }

  [[nodiscard]] Sum factor(int depth) {
    if (depth > most_nesting) fail("it nests too deeply. Multiply it out.");
    if (at_end()) expect("a number or a feature");
    double number = 0;
    const auto parsed = std::from_chars(rest_.data(), rest_.data() + rest_.size(), number);
    const auto digits = static_cast<std::size_t>(starts_number() ? parsed.ptr - rest_.data() : 0);
    if (const auto named = longest_name(digits + 1)) return term(*named);
    if (digits > 0) {
      if (parsed.ec != std::errc{}) expect("a finite number");
      rest_.remove_prefix(digits);
      const bool is_percent = take("%");
      if (is_percent) number /= 100;
      const bool multiplies =
          !at_end() && (rest_.front() == '(' || (goes_on_with_word(rest_) && !starts_number()));
      return multiplies ? factor(depth + 1).times(number) : Sum{.constant = number, .is_percent = is_percent};
    }
    if (take("-") || take("−")) return factor(depth + 1).times(-1);
    if (take("+")) return factor(depth + 1);
    if (!take("(")) return term(other_name());
    Sum inner = sum(depth + 1);
    if (!take(")")) expect("\")\"");
    return inner;
  }

  [[nodiscard]] bool starts_number() const {
    return rest_.front() == '.' || (rest_.front() >= '0' && rest_.front() <= '9');
  }

  /// Takes the longest name of at least `least` bytes that the rest begins with.
  [[nodiscard]] std::optional<Index> longest_name(std::size_t least) {
    std::optional<Index> found;
    for (Index i = 0; i < std::ssize(names_); ++i) {
      const std::string& name = names_[i];
      if (name.size() < least || !rest_.starts_with(name) || goes_on_with_word(rest_.substr(name.size())))
        continue;
      found = i;
      least = name.size() + 1;
    }
    if (found) rest_.remove_prefix(names_[*found].size());
    return found;
  }

  /// Takes a word or a text in quotes, which may spell a name loosely.
  [[nodiscard]] Index other_name() {
    std::string_view name;
    if (const char quote = rest_.front(); quote == '`' || quote == '\'' || quote == '"') {
      const std::size_t end = rest_.find(quote, 1);
      if (end == std::string_view::npos) expect("a closing quote");
      name = rest_.substr(1, end - 1);
      rest_.remove_prefix(end + 1);
    } else {
      std::size_t end = 0;
      while (goes_on_with_word(rest_.substr(end))) ++end;
      if (end == 0) expect("a number or a feature");
      name = rest_.substr(0, end);
      rest_.remove_prefix(end);
    }
    const std::optional<std::size_t> found = find_feature(names_, name);
    if (!found)
      fail("the model has no feature ", in_quotes(name), ". Its features are ", listed(names_), ".");
    return static_cast<Index>(*found);
  }

  [[nodiscard]] Sum term(Index i) const {
    if (features_[i].kind == FeatureKind::category)
      fail(in_quotes(names_[i]), " is a category, and has no size. List the levels that it may take.");
    return {.coefficients = {{i, 1}}};
  }

  /// `difference` stands in this relation to 0.
  [[nodiscard]] LinearRule rule_of(const Sum& difference, Relation relation) const {
    LinearRule rule{.text = std::string(text_)};
    double size = std::abs(difference.constant);
    for (const auto& [i, coefficient] : difference.coefficients) {
      if (coefficient == 0) continue;
      rule.terms.push_back({i, coefficient});
      size += std::abs(coefficient) * std::fmax(std::fmax(-features_[i].min, features_[i].max), 0);
      if (!std::isfinite(coefficient)) size = infinity<double>;
    }
    if (rule.terms.empty()) fail("it depends on no feature. Name one.");
    if (!std::isfinite(size)) fail("its numbers are too large to compute with. Divide it through.");
    const bool is_strict = relation == Relation::below || relation == Relation::above;
    const double clearance = is_strict ? strictness * size : 0;
    if (relation != Relation::at_least && relation != Relation::above)
      rule.upper = -difference.constant - clearance;
    if (relation != Relation::at_most && relation != Relation::below)
      rule.lower = -difference.constant + clearance;
    return rule;
  }

  const Features<double>& features_;
  Names names_;
  std::string_view text_;
  std::string_view rest_;  ///< What is still to be read.
};

}  // namespace explore::detail
