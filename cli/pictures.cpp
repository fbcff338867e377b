#include "pictures.hpp"

#include "console.hpp"
#include "explore/view/save.hpp"
#include "records.hpp"
#include "request.hpp"

namespace explore::cli {
namespace {

namespace fs = std::filesystem;

void write_picture(const std::string& path, const std::string& text) {
  if (interrupted) return;
  begin_writing();
  save(path, text);
  end_writing();
  tell(concat("wrote ", path));
}

}  // namespace

void check_destination(const Options& o, std::string_view option, const std::string& given) {
  const fs::path path = given;
  if (path.empty()) return;
  std::error_code fault;
  if (path == "-" || fs::is_directory(path, fault))
    fail(option, ": ", in_quotes(path.string()), " is not a file. Give the path of one.");
  if (path.has_parent_path() && !fs::is_directory(path.parent_path(), fault))
    fail(option, ": there is no folder ", in_quotes(path.parent_path().string()), ". Create it first.");
  for (const std::string& input : {o.model, o.data, o.background, o.schema}) {
    if (fs::equivalent(path, input, fault))
      fail(option, ": ", in_quotes(input), " is one of the inputs. Give another path.");
  }
}

PictureOptions picture_options(const Options& o) {
  const std::map<std::string, ViewKind> kinds{{"slice", ViewKind::slice}, {"plane", ViewKind::plane},
                                              {"tour", ViewKind::tour},   {"cube", ViewKind::cube},
                                              {"curve", ViewKind::curve}, {"image", ViewKind::image}};
  PictureOptions look{.plot = o.plot.empty() ? Names{} : split_list(o.plot),
                      .note = o.note,
                      .title = concat("Decisions of ", fs::path(o.model).filename().string()),
                      .show_regions = o.show_regions,
                      .cancelled = [] { return interrupted.load(); },
                      .view = kinds.at(o.view)};
  for (const std::string& direction : o.along) look.along.push_back(mix_in(direction));
  if (o.views) look.views = static_cast<std::size_t>(*o.views);
  return look;
}

Pictures::Pictures(const Study& study, const Options& o) : options_(&o), look_(picture_options(o)) {
  check_pictures(study, look_);
  check_destination(o, "--svg", o.svg);
  check_destination(o, "--report", o.report);
  if (!o.svg.empty() && !o.report.empty() &&
      fs::absolute(o.svg).lexically_normal() == fs::absolute(o.report).lexically_normal())
    fail("--svg and --report name the same file. Give each its own.");
  if (o.svg.empty() && o.report.empty() && (!o.plot.empty() || !o.note.empty() || o.show_regions))
    warn("--plot, --note and --show-regions have no effect without --svg or --report.");
  if (o.svg.empty() && o.report.empty() && (look_.view != ViewKind::slice || !o.along.empty()))
    warn("--view and --along have no effect without --svg or --report.");
  if (o.report.empty() && !o.svg.empty() && !o.along.empty() && look_.view != ViewKind::plane)
    warn("--along has no effect on this figure. Give --view plane.");
  if (o.svg.empty() && !o.report.empty() && look_.view != ViewKind::slice && o.plot.empty())
    warn("--view has no effect without --svg. A report has every view, as its tabs.");
  if (o.report.empty() && o.views) warn("--views has no effect without --report.");
}

void Pictures::add(Answer answer) {
  if (rows_++ == 0 || !options_->report.empty()) answers_.push_back(std::move(answer));
}

void Pictures::write() const {
  const Options& o = *options_;
  if (answers_.empty() || interrupted) return;
  flush();
  if (!o.report.empty()) write_picture(o.report, report_html(answers_, look_));
  if (o.svg.empty()) return;
  if (rows_ > 1)
    warn(concat("--svg draws the first of the ", counted(rows_, "row"), ". Choose another with --rows."));
  write_picture(o.svg, figure_svg(answers_.front(), look_));
}

}  // namespace explore::cli
