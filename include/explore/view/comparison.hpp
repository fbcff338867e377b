#pragma once

#include <optional>
#include <string>
#include <vector>

#include "explore/view/findings.hpp"

namespace explore::detail {

/// One method's numbers, with a cell for each feature.
struct MethodColumn {
  std::string title;
  std::vector<std::string> cells{};
  std::optional<Index> leading{};
  std::string summary{};
};

/// The table that sets the methods side by side.
template <std::floating_point Scalar>
[[nodiscard]] std::vector<MethodColumn> compare_methods(const PreparedModel<Scalar>& model,
                                                        const Findings<Scalar>& f) {
  const Features<Scalar>& features = model.features();
  const Box<Scalar> domain = domain_around(features, f.x);
  const auto number = [](Scalar value, int digits = 3) {
    return significant(static_cast<double>(value), digits);
  };
  const auto change = [](Scalar value) { return with_sign(static_cast<double>(value)); };
  std::vector<MethodColumn> columns;
  const auto add = [&](std::string title, std::optional<Index> leading, std::string summary,
                       const auto& cell) {
    columns.push_back({std::move(title), {}, leading, std::move(summary)});
    for (Index i = 0; i < f.x.size(); ++i) columns.back().cells.push_back(cell(i));
  };
  const auto add_step = [&](std::string title, const auto* step, Status status) {
    if (step == nullptr)
      return add(std::move(title), {}, status == Status::none ? "none exists" : "none found",
                 [](Index) { return ""; });
    const Vector<Scalar> sizes = importances(model, f.x, *step);
    add(std::move(title), leading_feature(model, f.x, *step),
        concat("to ", class_title(model, step->to_class), "\ndistance ", number(step->distance), "\n",
               to_string(status)),
        [&](Index i) -> std::string {
          if (sizes[i] <= zero_tolerance<double>) return "–";
          return features[i].kind == FeatureKind::category ? value_text(features[i], step->point[i])
                                                           : change(step->direction[i]);
        });
  };

  if (f.featurewise) {
    add("Feature-wise", {}, concat("each alone\n", to_string(f.featurewise->status)), [&](Index i) {
      const FeatureDistances<Scalar>& distances = f.featurewise->features[i];
      std::vector<std::string> ways;
      if (distances.down) ways.push_back(change(-distances.down->amount));
      if (distances.up) ways.push_back(change(distances.up->amount));
      for (const CategoryChange& other : distances.categories)
        ways.push_back(features[i].categories.at(other.category));
      return ways.empty() ? "–" : ways.size() == 2 ? ways[0] + " or " + ways[1] : some_of(ways, 2);
    });
  }
  if (f.nearest)
    add_step("Nearest boundary", f.nearest->boundary ? &*f.nearest->boundary : nullptr, f.nearest->status);
  if (f.counterfactuals) {
    const auto& found = f.counterfactuals->counterfactuals;
    add_step("Counterfactual", found.empty() ? nullptr : &found.front(), f.counterfactuals->status);
  }
  if (f.anchor) {
    const Box<Scalar>& box = f.anchor->box;
    add("Anchor", leading_feature(model, f.x, *f.anchor),
        concat("precision ", as_percent(static_cast<double>(f.anchor->precision)), "\ncoverage ",
               as_percent(static_cast<double>(f.anchor->coverage)), "\n", to_string(f.anchor->status)),
        [&](Index i) -> std::string {
          if (!(box.lower[i] < box.upper[i])) return value_text(features[i], f.x[i]);
          if (box.lower[i] <= domain.lower[i] && box.upper[i] >= domain.upper[i]) return "any";
          return concat(number(box.lower[i], 4), " to ", number(box.upper[i], 4));
        });
  }
  if (f.shap) {
    add("SHAP", leading_feature(model, f.x, *f.shap),
        concat("for ", class_title(model, f.shap->class_index), "\nbase ", number(f.shap->base), "\n",
               to_string(f.shap->status)),
        [&](Index i) { return change(f.shap->values[i]); });
  }
  if (f.lime) {
    add("LIME", leading_feature(model, f.x, *f.lime),
        concat("for ", class_title(model, f.lime->class_index), "\nfidelity ", as_percent(f.lime->fidelity),
               "\n", to_string(f.lime->status)),
        [&](Index i) { return change(f.lime->weights[i]); });
  }
  return columns;
}

}  // namespace explore::detail
