#include "audit.hpp"

#include "audit_inputs.hpp"
#include "audit_progress.hpp"
#include "explore/view/audit.hpp"
#include "pictures.hpp"
#include "printer.hpp"
#include "request.hpp"

namespace explore::cli {
namespace {

void check_audit_files(const Options& o) {
  if (o.output_file == "score" || o.output_file == "confidence")
    fail("--output names the audit's CSV file. For what SHAP explains, give --shap-output ", o.output_file,
         ".");
  if (o.output_file == "-") fail("--output takes a file. For the rows on standard output, give --csv.");
  check_destination(o, "--output", o.output_file);
  check_destination(o, "--output", o.output_file.empty() ? "" : o.output_file + ".journal");
  check_destination(o, "--report", o.report);
  if (o.report.empty() && (!o.plot.empty() || !o.note.empty()))
    warn("--plot and --note have no effect without --report.");
}

/// The options that the library never sees as such.
std::vector<std::pair<std::string, std::string>> own_settings(const Options& o) {
  std::vector<std::pair<std::string, std::string>> settings{{"--rows", o.rows},
                                                            {"--background-rows", o.background_rows},
                                                            {"--no-header", o.no_header ? "yes" : ""},
                                                            {"--decimal", o.decimal},
                                                            {"--engine", o.engine}};
  std::erase_if(settings, [](const auto& setting) { return setting.second.empty(); });
  return settings;
}

}  // namespace

int audit_file(const Command& command, const Options& o) {
  check_audit_files(o);
  Names warnings;
  std::optional<ProgressLine> progress;
  AuditInputs inputs(o, [&](const std::string& message) {
    if (progress) progress->hide();
    warn(message);
    warnings.push_back(message);
  });
  progress.emplace(inputs.rows());
  const AuditOptions options{.group = inputs.groups(),
                             .favourable = o.favourable,
                             .reasons = o.reasons,
                             .output = o.output_file,
                             .resume = o.resume,
                             .report = o.report,
                             .title = concat("Audit of ", std::filesystem::path(o.model).filename().string()),
                             .note = o.note,
                             .plot = o.plot.empty() ? Names{} : split_list(o.plot),
                             .sources = inputs.sources(),
                             .settings = own_settings(o),
                             .warnings = [&] { return warnings; },
                             .on_progress =
                                 [&](const AuditProgress& now) {
                                   progress->show(now);
                                   if (now.stage == AuditProgress::Stage::writing) begin_writing();
                                 }};
  Printer printer(o, true);
  const auto print_row = [&](const AuditRow& row) {
    if (!o.csv) return;
    progress->hide();
    printer.print_cells(to_columns(row));
  };
  const AuditSummary summary =
      audit(inputs.study(), RowStream{[&] { return inputs.next(); }},
            request_of(command, o, inputs.study().data().features()), options, print_row);
  progress->hide();
  if (!summary.complete) {
    if (!o.output_file.empty())
      tell(concat("to go on with ", o.output_file, ", run the same command with --resume."));
    return interrupted_status;
  }
  if (!o.csv) print(o.json ? to_json(summary) + '\n' : to_text(summary));
  flush();
  for (const std::string& path : {o.output_file, o.report}) {
    if (!path.empty()) tell(concat("wrote ", path));
  }
  return 0;
}

}  // namespace explore::cli
