#pragma once

#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "explore/view/view_choice.hpp"
#include "explore/view/views_json.hpp"

namespace explore::detail {

/// Makes the further views of a report's rows, the cheapest kinds first, until the room or the time gives
/// out. A view that is not whole is left out.
class ReportViews {
 public:
  using Json = nlohmann::json;
  /// For the findings of that index, a view under its key. False if there is no room.
  using Taker = std::function<bool(std::size_t, const char*, Json)>;

  /// All must outlive this. `budget` is for all views together.
  ReportViews(const ViewChoice& choice, const Budget& budget, SceneWriter& scenes, const Taker& take)
      : choice_(choice), budget_(budget), clock_(budget), scenes_(scenes), take_(take) {}

  void add_row(std::size_t index, Viewer viewer) { rows_.push_back({index, std::move(viewer)}); }

  /// Gives a sentence on what is left out of a report of so many rows, or nothing. Any `option` asks for
  /// more.
  [[nodiscard]] std::string offer(std::size_t all_rows, const std::string& option) {
    for (RowViews& row : rows_) add_plane(row);
    for (RowViews& row : rows_) add_curves(row);
    for (RowViews& row : rows_) add_cube(row);
    for (RowViews& row : rows_) add_tour(row);
    std::string text;
    if (rows_.size() < all_rows && !rows_.empty()) {
      text = concat("The telling plane, the tour, the cube and the curves are here for the ",
                    rows_.size() == 1 ? "" : concat(rows_.size(), " "), "most fragile of the observations",
                    option.empty() ? "." : concat("; ", option, " gives them to more."));
    }
    Names lacking;
    for (const auto& [kind, count] : left_out_) lacking.push_back(counted(count, kind));
    if (lacking.empty()) return text;
    return concat(text, text.empty() ? "" : " ", "To save time or space, the report lacks ", listed(lacking),
                  ". The live page has every view.");
  }

 private:
  static constexpr std::size_t most_curve_bytes = 150'000;  ///< For one row.
  /// A tour takes about sixty times the work of its first plane, and is not begun if that was more than this.
  static constexpr std::uint64_t most_cells_a_frame = 6000;

  struct RowViews {
    std::size_t index;
    Viewer viewer;
    std::uint64_t plane_cells = std::numeric_limits<std::uint64_t>::max();
  };

  /// Gives the viewer what is left of the time. False if nothing is.
  [[nodiscard]] bool has_time(RowViews& row) {
    if (!clock_.spend(0)) return false;
    if (budget_.seconds > 0) row.viewer.budget.seconds = std::max(budget_.seconds - clock_.seconds(), 1e-3);
    return true;
  }

  void add_plane(RowViews& row) {
    if (ranked_axes(row.viewer.features(), row.viewer.findings).size() < 2) return;
    bool is_taken = false;
    if (has_time(row)) {
      PlaneView view = plane_view(row.viewer, fitting(row, choice_.directions));
      const Slice& slice = view.oblique.slice;
      if (slice.complete) row.plane_cells = slice.work.cells;
      is_taken =
          slice.complete && take_(row.index, "plane", plane_json(row.viewer, std::move(view), scenes_));
    }
    if (!is_taken) ++left_out_["plane"];
  }

  void add_curves(RowViews& row) {
    std::vector<Index> order = features_to_trace(row.viewer);
    std::stable_partition(order.begin(), order.end(), [&](Index i) { return i == choice_.feature; });
    Json curves = Json::array();
    std::size_t bytes = 0;
    for (const Index i : order) {
      if (bytes > most_curve_bytes || !has_time(row)) break;
      const CurveView view = curve_view(row.viewer, i);
      if (view.curve.complete) bytes += script_text(curves.emplace_back(curve_json(view))).size();
    }
    const std::size_t made = curves.size();
    const std::size_t taken = made > 0 && take_(row.index, "curves", std::move(curves)) ? made : 0;
    if (taken < order.size()) left_out_["curve"] += order.size() - taken;
  }

  void add_cube(RowViews& row) {
    if (!triple_to_plot(row.viewer)) return;
    const bool has_values = choice_.triple && !row.viewer.findings.x(*choice_.triple).hasNaN();
    bool is_taken = false;
    if (has_time(row)) {
      CubeView cube = cube_view(row.viewer, has_values ? choice_.triple : std::nullopt);
      is_taken =
          cube.found.complete && take_(row.index, "cube", cube_json(row.viewer, std::move(cube), scenes_));
    }
    if (!is_taken) ++left_out_["cube"];
  }

  void add_tour(RowViews& row) {
    if (!triple_to_plot(row.viewer)) return;
    const TourOptions options;
    const TourPath<double> path(row.viewer.features(), row.viewer.findings, options.most_features);
    const std::size_t count = path.features().size() * options.frames_per_leg;
    Json frames = Json::array();
    while (frames.size() < count && has_room_for_tours_ && row.plane_cells <= most_cells_a_frame &&
           has_time(row)) {
      const double position = static_cast<double>(frames.size()) / options.frames_per_leg;
      PlaneView view = plane_view(row.viewer, path.at(position), Framing::moving);
      if (!view.oblique.slice.complete) break;
      frames.push_back(plane_json(row.viewer, std::move(view), scenes_));
    }
    const bool is_whole = frames.size() == count;
    if (is_whole) {
      has_room_for_tours_ = take_(row.index, "tour",
                                  {{"features", path.features()},
                                   {"framesPerLeg", options.frames_per_leg},
                                   {"frames", std::move(frames)}});
    }
    if (!is_whole || !has_room_for_tours_) ++left_out_["tour"];
  }

  /// A row that lacks a value along the chosen directions gets its own.
  [[nodiscard]] static std::optional<Directions<double>> fitting(
      const RowViews& row, const std::optional<Directions<double>>& chosen) {
    if (!chosen) return chosen;
    const Vector<double> weights = (*chosen)[0].cwiseAbs() + (*chosen)[1].cwiseAbs();
    return (weights.array() > 0 && row.viewer.findings.x.array().isNaN()).any() ? std::nullopt : chosen;
  }

  const ViewChoice& choice_;
  const Budget& budget_;
  Meter clock_;
  SceneWriter& scenes_;
  const Taker& take_;
  std::vector<RowViews> rows_;
  std::map<std::string_view, std::size_t> left_out_;
  bool has_room_for_tours_ = true;
};

}  // namespace explore::detail
