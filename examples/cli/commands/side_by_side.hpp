#pragma once

#include <map>

#include "commands/anchor.hpp"
#include "commands/counterfactual.hpp"
#include "commands/lime.hpp"
#include "commands/shap.hpp"
#include "explore/explainers/leading_feature.hpp"

namespace explore::cli {

/// The command of one explainer alone.
template <class Method>
void run_method(Job& job) {
  const Method method(job);
  job.for_each_instance([&](const Case& c, Answer& answer) {
    const typename Method::Result result = method(c);
    if (answer.format() != Format::text) return method.add_keys(c, result, Keys(answer));
    answer.text += method.text(c, result);
  });
}

/// The explainers of --methods together, and where they disagree.
class SideBySide {
 public:
  /// Each is empty if its method did not run.
  struct Result {
    std::optional<Counterfactuals<double>> counterfactuals;
    std::optional<Anchor<double>> anchor;
    std::optional<ShapValues<double>> shap;
    std::optional<LimeExplanation<double>> lime;
  };

  explicit SideBySide(const Job& job) : job_(&job) {
    const std::string& asked = job.options().methods;
    for (const std::string& name : split_list(asked.empty() ? "counterfactual,anchor,shap,lime" : asked)) {
      if (name == "counterfactual") {
        counterfactual_.emplace(job);
      } else if (name == "anchor") {
        anchor_.emplace(job);
      } else if (name == "shap") {
        shap_lacks_data_ = asked.empty() && job.inputs().background().empty();
        if (!shap_lacks_data_) shap_.emplace(job);
      } else if (name == "lime") {
        lime_.emplace(job);
      } else if (name != "none") {
        fail("--methods: ", in_quotes(name), " is none of counterfactual, anchor, shap, lime and none.");
      }
    }
  }

  [[nodiscard]] Result operator()(const Case& c) const {
    Result result;
    if (counterfactual_) result.counterfactuals = (*counterfactual_)(c);
    if (anchor_) result.anchor = (*anchor_)(c);
    if (shap_) result.shap = (*shap_)(c);
    if (lime_) result.lime = (*lime_)(c);
    return result;
  }

  void tell(const Case& c, const NearestBoundary<double>& nearest, const Result& result,
            Answer& answer) const {
    if (!counterfactual_ && !anchor_ && !shap_ && !lime_) return;
    const Leads leads = leads_of(c, nearest, result);
    std::map<Index, Names> by_feature;
    for (const auto& [method, feature] : leads) {
      if (feature)
        by_feature[*feature].emplace_back(method == "shap"   ? "SHAP"
                                          : method == "lime" ? "LIME"
                                                             : concat("the ", method));
    }
    if (answer.format() == Format::text) {
      answer.text += section(concat("The explainers, side by side. ", verdict(by_feature)), table(c, result));
      answer.text += notes(c, result);
      return;
    }
    if (counterfactual_)
      counterfactual_->add_keys(c, *result.counterfactuals, Keys(answer, "counterfactual"));
    if (anchor_) anchor_->add_keys(c, *result.anchor, Keys(answer, "anchor"));
    if (shap_) shap_->add_keys(c, *result.shap, Keys(answer, "shap"));
    if (lime_) lime_->add_keys(c, *result.lime, Keys(answer, "lime"));
    Keys leading(answer, "leading");
    for (const auto& [method, feature] : leads)
      leading.add(method, feature ? Json(job_->feature_names()[*feature]) : Json());
    answer.add("disagree", by_feature.size() > 1);
  }

 private:
  using Leads = std::vector<std::pair<std::string_view, std::optional<Index>>>;

  [[nodiscard]] Leads leads_of(const Case& c, const NearestBoundary<double>& nearest,
                               const Result& result) const {
    const auto lead = [&](const auto& of) { return leading_feature(job_->model(), c.row.x, of); };
    Leads leads{{"boundary", nearest.boundary ? lead(*nearest.boundary) : std::nullopt}};
    if (counterfactual_) {
      const auto& found = result.counterfactuals->counterfactuals;
      leads.emplace_back("counterfactual", found.empty() ? std::nullopt : lead(found.front()));
    }
    if (anchor_) leads.emplace_back("anchor", lead(*result.anchor));
    if (shap_) leads.emplace_back("shap", lead(*result.shap));
    if (lime_) leads.emplace_back("lime", lead(*result.lime));
    return leads;
  }

  [[nodiscard]] std::string verdict(const std::map<Index, Names>& by_feature) const {
    if (by_feature.empty()) return "None finds a feature that matters.";
    std::string text =
        by_feature.size() > 1 ? "They disagree on the leading feature" : "They agree on the leading feature";
    std::string_view separator = ": ";
    for (const auto& [i, methods] : by_feature)
      text += concat(std::exchange(separator, "; "), job_->feature_names()[i], " for ", listed(methods));
    return text + ".";
  }

  [[nodiscard]] std::string table(const Case& c, const Result& result) const {
    const bool changes = counterfactual_ && !result.counterfactuals->counterfactuals.empty();
    std::vector<Names> rows{{"feature", "value", "counterfactual", "anchor", "SHAP", "LIME"}};
    for (Index i = 0; i < c.row.x.size(); ++i) {
      rows.push_back({job_->feature_names()[i], job_->shown(c.row.x, i, c.row),
                      changes ? counterfactual_->cell(c, result.counterfactuals->counterfactuals[0], i) : "",
                      anchor_ ? anchor_->cell(c, *result.anchor, i) : "",
                      shap_ ? with_sign(result.shap->values[i]) : "",
                      lime_ ? with_sign(result.lime->weights[i]) : ""});
    }
    return aligned("lrrrrr", rows);
  }

  [[nodiscard]] std::string notes(const Case& c, const Result& result) const {
    std::string text = "\n";
    if (counterfactual_)
      text += paragraph("Counterfactual: " + counterfactual_->sentence(c, *result.counterfactuals));
    if (anchor_) text += paragraph("Anchor: " + anchor_->sentence(*result.anchor));
    if (shap_) text += paragraph(shap_->sentence(*result.shap));
    if (shap_lacks_data_) text += paragraph("SHAP is left out, since it needs --background FILE.");
    if (lime_) text += paragraph(lime_->sentence(c, *result.lime));
    return text;
  }

  const Job* job_;
  std::optional<CounterfactualMethod> counterfactual_;
  std::optional<AnchorMethod> anchor_;
  std::optional<ShapMethod> shap_;
  std::optional<LimeMethod> lime_;
  bool shap_lacks_data_ = false;
};

}  // namespace explore::cli
