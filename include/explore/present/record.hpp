#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <utility>
#include <vector>

#include "explore/present/column_type.hpp"
#include "explore/present/phrases.hpp"

namespace explore::detail {

using Json = nlohmann::ordered_json;

/// Infinite and missing values are written as null.
[[nodiscard]] inline Json list_of(const Vector<double>& values) {
  return std::vector<double>(values.begin(), values.end());
}

template <class Held>
[[nodiscard]] Json or_null(const std::optional<Held>& value) {
  return value ? Json(*value) : Json();
}

/// A point in the user's terms: a category is its text, and a missing value is null.
[[nodiscard]] inline Json values_of(const Features<double>& features, const Vector<double>& point) {
  Json list = list_of(point);
  for (Index i = 0; i < point.size(); ++i) {
    if (std::isnan(point[i])) {
      list[i] = nullptr;
    } else if (features[i].kind == FeatureKind::category) {
      list[i] = value_text(features[i], point[i]);
    }
  }
  return list;
}

/// The same, where a category that is new to the model is the row's own text.
[[nodiscard]] inline Json values_of(const Telling& told, const Vector<double>& point) {
  Json list = values_of(told.features, point);
  for (const auto& [i, text] : told.answer.row.new_categories) {
    if (!std::isnan(point[i])) list[i] = told.value(point, i);
  }
  return list;
}

/// Gathers facts as a JSON object or as a row of a table. Each fact is stated once, and only one form is
/// kept. A fact that may be null, and is otherwise no `double`, states the type of its column.
class Record {
 public:
  enum class Form { object, row };
  struct Cell {
    std::string column;
    Value value;
    ColumnType type;
  };
  using Cells = std::vector<Cell>;

  explicit Record(Form form) : form_(form) {}

  [[nodiscard]] bool is_row() const { return form_ == Form::row; }

  /// From now on keys go into the object `group`, and columns begin with its name. Empty is the top.
  void enter(std::string group) { group_ = std::move(group); }

  /// A key, and a column of the same name.
  void add(std::string_view key, Json value, ColumnType type = ColumnType::number) {
    add_column(key, value, type);
    add_key(key, std::move(value));
  }
  /// As add, with a column that comes after all others.
  void add_last(std::string_view key, Json value, ColumnType type = ColumnType::number) {
    add_final_column(key, value, type);
    add_key(key, std::move(value));
  }
  /// A list with an entry for each of `names`, or null. In a row, the columns `key:name`.
  void add_each(std::string_view key, const Names& names, Json list) {
    add_columns(key, names, list);
    add_key(key, std::move(list));
  }
  /// As add_each, for the result of values_of.
  void add_point(std::string_view key, const Features<double>& features, Json point) {
    add_point_columns(key, features, point);
    add_key(key, std::move(point));
  }

  void add_key(std::string_view key, Json value) {
    if (!is_row()) (group_.empty() ? object_ : object_[group_]).emplace(key, std::move(value));
  }
  /// A list whose items are written out already, which takes far less memory. It comes last.
  void add_written_list(std::string_view key, std::string_view items) {
    written_ += concat(",", Json(key).dump(), ":[", items, "]");
  }

  /// Every answer to one request must get the same columns.
  void add_column(std::string_view name, const Json& value, ColumnType type = ColumnType::number) {
    append_cell(cells_, name, value, type);
  }
  void add_columns(std::string_view key, const Names& names, const Json& list) {
    for (std::size_t k = 0; is_row() && k < names.size(); ++k)
      add_column(concat(key, ":", names[k]), list.is_null() ? list : list[k]);
  }
  void add_point_columns(std::string_view key, const Features<double>& features, const Json& point) {
    for (std::size_t i = 0; is_row() && i < features.size(); ++i) {
      add_column(concat(key, ":", features[i].name), point.is_null() ? point : point[i],
                 features[i].kind == FeatureKind::category ? ColumnType::text : ColumnType::number);
    }
  }

  /// A result's status, why it stopped and its work. Their keys begin with `prefix`.
  template <class Result>
  void add_ending(std::string_view prefix, const Result& result, const Request& request) {
    add(concat(prefix, "status"), to_string(result.status));
    const Json ending = ending_of(result, request);
    const Json& work = ending["work"];
    add_key(concat(prefix, "stopped_by"), ending["stopped_by"]);
    add_key(concat(prefix, "work"), work);
    add_last_column(concat(prefix, "stopped_by"), ending["stopped_by"], ColumnType::text);
    add_last_column(concat(prefix, "work_cells"), work.is_null() ? work : work["cells"],
                    ColumnType::whole_number);
    add_last_column(concat(prefix, "work_seconds"), work.is_null() ? work : work["seconds"]);
  }

  /// The work differs from run to run, so it is left out unless it is asked for or the clock has decided
  /// anyway.
  template <class Result>
  [[nodiscard]] static Json ending_of(const Result& result, const Request& request) {
    Json ending{{"stopped_by", nullptr}, {"work", nullptr}};
    if (result.stopped_by) ending["stopped_by"] = to_string(*result.stopped_by);
    if (request.work || result.stopped_by == StopReason::time)
      ending["work"] = {{"cells", result.work.cells}, {"seconds", result.work.seconds}};
    return ending;
  }

  /// It follows all of add_column's, which must keep their places from one release to the next.
  void add_last_column(std::string_view name, const Json& value, ColumnType type = ColumnType::number) {
    append_cell(last_cells_, name, value, type);
  }

  /// It follows those in turn.
  void add_final_column(std::string_view name, const Json& value, ColumnType type = ColumnType::number) {
    append_cell(final_cells_, name, value, type);
  }

  [[nodiscard]] std::string take_object() {
    std::string text = object_.dump(-1, ' ', false, Json::error_handler_t::replace);
    return text.insert(text.size() - 1, written_);
  }

  [[nodiscard]] Cells take_row() {
    cells_.insert(cells_.end(), last_cells_.begin(), last_cells_.end());
    cells_.insert(cells_.end(), final_cells_.begin(), final_cells_.end());
    return std::move(cells_);
  }

 private:
  [[nodiscard]] static Value cell_of(const Json& value) {
    if (value.is_string()) return value.get<std::string>();
    if (value.is_boolean()) return value.get<bool>();
    if (value.is_number_integer()) return value.get<std::int64_t>();
    if (value.is_number() && std::isfinite(value.get<double>())) return value.get<double>();
    return {};
  }

  [[nodiscard]] static ColumnType type_of(const Json& value, ColumnType if_null) {
    if (value.is_null()) return if_null;
    if (value.is_string()) return ColumnType::text;
    if (value.is_boolean()) return ColumnType::truth;
    return value.is_number_integer() ? ColumnType::whole_number : ColumnType::number;
  }

  void append_cell(Cells& cells, std::string_view name, const Json& value, ColumnType if_null) const {
    if (!is_row()) return;
    cells.push_back(
        {concat(group_, group_.empty() ? "" : "_", name), cell_of(value), type_of(value, if_null)});
  }

  Form form_;
  std::string group_;
  Json object_;
  std::string written_;
  Cells cells_;
  Cells last_cells_;
  Cells final_cells_;
};

}  // namespace explore::detail
