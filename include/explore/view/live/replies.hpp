#pragma once

#include <array>
#include <string>
#include <utility>
#include <vector>

#include "explore/view/answer_report.hpp"
#include "explore/view/live/instance.hpp"
#include "explore/view/live/question.hpp"
#include "explore/view/views_json.hpp"

// The live page's questions about one instance, and their answers.
namespace explore::detail {

/// In the order in which the page asks: what a change of the limits shows in, and then the quicker ones
/// first.
inline constexpr std::array<std::pair<Question, std::string_view>, 6> live_measures{
    {{Question::nearest, "nearest"},
     {Question::counterfactual, "counterfactual"},
     {Question::probabilities, "probabilities"},
     {Question::shap, "shap"},
     {Question::lime, "lime"},
     {Question::anchor, "anchor"}}};

[[nodiscard]] inline Question measure_named(const std::string& name) {
  for (const auto& [measure, known] : live_measures) {
    if (known == name) return measure;
  }
  fail("there is no measure ", in_quotes(name), ". Ask for one of those that are pending.");
}

/// `note` is the user's, for the header.
[[nodiscard]] inline PageJson row_reply(LiveInstance& instance, const LiveQuestion& question,
                                        const std::string& note, const Budget& budget) {
  constexpr std::size_t most_region_bytes = 2'000'000;
  if (question.has("measure")) instance.measure(measure_named(question.text("measure")), budget);
  const auto [answer, pending] = instance.so_far();
  const LiveSetup& setup = instance.setup();
  const Inquiry& asked = *setup.inquiry;
  const Findings<double> findings = drawable(answer);
  const Account account = account_of(answer);
  PageJson row = row_json(asked.model(), findings, account);
  row["confidence"] = values_json(answer.confidence);
  const bool has_change = answer.counterfactuals && !answer.counterfactuals->counterfactuals.empty();
  row["counterfactual"] =
      has_change ? values_json(answer.counterfactuals->counterfactuals[0].point) : PageJson();

  std::vector<FeaturePair> pairs = pairs_to_plot(asked.model().features(), findings, 1);
  const std::optional<FeaturePair> chosen = question.choice().pair;
  if (chosen && !std::isnan(findings.x[chosen->horizontal] + findings.x[chosen->vertical])) pairs = {*chosen};
  for (const FeaturePair pair : pairs) {
    const std::shared_ptr<const Slice> plane = setup.slice_through(findings.x, pair, budget);
    SceneWriter scenes(SceneWriter::Sharing::in_place);
    PageJson picture = slice_json(asked.model(), findings, *plane, *setup.dots, account, scenes);
    if (question.flag("regions"))
      picture["regions"] = pack_regions(*plane, in_plane(findings.x, pair), most_region_bytes);
    row["pictures"].push_back(std::move(picture));
  }
  PageJson reply{{"row", std::move(row)},
                 {"pending", PageJson::array()},
                 {"limits", limits_note(asked)},
                 {"note", request_note(asked, note)},
                 {"warnings", setup.warnings(answer)}};
  for (const auto& [measure, name] : live_measures) {
    if (std::count(pending.begin(), pending.end(), measure) > 0) reply["pending"].push_back(name);
  }
  return reply;
}

[[nodiscard]] inline PageJson plane_reply(const Viewer& viewer, const LiveQuestion& question,
                                          SceneWriter& scenes) {
  const TourPath<double> path(viewer.features(), viewer.findings);
  PlaneView view = question.has("turn")
                       ? plane_view(viewer, path.at(question.number("turn")), Framing::moving)
                       : plane_view(viewer, question.choice().directions);
  return {{"picture", plane_json(viewer, std::move(view), scenes)}, {"features", path.features()}};
}

/// `name` is that of a view other than the slice.
[[nodiscard]] inline PageJson view_reply(LiveInstance& instance, const std::string& name,
                                         const LiveQuestion& question, const Budget& budget) {
  const ViewChoice choice = question.choice();
  const bool follows_nearest = (name == "plane" && !choice.directions) ||
                               (name == "cube" && !choice.triple) || (name == "curve" && !choice.feature);
  if (follows_nearest) instance.measure(Question::nearest, budget);
  const Answer answer = instance.so_far().first;
  const Inquiry& asked = *instance.setup().inquiry;
  const Findings<double> findings = drawable(answer);
  const Viewer viewer{asked.model(),      findings, *instance.setup().dots,
                      account_of(answer), budget,   asked.request.engine};
  SceneWriter scenes(SceneWriter::Sharing::in_place);
  if (name == "plane") return plane_reply(viewer, question, scenes);
  if (name == "cube") return {{"cube", cube_json(viewer, cube_view(viewer, choice.triple), scenes)}};
  if (name == "curve") return {{"curve", curve_json(curve_view(viewer, choice.feature))}};
  const ImageShape shape = choice_of(asked.names, {.view = ViewKind::image}).image.value();
  return {{"image", image_json(image_view(asked.model(), findings, shape, viewer.account))}};
}

/// The instances share one setup. The second, if there is one, is the pinned one.
[[nodiscard]] inline PageJson report_reply(const std::vector<std::shared_ptr<LiveInstance>>& instances,
                                           const ViewChoice& choice, const PictureOptions& options,
                                           const Budget& budget) {
  std::vector<Answer> answers;
  for (const std::shared_ptr<LiveInstance>& instance : instances) {
    for (const auto& [measure, name] : live_measures) instance->measure(measure, budget);
    answers.push_back(instance->so_far().first);
  }
  if (answers.size() > 1) answers[1].name += ", pinned";
  const LiveSetup& setup = instances[0]->setup();
  return {
      {"html",
       report_of(*setup.inquiry, answers,
                 {.title = options.title, .note = options.note, .data = setup.observations, .budget = budget},
                 choice, {.limits = limits_note(*setup.inquiry), .rows_with_views = answers.size()})}};
}

}  // namespace explore::detail
