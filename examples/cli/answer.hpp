#pragma once

#include <functional>
#include <nlohmann/json.hpp>
#include <utility>

#include "table.hpp"

namespace explore::cli {

using Json = nlohmann::ordered_json;

enum class Format { text, json, csv };

/// Infinite and missing values are written as null.
[[nodiscard]] inline Json list_of(const Point& values) {
  return std::vector<double>(values.begin(), values.end());
}

/// What a command says of one instance. It states each fact once, and only the wanted format is kept.
class Answer {
 public:
  explicit Answer(Format format) : format_(format) {}

  [[nodiscard]] Format format() const { return format_; }

  /// A JSON key, and a CSV column of the same name.
  void add(std::string_view key, Json value) {
    if (format_ == Format::csv) add_column(key, value);
    add_key(key, std::move(value));
  }
  /// A list with an entry for each of `names`, or null. In CSV, the columns `key:name`.
  void add_each(std::string_view key, const Names& names, Json list) {
    for (std::size_t k = 0; format_ == Format::csv && k < names.size(); ++k) {
      add_column(concat(key, ":", names[k]), list.is_null() ? list : list[k]);
    }
    add_key(key, std::move(list));
  }
  /// JSON only.
  void add_key(std::string_view key, Json value) {
    if (format_ == Format::json) object_.emplace(key, std::move(value));
  }
  /// JSON only: a key of the object `group`.
  void add_key_under(std::string_view group, std::string_view key, Json value) {
    if (format_ == Format::json) object_[std::string(group)].emplace(key, std::move(value));
  }
  /// JSON only: a list whose items are written out already, which takes far less memory. It comes last.
  void add_written_list(std::string_view key, std::string_view items) {
    if (format_ == Format::json) written_ += concat(",", Json(key).dump(), ":[", items, "]");
  }
  /// CSV only. Every instance must get the same columns.
  void add_column(std::string_view name, const Json& value) {
    if (format_ != Format::csv) return;
    const std::string_view comma = heading.empty() ? "" : ",";
    heading += concat(comma, csv_text(name));
    text += comma;
    if (value.is_string()) {
      text += csv_text(value.get_ref<const std::string&>());
    } else if (!value.is_number_float()) {
      text += value.is_null() ? "" : value.dump();
    } else if (std::isfinite(value.get<double>())) {
      detail::append(text, value.get<double>());
    }
  }

  /// Leaves `heading` and `text` ready to print.
  void close() {
    if (format_ == Format::json) text = object_.dump(-1, ' ', false, Json::error_handler_t::replace);
    if (!written_.empty()) text.insert(text.size() - 1, std::exchange(written_, {}));
    if (format_ == Format::csv) heading += '\n';
    if (format_ != Format::text) text += '\n';
    object_ = nullptr;
  }

  std::string heading;  ///< Printed before the first answer only. Commands write it in the text format only.
  std::string text;     ///< Likewise theirs in the text format only.
  /// Runs when the answer has been printed, one at a time and in order, so it may add to a summary.
  std::function<void()> when_printed;

 private:
  Format format_;
  Json object_;
  std::string written_;
};

}  // namespace explore::cli
