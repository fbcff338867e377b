#pragma once

#include "explore/sensitivity/featurewise.hpp"
#include "settings.hpp"
#include "wording.hpp"

namespace explore::cli {

/// The nearest boundary and the feature-wise distances: how they are asked for, computed and told.
class NearestMeasure {
 public:
  struct Result {
    NearestBoundary<double> nearest;
    FeaturewiseDistances<double> featurewise;
  };

  explicit NearestMeasure(const Job& job)
      : job_(&job), options_{metric_of(job), allowed_changes(job), target_of(job), {}, job.engine()} {}

  [[nodiscard]] NearestOptions options_for(const Case& c) const {
    NearestOptions options = options_;
    options.budget = c.budget;
    return options;
  }

  /// The two share one time limit, of which the feature-wise distances may take half.
  [[nodiscard]] Result operator()(const Case& c) const {
    const detail::Meter clock(c.budget);
    FeaturewiseOptions alone{c.budget};
    alone.budget.seconds /= 2;
    Result result{{}, featurewise_distances(job_->model(), c.row.x, alone)};
    NearestOptions options = options_for(c);
    options.budget.seconds -= std::min(clock.seconds(), alone.budget.seconds);
    result.nearest = nearest_boundary(job_->model(), c.row.x, options);
    return result;
  }

  void tell(const Case& c, const Result& result, Answer& answer, std::string_view status_key) const {
    if (answer.format() == Format::text) {
      answer.text +=
          section(concat(verdict(c, result.nearest), " ", proof(result.nearest)), table(c, result));
      if (result.featurewise.status == Status::bounded) {
        answer.text += section(
            "Each change of one feature alone does alter the class, but a smaller one may exist.", "");
      }
      return;
    }
    const auto& boundary = result.nearest.boundary;
    answer.add("distance", boundary ? Json(boundary->distance) : Json());
    answer.add_each("point", job_->feature_names(), boundary ? job_->values(boundary->point, c.row) : Json());
    answer.add_each("direction", job_->feature_names(), boundary ? list_of(boundary->direction) : Json());
    answer.add("to_class", boundary ? Json(boundary->to_class) : Json());
    answer.add("to_label", boundary ? Json(job_->classes()[boundary->to_class]) : Json());
    answer.add("lower_bound", result.nearest.lower_bound);
    answer.add(status_key, to_string(result.nearest.status));
    add_featurewise(result.featurewise, answer);
  }

 private:
  [[nodiscard]] Names other_categories(std::size_t i, const FeatureDistances<double>& distances) const {
    Names names;
    for (const CategoryChange& change : distances.categories)
      names.push_back(job_->features()[i].categories[change.category]);
    return names;
  }

  void add_featurewise(const FeaturewiseDistances<double>& featurewise, Answer& answer) const {
    Json list = Json::array();
    for (std::size_t i = 0; i < featurewise.features.size(); ++i) {
      const FeatureDistances<double>& distances = featurewise.features[i];
      const std::string& name = job_->feature_names()[i];
      const bool is_category = job_->features()[i].kind == FeatureKind::category;
      Json entry{{"feature", name}};
      for (const auto& [way, change] : {std::pair{"down", distances.down}, {"up", distances.up}}) {
        entry[way] = change ? Json(change->amount) : Json();
        if (!is_category) answer.add_column(concat(way, ":", name), entry[way]);
        entry[concat(way, "_to_class")] = change ? Json(change->to_class) : Json();
      }
      if (is_category) {
        const Names names = other_categories(i, distances);
        answer.add_column(concat("categories:", name), listed(names, names.size()));
        entry["categories"] = Json::array();
        for (std::size_t k = 0; k < names.size(); ++k) {
          entry["categories"].push_back(
              {{"category", names[k]}, {"to_class", distances.categories[k].to_class}});
        }
      }
      list.push_back(std::move(entry));
    }
    answer.add_key("featurewise", std::move(list));
    answer.add("featurewise_status", to_string(featurewise.status));
  }

  [[nodiscard]] std::string verdict(const Case& c, const NearestBoundary<double>& nearest) const {
    const std::string goal = options_.target ? job_->classes()[*options_.target] : "another class";
    if (nearest.status == Status::none)
      return concat("No allowed change of the numbers within their ranges leads to ", goal, ".");
    if (!nearest.boundary) return concat("No change that leads to ", goal, " was found.");
    const BoundaryPoint<double>& boundary = *nearest.boundary;
    if (boundary.to_class == c.predicted && boundary.distance == 0)
      return concat("It is ", goal, " already.");
    const double largest = shares_of_range(*job_, c.row.x, boundary.direction).maxCoeff();
    // A far point that is not proven nearest says nothing of how clear the decision is.
    const bool proven_far = nearest.lower_bound > 0.9 * boundary.distance && !options_.target;
    const std::string_view judgement = largest < 0.02  ? "This is a very close decision: "
                                       : largest < 0.1 ? "This is a fairly close decision: "
                                       : proven_far    ? "This decision takes a large change to reverse: "
                                                       : "A large change would reverse it: ";
    return concat(judgement, steps_in_words(*job_, c.row.x, boundary.direction), " would make it ",
                  job_->classes()[boundary.to_class],
                  largest == 0
                      ? "."
                      : concat(", and no feature moves by more than ", percent(largest), " of its range."));
  }

  [[nodiscard]] std::string proof(const NearestBoundary<double>& nearest) const {
    if (nearest.status == Status::none) return "That is proven.";
    const std::string distance =
        nearest.boundary
            ? concat("The distance is ", rounded(nearest.boundary->distance), " (", units_of(*job_), ")")
            : "";
    if (nearest.status == Status::exact) return distance + ", proven the least.";
    return concat(distance, distance.empty() ? "It" : "; it",
                  " is proven only that no boundary is nearer than ", rounded_down(nearest.lower_bound), ". ",
                  way_to_exact(*job_, "--features or --fix"));
  }

  [[nodiscard]] std::string at_boundary(const Case& c, const BoundaryPoint<double>& boundary, Index i) const {
    const double step = boundary.direction[i];
    if (step == 0) return "";
    if (!is_a_hair(*job_, i, step)) return job_->shown(boundary.point, i, c.row);
    return concat(step < 0 ? "just under " : "just over ", job_->shown(c.row.x, i, c.row));
  }

  [[nodiscard]] std::string table(const Case& c, const Result& result) const {
    const auto& boundary = result.nearest.boundary;
    std::vector<Names> rows{
        {"feature", "value", "at the boundary", "alone, down by", "alone, up by", "alone, switched to"}};
    for (Index i = 0; i < c.row.x.size(); ++i) {
      const FeatureDistances<double>& distances = result.featurewise.features[i];
      const bool is_number = job_->features()[i].kind != FeatureKind::category && !std::isnan(c.row.x[i]);
      const auto cell = [&](const std::optional<SingleChange<double>>& change) -> std::string {
        if (!change) return is_number ? "-" : "";
        return concat(amount_in_words(*job_, i, change->amount),
                      job_->classes().size() > 2 ? concat(" (", job_->classes()[change->to_class], ")") : "");
      };
      rows.push_back({job_->feature_names()[i], job_->shown(c.row.x, i, c.row),
                      boundary ? at_boundary(c, *boundary, i) : "", cell(distances.down), cell(distances.up),
                      listed(other_categories(i, distances), 6)});
    }
    return concat(aligned("lrrrrl", rows), "\n",
                  paragraph("\"Alone\" is the least change of that one feature that alters the class; - "
                            "means that none in its range does."));
  }

  const Job* job_;
  NearestOptions options_;
};

inline void tell_by_class(const Job& job, const Case& c, const std::vector<NearestBoundary<double>>& by_class,
                          Answer& answer) {
  Json list = Json::array();
  std::vector<Names> rows{{"class", "distance", "status", "reached by"}};
  for (Index k = 0; k < std::ssize(by_class); ++k) {
    const auto& boundary = by_class[k].boundary;
    const std::string_view status = to_string(by_class[k].status);
    list.push_back({{"to_class", k},
                    {"to_label", job.classes()[k]},
                    {"distance", boundary ? Json(boundary->distance) : Json()},
                    {"point", boundary ? job.values(boundary->point, c.row) : Json()},
                    {"direction", boundary ? list_of(boundary->direction) : Json()},
                    {"lower_bound", by_class[k].lower_bound},
                    {"status", status}});
    answer.add_column(concat("distance:", job.classes()[k]), list.back()["distance"]);
    answer.add_column(concat("status:", job.classes()[k]), status);
    if (k == c.predicted) continue;
    rows.push_back({job.classes()[k], boundary ? rounded(boundary->distance) : "-", concat(status),
                    boundary ? steps_in_words(job, c.row.x, boundary->direction) : ""});
  }
  answer.add_key("by_class", std::move(list));
  if (answer.format() == Format::text)
    answer.text += section("The nearest boundary of each class:", aligned("lrll", rows));
}

inline void run_nearest(Job& job) {
  const NearestMeasure measure(job);
  job.for_each_instance([&](const Case& c, Answer& answer) {
    measure.tell(c, measure(c), answer, "status");
    if (job.options().by_class)
      tell_by_class(job, c, nearest_by_class(job.model(), c.row.x, measure.options_for(c)), answer);
  });
}

}  // namespace explore::cli
