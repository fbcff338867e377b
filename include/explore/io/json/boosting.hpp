#pragma once

#include <algorithm>
#include <charconv>
#include <optional>
#include <string>
#include <vector>

#include "explore/io/json/document.hpp"
#include "explore/io/trees.hpp"
#include "explore/model/any_model.hpp"

// What the files of boosted trees share.
namespace explore::detail::json {

/// For a model whose file does not say what its one output means. `cause` names its objective.
[[nodiscard]] inline std::string raw_score_assumption(std::string_view cause) {
  return concat("The model was trained with ", cause,
                ", so its output is read as a raw score. Give cuts to make classes of it: 0 for a logit.");
}

/// Calls visit with each stretch of `text` between any of the `separators`.
template <std::invocable<std::string_view> Visit>
void for_each_part(std::string_view text, std::string_view separators, const Visit& visit) {
  for (std::size_t at = text.find_first_not_of(separators); at != std::string_view::npos;) {
    const std::size_t end = std::min(text.find_first_of(separators, at), text.size());
    visit(text.substr(at, end - at));
    at = text.find_first_not_of(separators, end);
  }
}

/// The numbers that `text` holds between any of the `separators`. `place` says where it stands.
template <class Number>
[[nodiscard]] std::vector<Number> numbers_in(std::string_view place, std::string_view text,
                                             std::string_view separators) {
  std::vector<Number> numbers;
  for_each_part(text, separators, [&](std::string_view part) {
    const char* const end = part.data() + part.size();
    const auto parsed = std::from_chars(part.data(), end, numbers.emplace_back());
    if (parsed.ec != std::errc{} || parsed.ptr != end)
      fail(place, " holds \"", part.substr(0, 80), "\" where a number belongs. Export the model again.");
    limits::tree_values.check(std::ssize(numbers));
  });
  return numbers;
}

/// For a `text` that is part of the view's.
template <class Number, std::floating_point Real>
[[nodiscard]] std::vector<Number> numbers_in(const View<Real>& view, std::string_view text,
                                             std::string_view separators) {
  return numbers_in<Number>(view.place(), text, separators);
}

/// The value behind some keys, each within the last, unless one is absent.
template <std::floating_point Real>
[[nodiscard]] std::optional<View<Real>> find_path(const View<Real>& root,
                                                  std::initializer_list<const char*> keys) {
  std::optional<View<Real>> found = root;
  for (const char* key : keys) found = found ? found->find(key) : std::nullopt;
  return found;
}

/// The entries of a list that may be absent.
template <std::floating_point Real>
[[nodiscard]] std::vector<View<Real>> items_of(const View<Real>& owner, const std::string& key) {
  std::vector<View<Real>> items;
  const auto list = owner.find(key);
  if (list) limits::tree_nodes.check(list->size());
  for (Index k = 0; list && k < list->size(); ++k) items.push_back(list->at(k));
  return items;
}

/// Features that accept missing values. Names that are all `generated` plus the position count as none.
template <std::floating_point Scalar, std::floating_point Real>
[[nodiscard]] Features<Scalar> boosted_features(const View<Real>& owner, Index count,
                                                std::string_view generated) {
  limits::features.check(count);
  if (count < 1) fail("the model has no features. Train it before you export it.");
  Features<Scalar> features(count, Feature<Scalar>{.accepts_missing = true});
  const auto list = owner.find("feature_names");
  if (!list || list->size() == 0) return features;
  if (list->size() != count) {
    list->refuse("has ", list->size(), " names for ", count, " features. Export the model again.");
  }
  const std::vector<std::string> names = list->labels();
  bool named = false;
  for (Index i = 0; i < count; ++i)
    named = named || (names[i] != concat(generated, i) && names[i] != concat(i));
  for (Index i = 0; named && i < count; ++i) features[i].name = names[i];
  return features;
}

/// Completes the categories of the features whose names the file lacks: their codes, up to the highest
/// that a split lists. Checks that the named ones cover their codes.
template <std::floating_point Scalar>
void name_bare_codes(Features<Scalar>& features, const std::vector<Tree<Scalar>>& trees,
                     std::vector<Index> counts) {
  for (const Tree<Scalar>& tree : trees) {
    for (const TreeNode<Scalar>& node : tree) {
      for (const Scalar code : node.categories) {
        counts[node.feature] = std::max(counts[node.feature], static_cast<Index>(code) + 1);
      }
    }
  }
  Tally names(limits::tree_nodes);
  for (Index i = 0; i < std::ssize(features); ++i) {
    Feature<Scalar>& f = features[i];
    if (f.kind != FeatureKind::category) continue;
    if (f.categories.empty()) {
      names.add(counts[i]);
      f.categories = bare_codes(std::max<Index>(counts[i], 2));
    } else if (counts[i] > std::ssize(f.categories)) {
      fail(mention(features, i), " has the code ", counts[i] - 1, " but only ", f.categories.size(),
           " named categories. Export the model again.");
    }
  }
}

template <std::floating_point Scalar>
[[nodiscard]] Scalar category_code(Index code) {
  if (code < 0) fail("a split lists the negative category ", code, ". Export the model again.");
  limits::categories.check(code);
  return static_cast<Scalar>(code);
}

}  // namespace explore::detail::json
