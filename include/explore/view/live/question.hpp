#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "explore/io/json/document.hpp"
#include "explore/view/live/settings.hpp"
#include "explore/view/view_choice.hpp"

namespace explore::detail {

/// Reads one object of the page's JSON. Each Error names the key.
class LiveQuestion {
 public:
  using Json = nlohmann::json;

  /// `object` and `model` must outlive this.
  LiveQuestion(const Json& object, const PreparedModel<double>& model) : object_(object), model_(model) {
    if (!object.is_object()) fail("the question is no JSON object.");
  }

  /// Null counts as absent.
  [[nodiscard]] bool has(const char* key) const { return object_.contains(key) && !object_[key].is_null(); }
  [[nodiscard]] LiveQuestion part(const char* key) const { return {at(key), model_}; }

  [[nodiscard]] std::string text(const char* key) const {
    if (!at(key).is_string()) fail("\"", key, "\" must be a text.");
    return at(key).get<std::string>();
  }
  [[nodiscard]] bool flag(const char* key) const { return has(key) && at(key) == true; }
  [[nodiscard]] double number(const char* key) const { return number_in(at(key), key); }

  /// A whole number from 0 up to, but without, `end`.
  [[nodiscard]] Index index(const char* key, Index end) const { return index_in(at(key), key, end); }

  [[nodiscard]] Vector<double> instance() const {
    const Json& values = list("x", feature_count());
    Vector<double> x(feature_count());
    for (Index i = 0; i < x.size(); ++i) {
      x[i] = values[i].is_null() ? missing<double> : number_in(values[i], "x");
      const std::vector<double>& stand_ins = model_.features()[i].missing_values;
      if (std::count(stand_ins.begin(), stand_ins.end(), x[i]) > 0) x[i] = missing<double>;
    }
    check_instance(model_.features(), x);
    return x;
  }

  [[nodiscard]] LiveSettings settings() const {
    LiveSettings settings{features("fix"), features("onlyUp"), features("onlyDown")};
    if (has("radius")) settings.radius = number("radius");
    if (has("target")) settings.target = index("target", std::ssize(model_.classes()));
    if (!has("cutoffs")) return settings;
    for (const Json& value : list("cutoffs")) settings.cutoffs.push_back(number_in(value, "cutoffs"));
    return settings;
  }

  [[nodiscard]] ViewChoice choice() const {
    ViewChoice choice;
    if (has("pair")) {
      const std::vector<Index> axes = features("pair", 2);
      choice.pair = {axes[0], axes[1]};
    }
    if (has("features")) {
      const std::vector<Index> axes = features("features", 3);
      choice.triple = {axes[0], axes[1], axes[2]};
    }
    if (has("feature")) choice.feature = index("feature", feature_count());
    if (!has("directions")) return choice;
    choice.directions.emplace();
    for (const int axis : {0, 1}) {
      const Json& weights = list_in(list("directions", 2)[axis], "directions", feature_count());
      Vector<double>& direction = (*choice.directions)[axis];
      direction.resize(feature_count());
      for (Index i = 0; i < direction.size(); ++i) direction[i] = number_in(weights[i], "directions");
    }
    return choice;
  }

 private:
  static constexpr Index any_size = -1;

  [[nodiscard]] Index feature_count() const { return std::ssize(model_.features()); }

  [[nodiscard]] const Json& at(const char* key) const {
    if (!has(key)) fail("the question lacks \"", key, "\".");
    return object_[key];
  }

  [[nodiscard]] const Json& list(const char* key, Index size = any_size) const {
    return list_in(at(key), key, size);
  }

  [[nodiscard]] std::vector<Index> features(const char* key, Index size = any_size) const {
    std::vector<Index> result;
    if (!has(key)) return result;
    for (const Json& value : list(key, size)) result.push_back(index_in(value, key, feature_count()));
    return result;
  }

  [[nodiscard]] static const Json& list_in(const Json& value, const char* key, Index size) {
    if (!value.is_array() || (size != any_size && std::ssize(value) != size))
      fail("\"", key, "\" must be a list", size == any_size ? "" : concat(" of ", size), ".");
    return value;
  }

  [[nodiscard]] static double number_in(const Json& value, const char* key) {
    if (!value.is_number()) fail("\"", key, "\" must hold numbers.");
    return value.get<double>();
  }

  [[nodiscard]] static Index index_in(const Json& value, const char* key, Index end) {
    const double number = number_in(value, key);
    if (!(number >= 0 && number < static_cast<double>(end) && number == std::floor(number)))
      fail("\"", key, "\" has ", number, ". Give a whole number from 0 to ", end - 1, ".");
    return static_cast<Index>(number);
  }

  const Json& object_;
  const PreparedModel<double>& model_;
};

}  // namespace explore::detail
