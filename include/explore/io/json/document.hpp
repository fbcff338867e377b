#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "explore/core/types.hpp"
#include "explore/io/limits.hpp"

namespace explore::detail::json {

/// Holds numbers with at least the digits of Scalar and of double.
template <std::floating_point Scalar>
using Document = nlohmann::basic_json<std::map, std::vector, std::string, bool, std::int64_t, std::uint64_t,
                                      Working<Scalar>>;

/// `keys` are those of one object, as parts of `text`. It reorders them.
inline void check_keys_differ(std::span<std::string_view> keys, std::string_view text) {
  // Lengths tell most keys apart, and are quick to compare.
  std::sort(keys.begin(), keys.end(), [](std::string_view a, std::string_view b) {
    if (a.size() != b.size()) return a.size() < b.size();
    return a == b ? a.data() < b.data() : a < b;
  });
  const auto first = std::adjacent_find(keys.begin(), keys.end());
  if (first == keys.end()) return;
  const std::string_view again = *std::next(first);
  fail("line ", std::count(text.data(), again.data(), '\n') + 1, " repeats the key \"", again.substr(0, 80),
       "\". Give it once.");
}

/// Checks what the parser does not: the depth of nesting, and that no object has a key twice.
/// Returns the text with null for each NaN in a list, which XGBoost writes for a split by category, and with
/// quotes around each Infinity, which it writes for a split that parts missing values from all others.
/// Empty if the text has neither.
[[nodiscard]] inline std::string screened(std::string_view text) {
  std::string result;
  std::size_t copied = 0;
  std::vector<std::string_view> keys;  // Of the open objects.
  std::vector<std::size_t> open;       // Where each open object's or list's keys begin.
  std::string_view last_string = text.substr(0, 0);
  char before = 0;  // The last character that was no white space.
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"') {
      const std::size_t start = ++at;
      while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
      last_string = text.substr(start, at - start);
    } else if (c == '[' || c == '{') {
      open.push_back(keys.size());
      limits::nesting.check(std::ssize(open));
    } else if ((c == ']' || c == '}') && !open.empty()) {
      check_keys_differ(std::span(keys).subspan(open.back()), text);
      keys.resize(open.back());
      open.pop_back();
    } else if (c == ':' && !open.empty()) {
      keys.push_back(last_string);
    } else if (c == 'N' && text.substr(at, 3) == "NaN" && before != ':') {
      result.append(text.substr(copied, at - copied)).append("null");
      copied = at + 3;
    } else if (const std::string_view word = c == '-' ? "-Infinity" : "Infinity";
               (before == '[' || before == ',') && c == word[0] && text.substr(at, word.size()) == word) {
      result.append(text.substr(copied, at - copied)).append(concat("\"", word, "\""));
      copied = at + word.size();
    }
    if (c > ' ') before = c;
  }
  if (copied > 0) result.append(text.substr(copied));
  return result;
}

template <std::floating_point Scalar>
[[nodiscard]] Document<Scalar> parse(std::string_view text) {
  limits::file_bytes.check(std::ssize(text));
  if (text.find('\0') != std::string_view::npos) {
    fail("this is not UTF-8 text: it may be UTF-16, or binary. Save it as JSON in UTF-8.");
  }
  try {
    const std::string mended = screened(text);
    if (!mended.empty()) text = mended;
    return Document<Scalar>::parse(text.data(), text.data() + text.size());
  } catch (const nlohmann::json::exception& error) {
    const std::string_view what = error.what();
    fail("this is not valid JSON (", what.substr(what.find("] ") + 2, 240),
         "). Mend it there, or if it is cut off, save it again.");
  }
}

/// A value and its place in the document, such as layers[2].bias. Every accessor checks the type.
template <std::floating_point Real>
class View {
 public:
  explicit View(const Document<Real>& value, std::string place = {})
      : value_(&value), place_(std::move(place)) {}

  [[nodiscard]] const Document<Real>& raw() const { return *value_; }
  [[nodiscard]] const std::string& place() const { return place_; }

  template <class... Parts>
  [[noreturn]] void refuse(const Parts&... parts) const {
    fail(place_.empty() ? "the top level" : place_, " ", parts...);
  }

  /// A key that is null counts as absent.
  [[nodiscard]] std::optional<View> find(const std::string& key) const {
    expect(value_->is_object(), "an object");
    const auto found = value_->find(key);
    if (found == value_->end() || found->is_null()) return std::nullopt;
    return View(*found, place_.empty() ? key : concat(place_, ".", key));
  }

  [[nodiscard]] View operator[](const std::string& key) const {
    std::optional<View> found = find(key);
    if (!found) refuse("has no \"", key, "\". Add it, or export the file again.");
    return *std::move(found);
  }

  /// A misspelt key would otherwise be ignored in silence.
  void allow_keys(std::initializer_list<std::string_view> keys) const {
    expect(value_->is_object(), "an object");
    for (auto item = value_->begin(); item != value_->end(); ++item) {
      if (std::find(keys.begin(), keys.end(), item.key()) != keys.end()) continue;
      std::string known;
      for (const std::string_view key : keys) known += concat(known.empty() ? "" : ", ", key);
      refuse("has the unknown key \"", item.key(), "\". The keys here are: ", known, ".");
    }
  }

  [[nodiscard]] Index size() const {
    expect(value_->is_array(), "a list");
    return std::ssize(*value_);
  }

  [[nodiscard]] View at(Index i) const {
    if (i < 0 || i >= size()) refuse("has no entry ", i, ". Export the file again.");
    return View((*value_)[static_cast<std::size_t>(i)], concat(place_, "[", i, "]"));
  }

  [[nodiscard]] std::string text() const {
    expect(value_->is_string(), "text in quotes");
    return value_->template get<std::string>();
  }

  /// The name of a class or category, which may be written as a number or as true or false.
  [[nodiscard]] std::string label() const {
    if (value_->is_boolean()) return flag() ? "True" : "False";
    if (!value_->is_number()) return text();
    return holds<Index>(*value_) ? concat(as<Index>()) : concat(as<double>());
  }

  [[nodiscard]] bool flag() const {
    expect(value_->is_boolean(), "true or false");
    return value_->template get<bool>();
  }

  /// A finite number, and a whole one if Number is an integer type.
  template <class Number>
  [[nodiscard]] Number as() const {
    expect(holds<Number>(*value_), std::integral<Number> ? "a whole number" : "a finite number");
    return static_cast<Number>(value_->template get<Real>());
  }

  template <class Number>
  [[nodiscard]] std::vector<Number> list() const {
    std::vector<Number> numbers(size());
    for (Index i = 0; i < std::ssize(numbers); ++i) {
      const Document<Real>& item = (*value_)[static_cast<std::size_t>(i)];
      numbers[i] =
          holds<Number>(item) ? static_cast<Number>(item.template get<Real>()) : at(i).template as<Number>();
    }
    return numbers;
  }

  [[nodiscard]] std::vector<std::string> labels() const {
    std::vector<std::string> names;
    for (Index i = 0; i < size(); ++i) names.push_back(at(i).label());
    return names;
  }

 private:
  template <class Number>
  [[nodiscard]] static bool holds(const Document<Real>& value) {
    if (!value.is_number()) return false;
    const auto number = value.template get<Real>();
    if constexpr (std::integral<Number>) {
      return number == std::floor(number) && std::abs(number) < Real(0x1p53);
    } else {
      return std::isfinite(static_cast<Number>(number));
    }
  }

  void expect(bool holds, std::string_view wanted) const {
    if (holds) return;
    const std::string found = value_->is_number()   ? concat(value_->template get<Real>())
                              : value_->is_null()   ? "null or NaN"
                              : value_->is_string() ? "text"
                              : value_->is_array()  ? "a list"
                              : value_->is_object() ? "an object"
                                                    : "true or false";
    refuse("is ", found, ". It must be ", wanted, ".");
  }

  const Document<Real>* value_;
  std::string place_;
};

/// The position of the view's text among `names`.
template <std::floating_point Real, std::size_t N>
[[nodiscard]] std::size_t choice(const View<Real>& view, const std::array<std::string_view, N>& names) {
  const std::string text = view.text();
  std::string known;
  for (std::size_t k = 0; k < N; ++k) {
    if (names[k] == text) return k;
    known += concat(k == 0 ? "" : ", ", names[k]);
  }
  view.refuse("is \"", text, "\". Use one of: ", known, ".");
}

/// The latest versions of our two files.
inline constexpr Index model_file_version = 3;
inline constexpr Index schema_version = 1;

template <std::floating_point Real>
void check_version(const View<Real>& root, Index latest) {
  const auto key = root.find("version");
  const Index version = key ? key->template as<Index>() : 1;
  if (version < 1 || version > latest) {
    fail("the file has version ", version, ", but this release reads up to version ", latest,
         ". Use a later release of explore.");
  }
}

[[nodiscard]] inline std::string literal(const std::string& text) {
  try {
    return nlohmann::json(text).dump();
  } catch (const nlohmann::json::exception&) {
    fail("the name \"", text, "\" is not UTF-8, which JSON needs. Convert it, or save its file as UTF-8.");
  }
}

/// The shortest digits that read back exactly. The parser would take -0 for the integer 0.
template <std::floating_point Scalar>
[[nodiscard]] std::string literal(Scalar number) {
  if (number == 0 && std::signbit(number)) return "-0.0";
  // 300000, not 3e+05.
  if (number == std::floor(number) && std::abs(number) < Scalar(1e15))
    return concat(static_cast<Index>(number));
  return concat(static_cast<Working<Scalar>>(number));
}

/// The list of write(item), on one line, or with `indent` an item on each line.
template <class Items, class Write>
[[nodiscard]] std::string list_of(const Items& items, const Write& write, std::string_view indent = {}) {
  std::string text;
  for (const auto& item : items) {
    if (!text.empty()) text += indent.empty() ? ", " : ",";
    if (!indent.empty()) text += concat("\n", indent);
    text += write(item);
  }
  return concat("[", text, "]");
}

template <class Items>
[[nodiscard]] std::string list_of(const Items& items) {
  return list_of(items, [](const auto& item) { return literal(item); });
}

}  // namespace explore::detail::json
