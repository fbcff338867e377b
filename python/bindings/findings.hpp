#pragma once

#include <deque>

#include "explore/study.hpp"
#include "job.hpp"

namespace explore::python {

/// The answers to one request, in the forms that Python shows.
struct Answers {
  std::deque<Answer> all;

  [[nodiscard]] Answers take(const std::vector<std::size_t>& positions) const {
    Answers taken;
    for (const std::size_t position : positions) taken.all.push_back(all.at(position));
    return taken;
  }

  /// A JSON list of the objects that the program prints.
  [[nodiscard]] nb::str json() const {
    std::string text = "[";
    for_each([&](const Answer& answer) { text.append(text.size() > 1 ? "," : "").append(to_json(answer)); });
    return text_object(text + "]");
  }

  /// As the program prints them.
  [[nodiscard]] nb::str text() const {
    std::string text;
    BatchSummary summary;
    for_each([&](const Answer& answer) {
      if (text.empty()) text = text_heading(answer);
      text += to_text(answer);
      summary.add(answer);
    });
    return text_object(text + summary.text());
  }

  /// The columns' names and types; a list of texts or None for each column of text; and a matrix of the other
  /// columns, with NaN for an empty cell. There is at least one answer.
  [[nodiscard]] nb::tuple columns() const {
    const std::vector<ColumnType> types = column_types(all.at(0));
    const auto text_count = std::count(types.begin(), types.end(), ColumnType::text);
    std::vector<std::vector<std::optional<std::string>>> texts(text_count);
    Matrix<double> numbers(std::ssize(all), std::ssize(types) - text_count);
    Names names;
    Index row = 0;
    for_each([&](const Answer& answer) {
      NamedValues cells = to_columns(answer);
      std::size_t text_column = 0;
      Index number_column = 0;
      for (std::size_t c = 0; c < types.size(); ++c) {
        auto& [name, value] = cells.at(c);
        if (row == 0) names.push_back(std::move(name));
        if (types[c] != ColumnType::text) {
          numbers(row, number_column++) = number_in(value);
        } else if (auto* text = std::get_if<std::string>(&value)) {
          texts[text_column++].emplace_back(std::move(*text));
        } else {
          texts[text_column++].emplace_back();
        }
      }
      ++row;
    });
    return nb::make_tuple(text_objects(names), types, texts, array_of(std::move(numbers)));
  }

  [[nodiscard]] nb::str picture(bool is_report, const nb::dict& given) const {
    PictureOptions options;
    read(given, "plot", options.plot);
    read(given, "note", options.note);
    read(given, "title", options.title);
    read(given, "show_regions", options.show_regions);
    std::string text;
    run_job([&](Job& job) {
      options.cancelled = job.is_cancelled();
      text = is_report ? report_html({all.begin(), all.end()}, options) : figure_svg(all.at(0), options);
    });
    return text_object(text);
  }

 private:
  [[nodiscard]] static double number_in(const Value& value) {
    if (const auto* number = std::get_if<double>(&value)) return *number;
    if (const auto* whole = std::get_if<std::int64_t>(&value)) return static_cast<double>(*whole);
    if (const auto* truth = std::get_if<bool>(&value)) return *truth ? 1 : 0;
    return missing<double>;
  }

  /// Without the GIL: a long batch takes a while to word, and the text runs a black box.
  void for_each(const std::function<void(const Answer&)>& visit) const {
    run_job([&](Job& job) {
      for (auto answer = all.begin(); answer != all.end() && !job.cancelled; ++answer) visit(*answer);
    });
  }
};

/// One line of `inspect` or `evaluate`: its JSON, and its columns as a dictionary.
template <class Found>
[[nodiscard]] nb::tuple record_of(const Found& found) {
  nb::dict row;
  for (const auto& [name, value] : to_columns(found)) {
    row[text_object(name)] = std::visit(
        []<class Held>(const Held& held) -> nb::object {
          if constexpr (std::same_as<Held, std::monostate>) {
            return nb::none();
          } else {
            return nb::cast(held);
          }
        },
        value);
  }
  return nb::make_tuple(text_object(to_json(found)), row);
}

inline void bind_findings(nb::module_& module) {
  nb::enum_<ColumnType>(module, "ColumnType")
      .value("number", ColumnType::number)
      .value("whole_number", ColumnType::whole_number)
      .value("truth", ColumnType::truth)
      .value("text", ColumnType::text);
  nb::class_<Answers>(module, "Answers")
      .def("__len__", [](const Answers& answers) { return answers.all.size(); })
      .def("take", &Answers::take)
      .def("json", &Answers::json)
      .def("text", &Answers::text)
      .def("columns", &Answers::columns)
      .def("figure",
           [](const Answers& answers, const nb::dict& given) { return answers.picture(false, given); })
      .def("report",
           [](const Answers& answers, const nb::dict& given) { return answers.picture(true, given); });
  module.def("save", [](const nb::bytes& path, std::string_view text) {
    save(std::string(path.c_str(), path.size()), text);
  });
}

}  // namespace explore::python
