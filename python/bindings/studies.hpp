#pragma once

#include "audits.hpp"
#include "findings.hpp"
#include "frame.hpp"
#include "live.hpp"
#include "models.hpp"

namespace explore::python {

using RowNumbers = std::vector<std::optional<std::size_t>>;

/// A Study that takes Python's tables and options.
class BoundStudy {
 public:
  /// `background` is a table or None.
  template <class Held>
  BoundStudy(const Held& model, const nb::dict& given, nb::handle background) {
    StudyOptions options = study_options_of(given);
    options.on_warning = [](const std::string& message) { pending_warnings.push_back(message); };
    std::optional<Frame> frame;
    if (!background.is_none()) frame.emplace(background, "the background");
    run_job([&](Job& job) {
      Data data(model, std::move(options));
      if (frame) read_background(*frame, data, job);
      if (!job.cancelled) study_.emplace(model, std::move(data));
    });
  }

  [[nodiscard]] const Data& data() const { return study_->data(); }

  /// For each feature, the name of its column in the table.
  [[nodiscard]] nb::list input_columns(nb::handle table) const {
    Frame frame(table, "the data");
    return text_objects(data().reader(frame).input_names());
  }

  /// `numbers` replaces the rows' own, unless it is empty. A lone instance has none. `ids` does the same.
  [[nodiscard]] Answers answers(const std::string& command, const nb::dict& given, nb::handle table,
                                const RowNumbers& numbers, const Names& ids, nb::handle on_tick) const {
    Request request = request_of(command, given);
    Frame frame(table, "the data");
    Answers answers;
    const auto work = [&](Job& job) {
      request.cancelled = job.is_cancelled();
      RowReader reader = data().reader(frame);
      study_->for_each_answer(request, stream_of(reader, numbers, ids), [&](Answer answer) {
        job.collect_warnings();  // A row's arise on the thread that delivers it.
        answers.all.push_back(std::move(answer));
        ++job.rows_done;
      });
    };
    run_job(work, on_tick);
    return answers;
  }

  /// Its arguments are those of `answers`. A part of an audit has no summary, and writes no file.
  [[nodiscard]] Audited audit(const nb::dict& given, bool is_a_part, nb::handle table,
                              const RowNumbers& numbers, const Names& ids, nb::handle on_tick) const {
    AuditJob job(given);
    Frame frame(table, "the data");
    std::optional<Frame> to_check;  // A bad row is found before a file is replaced.
    if (!job.options.output.empty()) to_check.emplace(table, "the data");
    const auto form = [&](const AuditRowHandler& keep) -> std::optional<AuditSummary> {
      if (to_check) {
        for (RowReader rows = data().reader(*to_check, job.options.group); rows.next();) continue;
      }
      RowReader reader = data().reader(frame, job.options.group);
      const RowStream rows = stream_of(reader, numbers, ids);
      if (!is_a_part) return explore::audit(*study_, rows, job.request, job.options, keep);
      audit_rows(*study_, rows, job.request, job.options, keep);
      return std::nullopt;
    };
    return job.run(form, on_tick);
  }

  /// Its arguments are those of `answers`. Of the background, rows that the model cannot take are left out.
  [[nodiscard]] LivePage live_page(const nb::dict& given, nb::handle table, bool is_background,
                                   const RowNumbers& numbers, const Names& ids, int port) const {
    const Request request = request_of("explain", given);
    const PictureOptions options = picture_options_of(given);
    Frame frame(table, is_background ? "the background" : "the data");
    std::optional<LivePage> page;
    run_job([&](Job& job) {
      RowReader reader = is_background ? data().background_reader(frame) : data().reader(frame);
      std::vector<Row> rows;
      if (is_background) {
        rows = all_rows(reader, &RowReader::next_of_background, job);
        std::erase_if(rows, [](const Row& row) { return !row.flaw.empty(); });
      } else {
        const RowStream stream = stream_of(reader, numbers, ids);
        for (auto row = stream.next(); row && !job.cancelled; row = stream.next())
          rows.push_back(std::move(*row));
      }
      page.emplace(*study_, std::move(rows), request, options, port);
    });
    return *page;
  }

  /// `table` has the rows of the parts.
  [[nodiscard]] Audited summarise(const nb::dict& given, nb::handle table) const {
    AuditJob job(given);
    Frame frame(table, "the audited rows");
    const auto form = [&](const AuditRowHandler& keep) {
      return summarise_audit(*study_, frame, job.request, job.options, keep);
    };
    return job.run(form, nb::none());
  }

  /// The text, and a record for each method.
  [[nodiscard]] nb::tuple evaluate(const nb::dict& given, nb::handle table) const {
    Request request = request_of("evaluate", given);
    Frame frame(table, "the data");
    std::vector<MethodEvaluation> evaluations;
    run_job([&](Job& job) {
      request.cancelled = job.is_cancelled();
      RowReader reader = data().reader(frame);
      evaluations = study_->evaluate(request, all_rows(reader, &RowReader::next, job));
    });
    nb::list records;
    for (const MethodEvaluation& evaluation : evaluations) records.append(record_of(evaluation));
    return nb::make_tuple(text_object(to_text(evaluations)), records);
  }

  /// The text, and one record. The second model is another study's, or else one under this study's options.
  [[nodiscard]] nb::tuple verify(const nb::dict& given, const BoundStudy* other_study,
                                 const Model* other_model) const {
    Request request = request_of("verify", given);
    Claim claim;
    read(given, "ignores", claim.ignores);
    read(given, "increasing", claim.increasing);
    read(given, "decreasing", claim.decreasing);
    read(given, "always", claim.always);
    if (other_study != nullptr) claim.same_as = other_study->study_;
    std::optional<CheckedClaim> checked;
    run_job([&](Job& job) {
      request.cancelled = job.is_cancelled();
      if (other_model != nullptr) claim.same_as = study_->with_model(*other_model);
      checked = study_->verify(claim, request);
    });
    nb::list records;
    records.append(record_of(*checked));
    return nb::make_tuple(text_object(to_text(*checked)), records);
  }

  [[nodiscard]] nb::tuple inspect() const {
    nb::list records;
    records.append(record_of(*study_));
    return nb::make_tuple(text_object(to_text(*study_)), records);
  }

  /// The numbers that the model reads. A row that it cannot take has an infinite one.
  [[nodiscard]] Matrix<double> instances(nb::handle table) const {
    Frame frame(table, "the background");
    Matrix<double> all(static_cast<Index>(frame.rows()), std::ssize(data().features()));
    run_job([&](Job& job) {
      RowReader reader = data().background_reader(frame);
      for (Index r = 0; r < all.rows() && !job.cancelled; ++r)
        all.row(r) = reader.next_of_background().value().x;
    });
    return all;
  }

  /// The model's own at each instance, whatever the decision rule.
  [[nodiscard]] Array confidences(const Model& own, nb::handle instances) const {
    const Matrix<double> points = matrix_of(instances);
    Matrix<double> all(points.rows(), std::ssize(own.classes()));
    run_job([&](Job& job) {
      const Model model = data().describe(own);
      pending_warnings.clear();  // They are for one who writes it.
      for (Index r = 0; r < all.rows() && !job.cancelled; ++r)
        all.row(r) = model.confidence(points.row(r).transpose());
    });
    return array_of(std::move(all));
  }

 private:
  /// All must outlive the result.
  [[nodiscard]] static RowStream stream_of(RowReader& reader, const RowNumbers& numbers, const Names& ids) {
    return {[&] {
      std::optional<Row> row = reader.next();
      if (row && !numbers.empty()) row->number = numbers.at(reader.rows_read() - 1);
      if (row && !ids.empty()) row->id = ids.at(reader.rows_read() - 1);
      return row;
    }};
  }

  [[nodiscard]] static std::vector<Row> all_rows(RowReader& reader, std::optional<Row> (RowReader::*next)(),
                                                 const Job& job) {
    std::vector<Row> rows;
    for (auto row = (reader.*next)(); row && !job.cancelled; row = (reader.*next)())
      rows.push_back(std::move(*row));
    return rows;
  }

  static void read_background(Frame& frame, Data& data, const Job& job) {
    RowReader reader = data.background_reader(frame);
    data.adopt_columns(reader);
    const std::vector<Row> rows = all_rows(reader, &RowReader::next_of_background, job);
    if (!job.cancelled) data.set_background(rows, frame.name());
  }

  std::optional<Study> study_;  ///< Set by the constructor.
};

/// For each of the model's features, the name of its column in the table.
[[nodiscard]] inline nb::list input_columns(const Model& model, const nb::dict& given, nb::handle table) {
  Frame frame(table, "the background");
  return text_objects(Data(model, study_options_of(given)).background_reader(frame).input_names());
}

inline void bind_studies(nb::module_& module) {
  using namespace nb::literals;
  module.def("take_warnings", [] { return text_objects(std::exchange(pending_warnings, {})); });
  module.def("input_columns", &input_columns);
  nb::class_<BoundStudy>(module, "Study")
      .def(nb::init<const Model&, const nb::dict&, nb::handle>(), "model"_a, "options"_a,
           "background"_a.none())
      .def_static("of_black_box",
                  [](nb::handle function, const std::vector<nb::dict>& features, Names classes,
                     const nb::dict& options, nb::handle background) {
                    return BoundStudy(black_box_of(function, features, std::move(classes)), options,
                                      background);
                  })
      .def("features", [](const BoundStudy& study) { return feature_objects(study.data().features()); })
      .def("classes", [](const BoundStudy& study) { return text_objects(study.data().classes()); })
      .def("is_regressor", [](const BoundStudy& study) { return study.data().options().regressor; })
      .def("describe",
           [](const BoundStudy& study, const Model& model) { return study.data().describe(model); })
      .def("schema", [](const BoundStudy& study) { return study.data().proposed_schema(); })
      .def("input_columns", &BoundStudy::input_columns)
      .def("answers", &BoundStudy::answers, "command"_a, "options"_a, "table"_a, "numbers"_a, "ids"_a,
           "on_tick"_a.none())
      .def("audit", &BoundStudy::audit, "options"_a, "is_a_part"_a, "table"_a, "numbers"_a, "ids"_a,
           "on_tick"_a.none())
      .def("live_page", &BoundStudy::live_page)
      .def("image", [](const BoundStudy& study) { return study.data().options().image; })
      .def("summarise", &BoundStudy::summarise)
      .def("evaluate", &BoundStudy::evaluate)
      .def("verify", &BoundStudy::verify, "options"_a, "other_study"_a.none(), "other_model"_a.none())
      .def("inspect", &BoundStudy::inspect)
      .def("instances",
           [](const BoundStudy& study, nb::handle table) { return array_of(study.instances(table)); })
      .def("confidences", &BoundStudy::confidences);
}

}  // namespace explore::python
