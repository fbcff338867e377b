#pragma once

#include "explore/properties/verify.hpp"
#include "explore/study/claims.hpp"
#include "explore/study/examination.hpp"
#include "explore/study/study.hpp"

namespace explore {
namespace detail {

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
    warn_of_differences(asked, *property.same_as, claim.same_as->data().options().model_name);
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

}  // namespace detail

EXPLORE_INLINE CheckedClaim Study::verify(const Claim& claim, const Request& request) const {
  using namespace detail;
  check_claim(claim, *parts_);
  const auto inquiry = std::make_shared<const Inquiry>(parts_, request_for_a_claim(request));
  const Property property = property_of(claim, *inquiry);
  VerifyOptions options = verify_options_of(*inquiry);
  options.budget = budget_of(request);
  if (request.on_progress)
    options.budget.on_progress = [&](const Progress& work) { request.on_progress({.work = work}); };
  CheckedClaim checked{explore::verify(inquiry->model(), property, background_of(*inquiry), options),
                       property, claim.same_as ? claim.same_as->data().options().model_name : "", inquiry};
  warn_of_domain(*inquiry, checked);
  return checked;
}

EXPLORE_INLINE Study Study::with_model(const AnyModel<double>& other, std::string name) const {
  const StudyOptions& own = data().options();
  StudyOptions options{.rule = own.rule,
                       .schema = own.schema,
                       .model_name = std::move(name),
                       .schema_name = own.schema_name,
                       .style = own.style,
                       .on_warning = own.on_warning,
                       .missing = own.missing,
                       .regressor = own.regressor};
  if (other.link().gives_value()) options.rule.link.reset();
  if (other.features().size() == data().features().size())
    options.columns = detail::names_of(data().features());
  const std::size_t classes = own.rule.cuts.empty() ? other.classes().size() : own.rule.cuts.size() + 1;
  if (own.classes.size() == classes) options.classes = own.classes;
  return Study(other, {}, std::move(options));
}

}  // namespace explore
