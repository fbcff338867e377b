#pragma once

#include <variant>

#include "explore/sensitivity/nearest.hpp"
#include "explore/sensitivity/probabilities.hpp"
#include "job.hpp"
#include "lists.hpp"

// The options as the library takes them.
namespace explore::cli {

/// The features that --features names. Empty means all.
[[nodiscard]] inline std::vector<Index> varying_features(const Job& job) {
  return features_in("--features", job.options().features, job.features());
}

[[nodiscard]] inline Metric metric_of(const Job& job) {
  const Options& o = job.options();
  Metric metric{o.norm == "l1"     ? Norm::l1
                : o.norm == "linf" ? Norm::linf
                                   : Norm::l2,
                o.units == "raw" ? Units::raw : Units::range};
  for (const std::string& weight : value_for_each("--weights", o.weights, job.features(), "1")) {
    metric.weights.push_back(number_in("--weights", weight));
  }
  return metric;
}

[[nodiscard]] inline AllowedChanges allowed_changes(const Job& job) {
  const Options& o = job.options();
  const Features& features = job.features();
  AllowedChanges allowed{.fixed = features_in("--fix", o.fix, features),
                         .only_up = features_in("--only-up", o.only_up, features),
                         .only_down = features_in("--only-down", o.only_down, features),
                         .integer = features_in("--integer", o.integer, features),
                         .max_changes = o.max_changes};
  const std::vector<Index> varying = varying_features(job);
  for (Index i = 0; !varying.empty() && i < std::ssize(features); ++i) {
    if (!std::binary_search(varying.begin(), varying.end(), i)) allowed.fixed.push_back(i);
  }
  for (const std::string& group : o.one_hot)
    allowed.one_hot.push_back(features_in("--one-hot", {group}, features));
  for (const std::string& text : o.within) {
    const Setting setting("--within", text, features);
    if (!setting.feature) fail("--within: ", in_quotes(text), " names no feature. Write it like age=18:65.");
    const auto [low, high] = sides_of(setting.value);
    constexpr double far = detail::infinity<double>;
    allowed.within.push_back({*setting.feature, low.empty() ? -far : number_in("--within", low),
                              high.empty() ? far : number_in("--within", high)});
  }
  return allowed;
}

[[nodiscard]] inline std::optional<Index> target_of(const Job& job) {
  const std::string& text = job.options().target;
  const std::optional<Index> target = text.empty() ? std::nullopt : find_class(job.classes(), text);
  if (!target && !text.empty()) {
    fail("--target: the model has no class ", in_quotes(text), ". Its classes are ", listed(job.classes()),
         ".");
  }
  return target;
}

/// The neighbourhood that the options ask for, as one type that meets the library's concept.
class ChosenNeighbourhood {
 public:
  explicit ChosenNeighbourhood(const Job& job) : job_(&job), varying_(varying_features(job)) {
    const Options& o = job.options();
    if (!o.gaussian.empty()) {
      // Features that a list of named deviations leaves out keep the library's default.
      Gaussian gaussian{{}};
      for (const std::string& s :
           value_for_each("--gaussian", o.gaussian, job.features(), concat(Gaussian{}.deviations[0]))) {
        gaussian.deviations.push_back(number_in("--gaussian", s));
      }
      shape_ = gaussian;
      description_ = concat("normal errors with a deviation of ",
                            share_or_own(gaussian.deviations, gaussian.deviations));
    } else if (o.ball) {
      shape_ = Ball{*o.ball};
      description_ = concat("a ball with a radius of ", percent(*o.ball), " of the ranges");
    } else if (!o.histograms.empty()) {
      shape_ = read_histograms(job);
      description_ = "the errors of --histogram";
    } else if (!o.box.empty()) {
      description_ = "the box of --box";
    } else {
      Cuboid cuboid{{}, {}};
      for (const std::string& radius :
           value_for_each("--radius", o.radius, job.features(), concat(Cube{}.radius))) {
        cuboid.down.push_back(number_in("--radius", sides_of(radius).first));
        cuboid.up.push_back(number_in("--radius", sides_of(radius).second));
      }
      shape_ = cuboid;
      description_ = concat("changes of up to ", share_or_own(cuboid.down, cuboid.up));
    }
    Names names;
    for (const Index i : varying_) names.push_back(job.feature_names()[i]);
    if (!names.empty()) description_ += concat(", in ", listed(names), " only");
  }

  [[nodiscard]] Density<double> density(const Point& x, const Box<double>& domain) const {
    return std::visit(
        [&]<class Shape>(const Shape& shape) -> Density<double> {
          if constexpr (std::same_as<Shape, std::monostate>) {
            return {detail::uniform_on(restricted(job_->inputs().box_at(x), x))};
          } else {
            return shape.density(x, restricted(domain, x));
          }
        },
        shape_);
  }

  /// Completes "The neighbourhood is ...".
  [[nodiscard]] const std::string& description() const { return description_; }

 private:
  [[nodiscard]] Box<double> restricted(const Box<double>& box, const Point& x) const {
    return detail::only_varying(job_->features(), box, x, varying_);
  }

  static std::string share_or_own(const std::vector<double>& down, const std::vector<double>& up) {
    const bool alike = down == up && std::count(down.begin(), down.end(), down[0]) == std::ssize(down);
    return alike ? concat(rounded(100 * down[0]), "% of each range")
                 : "each feature's own share of its range";
  }

  static Histograms read_histograms(const Job& job) {
    Histograms histograms{std::vector<Histograms::Bins>(job.features().size())};
    for (const std::string& text : job.options().histograms) {
      const Setting setting("--histogram", text, job.features());
      const auto [edges, masses] = sides_of(setting.value);
      Histograms::Bins bins;
      for (const std::string& edge : split_list(edges)) bins.edges.push_back(number_in("--histogram", edge));
      for (const std::string& mass : split_list(masses))
        bins.masses.push_back(number_in("--histogram", mass));
      if (!setting.feature || bins.edges.size() != bins.masses.size() + 1) {
        fail("--histogram: ", in_quotes(text),
             " must name a feature, then the edges of its bins, then a weight for ",
             "each bin, as in age=-3,-1,1,3:1,8,1.");
      }
      histograms.errors[*setting.feature] = std::move(bins);
    }
    return histograms;
  }

  const Job* job_;
  std::vector<Index> varying_;
  std::variant<std::monostate, Cuboid, Gaussian, Ball, Histograms> shape_;  ///< The first stands for --box.
  std::string description_;
};

}  // namespace explore::cli
