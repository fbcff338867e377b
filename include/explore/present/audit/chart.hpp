#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>
#include <vector>

#include "explore/present/record.hpp"
#include "explore/study/audit/findings.hpp"

// The parts of an audit's summary, with every figure as finished text. The terminal and the page lay them
// out.
namespace explore::detail {

struct ChartItem {
  std::string label;
  std::optional<double> value{};
  std::optional<Interval<double>> interval{};
  std::string text = "no rows";  ///< The figure.
  std::string ends{};            ///< Of its 95% interval.
  std::string detail{};          ///< What it is taken over, and that interval.
  Json filter{};                 ///< Which rows it stands for, as view/report/audit/ reads that.
};

struct Chart {
  enum class Kind { columns, bars, intervals };
  enum class Unit { share, number };

  Kind kind;
  Unit unit;
  std::string title;
  std::string note{};
  std::vector<ChartItem> items{};
};

struct SummaryTable {
  Names head;
  std::string alignment;  ///< An 'l' or an 'r' for each column.
  std::vector<Names> lines{};
  std::vector<std::size_t> row_numbers{};  ///< For each line, if they are rows of the audit.
};

struct Section {
  std::string id;
  std::string title;
  Names text{};
  std::vector<Chart> charts{};
  std::optional<SummaryTable> table{};
  std::string verdict{};  ///< "proven", "violated", "unknown" or empty.
  std::string verdict_text{};
};

/// "1,200".
[[nodiscard]] inline std::string count_text(std::size_t count) {
  const std::string text = counted(count, "row");
  return text.substr(0, text.find(' '));
}

[[nodiscard]] inline double share_of(std::size_t count, std::size_t rows) {
  return rows == 0 ? 0 : static_cast<double>(count) / static_cast<double>(rows);
}

/// With one decimal, so that a column lines up. A share near 0 or 1 keeps the digits that tell it from those.
[[nodiscard]] inline std::string one_decimal(double share, Rounding way = Rounding::nearest) {
  if (share < 0.001 || share > 0.999) return brief_percent(share, way);
  double tenths = to_digits(1000 * share, std::numeric_limits<double>::digits10);
  if (way != Rounding::nearest) tenths = way == Rounding::down ? std::floor(tenths) : std::ceil(tenths);
  return formatted(tenths / 10, std::chars_format::fixed, 1) + "%";
}

/// "120 rows (15.0%)".
[[nodiscard]] inline std::string rows_with_share(std::size_t count, std::size_t rows) {
  return concat(counted(count, "row"), " (", one_decimal(share_of(count, rows)), ")");
}

/// A distance, which is infinite where there is no boundary.
[[nodiscard]] inline std::string length_text(double length, Rounding way = Rounding::nearest) {
  return std::isinf(length) ? "infinite" : rounded(length, 3, way);
}

/// An item for a figure and its interval, whose ends are rounded outwards.
[[nodiscard]] inline ChartItem item_of(std::string label, const Statistic& figure, Chart::Unit unit) {
  ChartItem item{.label = std::move(label)};
  if (!figure.value) return item;
  const auto text = [&](double value, Rounding way) {
    return unit == Chart::Unit::share ? one_decimal(value, way) : length_text(value, way);
  };
  item.text = text(*figure.value, Rounding::nearest);
  if (figure.status == Status::bounded)
    item.text = std::isinf(*figure.value) ? "not known" : "≤ " + text(*figure.value, Rounding::up);
  item.ends = concat(text(figure.lower, Rounding::down), " to ", text(figure.upper, Rounding::up));
  item.detail = concat(counted(figure.of, "row"), "; 95% interval ", item.ends);
  if (std::isinf(*figure.value)) return item;
  item.value = figure.value;
  item.interval = {figure.lower, figure.upper};
  return item;
}

[[nodiscard]] inline ChartItem rate_item(std::string label, const Statistic& rate) {
  ChartItem item = item_of(std::move(label), rate, Chart::Unit::share);
  if (rate.value) item.detail = concat(count_text(rate.count), " of ", item.detail);
  return item;
}

/// An item for some of the file's rows.
[[nodiscard]] inline ChartItem count_item(std::string label, std::size_t count, std::size_t rows) {
  return {.label = std::move(label),
          .value = share_of(count, rows),
          .text = one_decimal(share_of(count, rows)),
          .detail = concat(count_text(count), " of ", counted(rows, "row"))};
}

/// From 0 to the first round figure that holds every value and every finite interval, in at most five steps.
[[nodiscard]] inline std::vector<std::pair<double, std::string>> ticks_of(const Chart& chart) {
  constexpr double most_steps = 5;
  double top = 0;
  for (const ChartItem& item : chart.items) {
    top = std::max(top, item.value.value_or(0));
    if (item.interval && std::isfinite(item.interval->upper)) top = std::max(top, item.interval->upper);
  }
  if (!(top > 0)) top = 1;
  const double power = std::pow(10, std::floor(std::log10(top / most_steps)));
  double step = 10 * power;
  for (const double digit : {5, 2, 1}) step = digit * power * most_steps >= top ? digit * power : step;
  std::vector<std::pair<double, std::string>> ticks;
  for (int k = 0; ticks.empty() || ticks.back().first < top; ++k) {
    const double at = to_digits(k * step, 6);
    ticks.emplace_back(at, chart.unit == Chart::Unit::share ? rounded(100 * at) + "%" : rounded(at));
  }
  return ticks;
}

}  // namespace explore::detail
