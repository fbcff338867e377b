#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "explore/core/wording.hpp"
#include "explore/study/findings.hpp"

// The feature that each method puts first, and how far the methods agree.
namespace explore::detail {

struct MethodLead {
  std::string_view key;
  std::string_view in_words;
  std::optional<Index> feature;
};

template <std::floating_point Scalar>
[[nodiscard]] std::vector<MethodLead> leads_of(const PreparedModel<Scalar>& model,
                                               const Findings<Scalar>& f) {
  const auto lead = [&](const auto& of) { return leading_feature(model, f.x, of); };
  std::vector<MethodLead> leads;
  if (f.nearest) {
    const auto& boundary = f.nearest->boundary;
    leads.push_back({"boundary", "the boundary", boundary ? lead(*boundary) : std::nullopt});
  }
  if (f.counterfactuals) {
    const auto& found = f.counterfactuals->counterfactuals;
    leads.push_back(
        {"counterfactual", "the counterfactual", found.empty() ? std::nullopt : lead(found.front())});
  }
  if (f.anchor) leads.push_back({"anchor", "the anchor", lead(*f.anchor)});
  if (f.shap) leads.push_back({"shap", "SHAP", lead(*f.shap)});
  if (f.lime) leads.push_back({"lime", "LIME", lead(*f.lime)});
  return leads;
}

[[nodiscard]] inline std::map<Index, Names> methods_by_feature(const std::vector<MethodLead>& leads) {
  std::map<Index, Names> by_feature;
  for (const MethodLead& lead : leads) {
    if (lead.feature) by_feature[*lead.feature].emplace_back(lead.in_words);
  }
  return by_feature;
}

/// Follows the methods as its subject: "agree on the leading feature: age for SHAP and LIME."
[[nodiscard]] inline std::string agreement_in_words(const std::map<Index, Names>& by_feature,
                                                    const Names& feature_names) {
  std::string text = concat(by_feature.size() > 1 ? "disagree" : "agree", " on the leading feature");
  std::string_view separator = ": ";
  for (const auto& [i, methods] : by_feature)
    text += concat(std::exchange(separator, "; "), feature_names[i], " for ", listed(methods));
  return text + ".";
}

/// The feature that most methods put first. A tie goes to the earlier method's.
struct CommonLead {
  std::optional<Index> feature{};
  std::string support{};  ///< "3 of 5 methods". Empty if there is no second method to compare with.
  std::string sentence{};
};

[[nodiscard]] inline CommonLead common_lead(const std::vector<MethodLead>& leads,
                                            const Names& feature_names) {
  const std::map<Index, Names> by_feature = methods_by_feature(leads);
  if (by_feature.empty()) return {.sentence = "No method names a leading feature."};
  Index common = 0;
  std::size_t votes = 0;
  std::size_t voters = 0;
  for (const MethodLead& lead : leads) {
    if (!lead.feature) continue;
    ++voters;
    if (by_feature.at(*lead.feature).size() <= votes) continue;
    common = *lead.feature;
    votes = by_feature.at(common).size();
  }
  if (voters == 1) {
    return {.feature = common,
            .sentence = concat("Only ", by_feature.at(common).front(),
                               " names a leading feature: ", feature_names[common], ".")};
  }
  return {.feature = common,
          .support = concat(votes, " of ", voters, " methods"),
          .sentence = "The methods " + agreement_in_words(by_feature, feature_names)};
}

}  // namespace explore::detail
