#pragma once

#include <algorithm>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "explore/core/feature.hpp"
#include "explore/io/onnx/tensor.hpp"

namespace explore::detail::onnx {

/// A category that no encoder lists.
using Unknown = std::monostate;
using Value = std::variant<Unknown, double, std::string>;

/// How a category or class is shown, and looked up.
[[nodiscard]] inline std::string name_of(const Value& value) {
  const double* number = std::get_if<double>(&value);
  if (number == nullptr) return std::holds_alternative<Unknown>(value) ? "?" : std::get<std::string>(value);
  if (std::isnan(*number)) return "nan";
  if (*number == std::floor(*number) && std::abs(*number) < 0x1p62)
    return concat(static_cast<Index>(*number));
  return *number == static_cast<float>(*number) ? concat(static_cast<float>(*number)) : concat(*number);
}

/// An encoder's keys, and what each becomes.
struct Lookup {
  std::vector<Value> keys{};
  std::map<std::string, Value> results{};
  std::optional<Value> otherwise{};  ///< None where the runtime fails.
  bool takes_unknown = false;        ///< `otherwise` is the model's rule, not the operator's default.

  [[nodiscard]] std::optional<Value> operator()(const Value& key) const {
    if (std::holds_alternative<Unknown>(key)) return takes_unknown ? otherwise : std::nullopt;
    const auto found = results.find(name_of(key));
    return found == results.end() ? otherwise : found->second;
  }
};

/// One operation of a preprocessing pipeline.
struct Step {
  enum class Kind { cast, add, multiply, divide, impute, look_up, equals, replace_if, clip, bin };
  Kind kind = Kind::cast;
  Type type = Type::float64;  ///< The result is rounded to it.
  double operand = 0;
  std::shared_ptr<const Lookup> lookup{};
  Index condition = -1;  ///< For replace_if: a column of the same feature.
  Value replacement{};
  /// For clip, its two limits. For bin, the rising edges: the result is how many of them are at most the
  /// value.
  std::shared_ptr<const Numbers> edges{};
};

/// What a graph computes from one feature alone. The steps are kept, not folded, since a tree's
/// split depends on how each one rounds.
struct Column {
  Index feature = 0;
  Index parent = -1;  ///< The column that `step` applies to; none for the feature itself.
  Step step{};
  Index cost = 0;         ///< The steps that one evaluation takes.
  bool computed = false;  ///< It went through arithmetic.
  bool encoded = false;   ///< It went through an encoder, or through bins.
  Index binned = -1;      ///< The first column of bins on its way, of which it is then a function.
  Index clipped = -1;     ///< The last clipped column on its way, unless it was encoded since.
};

/// The graph's features, and the columns made from them. Column i is feature i.
class Columns {
 public:
  /// Longer chains of arithmetic are no preprocessing, and are folded.
  static constexpr Index longest = 32;

  struct Source {
    std::string name;
    Type type = Type::float32;
    std::vector<Value> categories{};
    std::optional<Value> missing_as{};  ///< The key that stands for a missing value.
    std::set<std::string> seen{};
  };

  Index add_feature(std::string name, Type type) {
    limits::features.check(std::ssize(sources_) + 1);
    sources_.push_back({std::move(name), type});
    columns_.push_back({.feature = std::ssize(sources_) - 1});
    return std::ssize(columns_) - 1;
  }

  Index add(Index parent, Step step) {
    using Kind = Step::Kind;
    Column column = columns_[parent];
    column.cost += 1 + (step.kind == Kind::replace_if ? columns_[step.condition].cost : 0);
    if (column.cost > 4 * longest) fail("a column goes through too many steps. Simplify the pipeline.");
    column.computed |= step.kind == Kind::add || step.kind == Kind::multiply || step.kind == Kind::divide;
    column.computed |= step.kind == Kind::clip;
    if (step.kind == Kind::look_up || step.kind == Kind::equals || step.kind == Kind::bin) {
      column.encoded = true;
      column.clipped = -1;
    }
    if (step.kind == Kind::clip) column.clipped = std::ssize(columns_);
    if (step.kind == Kind::bin && column.binned < 0) column.binned = std::ssize(columns_);
    column.parent = parent;
    column.step = std::move(step);
    columns_.push_back(std::move(column));
    return std::ssize(columns_) - 1;
  }

  /// An encoder reads this column, so the keys are its feature's categories.
  void add_categories(Index id, const std::vector<Value>& keys) {
    const Column& column = columns_[id];
    if (column.encoded) return;
    if (column.computed)
      fail("it encodes a value that was computed from a column. Encode the column itself.");
    Source& source = sources_[column.feature];
    if (!source.missing_as) {
      source.missing_as = missing_key(keys);
      // "None" may be a real name too, so it stays among the categories.
      if (source.missing_as && name_of(*source.missing_as) != "None")
        source.seen.insert(name_of(*source.missing_as));
    }
    for (const Value& key : keys) {
      if (std::holds_alternative<std::string>(key) != (source.type == Type::text)) {
        fail("its categories and its input differ in type. Make the column text or float32, and fit and ",
             "export the model again.");
      }
      if (source.seen.insert(name_of(key)).second) source.categories.push_back(key);
      limits::categories.check(std::ssize(source.categories));
    }
  }

  [[nodiscard]] const Column& operator[](Index id) const { return columns_[id]; }
  [[nodiscard]] const Source& source(Index feature) const { return sources_[feature]; }

  [[nodiscard]] bool is_category(Index feature) const {
    return sources_[feature].type == Type::text || !sources_[feature].seen.empty();
  }

  /// Each accepts missing values and unknown categories until a use of it is found that does not.
  template <std::floating_point Scalar>
  [[nodiscard]] Features<Scalar> features() const {
    Features<Scalar> list;
    for (const Source& source : sources_) {
      const bool category = is_category(std::ssize(list));
      Feature<Scalar> f{.name = source.name, .accepts_missing = true, .accepts_unknown = category};
      if (category) {
        f.kind = FeatureKind::category;
      } else if (!is_real(source.type)) {
        f.kind = FeatureKind::integer;
      }
      if (!category && source.type == Type::boolean) {
        f.min = 0;
        f.max = 1;
      }
      for (const Value& value : source.categories) f.categories.push_back(name_of(value));
      if (category && f.categories.empty()) f.categories.emplace_back("any");
      list.push_back(std::move(f));
    }
    return list;
  }

  /// The column where its feature is `input`, as the runtime computes it. None where the runtime fails.
  [[nodiscard]] std::optional<double> number(Index id, const Value& input) const {
    const std::optional<Value> result = value(id, input);
    const double* number = result ? std::get_if<double>(&*result) : nullptr;
    return number == nullptr ? std::nullopt : std::optional(*number);
  }

  /// The column where its feature is missing. An empty text is a category like any other.
  [[nodiscard]] std::optional<double> if_missing(Index id) const {
    const Source& source = sources_[columns_[id].feature];
    if (source.missing_as) return number(id, *source.missing_as);
    return source.type == Type::text ? number(id, Unknown{}) : number(id, missing<double>);
  }

  /// As `number`, for a column that may hold text.
  [[nodiscard]] std::optional<Value> value(Index id, const Value& input) const {
    const Column& column = columns_[id];
    if (column.parent < 0) return input;
    const Step& step = column.step;
    std::optional<Value> before = value(column.parent, input);
    if (!before || step.kind != Step::Kind::replace_if) return after(step, before);
    const std::optional<double> condition = number(step.condition, input);
    if (!condition) return std::nullopt;
    return *condition != 0 ? step.replacement : before;
  }

  /// The column's value in each bin of `bins`, a column of bins on its way.
  [[nodiscard]] Numbers by_bin(Index id, Index bins) const {
    Numbers values(columns_[bins].step.edges->size() + 1);
    for (std::size_t bin = 0; bin < values.size(); ++bin) {
      const std::optional<Value> result = value_from(id, bins, static_cast<double>(bin));
      if (!result || !std::holds_alternative<double>(*result))
        fail(
            "one of a column's bins gives no number. Fit the steps after the bins on data that fills them "
            "all.");
      values[bin] = std::get<double>(*result);
    }
    return values;
  }

 private:
  [[nodiscard]] std::optional<Value> value_from(Index id, Index start, double value) const {
    if (id == start) return value;
    return after(columns_[id].step, value_from(columns_[id].parent, start, value));
  }

  /// For any step but replace_if.
  [[nodiscard]] static std::optional<Value> after(const Step& step, const std::optional<Value>& before) {
    using Kind = Step::Kind;
    if (!before) return before;
    if (step.kind == Kind::look_up) return (*step.lookup)(*before);
    if (step.kind == Kind::equals) {
      const std::optional<Value> position = (*step.lookup)(*before);
      return position ? std::optional<Value>(*position == Value(step.operand) ? 1.0 : 0.0) : position;
    }
    const double* x = std::get_if<double>(&*before);
    if (x == nullptr) return step.kind == Kind::cast || step.kind == Kind::impute ? before : std::nullopt;
    if (step.kind == Kind::clip) return std::clamp(*x, step.edges->front(), step.edges->back());
    if (step.kind == Kind::bin) {
      if (std::isnan(*x)) return std::nullopt;  // scikit-learn refuses it.
      return static_cast<double>(std::upper_bound(step.edges->begin(), step.edges->end(), *x) -
                                 step.edges->begin());
    }
    // Rounding a double result to float gives the float result: double has over twice the digits.
    if (step.kind == Kind::add) return rounded(*x + step.operand, step.type);
    if (step.kind == Kind::multiply) return rounded(*x * step.operand, step.type);
    if (step.kind == Kind::divide) return rounded(*x / step.operand, step.type);
    return rounded(step.kind == Kind::impute && std::isnan(*x) ? step.operand : *x, step.type);
  }

  /// The key that stands for a missing value. Exporters write Python's nan and None as text, and scikit-learn
  /// puts None last. "NA" is a name like any other, unless it is an imputer's only key.
  [[nodiscard]] static std::optional<Value> missing_key(const std::vector<Value>& keys) {
    for (const Value& key : keys) {
      const std::string name = name_of(key);
      if (name.empty() || name == "nan" || name == "NaN" || (name == "NA" && keys.size() == 1)) return key;
    }
    return name_of(keys.back()) == "None" ? std::optional(keys.back()) : std::nullopt;
  }

  std::vector<Source> sources_;
  std::deque<Column> columns_;
};

}  // namespace explore::detail::onnx
