// A program written against studies, links and the reasons for stopping, as they were released. Add to it,
// but never edit what it has.

#include <catch2/catch.hpp>
#include <explore/explore.hpp>
#include <explore/study.hpp>

namespace released_studies {

using namespace explore;

/// Declines where debt is above 60.
Network<double> lender() {
  return Network<double>({{Matrix<double>{{0, 1}}, Vector<double>{{-60.0}}}},
                         {{"income", 0, 100}, {"debt", 0, 100}}, {"approve", "decline"});
}

const Table applicants{
    .columns = {"income", "debt", "label"},
    .rows = {{Value(50), Value(55.0), Value("approve")}, {10, 90, "decline"}, {true, 20, Value()}},
    .name = "applicants"};

/// One row, in which every number is 55.
class OneRow : public TableSource {
 public:
  [[nodiscard]] std::string name() const override { return "one row"; }
  [[nodiscard]] std::vector<std::string> read_header(const WantedColumns& /*wanted*/) override {
    return {"income", "debt"};
  }
  void expect_numbers(const std::vector<std::size_t>& /*columns*/) override {}
  [[nodiscard]] bool advance() override { return ++line_ == 2; }
  [[nodiscard]] std::size_t line() const override { return line_; }
  [[nodiscard]] const std::string& text(std::size_t /*column*/) const override { return cell_; }
  [[nodiscard]] std::optional<double> number(std::size_t /*column*/) override { return 55; }

 private:
  std::size_t line_ = 1;
  std::string cell_ = "55";
};

TEST_CASE("released: links, bands and reasons") {
  const Vector<double> x{{50, 55}};
  for (const Link& link : {Link::softmax(), Link::votes(), Link::logistic(2, 0),
                           Link::monotone([](double lead) { return lead > 0 ? 1.0 : 0.0; })})
    CHECK(link.confidence(Vector<double>{{0, 1}})[1] > 0.5);
  const PreparedModel graded(lender(), DecisionRule{.cuts = {0.001, 0.5}, .link = Link::softmax()});
  CHECK(predict(graded, x) == 1);

  std::string reasons;
  for (const StopReason reason :
       {StopReason::tolerance, StopReason::cells, StopReason::time, StopReason::outlook,
        StopReason::arithmetic, StopReason::capacity, StopReason::cancelled})
    reasons += std::string(to_string(reason)) + " ";
  CHECK(reasons == "tolerance cells time outlook arithmetic capacity cancelled ");

  const auto check_finished = [](const auto& result) {
    const std::optional<StopReason> stopped_by = result.stopped_by;
    const Progress work = result.work;
    CHECK((!stopped_by && work.seconds >= 0));
  };
  const Matrix<double> background{{0, 0}, {100, 100}};
  check_finished(class_probabilities(graded, x));
  check_finished(nearest_boundary(graded, x));
  check_finished(featurewise_distances(graded, x));
  check_finished(nearby_boundaries(graded, x));
  check_finished(feature_interactions(graded, x));
  check_finished(check_decision(graded, x, {x, x}));
  check_finished(count_regions(graded, box_around(graded, x, Cube{0.1})));
  check_finished(counterfactuals(graded, x));
  check_finished(anchor(graded, x, {.budget = {.seconds = 0}}));
  check_finished(shap(lender(), x, background));
  CHECK(lime(lender(), x, background, Cube{0.1}).stopped_by == StopReason::tolerance);
  const FeatureDistances<double> income = featurewise_distances(graded, x).features[0];
  CHECK((income.down_status == Status::none && income.up_status == Status::none));
}

TEST_CASE("released: a study's data") {
  Data data(lender(), StudyOptions{.rule = {},
                                   .columns = {},
                                   .classes = {"yes", "no"},
                                   .schema = std::nullopt,
                                   .label = "",
                                   .model_name = "lender",
                                   .schema_name = "",
                                   .style = OptionStyle::flags,
                                   .on_warning = [](const std::string& /*message*/) {}});
  OneRow source;
  RowReader reader = data.reader(source);
  data.adopt_columns(reader);
  const Row row = reader.next().value();
  CHECK_FALSE(reader.skip());
  CHECK((reader.rows_read() == 1 && reader.table_name() == "one row" && reader.input_names()[1] == "debt"));
  CHECK((row.x[1] == 55 && row.number == 0 && row.table == "one row" && row.line == 2));
  CHECK((!row.labelled && !row.true_class && row.new_categories.empty()));
  OneRow other_source;
  CHECK(data.background_reader(other_source).skip());

  CHECK_FALSE(data.needs_background_for_ranges());
  data.set_background({row}, "reference");
  const Spans box{Span{0, 10}, Span{20, 40}};
  data.set_box(box);
  CHECK(data.centre_of(box).x == data.row({5, 30}).x);

  const Study study(lender(), data);
  CHECK((study.data().background().rows() == 1 && study.data().features().size() == 2));
  CHECK((study.model().classes() == data.classes() && data.options().style != OptionStyle::fields));
  CHECK(to_string(data.range_sources()[0]) == "model");
  for (const RangeSource other :
       {RangeSource::schema, RangeSource::background, RangeSource::box, RangeSource::none})
    CHECK(other != RangeSource::model);
  CHECK_THAT(to_text(study) + to_json(study), Catch::Contains("debt"));
  CHECK_FALSE(to_columns(study).empty());
}

TEST_CASE("released: requests and answers") {
  static_assert(Studiable<Network<double>>);
  const Study study(lender(), applicants);
  const std::vector<Row> rows = study.data().rows(applicants);
  Request request{
      .question = Question::explain,
      .features = {"income", "debt"},
      .radius = PerFeature<Radius>{.all = 0.1, .named = {{"income", Radius(0, 0.2)}}},
      .box = {},
      .gaussian = PerFeature<double>{},
      .ball = std::nullopt,
      .histogram = std::vector<ErrorHistogram>{},
      .switches = {},
      .norm = Norm::l1,
      .units = Units::raw,
      .weights = {},
      .target = "decline",
      .fix = {"income"},
      .only_up = {"debt"},
      .only_down = {},
      .within = {FeatureLimits{.feature = "debt", .lower = 0, .upper = 80}},
      .integer = {},
      .one_hot = {},
      .max_changes = 1,
      .by_class = true,
      .polytopes = true,
      .count = std::nullopt,
      .trade_off = false,
      .methods = std::vector{Question::counterfactual, Question::anchor, Question::shap, Question::lime},
      .least_confidence = 0,
      .near_background = std::nullopt,
      .precision = 1,
      .output = Output::score,
      .of_class = "decline",
      .samples = 100,
      .seed = 1,
      .time_limit = 0,
      .cell_limit = 0,
      .threads = 1,
      .engine = Engine{},
      .work = false,
      .cancelled = [] { return false; },
      .on_progress = [](const BatchProgress& /*progress*/) {}};
  const Answer answer = study.answer(request, rows[0]);
  const Findings<double>& findings = answer;
  CHECK(findings.nearest->boundary->distance == Approx(5));
  CHECK((answer.row.number == 0 && answer.class_index == 0 && answer.confidence[0] > 0.5));
  const NamedValues columns = to_columns(answer);
  CHECK(columns.at(0).first == "row");
  CHECK_THAT(text_heading(answer) + to_text(answer) + to_json(answer), Catch::Contains("decline"));

  const PictureOptions pictures{
      .plot = {"debt", "income"}, .note = "A note", .title = "A title", .show_regions = true};
  check_pictures(study, pictures);
  CHECK_THAT(figure_svg(answer, pictures), Catch::Contains("A note"));
  CHECK_THAT(report_html({answer}, pictures), Catch::Contains("A title"));

  const auto ask = [&](Question question) {
    request.question = question;
    return study.answer_for(request, {50, 55});
  };
  CHECK(ask(Question::predict).scores[1] == -5);
  CHECK(ask(Question::probabilities).probabilities->probabilities[1] == Approx(0.25));
  CHECK(ask(Question::nearest).by_class.size() == 2);
  CHECK(ask(Question::boundaries).boundaries->boundaries.size() == 1);
  CHECK(ask(Question::interactions).interactions->status == Status::exact);
  CHECK(ask(Question::regions).regions->regions == 1);
  CHECK(ask(Question::regions).polytopes.size() == 1);
  const ErrorHistogram error{.feature = "debt", .edges = {0, 10}, .weights = {1}};
  CHECK(study.answer({.histogram = {error}}, rows[0]).probabilities->probabilities[1] == Approx(0.5));
}

TEST_CASE("released: batches") {
  const Study study(lender(), applicants);
  const std::vector<Row> rows = study.data().rows(applicants);
  CHECK(study.answers({.question = Question::predict}, applicants).size() == 3);

  BatchSummary summary;
  auto row = rows.begin();
  const RowStream stream{.next = [&] { return row == rows.end() ? std::nullopt : std::optional(*row++); },
                         .may_wait = false};
  study.for_each_answer({}, stream, [&](const Answer& answer) { summary.add(answer); });
  CHECK_THAT(summary.text(), Catch::Contains("debt"));
  CHECK_THAT(to_text(BatchProgress{.row = 7, .work = {}, .rows_done = 3}), Catch::Contains("7"));

  const std::vector<MethodEvaluation> scores =
      study.evaluate({.samples = 100}, rows, [](const std::string& /*method*/) {});
  CHECK(scores.at(0).method == "explore");
  CHECK(static_cast<const Evaluation&>(scores[0]).fidelity.instances == 1);
  CHECK_THAT(to_text(scores) + to_json(scores[1]), Catch::Contains("lime"));
  CHECK(to_columns(scores[2]).at(0).second == Value("rolex"));
}

}  // namespace released_studies
