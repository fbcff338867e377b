#pragma once

#include <deque>

#include "columns.hpp"
#include "options.hpp"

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
    for_each(all,
             [&](const Answer& answer) { text.append(text.size() > 1 ? "," : "").append(to_json(answer)); });
    return text_object(text + "]");
  }

  /// As the program prints them.
  [[nodiscard]] nb::str text() const {
    std::string text;
    BatchSummary summary;
    for_each(all, [&](const Answer& answer) {
      if (text.empty()) text = text_heading(answer);
      text += to_text(answer);
      summary.add(answer);
    });
    return text_object(text + summary.text());
  }

  [[nodiscard]] nb::str figure(const nb::dict& given) const {
    return drawn(given, [&](const PictureOptions& options) { return figure_svg(all.at(0), options); });
  }
  [[nodiscard]] nb::str view(const nb::dict& given) const {
    return drawn(given, [&](const PictureOptions& options) { return view_json(all.at(0), options); });
  }
  [[nodiscard]] nb::str report(const nb::dict& given) const {
    return drawn(given, [&](const PictureOptions& options) {
      return report_html({all.begin(), all.end()}, options);
    });
  }

  [[nodiscard]] static nb::str drawn(const nb::dict& given,
                                     const std::function<std::string(const PictureOptions&)>& draw) {
    PictureOptions options = picture_options_of(given);
    std::string text;
    run_job([&](Job& job) {
      options.cancelled = job.is_cancelled();
      text = draw(options);
    });
    return text_object(text);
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
      .def("columns", [](const Answers& answers) { return columns_of(answers.all); })
      .def("figure", &Answers::figure)
      .def("view", &Answers::view)
      .def("report", &Answers::report);
  module.def("save", [](const nb::bytes& path, std::string_view text) {
    save(std::string(path.c_str(), path.size()), text);
  });
}

}  // namespace explore::python
