#pragma once

#include <atomic>
#include <filesystem>
#include <memory>
#include <optional>
#include <utility>

#include "explore/present/audit/row.hpp"
#include "explore/study/batch.hpp"
#include "explore/view/audit/journal.hpp"
#include "explore/view/audit/page.hpp"
#include "explore/view/audit/pictures.hpp"

namespace explore::detail {

/// Examines a stream of rows under a plan.
class RowAuditor {
 public:
  /// `rows` must outlive this.
  RowAuditor(std::shared_ptr<const AuditPlan> plan, Request request, const RowStream& rows)
      : plan_(std::move(plan)),
        rows_(rows),
        request_(std::move(request)),
        next_([this] { return next(); }),
        deliver_([this](const Answer& answer) { deliver(answer); }),
        batch_(plan_->inquiry, request_, next_, deliver_) {
    if (!rows.next) fail("an audit needs a function for its next row.");
    request_.question = Question::explain;
    request_.cancelled = [this, given = request_.cancelled] {
      if (given && given()) is_cancelled_ = true;
      return is_cancelled_.load();
    };
  }

  /// Passes over a row that an earlier run has examined. False if the next is not that row under this model.
  [[nodiscard]] bool passes_over(const AuditRow& earlier) {
    const std::optional<Row> row = next();
    if (!row) return false;
    batch_.note_earlier(*row);
    const Answer now = Examination::prediction(plan_->inquiry, *row);
    constexpr double drift = 1e-9;  // Another processor may sum in another order.
    bool is_the_same = row->number == earlier.number && row->id == earlier.id &&
                       row->labelled == earlier.labelled && row->true_class == earlier.true_class &&
                       now.class_index == earlier.class_index &&
                       user_values(plan_->features(), *row, row->x) == earlier.instance &&
                       std::abs(Telling(now).confidence() - earlier.confidence) <=
                           drift * std::max(1.0, std::abs(earlier.confidence));
    for (std::size_t g = 0; g < plan_->groups.size(); ++g)
      is_the_same = is_the_same && plan_->groups[g].value_of(*row, now.x) == earlier.groups[g].value;
    return is_the_same;
  }

  /// False if it was cancelled. The rows that were handled are then the first ones, without a gap.
  bool run(const AuditRowHandler& on_row) {
    on_row_ = on_row;
    batch_.run(!rows_.may_wait);
    if (has_dropped_labels_) {
      const OptionNames& option = plan_->inquiry->names.option;
      warn(plan_->study.data(),
           concat("the labels are not used, since under ", option("cuts"), " the classes are bands of ",
                  "confidence. For error rates, audit one cut with ", option("threshold"), "."));
    }
    return !is_cancelled_;
  }

 private:
  [[nodiscard]] std::optional<Row> next() {
    std::optional<Row> row = rows_.next();
    if (row && !row->number) row->number = rows_read_;
    ++rows_read_;
    if (row && row->labelled && !plan_->can_use_labels()) drop_label(*row);
    return row;
  }

  void drop_label(Row& row) {
    row.labelled = false;
    row.true_class.reset();
    row.doubt.clear();
    has_dropped_labels_ = true;
  }

  void deliver(const Answer& answer) {
    if (!request_.cancelled()) on_row_(audit_row_of(answer, plan_));
  }

  std::shared_ptr<const AuditPlan> plan_;
  const RowStream& rows_;
  Request request_;
  Batch::NextRow next_;
  std::function<void(Answer)> deliver_;
  Batch batch_;  ///< It refers to the three above.
  AuditRowHandler on_row_;
  std::size_t rows_read_ = 0;
  bool has_dropped_labels_ = false;
  std::atomic<bool> is_cancelled_ = false;
};

/// Takes an audit's rows, and makes its summary and its files.
class AuditWriter {
 public:
  /// The last three must outlive this.
  /// @throws Error for a fault in the options, before any file is touched.
  AuditWriter(const Study& study, const Request& request, const AuditOptions& options,
              const AuditRowHandler& on_row)
      : plan_(std::make_shared<const AuditPlan>(study, request, options)),
        request_(request),
        options_(options),
        on_row_(on_row),
        tallies_(plan_) {
    check_paths();
    if (choice_of(plan_->inquiry->names, {.plot = options.plot}).pair) check_drawable(study.model());
    if (!options.output.empty()) journal_.emplace(plan_, options);
    if (!options.report.empty()) listing_.emplace();
  }

  [[nodiscard]] const std::shared_ptr<const AuditPlan>& plan() const { return plan_; }

  /// Takes the rows of the journal, once `rows` has confirmed each.
  void resume(RowAuditor& rows) {
    if (!journal_) return;
    while (const std::optional<AuditRow> earlier = journal_->next_earlier()) {
      if (is_cancelled()) return;
      if (!rows.passes_over(*earlier))
        journal_->refuse(concat("row ", earlier->number, ", or the model's answer for it, has changed"));
      ++progress_.rows_resumed;
      count(*earlier);
    }
    journal_->go_on();
  }

  void add(const AuditRow& row) {
    if (journal_) journal_->add(row);
    count(row);
  }

  [[nodiscard]] bool is_cancelled() {
    is_cancelled_ = is_cancelled_ || (request_.cancelled && request_.cancelled());
    return is_cancelled_;
  }

  [[nodiscard]] AuditSummary finish(bool has_all_rows) {
    AuditSummary summary = tallies_.summary();
    if (!has_all_rows) return summary;
    if (summary.rows == 0) fail("there is no row to audit. Give at least one.");
    verify_groups(summary);
    if (listing_) write_page(summary, *listing_);
    summary.complete = !is_cancelled_;
    return summary;
  }

 private:
  void check_paths() const {
    namespace fs = std::filesystem;
    const OptionNames& option = plan_->inquiry->names.option;
    if (options_.resume && options_.output.empty())
      fail(option("resume"), " goes on with the file of ", option("output"), ". Give that too.");
    std::error_code fault;
    for (const auto& [field, path] : {std::pair{"output", options_.output}, {"report", options_.report}}) {
      if (fs::exists(path, fault) && !fs::is_regular_file(path, fault))
        fail(option(field), ": ", in_quotes(path.string()), " is not a plain file. Give the path of one.");
      if (path.has_parent_path() && !fs::is_directory(path.parent_path(), fault))
        fail(option(field), ": there is no folder ", in_quotes(path.parent_path().string()),
             ". Create it first.");
    }
    if (options_.output.empty() || options_.report.empty()) return;
    const auto resolved = [&](const fs::path& path) {
      return fs::weakly_canonical(fs::absolute(path), fault);
    };
    const fs::path report = resolved(options_.report);
    if (report == resolved(options_.output) || report == resolved(Journal::path_for(options_.output)))
      fail(option("output"), " and ", option("report"), " name the same file. Give each its own.");
  }

  void count(const AuditRow& row) {
    tallies_.add(row);
    if (listing_) listing_->add(row);
    if (on_row_) on_row_(row);
    ++progress_.rows_done;
    enter(AuditProgress::Stage::rows);
  }

  void enter(AuditProgress::Stage stage) {
    progress_.stage = stage;
    if (options_.on_progress) options_.on_progress(progress_);
  }

  /// Throughout the ranges: the limits of recourse do not narrow the domain.
  void verify_groups(AuditSummary& summary) {
    if (only_runs(plan_->inquiry->model())) return;
    const Request effort{.integer = request_.integer,
                         .one_hot = request_.one_hot,
                         .time_limit = request_.time_limit,
                         .cell_limit = request_.cell_limit,
                         .threads = request_.threads,
                         .cancelled = request_.cancelled};
    for (std::size_t g = 0; g < plan_->groups.size() && !is_cancelled(); ++g) {
      const GroupColumn& column = plan_->groups[g];
      if (!column.can_vary()) continue;
      enter(AuditProgress::Stage::proofs);
      summary.groupings[g].ignored =
          plan_->study.verify({.ignores = {plan_->feature_names()[column.feature.value()]}}, effort);
    }
    (void)is_cancelled();
  }

  void write_page(const AuditSummary& summary, const Listing& listing) {
    if (is_cancelled()) return;
    enter(AuditProgress::Stage::pictures);
    const std::vector<Answer> pictured = explain_most_fragile(summary, request_);
    if (is_cancelled()) return;
    const std::string report = report_of_most_fragile(*plan_, pictured, request_, options_,
                                                      room_for_pictures(listing.bytes(), summary.rows));
    if (is_cancelled()) return;
    enter(AuditProgress::Stage::writing);
    save_audit_page(summary, options_, pictured, report, listing);
  }

  std::shared_ptr<const AuditPlan> plan_;
  const Request& request_;
  const AuditOptions& options_;
  const AuditRowHandler& on_row_;
  Tallies tallies_;
  std::optional<Journal> journal_;
  std::optional<Listing> listing_;
  AuditProgress progress_;
  bool is_cancelled_ = false;
};

}  // namespace explore::detail
