#pragma once

#include "explore/properties/verify.hpp"
#include "explore/study/claims.hpp"
#include "explore/study/examination.hpp"
#include "explore/study/study.hpp"

namespace explore {
namespace detail {

/// Models that come from no file have one name, which would not tell them apart.
[[nodiscard]] inline std::string second_name_of(const Claim& claim, const Data& first) {
  if (!claim.same_as) return {};
  const std::string& name = claim.same_as->data().options().model_name;
  return name == first.options().model_name ? "the other model" : name;
}

/// @throws Error if the claim does not fit the study.
[[nodiscard]] inline Property property_of(const Claim& claim, const Inquiry& asked) {
  const Resolver& names = asked.names;
  Property property{.ignores = names.features("ignores", claim.ignores),
                    .always = names.class_index("always", claim.always)};
  if (!claim.increasing.empty()) property.increasing = names.feature("increasing", claim.increasing);
  if (!claim.decreasing.empty()) property.decreasing = names.feature("decreasing", claim.decreasing);
  if (claim.same_as) {
    require_regions(claim.same_as->model(), names.option("same_as"), "Give the model itself.");
    require_classes(claim.same_as->data());
    property.same_as = claim.same_as->model();
    warn_of_differences(asked, *property.same_as, second_name_of(claim, asked.study->data));
  }
  const Names& classes = asked.model().classes();
  const bool needs_a_class = classes.size() > 2 && !decision_of(asked.model()).has_bands();
  if ((property.increasing || property.decreasing) && needs_a_class && asked.request.of_class.empty()) {
    fail(names.option(property.increasing ? "increasing" : "decreasing"),
         " is about the lead of one class, and the model has ", listed(classes), ". Name one with ",
         names.option("of_class"), ".");
  }
  return property;
}

/// @throws Error unless it claims one thing, which the model could show.
inline void check_claim(const Claim& claim, const StudyParts& study) {
  const OptionNames option{study.data.options().style};
  const std::array given{!claim.ignores.empty(), !claim.increasing.empty(), !claim.decreasing.empty(),
                         claim.same_as.has_value(), !claim.always.empty()};
  if (const auto count = std::count(given.begin(), given.end(), true); count != 1) {
    fail("verify takes one property, and has ", count, ". Give one of ", option("ignores"), ", ",
         option("increasing"), ", ", option("decreasing"), ", ", option("same_as"), " and ", option("always"),
         ".");
  }
  require_regions(study.model, "verify", "Give the model itself.");
  if (claim.increasing.empty() && claim.decreasing.empty()) require_classes(study.data);
}

/// Gives a second model's classes the study's names. They are matched by the names in the two files, since
/// the user's own say nothing of the second's order. A threshold then turns with the classes.
inline void name_classes(const StudyParts& study, const Names& theirs, StudyOptions& options) {
  const Names& ours = study.data.classes();
  if (!options.rule.cuts.empty()) options.classes = ours;
  if (!options.rule.cuts.empty() || theirs.size() != ours.size()) return;
  std::optional<std::vector<Index>> order = pairs::positions_in(study.own_classes, theirs);
  if (!order) order = pairs::positions_in(ours, theirs);
  if (!order) warn_of_classes(study.data, options.model_name, theirs);
  for (const Index k : order.value_or(pairs::in_order(ours.size()))) options.classes.push_back(ours[k]);
  if (options.rule.threshold && options.classes != ours) options.rule.threshold = 1 - *options.rule.threshold;
}

/// @throws Error if cuts are made in the confidences of different classes.
inline void check_cuts(const StudyParts& first, const StudyParts& second) {
  const auto order = pairs::positions_in(first.own_classes, second.own_classes);
  if (!decision_of(first.model).has_bands() || first.data.options().regressor || !order ||
      order->front() == 0)
    return;
  const OptionNames option{first.data.options().style};
  fail(option("cuts"), " would cut one model's confidence in ", first.own_classes[1], ", and the other's in ",
       second.own_classes[1], ". Compare them at each cut with ", option("threshold"), ".");
}

}  // namespace detail

EXPLORE_INLINE CheckedClaim Study::verify(const Claim& claim, const Request& request) const {
  using namespace detail;
  check_claim(claim, *parts_);
  if (claim.same_as) check_cuts(*parts_, *claim.same_as->parts_);
  const auto inquiry = std::make_shared<const Inquiry>(parts_, request_for_a_claim(request));
  const Property property = property_of(claim, *inquiry);
  VerifyOptions options = verify_options_of(*inquiry);
  options.budget = budget_of(request);
  if (request.on_progress)
    options.budget.on_progress = [&](const Progress& work) { request.on_progress({.work = work}); };
  CheckedClaim checked{explore::verify(inquiry->model(), property, background_of(*inquiry), options),
                       property, second_name_of(claim, data()), inquiry};
  warn_of_domain(*inquiry, checked);
  return checked;
}

EXPLORE_INLINE Study Study::with_model(const AnyModel<double>& other, std::string name) const {
  using namespace detail;
  const StudyOptions& own = data().options();
  const Unsaid& unsaid = AnyModelAccess::unsaid(other);
  const bool can_be_value = other.link().gives_value() || (unsaid.may_be_value && !unsaid.kind_is_stated);
  if (own.regressor ? !can_be_value : other.link().gives_value()) {
    fail(own.model_name, " is a ", own.regressor ? "regressor" : "classifier", ", and ", name,
         " is not. Compare models of one kind.");
  }
  StudyOptions options{.rule = own.rule,
                       .schema = own.schema,
                       .model_name = std::move(name),
                       .schema_name = own.schema_name,
                       .style = own.style,
                       .on_warning = own.on_warning,
                       .missing = own.missing,
                       .regressor = own.regressor};
  if (other.link().gives_value()) options.rule.link.reset();
  if (other.features().size() == data().features().size()) options.columns = names_of(data().features());
  if (options.schema) options.schema->classes.clear();
  name_classes(*parts_, other.classes(), options);
  return Study(other, {}, std::move(options));
}

}  // namespace explore
