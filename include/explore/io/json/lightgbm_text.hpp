#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "explore/io/json/boosting.hpp"

namespace explore::detail::json {

[[nodiscard]] inline std::string_view without_byte_order_mark(std::string_view text) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  return text.starts_with(mark) ? text.substr(mark.size()) : text;
}

[[nodiscard]] inline bool is_lightgbm_text(std::string_view text) {
  text = without_byte_order_mark(text);
  return text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size())).starts_with("tree");
}

/// Rewrites the text file of LightGBM's save_model as the document of its dump_model, so that one reader
/// serves both.
template <std::floating_point Scalar>
class LightgbmText {
  using Json = Document<Scalar>;
  /// The lines `key=value` of the head or of one tree.
  using Section = std::map<std::string_view, std::string_view>;

 public:
  explicit LightgbmText(std::string_view text) : rest_(without_byte_order_mark(text)) {
    limits::file_bytes.check(std::ssize(text));
  }

  [[nodiscard]] Json document() && {
    Json root = head_of(next_section());
    Json& trees = root["tree_info"] = Json::array();
    while (!trees_have_ended_) {
      trees.push_back(within(concat("tree ", trees.size()), [&] { return tree_of(next_section()); }));
    }
    root["pandas_categorical"] = category_names();
    return root;
  }

 private:
  /// The bits of a split's decision_type.
  static constexpr int by_category = 1;
  static constexpr int default_left = 2;
  static constexpr int missing_type_shift = 2;

  [[nodiscard]] std::string_view next_line() {
    const std::size_t end = std::min(rest_.find_first_of("\r\n"), rest_.size());
    const std::string_view line = rest_.substr(0, end);
    rest_.remove_prefix(std::min(end + 1, rest_.size()));
    return line.substr(0, line.find_last_not_of(" \t") + 1);
  }

  [[nodiscard]] Section next_section() {
    constexpr Limit lines{1'000, "keys in the head or in a tree"};
    Section section;
    while (!rest_.empty()) {
      const std::string_view line = next_line();
      trees_have_ended_ = line == "end of trees";
      if (trees_have_ended_ || line.starts_with("Tree=")) return section;
      if (line.empty()) continue;
      const std::string_view key = line.substr(0, line.find('='));
      if (!section.emplace(key, line.substr(std::min(key.size() + 1, line.size()))).second)
        fail("the line \"", key.substr(0, 80), "\" is there twice. Save the model again.");
      lines.check(std::ssize(section));
    }
    fail("this is LightGBM's text format, but it is cut off before \"end of trees\". Copy or save it again.");
  }

  /// LightGBM's Python package adds them as a last line of JSON.
  [[nodiscard]] Json category_names() {
    constexpr std::string_view key = "pandas_categorical:";
    bool among_parameters = false;
    while (!rest_.empty()) {
      const std::string_view line = next_line();
      if (line.starts_with(key))
        return within("pandas_categorical", [&] { return parse<Scalar>(line.substr(key.size())); });
      if (line == "parameters:" || line == "end of parameters") among_parameters = line == "parameters:";
    }
    if (among_parameters) fail("it is cut off before \"end of parameters\". Copy or save it again.");
    return nullptr;
  }

  [[nodiscard]] static std::string_view line_of(const Section& section, std::string_view key) {
    const auto found = section.find(key);
    if (found == section.end()) fail("it has no line \"", key, "=\". Save the model again.");
    return found->second;
  }

  template <class Number>
  [[nodiscard]] static std::vector<Number> numbers(const Section& section, std::string_view key,
                                                   Index count) {
    const std::vector<Number> found = numbers_in<Number>(key, line_of(section, key), " ");
    if (std::ssize(found) != count)
      fail(key, " has ", found.size(), " numbers where ", count, " belong. Save the model again.");
    return found;
  }

  [[nodiscard]] static int number(const Section& section, std::string_view key) {
    return numbers<int>(section, key, 1).front();
  }

  /// As dump_model writes an infinity.
  [[nodiscard]] static double finite(double value) { return std::clamp(value, -1e300, 1e300); }

  [[nodiscard]] static std::vector<std::string> words_of(std::string_view line) {
    std::vector<std::string> words;
    for_each_part(line, " ", [&](std::string_view word) {
      words.emplace_back(word);
      limits::features.check(std::ssize(words));
    });
    return words;
  }

  [[nodiscard]] static Json head_of(const Section& head) {
    Json root;
    root["max_feature_idx"] = number(head, "max_feature_idx");
    root["num_tree_per_iteration"] = number(head, "num_tree_per_iteration");
    root["average_output"] = head.contains("average_output");
    if (head.contains("objective")) root["objective"] = std::string(line_of(head, "objective"));
    const std::vector<std::string> names = words_of(line_of(head, "feature_names"));
    const std::vector<std::string> infos = words_of(line_of(head, "feature_infos"));
    if (infos.size() != names.size())
      fail("feature_infos and feature_names differ in length. Save the model again.");
    root["feature_names"] = names;
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (infos[i] != "none") root["feature_infos"][names[i]] = info_of(infos[i]);
    }
    return root;
  }

  /// A number has "[least:greatest]", and a category "code:code:...".
  [[nodiscard]] static Json info_of(std::string_view text) {
    Json info;
    if (!text.starts_with('[')) {
      info["values"] = numbers_in<Index>("feature_infos", text, ":");
      return info;
    }
    const std::vector<double> ends = numbers_in<double>("feature_infos", text, "[:]");
    if (ends.size() != 2) fail("feature_infos has a range without two ends. Save the model again.");
    info["values"] = Json::array();
    info["min_value"] = finite(ends[0]);
    info["max_value"] = finite(ends[1]);
    return info;
  }

  /// For each split by category, its codes as "0||2||5". The file has a bit for each code, in 32-bit words.
  [[nodiscard]] std::vector<std::string> category_lists(const Section& tree) {
    const Index count = number(tree, "num_cat");
    if (count <= 0) return {};
    const std::vector<Index> starts = numbers<Index>(tree, "cat_boundaries", count + 1);
    if (starts.front() != 0 || !std::is_sorted(starts.begin(), starts.end()))
      fail("cat_boundaries does not rise from 0. Save the model again.");
    const std::vector<std::uint32_t> words = numbers<std::uint32_t>(tree, "cat_threshold", starts.back());
    std::vector<std::string> lists(count);
    for (Index k = 0; k < count; ++k) {
      for (Index code = 0; code < 32 * (starts[k + 1] - starts[k]); ++code) {
        if (((words[starts[k] + code / 32] >> (code % 32)) & 1U) == 0) continue;
        listed_.add(1);
        lists[k] += concat(code, "||");
      }
    }
    return lists;
  }

  /// The splits without their children.
  [[nodiscard]] std::vector<Json> splits_of(const Section& tree, Index count) {
    const std::vector<Index> features = numbers<Index>(tree, "split_feature", count);
    const std::vector<double> thresholds = numbers<double>(tree, "threshold", count);
    const std::vector<std::uint8_t> types = numbers<std::uint8_t>(tree, "decision_type", count);
    std::vector<std::string> lists = category_lists(tree);
    std::vector<Json> splits(count);
    for (Index n = 0; n < count; ++n) {
      Json& split = splits[n];
      const int missing_type = types[n] >> missing_type_shift;
      if (missing_type > 2) fail("split ", n, " has an unknown decision_type. Save the model again.");
      split["split_feature"] = features[n];
      split["default_left"] = (types[n] & default_left) != 0;
      split["missing_type"] = std::array{"None", "Zero", "NaN"}[missing_type];
      if ((types[n] & by_category) == 0) {
        split["decision_type"] = "<=";
        split["threshold"] = finite(thresholds[n]);
        continue;
      }
      const bool has_list = thresholds[n] >= 0 && thresholds[n] < static_cast<double>(lists.size());
      const auto list = static_cast<std::size_t>(has_list ? thresholds[n] : 0);
      if (!has_list || lists[list].empty())
        fail("split ", n, " has no list of categories of its own. Save the model again.");
      split["decision_type"] = "==";
      split["threshold"] = std::exchange(lists[list], {});
    }
    return splits;
  }

  /// A child c is the split c, or if negative the leaf -1 - c.
  [[nodiscard]] Json tree_of(const Section& tree) {
    const Index leaves = number(tree, "num_leaves");
    if (leaves < 1) fail("it has no leaves. Save the model again.");
    nodes_.add(2 * leaves - 1);
    const bool is_linear = tree.contains("leaf_const");
    const std::vector<double> values = numbers<double>(tree, "leaf_value", leaves);
    const std::vector<int> left = numbers<int>(tree, "left_child", leaves - 1);
    const std::vector<int> right = numbers<int>(tree, "right_child", leaves - 1);
    std::vector<Json> splits = splits_of(tree, leaves - 1);
    Json item;
    std::vector<std::pair<Json*, Index>> pending{{&item["tree_structure"], leaves == 1 ? -1 : 0}};
    while (!pending.empty()) {
      const auto [place, child] = pending.back();
      pending.pop_back();
      if (child < -leaves || child >= leaves - 1 || (child >= 0 && splits[child].is_null()))
        fail("the child ", child, " does not exist or has two parents. Save the model again.");
      if (child < 0) {
        (*place)["leaf_value"] = values[-1 - child];
        if (is_linear) (*place)["leaf_const"] = 0;
        continue;
      }
      *place = std::exchange(splits[child], nullptr);
      pending.emplace_back(&(*place)["left_child"], left[child]);
      pending.emplace_back(&(*place)["right_child"], right[child]);
    }
    return item;
  }

  std::string_view rest_;  ///< What is still to be read.
  bool trees_have_ended_ = false;
  Tally nodes_{limits::tree_nodes};
  Tally listed_{limits::tree_values};
};

}  // namespace explore::detail::json
