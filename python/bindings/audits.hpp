#pragma once

#include <deque>

#include "findings.hpp"
#include "frame.hpp"
#include "options.hpp"

namespace explore::python {

/// An audit's rows, and unless they are only a part of one, its summary.
struct Audited {
  std::deque<AuditRow> rows;
  std::optional<AuditSummary> summary;
};

[[nodiscard]] inline AuditOptions audit_options_of(const nb::dict& given) {
  AuditOptions options;
  using Groupings = std::vector<std::pair<std::string, std::vector<double>>>;
  for (auto& [column, cuts] : value_or<Groupings>(given, "group")) options.group.emplace_back(column, cuts);
  using Sources = std::vector<std::tuple<std::string, std::string, std::string>>;
  for (auto& [role, name, sha256] : value_or<Sources>(given, "sources"))
    options.sources.push_back({role, name, sha256});
  const auto path_of = [&](const char* key) {
    const auto path = value_or(given, key, nb::bytes(""));
    return std::string(path.c_str(), path.size());
  };
  options.output = path_of("output_file");
  options.report = path_of("report_file");
  read(given, "settings", options.settings);
  read(given, "favourable", options.favourable);
  read(given, "reasons", options.reasons);
  read(given, "resume", options.resume);
  read(given, "title", options.title);
  read(given, "note", options.note);
  read(given, "plot", options.plot);
  return options;
}

/// Runs one of the library's three forms of an audit, as a job.
class AuditJob {
 public:
  explicit AuditJob(const nb::dict& given)
      : request(request_of("explain", given)),
        options(audit_options_of(given)),
        earlier_warnings_(value_or<Names>(given, "warnings")) {}

  Request request;
  AuditOptions options;

  [[nodiscard]] Audited run(const std::function<std::optional<AuditSummary>(const AuditRowHandler&)>& form,
                            nb::handle on_tick) {
    Audited audited;
    const auto work = [&](Job& job) {
      request.cancelled = job.is_cancelled();
      options.warnings = [&] {
        job.collect_warnings();
        Names all = earlier_warnings_;
        all.insert(all.end(), job.warnings().begin(), job.warnings().end());
        return all;
      };
      audited.summary = form([&](const AuditRow& row) {
        job.collect_warnings();  // A row's arise on the thread that delivers it.
        audited.rows.push_back(row);
        ++job.rows_done;
      });
    };
    run_job(work, on_tick);
    return audited;
  }

 private:
  Names earlier_warnings_;
};

inline void bind_audits(nb::module_& module) {
  nb::class_<Audited>(module, "Audited")
      .def("__len__", [](const Audited& audited) { return audited.rows.size(); })
      .def("columns", [](const Audited& audited) { return columns_of(audited.rows); })
      .def("text", [](const Audited& audited) { return text_object(to_text(audited.summary.value())); })
      .def("json", [](const Audited& audited) { return text_object(to_json(audited.summary.value())); });
}

}  // namespace explore::python
