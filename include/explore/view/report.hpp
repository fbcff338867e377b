#pragma once

#include <algorithm>
#include <numeric>
#include <optional>
#include <string>
#include <vector>

#include "explore/present/comparison.hpp"
#include "explore/view/report_page.hpp"
#include "explore/view/scene.hpp"
#include "explore/view/scene_json.hpp"

namespace explore {

template <std::floating_point Scalar>
struct ReportOptions {
  std::string title = "Explained decisions";
  std::string note{};  ///< Shown beside the title, to say where the data comes from, for instance.
  std::optional<FeaturePair> pair{};  ///< Shown first. Default: the two features that matter most to each.
  std::vector<Observation<Scalar>> data{};
  std::size_t max_bytes = 4'900'000;  ///< The report says what it leaves out to stay under this.
  Budget budget{};  ///< For each observation's first slice, and once more for all the others.
  Engine engine{};
};

namespace detail {

/// Fills a report up to its size, in order of worth: the fragile observations' numbers, their first pictures,
/// their other pairs of features, and last the linear regions, from each instance outwards.
template <std::floating_point Scalar>
class ReportWriter {
 public:
  using Json = nlohmann::json;

  /// All must outlive this.
  ReportWriter(const PreparedModel<Scalar>& model, const std::vector<Findings<Scalar>>& findings,
               const ReportOptions<Scalar>& options)
      : model_(&model), findings_(&findings), options_(&options), dots_(model, thinned(options)) {}

  [[nodiscard]] std::string run() {
    add_shared();
    add_rows();
    add_pictures();
    add_regions();
    std::sort(rows_.begin(), rows_.end(), [](const Row& a, const Row& b) { return a.findings < b.findings; });
    for (Row& row : rows_) report_["rows"].push_back(std::move(row.json));
    report_["glyphs"] = scenes_.glyphs.values();
    report_["keys"] = scenes_.keys.values();
    return concat(page_before_data, script_text(report_), page_after_data);
  }

 private:
  static constexpr std::size_t most_pairs = 45;
  static constexpr std::size_t reserve = 4000;  ///< For the omissions, and the punctuation between parts.
  /// A first picture gets this many times the others' room for regions.
  static constexpr std::size_t first_weight = 8;

  struct Row {
    const Findings<Scalar>* findings;
    Json json;
    std::vector<FeaturePair> pairs;
    std::vector<std::string> regions{};  ///< Of each picture.
  };

  /// The data may take about a tenth of the room.
  [[nodiscard]] static std::vector<Observation<Scalar>> thinned(const ReportOptions<Scalar>& options) {
    const auto& data = options.data;
    const std::size_t each = 40 + 8 * static_cast<std::size_t>(data.empty() ? 0 : data[0].x.size());
    const std::size_t count = std::min({data.size(), Dots<Scalar>::most, options.max_bytes / 10 / each});
    std::vector<Observation<Scalar>> kept;
    for (std::size_t k = 0; k < count; ++k) kept.push_back(data[k * data.size() / count]);
    return kept;
  }

  [[nodiscard]] std::size_t used() const { return bytes_ + scenes_.glyphs.bytes() + scenes_.keys.bytes(); }
  void omit(const std::string& sentence) { report_["omissions"].push_back(sentence); }

  [[nodiscard]] static Json dot(const Vector<Scalar>& x, Index predicted, Index shown) {
    return {{"x", std::vector<double>(x.begin(), x.end())}, {"predicted", predicted}, {"shown", shown}};
  }

  void add_shared() {
    report_ = {
        {"title", options_->title},
        {"note", options_->note},
        {"omissions", Json::array()},
        {"data", Json::array()},
        {"spacing", dots_.spacing()},
        {"styles", {{"wrong", scenes_.glyph(wrong_glyph())}, {"region", scenes_.glyph({region_pen(), ""})}}}};
    for (Index i = 0; i < std::ssize(model_->features()); ++i)
      report_["features"].push_back(name_of(model_->features(), i));
    for (Index k = 0; k < std::ssize(model_->classes()); ++k) {
      report_["classes"].push_back({{"name", class_title(*model_, k)},
                                    {"area", scenes_.glyph({{area_colour(k)}, "M-10-8H10V8H-10Z"})},
                                    {"dot", scenes_.glyph(dot_glyph(k))}});
    }
    for (int level = 0; level <= Dots<Scalar>::nearest_level; ++level)
      report_["opacities"].push_back(Dots<Scalar>::opacity(level));
    for (const auto& [x, predicted, shown] : dots_.all()) report_["data"].push_back(dot(x, predicted, shown));
    bytes_ = page_before_data.size() + page_after_data.size() + script_text(report_).size() + reserve;
    if (dots_.all().size() < options_->data.size())
      omit(concat("Of the data's ", options_->data.size(), " points, ", dots_.all().size(),
                  " evenly spaced ones are drawn."));
  }

  [[nodiscard]] static double distance_of(const Findings<Scalar>& f) {
    return f.nearest && f.nearest->boundary ? static_cast<double>(f.nearest->boundary->distance)
                                            : infinity<double>;
  }

  [[nodiscard]] Json facts(const Findings<Scalar>& f) const {
    const Index own = predict(*model_, f.x);
    const double distance = distance_of(f);
    const double stays =
        f.probabilities ? static_cast<double>(f.probabilities->probabilities[own]) : missing<double>;
    Json row = dot(f.x, own, f.true_class.value_or(own));
    row.update({{"name", f.name},
                {"headline", headline(*model_, f)},
                {"distance", distance},
                {"distanceText", distance_text(f)},
                {"stays", stays},
                {"staysText", f.probabilities ? share_text(*f.probabilities, own) : "–"},
                {"columns", Json::array()},
                {"pictures", Json::array()}});
    for (Index i = 0; i < f.x.size(); ++i)
      row["values"].push_back(typeset_value(model_->features()[i], f.x[i]));
    for (const auto& [title, cells, leading, summary] : Comparison<Scalar>::of(*model_, f)) {
      row["columns"].push_back({{"title", title},
                                {"cells", cells},
                                {"leading", leading ? Json(*leading) : Json()},
                                {"summary", summary}});
    }
    return row;
  }

  [[nodiscard]] std::vector<FeaturePair> pairs_of(const Findings<Scalar>& f) const {
    std::vector<FeaturePair> pairs = pairs_to_plot(model_->features(), f, most_pairs);
    if (!options_->pair) return pairs;
    const auto [a, b] = *options_->pair;
    for (const Index i : {a, b}) check_feature_index(model_->features(), i, "the pair to plot");
    if (std::isnan(f.x[a]) || std::isnan(f.x[b])) return pairs;
    std::erase(pairs, FeaturePair{std::min(a, b), std::max(a, b)});
    pairs.insert(pairs.begin(), *options_->pair);
    return pairs;
  }

  void add_rows() {
    std::multimap<double, const Findings<Scalar>*> by_fragility;
    for (const Findings<Scalar>& f : *findings_) {
      check_findings(*model_, f);
      by_fragility.emplace(distance_of(f), &f);
    }
    for (const auto& [distance, f] : by_fragility) {
      Json row = facts(*f);
      const std::size_t size = script_text(row).size() + 1;
      if (!rows_.empty() && used() + size > options_->max_bytes * 3 / 10) break;
      bytes_ += size;
      rows_.push_back({f, std::move(row), pairs_of(*f)});
    }
    if (used() > options_->max_bytes)
      fail("the report needs ", used(), " bytes before its first picture, but may take ", options_->max_bytes,
           ". Allow more.");
    if (rows_.size() < findings_->size())
      omit(concat("Of ", findings_->size(), " observations, only the ", rows_.size(),
                  " most fragile are listed."));
  }

  /// False if there is no room for it.
  bool add_picture(Row& row, const Slice& plane) {
    const Findings<Scalar>& f = *row.findings;
    Scene scene = compose(*model_, f, plane, dots_);
    scene.keys.insert(scene.keys.end() - 1, {"others",
                                             "Other observations",
                                             "Click one to select it.",
                                             {{{ink::paper, ink::soft, 1}, circle(7.5)}, dot_glyph(0)}});
    Json picture = scenes_.picture(scene, plane);
    std::string nearness;
    for (const int level : dots_.nearness(plane.pair, f.x)) nearness += static_cast<char>('0' + level);
    picture.update(
        {{"held", held_values(model_->features(), f.x, plane.pair.horizontal, plane.pair.vertical)},
         {"nearness", nearness},
         {"regions", ""}});
    const std::size_t size = script_text(picture).size() + 1;
    if (used() + size > options_->max_bytes * 8 / 10) return false;
    bytes_ += size;
    row.json["pictures"].push_back(std::move(picture));
    const std::size_t room = options_->max_bytes / rows_.size() / (row.regions.empty() ? 1 : 2);
    row.regions.push_back(pack_regions(plane, in_plane(f.x, plane.pair), room));
    return true;
  }

  void add_pictures() {
    std::optional<Meter> others;
    bool full = false;
    for (std::size_t round = 0; round <= most_pairs && !full; ++round) {
      if (round == 1) others.emplace(options_->budget);
      for (Row& row : rows_) {
        if (round >= row.pairs.size()) continue;
        full = (others && !others->spend()) ||
               !add_picture(row, slice(*model_, row.findings->x, row.pairs[round],
                                       {{}, options_->budget, options_->engine}));
        if (full) break;
      }
    }
    std::size_t undrawable = 0;
    std::size_t undrawn = 0;
    std::size_t drawn = 0;
    std::size_t possible = 0;
    for (const Row& row : rows_) {
      const std::size_t axes = varying_axes(domain_around(model_->features(), row.findings->x)).size();
      if (row.regions.empty()) ++(axes < 2 ? undrawable : undrawn);
      if (!row.regions.empty()) possible += axes * (axes - 1) / 2;
      drawn += row.regions.size();
    }
    if (undrawable > 0)
      omit(concat("Observations with no picture, since they lack two numeric features with a value: ",
                  undrawable, "."));
    if (undrawn > 0)
      omit(concat("The ", undrawn,
                  " least fragile of the listed observations have no picture, to save space."));
    if (drawn < possible) {
      omit(concat("Of ", possible, " slices, the ", drawn, " whose features matter most are here, to save ",
                  others && others->out() ? "time" : "space",
                  ". A report of fewer observations holds more pairs of features."));
    }
  }

  void add_regions() {
    const auto quota = [](std::size_t share, std::size_t picture) {
      return picture == 0 ? first_weight * share : share;
    };
    const auto total = [&](std::size_t share) {
      std::size_t sum = 0;
      for (const Row& row : rows_) {
        for (std::size_t p = 0; p < row.regions.size(); ++p)
          sum += std::min(row.regions[p].size(), quota(share, p));
      }
      return sum;
    };
    std::size_t share = 0;
    for (std::size_t step = std::size_t{1} << 27; step > 0; step /= 2) {
      if (used() + total(share + step) <= options_->max_bytes) share += step;
    }
    std::size_t partial = 0;
    for (Row& row : rows_) {
      for (std::size_t p = 0; p < row.regions.size(); ++p) {
        std::string kept = row.regions[p].substr(0, quota(share, p));
        kept.resize(kept.rfind(' ') + 1);
        Json& picture = row.json["pictures"][p];
        if (std::count(kept.begin(), kept.end(), ' ') < picture["regionCount"].get<std::ptrdiff_t>())
          ++partial;
        picture["regions"] = std::move(kept);
      }
    }
    if (partial > 0) {
      omit(concat("In ", partial, partial == 1 ? " slice" : " slices",
                  ", the linear regions and formulas furthest from the instance are left out, to save space. "
                  "Classes and boundaries are whole."));
    }
  }

  const PreparedModel<Scalar>* model_;
  const std::vector<Findings<Scalar>>* findings_;
  const ReportOptions<Scalar>* options_;
  Dots<Scalar> dots_;
  SceneWriter scenes_;
  Json report_;
  std::vector<Row> rows_;  ///< The most fragile first.
  std::size_t bytes_ = 0;
};

template <std::floating_point Scalar>
[[nodiscard]] std::string write_report(const PreparedModel<Scalar>& model,
                                       const std::vector<Findings<Scalar>>& findings,
                                       const ReportOptions<Scalar>& options) {
  if (findings.empty()) fail("the report has no observations. Give at least one.");
  return ReportWriter<Scalar>(model, findings, options).run();
}
EXPLORE_COMPILED_ONCE(write_report);

}  // namespace detail

/// An interactive page on several decisions, in one file that needs no server or network.
/// @throws Error if there are no findings, or they do not fit the model.
template <Explainable Model>
[[nodiscard]] std::string report_html(const Model& model,
                                      const std::vector<Findings<typename Model::Scalar>>& findings,
                                      const ReportOptions<typename Model::Scalar>& options = {}) {
  return detail::write_report(detail::prepared(model), findings, options);
}

}  // namespace explore
