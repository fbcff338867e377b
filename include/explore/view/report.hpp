#pragma once

#include <algorithm>
#include <functional>
#include <numeric>
#include <optional>
#include <string>
#include <vector>

#include "explore/view/page.hpp"
#include "explore/view/report_json.hpp"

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

/// What a study can add to its findings. Each function takes their index, and is asked only where there is
/// room.
template <std::floating_point Scalar>
struct ReportExtras {
  std::string limits{};  ///< Of the searches, for the header.
  std::function<Account(std::size_t)> account_of{};
  std::function<nlohmann::json(std::size_t)> image_of{};  ///< Empty unless the features are pixels.
  std::size_t rows_with_views = 0;
  bool is_ranked =
      false;  ///< The findings come with the most fragile first. Otherwise their distances rank them.
  /// Offers the further views of these findings, the most wanted first, each with its key in Row.views. The
  /// last argument says whether one had room. It returns a sentence on what is left out, or nothing.
  std::function<std::string(const std::vector<std::size_t>&, const Dots<Scalar>&, SceneWriter&,
                            const std::function<bool(std::size_t, const char*, nlohmann::json)>&)>
      offer_views{};
};

/// Fills a report up to its size, in order of worth: the fragile observations' numbers, their images, their
/// first slices, the further views, their other pairs of features, and last the linear regions, from each
/// instance outwards.
template <std::floating_point Scalar>
class ReportWriter {
 public:
  using Json = nlohmann::json;

  /// All but `extras` must outlive this.
  ReportWriter(const PreparedModel<Scalar>& model, const std::vector<Findings<Scalar>>& findings,
               const ReportOptions<Scalar>& options, ReportExtras<Scalar> extras = {})
      : model_(&model),
        findings_(&findings),
        options_(&options),
        extras_(std::move(extras)),
        page_(extras_.offer_views ? full_page() : plain_page()),
        dots_(model, thinned(options, page_.size())) {}

  [[nodiscard]] std::string run() {
    add_shared();
    add_rows();
    if (extras_.image_of) add_images();
    add_pictures();
    add_regions();
    std::sort(rows_.begin(), rows_.end(), [](const Row& a, const Row& b) { return a.findings < b.findings; });
    for (Row& row : rows_) report_["rows"].push_back(std::move(row.json));
    report_["glyphs"] = scenes_.glyphs.values();
    report_["keys"] = scenes_.keys.values();
    return concat(page_.opening, script_text(report_), page_.closing);
  }

 private:
  static constexpr std::size_t most_pairs = 45;
  static constexpr std::size_t key_bytes = 24;  ///< For a view's key, and the punctuation around it.
  static constexpr std::size_t reserve = 4000;  ///< For the omissions, and the punctuation between parts.
  /// Of the room beside the page and the data, the shares that are full after the rows and after the
  /// pictures.
  static constexpr double after_rows = 0.4;
  static constexpr double after_pictures = 0.8;
  static constexpr double after_images = 0.65;
  static constexpr double after_views = 0.92;
  static constexpr double most_for_views = 0.3;
  /// A first picture gets this many times the others' room for regions.
  static constexpr std::size_t first_weight = 8;

  struct Row {
    const Findings<Scalar>* findings;
    Json json;
    std::vector<FeaturePair> pairs;
    Account account;
    std::vector<std::string> regions{};  ///< Of each picture.
  };

  /// The data may take about a tenth of the room.
  [[nodiscard]] static std::vector<Observation<Scalar>> thinned(const ReportOptions<Scalar>& options,
                                                                std::size_t page) {
    const auto& data = options.data;
    const std::size_t each = 40 + 8 * static_cast<std::size_t>(data.empty() ? 0 : data[0].x.size());

    const std::size_t room = options.max_bytes - std::min(options.max_bytes, page);
    const std::size_t count = std::min({data.size(), Dots<Scalar>::most, room / 10 / each});
    std::vector<Observation<Scalar>> kept;
    for (std::size_t k = 0; k < count; ++k) kept.push_back(data[k * data.size() / count]);
    return kept;
  }

  [[nodiscard]] std::size_t used() const { return bytes_ + scenes_.glyphs.bytes() + scenes_.keys.bytes(); }
  [[nodiscard]] bool fits(std::size_t size, double share_of_room) const {
    const double room = static_cast<double>(options_->max_bytes) - static_cast<double>(shared_bytes_);
    return static_cast<double>(used() + size - shared_bytes_) <= share_of_room * room;
  }
  void omit(const std::string& sentence) { report_["omissions"].push_back(sentence); }

  void add_shared() {
    report_ = shared_json(*model_, dots_, scenes_);
    report_.update({{"title", options_->title},
                    {"note", options_->note},
                    {"limits", extras_.limits},
                    {"isImage", static_cast<bool>(extras_.image_of)}});
    shared_bytes_ = page_.size() + script_text(report_).size() + reserve;
    bytes_ = shared_bytes_;
    if (dots_.all().size() < options_->data.size())
      omit(concat("Of the data's ", options_->data.size(), " points, ", dots_.all().size(),
                  " evenly spaced ones are drawn."));
  }

  [[nodiscard]] std::size_t index_of(const Findings<Scalar>& f) const {
    return static_cast<std::size_t>(&f - findings_->data());
  }

  [[nodiscard]] Account account_for(const Findings<Scalar>& f) const {
    if (!extras_.account_of) return {.headline = headline(*model_, f)};
    return extras_.account_of(index_of(f));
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
      by_fragility.emplace(extras_.is_ranked ? 0 : distance_of(f), &f);
    }
    for (const auto& [distance, f] : by_fragility) {
      const Account account = account_for(*f);
      Json row = row_json(*model_, *f, account);
      const std::size_t size = script_text(row).size() + 1;
      if (!rows_.empty() && !fits(size, after_rows)) break;
      bytes_ += size;
      rows_.push_back({f, std::move(row), pairs_of(*f), account});
    }
    if (used() > options_->max_bytes)
      fail("the report needs ", used(), " bytes before its first picture, but may take ", options_->max_bytes,
           ". Allow more.");
    if (rows_.size() < findings_->size())
      omit(concat("Of ", findings_->size(), " observations, only the ", rows_.size(),
                  " most fragile are listed, to save space."));
  }

  /// False if there is no room for it.
  bool add_picture(Row& row, const Slice& plane) {
    const Findings<Scalar>& f = *row.findings;
    Json picture = slice_json(*model_, f, plane, dots_, row.account, scenes_);
    const std::size_t size = script_text(picture).size() + 1;
    if (!fits(size, after_pictures)) return false;
    bytes_ += size;
    row.json["pictures"].push_back(std::move(picture));
    const std::size_t room = options_->max_bytes / rows_.size() / (row.regions.empty() ? 1 : 2);
    row.regions.push_back(pack_regions(plane, in_plane(f.x, plane.pair), room));
    return true;
  }

  void add_images() {
    for (std::size_t k = 0; k < rows_.size(); ++k) {
      Json image = extras_.image_of(index_of(*rows_[k].findings));
      const std::size_t size = script_text(image).size() + key_bytes;
      if (!fits(size, after_images))
        return omit(concat("Only the ", k, " most fragile observations have their images, to save space."));
      bytes_ += size;
      rows_[k].json["views"]["image"] = std::move(image);
    }
  }

  void add_views() {
    std::vector<std::size_t> chosen;
    for (std::size_t k = 0; k < std::min(rows_.size(), extras_.rows_with_views); ++k)
      chosen.push_back(index_of(*rows_[k].findings));
    const std::size_t before = used();
    const auto take = [&](std::size_t index, const char* key, Json view) {
      const std::size_t size = script_text(view).size() + key_bytes;
      const auto taken = static_cast<double>(used() - before + size);
      if (!fits(size, after_views) || taken > most_for_views * static_cast<double>(options_->max_bytes))
        return false;
      bytes_ += size;
      rows_[std::find(chosen.begin(), chosen.end(), index) - chosen.begin()].json["views"][key] =
          std::move(view);
      return true;
    };
    const std::string left_out = extras_.offer_views(chosen, dots_, scenes_, take);
    if (!left_out.empty()) omit(left_out);
  }

  /// Each row's slice of that rank. False if the room or the meter gave out.
  bool add_round(std::size_t round, Meter* meter) {
    for (Row& row : rows_) {
      if (round >= row.pairs.size()) continue;
      if (meter != nullptr && !meter->spend()) return false;
      if (!add_picture(row, slice(*model_, row.findings->x, row.pairs[round],
                                  {{}, options_->budget, options_->engine})))
        return false;
    }
    return true;
  }

  void add_pictures() {
    bool has_room = add_round(0, nullptr);
    if (extras_.offer_views) add_views();
    Meter others(options_->budget);
    for (std::size_t round = 1; round <= most_pairs && has_room; ++round)
      has_room = add_round(round, &others);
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
                  others.out() ? "time" : "space",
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
    std::size_t all_regions = 0;
    std::size_t kept_regions = 0;
    for (Row& row : rows_) {
      for (std::size_t p = 0; p < row.regions.size(); ++p) {
        std::string kept = row.regions[p].substr(0, quota(share, p));
        kept.resize(kept.rfind(' ') + 1);
        Json& picture = row.json["pictures"][p];
        const auto count = static_cast<std::size_t>(std::count(kept.begin(), kept.end(), ' '));
        const auto whole_count = picture["regionCount"].get<std::size_t>();
        if (count < whole_count) {
          ++partial;
          all_regions += whole_count;
          kept_regions += count;
        }
        picture["regions"] = std::move(kept);
      }
    }
    if (partial > 0) {
      omit(concat(
          "In ", counted(partial, "slice"),
          ", only the formulas nearest to the instance are kept, to save space: those of ",
          brief_percent(static_cast<double>(kept_regions) / static_cast<double>(all_regions), Rounding::down),
          " of ", counted(all_regions, "linear region"),
          ". The line under a plot says how much of it they cover. Classes and boundaries are whole."));
    }
  }

  const PreparedModel<Scalar>* model_;
  const std::vector<Findings<Scalar>>* findings_;
  const ReportOptions<Scalar>* options_;
  ReportExtras<Scalar> extras_;
  PageHalves page_;
  Dots<Scalar> dots_;
  SceneWriter scenes_;
  Json report_;
  std::vector<Row> rows_;         ///< The most fragile first.
  std::size_t shared_bytes_ = 0;  ///< The page, and what all rows share.
  std::size_t bytes_ = 0;
};

template <std::floating_point Scalar>
[[nodiscard]] std::string write_report(const PreparedModel<Scalar>& model,
                                       const std::vector<Findings<Scalar>>& findings,
                                       const ReportOptions<Scalar>& options,
                                       const ReportExtras<Scalar>& extras) {
  return ReportWriter<Scalar>(model, findings, options, extras).run();
}
EXPLORE_COMPILED_ONCE(write_report);

}  // namespace detail

/// An interactive page on several decisions, in one file that needs no server or network.
/// @throws Error if there are no findings, or they do not fit the model.
template <Explainable Model>
[[nodiscard]] std::string report_html(const Model& model,
                                      const std::vector<Findings<typename Model::Scalar>>& findings,
                                      const ReportOptions<typename Model::Scalar>& options = {}) {
  if (findings.empty()) detail::fail("the report has no observations. Give at least one.");
  return detail::write_report(detail::prepared(model), findings, options, {});
}

}  // namespace explore
