#pragma once

#include "explore/explainers/class_subspaces.hpp"
#include "explore/explainers/rolex.hpp"
#include "explore/study/batch.hpp"
#include "explore/study/claims.ipp"
#include "explore/study/study.hpp"

namespace explore {

EXPLORE_INLINE Data Study::with_background(Data data, const Table& background) {
  if (!background.rows.empty()) data.set_background(background);
  return data;
}

EXPLORE_INLINE Answer Study::answer(const Request& request, const Row& row) const {
  const auto inquiry = std::make_shared<const detail::Inquiry>(parts_, request);
  Budget budget = detail::budget_of(request);
  if (request.on_progress)
    budget.on_progress = [&](const Progress& work) { request.on_progress({row.number, work}); };
  Answer found;
  try {
    found = detail::Examination::run(inquiry, row, budget, request.threads);
  } catch (const Error& error) {
    detail::fail(detail::place_of(row), error.what());
  }
  detail::RowWarnings warnings(*inquiry);
  warnings.note(found);
  warnings.finish();
  return found;
}

EXPLORE_INLINE std::vector<Answer> Study::answers(const Request& request, const Table& table) const {
  std::vector<Row> rows = data().rows(table);
  auto row = rows.begin();
  const auto next = [&] { return row == rows.end() ? std::nullopt : std::optional(std::move(*row++)); };
  std::vector<Answer> result;
  for_each_answer(request, {next}, [&](Answer found) { result.push_back(std::move(found)); });
  return result;
}

EXPLORE_INLINE void Study::for_each_answer(const Request& request, const RowStream& rows,
                                           const std::function<void(Answer)>& deliver) const {
  if (!rows.next || !deliver)
    detail::fail("a batch needs a function for its next row, and one for its answers.");
  detail::Batch(std::make_shared<const detail::Inquiry>(parts_, request), request, rows.next, deliver)
      .run(!rows.may_wait);
}

EXPLORE_INLINE std::vector<MethodEvaluation> Study::evaluate(
    const Request& request, const std::vector<Row>& rows,
    const std::function<void(const std::string&)>& on_start) const {
  using namespace detail;
  require_classes(data());
  require_regions(model(), "evaluate", "Ask for lime, which gives its own fidelity.");
  Request as_lime = request;  // It has all the options that matter: the neighbourhood, and LIME's own.
  as_lime.question = Question::lime;
  as_lime.of_class.clear();
  const auto inquiry = std::make_shared<const Inquiry>(parts_, std::move(as_lime));
  const ChosenNeighbourhood& neighbourhood = *inquiry->neighbourhood;
  const PreparedModel<double>& asked_model = inquiry->model();
  if (rows.empty()) fail("there is no instance to evaluate on. Give some rows.");

  const double seconds_a_method = request.time_limit.value_or(0) * static_cast<double>(rows.size());
  EvaluationOptions options{.seed = request.seed,
                            .budget = {.seconds = seconds_a_method, .cancelled = request.cancelled},
                            .threads = request.threads};
  Matrix<double> instances(std::ssize(rows), std::ssize(data().features()));
  RowWarnings warnings(*inquiry);
  for (Index r = 0; r < instances.rows(); ++r) {
    check_size(data().features(), rows[r].x.size(), "an instance");
    warnings.note(rows[r]);
    instances.row(r) = rows[r].x;
    options.labels.push_back(rows[r].true_class);
  }

  std::vector<MethodEvaluation> evaluations;
  const auto is_cancelled = [&] { return request.cancelled && request.cancelled(); };
  // A fit stops just after its method's time is up, so one that was cut short is never counted.
  std::optional<Meter> method_clock;
  const Budget unlimited{.seconds = 0};
  const auto must_stop = [&] {
    constexpr double grace_seconds = 0.1;
    return is_cancelled() ||
           (seconds_a_method > 0 && method_clock->seconds() > seconds_a_method + grace_seconds);
  };
  const Budget of_a_fit{.seconds = 0, .cancelled = must_stop};
  const auto add = [&](const std::string& method, const auto& explain) {
    if (is_cancelled()) return;
    if (on_start) on_start(method);
    method_clock.emplace(unlimited);
    const Evaluation scores = explore::evaluate(asked_model, instances, explain, neighbourhood, options);
    if (scores.stopped_by != StopReason::cancelled && !is_cancelled())
      evaluations.push_back({scores, method, inquiry});
  };
  const BlackBox<double> black_box(asked_model);
  add("explore",
      [&](const Vector<double>& x, std::uint64_t /*seed*/) { return ClassSubspaces(asked_model, x); });
  add("lime", [&](const Vector<double>& x, std::uint64_t seed) {
    LimeOptions fit = *inquiry->lime;
    fit.fidelity_samples = 1;
    fit.seed = seed;
    Meter meter(of_a_fit);
    return inquiry->lime_at(x, fit, meter).surrogate;
  });
  add("rolex", [&](const Vector<double>& x, std::uint64_t seed) {
    Meter meter(of_a_fit);
    return rolex_of(black_box, x, data().background(), neighbourhood.around(x), {.seed = seed}, meter);
  });
  return evaluations;
}

}  // namespace explore
