#include "pictures.hpp"

#include "console.hpp"
#include "explore/view/report.hpp"
#include "explore/view/save.hpp"
#include "explore/view/svg.hpp"
#include "settings.hpp"
#include "wording.hpp"

namespace explore::cli {
namespace {

namespace fs = std::filesystem;

void check_destination(const Options& o, std::string_view option, const fs::path& path) {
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

std::optional<FeaturePair> chosen_pair(const Job& job) {
  if (job.options().plot.empty()) return std::nullopt;
  const Names names = split_list(job.options().plot);
  if (names.size() != 2) fail("--plot names ", counted(names.size(), "feature"), ". Give two, as in A,B.");
  const FeaturePair pair{feature_in("--plot", names[0], job.features()),
                         feature_in("--plot", names[1], job.features())};
  if (pair.horizontal == pair.vertical)
    fail("--plot names ", in_quotes(names[0]), " twice. Give two different features.");
  for (const Index i : {pair.horizontal, pair.vertical}) {
    if (job.features()[i].kind == FeatureKind::category)
      fail("--plot: ", in_quotes(job.feature_names()[i]),
           " is a category, so it has no axis. Give two numeric features.");
  }
  return pair;
}

Outline<double> outline_around(const Job& job, const Point& x) {
  const Options& o = job.options();
  const ChosenNeighbourhood neighbourhood(job);
  Outline<double> outline{box_around(job.model(), x, neighbourhood), o.ball || !o.gaussian.empty(),
                          neighbourhood.description()};
  outline.description[0] = static_cast<char>(std::toupper(outline.description[0]));
  if (!outline.round) return outline;
  if (!o.ball) outline.description += ", drawn at two deviations";
  const Names deviations =
      value_for_each("--gaussian", o.gaussian, job.features(), concat(Gaussian{}.deviations[0]));
  const Box<double> domain = detail::domain_around(job.features(), x);
  for (const Index i : detail::varying_axes(outline.box)) {
    const double reach =
        (o.ball ? *o.ball : 2 * number_in("--gaussian", deviations[i])) * (domain.upper[i] - domain.lower[i]);
    outline.box.lower[i] = x[i] - reach;
    outline.box.upper[i] = x[i] + reach;
  }
  return outline;
}

}  // namespace

Pictures::Pictures(const Job& job) : job_(&job), pair_(chosen_pair(job)) {
  const Options& o = job.options();
  check_destination(o, "--svg", o.svg);
  check_destination(o, "--report", o.report);
  if (!o.svg.empty() && fs::absolute(o.svg).lexically_normal() ==
                            fs::absolute(o.report.empty() ? "." : o.report).lexically_normal())
    fail("--svg and --report name the same file. Give each its own.");
  if (!wanted() && (pair_ || !o.note.empty() || o.show_regions))
    warn("--plot, --note and --show-regions have no effect without --svg or --report.");
}

bool Pictures::wanted() const {
  return !job_->options().svg.empty() || !job_->options().report.empty();
}

Findings<double> Pictures::start(const Row& row) const {
  Findings<double> findings{
      .x = row.x, .true_class = row.true_class, .neighbourhood = outline_around(*job_, row.x)};
  if (row.number) findings.name = concat("Row ", *row.number);
  return findings;
}

void Pictures::add(Findings<double> findings) {
  if (rows_++ == 0 || !job_->options().report.empty()) findings_.push_back(std::move(findings));
}

void Pictures::write() const {
  if (!wanted() || interrupted) return;
  if (findings_.empty()) fail("there is no row to draw. Give --data a file with rows.");
  const Options& o = job_->options();
  const Budget budget{.seconds = o.time_limit, .cancelled = [] { return interrupted.load(); }};
  std::vector<Observation<double>> data;
  for (const Row& row : job_->inputs().background()) data.push_back({row.x, row.true_class});
  std::string note = o.note;
  if (o.threshold) {
    note += concat(note.empty() ? "" : " ", "The model predicts ", job_->classes()[1],
                   " where its confidence in that is above ", detail::as_percent(*o.threshold), ".");
  }
  note += concat(note.empty() ? "" : " ", "Distances are ", units_of(*job_), ".");

  const auto write_to = [](const std::string& path, const std::string& text) {
    if (interrupted) return;
    save(path, text);
    tell(concat("wrote ", path));
  };
  flush();
  if (!o.report.empty()) {
    const std::string title = concat("Decisions of ", fs::path(o.model).filename().string());
    write_to(o.report, report_html(job_->model(), findings_,
                                   {.title = title,
                                    .note = note,
                                    .pair = pair_,
                                    .data = data,
                                    .budget = budget,
                                    .engine = job_->engine()}));
  }
  if (o.svg.empty()) return;
  if (rows_ > 1)
    warn(concat("--svg draws the first of the ", counted(rows_, "row"), ". Choose another with --rows."));
  write_to(o.svg, figure_svg(job_->model(), findings_.front(),
                             {pair_, data, note, o.show_regions, budget, job_->engine()}));
}

}  // namespace explore::cli
